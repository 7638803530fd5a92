"""Gathers a document's clues, and sums up from them what it says that it is. A file's name plays no part here."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from engine.model.identity import SUPREME_COURT, About, Clue, Identity, Kind, ReporterCite, Where
from parsers.authorities import reporters
from parsers.document import Page, Row
from parsers.sources.captions import names_parties
from parsers.sources.clues import caption, citations, papers, signs
from parsers.sources.clues.citations import head_cites
from parsers.sources.clues.front import Front
from parsers.sources.clues.papers import entries

__all__ = ["Heading", "entries", "head_cites", "identify"]

_DECISION = re.compile(
    r"(?i)(?!.*(?:proposed|ethics op))"
    r"(?:(?!motion|brief|petition|appendix|notice|oppos|resp|reply|object|in supp)[\w'’]+\W+){0,4}"
    r"(?:opinion|order|judgment|decision|findings|report (?:and|&) recommendation)|memorandum\W*$"
)
_BYLINE_WITHIN = 12
_DIVISION_WITHIN = 6
"""Lines at the top in which a code gives the title or chapter that a section is in."""
_REGISTERS = ("Fed. Reg.", "Stat.")


class Heading(Struct, frozen=True):
    """A heading is a document's identity, with what its pages need in order to be labelled."""

    identity: Identity
    running: tuple[ReporterCite, ...] = ()
    """The reporters or journals that the running heads name."""
    declared: dict[str, ReporterCite] = {}
    """By its stars, the reporter that the heading says each series follows."""
    section: str = ""
    """The section of a file that holds only one."""
    reprinted: bool = False
    """It is a filed paper that a service has set afresh, with star pages for its own."""


class _Shown:
    """This holds the clues that bear on a document's kind, for the rules below to ask about."""

    def __init__(self, front: Front) -> None:
        self.front = front
        self.own_lines = list(citations.own_lines(front))
        self.signs: dict[str, Clue] = {}
        self.clues = [
            *citations.in_heading(front, self.own_lines),
            *citations.in_running_heads(front),
            *caption.names(front, self.own_lines),
            *caption.dockets(front),
            *caption.court(front),
            *caption.dates(front, self.own_lines),
            *papers.marks(front),
            *papers.title(front),
        ]
        self.signs.update(signs.find(front, commentary=not self.reported_or_filed))
        self.title = "".join(clue.text for clue in self.of(About.TITLE))

    def of(self, about: About) -> list[Clue]:
        """Returns the clues and signs of one sort."""
        return [clue for clue in (*self.clues, *self.signs.values()) if clue.about is about]

    @property
    def in_a_reporter(self) -> bool:
        """Returns whether the running heads name a reporter."""
        return any(clue.where is Where.RUNNING_HEAD for clue in self.of(About.CITATION))

    @property
    def reported_or_filed(self) -> bool:
        """Returns whether its pages are a reporter's or bear a court's stamp, and so are nobody's notes."""
        return self.in_a_reporter or bool(self.front.stamps)

    @property
    def in_a_journal(self) -> bool:
        """Returns whether these are a journal's pages, however much a note on a case is headed like the case."""
        heads = (head for head in self.front.heads if "vol" in head.lower() and not names_parties(head))
        return any(map(signs.names_a_journal, heads)) and not self.captioned

    @property
    def authored(self) -> bool:
        """Returns whether a judge is named as its author, at its top or under a heading."""
        headed = any(map(self.of, (About.CAPTION, About.CITATION, About.COURT)))
        return bool(self.of(About.AUTHOR)) and (headed or bool(signs.author(self.front.rows[:_BYLINE_WITHIN])))

    @property
    def captioned(self) -> bool:
        """Returns whether it has a court's own caption, with the parties, the court and a number."""
        return all(map(self.of, (About.CAPTION, About.COURT, About.DOCKET)))

    @property
    def commentary(self) -> bool:
        """Returns whether it is notes, a memo or a draft. An opinion may use such words, but never as its heading."""
        if self.reported_or_filed:
            return False
        if signs.MEMO in self.signs or signs.LABELLED in self.signs:
            return True
        said = {name for name, clue in self.signs.items() if clue.about is About.COMMENTARY}
        if not self.of(About.CITATION):
            said.discard(signs.REPORTED)
        return bool(said) and not (self.authored or self.captioned or self.title or self.of(About.PUBLISHED))

    @property
    def paper(self) -> bool:
        """Returns whether its title is that of a party's paper, a transcript or a volume of the record."""
        if not self.title or self.in_a_reporter or _DECISION.match(self.title):
            return False
        reported = self.of(About.CITATION) and not self.of(About.ADVOCACY)
        if reported and self.of(About.SERVICE) and not self.of(About.TITLE)[0].filing:
            return False
        return not (self.authored and (reported or not self.of(About.TITLE)[0].filing))

    @property
    def decision(self) -> bool:
        """Returns whether it shows itself to be a court's own text. A citation at its head is not enough."""
        marked_up = any(row.container for row in self.front.rows[: _BYLINE_WITHIN * 4])
        if self.in_a_reporter or marked_up or (self.authored and not self.of(About.ADVOCACY)):
            return True
        if _DECISION.match(self.title) and any(map(self.of, (About.COURT, About.CAPTION, About.JUDICIAL))):
            return True
        if self.of(About.ADVOCACY):
            return self.authored and bool(self.of(About.CITATION))
        dated = self.of(About.COURT) and self.of(About.DATE)
        named = self.of(About.CITATION) or self.of(About.CAPTION)
        return self.captioned or bool(named and (self.of(About.JUDICIAL) or self.of(About.SERVICE) or dated))


def _is_law(shown: _Shown) -> bool:
    registers = [clue for clue in shown.of(About.CITATION) if clue.cite and clue.cite.reporter in _REGISTERS]
    coded = [clue for clue in shown.of(About.PROVISION) if clue.provision and clue.provision.code not in ("", "rule")]
    first = shown.front.lines[0].text if shown.front.lines else ""
    leading = shown.of(About.PROVISION) and (_is_divided(shown.front) or re.match(r"§|(?i:sec|rule)|\d", first))
    return bool(registers or ((coded or leading) and not shown.of(About.PUBLISHED) and not shown.of(About.CAPTION)))


def _is_divided(front: Front) -> bool:
    """Returns whether a document opens with the title or chapter of a code."""
    from parsers.sources.clues import laws

    return any(laws.is_a_division(line.text) for line in front.lines[:_DIVISION_WITHIN])


def _is_work(shown: _Shown) -> bool:
    journals = [c for c in shown.of(About.CITATION) if c.cite and not reporters.standard(c.cite.reporter)]
    reported = len(journals) < len(shown.of(About.CITATION)) or shown.authored
    return bool(journals or shown.of(About.PUBLISHED)) and not (shown.captioned or (reported and shown.decision))


def _is_unheaded_opinion(shown: _Shown) -> bool:
    return len(shown.of(About.JUDICIAL)) > 1 and not (shown.of(About.ADVOCACY) or shown.title)


_KINDS: tuple[tuple[Callable[[_Shown], object], Kind], ...] = (
    (lambda shown: shown.commentary, Kind.OTHER),
    (lambda shown: signs.FILED in shown.signs, Kind.RECORD),
    (lambda shown: shown.in_a_journal, Kind.SECONDARY),
    (_is_law, Kind.STATUTE),
    (lambda shown: _is_work(shown) and not (shown.paper and shown.of(About.CAPTION)), Kind.SECONDARY),
    (lambda shown: shown.paper, Kind.RECORD),
    (lambda shown: shown.decision or _is_unheaded_opinion(shown), Kind.CASE),
    (lambda shown: shown.title or shown.of(About.ENTRY) or shown.of(About.EXHIBIT), Kind.RECORD),
)
"""The first rule that holds gives the kind."""


def identify(rows: Sequence[Row], pages: Sequence[Page]) -> Heading:
    """Returns what a document says that it is. `rows` are its body's, and `pages` those whose heads speak for it."""
    front = Front(rows, pages)
    shown = _Shown(front)
    # Most files are plainly opinions, and are spared the search for what an opinion cannot be, and its imports.
    if (
        shown.commentary
        or shown.paper
        or shown.in_a_journal
        or not (shown.in_a_reporter or (shown.authored and shown.decision and not shown.of(About.PUBLISHED)))
    ):
        from parsers.sources.clues import laws, periodicals

        shown.clues += [*periodicals.named(front), *laws.named(front)]
    kind = next((kind for rule, kind in _KINDS if rule(shown)), Kind.OTHER)
    clues = [*shown.clues, *(clue for clue in shown.signs.values() if _bears_on(clue, kind, shown))]
    if kind is not Kind.STATUTE:
        clues = [
            clue for clue in clues if clue.about is not About.PROVISION or (kind is Kind.OTHER and not shown.commentary)
        ]
    if kind is Kind.SECONDARY and shown.in_a_journal:
        clues = [clue for clue in clues if not _is_of_a_case(clue)]
    if kind is Kind.CASE:
        clues = [clue for clue in clues if clue.about is not About.TITLE or _DECISION.match(clue.text)]
    else:
        from parsers.sources.clues import laws

        clues += [*papers.title_page(front), *laws.appended(front)]
    identity = _summary(kind, tuple(dict.fromkeys(clues)))
    running = [c.cite for c in clues if c.cite and c.where is Where.RUNNING_HEAD and kind is not Kind.OTHER]
    section, reprinted = _only_section(identity, front), signs.FILED in shown.signs
    return Heading(identity, tuple(dict.fromkeys(running)), citations.declared(shown.own_lines), section, reprinted)


def _is_of_a_case(clue: Clue) -> bool:
    """Returns whether a clue in a journal's heading is that of the case which the piece discusses."""
    return clue.about is About.CAPTION or bool(clue.cite and reporters.standard(clue.cite.reporter))


def _bears_on(sign: Clue, kind: Kind, shown: _Shown) -> bool:
    """Returns whether a sign was among the reasons for the kind. The others were outweighed."""
    if sign.about is About.COMMENTARY:
        return shown.commentary
    if sign.about in (About.JUDICIAL, About.AUTHOR):
        return kind is Kind.CASE or (kind is Kind.OTHER and not shown.commentary)
    return sign.about is About.SERVICE or kind is not Kind.CASE


def _summary(kind: Kind, clues: tuple[Clue, ...]) -> Identity:
    def texts(about: About, *, unless: Where | None = None) -> tuple[str, ...]:
        return tuple(dict.fromkeys(clue.text for clue in clues if clue.about is about and clue.where is not unless))

    found = [clue.cite for clue in clues if clue.cite and kind not in (Kind.OTHER, Kind.RECORD)]
    cites = citations.merged(found)
    cites += tuple(dict.fromkeys(c for c in found if not c.page and c.volume not in {each.volume for each in cites}))
    keys = papers.keys(texts(About.ENTRY), texts(About.EXHIBIT))
    sections = [clue for clue in clues if clue.provision and clue.where is not Where.TEXT and kind is Kind.STATUTE]
    sections.sort(key=lambda clue: not (clue.provision and clue.provision.code and clue.provision.section))
    names = {
        Kind.CASE: texts(About.CAPTION),
        Kind.RECORD: texts(About.TITLE),
        Kind.STATUTE: (*(clue.text for clue in sections), *map(str, cites)),
        Kind.SECONDARY: tuple(" ".join(text.split()[:12]) for text in texts(About.FRONT)),
        Kind.OTHER: (),
    }[kind]
    court = (
        SUPREME_COURT if any(map(reporters.is_supreme, cites)) else "".join(texts(About.COURT, unless=Where.TEXT)[:1])
    )
    year = "".join(texts(About.DATE, unless=Where.STAMP)[:1])[:4] if kind is Kind.CASE else ""
    captions = texts(About.CAPTION) if kind in (Kind.CASE, Kind.RECORD) else ()
    return Identity(
        kind, "".join(names[:1]), captions, cites, texts(About.DOCKET), court, year, tuple(sorted(keys)), clues
    )


def _only_section(identity: Identity, front: Front) -> str:
    """Returns the section that the heading names, unless others are set out after it."""
    sections = [clue.provision.section for clue in identity.clues if clue.provision and clue.provision.section]
    if identity.kind is not Kind.STATUTE or len(set(sections)) != 1:
        return ""
    headed = (
        re.match(r"\s*(?:§|Sec\.|Rule|RULE)\s*(\d[\w.-]*\w|\d)[.:]?\s+[A-Z]", row.text)
        for row in front.rows
        if row.opens
    )
    return "" if len({found[1] for found in headed if found} - {sections[0]}) > 1 else sections[0]

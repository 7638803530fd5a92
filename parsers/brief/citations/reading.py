"""Reads one citation to its end: signal, pins, parallel cites, parentheticals, and what else names its document."""

import re
from collections.abc import Mapping
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from engine.model.cited import Filing
from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Authority, Form, Pin
from engine.model.source import PAGE
from engine.model.values import Span
from engine.text.case_names import is_caption
from parsers.authorities import labels, provisions, record, reporters, sittings
from parsers.authorities.mention import Mention, Pinning
from parsers.authorities.patterns import Deferred
from parsers.authorities.prose import MONTH, SIGNAL, ends_sentence, opens_paragraph
from parsers.brief.citations import cases, pins

INHERITED = ("",)
"""These are the paginations of a page pin whose citation does not say what it is a page of, as after Id."""

_SLIP_PIN = re.compile(r"(?:,? [Ss]lip [Oo]p\.|[(\[]slip op(?:n?\.|inion))")
_COURT_YEAR = re.compile(
    rf"(?P<court>.*?),? ?(?:(?:filed|decided) )?(?:(?P<month>{MONTH}) ?(?P<day>\d{{1,2}})?,? ?|\d\d?/\d\d?/)?"
    r"(?<!\d)(?P<year>(?:1[5-9]|20)\d\d) ?"
    r"(?:,? (?:no |pet|writ|orig\.|en banc|n\.[pw])[\w.'’ \[\]]*)?"  # Texas adds what became of the petition
)
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_COURT_ALONE = re.compile(
    r"(?:\d+\w\w? |D\.C\. |Fed\. )Cir\.|(?:[NSEWCM]\. ?)?D\. ?[A-Z][A-Za-z. ]{1,8}|\w+\. (?:Ct\. )?App\."
)
_RUNS_FROM_FIRST = re.compile(r"(?<=\d)[-–]\d{1,4}(?: \(|[,.;])")
"""`277 Ga. 627–629` pins the first page and those after it."""
_PARAGRAPH_PIN = re.compile(r",? (?:at )?¶")
_PAGE_OF_A_SECTION = re.compile(r",? (?:at (?:pp?\. ?)?|pp?\. ?)\d")
_LATE_PIN = re.compile(r"(?P<topic>(?: [A-Z][a-z]+){1,4})?(?=,? (?:at (?:pp?\. ?|¶+ ?)?\*?|[¶§]+ ?|pp?\. ?)\d)")
"""Some put the pin after the date or a description, and California after a treatise's topic too."""
_COMMENT = re.compile(
    r",? (?:(?:cmts?|com|comment|illus)\.(?: ?\(?(?:n\. ?)?\w{1,2}\b\)?)?|comment [a-z]\b"
    r"|(?i:(?:advisory )?committee['’]?s? notes?(?: (?:to|on) (?:the )?\d{4} amendments?)?))"
)
_ANOTHER_DIVISION = Deferred(r"(?:,? (?:at )?(?:(?i:art|amend|tit|ch|pt)|No)\. ?(?:\d\w*|[IVXL]+)\b(?![-:]))+")
_OPENING = re.compile(r" {0,2}[(\[]|, \((?=[^()]{0,50}\d{4}\))|\. \((?=“[^”]*”\.?\))")
_BRACKETS = {"(": re.compile(r"[()]"), "[": re.compile(r"[\[\]]")}
_STANDS_ALONE = re.compile(r"[.,;:?!”\"(\[]\W{0,3}$")
_GOES_ON = re.compile(
    r",? (?!(?:and|but|or|with|while|so|citing|quoting" r"|emphasis|italics|lines?|f?ns?|cert|aff|rev)\b)[a-z]|['’]s"
)
_UNREAD = re.compile(r",? ?[(\[_*]|[,.]? (?:at )?\d|[^;a-z]{0,40}(?:[a-z][^;a-z]{1,12}){0,6}\([^()]{0,40}\d{4}\)|,? *$")
_UNREAD_PLACE = Deferred(r"(?: (?:at|pp?\.|[A-Z\d¶§#][\w.,:¶–-]*)){1,6}?(?<![.,])(?= ?\([a-z“])")
"""This is more of a place in a paper, in words that we cannot read, before a parenthetical that explains it."""
_SHORTENED = Deferred(r"[A-Z][a-z]{1,3}\.$")
_IN_THE_CASE = Deferred(rf",? (?:in )?(?P<case>[A-Z][^;()]{{1,120}}?)(?:, supra)?,? \({cases.DOCKET}\)")
_ITS_TITLE = Deferred(r", [A-Z“\"][^;()\d]{3,160}?[,”\"] (?=\d)")
_AVAILABLE = Deferred(r"[,.]? (?:[Aa]vailable (?:online )?at:? |at )?[<\[]?$")
_ENACTED = frozenset({"pub", "order", "act", ""})
"""A law of one of these kinds, or a bare chapter, may be followed by the page on which it was published."""
_LONGEST_PARENTHETICAL = 3000
_LONGEST_ALIAS = 30
_LONGEST_DATE = 90


class Scanned(Struct):
    """This is a citation as it is written. Offsets are into its paragraph."""

    start: int
    end: int
    form: Form
    stated: Authority
    pins: list[Pin] = []
    signal: str = ""
    lead: int = 0
    """Where its signal starts."""
    parentheticals: list[Span] = []
    within: "Scanned | None" = None
    textual: bool = False
    """It is part of its sentence's grammar, as in "In Okafor, 902 F.4th at 56, the court held"."""
    tentative: bool = False
    partial: bool = False
    title: Span | None = None
    """Where a secondary work's title stands. Quotation marks there enclose no quotation."""
    supra_note: str = ""
    division: str = ""
    """The other article, title or number to which an Id. turns, as in `Id. art. II, § 1`."""


class CitationReader:
    """A reader extends one mention to the right, over everything that belongs to its citation."""

    def __init__(self, text: str, mention: Mention, mentions: Mapping[int, Mention]) -> None:
        self.text, self.mention, self.mentions = text, mention, mentions
        self.citation = Scanned(mention.start, mention.end, mention.form, mention.authority)

    def whole(self) -> Scanned:
        """Returns the citation."""
        text, mention, citation = self.text, self.mention, self.citation
        citation.tentative, citation.title, citation.supra_note = mention.tentative, mention.title, mention.supra_note
        signal = SIGNAL.search(text, max(0, mention.start - 24), mention.start)
        lead = signal.start() if signal else mention.start
        # Washington writes "Former RCW 9.94A.525" for a section that has since been amended.
        lead = citation.lead = lead - len("former ") if text.endswith(("Former ", "former "), 0, lead) else lead
        citation.signal = signal[0].strip(", :").lower() if signal else ""
        self._pins()
        if dated := sittings.after_the_pin(text, citation.end, citation.stated):
            citation.stated, citation.end = dated
        while self._joined() or self._parallel() or self._parenthetical() or self._unread_place():
            pass
        self._settle_cites()
        citation.partial |= mention.partial or self._left_unread()
        leans = bool(signal) or mention.form is Form.ID
        alone = leans or opens_paragraph(text, lead) or _STANDS_ALONE.search(text, max(0, lead - 4), lead)
        opens_sentence = not leans and not re.search(r"[,;”\"] ?$", text[max(0, lead - 2) : lead])
        citation.textual = not alone or bool(
            (opens_sentence or mention.tentative) and _GOES_ON.match(text, citation.end)
        )
        return citation

    def _left_unread(self) -> bool:
        """Returns whether a case's citation seems to go on, or to be cut off, before its date."""
        stated = self.citation.stated
        undated = stated.kind is Kind.CASE and self.mention.form is Form.FULL and not stated.year
        halved = self.text.endswith(
            (".2", ".3", ".4"), 0, self.citation.end
        )  # `591 F.3` has lost the rest of its series
        return undated and (halved or bool(_UNREAD.match(self.text, self.citation.end)))

    def _settle_cites(self) -> None:
        """Puts first the reporter that has a page, as in `— U.S. —, 113 S. Ct. 566`, and dates a bare WL number."""
        stated = self.citation.stated
        cites = [cite if cite.volume else replace(cite, volume=stated.year or "___") for cite in stated.cites]
        cites = [cite for cite in cites if cite.volume.isdigit()] or cites
        if self.mention.form is Form.FULL:
            cites.sort(key=lambda cite: not cite.page)
        if tuple(cites) != stated.cites:
            self.citation.stated = replace(stated, cites=tuple(cites))

    def _pins(self) -> None:
        text, mention, citation = self.text, self.mention, self.citation
        stated = citation.stated
        citation.end = mention.end if mention.pin_at is None else mention.pin_at
        if mention.form is Form.ID and (division := _ANOTHER_DIVISION.match(text, citation.end)):
            citation.division, citation.end = division[0].strip(", ").removeprefix("at "), division.end()
        if mention.pinning is Pinning.SECTIONS:
            pin, citation.end = pins.read_sections(text, citation.end, self.mentions)
            noted = pin and stated.provision and stated.provision.note
            citation.pins += [pins.to_the_note(pin) if noted else pin] if pin else []
        else:
            if stated.cites and stated.cites[0].page and _RUNS_FROM_FIRST.match(text, citation.end):
                citation.end -= len(stated.cites[0].page)
            self._add_pins(self._paginations(), bare=mention.pinning is not Pinning.MARKED)
        citation.end = max(citation.end, mention.end)
        if mention.form is Form.ID and (clause := provisions.CLAUSE.match(text, citation.end)):
            citation.end = clause.end()
        while comment := _COMMENT.match(text, citation.end):
            citation.end = comment.end()
            if stated.provision:  # the commentary is no part of the section's own text
                citation.pins, citation.partial = [], True
        if stated.kind is Kind.SECONDARY and stated.year:
            self._late_pin()
        if stated.kind is Kind.SECONDARY and _PAGE_OF_A_SECTION.match(text, citation.end):
            self._add_pins((PAGE,), bare=False)
        if slip := _SLIP_PIN.match(text, citation.end):
            citation.end = slip.end()
            self._add_pins((PAGE,), bare=True)

    def _paginations(self) -> tuple[str, ...]:
        stated = self.citation.stated
        if self.mention.pinning is Pinning.SLIP:
            return (PAGE,)
        if stated.cites:
            return (stated.cites[0].pagination,) if stated.cites[0].volume else INHERITED
        return labels.paginations(stated.labels) if stated.kind is Kind.RECORD else INHERITED

    def _add_pins(self, paginations: tuple[str, ...], *, bare: bool) -> None:
        citation = self.citation
        pin, citation.end = pins.read(self.text, citation.end, paginations, self.mentions, bare=bare)
        citation.pins += [pin] if pin else []
        if _PARAGRAPH_PIN.match(self.text, citation.end):  # a page and a paragraph both
            pin, citation.end = pins.read(self.text, citation.end, paginations, self.mentions, bare=False)
            citation.pins += [pin] if pin else []

    def _next(self) -> Mention | None:
        """Returns the mention that follows after no more than a comma, an opening bracket or "at"."""
        end = self.citation.end
        joints = (joint for joint in (", ", " ", " (", " [", " at ") if self.text.startswith(joint, end))
        return next(filter(None, (self.mentions.get(end + len(joint)) for joint in joints)), None)

    def _joined(self) -> bool:
        """Takes in a following mention that only says more of the same document."""
        stated, following = self.citation.stated, self._next()
        if self.citation.form is Form.ID and not self.citation.pins:
            return following is not None and self._join_paper(following)
        if (
            stated.kind is Kind.SECONDARY
            and not self.citation.pins
            and self.text.startswith(", supra", self.citation.end)
        ):
            self.citation.end += len(", supra")  # `The Federalist No. 9, supra, at 7` is a page of that work
            self._add_pins(INHERITED, bare=False)
            return True
        if stated.filing is not None:
            if following and following.authority.filing:
                return self._join_filing(stated.filing, following, following.authority.filing)
            return self._join_case(stated.filing, following)
        if stated.provision and not following and (title := _ITS_TITLE.match(self.text, self.citation.end)):
            following = self.mentions.get(title.end())
        if stated.provision and not stated.cites and following and following.authority.cites:
            # `Pub. L. No. 116-283, § 9, 134 Stat. 3388` is one law.
            if (
                not _ENACTED & set(stated.provision.code.split() or [""])
                or following.authority.kind is not Kind.STATUTE
            ):
                return False
            self.citation.stated = replace(stated, cites=following.authority.cites)
            self.citation.end = following.end
            self._add_pins((following.authority.cites[0].pagination,), bare=True)
            return True
        return stated.kind in (Kind.SECONDARY, Kind.OTHER) and bool(stated.name) and self._join_address()

    def _join_paper(self, following: Mention) -> bool:
        """Reads `Id., Ex. B at 3` or `Id., ECF No. 4` as that paper. The Id. says only where it was filed."""
        citation, filing = self.citation, following.authority.filing
        if (
            filing is None
            or not (filing.exhibit or (filing.entry and self.text[self.citation.end] == ","))
            or self.text[following.start - 1] != " "
        ):
            return False
        citation.form, citation.stated, citation.end = Form.FULL, following.authority, following.end
        self._add_pins(self._paginations(), bare=True)
        return True

    def _join_address(self) -> bool:
        end = self.citation.end
        at = self.text.find("http", end, end + 30)
        following = self.mentions.get(at)
        if following is None or "doi" in following.authority.name or not _AVAILABLE.match(self.text, end, at):
            return False
        self.citation.end = following.end + self.text.startswith(("]", ">"), following.end)
        return True

    def _join_filing(self, first: Filing, following: Mention, second: Filing) -> bool:
        """Reads `Reyes Decl. ¶ 2, ECF No. 30-2` and `Mot., Ex. B at 3`, each of which names one document."""
        text, citation = self.text, self.citation
        stamped = second.prefix == "PAGEID"
        twice = (first.entry and second.entry) or (first.exhibit and second.exhibit) or (first.titles and second.titles)
        if twice or first.prefix or (second.prefix and not stamped and (citation.pins or first.titles)):
            return False
        name = citation.stated.name
        if (
            second.exhibit or (second.prefix and not stamped)
        ) and not citation.pins:  # the exhibit is the document; what it is attached to is not
            filing, name = second, f"{name} {following.authority.name}"
        elif second.exhibit:  # each has a page of its own, and the words may be either's
            return False
        else:
            described, numbered = (second, first) if second.titles else (first, second)
            filing = replace(
                described, entry=first.entry or second.entry, exhibit=described.exhibit or numbered.exhibit
            )
            name = name if stamped else f"{name}, {following.authority.name}"
        citation.stated = replace(record.authority_of(name, filing), docket=citation.stated.docket)
        wrapped, citation.end = text[following.start - 1] in "([", following.end
        paginations = labels.paginations(following.authority.labels)
        self._add_pins(paginations, bare=stamped or not citation.pins)
        if wrapped and text[citation.end : citation.end + 1] in (")", "]"):
            citation.end += 1
            self._add_pins(paginations, bare=not citation.pins)
        return True

    def _join_case(self, filing: Filing, following: Mention | None) -> bool:
        """Reads `Brief for Penn at 7, Penn v. Ames, 603 U.S. 369 (2024)`, which cites the brief and not the case."""
        citation = self.citation
        if filing.prefix or filing.case or not filing.titles:
            return False
        if following and following.authority.kind is Kind.CASE and is_caption(following.authority.name):
            if not self.text.startswith(", ", citation.end):
                return False
            case = CitationReader(self.text, following, self.mentions).whole()
            name, docket, end = case.stated.name, case.stated.docket, case.end
            citation.parentheticals += case.parentheticals
        elif named := _IN_THE_CASE.match(self.text, citation.end):
            name, docket, end = named["case"], named["docket"], named.end()
        else:
            return False
        paper = record.authority_of(f"{citation.stated.name}, {name}", replace(filing, case=name))
        citation.stated, citation.end = replace(paper, docket=docket), end
        return True

    def _parallel(self) -> bool:
        """Takes in the same case in another reporter, after a comma or, in some states, in brackets."""
        text, citation = self.text, self.citation
        at = citation.end + text.startswith(" ,", citation.end)
        tight = text[at : at + 1] in ((",", " ") if citation.pins else (",",)) and text[at + 1 : at + 2].isdigit()
        opener = ", " if tight else text[at : at + 2]
        stated = citation.stated
        if opener not in (", ", " [", " (", "; ") or (stated.kind is not Kind.CASE and citation.form is not Form.ID):
            return False
        found = reporters.at(text, at + 2 - tight)
        if not found or not found.known or any(found.cite.reporter == cite.reporter for cite in stated.cites):
            return False
        # Michigan parts parallel cites by a semicolon, before the one date that they share.
        if opener == "; " and (stated.year or found.short or citation.form is not Form.FULL or citation.parentheticals):
            return False
        cite = found.cite
        if cite.reporter == "S.C." and any(map(reporters.is_supreme, stated.cites)):  # Georgia's "104 SC 2052"
            cite = ReporterCite(cite.volume, "S. Ct.", cite.page)
        citation.end = found.end
        citation.stated = replace(stated, cites=(*stated.cites, cite))
        self._add_pins((cite.pagination,), bare=True)
        if opener in (" [", " ("):
            while self._parallel():
                pass
            citation.end += text[citation.end : citation.end + 1] in (")", "]")
        return True

    def _parenthetical(self) -> bool:
        text, citation = self.text, self.citation
        opening = _OPENING.match(text, citation.end)
        end = _closing(text, opening.end() - 1) if opening else None
        if opening is None or end is None:
            return False
        inside, stated = text[opening.end() : end], citation.stated
        dated = _COURT_YEAR.fullmatch(inside) if len(inside) < _LONGEST_DATE and not inside[:1].islower() else None
        if slip := _SLIP_PIN.match(text, opening.end() - 1):
            citation.end = slip.end()
            self._add_pins((PAGE,), bare=True)
        elif dated and not stated.year:
            court = (dated["court"] or stated.court) if stated.kind is Kind.CASE else ""
            citation.stated = replace(stated, court=court, year=dated["year"], date=_day(dated))
        elif stated.cites and not stated.court and _COURT_ALONE.fullmatch(inside):
            citation.stated = replace(stated, court=inside)
        elif docket := re.fullmatch(cases.DOCKET, inside):
            citation.stated = replace(stated, docket=docket["docket"])
        else:
            citation.parentheticals.append(Span(opening.end(), end))
            citation.partial |= (
                not stated.year and len(inside) < _LONGEST_DATE and bool(re.match(r"[^a-z“\"].*\d{4}", inside))
            )
        citation.end = end + 1
        if "“" not in inside or (stated.kind is not Kind.CASE and len(inside) < _LONGEST_ALIAS):
            self._late_pin()
        return True

    def _unread_place(self) -> bool:
        """Takes in the rest of `Ex. A at Req. No. 1 (asking for “…”)`, so that the parenthetical is still its own."""
        citation = self.citation
        rest = _UNREAD_PLACE.match(self.text, citation.end) if citation.stated.filing else None
        if rest is None or any(ends_sentence(word) and not _SHORTENED.match(word) for word in rest[0].split()):
            return False
        others = (self.mentions.get(at) for at in range(*rest.span()))
        if any(other and other.authority.kind is not Kind.OTHER for other in others):
            return False
        if rest[0].startswith(" at "):  # in `1-ER-46 at 31`, the first number only says where the paper begins
            citation.pins = []
        citation.end, citation.partial = rest.end(), True
        return True

    def _late_pin(self) -> None:
        citation = self.citation
        late = None if citation.pins else _LATE_PIN.match(self.text, citation.end)
        if late and (late["topic"] is None or citation.stated.kind is Kind.SECONDARY):
            citation.end = late.end()
            self._add_pins(self._paginations(), bare=False)


def _day(dated: re.Match[str]) -> str:
    """Returns the day of decision in ISO 8601, or nothing if the parenthetical gives none."""
    try:
        month = _MONTHS.split().index((dated["month"] or "")[:3].lower()) + 1
        return date(int(dated["year"]), month, int(dated["day"] or 0)).isoformat()
    except ValueError:
        return ""


def _closing(text: str, opening: int) -> int | None:
    depth = 0
    for mark in _BRACKETS[text[opening]].finditer(text, opening, opening + _LONGEST_PARENTHETICAL):
        depth += 1 if mark[0] == text[opening] else -1
        if depth == 0:
            return mark.start()
    return None

"""Weighs a file against an authority. One table says what each clue is worth, and which outweigh a contradiction."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from engine.model.identity import About, Kind
from parsers.matching import decisions, papers, publications
from parsers.matching.dossier import Dossier, Sought
from parsers.matching.outcomes import Bearing, Outcome, agrees, contradicts

TIE = 4
"""Points that tie a file. A name alone is enough, but nothing that many documents share, such as a court and a year."""
FIRM = 6
"""Points that make a tie firm: a citation, or a name and something more."""
_WORTH_EXPLAINING = 2
"""A file that is barred outright with fewer points is plainly another document, and is asked nothing more."""
_OTHER_QUOTATIONS = 2
"""No quotation is evidence for itself, so one that stands in the file needs another beside it."""


def _not_commentary(sought: Sought, file: Dossier) -> Outcome | None:
    """Refuses notes, memos and drafts, which are never the authority that they talk about."""
    signs = file.of(About.COMMENTARY)
    return contradicts(f"It {signs[0].text}.") if signs else None


def _quotations(sought: Sought, file: Dossier) -> Outcome | None:
    """Tells whether several of the brief's quotations from the authority stand in the file."""
    held = file.holds(sought) if len(sought.passages) >= _OTHER_QUOTATIONS else 0
    return agrees(f"{held} of the brief's quotations from it stand in it.") if held >= _OTHER_QUOTATIONS else None


class Weight(NamedTuple):
    """A weight is one row of the table."""

    name: str
    compare: Callable[[Sought, Dossier], Outcome | None]
    agrees: int = 0
    partly: int = 0
    """Below nought where the file fails to show something that the citation insists on."""
    unless: tuple[str, ...] = ()
    """The rows whose full agreement outweighs this one's contradiction. The brief may simply have it wrong."""
    costly: bool = False
    """It reads the whole text, so it is asked only when the other rows leave a doubt."""


_CITED = ("citation",)
_STAMPED = ("entry", "stamps")
_TABLE: dict[Kind, tuple[Weight, ...]] = {
    Kind.CASE: (
        Weight("citation", decisions.citation, 8, 1),
        Weight("docket", decisions.docket, 5, 1, unless=_CITED),
        Weight("caption", decisions.caption, 5, 3),
        Weight("other party", decisions.other_party, unless=(*_CITED, "docket")),
        Weight("file name", decisions.file_name, 4, 2, unless=(*_CITED, "docket")),
        Weight("commentary", _not_commentary),
        Weight("kind", decisions.is_a_decision),
        Weight("court", decisions.court, 1, unless=_CITED),
        Weight("date", decisions.day, 2, 1, unless=_CITED),
        Weight("pages", decisions.pages, 2, unless=_CITED),
        Weight("parties in the text", decisions.parties_in_text, 1, costly=True),
        Weight("cites it", decisions.cites_it, unless=(*_CITED, "docket"), costly=True),
        Weight("quotations", _quotations, 2, costly=True),
    ),
    Kind.RECORD: (
        Weight("entry", papers.entry, 8, 4),
        Weight("stamps", papers.stamps, 7, 4),
        Weight("exhibit", papers.exhibit, 6, 4, unless=("entry",)),
        Weight("kind", papers.is_a_paper, unless=_STAMPED),
        Weight("title", papers.title, 6, 4, unless=(*_STAMPED, "exhibit")),
        Weight("decision", papers.decision_below, 4, 1),
        Weight("version", papers.version, unless=_STAMPED),
        Weight("side", papers.side, 2, -1, unless=("entry",)),
        Weight("person", papers.person, 2, 1, unless=("entry",)),
        Weight("volume", papers.volume, 2, -1),
        Weight("day", papers.sitting, 2, unless=("entry",)),
        Weight("docket", decisions.docket, 1, 1, unless=("caption",)),
        Weight("caption", decisions.caption, 1, 1, unless=("docket",)),
        Weight("same matter", papers.same_matter, 3, unless=_STAMPED),
        Weight("quotations", _quotations, 2, costly=True),
    ),
    Kind.STATUTE: (
        Weight("kind", publications.is_a_law),
        Weight("commentary", _not_commentary),
        Weight("citation", publications.periodical, 8, 3),
        Weight("code", publications.code, 3, 1, unless=(*_CITED, "pages")),
        Weight("section", publications.section, 3, unless=(*_CITED, "pages")),
        Weight("pages", publications.printed_pages, 3, unless=_CITED),
        Weight("quotations", _quotations, 2, costly=True),
    ),
    Kind.SECONDARY: (
        Weight("kind", publications.is_a_work),
        Weight("number", publications.number, 4),
        Weight("commentary", _not_commentary, unless=("number",)),
        Weight("citation", publications.periodical, 8, 2),
        Weight("title", publications.work_title, 5, 2),
        Weight("author", publications.author, 2, 1),
        Weight("section", publications.cited_section, 1),
        Weight("pages", publications.printed_pages, 2, unless=_CITED),
        Weight("quotations", _quotations, 2, costly=True),
    ),
}
_TABLE[Kind.OTHER] = _TABLE[Kind.SECONDARY]


class Weighed(Struct, frozen=True):
    """This is what the table made of one file."""

    file: Dossier
    points: int
    clues: tuple[str, ...]
    """A sentence for each clue that bears on the tie, short of barring it."""
    against: tuple[str, ...]
    """A sentence for each contradiction that stands. Any one bars the file."""
    agreed: frozenset[str] = frozenset()
    """The names of the rows that agreed in full."""

    @property
    def tied(self) -> bool:
        """Returns whether the file may be used."""
        return not self.against and self.points >= TIE

    @property
    def firm(self) -> bool:
        """Returns whether the file is so surely the authority that it can show words to be absent."""
        return not self.against and self.points >= FIRM


class _Points(NamedTuple):
    """This is a weighing without its file."""

    points: int
    clues: tuple[str, ...]
    against: tuple[str, ...]
    agreed: frozenset[str]


def weigh(sought: Sought, file: Dossier) -> Weighed:
    """Returns how a file weighs as an authority, by the rows that need not read its text."""

    def worked_out() -> _Points:
        found = _asked(sought.bare, Weighed(file, 0, (), ()), costly=False)
        return _Points(found.points, found.clues, found.against, found.agreed)

    return Weighed(file, *file.index.memory.recall(file.labels_digest + sought.bare.digest, _Points, worked_out))


def weigh_further(sought: Sought, weighed: Weighed) -> Weighed:
    """Returns a weighing with the costly rows added, unless they could not change what becomes of the file."""
    hopeless = weighed.against or (weighed.points <= 0 and weighed.file.source.identity.name)
    return weighed if hopeless else _asked(sought, weighed, costly=True)


def _asked(sought: Sought, so_far: Weighed, *, costly: bool) -> Weighed:
    points, clues, against, agreed = so_far.points, [*so_far.clues], [*so_far.against], {*so_far.agreed}
    pending: list[tuple[Weight, str]] = []
    for weight in _TABLE[sought.authority.kind]:
        if weight.costly is not costly or (found := weight.compare(sought, so_far.file)) is None:
            continue
        if found.bearing is Bearing.CONTRADICTS:
            pending.append((weight, found.sentence))
            # A file with the cited name under another citation is worth offering, as the volume may be mistyped.
            if not weight.unless and points < _WORTH_EXPLAINING and weight.name not in _CITED:
                break
            continue
        points += weight.agrees if found.bearing is Bearing.AGREES else weight.partly
        agreed |= {weight.name} if found.bearing is Bearing.AGREES else set()
        clues.append(found.sentence)
    for weight, sentence in pending:
        if agreed.isdisjoint(weight.unless):
            against.append(sentence)
        else:
            clues.append(f"{sentence.removesuffix('.')}, which is not as cited.")
    return Weighed(so_far.file, points, tuple(dict.fromkeys(clues)), tuple(dict.fromkeys(against)), frozenset(agreed))

"""Holds the two sides of a comparison: all that is known of one file, and all that a brief says of one authority."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.msgpack import encode

from engine.form.series import level_of
from engine.model.identity import About, Clue, Identity, Kind, ReporterCite, Where
from engine.model.pack import Authority, Pin
from engine.model.source import LINE, PARAGRAPH, SECTION, STAMP, UNSURE
from engine.quotes.index import SourceIndex
from engine.text.case_names import is_caption
from engine.text.courts import Court, Level, court_named
from engine.text.words import skeleton
from parsers.authorities import provisions, record, reporters, tables
from parsers.authorities.labels import Labels, whole_section
from parsers.sources.titles import own_words

_TELLING_LETTERS = 25
"""Fewer letters than this, about five words, may stand in any document by chance."""
_AFTER_THE_NAME = re.compile(r"(?i),? \(?(?:\d{1,4} [A-Z]|(?:1[789]|20)\d\d\b|No\. )| - | \(\d+\)$| \d\d?-\d\d?-\d{4}")
_BEFORE_THE_NAME = re.compile(r"^(?:\S*\d\S*[ -]+)+(?=\D.* v)|^.*\d ")
_FIRST_LINES = 500
_OPENING = 8000
"""Characters in which an opinion with no caption introduces its parties, or a brief gives its own caption."""


class Sought(Struct, frozen=True, dict=True):
    """This is an authority, with all else that the brief offers for finding it."""

    authority: Authority
    pins: tuple[Pin, ...] = ()
    quotations: tuple[str, ...] = ()
    heading: str = ""
    """The opening of the brief, where its own caption stands."""

    @cached_property
    def bare(self) -> "Sought":
        """Returns it with only what the cheap clues use, so that a mended pin or quotation is no new question."""
        authority = self.authority
        paged = authority.kind is Kind.CASE and all(cite.page.isdigit() for cite in authority.cites)
        return Sought(authority, () if paged else self.pins, (), self.heading if authority.kind is Kind.RECORD else "")

    @cached_property
    def digest(self) -> bytes:
        """Returns what tells it from any other."""
        return hashlib.sha256(encode((self.authority, self.pins, self.quotations, self.heading))).digest()

    @cached_property
    def court(self) -> Court:
        """Returns the court that the citation names, or that its reporter implies."""
        written = court_named(self.authority.court)
        return written if self.authority.court else court_of(self.authority.cites)

    @cached_property
    def passages(self) -> frozenset[bytes]:
        """Returns the letters of each quotation's longest unaltered run, where that is long enough to tell."""
        runs = (
            max(map(skeleton, re.split(r"\[[^\]]*\]|…|\. ?\. ?\.|\* ?\* ?\*", text)), key=len)
            for text in self.quotations
        )
        return frozenset(run for run in runs if len(run) >= _TELLING_LETTERS)


def court_of(cites: Sequence[ReporterCite]) -> Court:
    """Returns as much of a court as its reporters tell."""
    levels = (Level.SUPREME if reporters.is_supreme(cite) else level_of(cite) for cite in cites)
    return Court(next((level for level in levels if level is not Level.UNKNOWN), Level.UNKNOWN))


class Dossier:
    """A dossier has a source's own clues, those of its file's name, and the runs of its pages."""

    def __init__(self, index: SourceIndex, labels: Labels | None = None) -> None:
        source = index.source
        self.index, self.source, self.kind = index, source, source.identity.kind
        self._labels, self.labels_digest = labels, labels.digest if labels else b""
        self._clues: dict[About, list[Clue]] = defaultdict(list)
        for clue in _clues_of(source.identity):
            self._clues[clue.about].append(clue)

    def of(self, about: About) -> list[Clue]:
        """Returns the clues of one sort that are in the file itself."""
        return self._clues.get(about, [])

    @cached_property
    def name(self) -> str:
        """Returns the file's name as words."""
        stem = re.sub(r"(?<=[a-z])_([snt])(?=_|$)", r"'\1", PurePosixPath(self.source.path).stem)
        stem = re.sub(r"(?<![A-Za-z])U_S(?![A-Za-z])", "U.S.", stem).replace("_", " ")
        return " ".join((stem if " " in stem else re.sub(r"(?<=[A-Za-z])-|-(?=[A-Za-z])", " ", stem)).split())

    @cached_property
    def named_case(self) -> str:
        """Returns the case that the file's name gives, with the stops that such names leave out."""
        first = re.search(r"(?i) vs?\.? ", self.name)
        name = self.name
        if first:
            lead = re.split(r"\d[A-Z]?[ -]+(?:- )?(?=[A-Za-z]{2})", name[: first.start()])[-1]
            name = f"{lead} v. {_AFTER_THE_NAME.split(name[first.end() :])[0]}"
        words = (word + "." if tables.is_abbreviation(word.title() + ".") else word for word in name.split())
        return " ".join(words) if is_caption(name) else ""

    @cached_property
    def named_cites(self) -> list[ReporterCite]:
        """Returns the citations in the file's name, however it is spaced."""
        spaced = re.sub(r"(?<=[A-Za-z.])(?<![FEWPA])(\d)(?![dt])|(?<=\d[dh])(\d)|(?<=\dth)(\d)", r" \g<0>", self.name)
        return [
            found.cite
            for text in {self.name, spaced}
            for found in reporters.find(text)
            if found.known and found.cite.page
        ]

    @cached_property
    def named_provisions(self) -> list[Clue]:
        """Returns the provisions in the file's name."""
        found = (mention.authority for mention in provisions.find(self.name))
        return [Clue(About.PROVISION, each.name, Where.FILE_NAME, provision=each.provision) for each in found]

    @cached_property
    def named_filing(self) -> Clue:
        """Returns the file's name as a title. A case's name is none, though a party be called Records."""
        of_a_case = self.named_case and self.kind is Kind.CASE
        filing = None if of_a_case else record.describe(own_words(self.name), self._labels)
        return Clue(About.TITLE, self.name, Where.FILE_NAME, filing=filing)

    @cached_property
    def labels(self) -> dict[str, list[str]]:
        """Returns the labels of each pagination, in order and without repeats."""
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for stretch in self.source.stretches:
            for name, label in stretch.labels.items():
                found[name][label] = None
        return {name: list(labels) for name, labels in found.items()}

    @cached_property
    def runs(self) -> dict[str, tuple[int, int]]:
        """Returns the first and last page of each pagination that counts pages."""
        runs = {}
        for name, labels in self.labels.items():
            pages = [
                int(page) for label in labels for page in label.split(UNSURE) if page.isdecimal() and len(page) < 9
            ]
            if pages and name not in (LINE, PARAGRAPH, SECTION, STAMP):
                runs[name] = min(pages), max(pages)
        return runs

    @cached_property
    def is_transcript(self) -> bool:
        """Returns whether it takes down what was said at a deposition or in court."""
        titles = self.of(About.TITLE) if self.kind is Kind.RECORD else ()
        return any("transcript" in clue.text.lower() for clue in titles)

    @cached_property
    def sections(self) -> frozenset[str]:
        """Returns the sections that it sets out."""
        return frozenset(section_key(label) for label in self.labels.get(SECTION, ()))

    @cached_property
    def opening(self) -> str:
        """Returns the first of its text."""
        return self.source.text[:_OPENING]

    @cached_property
    def first_lines(self) -> str:
        """Returns the text in which a document names itself."""
        return self.source.text[:_FIRST_LINES]

    @cached_property
    def front(self) -> str:
        """Returns its name, title page and first lines as one text."""
        return " ".join([self.name, *(clue.text for clue in self.of(About.FRONT)), self.first_lines])

    def shows(self, pins: Sequence[Pin]) -> bool:
        """Returns whether it has the first page or section of any of these pins."""
        return any(
            section_key(page) in self.sections if name == SECTION else page in self._pages(name)
            for pin in pins
            for name in pin.paginations
            for page in [first.split(":")[0] for first, _ in pin.ranges[:1]]
        )

    def _pages(self, name: str) -> set[str]:
        return {label.split(":")[0] for label in self.labels.get(name, ())}

    def holds(self, sought: Sought) -> int:
        """Returns how many of the brief's quotations from an authority stand in it."""
        letters = self.index.skeleton if sought.passages else b""
        return sum(passage in letters for passage in sought.passages)


def section_key(section: str) -> str:
    """Returns one spelling of a section, without its subsections or note."""
    return whole_section(section.partition(" ")[0]).lower()


def opening_of(paragraphs: Sequence[str]) -> str:
    """Returns the lines of a brief in which its own caption may stand."""
    return " ".join(text for text in paragraphs[:40] if len(text) < 300)[:_OPENING]


def _clues_of(identity: Identity) -> Iterator[Clue]:
    """Yields a file's clues. A fetched source has only the identity that its service gave, which stands for them."""
    yield from identity.clues
    yield from (Clue(About.CITATION, str(cite), Where.HEADING, cite=cite) for cite in identity.cites)
    if identity.clues:
        return
    said = {About.DOCKET: identity.dockets, About.COURT: (identity.court,), About.DATE: (identity.year,)}
    if identity.kind is Kind.STATUTE:
        found = (mention.authority for mention in provisions.find(identity.name))
        yield from (Clue(About.PROVISION, each.name, Where.HEADING, provision=each.provision) for each in found)
    else:
        said[About.CAPTION if identity.kind is Kind.CASE else About.FRONT] = (identity.name, *identity.captions)
    yield from (Clue(about, text, Where.HEADING) for about, texts in said.items() for text in texts if text)

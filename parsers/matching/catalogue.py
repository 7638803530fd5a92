"""Finds the files that are the authority that a citation names, by weighing those that an index suggests."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.msgpack import decode, encode
from msgspec.structs import replace

from engine.model.identity import About, Kind
from engine.model.pack import Authority, Pin
from engine.model.source import PAGE, SECTION, Source
from engine.quotes.index import SourceIndex
from engine.text.case_names import index_words
from engine.text.dockets import docket_key
from parsers.authorities.labels import Labels
from parsers.matching.dossier import Dossier, Sought
from parsers.matching.weighing import TIE, Weighed, weigh, weigh_further

_NAMELESS = ""
"""The index's key for files that have no case's name, inside or out."""
_WORTH_OFFERING = 2
_COVER_PAGES = 10
"""Pages that a transcript's cover, appearances and index may take."""
_LENGTH_STEP = 5000
"""Characters by which one copy must be longer than another to be preferred as the fuller."""
_MATCHES = 1 << 12
"""Answers that a catalogue keeps: several times the authorities of a long brief."""


class Matched(Struct, frozen=True):
    """This is the answer for one authority."""

    ties: tuple[Weighed, ...] = ()
    """Copies, parts or volumes of the authority, best first."""
    rivals: tuple[Source, ...] = ()
    """Different documents that it could equally be. None of them is used."""
    near: tuple[Weighed, ...] = ()
    """Files that it might be, though too little speaks for them or something speaks against."""
    reason: str = ""

    @property
    def sources(self) -> tuple[Source, ...]:
        """Returns the sources that are tied."""
        return tuple(tie.file.source for tie in self.ties)


class Catalogue:
    """A catalogue holds a folder's sources, indexed by the clues that cases are sought by."""

    def __init__(
        self,
        sources: Sequence[Source],
        index: Callable[[Source], SourceIndex] | None = None,
        labels: Labels | None = None,
    ) -> None:
        indexes = map(index or SourceIndex, sources)
        self._matched = lru_cache(_MATCHES)(self._match)
        self.files = {each.source.id: each.once((Dossier, labels), partial(Dossier, each, labels)) for each in indexes}
        self._by_key = self._indexed()

    def _indexed(self) -> dict[str, list[Dossier]]:
        found: dict[str, list[Dossier]] = defaultdict(list)
        for file in self.files.values():
            names = [clue.text for clue in file.of(About.CAPTION)] or [file.named_case]
            cites = [clue.cite for clue in file.of(About.CITATION) if clue.cite]
            keys = {cite.pagination for cite in cites} | {docket_key(clue.text) for clue in file.of(About.DOCKET)}
            keys = keys.union(*map(index_words, names)) - {_NAMELESS}
            if not file.of(About.CAPTION):
                keys |= {cite.pagination for cite in file.named_cites} | ({_NAMELESS} if not file.named_case else set())
            for key in keys:
                found[key].append(file)
        return found

    def _candidates(self, authority: Authority) -> Iterator[Dossier]:
        if authority.kind is not Kind.CASE:
            stamped = authority.kind is Kind.RECORD
            return (
                f for f in self.files.values() if f.kind is not Kind.CASE or (stamped and _may_be_filed(f, authority))
            )
        keys = [_NAMELESS, *(cite.pagination for cite in authority.cites), docket_key(authority.docket)]
        keys += sorted(index_words(authority.name))
        return iter({file.source.id: file for key in keys for file in self._by_key.get(key, ())}.values())

    def match(self, sought: Sought | Authority, *, rejected: Collection[str] = ()) -> Matched:
        """Returns the files that are an authority. `rejected` has the digests of files that a person has refused."""
        sought = Sought(sought) if isinstance(sought, Authority) else sought
        return self._matched(sought, frozenset(rejected))

    def _match(self, sought: Sought, rejected: frozenset[str]) -> Matched:
        files = [file for file in self._candidates(sought.authority) if file.source.sha256 not in rejected]
        weighed = [weigh(sought, file) for file in files]
        if len({each.file.source.sha256 for each in weighed if each.firm}) != 1:
            weighed = [weigh_further(sought, each) for each in weighed]
        weighed.sort(key=_best_first)
        ties = [each for each in weighed if each.tied]
        if not ties:
            near = tuple(each for each in weighed if _might_be(each, sought))
            return Matched(near=near, reason=_why_not(sought.authority, near))
        best = ties[0]
        equals = [each for each in ties if each.points == best.points and not each.file.source.problem]
        if not all(_same_document(sought, best, each) for each in equals):
            return Matched(rivals=tuple(each.file.source for each in equals), near=tuple(ties))
        same = [each for each in ties if _same_document(sought, best, each)]
        doubted = any(_may_be_meant(sought, best, each) for each in ties if each not in same)
        ties = [replace(each, points=TIE) for each in same] if doubted else same
        return Matched(self._whole_volumes(ties) if _is_a_compilation(sought.authority) else tuple(ties))

    def _whole_volumes(self, ties: Sequence[Weighed]) -> tuple[Weighed, ...]:
        """Returns every document in these volumes of the record, of which only the first bears the volume's title."""
        best = {tie.file.source.path: tie for tie in reversed(ties)}
        paths = dict.fromkeys(tie.file.source.path for tie in ties)
        return tuple(
            replace(best[path], file=f) for path in paths for f in self.files.values() if f.source.path == path
        )


def catalogue_of(sources: Sequence[Source], index: Callable[[Source], SourceIndex], labels: Labels) -> Catalogue:
    """Returns a catalogue. While `index` gives the very same indexes it is the same one, with its answers so far."""
    return _catalogue(tuple(_unreadable(encode(each)) if each.problem else index(each) for each in sources), labels)


@lru_cache(maxsize=2)  # few, since each keeps a folder's text in memory
def _catalogue(indexes: tuple[SourceIndex, ...], labels: Labels) -> Catalogue:
    by_id = {index.source.id: index for index in indexes}
    return Catalogue([index.source for index in indexes], lambda source: by_id[source.id], labels)


@lru_cache(maxsize=1 << 10)
def _unreadable(source: bytes) -> SourceIndex:
    """Returns the one index of a file that could not be read, for which no caller keeps one."""
    return SourceIndex(decode(source, type=Source))


def covering(ties: Sequence[Weighed], sought: Sought) -> Weighed:
    """Returns the copy or volume to use for one citation: one that shows its pin, and holds its quotations."""
    if len(ties) == 1:
        return ties[0]
    pinned = [tie for tie in ties if tie.file.shows(sought.pins)] or _still_unread(ties, sought.pins) or ties
    if len(pinned) == 1:
        return pinned[0]
    best = max(pinned, key=lambda tie: tie.file.holds(sought))
    # Of two days' transcripts that both have the page, neither can show that the words are absent.
    unlike = any(tie.file.is_transcript and tie.file.source.text != best.file.source.text for tie in pinned)
    return replace(best, points=TIE) if unlike and sought.quotations and not best.file.holds(sought) else best


def lacks_the_section(tie: Weighed, sought: Sought) -> bool:
    """Returns whether a file is only another section of the cited treatise, which cannot show words to be absent."""
    sectioned = [pin for pin in sought.pins if SECTION in pin.paginations]
    return sought.authority.kind is Kind.SECONDARY and bool(sectioned) and not tie.file.shows(sectioned)


def _still_unread(ties: Sequence[Weighed], pins: Sequence[Pin]) -> list[Weighed]:
    """Returns the scanned volume that begins nearest before the pin, since its later pages may not be read yet."""
    wanted = [
        (name, int(pin.ranges[0][0]))
        for pin in pins
        if pin.ranges and pin.ranges[0][0].isdecimal()
        for name in pin.paginations
    ]
    begun = [
        (page - tie.file.runs[name][0], at)
        for at, tie in enumerate(ties)
        for name, page in wanted
        if tie.file.source.unread_sheets and name in tie.file.runs and tie.file.runs[name][0] <= page
    ]
    return [ties[min(begun)[1]]] if begun else []


def _is_a_compilation(authority: Authority) -> bool:
    return bool(authority.filing and authority.filing.prefix)


def _may_be_filed(file: Dossier, authority: Authority) -> bool:
    """Returns whether a decision could be in the record, as a reported one that bears no stamp could not."""
    filing = authority.filing
    return not file.source.identity.cites or bool(file.of(About.ENTRY) or (filing and (filing.prefix or filing.case)))


def _best_first(weighed: Weighed) -> tuple[object, ...]:
    source = weighed.file.source
    return bool(source.problem), -weighed.points, bool(source.faults), -len(source.text) // _LENGTH_STEP, source.path


def _same_document(sought: Sought, best: Weighed, other: Weighed) -> bool:
    """Returns whether two tied files are copies, parts or volumes of one authority, and not two documents."""
    first, second, authority = best.file.source, other.file.source, sought.authority
    if first is second or first.text == second.text:
        return True
    if authority.kind is Kind.RECORD:
        filing = authority.filing
        spoken = best.file.is_transcript and other.file.is_transcript
        sittings = spoken and ("quotations" in best.agreed & other.agreed or _paged_apart(best.file, other.file))
        compiled = _is_a_compilation(authority) and (
            first.sha256 == second.sha256 or not _overlap(best.file, other.file)
        )
        entered = bool(filing and filing.entry) and first.sha256 == second.sha256
        return sittings or compiled or entered
    if authority.kind is not Kind.CASE:
        return first.sha256 == second.sha256 or not (authority.provision and not authority.provision.code)
    dates = [{clue.text for clue in each.file.of(About.DATE) if len(clue.text) > 4} for each in (best, other)]
    cited = bool({*authority.cites} & {*first.identity.cites} & {*second.identity.cites})
    return other.firm and (cited or not all(dates) or bool(dates[0] & dates[1]))


def _may_be_meant(sought: Sought, best: Weighed, other: Weighed) -> bool:
    """Returns whether the brief also quotes another paper that the citation fits, such as the party's other reply."""
    alike = best.agreed - other.agreed <= {"quotations"} or (best.file.is_transcript and other.file.is_transcript)
    return sought.authority.kind is Kind.RECORD and alike and bool(other.file.holds(sought))


def _paged_apart(first: Dossier, second: Dossier) -> bool:
    """Returns whether two transcripts are paged as the volumes of one are. Each may number its own cover from 1."""
    own, other = ({*each.labels.get(PAGE, ())} for each in (first, second))
    shared = len(own & other)
    return shared <= _COVER_PAGES and 2 * shared < min(len(own), len(other))


def _overlap(first: Dossier, second: Dossier) -> bool:
    """Returns whether two files number the same pages and have no stamps to tell them apart, as volumes would not."""
    shared = first.runs.keys() & second.runs.keys()
    stamped = {name for name in shared if name.startswith("bates")}
    return any(
        first.runs[n][0] < second.runs[n][1] and second.runs[n][0] < first.runs[n][1] for n in shared if not stamped
    )


def _might_be(weighed: Weighed, sought: Sought) -> bool:
    """Returns whether a file that was not tied is worth a person's look."""
    file = weighed.file
    if file.of(About.COMMENTARY):
        return weighed.points >= TIE
    if weighed.points >= (TIE if weighed.against else _WORTH_OFFERING):
        return True
    silent = file.kind is Kind.OTHER or not (file.source.identity.name or weighed.against)
    return silent and bool(file.holds(sought))


def _why_not(authority: Authority, near: Sequence[Weighed]) -> str:
    """Returns why the likeliest file was not used, or nothing if no file came near."""
    if not near or (near[0].points == _WORTH_OFFERING and authority.kind is not Kind.CASE):
        return ""
    path = near[0].file.source.path
    if near[0].against:
        return (
            f"{authority} is not in the folder, unless it is {path}. {' '.join(near[0].against[:2])} "
            "Check the citation, or accept the file in sources.csv."
        )
    return f"{authority} may be {path}, but too little shows it. If it is, accept it in sources.csv."

"""Finds the files that are the authority that a citation names, from what each file says it is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from engine.model.identity import HEADING, SUPREME_COURT, Kind
from engine.model.pack import Authority, Pin
from engine.model.source import SECTION, Source, bates
from engine.text.dockets import docket_key
from parsers.authorities import reporters
from parsers.brief.citations import names

_VERSIONS = frozenset(
    {
        "amended",
        "first",
        "second",
        "third",
        "fourth",
        "supplemental",
        "reply",
        "cross",
        "counterclaim",
        "answer",
        "opposition",
        "response",
        "support",
        "order",
    }
)
"""Words that make a title another document's: the answer to a complaint is not the complaint."""
_SMALL = frozenset(
    {"v", "vs", "of", "the", "and", "in", "re", "inc", "co", "corp", "llc", "united", "states", "state", "s"}
)


@dataclass(frozen=True, slots=True)
class Matched:
    sources: tuple[Source, ...] = ()
    """Copies or volumes of the one authority, best first."""
    certain: bool = True
    rivals: tuple[Source, ...] = ()
    """Different documents that it could equally be. None of them is used."""
    reason: str = ""


class Catalogue:
    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self._by_key: dict[str, list[Source]] = defaultdict(list)
        for source in sources:
            identity = source.identity
            keys = {*identity.labels, *(cite.pagination for cite in identity.cites), *map(docket_key, identity.dockets)}
            keys |= {
                name
                for s in source.stretches[:: 1 + len(source.stretches) // 50]
                for name in s.labels
                if name.startswith(bates(""))
            }
            keys |= {f"word {word}" for caption in _captions(source) for word in _words(caption)}
            for key in keys:
                self._by_key[key].append(source)

    def match(self, authority: Authority, pins: Sequence[Pin] = (), *, rejected: Iterable[str] = ()) -> Matched:
        """`pins` help only where a short form has neither a name nor a first page."""
        barred = set(rejected)

        def having(*keys: str) -> list[Source]:
            return list({s.id: s for key in keys for s in self._by_key.get(key, ()) if s.path not in barred}.values())

        if authority.kind is Kind.CASE:
            keys = [*(cite.pagination for cite in authority.cites), docket_key(authority.docket)]
            return _case(authority, pins, having(*keys, *(f"word {word}" for word in _words(authority.name))))
        if authority.kind is Kind.STATUTE:
            return _statute(
                authority, [s for s in self.sources if s.path not in barred and s.identity.kind is not Kind.CASE]
            )
        if authority.kind is Kind.RECORD:
            return _record(authority, having(*authority.labels), [s for s in self.sources if s.path not in barred])
        return Matched()


def covering(sources: Sequence[Source], pins: Sequence[Pin]) -> Source:
    """Of several copies or volumes, the first that shows the pinned page."""
    return next((source for source in sources if len(sources) > 1 and _shows(source, pins)), sources[0])


def _shows(source: Source, pins: Sequence[Pin]) -> bool:
    wanted = {(name, pin.ranges[0][0].split(":")[0]) for pin in pins if pin.ranges for name in pin.paginations}
    return any(s.labels.get(name, "").split(":")[0] == page for name, page in wanted for s in source.stretches)


def _captions(source: Source) -> tuple[str, ...]:
    """A file's name speaks for it only when nothing in it does."""
    identity = source.identity
    named = tuple(filter(None, (identity.name, *identity.captions)))
    return named or (() if identity.cites else (_file_name(source),))


def _file_name(source: Source) -> str:
    return PurePosixPath(source.path).stem.replace("_", " ")


@lru_cache(maxsize=1 << 14)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower()))) - _SMALL


def _best_first(sources: Iterable[Source]) -> tuple[Source, ...]:
    return tuple(sorted(sources, key=lambda s: (bool(s.problem), bool(s.faults), -len(s.text) // 5000, s.path)))


def _case(authority: Authority, pins: Sequence[Pin], sources: list[Source]) -> Matched:
    name = authority.name
    sources = [s for s in sources if s.identity.kind is Kind.CASE or s.identity.kind is Kind.OTHER]

    def named(source: Source, *, fully: bool) -> bool:
        test = names.agree if fully else names.shares_a_party
        return any(test(name, caption) for caption in _captions(source))

    cited = [s for s in sources if any(cite.page and cite in s.identity.cites for cite in authority.cites)]
    if same := [s for s in cited if not (name and s.identity.name) or named(s, fully=False)]:
        return Matched(_best_first(same))
    possible = [s for s in sources if not _contradicts(authority, s)]
    volumes = {cite.pagination for cite in authority.cites}
    in_volume = [s for s in possible if volumes & {cite.pagination for cite in s.identity.cites}]
    if docket := docket_key(authority.docket):
        docketed = [s for s in possible if docket in map(docket_key, s.identity.dockets)]
        if docketed := [s for s in docketed if not name or named(s, fully=False)]:
            return _one_of(
                docketed, certain=all(s.identity.court == SUPREME_COURT or s.identity.year for s in docketed)
            )
    if names.tells_apart(name):
        if agreeing := [s for s in in_volume if named(s, fully=True)] or [
            s for s in in_volume if named(s, fully=False)
        ]:
            return _one_of(agreeing, certain=True)
        if agreeing := [s for s in possible if named(s, fully=True) and (" v" in name or s.identity.name or s.problem)]:
            dated = [s for s in agreeing if authority.year and s.identity.year == authority.year]
            return _one_of(dated or agreeing, certain=bool(dated) and " v" in name)
    elif not any(cite.page for cite in authority.cites) and (showing := [s for s in in_volume if _shows(s, pins)]):
        return _one_of(showing, certain=False)
    if cited:
        other = cited[0]
        held = f"{other.path} has that citation, but is {other.identity.name}"
        return Matched(reason=f"{authority} is not in the folder: {held}. Check the citation.")
    return Matched()


def _contradicts(authority: Authority, source: Source) -> bool:
    """Whether the file is plainly another decision, as the same case is in a lower court."""
    identity = source.identity
    for cite in authority.cites:
        alike = [own for own in identity.cites if _family(own.reporter) == _family(cite.reporter)]
        if cite.volume.isdigit() and alike:
            return not any(
                own.pagination == cite.pagination and (own.page == cite.page or not (own.page and cite.page))
                for own in alike
            )
    official = [cite for cite in authority.cites if not reporters.is_database(cite)]
    if official and identity.court and any(map(reporters.is_supreme, official)) != (identity.court == SUPREME_COURT):
        return True
    return bool(authority.year and identity.year and authority.year != identity.year)


def _family(reporter: str) -> str:
    return re.sub(r" ?\d+(?:d|th)$", "", reporter)


def _one_of(sources: Sequence[Source], *, certain: bool) -> Matched:
    """Several files are copies if they have the same bytes, or say the same of themselves."""
    ordered = _best_first(sources)
    first = ordered[0].identity

    def copy(source: Source) -> bool:
        other = source.identity
        if first.kind is not Kind.CASE:
            return source.sha256 == ordered[0].sha256 or source.text == ordered[0].text
        shared = {*first.cites, *map(docket_key, first.dockets)} & {*other.cites, *map(docket_key, other.dockets)}
        return source.sha256 == ordered[0].sha256 or bool(shared and first.year == other.year)

    if all(copy(source) or source.problem for source in ordered[1:]):
        return Matched(ordered, certain)
    return Matched(rivals=ordered)


def _statute(authority: Authority, sources: list[Source]) -> Matched:
    key = authority.labels[0]
    _, code, section = key.split(" ", 2)
    if exact := [s for s in sources if code and key in s.identity.labels]:
        return _one_of(exact, certain=True)
    # One side does not say which code it means.
    loose = [
        s
        for s in sources
        if any(
            label.endswith(f" {section}") and label.startswith("code  " if code else "code ")
            for label in s.identity.labels
        )
    ]
    if not code and not loose:
        loose = [s for s in sources if any(t.labels.get(SECTION, "").split("(")[0] == section for t in s.stretches)]
    return _one_of(loose, certain=False) if loose else Matched()


def _record(authority: Authority, labelled: list[Source], sources: list[Source]) -> Matched:
    keys = authority.labels
    entry = next((key for key in keys if key.startswith("ecf ")), None)
    if filed := [s for s in labelled if entry in s.identity.labels]:
        return _one_of(filed, certain=True)
    if keys[0].startswith(bates("")) and labelled:
        return Matched(_best_first(labelled))
    # A file that bears another entry's stamp is another document, whatever its title.
    sources = [s for s in sources if not (entry and any(key.startswith("ecf ") for key in s.identity.labels))]
    if exhibits := [
        s
        for s in labelled
        if s in sources and any(key.startswith("exhibit ") and key in s.identity.labels for key in keys)
    ]:
        return _one_of(exhibits, certain=True)
    if titled := _titled(authority, sources, by_file_name=False):
        if keys[0].startswith(bates("")):
            return Matched(_best_first(titled), certain=False)
        return _one_of(titled, certain=True)
    label = "".join(re.findall(r"[a-z0-9]+", authority.name.lower().replace("exhibit", "ex").replace("no.", "")))
    called = [
        s
        for s in sources
        if s.identity.kind is not Kind.CASE
        and "".join(re.findall(r"[a-z0-9]+", _file_name(s).lower().replace("exhibit", "ex").replace("no.", "")))
        == label
    ]
    called = called or _titled(authority, sources, by_file_name=True)
    return _one_of(called, certain=False) if called else Matched()


def _titled(authority: Authority, sources: list[Source], *, by_file_name: bool) -> list[Source]:
    title = next((key.removeprefix("title ") for key in authority.labels if key.startswith("title ")), None)
    who = _words(next((key.removeprefix("who ") for key in authority.labels if key.startswith("who ")), ""))
    docket = docket_key(authority.docket)
    found: dict[int, list[Source]] = defaultdict(list)
    for source in sources if title else ():
        identity = source.identity
        if docket and identity.dockets and docket not in map(docket_key, identity.dockets):
            continue
        if by_file_name and identity.name:
            continue
        heading = _file_name(source) if by_file_name and identity.kind is not Kind.CASE else _title(source)
        # "Declaration of Reyes in support of the motion" is a declaration, and no motion.
        own = _words(re.split(r"(?i)\b(?:in support of|in opposition to|filed by|re:)", heading)[0]) | (
            _words(heading) & {"opposition"}
        )
        known = own | {word for caption in identity.captions for word in _words(caption)}
        wanted = next(
            (_words(option) for option in (title or "").split("|") if all(_among(w, own) for w in _words(option))), None
        )
        if wanted is not None and all(_among(word, known, shortened=True) for word in who):
            extra = {
                word
                for word in own & _VERSIONS
                if not _among(word, wanted) and not any(names.abbreviates(w, word) for w in who)
            }
            if not extra - {"first"} or (who and not extra & {"amended", "answer", "order"}):
                found[len(extra)].append(source)
    return found[min(found)] if found else []


def _title(source: Source) -> str:
    """A decision has one only when it is in the record, as its filing stamp shows."""
    identity = source.identity
    heading = "".join(key.removeprefix(HEADING) for key in identity.labels if key.startswith(HEADING))
    if identity.kind is not Kind.CASE:
        return identity.name if identity.kind is Kind.RECORD and identity.name else heading
    return heading if any(key.startswith("ecf ") for key in identity.labels) and not identity.cites else ""


def _among(word: str, others: frozenset[str], *, shortened: bool = False) -> bool:
    forms = {word, word + "s", word.removesuffix("s")}
    return bool(forms & others) or (
        shortened and len(word) <= 5 and any(other.startswith(word.removesuffix("s")) for other in others)
    )

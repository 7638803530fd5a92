"""Reads the day in a transcript's citation. One witness or one trial may have many days, each paged from 1."""

from msgspec.structs import replace

from engine.model.pack import Authority
from parsers.authorities.mention import Mention
from parsers.authorities.patterns import Deferred
from parsers.authorities.prose import MONTH, stands_alone

DAY = rf"(?:{MONTH} \d{{1,2}}(?:[-–]\d{{1,2}})?, \d{{4}}|\d\d?[/-]\d\d?[/-](?:\d\d){{1,2}})"
_A_DAY = Deferred(DAY)
_BEFORE = Deferred(rf"\b{DAY},? $")
_AFTER = Deferred(rf", (?P<bare>{DAY})(?=[.,;)\]]| [(\[]|$)| [(\[](?:(?:taken|dated) (?:on )?)?(?P<wrapped>{DAY})[)\]]")
_LONGEST_DAY = len("September 10–11, 2031, ")
_TAKEN_DOWN = frozenset({"deposition", "transcript", "trial", "hearing", "argument"})


def with_its_day(text: str, mention: Mention) -> Mention:
    """Returns a transcript's mention named for the day in it, or for one just before it: `May 4, 2031 Tr.`."""
    if not _is_an_undated_transcript(mention.authority):
        return mention
    before = _BEFORE.search(text, max(0, mention.start - _LONGEST_DAY), mention.start)
    start = before.start() if before and stands_alone(text, before.start()) else mention.start
    day = _A_DAY.search(text, start, mention.end)
    return replace(mention, start=start, authority=_on(mention.authority, day[0])) if day else mention


def after_the_pin(text: str, at: int, stated: Authority) -> tuple[Authority, int] | None:
    """Returns a transcript named for the day at an offset, as in `Vane Dep. 4:3, May 4, 2031`, and where that ends."""
    day = _AFTER.match(text, at) if _is_an_undated_transcript(stated) else None
    return (_on(stated, day["bare"] or day["wrapped"]), day.end()) if day else None


def _is_an_undated_transcript(authority: Authority) -> bool:
    """Returns whether it is one. A day after a docket entry may be that of filing, and a clerk's record has no day."""
    filing = authority.filing
    words = set(" ".join(filing.titles).split()) if filing and not (filing.entry or filing.exhibit) else set()
    return bool(words & _TAKEN_DOWN) and "clerk" not in words and not _A_DAY.search(authority.name)


def _on(authority: Authority, day: str) -> Authority:
    return replace(authority, name=f"{authority.name} ({day})")

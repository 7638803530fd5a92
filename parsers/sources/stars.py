"""Finds star pages: the marks in a research service's text that say where a reporter's pages begin."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median

from msgspec import Struct

from engine.model.identity import LONGEST_CASE, ReporterCite
from engine.model.values import Span
from engine.text import page_runs
from parsers.authorities import reporters
from parsers.document import PageBreak
from parsers.sources import chains, profiles
from parsers.sources.profiles import Profile
from parsers.sources.turns import Turn, between

_STAR = re.compile(r"\[(\*{1,5})\s?(\d{1,5})\]|(\*{1,4})(\d{1,5})(?!\d|\.\d)(?:[A-D]\b(?= ))?")
_BARE = {"line": r"^(?:Page )?(?P<page>\d{1,5})$", "bracket": r"\[(?!(?:1[89]|20)\d\d)(?P<page>\d{2,4})\]"}
"""Marks that only their spacing tells from other numbers. New York's citations put a year in brackets."""
_LEADS_TO_A_PIN = re.compile(r"(?:\bat|\b(?:[Ii]d|op)\.,|\d{5},?|\*\d{1,3}(?:,| and|\s?[-–]))\s*$")
_ENDS_A_PIN = re.compile(r"[.,;:)–-]|\s+nn?\.\s?\d|\s+\([A-Z][^()]{0,50}\d{4}\)")
_PLAIN_AT = re.compile(r"\s(?!supra|id\b)[a-z]+\sat\s+\*+\d+\s+(?!and\b)[a-z]")
"""The preposition, as in "present at *22 the hearing"."""
_PIN_FOLLOWS = re.compile(r"\s+\*?\d")
LONG_PAGE = 7000
"""Characters that no reporter's page exceeds."""
_SHORT_PAGE = 600
"""Characters that most of a reporter's pages exceed."""
_FEWEST = 3
"""Marks that make a series, where they may be something else."""
_APART = 40
"""Pages between two series' numbers that show them to be two reporters'."""


class Series(Struct):
    """Holds the marks of one reporter's pages, in the order of the text."""

    stars: list[PageBreak]
    strays: list[PageBreak] = []
    """Marks of the same sign that are in no series."""
    until: int | None = None
    """The offset from which it cannot be told from another series."""

    @property
    def sign(self) -> str:
        """Returns what its marks have in common."""
        return self.stars[0].sign


def marks(text: str, declared: Sequence[PageBreak]) -> list[PageBreak]:
    """Returns everything that has the shape of a page mark, in order. Where markup declares some, it declares all."""
    if declared:
        return list(declared)
    found = list(map(_star, _starred(text)))
    for profile in profiles.every():
        for pattern in profile.page_marks:
            found += _matches(pattern, text, profile.name)
    named = [mark.span for mark in found if mark.sign[0] != "*"]
    ends = {span.start + shift for span in named for shift in (0, 1)}
    return sorted(mark for mark in found if mark.sign[0] != "*" or mark.span.start not in ends)


def _starred(text: str) -> Iterator[re.Match[str]]:
    """Yields each match of `_STAR`, which is tried only at the stars, since a search stops at every character."""
    done = 0
    while (at := text.find("*", done)) >= 0:
        found = (_STAR.match(text, at - 1) if at > done else None) or _STAR.match(text, at)
        done = found.end() if found else at + 1
        if found:
            yield found


def is_unmistakable(mark: PageBreak, text: str) -> bool:
    """Returns whether a mark can be nothing else, even out of its turn."""
    return text[mark.span.start] != "*"


def find(text: str, shaped: Sequence[PageBreak], profile: Profile, *, declared: bool, paged: bool) -> list[Series]:
    """Returns each series in a body's text. A `paged` file has numbers of its own, so a bare one is no mark."""
    by_sign: dict[str, list[PageBreak]] = defaultdict(list)
    for mark in shaped:
        by_sign[mark.sign].append(mark)
    found = [series for each in by_sign.values() for series in _series(each, declared=declared)]
    bare = {profile.name: profile.bare_marks}
    if not paged and not any(len(series.stars) > 1 for series in found):
        bare |= _BARE
    for sign, pattern in bare.items():
        found += (each for each in _series(list(_matches(pattern, text, sign)))[:1] if _spaced_as_pages(each.stars))
    return sorted(found, key=lambda series: len(series.sign))


def _star(match: re.Match[str]) -> PageBreak:
    """Returns a starred number as a mark, which is unsure if it stands where a citation's pin does."""
    text, (start, end) = match.string, match.span()
    led = _LEADS_TO_A_PIN.search(text, max(0, start - 12), start) and not _PIN_FOLLOWS.match(text, end)
    led = led and not _PLAIN_AT.search(text, max(0, start - 24), end + 6)
    cited = match[3] and (led or _ENDS_A_PIN.match(text, end))
    return PageBreak(Span(start, end), int(match[2] or match[4]), match[1] or match[3], sure=not cited)


def _matches(pattern: str, text: str, sign: str) -> Iterator[PageBreak]:
    """Yields the marks of one of a profile's patterns."""
    for match in profiles.compiled(pattern).finditer(text):
        yield PageBreak(Span(*match.span()), int(match["page"]), match.groupdict().get("reporter") or sign)


def _series(candidates: Sequence[PageBreak], *, declared: bool = False) -> list[Series]:
    """Returns the series among marks of one sign. One sign may serve two reporters."""
    sure = [mark for mark in candidates if mark.sure]
    single = [mark for at, mark in enumerate(sure) if not at or mark.page != sure[at - 1].page]
    kept: list[list[PageBreak]] = []
    for indexes in chains.interleaved([mark.page for mark in single]):
        stars = [single[at] for at in indexes]
        if stars[2:] and stars[1].page - stars[0].page > chains.SMALL_GAP and stars[2].page == stars[1].page + 1:
            del stars[0]  # a lone number far below the rest is a stray
        if all(_is_another(stars, longer, declared=declared) for longer in kept):
            kept.append(stars)
    if len(kept) == 1:
        kept[0] = sorted([*kept[0], *_between_neighbours(kept[0], candidates)])
    taken = {star for stars in kept for star in stars}
    strays, until = [mark for mark in sure if mark not in taken], _meeting(kept)
    return [Series(stars, strays, until) for stars in kept]


def _is_another(stars: Sequence[PageBreak], longer: Sequence[PageBreak], *, declared: bool) -> bool:
    """Returns whether some marks are a second reporter's, and not strays."""
    if declared and min(abs(stars[0].page - star.page) for star in longer) > _APART:
        return True
    among = bisect_left(longer, stars[-1]) - bisect_left(longer, stars[0])
    return among > 0 and len(stars) >= (2 if declared else _FEWEST)


def _between_neighbours(stars: Sequence[PageBreak], candidates: Sequence[PageBreak]) -> Iterator[PageBreak]:
    """Yields each unsure mark that alone fills a gap of one page. Low numbers are left, since citations give those."""
    for before, after in pairwise(stars):
        if after.page == before.page + 2 and before.page >= _APART:
            inside = candidates[bisect_left(candidates, before) : bisect_left(candidates, after)]
            filling = [mark for mark in inside if mark.page == before.page + 1]
            yield from filling if len(filling) == 1 else ()


def _meeting(kept: Sequence[Sequence[PageBreak]]) -> int | None:
    """Returns where two series come within a page of each other. After that, a mark may belong to either."""
    current: dict[int, int] = {}
    for star, at in sorted((star, at) for at, stars in enumerate(kept) for star in stars) if kept[1:] else ():
        current[at] = star.page
        if any(other != at and abs(page - star.page) <= 1 for other, page in current.items()):
            return star.span.start
    return None


def _spaced_as_pages(stars: Sequence[PageBreak]) -> bool:
    """Returns whether marks stand as far apart as pages do."""
    return len(stars) >= _FEWEST and _usual_length(stars) > _SHORT_PAGE


def _usual_length(stars: Sequence[PageBreak]) -> float:
    """Returns the median number of characters from one mark to the next."""
    return median([b.span.start - a.span.start for a, b in pairwise(stars)] or [0])


def reporters_of(
    series: Sequence[Series], cites: Sequence[ReporterCite], declared: Mapping[str, ReporterCite]
) -> dict[int, ReporterCite]:
    """Returns, by index, the reporter that each series follows: as its marks, the heading or its numbers show."""
    tied: dict[int, ReporterCite] = {}
    for at, each in enumerate(series):
        if named := reporters.at(f"{each.sign} {each.stars[0].page}", 0):
            same = (cite for cite in cites if cite.pagination == named.cite.pagination)
            tied[at] = next(same, ReporterCite(named.cite.volume, named.cite.reporter))
        elif (cite := declared.get(each.sign)) and cite not in tied.values():
            page = each.stars[0].page
            tied |= {at: cite} if 0 <= page - (page_runs.first_page(cite) or page) < LONGEST_CASE else {}
    rest = [at for at in range(len(series)) if at not in tied]
    taken = {cite.pagination for cite in tied.values()}
    free = [cite for cite in cites if cite.pagination not in taken]
    fitted = page_runs.matched([min(star.page for star in series[at].stars) for at in rest], free)
    return tied | {rest[at]: cite for at, cite in fitted.items()}


class Bounds(Struct, frozen=True):
    """Says where a body's text stands, for labelling what lies outside its marks."""

    opinion: int
    """The offset at which the court's words begin."""
    end: int
    seams: Sequence[int] = ()
    """Offsets at which the text need not follow what comes before it in print."""


def turns(series: Series, name: str, first: int | None, last: int | None, bounds: Bounds) -> list[Turn]:
    """Returns a series' turns. `first` and `last` are the document's own pages, where they are known."""
    found = [*_opening(series, name, first, bounds)]
    stars, reach = series.stars, max(LONG_PAGE, int(2 * _usual_length(series.stars)))
    for at, star in enumerate(stars):
        following = stars[at + 1] if at + 1 < len(stars) else None
        start, end = star.span.start, following.span.start if following else bounds.end
        seams = [seam for seam in bounds.seams if start < seam <= end]
        high = (last or star.page) if following is None else star.page if seams else following.page - 1
        leapt = at and following is None and star.page - stars[at - 1].page > chains.SMALL_GAP
        found += _page(series, name, Span(start, end), stars[at - 1].page if leapt else star.page, max(star.page, high))
        if following is None and last is None and end - start > reach:
            found.append(Turn(start + reach // 2, name, None))  # the marks stop before the text does
        found += (Turn(seam, name, None) for seam in seams)
        if following and seams and end - seams[-1] < reach:
            found.append(Turn(seams[-1], name, str(following.page - 1)))
    if series.until is None:
        return found
    return [*(turn for turn in found if turn.offset < series.until), Turn(series.until, name, None)]


def _opening(series: Series, name: str, first: int | None, bounds: Bounds) -> Iterator[Turn]:
    """Yields the turns of the text before the first mark."""
    opening = series.stars[0]
    if first is not None and first < opening.page:
        yield Turn(0, name, between(first, opening.page - 1))
    near = 0 < opening.span.start - bounds.opinion < LONG_PAGE
    if near and not any(stray < opening for stray in series.strays[:1]) and (opening.page > 1 or first == 1):
        yield Turn(bounds.opinion, name, str(max(opening.page - 1, min(first or 0, opening.page))))


def _page(series: Series, name: str, span: Span, low: int, high: int) -> Iterator[Turn]:
    """Yields the turns of the text from one mark to the next. A stray with a number nearby may be the true mark."""
    inside = series.strays[bisect_left(series.strays, (span,)) : bisect_left(series.strays, (Span(span.end, 0),))]
    near = [stray for stray in inside if low - chains.SMALL_GAP <= stray.page <= high + chains.SMALL_GAP]
    again = [stray.span.start for stray in near if stray.page == low]
    if again:
        yield Turn(span.start, name, between(max(1, low - 1), high))
    yield Turn(again[-1] if again else span.start, name, between(low, high))
    for stray in (stray for stray in near if not again or stray.span.start > again[-1]):
        low, high = min(low, stray.page), max(high, stray.page)
        yield Turn(stray.span.start, name, between(low, high))

"""Star pages: the marks in a research service's text that say where a reporter's pages begin."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from engine.model.identity import ReporterCite
from engine.model.source import UNSURE
from engine.model.values import Span
from parsers.authorities import reporters
from parsers.sources.chains import counting

_STAR = re.compile(r"\[(\*{1,5})\s?(\d{1,5})\]|(\*{1,4})(\d{1,5})(?!\d|\.\d)(?:[A-D]\b(?= ))?")
_ON_A_LINE = re.compile(r"^(?:Page (\d{1,4} [A-Z][A-Za-z. \d]{1,14}?) )?(?:Page )?(\d{1,5})$", re.M)
_BRACKETED = re.compile(r"\[(\d{2,4})\]")
_WEST = re.compile(r"(?<![A-Z.])S ?(\d{1,4})(?!\d)")
_CITED = re.compile(r"(?:\bat|\d{5},|\*\d{1,3}(?:,| and|\s?[-–]))\s*$")
_FIRST_STAR_WITHIN = 30
"""Pages of headnotes that may come between a reporter's first page and the first star."""
_LONG_PAGE = 7000
"""Characters that no reporter's page exceeds."""


class Star(NamedTuple):
    span: Span
    page: int


class Turn(NamedTuple):
    """From this offset on, the text is under this label; None for under none."""

    offset: int
    pagination: str
    label: str | None


@dataclass(frozen=True, slots=True)
class Series:
    sign: str
    """Its stars; or the volume and reporter that its marks name; or the shape of marks that have neither."""
    stars: list[Star]


def find(text: str, *, paged: bool, west: bool) -> list[Series]:
    """Each series of page marks. A `paged` file has numbers of its own, so a bare one is not taken for a mark."""
    found: dict[str, list[tuple[Star, float]]] = defaultdict(list)
    for match in _STAR.finditer(text) if "*" in text else ():
        cited = match[3] and _CITED.search(text, max(0, match.start() - 12), match.start())
        found[match[1] or match[3]].append((Star(Span(*match.span()), int(match[2] or match[4])), 0.2 if cited else 1))
    for match in _WEST.finditer(text) if west else ():
        found["west"].append((Star(Span(*match.span()), int(match[1])), 1))
    if not any(weight == 1 for marks in found.values() for _, weight in marks):
        for match in _ON_A_LINE.finditer(text):
            if match[1] or not paged:
                found[match[1] or "bare"].append((Star(Span(*match.span()), int(match[2])), 1))
        for match in () if paged else _BRACKETED.finditer(text):
            found["bracketed"].append((Star(Span(*match.span()), int(match[1])), 1))
    series = []
    for sign, marks in found.items():
        chain = [marks[at] for at in counting([star.page for star, _ in marks], [weight for _, weight in marks])]
        sure = [at for at, (_, weight) in enumerate(chain) if weight == 1]
        stars = [star for star, _ in chain[sure[0] : sure[-1] + 1]] if sure else []
        if stars and (not sign.isalpha() or _spaced_as_pages(stars)):
            series.append(Series(sign, stars))
    return sorted(series, key=lambda each: len(each.sign))


def stray(text: str, start: int) -> Iterator[Span]:
    """Marks that can be nothing else, wherever they stand: in a note, or out of their turn."""
    return (Span(*match.span()) for match in _STAR.finditer(text, start) if match[1])


def _spaced_as_pages(stars: Sequence[Star]) -> bool:
    return len(stars) >= 3 and median(b.span.start - a.span.start for a, b in pairwise(stars)) > 600


def paginations(
    series: Sequence[Series], cites: Sequence[ReporterCite], declared: Mapping[str, ReporterCite]
) -> dict[str, ReporterCite]:
    """Which reporter each series follows: as the heading declares, or else as its numbers show."""
    tied = {each.sign: declared[each.sign] for each in series if each.sign in declared}
    for each in series:
        first = each.stars[0].page
        if named := reporters.at(f"{each.sign} {first}", 0):
            same = (cite for cite in cites if cite.pagination == named.cite.pagination)
            tied[each.sign] = next(same, ReporterCite(named.cite.volume, named.cite.reporter))
        elif each.sign not in tied:
            free = [cite for cite in cites if cite not in tied.values() and _first_page(cite) is not None]
            fitting = [cite for cite in free if 0 <= first - (_first_page(cite) or 0) <= _FIRST_STAR_WITHIN]
            if fitting:
                tied[each.sign] = min(fitting, key=lambda cite: (first - (_first_page(cite) or 0)) // 8)
    return tied


def _first_page(cite: ReporterCite) -> int | None:
    return 1 if reporters.is_database(cite) else int(cite.page) if cite.page.isdigit() else None


def turns(series: Series, cite: ReporterCite, opinion: int, end: int) -> Iterator[Turn]:
    """`opinion` is where the court's words begin, and `end` where the body ends."""
    name, stars = cite.pagination, series.stars
    first, opening = _first_page(cite), stars[0]
    if first is not None and first < opening.page:
        yield Turn(0, name, _between(first, opening.page - 1))
        if 0 <= opening.span.start - opinion < _LONG_PAGE:
            yield Turn(opinion, name, str(opening.page - 1))
    elif first == opening.page and opinion < opening.span.start:
        yield Turn(opinion, name, str(first))
    for star, following in pairwise(stars):
        yield Turn(star.span.start, name, _between(star.page, following.page - 1))
    last = stars[-1]
    yield Turn(last.span.start, name, str(last.page))
    usual = median([b.span.start - a.span.start for a, b in pairwise(stars)] or [0])
    if end - last.span.start > (reach := max(_LONG_PAGE, int(2 * usual))):
        yield Turn(last.span.start + reach // 2, name, None)  # the marks stop before the text does


def _between(low: int, high: int) -> str:
    return str(low) if low >= high else f"{low}{UNSURE}{high}"

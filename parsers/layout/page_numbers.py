"""Reads the numbers in a page's furniture: its printed number, its filing stamp and its Bates number."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from engine.model.source import STAMP, bates
from parsers.document import Page, has_filing_stamp

PAGE_NUMBER = re.compile(r"(?i:page\s)?[-–—\[(\s]*(?:\d{1,5}a?|[ivx]{1,6})(?:\.|[-–—\])\s]*)")
BATES = re.compile(
    r"(?:\d{1,2}[- ])?(?!Page|PAGE|STAT)(?P<prefix>(?:[A-Z]\.? ?){1,10}|App(?:x|'x|’x)?\.?)"
    r"[-_ .]{0,3}(?P<number>\d{1,9})"
)
_FIGURE = re.compile(r"\d")
_STAMP_PAGE = re.compile(r"\b(?:[Pp]age|Pg):? ?(\d{1,5})\b")
_PAGE_ID = re.compile(r"(?:(?:Page|Pg) ?ID ?[#.:]*|^#:) ?(\d{1,9})")
_WORDED = re.compile(
    r"(?i)\b(?:page|stat\.) (\d{1,5})\b|^[(\[]?(\d{1,4})a?[)\].]$"
    r"|(?:^|\s)[-–—] ?(\d{1,4})a? ?[-–—](?:\s|$)|^(\d{1,4}) of \d+$"
)
_FIRST = re.compile(r"(\d{1,5})a?(?:\s(?![A-Z]\. ?[A-Z\d]\w*\.(?!.*\[Vol))|$)")
_LAST = re.compile(r"(?:^|(?<![,.§#])\s)(\d{1,5})a?$")
_SPACED = re.compile(r"\d(?: \d){1,3}")
"""A number whose figures OCR has parted."""
_SUFFIXED = re.compile(r"(?<![\w.§-])(\d{1,4})a(?![\w(])")
_ROMAN = re.compile(r"(?:Page )?[-–—\[( ]*((?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))[-–—\]) ]*")
_OPENING = re.compile(r"\b(?:Decided|Argued|Submitted)\b")
_FIRST_PAGE = re.compile(r"[\[(](?i:vol\. ?)?\d{1,3}: ?(\d{2,4})$")
_MOST = 0.8
"""The share of a scan's heads that OCR can be counted on to read."""
_REACH = 4
"""Pages on either side that may vouch for a number."""


def number(pages: Sequence[Page], text_of: Callable[[int], str]) -> None:
    """Gives each page the numbers that its furniture shows, or that the run of its neighbours proves."""
    _stamps(pages)
    shown = [_candidates(page) for page in pages]
    offsets = [_vouched(shown, at, pages[at].scanned) for at in range(len(pages))]
    if any(page.scanned for page in pages):
        offsets = _carried(_from_first_pages(shown, offsets, text_of), shown)
        counted = _from_a_journals_heads(pages)
        offsets = counted if set(offsets) <= {None, counted[-1]} and counted[-1] is not None else offsets
    if set(offsets) <= {1, None} and (own := _under_a_count_of_sheets(pages, shown)):
        shown, offsets = own
    in_head = sum(any(each.values()) for each in shown) * 2 > sum(map(bool, shown))
    for at, (page, offset) in enumerate(zip(pages, _filled(offsets, pages, shown), strict=True)):
        if offset is not None and at + offset > 0:
            page.number, page.number_in_head = at + offset, in_head
    _label(pages, shown)


def _under_a_count_of_sheets(
    pages: Sequence[Page], shown: Sequence[dict[int, bool]]
) -> tuple[list[dict[int, bool]], list[int | None]] | None:
    """Returns the numbers and offsets of a volume's running heads, where a download also counts its sheets."""
    others = [{n: True for n, in_head in each.items() if in_head and n != at + 1} for at, each in enumerate(shown)]
    headed = [page for page, each in zip(pages, others, strict=True) if each]
    if 2 * len(headed) <= len(pages) or not all(any("\t" in head for head in page.heads) for page in headed):
        return None
    offsets = [_vouched(others, at, scanned=True) for at in range(len(pages))]
    return (others, offsets) if 2 * (len(offsets) - offsets.count(None)) > len(pages) else None


def _label(pages: Sequence[Page], shown: Sequence[dict[int, bool]]) -> None:
    """Writes each page's number as it is cited. One that is not printed is written as the nearest in its run is."""
    suffix = ""
    for at in reversed(range(len(pages))):
        page = pages[at]
        if page.number in shown[at]:
            lettered = (text for text in page.furniture if f"{page.number}a" in text)
            suffix = "a" if any(str(page.number) in _SUFFIXED.findall(text) for text in lettered) else ""
        if page.number is not None:
            page.label = f"{page.number}{suffix}"
    cells = ([cell for text in page.furniture for cell in text.split("\t")] for page in pages)
    numerals = [next((found[1] for found in map(_ROMAN.fullmatch, each) if found), "") for each in cells]
    for at, numeral in enumerate(numerals):
        if numeral and pages[at].number not in shown[at]:
            pages[at].number, pages[at].label = None, numeral


def _stamps(pages: Sequence[Page]) -> None:
    """Labels each page with its filing stamp's page and its Bates numbers."""
    stamped: dict[str, dict[int, int]] = defaultdict(dict)
    for at, page in enumerate(pages):
        for edge in (page.heads, page.footers):
            _rejoin_stamp(edge)
        for text in filter(_FIGURE.search, (*page.furniture, *page.aside)):
            if has_filing_stamp(text) and (found := _STAMP_PAGE.search(text)):
                page.labels[STAMP] = found[1]
            if found := _PAGE_ID.search(text):
                page.labels[bates("PageID")] = str(int(found[1]))
            for cell in text.split("\t"):
                if found := BATES.fullmatch(cell.strip()):
                    stamped[bates(found["prefix"])][at] = int(found["number"])
    for name, numbers in stamped.items():
        for at, value in numbers.items():
            if len(pages) == 1 or any(numbers.get(at + d) == value + d for d in (-2, -1, 1, 2)):
                pages[at].labels[name] = str(value)


def _rejoin_stamp(lines: list[str]) -> None:
    """Puts a long stamp's PageID back on its line, from the line that it wrapped to."""
    stamp = next((at for at, line in enumerate(lines) if line.endswith(("#:", "PageID.", "ID #"))), None)
    rest = (
        None
        if stamp is None
        else next((at for at in (stamp + 1, stamp - 1) if "".join(lines[at : at + 1]).isdecimal()), None)
    )
    if stamp is not None and rest is not None:
        lines[stamp] += f" {lines[rest]}"
        del lines[rest]


def _candidates(page: Page) -> dict[int, bool]:
    """Returns the numbers that may be the page's own, and whether each is in its head."""
    found: dict[int, bool] = {}
    for in_head, texts in ((False, page.footers), (True, page.heads)):
        for text in filter(_FIGURE.search, texts):
            if has_filing_stamp(text) or _PAGE_ID.search(text):
                continue
            for cell in filter(_FIGURE.search, text.split("\t")):
                if _SPACED.fullmatch(cell):
                    found[int(cell.replace(" ", ""))] = in_head
                elif not BATES.fullmatch(cell):
                    for match in filter(None, (_WORDED.search(cell), _FIRST.match(cell), _LAST.search(cell))):
                        found[int(next(filter(None, match.groups())))] = in_head
    return found


def _vouched(shown: Sequence[dict[int, bool]], at: int, scanned: bool) -> int | None:
    """Returns what to add to a page's index to get its number."""
    near = [other for other in range(max(0, at - _REACH), min(len(shown), at + _REACH + 1)) if other != at]
    votes = {n: sum(1 / abs(other - at) for other in near if n + other - at in shown[other]) for n in shown[at]}
    best = max(votes, key=votes.__getitem__, default=None)
    if best is None:
        return None
    alone = len(votes) == 1 and not scanned and (best == 1 or not any(best in shown[other] for other in near))
    return best - at if votes[best] or alone or (len(shown) == len(votes) == 1) else None


def _from_first_pages(
    shown: Sequence[dict[int, bool]], offsets: list[int | None], text_of: Callable[[int], str]
) -> list[int | None]:
    """Returns the offsets mended for the old U.S. Reports, whose odd pages are headed with the case's first page."""
    carriers: dict[int, list[int]] = defaultdict(list)
    for at, numbers in enumerate(shown):
        for value in numbers:
            if value - at != offsets[at]:
                carriers[value].append(at)
    found = list(offsets)
    for first, sheets in carriers.items():
        if len(sheets) > 1 and offsets[sheets[0]] is None and _OPENING.search(text_of(sheets[0])):
            found[sheets[0]] = first - sheets[0]  # the opening page's own number, which the later heads repeat
            sheets = sheets[1:]  # noqa: PLW2901
        parity = Counter(at % 2 for at in sheets).most_common(1)[0]
        sheets = [at for at in sheets if at % 2 == parity[0]]  # noqa: PLW2901
        if len(sheets) < min(2, len(shown) // 4) or any(offsets[at] is not None for at in sheets):
            continue
        latest = sheets[0] - 1 - first % 2
        for start in [at for at in range(latest, max(-1, latest - 5), -2) if _OPENING.search(text_of(at))][:1]:
            if all(found[at] in (None, first - start) for at in range(start, sheets[-1] + 1)):
                found[start : sheets[-1] + 1] = [first - start] * (sheets[-1] + 1 - start)
    return found


def _carried(offsets: Sequence[int | None], shown: Sequence[dict[int, bool]]) -> list[int | None]:
    """Returns the offsets with each number that goes on from the last sure one, however many OCR has lost between."""
    found: list[int | None] = []
    last = None
    for at, offset in enumerate(offsets):
        last = last if offset is None else offset
        found.append(last if offset is None and last is not None and at + last in shown[at] else offset)
    return found


def _from_a_journals_heads(pages: Sequence[Page]) -> list[int | None]:
    """Returns the offsets of an article whose scan has lost its numbers, but gives its first page in its even heads.

    The heads must begin after a first page that has none, and stand on nearly all the even pages and no other.
    """
    given = [next(filter(None, map(_FIRST_PAGE.search, page.heads)), None) for page in pages]
    even = [at for at, found in enumerate(given) if found]
    start = next((at for at, page in enumerate(pages) if page.heads), 0) - 1
    if len(even) >= _REACH and start >= 0 and pages[start].scanned:
        first = int(Counter(found[1] for found in given if found).most_common(1)[0][0])
        expected = {at for at in range(start + 1, len(pages)) if (first + at - start) % 2 == 0}
        if expected.issuperset(even) and len(even) >= _MOST * len(expected):
            return [None] * start + [first - start] * (len(pages) - start)
    return [None] * len(pages)


def _unnumbered(shown: dict[int, bool], before: int) -> bool:
    """Returns whether none of a page's numbers could be its own, after a gap."""
    return not any(before + 1 < value < before + 200 for value in shown)


def _filled(offsets: list[int | None], pages: Sequence[Page], shown: Sequence[dict[int, bool]]) -> list[int | None]:
    """Returns the offsets with one for each unnumbered page that stands in a run, or opens one."""
    known = [(at, offset) for at, offset in enumerate(offsets) if offset is not None]
    filled = list(offsets)
    before: tuple[int, int | None] = (-1, None)
    for at, offset in known:
        opens = at + offset - (at - before[0] - 1) <= 1 or (before[1] is None and at <= 2 and not any(shown[:at]))
        if offset == before[1] or opens:
            filled[before[0] + 1 : at] = [offset] * (at - before[0] - 1)
        before = at, offset
    for at, offset in known:  # a scanned case may end on a page whose head gives nothing
        if (
            at + 1 < len(pages)
            and filled[at + 1] is None
            and pages[at + 1].scanned
            and _unnumbered(shown[at + 1], offset + at)
        ):
            filled[at + 1] = offset if pages[at + 1].heads else None
    return filled

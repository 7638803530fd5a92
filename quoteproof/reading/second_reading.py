"""Finds the accusations that could rest on our own reading of a page, and tests them against a second reading.

Where the second reading has the brief's words and the first has not, the place becomes suspect: it neither
confirms nor accuses.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from msgspec import Struct

from engine.model.pack import Citation
from engine.model.results import AlignedStep, QuotationResult, Verdict
from engine.model.source import Suspect
from engine.model.values import Span
from engine.quotes.index import SourceIndex
from engine.text.words import ELLIPSIS, MASK, keys, skeleton
from parsers.formats.pdf.sheet import Sheet
from quoteproof.reading.cited_sheets import SheetFinder

DISAGREE = "stand where two readings of the page disagree, and one of them agrees with the brief"

_ALTERED = re.compile(rf"{ELLIPSIS.pattern}|\[[^\]]*\]")
_CONTEXT = 30
"""Characters of the brief on either side of a difference, with which it is looked for."""
_TELLING = 12
"""Letters. Fewer may be met by chance."""
_BESIDE = 12
"""Characters, about a word, from a break within which a difference falls at it."""
_NARROW_LINE = 25
"""Characters in a line of a narrow column."""
_PROBE = 3
"""Words of the brief by which a misplaced line is known."""
_PAIRS = 0.6
"""The share of a missing quotation's pairs of words that its page must have for the order to be in doubt."""
_MOST_SHEETS = 4
"""For one missing quotation."""


class Accusation(Struct, frozen=True):
    """Holds a quotation that our reading of some sheets contradicts."""

    result: QuotationResult
    index: SourceIndex
    sheets: tuple[int, ...]


class _Gap(Struct, frozen=True):
    """Describes one difference by what could have made it."""

    index: SourceIndex
    span: Span
    brief: list[str]
    source: list[str]

    @property
    def at_line_end(self) -> bool:
        text, (start, end) = self.index.text, self.span
        around = re.search(r"\W*$", text[max(0, start - 8) : start]), re.match(r"\W*", text[end : end + 8])
        return "\n" in text[start:end] or any(edge and "\n" in edge[0] for edge in around)

    @property
    def around(self) -> bytes:
        """Returns the letters of its sheet and the two beside it, with all that was set aside there."""
        sheet = self.index.stretch(self.span.start).sheet
        return _letters_of(self.index, {sheet - 1, sheet, sheet + 1})

    @property
    def near(self) -> Span:
        return Span(max(0, self.span.start - _BESIDE), self.span.end + _BESIDE)


def _at_a_page_or_note_break(gap: _Gap) -> bool:
    """Tells whether a head or note may have been left in the text, or some of the text taken for one."""
    text, (start, end) = gap.index.text, gap.span
    if len({(each.sheet, each.note) for each in gap.index.stretches(gap.near)}) == 1 or not gap.at_line_end:
        return False
    if gap.brief:
        return skeleton("".join(gap.brief[:_PROBE])) in gap.around
    return not skeleton(text[text.rfind("\n", 0, start) + 1 : start]) or "\n" in text[start:end]


def _at_a_column_break(gap: _Gap) -> bool:
    """Tells whether a line's worth differs, from a line's end. Lines are read out of order whole."""
    text, (start, end) = gap.index.text, gap.span
    opens, closes = text.rfind("\n", 0, start) + 1, text.find("\n", end)
    whole_line = end > start and not skeleton(text[opens:start] + text[end:closes])
    beside = "\t" in text[opens:closes]
    elsewhere = len(gap.brief) > 1 and skeleton("".join(gap.brief[:_PROBE])) in gap.around
    return gap.at_line_end and (whole_line or beside or elsewhere or end - start >= _NARROW_LINE)


def _at_a_figure_that_may_be_a_mark(gap: _Gap) -> bool:
    """Tells whether a number in the text may have been taken for a line's or a note's, or one of theirs for text."""
    ours, theirs = ("".join(side).replace(".", "") for side in (gap.source, gap.brief))
    if not (ours + theirs).isdigit():
        return False
    if ours and theirs:
        return ours.startswith(theirs)
    return gap.at_line_end or MASK in gap.index.text[slice(*gap.near)]


def _on_a_doubtful_page(gap: _Gap) -> bool:
    return (gap.index.scanned and gap.at_line_end) or "\ufffd" in gap.index.text[slice(*gap.near)]


_DOUBTS: tuple[Callable[[_Gap], bool], ...] = (
    _at_a_page_or_note_break,
    _at_a_column_break,
    _at_a_figure_that_may_be_a_mark,
    _on_a_doubtful_page,
)


def doubtful(result: QuotationResult, citation: Citation, index: SourceIndex) -> Accusation | None:
    """Returns a result as an accusation to test, if our reading of the page could have caused it."""
    if result.verdict is Verdict.UNCONFIRMED:
        sheets = _scattered_over(result.text, citation, index)
    else:
        gaps = [
            _Gap(index, step.source, keys(result.text[slice(*step.brief)]), keys(index.text[slice(*step.source)]))
            for step in _differences(result)
        ]
        doubted = [gap for gap in gaps if any(rule(gap) for rule in _DOUBTS)]
        sheets = {stretch.sheet for gap in doubted for stretch in index.stretches(gap.near)}
        sheets |= {*result.sheets, *_runs_on_to(result, doubted)} if doubted else set()
    return Accusation(result, index, tuple(sorted(sheets - {0}))) if sheets - {0} else None


def disagreement(accusation: Accusation, sheets: Sequence[Sheet], confirmed: Sequence[Span]) -> Suspect | None:
    """Returns one word at which a second reading bears the brief out, if there is any.

    One is enough to stop the accusation. It is kept clear of the `confirmed` passages where it can be.
    """
    index = accusation.index
    places = [
        place
        for span in _disagreements(accusation, sheets)
        for place in [Span(word.start, word.end) for word in index.words(*span)] or [span]
    ]
    chosen = min(places, key=lambda at: sum(a < at.end and at.start < b for a, b in confirmed), default=None)
    return chosen and Suspect(chosen, DISAGREE)


def _disagreements(accusation: Accusation, sheets: Sequence[Sheet]) -> Iterator[Span]:
    """Yields the places in our reading at which a second reading of these sheets bears the brief out."""
    from parsers.formats.pdf.paths import ReadingPaths

    result, index, paths = accusation.result, accusation.index, ReadingPaths(sheets)
    ours = skeleton(_text_of(index, accusation.sheets))

    def only_there(span: Span) -> bool:
        letters = skeleton(words := result.text[slice(*span)])
        return len(letters) >= _TELLING and letters not in ours and paths.has(words)

    pieces = _literal_pieces(result.text)
    if result.verdict is Verdict.UNCONFIRMED:
        if any(map(only_there, pieces)) and all(paths.has(result.text[slice(*piece)]) for piece in pieces):
            yield from _parting(result.text, index, accusation.sheets)
        return
    for step in _differences(result):
        start, end = step.brief
        for piece in (piece for piece in pieces if piece.start <= end and start <= piece.end):
            if only_there(piece) or only_there(
                Span(max(piece.start, start - _CONTEXT), min(piece.end, end + _CONTEXT))
            ):
                yield _with_a_word(index, step.source)


def _differences(result: QuotationResult) -> list[AlignedStep]:
    steps = result.evidence.steps if result.evidence and result.verdict is Verdict.DIFFERS else ()
    return [step for step in steps if step.how == "different"]


def _runs_on_to(result: QuotationResult, gaps: list[_Gap]) -> Iterator[int]:
    """Yields the sheet past either end of a quotation that differs there, since the rest may stand on it."""
    spans = result.evidence.spans if result.evidence else ()
    if spans and result.sheets:
        if any(gap.span.start <= spans[0].start for gap in gaps):
            yield min(result.sheets) - 1
        if any(gap.span.end >= spans[-1].end for gap in gaps):
            yield max(result.sheets) + 1


def _literal_pieces(text: str) -> list[Span]:
    edges = [0, *(edge for altered in _ALTERED.finditer(text) for edge in altered.span()), len(text)]
    return [Span(*pair) for pair in zip(edges[::2], edges[1::2], strict=True) if skeleton(text[slice(*pair)])]


def _spans_of(index: SourceIndex, sheets: Sequence[int] | set[int]) -> list[Span]:
    return [stretch.span for stretch in index.source.stretches if stretch.sheet in sheets]


def _text_of(index: SourceIndex, sheets: Sequence[int] | set[int]) -> str:
    return "".join(index.text[slice(*span)] for span in _spans_of(index, sheets))


def _letters_of(index: SourceIndex, sheets: set[int]) -> bytes:
    aside = (each.text for each in index.source.furniture if each.sheet in sheets)
    return skeleton(" ".join([_text_of(index, sheets), *aside]))


def _scattered_over(text: str, citation: Citation, index: SourceIndex) -> set[int]:
    """Returns the cited sheets, if they have most of a missing quotation's words in some other order."""
    cited = [sheet.number for sheet in SheetFinder(index.source).cited(citation) if sheet.labelled]
    sheets = set(cited[:_MOST_SHEETS])
    letters = _letters_of(index, sheets)
    pairs = [skeleton(first + second) for first, second in pairwise(keys(text))]
    return sheets if len(pairs) > 3 and sum(pair in letters for pair in pairs) >= _PAIRS * len(pairs) else set()


def _parting(text: str, index: SourceIndex, sheets: Sequence[int]) -> Iterator[Span]:
    """Yields the last word of the longest run of a quotation that our reading has, where the two readings part."""
    words = [word for span in _spans_of(index, sheets) for word in index.words(*span)]
    longest = SequenceMatcher(None, keys(text), [word.key for word in words], autojunk=False).find_longest_match()
    if longest.size:
        last = words[longest.b + longest.size - 1]
        yield Span(last.start, last.end)


def _with_a_word(index: SourceIndex, span: Span) -> Span:
    """Returns a span, or for an empty one, the span from the word before it to the word after."""
    if span.end > span.start:
        return span
    before, after = index.words(span.start - _CONTEXT, span.start)[-1:], index.words(span.end, span.end + _CONTEXT)[:1]
    return Span(before[0].start if before else span.start, after[0].end if after else span.end)

"""Tells which of a brief's set-off passages are quotations, and where their quoted words end."""

import re
from collections.abc import Iterator, Sequence

from engine.model.pack import Paragraph, Place, Point
from parsers.brief.citations.scan import Scanned
from parsers.brief.quotations import Quoted, Shown, neighbour, text_of
from parsers.brief.speech import SAYING
from parsers.document import is_prose

_ITEM = re.compile(r"\s*(?:[•●▪■◦·]|\(?(?:\d{1,2}|[A-Za-z]|[ivx]{1,4})[.)]\s)")
_QUESTION = re.compile(r"\s*Q[.:]")
_COUNTS = re.compile(r"(?i)\b(?:two|three|four|five|six|several|many|these|following) (?:\w+ )?\w+s\b|\bcertif")
"""Words with which a writer announces a list of the writer's own: "for three reasons"."""
_LETTER = re.compile(r"[^\W\d_]")
_LONG = 40
"""A set-off passage of this many words is a quotation even if nothing announces or cites it."""
_LEAD_IN, _LAST_CLAUSE = 160, 50
"""The characters at the end of the paragraph above in which a passage is announced, and a list."""


def blocks(paragraphs: Sequence[Paragraph], scanned: Sequence[list[Scanned]], marked: Sequence[Quoted]) -> list[Quoted]:
    """Returns the block quotations. One that has quotation marks of its own is among `marked` already."""
    opening = {each.start: each for each in marked}
    entered = {at for each in marked for at in range(each.start.paragraph + 1, each.end.paragraph + 1)}
    found = []
    for run in _runs(paragraphs, scanned):
        if run[0] in entered:
            continue
        text = paragraphs[run[0]].text
        start = Point(run[0], len(text) - len(text.lstrip()))
        end, trailed = _end(paragraphs[run[-1]].text, scanned[run[-1]])
        place = Place(start, Point(run[-1], end))
        words = text_of(paragraphs, place)
        if words.strip() and not _in_marks(paragraphs, run, opening, len(words)):
            quoted = Quoted(place, Shown.BLOCK)
            found += [quoted] if _is_quotation(paragraphs, scanned, run, words, trailed=trailed) else []
    return found


def _runs(paragraphs: Sequence[Paragraph], scanned: Sequence[list[Scanned]]) -> Iterator[list[int]]:
    """Yields each run of set-off paragraphs. One that is only a citation ends the run, and is no part of it."""
    run: list[int] = []
    for at, paragraph in enumerate(paragraphs):
        if not paragraph.block or paragraph.index or not paragraph.text.strip():
            continue
        if scanned[at] and not _LETTER.search(paragraph.text, 0, _end(paragraph.text, scanned[at])[0]):
            continue
        if run and run[-1] != neighbour(paragraphs, at, -1):
            yield run
            run = []
        run.append(at)
    if run:
        yield run


def _end(text: str, citations: list[Scanned]) -> tuple[int, bool]:
    """Returns where a paragraph's words end, before any citations that close it, and whether there are some."""
    end, trailed = len(text.rstrip()), False
    for citation in reversed([each for each in citations if each.within is None]):
        if (citation.textual and citation.lead > 1) or re.search(r"\w", text[citation.end : end]):
            break
        end, trailed = len(text[: citation.lead].rstrip(" ([\u00a0\t\n")), True
        if not text[:end].endswith(";"):
            break
    return end, trailed


def _in_marks(paragraphs: Sequence[Paragraph], run: list[int], opening: dict[Point, Quoted], length: int) -> bool:
    """Tells whether quotation marks open the passage's paragraphs and hold most of it."""
    held = 0
    for at in run:
        text = paragraphs[at].text
        label = _ITEM.match(text)
        words = text[label.end() if label else 0 :].lstrip()
        if quoted := opening.get(Point(at, len(text) - len(words))):
            held += len(text_of(paragraphs, quoted.place)) if quoted.opening else 0
    return 2 * held > length


def _is_quotation(
    paragraphs: Sequence[Paragraph], scanned: Sequence[list[Scanned]], run: list[int], words: str, *, trailed: bool
) -> bool:
    """Tells a quotation from the writer's own list, address or table, by what announces it and what cites it."""
    above, below = neighbour(paragraphs, run[0], -1), neighbour(paragraphs, run[-1], 1)
    lead_in = "" if above is None else paragraphs[above].text.rstrip()
    reach = len(lead_in) - _LEAD_IN
    said = bool(SAYING.search(lead_in, max(0, reach))) and not lead_in.endswith(("?", "”", '"'))
    named = above is not None and any(each.end > reach for each in scanned[above][-1:]) and lead_in.endswith(":")
    cited = below is not None and any(not _LETTER.search(paragraphs[below].text, 0, c.lead) for c in scanned[below][:1])
    if _ITEM.match(words) and not _QUESTION.match(words):
        own_citations = any(_end(paragraphs[at].text, scanned[at])[1] for at in run[:-1])
        noted = any(each.mark and each.mark.paragraph == run[-1] for each in paragraphs[run[-1] :])
        said = said and bool(SAYING.search(lead_in, max(0, len(lead_in) - _LAST_CLAUSE)))
        sourced = cited or ((trailed or noted) and (said or len(run) == 1))
        introduced = (said or named) and is_prose(words) and not _COUNTS.search(lead_in, max(0, reach))
        return not own_citations and (sourced or introduced)
    if trailed or cited:
        return bool(re.search(r"[a-z][.?!…]|\b[a-z]{2,} [a-z]{2,}", words)) or said
    announced = lead_in.endswith((":", ",", "—")) or (said and (lead_in[-1].isalpha() or "follow" in lead_in[-30:]))
    prose = (
        is_prose(words) or bool(_QUESTION.match(words)) or (said and words.rstrip("”’\"')]").endswith((".", "?", "!")))
    )
    return prose and (announced or len(words.split()) >= _LONG)

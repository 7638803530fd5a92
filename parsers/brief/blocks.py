"""Tells which of a brief's set-off passages are quotations, and where their quoted words end."""

import re
from collections.abc import Iterator, Sequence

from engine.model.pack import Paragraph, Place, Point
from parsers.brief.citations.scan import Scanned
from parsers.brief.quotations import Marking, Quoted, neighbour, text_of
from parsers.brief.speech import SAYING
from parsers.document import is_prose

_ITEM = re.compile(r"\s*(?:[•●▪■◦·]|\(?(?:\d{1,2}|[A-Za-z]|[ivx]{1,4})[.)]\s)")
_DASH = re.compile(r"\s*[-–—]\s")
_QUESTION = re.compile(r"\s*Q[.:]")
_COUNTS = re.compile(r"(?i)\b(?:two|three|four|five|six|several|many|these|following) (?:\w+ )?\w+s\b|\bcertif")
"""Words with which a writer announces a list of the writer's own: "for three reasons"."""
_OF_ELEMENTS = ("claim", "requir", "alleg", "find")
"""These words lead up to the elements of a claim as often as to someone's words."""
_ALTERED = re.compile(r"\[\w|\. ?\. ?\.|…|\* ?\* ?\*")
"""Nobody puts brackets or an ellipsis in words of their own."""
_CERTIFIES = re.compile(r"\b(?:I|[Uu]ndersigned)\b[^.]{0,60}\bcertif(?:y|ies) that")
_LETTER = re.compile(r"[^\W\d_]")
_LONG = 40
"""A set-off passage of this many words is a quotation even if nothing announces or cites it."""
_LEAD_IN, _LAST_CLAUSE = 160, 50
"""The characters at the end of the paragraph above in which a passage is announced, and a list."""


def blocks(paragraphs: Sequence[Paragraph], scanned: Sequence[list[Scanned]], marked: Sequence[Quoted]) -> list[Quoted]:
    """Returns the block quotations. One that has quotation marks of its own is among `marked` already."""
    opening = {each.start: each for each in marked if paragraphs[each.place.start.paragraph].block}
    entered = {at for each in marked for at in range(each.place.start.paragraph + 1, each.place.end.paragraph + 1)}
    found = []
    for run in _runs(paragraphs, scanned):
        if run[0] in entered:
            continue
        text = paragraphs[run[0]].text
        start = Point(run[0], len(text) - len(text.lstrip()))
        end, trailed = _end(paragraphs[run[-1]].text, scanned[run[-1]])
        if trailed and paragraphs[run[-1]].text[:end][-1:].isalpha() and _cited_below(paragraphs, scanned, run[-1]):
            # Citations in mid-sentence are the source's own, where the brief's stands below.
            end, trailed = len(paragraphs[run[-1]].text.rstrip()), False
        place = Place(start, Point(run[-1], end))
        words = text_of(paragraphs, place)
        if words.strip() and not _in_marks(paragraphs, run, opening, len(words)):
            shown = _shown(paragraphs, scanned, run, words, trailed=trailed)
            found += [Quoted(place, shown)] if shown else []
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


def _cited_below(paragraphs: Sequence[Paragraph], scanned: Sequence[list[Scanned]], at: int) -> bool:
    """Tells whether the next paragraph opens with a citation."""
    below = neighbour(paragraphs, at, 1)
    return below is not None and any(not _LETTER.search(paragraphs[below].text, 0, c.lead) for c in scanned[below][:1])


def _in_marks(paragraphs: Sequence[Paragraph], run: list[int], opening: dict[Point, Quoted], length: int) -> bool:
    """Tells whether quotation marks open the passage's paragraphs and hold most of it."""
    held = 0
    for at in run:
        text = paragraphs[at].text
        label = _ITEM.match(text) or _DASH.match(text)
        words = text[label.end() if label else 0 :].lstrip()
        if quoted := opening.get(Point(at, len(text) - len(words))):
            held += len(text_of(paragraphs, quoted.place)) if quoted.opening else 0
    return 2 * held > length


def _shown(
    paragraphs: Sequence[Paragraph], scanned: Sequence[list[Scanned]], run: list[int], words: str, *, trailed: bool
) -> Marking | None:
    """Returns how a passage is quoted, by what announces and cites it, or None for the writer's list or table."""
    above, below = neighbour(paragraphs, run[0], -1), neighbour(paragraphs, run[-1], 1)
    lead_in = "" if above is None else paragraphs[above].text.rstrip()
    reach = len(lead_in) - _LEAD_IN
    said = bool(SAYING.search(lead_in, max(0, reach))) and not lead_in.endswith(("?", "”", '"'))
    named = above is not None and any(each.end > reach for each in scanned[above][-1:]) and lead_in.endswith(":")
    cited = _cited_below(paragraphs, scanned, run[-1])
    if not said and _is_a_caption_or_signature(lead_in, words):
        return None
    if _ITEM.match(words) and not _QUESTION.match(words):
        own_citations = any(_end(paragraphs[at].text, scanned[at])[1] for at in run[:-1])
        noted = any(each.mark and each.mark.paragraph == run[-1] for each in paragraphs[run[-1] :])
        said = said and bool(SAYING.search(lead_in, max(0, len(lead_in) - _LAST_CLAUSE)))
        sourced = cited or ((trailed or noted) and (said or len(run) == 1))
        introduced = (said or named) and is_prose(words) and not _COUNTS.search(lead_in, max(0, reach))
        summed_up = lead_in.endswith(("including:", "because:")) and not _ALTERED.search(words)
        if own_citations or summed_up or _CERTIFIES.search(lead_in) or not (sourced or introduced):
            return None
        verbs = SAYING.findall(lead_in, max(0, len(lead_in) - _LAST_CLAUSE))
        if named or any(not verb.startswith(_OF_ELEMENTS) for verb in verbs) or _ALTERED.search(words):
            return Marking.BLOCK
        # A signal says that the authority supports the list, and so that the words are not its own.
        source = scanned[below][:1] if cited and below is not None else scanned[run[-1]][-1:]
        return None if any(each.signal for each in source) else Marking.LIST
    if trailed or cited:
        return Marking.BLOCK if said or re.search(r"[a-z][.?!…]|\b[a-z]{2,} [a-z]{2,}", words) else None
    if _CERTIFIES.search(f"{lead_in[-_LAST_CLAUSE:]} {words[:_LEAD_IN]}"):
        return None
    announced = lead_in.endswith((":", ",", "—")) or (said and (lead_in[-1].isalpha() or "follow" in lead_in[-30:]))
    prose = (
        is_prose(words) or bool(_QUESTION.match(words)) or (said and words.rstrip("”’\"')]").endswith((".", "?", "!")))
    )
    headed = above is not None and paragraphs[above].heading and not scanned[above]
    return Marking.BLOCK if prose and (announced or (len(words.split()) >= _LONG and not headed)) else None


def _is_a_caption_or_signature(lead_in: str, words: str) -> bool:
    """Tells whether set-off words follow a brief's closing, or stand in columns with no sentence among them."""
    closing = "respectfully submitted" in lead_in[-len("respectfully submitted by,") :].lower()
    return closing or ("\t" in words.strip() and not re.search(r"\b[a-z]{2,} [a-z]{2,}\b", words))

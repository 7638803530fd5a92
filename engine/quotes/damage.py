"""Tells damage in a source's text from a difference in the brief.

A word is repaired only on evidence that the source is damaged: it is no word at all, or the file shows that
fault throughout. Where damage is possible but unproven, the word is doubted, which neither confirms nor accuses.
"""

import re
from collections.abc import Collection

from engine.model.source import LINE, Fault
from engine.model.values import Span
from engine.quotes.index import SourceIndex, overlaps
from engine.quotes.quotation import pieces
from engine.text.words import LINE_END_HYPHEN, WORD, Word, key, keys, skeleton

# Shapes that OCR mistakes for each other, in either direction.
_LOOKALIKES = "rn:m ri:n in:m ni:m li:h ii:u cl:d vv:w c:e l:i l:1 i:1 o:0 h:b t:f f:e n:u l:t s:5 b:6"
_CONFUSIONS = [pair[::way] for pair in (entry.split(":") for entry in _LOOKALIKES.split()) for way in (1, -1)]
_TELLING_RUN = 3
"""Fewer words than this are in many a running head by chance."""
_LINE = 5
"""Words in a row that no two lines share by chance."""
_LIGATURE = re.compile("(?<=f)[il]")


def edits(read: str, meant: str) -> int:
    """Returns how many letters must be added, dropped or changed to turn one word into the other."""
    from rapidfuzz.distance import Levenshtein  # only a scan needs it

    return Levenshtein.distance(read, meant)


def confusable(read: str, meant: str) -> bool:
    """Tells whether one mistaken shape turns `meant` into `read`."""
    if abs(len(read) - len(meant)) > 1:
        return False
    return any(
        read[: found.start()] + right + read[found.end() :] == meant
        for wrong, right in _CONFUSIONS
        for found in re.finditer(wrong, read)
    )


def repairs(index: SourceIndex, word: Word, wanted: str) -> bool:
    """Tells whether the source's word is provably a damaged copy of the brief's."""
    if Fault.LOST_LIGATURES in index.source.faults and word.key == _LIGATURE.sub("", wanted):
        return True
    if word.key not in index.unknown or wanted in index.unknown or len(wanted) < 3 or not wanted.isalpha():
        return False
    name = index.text[word.start].isupper()  # a dictionary's silence says nothing about a name
    if name or overlaps(index.source.doubts, word.start, word.end):
        return False
    return confusable(word.key, wanted) and next(index.find(wanted.encode()), None) is not None


def doubted(index: SourceIndex, span: Span, wanted: list[str]) -> bool:
    """Tells whether the source's text at `span` is too doubtful to say that the brief's words differ from it."""
    if overlaps(index.source.doubts, span.start - (span.start == span.end), span.end + (span.start == span.end)):
        return len(index.words(*span)) <= len(wanted) + 1
    found = index.words(*span)
    if _runs_to_a_break(index, span, len(found), wanted):
        return True
    read, meant = "".join(word.key for word in found), "".join(wanted)
    unknown = any(word.key in index.unknown for word in found)
    if _divided(index, span, meant):
        return True
    if not index.scanned:
        return unknown and confusable(read, meant)
    if not meant:
        return len(found) == 1 and _stray(index, found[0])
    if read == meant or (confusable(read, meant) and not (read + meant).isdigit()):
        return True
    if not found and len(meant) == 1:  # OCR drops a lone letter at the edge of a line
        return "\n" in index.text[span.start : span.end + 3]
    inflected = len(found) == len(wanted) == 1 and meant.startswith(read)
    return unknown and not inflected and edits(read, meant) <= 1 + len(meant) // 5


def misfiled(index: SourceIndex, text: str) -> bool:
    """Tells whether a scan has these words in the order of its pages, so that some text was taken for notes."""
    parts = pieces(text) if index.scanned else ()
    wanted = [skeleton(text[piece.atoms[0].start : piece.atoms[-1].end]) for piece in parts]
    absent = [letters for letters in wanted if letters not in index.skeleton]
    if not absent:
        return False
    printed = sorted(index.source.stretches, key=lambda stretch: stretch.sheet)
    letters = skeleton("".join(index.text[slice(*stretch.span)] for stretch in printed))
    return all(each in letters for each in absent)


def set_aside(index: SourceIndex, text: str, sheets: Collection[int] = ()) -> bool:
    """Tells whether some words, or a line's worth of them, were set aside as a running head or footer.

    `sheets` narrows the search to those and the ones beside them.
    """
    words = keys(text)
    near = {sheet + step for sheet in sheets for step in (-1, 0, 1)}
    lines = [letters for sheet, letters in index.set_aside if not near or sheet in near]
    if len(words) < _TELLING_RUN:
        return skeleton(text) in lines if words else False
    width = min(len(words), _LINE)
    runs = (skeleton("".join(words[at : at + width])) for at in range(len(words) - width + 1)) if lines else ()
    return any(run in letters for run in runs for letters in lines)


def _divided(index: SourceIndex, span: Span, meant: str) -> bool:
    """Tells whether a column or page ends inside the brief's word, so that other text came between its halves."""
    parts = WORD.findall(index.text[span.start : span.end])
    if not parts or not meant.isalpha():
        return False
    head, tail = key(parts[0]), key(parts[-1])
    broken = re.compile(LINE_END_HYPHEN).match(index.text, span.start + len(parts[0]))
    opens = bool(broken) and meant.startswith(head) and meant != head
    if opens and len(parts) > 2 and head + tail == meant:
        return True
    if not index.scanned:
        return False
    whole = key(parts[0] + parts[1]) if len(parts) > 1 else head
    begins_line = index.text[max(0, span.end - len(parts[-1]) - 1)] == "\n"
    closes = begins_line and meant.endswith(tail) and meant != tail and tail in index.unknown
    return closes or (opens and (whole in index.unknown or whole == head))


def _stray(index: SourceIndex, word: Word) -> bool:
    """Tells whether a word is a speck, or a note mark or margin number that follows punctuation or a line end."""
    after_stop = re.search(r"[.,;:\"'”’\n]\s*$", index.text[max(0, word.start - 3) : word.start])
    speck = len(word.key) == 1 and word.key.isalpha() and word.key not in "ai"
    return speck or bool(after_stop and len(word.key) <= 2 and (word.key.isdigit() or word.key in index.unknown))


def _runs_to_a_break(index: SourceIndex, span: Span, count: int, wanted: list[str]) -> bool:
    """Tells whether the brief skips, in mid-sentence, whole lines that end a page or begin one.

    They may be a note or a running head that was taken for text.
    """
    if wanted or count < 2:
        return False
    text = index.text
    before, after = index.words(span.start - 60, span.start), index.words(span.end, span.end + 60)
    if not before or not after:
        return False
    first, last = index.stretch(before[-1].start), index.stretch(after[0].start)
    paged_by_marks = first.labels != last.labels and LINE not in first.labels and text[span.start].isupper()
    if first.sheet == last.sheet and not (paged_by_marks or (not first.sheet and text[span.start].isdigit())):
        return False
    lead, trail = text[before[-1].end : span.start], text[span.end : after[0].start]
    return "\n" in lead and "\n" in trail and not (count < 12 and text[span.start].islower())

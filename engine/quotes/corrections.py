"""Writes the quotation or the citation as it should stand, for the writer to paste."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.model.identity import Kind
from engine.model.pack import Citation, Form, Pin, Quotation
from engine.model.source import LINE, PARAGRAPH, SECTION, UNSURE
from engine.model.values import Span
from engine.quotes.align import Alignment, How, Step
from engine.quotes.index import SourceIndex
from engine.quotes.locate import Match
from engine.quotes.pagination import page_number

_INNER_MARKS = str.maketrans('“”‘’"', "‘’‘’'")
_PLAIN = (How.SAME, How.LINE_BREAK, How.HYPHENATION, How.REPAIR)
_NOTE = re.compile(r",? ?(?:& |and )?(?:nn?\.|fns?\.|note) ?\d.*")


def corrected_quotation(match: Match, quotation: Quotation) -> str:
    """Returns the quotation with the source's words in place of those that differ."""
    text = quotation.text
    if any(alignment.span.start == alignment.span.end for alignment in match.alignments):
        return ""  # a piece is nowhere in the source, and only the writer knows what was meant
    edits = [edit for alignment in match.alignments for edit in _edits(match.index, alignment)]
    for span, words in reversed(edits):
        text = text[: span.start] + (words if quotation.block else words.translate(_INNER_MARKS)) + text[span.end :]
    return text


def _edits(index: SourceIndex, alignment: Alignment) -> Iterator[tuple[Span, str]]:
    """Yields each run of differences with what replaces it. Between plain words, the source's punctuation comes too."""
    text, steps, at = alignment.piece.text, alignment.steps, 0
    for differs, group in groupby(steps, lambda step: step.how is How.DIFFERENT):
        run = list(group)
        before, after = steps[at - 1] if at else None, next(iter(steps[at + len(run) :]), None)
        at += len(run)
        if not differs:
            continue
        atoms = [atom for step in run for atom in step.atoms]
        words = [word for step in run for word in step.words]
        if before and after and before.how in _PLAIN and after.how in _PLAIN:
            left, right = before.words[-1], after.words[0]
            shown = index.shown(left.start, right.end)
            between = shown[
                len(index.shown(left.start, left.end)) : len(shown) - len(index.shown(right.start, right.end))
            ]
            yield Span(before.atoms[-1].end, after.atoms[0].start), between
            continue
        source = index.shown(words[0].start, words[-1].end) if words else ""
        if not atoms:
            place = next(step.atoms[0].start for step in steps[at:] if step.atoms)
            yield Span(place, place), source + " "
        elif source:
            yield Span(atoms[0].start, atoms[-1].end), source if before else _opening(source, text[atoms[0].start])
        else:
            yield _removed(Span(atoms[0].start, atoms[-1].end), before, after), ""


def _opening(words: str, first: str) -> str:
    """Returns the source's words with the capital, or the want of one, that the brief's sentence needs."""
    if not (first.isalpha() and words[0].isalpha()) or first.isupper() == words[0].isupper() or words[1:2].isupper():
        return words
    return f"[{words[0].swapcase()}]{words[1:]}"


def _removed(span: Span, before: Step | None, after: Step | None) -> Span:
    """Returns the span of words to delete with the space on one side of them."""
    if after and after.atoms:
        return Span(span.start, after.atoms[0].start)
    return Span(before.atoms[-1].end, span.end) if before and before.atoms else span


def corrected_citation(citation: Citation, labels: Sequence[str], pagination: str, note: str) -> str:
    """Returns the citation with a pin to these labels, or nothing if the file leaves the page unsure."""
    pin = next((pin for pin in citation.pins if pagination in pin.paginations), None)
    if not pin or not labels or any(UNSURE in label for label in labels):
        return ""
    written = _pin_text(pin, labels, pagination)
    if note[:1].isdigit() and pagination != SECTION:
        written += f" n.{note}"
    text = citation.text
    # A number that is followed by a reporter's name is a volume.
    places = list(re.finditer(rf"(?<!\w){re.escape(pin.text)}(?!\w| [A-Z])", text))
    introduced = [found for found in places if re.search(r"(?:\bat|,|\bpp?\.) ?$", text[: found.start()])]
    if found := next(iter(introduced or places[::-1]), None):
        return text[: found.start()] + written + text[found.end() :]
    if citation.form is Form.ID and (bare := re.match(r"([Ii])(?:bi)?d\.?", text)):
        statute = citation.authority is not None and citation.authority.kind is Kind.STATUTE
        joint = " " if written[0] in "§¶" else " § " if statute and pagination == SECTION else " at "
        return f"{bare[1]}d.{joint}{written}{text[bare.end() :]}"
    return ""


def _pin_text(pin: Pin, labels: Sequence[str], pagination: str) -> str:
    """Returns labels in the manner of the brief's own pin."""
    dash = "-" if re.search(r"\d-\d", _NOTE.sub("", pin.text)) and pagination != SECTION else "–"
    runs = _runs([_enclosing(labels)] if pagination == SECTION else labels, lines=pagination == LINE)
    body = ", ".join(first if first == last else first + dash + _shortened(first, last) for first, last in runs)
    sign = re.match(r"([§¶*])\1*(\s*)", pin.text)
    if not sign:
        return body
    plural = pagination == PARAGRAPH and len(labels) > 1
    return sign[1] * (2 if plural else 1) + sign[2] + body


def _enclosing(sections: Sequence[str]) -> str:
    """Returns the smallest division that holds all of some sections."""
    levels = [re.findall(r"\([^()]*\)|[^()]+", section) for section in sections]
    shared = ""
    for level in zip(*levels, strict=False):
        if len(set(level)) > 1:
            break
        shared += level[0]
    return shared or ", ".join(sections)


def _runs(labels: Sequence[str], *, lines: bool) -> list[tuple[str, str]]:
    """Returns the first and last label of each run of neighbouring pages or lines."""
    runs: list[tuple[str, str]] = []
    for label in sorted(set(labels), key=page_number):
        last, now = page_number(runs[-1][1] if runs else "").numbers, page_number(label).numbers
        follows = bool(last and now) and (now[:-1] == last[:-1] and now[-1] - last[-1] == 1)
        turns = lines and bool(last and now) and now == (last[0] + 1, 1)
        runs.append((runs.pop()[0], label) if follows or turns else (label, label))
    return runs


def _shortened(first: str, last: str) -> str:
    """Returns the end of a range as it is cited: `411–12`, `7:3–9`."""
    if ":" in first and first.split(":")[0] == last.split(":")[0]:
        return last.split(":")[1]
    same_hundred = first.isdecimal() and len(first) == len(last) > 2 and first[:-2] == last[:-2]
    return last[-2:] if same_hundred else last

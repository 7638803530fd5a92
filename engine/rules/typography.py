"""Notes the capitals, punctuation, emphasis and omissions that a quotation with the right words changes unsaid.

These follow rules 5.2 and 5.3 of The Bluebook. A scan's text cannot be trusted with marks this small, so only
what rests on whole words is reported for one.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from engine.model.results import Finding, Severity
from engine.model.source import MarkKind
from engine.model.values import Span
from engine.quotes.align import How, Step
from engine.quotes.index import overlaps
from engine.quotes.quotation import REMARK
from engine.rules.located import Located
from engine.text.words import ELLIPSIS, MASK, QUOTE_MARKS, excerpt

_PLAIN = (How.SAME, How.LINE_BREAK, How.REPAIR)
_IGNORED = re.compile(rf"[\s{MASK}\[\]{QUOTE_MARKS}\u00ad\u200b´¨*†_]")
_DASHES = re.compile(r"[-‐‑‒–—―−]+")
_VERSE_BREAK = re.compile(r"\s/+|/+\s")
_ADDED = r"(?:emphas[ie]s|italics)\b[^;]*\b(?:added|supplied|ours|mine|altered)"
_OMITTED = r"(?:emphas[ie]s|italics)\b[^;]*\b(?:omitted|deleted|removed|altered)"
_ALWAYS_ITALIC = re.compile(r"[A-Z].*|v|id|ibid|supra|infra|e|g|i|see|cf|ante|post|de|ex|per|se|novo|prima|facie|in|re")


def check(located: Located) -> Iterator[Finding]:
    """Yields at most one note under each rule."""
    if remarks := [remark.strip("()") for remark in REMARK.findall(located.quotation.text)]:
        citation = replace(located.citation, parentheticals=(*located.citation.parentheticals, *remarks))
        located = replace(located, citation=citation)
    rules = {"omission-unnoted": _omissions(located), "quote-emphasis": _emphasis(located)}
    if not located.match.index.scanned and not located.excuses("capitali[sz]ation|alterations? omitted"):
        rules["quote-capitalization"] = _capitals(located)
    if not located.match.index.scanned and not located.excuses("punctuation"):
        rules["quote-punctuation"] = _punctuation(located)
    for rule, messages in rules.items():
        if message := " ".join(list(dict.fromkeys(messages))[:3]):
            yield Finding(rule, Severity.NOTE, message)


def _sides(located: Located, first: Step, last: Step) -> tuple[str, str]:
    """Returns the brief's and the source's characters from one step to another."""
    brief = located.quotation.text[first.atoms[0].start : last.atoms[-1].end]
    return brief, located.match.index.shown(first.words[0].start, last.words[-1].end)


def _seams(located: Located) -> Iterator[tuple[Step, Step, str, str]]:
    """Yields neighbouring matched words, with what stands between them in the brief and in the source."""
    for alignment in located.match.alignments:
        for left, right in pairwise(alignment.steps):
            if all(step.how in (*_PLAIN, How.ALTERED) for step in (left, right)):
                brief = located.quotation.text[left.atoms[-1].end : right.atoms[0].start]
                source = located.match.index.text[left.words[-1].end : right.words[0].start]
                if brief != source:
                    yield left, right, brief, source


def _capitals(located: Located) -> Iterator[str]:
    text, source = located.quotation.text, located.match.index.text
    for step in located.match.steps:
        if step.how in _PLAIN and text[step.atoms[0].start].isupper() != source[step.words[0].start].isupper():
            ours, theirs = _sides(located, step, step)
            if not (theirs.isupper() and len(theirs) > 1):  # small capitals read as capitals
                yield f"The source has “{theirs}”: write “[{ours[0]}]{ours[1:]}”."


def _punctuation(located: Located) -> Iterator[str]:
    def marks(gap: str) -> str:
        return _DASHES.sub("-", _IGNORED.sub("", ELLIPSIS.sub("", _VERSE_BREAK.sub(" ", gap))))

    changed = [
        (left, right)
        for left, right, brief, source in _seams(located)
        if "[" not in brief + located.quotation.text[left.atoms[-1].end - 1].replace("]", "[")
        if marks(brief) != marks(source) and not ("\n" in source and marks(brief.replace("/", "")) == marks(source))
    ]
    for step in located.match.steps:
        if step.how in (How.HYPHENATION, How.SPACING):
            changed.append((step, step))
        elif step.how is How.SAME:
            ours = located.quotation.text[step.atoms[0].start : step.atoms[0].end]
            theirs = located.match.index.text[step.words[0].start : step.words[0].end]
            if ours != theirs and len(re.findall("['’]", ours)) != len(re.findall("['’]", theirs)):
                changed.append((step, step))
    for first, last in changed:
        ours, theirs = _sides(located, first, last)
        yield f"The source has “{theirs}”, the brief “{ours}”. Match its punctuation."


def _omissions(located: Located) -> Iterator[str]:
    match, index = located.match, located.match.index
    bracketed = re.search(r"\[(?:citations?|fns?\.|footnotes?)", located.quotation.text, re.I)
    hows = {step.how for step in match.steps}
    if How.CITATION in hows and not (bracketed or located.excuses(r"citations?\b.*omitted")):
        yield "A citation was left out. Add “(citation omitted)”."
    marked = any(mark.kind is MarkKind.NOTE_MARK for span in match.spans for mark in index.marks(span))
    if (marked or How.NOTE_MARK in hows) and not (bracketed or located.excuses(r"(?:footnotes?|fns?\.).*omitted")):
        yield "A note mark was left out. Add “(footnote omitted)”."
    for _, _, brief, source in () if index.scanned else _seams(located):
        quotes = any(mark in source for mark in QUOTE_MARKS) and not any(mark in brief for mark in QUOTE_MARKS)
        if quotes and not located.excuses(r"quot\w+.*omitted"):
            yield "Inner quotation marks were left out. Add “(internal quotation marks omitted)”."
        if ELLIPSIS.search(source) and not located.excuses(r"(?:alteration|ellips|omission).*omitted"):
            yield "The source's own ellipsis was left out. Restore it, or add “(cleaned up)”."
    if _lost_its_ending(located):
        rest = excerpt(located.source_after[:50].rsplit(" ", 1)[0].strip(), 6)
        yield f"The source's sentence goes on (“{rest} …”). End the quotation with an ellipsis."


def _lost_its_ending(located: Located) -> bool:
    """Tells whether a quotation that is used as a full sentence stops early with no ellipsis."""
    text = located.quotation.text
    whole = re.match(rf"[\s\[{QUOTE_MARKS}]*[A-Z]", text) and (
        located.quotation.block or not located.quotation.before.strip() or located.quotation.before.rstrip()[-1] in ":,"
    )
    closed = "." in located.ending and "[" not in located.ending and not ELLIPSIS.search(located.ending)
    last = located.match.alignments[-1].steps[-1]
    goes_on = re.match(rf"[{QUOTE_MARKS}\])]*[,;:—]?[\s{QUOTE_MARKS}]*[a-z]", located.source_after)
    return bool(whole and closed and last.words and goes_on) and not located.excuses("omission")


def _emphasis(located: Located) -> Iterator[str]:
    quotation, index = located.quotation, located.match.index
    if located.says(_ADDED) and not any(each.emphasis for each in (quotation, *located.siblings)):
        yield "The citation says that emphasis was added, but the quotation has none."
    italics = index.source.italics
    if italics is None:
        return
    added: list[Span] = []
    dropped: list[Span] = []
    for step in located.match.steps:
        if step.how in _PLAIN:
            atom, word = step.atoms[0], step.words[0]
            ours, theirs = overlaps(quotation.emphasis, atom.start, atom.end), overlaps(italics, word.start, word.end)
            if ours != theirs and not _ALWAYS_ITALIC.fullmatch(quotation.text[atom.start : atom.end]):
                (added if ours else dropped).append(Span(atom.start, atom.end))
    if added and not located.says(_ADDED):
        yield f"“{_words(quotation.text, added)}” is not emphasized in the source. Add “(emphasis added)”."
    if dropped and not located.excuses(_OMITTED):
        yield f"The source emphasizes “{_words(quotation.text, dropped)}”. Restore that, or add “(emphasis omitted)”."
    if not located.siblings:
        if located.says(r"emphas[ie]s omitted") and not any(overlaps(italics, *span) for span in located.match.spans):
            yield "The citation says that emphasis was omitted, but the source has none here."
        if located.says(_ADDED) and quotation.emphasis and not added and overlaps(italics, *located.match.span):
            yield "The citation says that emphasis was added, but the emphasis is the source's own."


def _words(text: str, spans: list[Span]) -> str:
    return excerpt(" ".join(text[start:end] for start, end in spans))

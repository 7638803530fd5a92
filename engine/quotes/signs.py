"""Compares the signs on a quotation's words, and finds an end that falls inside a compound or an amount.

The aligner matches letters and figures. A step that it found the same becomes a difference here when the two sides
carry other signs, or when the source's word goes on past the place where the brief cuts it.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.pack import Quotation
from engine.model.values import Span
from engine.quotes.align import Alignment, How, Step
from engine.quotes.index import SourceIndex
from engine.quotes.lexicon import COMMON, NUMBER_WORDS, SCALES, TENS, is_number, word_set
from engine.quotes.locate import Match
from engine.text.words import LETTER, MASK, Word, keys

_MONEY = "¢¥₠-₫₭-₿"
"""Currencies other than `$`, `£` and `€`, which are words to the aligner."""
_FIGURE = rf"[$£€{_MONEY}]?\ ?\.?\d"
_AMOUNT = rf"[$£€{_MONEY}] ?\d[\d,.]*(?: [mb]illion)?|\d[\d,.]*%|\d+(?:,\d{{3}})+(?:\.\d+)?|\d+\.\d\d"
_SIGN = re.compile(
    rf"""(?=[^A-Za-z.])(?:(?=\S)|(?<=\d))  # this only saves trying each sign at every letter and space
    (?: (?P<minus>(?<![^\s(\[“‘"'$£€=<>≤≥])(?<![\d%]\s)[-–](?=[$£€{_MONEY}]?\.?\d)|(?<![\d%])−(?=\s?{_FIGURE}))
      | (?P<relation>[≤≥≠≈±]|(?:[<>]=?|[=+×÷~])(?=\s?[-−]?{_FIGURE})|(?<=\w\ )(?:[<>]=?|=)(?=\ \w))
      | (?P<money>[{_MONEY}](?=\ ?\d))
      | (?P<division>§(?=[§\s]*\w)|¶(?=[¶\s]*\d))
      | (?P<joint>(?<=\d)[:^](?=\d))
      | (?P<range>(?<=\d)[-–](?=\d))
      | (?P<series>(?<=\d),(?=\s\d))
      | (?P<unit>(?<=\d)\ ?[°‰{_MONEY}](?!\ ?\d)|(?<=\d)°|(?<=\d)\+(?!\ ?\d))
      | (?P<power>(?<=\w)⁻?[⁰¹²³⁴-⁹]+))""",
    re.X,
)
_LOSS = re.compile(rf"(?<![\w)])\((?:{_AMOUNT})\)|(?<=[$£€])\(\d[\d,.]*\)|\(\d[\d,.]*\)(?=%)|(?<=of )\(\d{{3}}\)")
"""An amount in an accountant's parentheses, which make it negative."""
_SPELLED_OUT = re.compile(r"(?:dollars?|cents?|percent|/100)\s+$", re.I)
_MAY_HAVE_SIGN = re.compile(r"[\d§≤≥≠≈±<>=⁰¹²³⁴-⁹]")
_POWER_BASE = re.compile(r"(?:(?<![\d,.])(?:10|\d)|\b(?:[kcm]?m|ft|in|yd|mi))$")
"""A raised figure after anything else is a note mark."""
_WORD_START = re.compile(r"[\w$£€]|\.\d")
_BETWEEN = ("range", "series")
"""Between figures, a dash for a comma changes the numbers meant. Either for nothing is only punctuation."""
_SPELLINGS = {"−": "-", "–": "-", "<=": "≤", ">=": "≥"}
_AROUND = 24
"""Characters read beyond the ends of a piece for the signs and the rest of a word."""

_HYPHEN = rf"[-‐‑](?:[ \t]*[\n{MASK}][\s{MASK}]*)?"
_PART = rf"(?:{LETTER}+|\d[\d,.]*(?<![,.]))"
_JOINED_BEFORE = re.compile(rf"(?<![\w'’])(?:{_PART}{_HYPHEN})*(?P<part>{_PART})(?:{_HYPHEN}|(?P<dash>–)|(?<=\d):)$")
_JOINED_AFTER = re.compile(rf"(?:{_HYPHEN}|[–:](?=\d))(?P<part>{_PART})(?:{_HYPHEN}{_PART})*")
_WORD_BEFORE = re.compile(rf"(?P<part>[$£€]|{_PART})\s?$")
_FRACTION = r"\d{1,2}[/⁄]\d{1,2}\b(?!/)|[¼-¾⅐-⅞]|and[\s-](?:a|one|two|three)[\s-](?:half|thirds?|quarters?)\b"
_AMOUNT_AFTER = re.compile(rf"\s?%|\s(?:{'|'.join(SCALES)}|per\s?cent)\b|\s?(?:{_FRACTION})", re.I)
_WORD_AFTER = re.compile(rf"\s({LETTER}+)")
_BOUND = word_set(
    "all anti co counter de ex extra free half ill inter less like mis no not off out over post pre pro "
    "proof pseudo quasi re self semi sub under"
)
"""Parts of compounds that are never a word with a dash beside it."""
_PARTS = word_set("half third thirds fourth fourths fifth fifths")
_NEGATING = ("non", "un")
"""The rule on sense weighs a cut after these, since the brief's lead-in may supply the negation."""


class _Sign(NamedTuple):
    """Holds a sign as it is compared, and where it stands."""

    key: str
    span: Span
    may_be_cut: bool
    """A quotation may begin just after it."""


def strictly(match: Match, quotation: Quotation) -> Match:
    """Returns the match with each changed sign, and each cut inside a compound or amount, as a difference."""
    compared = tuple(_compared(match.index, alignment, quotation) for alignment in match.alignments)
    return match if compared == match.alignments else Match(match.index, compared)


def _compared(index: SourceIndex, alignment: Alignment, quotation: Quotation) -> Alignment:
    steps = list(alignment.steps)
    changed: dict[int, tuple[Span, Span]] = {}
    for at, (ours, theirs) in _changed_signs(index, alignment):
        earlier = changed.get(at, (ours, theirs))
        changed[at] = _hull(ours, earlier[0]), _hull(theirs, earlier[1])
    for at, (ours, theirs) in changed.items():
        steps[at] = _widened(steps[at], ours, theirs)
    for at, theirs in _cuts(index, alignment, quotation):
        changed[at] = _spans(steps[at])[0], theirs
        steps[at] = _widened(steps[at], *changed[at])
    if not changed:
        return alignment
    words = [word for step in steps for word in step.words]
    return replace(alignment, steps=tuple(steps), span=Span(words[0].start, words[-1].end), exact=False)


def _widened(step: Step, ours: Span, theirs: Span) -> Step:
    """Returns a step as a difference that takes in the signs or the parts beside its words."""
    atom = replace(step.atoms[0], key="".join(a.key for a in step.atoms), start=ours.start, end=ours.end)
    start, end = min(theirs.start, step.words[0].start), max(theirs.end, step.words[-1].end)
    return Step(How.DIFFERENT, (atom,), (Word("".join(word.key for word in step.words), start, end),))


def _changed_signs(index: SourceIndex, alignment: Alignment) -> Iterator[tuple[int, tuple[Span, Span]]]:
    """Yields each step whose signs differ, and the rest of its amount, with its spans in the brief and the source."""
    text, atoms, steps = alignment.piece.text, alignment.piece.atoms, alignment.steps
    ours, theirs = _signs(text, Span(atoms[0].start, atoms[-1].end)), _signs(index.text, alignment.span)
    if not ours and not theirs:
        return
    first = alignment.span.start
    for at, step in enumerate(steps):
        if step.how is not How.SAME:
            continue
        atom, word = step.atoms[0], step.words[0]
        written = [*ours.get(atom.start, ()), *ours.get(-atom.end, ())]
        printed = [*theirs.get(word.start, ()), *theirs.get(-word.end, ())]
        wanted = [sign for sign in printed if written or not (sign.may_be_cut and sign.span.end <= first)]
        if [sign.key for sign in written] in ([sign.key for sign in wanted], [sign.key for sign in printed]):
            continue
        brief = _hull(Span(atom.start, atom.end), *(sign.span for sign in written))
        source = _hull(Span(word.start, word.end), *(sign.span for sign in printed))
        if not _set_otherwise(written, printed, text[: atom.start], index, word):
            yield at, (brief, source)
            if at and steps[at - 1].how is How.SAME and any(sign.key in (":", *_BETWEEN) for sign in written + printed):
                yield at - 1, _spans(steps[at - 1])
            if atom.key in "$£€" and steps[at + 1 : at + 2] and steps[at + 1].how is How.SAME:
                yield at + 1, _spans(steps[at + 1])


def _spans(step: Step) -> tuple[Span, Span]:
    return Span(step.atoms[0].start, step.atoms[-1].end), Span(step.words[0].start, step.words[-1].end)


def _hull(*spans: Span) -> Span:
    return Span(min(each.start for each in spans), max(each.end for each in spans))


def _set_otherwise(written: list[_Sign], printed: list[_Sign], lead: str, index: SourceIndex, word: Word) -> bool:
    """Tells whether only the typesetting differs, or the brief supplies the sign in brackets."""
    odd = {sign.key for sign in written} ^ {sign.key for sign in printed}
    if lead.rstrip().endswith("]") and not written:
        return True
    if len(odd) == 1 and odd.issubset(_BETWEEN):
        return True
    if odd == {"-"}:  # a dash that has a space on one side looks like a minus
        return all(
            re.search(r"[-–—−]\s?[$£€]?$", side) for side in (lead[-3:], index.text[word.start - 3 : word.start])
        )
    raised = re.match(rf"{MASK}+", index.text[word.end : word.end + _AROUND])
    figures = index.source.text[word.end : word.end + raised.end()] if raised else ""
    return bool(figures) and odd == {"^" + unicodedata.normalize("NFKC", figures).strip("[]")}


def _signs(text: str, span: Span) -> dict[int, list[_Sign]]:
    """Returns signs by the start of the word that they precede, or by minus the end of the word that they follow."""
    signs: dict[int, list[_Sign]] = defaultdict(list)
    start, end = max(0, span.start - _AROUND), span.end + _AROUND
    if not _MAY_HAVE_SIGN.search(text, start, end):
        return signs
    for found in _SIGN.finditer(text, start, end):
        written, kind = found[0].strip(), found.lastgroup
        sign = _Sign(_SPELLINGS.get(written, written), Span(*found.span()), kind in ("division", "joint", *_BETWEEN))
        if kind in _BETWEEN:
            sign = sign._replace(key=kind or "")
        if kind == "unit":
            signs[-found.start()].append(sign)
        elif kind == "power":
            if _POWER_BASE.search(text[max(0, found.start() - 4) : found.start()]):
                signs[-found.start()].append(sign._replace(key="^" + unicodedata.normalize("NFKC", written)))
        elif following := _WORD_START.search(text, found.end(), end):
            signs[following.start()].append(sign)
    for loss in _LOSS.finditer(text, start, end) if "(" in text[start:end] else ():
        alone = loss.span() == (span.start - 1, span.end + 1)
        if not alone and not _SPELLED_OUT.search(text, max(0, loss.start() - _AROUND), loss.start()):
            figure = loss.start() + 1 + bool(re.match(f"[{_MONEY}]", loss[0][1]))
            signs[figure].insert(0, _Sign("(", Span(loss.start(), loss.start() + 1), may_be_cut=False))
            signs[1 - loss.end()].append(_Sign(")", Span(loss.end() - 1, loss.end()), may_be_cut=False))
    return signs


def _cuts(index: SourceIndex, alignment: Alignment, quotation: Quotation) -> Iterator[tuple[int, Span]]:
    """Yields an end of a piece that stops inside a compound or an amount, with the source's whole word."""
    text, steps = alignment.piece.text, alignment.steps
    first, last = steps[0], steps[-1]
    if first.how in (How.SAME, How.ALTERED):
        word = first.words[0]
        start = _start_of_whole(index, word)
        supplied = quotation.before[-_AROUND:] + text[: first.atoms[0].end]
        if start is not None and not _has(supplied, index.text[start : word.end]):
            yield 0, Span(start, word.end)
    if last.how in (How.SAME, How.ALTERED):
        word = last.words[-1]
        end = _end_of_whole(index, word)
        supplied = text[last.atoms[0].start :] + quotation.after[:_AROUND]
        if end is not None and not _has(supplied, index.text[word.start : end]):
            yield len(steps) - 1, Span(word.start, end)


def _has(supplied: str, whole: str) -> bool:
    """Tells whether the brief gives the rest of the word itself, outside the marks or in brackets."""
    return "".join(keys(whole)) in "".join(keys(supplied))


def _start_of_whole(index: SourceIndex, word: Word) -> int | None:
    reach = max(0, word.start - _AROUND), word.start
    if joined := _JOINED_BEFORE.search(index.text, *reach):
        part = joined["part"].lower()
        if joined["dash"] and not (part in _BOUND or (is_number(part) and is_number(word.key))):
            return None
        several = joined.start() < joined.start("part")
        return joined.start() if part not in _NEGATING and (several or _one_word(index, part, word.key)) else None
    before = _WORD_BEFORE.search(index.text, *reach) if is_number(word.key) or word.key in _PARTS else None
    return before.start() if before and _one_amount(before["part"].lower(), word.key) else None


def _end_of_whole(index: SourceIndex, word: Word) -> int | None:
    if joined := _JOINED_AFTER.match(index.text, word.end):
        return joined.end() if _one_word(index, word.key, joined["part"].lower()) else None
    if not is_number(word.key):
        return None
    if rest := _AMOUNT_AFTER.match(index.text, word.end):
        return rest.end()
    after = _WORD_AFTER.match(index.text, word.end)
    return after.end() if after and _one_amount(word.key, after[1].lower()) else None


def _one_word(index: SourceIndex, left: str, right: str) -> bool:
    """Tells a compound's hyphen from a dash, which old prints and scans set as a hyphen."""
    if (is_number(left) and is_number(right)) or left in _BOUND or right in _BOUND - COMMON:
        return True
    return not index.scanned and not any(part in COMMON and part != "one" for part in (left, right))


def _one_amount(left: str, right: str) -> bool:
    """Tells whether two words with no hyphen are one amount: `$ 5`, `5 million`, `hundred fifty`, `2 1/2`."""
    if left in "$£€":
        return True
    if right in _PARTS:
        return left in ("one", "two", "three") and (left == "one") != right.endswith("s")
    if right in SCALES or "/" in right:
        return is_number(left)
    return right in NUMBER_WORDS and (left in SCALES or (left in TENS and NUMBER_WORDS[right] < 10))

"""Ties all of a brief's quotations. One with no citation of its own may borrow that of another."""

import re
from collections.abc import Sequence
from functools import lru_cache

from engine.model.pack import Tie
from parsers.brief.attribution import RULES, UNCITED, Attribution
from parsers.brief.claimants import is_record
from parsers.brief.contexts import Contexts
from parsers.brief.prose import NEAREST
from parsers.brief.speech import SAYING, SPEAKER
from parsers.brief.surroundings import Surroundings

_REPEATED, _SAME_RUN = "repeated", "same-run"
REASONS = {rule.name: rule.reason for rule in RULES} | {
    _REPEATED: "The brief quotes the same words elsewhere, with this citation.",
    _SAME_RUN: "This citation closes the run of quotations that the words are part of.",
    UNCITED: "No citation stands near the words.",
}
"""What each rule's name means, for the reader."""
_WANTING = ("listed-under", "in-sentence", "nearest", UNCITED)
"""These rules find no citation that was written for the words."""
_MAY_REPEAT, _FOR_THE_SENTENCE = (*_WANTING, "called-by-kind"), "sentence-citation"
_CLOSING = ("citation-follows", "sentence-citation", "note-follows", "sentence-note", "citation-below")
"""These rules find a citation that comes after the words."""
_FIRM = (Tie.DIRECT, Tie.SENTENCE)
_ONLY_A_SPEAKER = re.compile(rf"[\W\d]*(?:{SPEAKER}\W*)?")
_GOES_ON = re.compile(
    r"(?:He|She|It|They|When)\b|.{0,60}?\b(?:also|further|then|went on|added|continued|replied|answered|responded)\b"
)
_PHRASE = 6
"""Words within which a phrase that the brief has already quoted is likely to be used again without its citation."""
_REPEATED_WORDS = 3
"""Words that two quotations must share, in a row, for one to be taken as a repetition of the other."""


def attribute(contexts: Contexts) -> list[Attribution]:
    """Returns the attribution of each quotation."""
    decided = [each.attribution for each in contexts.quotations]
    _from_repetitions(contexts, decided)
    _from_runs(contexts, decided)
    return decided


def _from_runs(contexts: Contexts, decided: list[Attribution]) -> None:
    """Gives the citation after a run of quotations, such as questions and answers, to each of them."""
    quotations = contexts.quotations
    placed = sorted(range(len(quotations)), key=lambda at: quotations[at].quoted.start)
    for at, following in zip(placed[-2::-1], placed[::-1], strict=False):
        own, last = decided[at], decided[following]
        closes = last.rule == _SAME_RUN or (last.tie in _FIRM and last.rule in _CLOSING)
        if own.rule in _WANTING and last.cited and closes:
            tie = _run_between(contexts.near(quotations[at]), contexts.near(quotations[following]))
            if tie is not None:
                testimony = last.tie in _FIRM and is_record(last.cited)
                decided[at] = Attribution(last.cited, tie if testimony else Tie.NAMED, own.others, _SAME_RUN)


def _run_between(first: Surroundings, second: Surroundings) -> Tie | None:
    """Returns how firmly a quotation shares the citation of the next one, or None if they are not of one run."""
    prose, (at, start) = first.prose, second.start
    if at == first.end.paragraph:
        between = first.until(start)
    elif at == prose.neighbour(first.end.paragraph, 1) and _opens_paragraph(first):
        between = first.until(len(first.text)) + " " + prose.texts[at][:start]
    else:
        return None
    cited_between = any(each.citation.place.start < second.start for each in first.later[:1])
    if first.notes or first.block or cited_between:
        return None
    if _ONLY_A_SPEAKER.fullmatch(between):
        return Tie.SENTENCE
    next_sentence = at == first.end.paragraph and second.lead[1].start == first.stop
    told = SAYING.search(first.lead_text) and _GOES_ON.match(second.lead_text) and SAYING.search(second.lead_text)
    return Tie.NAMED if next_sentence and told else None


def _opens_paragraph(near: Surroundings) -> bool:
    """Tells whether nothing but a speaker's label stands before a quotation in its paragraph."""
    return bool(_ONLY_A_SPEAKER.fullmatch(near.prose.texts[near.start.paragraph], 0, near.start.offset))


def _from_repetitions(contexts: Contexts, decided: list[Attribution]) -> None:
    """Gives words the citation with which the brief quotes them elsewhere."""
    quotations = contexts.quotations
    words = [_words(each.words) for each in quotations]
    borrowers = [
        at
        for at, each in enumerate(decided)
        if each.rule in _MAY_REPEAT or (each.rule == _FOR_THE_SENTENCE and len(words[at]) <= _PHRASE)
    ]
    cited: dict[tuple[str, ...], list[int]] = {words[at][:_REPEATED_WORDS]: [] for at in borrowers}
    sought = set(cited)
    for at, each in enumerate(decided):
        if each.cited and (each.tie in _FIRM or (each.tie is Tie.NAMED and each.rule in _CLOSING)):
            for key in sought & _word_runs(quotations[at].words):
                cited[key].append(at)
    for at in borrowers:
        each = decided[at]
        own = f" {' '.join(words[at])} "
        same = [n for n in cited[words[at][:_REPEATED_WORDS]][:NEAREST] if own in f" {' '.join(words[n])} "]
        if each.rule == _FOR_THE_SENTENCE:
            same = [n for n in same if n < at]
            if same and not _cited_elsewhere(each, [decided[n] for n in same], contexts.near(quotations[at])):
                continue
        if same:
            first = decided[min(same, key=lambda n: (decided[n].tie is not Tie.DIRECT, abs(n - at)))]
            decided[at] = Attribution(first.cited, Tie.NAMED, each.others, _REPEATED)


def _cited_elsewhere(own: Attribution, earlier: Sequence[Attribution], near: Surroundings) -> bool:
    """Tells whether a phrase was firmly given to another authority, and its sentence's citation is for other words."""
    cited = own.cited
    if cited is None or any(other.cited and other.cited.same_authority(cited) for other in earlier):
        return False
    if near.mention and near.mention[1].same_authority(cited):
        return False  # the lead-in gives the words to this very case
    return any(other.tie is Tie.DIRECT for other in earlier) and "“" in near.until(cited.scanned.lead)


@lru_cache(maxsize=1 << 14)
def _words(text: str) -> tuple[str, ...]:
    """Returns a quotation's words, in lower case and with its brackets opened."""
    return tuple(re.findall(r"\w+", text.replace("[", "").replace("]", "").lower()))


@lru_cache(maxsize=1 << 14)
def _word_runs(text: str) -> set[tuple[str, ...]]:
    """Returns every run of a few words in a quotation, or the whole of a shorter one."""
    words = _words(text)
    return set(zip(*[words[at:] for at in range(_REPEATED_WORDS)], strict=False)) or {words}

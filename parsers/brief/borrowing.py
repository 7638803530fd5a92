"""Ties all of a brief's quotations. One with no citation of its own may borrow that of another."""

import re
from collections.abc import Sequence
from functools import lru_cache

from engine.model.pack import Tie
from parsers.brief.attribution import RULES, UNCITED, Attribution, decide
from parsers.brief.claimants import is_record
from parsers.brief.prose import NEAREST
from parsers.brief.quotations import neighbour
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


def attribute(quotations: Sequence[Surroundings]) -> list[Attribution]:
    """Returns the attribution of each quotation."""
    decided = [decide(near) for near in quotations]
    _from_repetitions(quotations, decided)
    _from_runs(quotations, decided)
    return decided


def _from_runs(quotations: Sequence[Surroundings], decided: list[Attribution]) -> None:
    """Gives the citation after a run of quotations, such as questions and answers, to each of them."""
    placed = sorted(range(len(quotations)), key=lambda at: quotations[at].start)
    for at, following in zip(placed[-2::-1], placed[::-1], strict=False):
        own, last = decided[at], decided[following]
        closes = last.rule == _SAME_RUN or (last.tie in _FIRM and last.rule in _CLOSING)
        if own.rule in _WANTING and last.cited and closes:
            tie = _run_between(quotations[at], quotations[following])
            if tie is not None:
                testimony = last.tie in _FIRM and is_record(last.cited)
                decided[at] = Attribution(last.cited, tie if testimony else Tie.NAMED, own.others, _SAME_RUN)


def _run_between(first: Surroundings, second: Surroundings) -> Tie | None:
    """Returns how firmly a quotation shares the citation of the next one, or None if they are not of one run."""
    prose, (at, start) = first.prose, second.start
    if at == first.end.paragraph:
        between = first.until(start)
    elif at == neighbour(prose.paragraphs, first.end.paragraph, 1) and _opens_paragraph(first):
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


def _from_repetitions(quotations: Sequence[Surroundings], decided: list[Attribution]) -> None:
    """Gives words the citation with which the brief quotes them elsewhere."""
    words = [_words(near.words) for near in quotations]
    cited: dict[tuple[str, ...], list[int]] = {}
    for at, each in enumerate(decided):
        if each.cited and (each.tie in _FIRM or (each.tie is Tie.NAMED and each.rule in _CLOSING)):
            for key in _word_runs(words[at]):
                cited.setdefault(key, []).append(at)
    for at, each in enumerate(decided):
        phrase = each.rule == "sentence-citation" and len(words[at]) <= _PHRASE
        if not phrase and each.rule not in (*_WANTING, "called-by-kind"):
            continue
        own = f" {' '.join(words[at])} "
        same = [n for n in cited.get(words[at][:_REPEATED_WORDS], [])[:NEAREST] if own in f" {' '.join(words[n])} "]
        if phrase:
            same = [n for n in same if n < at]
            if not _cited_elsewhere(each, [decided[n] for n in same], quotations[at]):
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
    return tuple(re.findall(r"\w+", re.sub(r"[\[\]]", "", text).lower()))


@lru_cache(maxsize=1 << 14)
def _word_runs(words: tuple[str, ...]) -> set[tuple[str, ...]]:
    """Returns every run of a few words in a quotation, or the whole of a shorter one."""
    return {words[at : at + _REPEATED_WORDS] for at in range(max(1, len(words) - _REPEATED_WORDS + 1))}

"""Reads who is speaking in a transcript: a question is not the witness's words, and an answer has one question."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from engine.model.identity import Kind
from engine.rules.located import Located
from engine.rules.operators import one_of, verbs
from engine.text.words import MASK, excerpt

_LONGEST_TURN = 3000
"""Characters that are searched, on either side of a quotation, for the labels of speakers."""
_LABEL = re.compile(
    rf"(?:^|(?<=[.?!] ))[ \t{MASK}]*(?P<label>[QA][.:](?=\s)|Q(?=\s+[A-Z])|A(?=\s+(?:I\b|[A-Z][a-z]))"
    r"|(?:QUESTION|ANSWER|THE [A-Z]+|(?:M[RS]S?\.|JUDGE|(?:CHIEF )?JUSTICE) [A-Z][A-Za-z'’-]+):)",
    re.M,
)
_AS_A_QUESTION = (
    f"{verbs('ask question inquire examine press suggest')}|{one_of('counsel attorney lawyer prosecutor Q')}"
)
_ADOPTS = verbs("agree confirm acknowledge concede admit affirm accept")
_YES = r"\W*(?:(?:that(?:['’]s| is) )?(?:yes|yeah|yep|correct|right|true|sure|uh-huh|absolutely)\b|I d(?:id|o)\.)"


class Speaker(Enum):
    """A speaker is one of those who have turns in a transcript."""

    EXAMINER = auto()
    WITNESS = auto()
    BENCH = auto()
    OTHER = auto()


class Utterance(NamedTuple):
    """An utterance is what one speaker says before the next begins."""

    speaker: Speaker
    label: str
    start: int
    words: str


def turns(located: Located) -> list[Utterance]:
    """Returns the turns around a quotation, or none when the source is no transcript there."""
    index, span = located.match.index, located.match.span
    if index.source.identity.kind in (Kind.CASE, Kind.STATUTE):
        return []
    end = min(len(index.text), span.end + _LONGEST_TURN)
    labels = list(_LABEL.finditer(index.text, max(0, span.start - _LONGEST_TURN), end))
    ends = [*(label.start() for label in labels[1:]), end]
    found = [
        Utterance(
            _speaker(label["label"]), label["label"].rstrip(".:"), label.start(), index.shown(label.end(), stop).strip()
        )
        for label, stop in zip(labels, ends, strict=False)
    ]
    return found if len({turn.speaker for turn in found}) > 1 else []


def turn_at(spoken: list[Utterance], offset: int) -> int:
    """Returns the number of the turn that holds an offset, which is -1 before the first."""
    return bisect_right(spoken, offset, key=lambda turn: turn.start) - 1


def misread(located: Located) -> Iterator[str]:
    """Yields a message where a question is given as testimony, or an answer is joined to another question."""
    spoken, spans = turns(located), located.match.spans
    first, last = turn_at(spoken, spans[0].start), turn_at(spoken, spans[-1].end - 1)
    if first < 0:
        return
    for left, right in pairwise(spans):
        before, after = turn_at(spoken, left.end - 1), turn_at(spoken, right.start)
        skipped = [turn for turn in spoken[before + 1 : after] if turn.speaker is Speaker.EXAMINER]
        unanswered = spoken[before].speaker is Speaker.EXAMINER or left.end - spoken[before].start <= len("A. ") + 2
        if skipped and unanswered and spoken[after].speaker is Speaker.WITNESS:
            yield (
                f"The ellipsis joins an answer to another question. It answers “{excerpt(skipped[-1].words, 16)}” "
                "Quote each question with its own answer."
            )
    if first == last and _given_as_testimony(spoken, first, located.quotation.before):
        yield f"The transcript gives these words to {spoken[first].label}, not to the witness. Say who spoke them."
    if first == last and spoken[first].speaker is Speaker.EXAMINER and "?" not in located.quotation.text:
        answer = next((turn.words for turn in spoken[first + 1 :] if turn.speaker is Speaker.WITNESS), "")
        sentence = f"{located.quotation.before} {located.brief_rest} {' '.join(located.citation.parentheticals)}"
        reported = _ADOPTS if re.match(_YES, answer, re.I) else f"{verbs('deny dispute disagree reject')}|\\bnot\\b"
        if not re.search(f"{_AS_A_QUESTION}|{reported}", sentence, re.I) and not re.match(
            r"Q\b", located.quotation.text
        ):
            answered = f" The answer was “{excerpt(answer, 12)}”" if answer else ""
            yield f"These words are the examiner's question, not the witness's testimony.{answered} Say who spoke them."


def _given_as_testimony(spoken: list[Utterance], number: int, lead_in: str) -> bool:
    """Tells whether a lead-in has a witness swear to what counsel or the judge said during an examination."""
    turn = spoken[number]
    examined = any(each.speaker is Speaker.WITNESS for each in spoken)
    if not examined or turn.speaker not in (Speaker.OTHER, Speaker.BENCH):
        return False
    named = turn.label.split()[-1].lower() in lead_in.lower()
    return not named and bool(re.search(r"\b(?:testifie[sd]|swore|swears)(?: that)?(?: \w+)?\W*$", lead_in))


def _speaker(label: str) -> Speaker:
    """Returns whose turn a label opens."""
    if label.startswith("Q"):
        return Speaker.EXAMINER
    if label.startswith(("A", "THE WITNESS")):
        return Speaker.WITNESS
    return Speaker.BENCH if re.search("THE COURT|JUDGE|JUSTICE", label) else Speaker.OTHER

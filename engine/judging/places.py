"""Chooses, among the places where a quotation stands or nearly stands, the one that the writer meant."""

from collections.abc import Iterable
from enum import IntEnum, auto

from msgspec import Struct

from engine.model.pack import Citation, Quotation
from engine.model.results import PinResult
from engine.model.source import Part, Suspect
from engine.model.values import Span
from engine.quotes.align import How
from engine.quotes.contrasts import contrast
from engine.quotes.index import SourceIndex
from engine.quotes.lexicon import telling
from engine.quotes.locate import Match, all_matches, exact_matches, shared
from engine.quotes.pins import PinCheck, check_pin
from engine.quotes.signs import strictly
from engine.rules import voice

PLAINLY_THIS_PASSAGE = 0.8
"""From this likeness on, a near miss is the passage that was quoted, wherever it stands."""
_SAME_PASSAGE = 0.58
"""Below this likeness, a passage off the pinned page is taken to be another one."""
_SAME_PINNED_PASSAGE = 0.5
_MOSTLY = 0.75
_PINNED_LETTERS = 4
_LETTERS = 10
"""Letters that must agree off the pinned page, and twice as many unless the words `_MOSTLY` do."""
_PIN_BONUS = 0.1
"""The likeness that a near miss off the pinned page must gain before it is preferred."""
_PHRASE = 4
"""In so few words, one that faces only "a" or "the" makes another phrase and not a slip."""
_FEW_WORDS = 5
"""So few words resemble many passages by chance."""


class _PartCited(IntEnum):
    """Says whether a part of a case is the one that the brief cites."""

    CITED = auto()
    UNCERTAIN = auto()
    ANOTHER_OPINION = auto()
    EDITORIAL = auto()


class _Tier(IntEnum):
    """Sorts places, the likeliest first."""

    PINNED = auto()
    PINNED_IN_ANOTHER_OPINION = auto()
    CHANGED_SIGN_AT_THE_PIN = auto()
    IN_THE_CITED_OPINION = auto()
    NEAR_MISS_AT_THE_PIN = auto()
    ELSEWHERE = auto()
    NEAR_MISS = auto()


_FAULTLESS = (_Tier.PINNED, False, -1 - _PIN_BONUS, _PartCited.CITED, 0, False, 0, 0)
"""The rank that no other place can better."""


class Candidate(Struct, frozen=True):
    """Holds one place that a quotation may have been taken from."""

    match: Match
    pin: PinCheck
    likeness: float
    """That of its letters and figures, before signs are compared."""
    suspect: Suspect | None
    """Text in it, or at its edge where it differs, that may not be what the page shows."""


def best_place(quotation: Quotation, citation: Citation, index: SourceIndex) -> Candidate | None:
    """Returns the pinned place, else the one in the cited opinion that is nearest the pin, and a syllabus last."""
    cited = voice.cited_parts(quotation, citation) or {Part.COURT}
    in_note = any(pin.notes for pin in citation.pins)

    def candidates(matches: Iterable[Match]) -> Iterable[Candidate]:
        for match in matches:
            strict = strictly(match, quotation)
            candidate = Candidate(strict, check_pin(citation, strict), match.likeness, _suspect(strict))
            if match.exact or _same_passage(match, candidate.pin):
                yield candidate

    def rank(place: Candidate) -> tuple[_Tier, bool, float, _PartCited, int, bool, int, int]:
        stretch = index.stretch(place.match.span.start)
        pinned = {PinResult.CONFIRMED: 0, PinResult.MISMATCH: 2}.get(place.pin.result, 1)
        standing = _standing(stretch.part, cited)
        likeness = round(place.likeness + (_PIN_BONUS if pinned == 0 else 0), 2)
        wrong_story = (stretch.note is None) == in_note
        tier, doubted = _tier(place, standing), place.match.exact and place.suspect is not None
        return tier, doubted, -likeness, standing, pinned, wrong_story, place.pin.distance, _recased(place.match)

    ranked = []
    for place in candidates(exact_matches(index, quotation.text)):
        ranked.append((rank(place), place))
        if ranked[-1][0] == _FAULTLESS:
            return place
    if ranked:
        (tier, *_), best = min(ranked, key=lambda each: each[0])
        if tier is _Tier.PINNED or (tier is _Tier.IN_THE_CITED_OPINION and best.pin.result is not PinResult.MISMATCH):
            return best
    return min(candidates(all_matches(index, quotation.text)), key=rank, default=None)


def _standing(part: Part, cited: set[Part]) -> _PartCited:
    if part in cited:
        return _PartCited.CITED
    if part is Part.UNCERTAIN:
        return _PartCited.UNCERTAIN
    return _PartCited.EDITORIAL if part in (Part.SYLLABUS, Part.FRONT) else _PartCited.ANOTHER_OPINION


def _tier(place: Candidate, standing: _PartCited) -> _Tier:
    # A slip opinion's parts each start at page 1, so a page number alone does not pin one of them.
    pinned, cited = place.pin.result is PinResult.CONFIRMED, standing <= _PartCited.UNCERTAIN
    if place.match.exact:
        if pinned and standing is not _PartCited.EDITORIAL:
            return _Tier.PINNED if cited else _Tier.PINNED_IN_ANOTHER_OPINION
        return _Tier.IN_THE_CITED_OPINION if cited else _Tier.ELSEWHERE
    if not (pinned and cited and place.match.size > _FEW_WORDS):
        return _Tier.NEAR_MISS
    if place.likeness == 1:
        return _Tier.CHANGED_SIGN_AT_THE_PIN
    # The writer meant the pinned passage, even if a syllabus or dissent has their very words.
    return _Tier.NEAR_MISS_AT_THE_PIN if place.likeness >= PLAINLY_THIS_PASSAGE else _Tier.NEAR_MISS


def _suspect(match: Match) -> Suspect | None:
    margin = 0 if match.exact else 2  # a word that the brief adds at an end faces only the space before the next
    spans = (Span(span.start - margin, span.end + margin) for span in match.spans)
    return next(filter(None, map(match.index.suspect, spans)), None)


def _recased(match: Match) -> int:
    """Returns how many words differ in their first letter's case, which tells a passage from its echo."""
    return sum(
        alignment.piece.text[step.atoms[0].start].isupper() != match.index.text[step.words[0].start].isupper()
        for alignment in match.alignments
        for step in alignment.steps
        if step.how is How.SAME
    )


def _same_passage(match: Match, pin: PinCheck) -> bool:
    """Tells a misquotation of a passage from other words that happen to resemble it."""
    agreed, differing = shared(match.steps)
    pinned = pin.result is PinResult.CONFIRMED
    if match.size > _FEW_WORDS and match.likeness >= PLAINLY_THIS_PASSAGE:
        return True
    if not agreed or len(agreed) < len(differing):
        return False
    if match.size <= _FEW_WORDS and _one_answer_for_another(match):
        return match.likeness >= _SAME_PINNED_PASSAGE
    if (len(agreed) == 1 and not pinned) or (match.size <= _PHRASE and _unlike_for_like(match)):
        return False
    if pin.result is PinResult.MISMATCH and len(agreed) <= sum(step.how is How.DIFFERENT for step in match.steps):
        return False
    letters = sum(len(atom.key) for s in match.steps if s.how is not How.DIFFERENT for atom in s.atoms if atom.literal)
    if pinned:
        return match.likeness >= _SAME_PINNED_PASSAGE and letters >= _PINNED_LETTERS
    return match.likeness >= _SAME_PASSAGE and letters >= (_LETTERS if match.likeness >= _MOSTLY else 2 * _LETTERS)


def _one_answer_for_another(match: Match) -> bool:
    """Tells whether all that differs is a word for its alternative, as "shall" is for "may"."""
    steps = (step for step in match.steps if step.how is How.DIFFERENT)
    return all(contrast([atom.key for atom in step.atoms], [word.key for word in step.words]) for step in steps)


def _unlike_for_like(match: Match) -> bool:
    """Tells whether an uncommon word of the brief faces only common words."""
    steps = [step for step in match.steps if step.how is How.DIFFERENT]
    facing = [word.key for step in steps for word in step.words]
    return bool(shared(steps)[1] and facing) and not telling(facing)

"""`bracket-changes-words` warns of a bracket that says something other than the words that it stands for.

Wrong: “A court [must] award fees”, where the source has "may".
Right: “[The trial judge] may award fees”, where the source has "A court".

A bracket that hides or adds a negation is left to `omission-changes-sense`.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import takewhile

from msgspec import Struct

from engine.model.results import Finding, Severity
from engine.quotes.align import Alignment, How, Step
from engine.quotes.contrasts import agree, answers_a_question, contrast
from engine.quotes.index import SourceIndex
from engine.quotes.lexicon import COMMON, NUMBER_WORDS, SCALES, is_number, stem, telling, word_set
from engine.rules.located import Located
from engine.text.words import WORD, Word, excerpt, key, keys

RULE = "bracket-changes-words"

_NEGATIONS = word_set(
    "not no never neither nor cannot none nothing without dont doesnt didnt isnt arent wasnt werent cant wont couldnt "
    "wouldnt shouldnt hasnt havent hadnt"
)
_NEGATING_PREFIXES = word_set("un non in im il ir dis")
_PERMISSIVE = word_set("may might can could should")
_BEFORE_A_PREDICATE = word_set("is are was were be been must shall may should will would can could not")
_CONDITIONS = word_set("only unless except solely")
_ABSOLUTES = _CONDITIONS | word_set(
    "always automatic automatically necessarily regardless invariably absolute absolutely exclusive exclusively sole"
)
_LIMITS = word_set("material substantial significant serious reasonable willful gross undue actual direct")
_LABELS = word_set("plaintiff defendant appellant appellee petitioner respondent party person court case claim")
"""These stand for anyone or anything that an opinion also calls by a more particular word."""
_PARTING = frozenset(map(stem, ("and", "nor", "not", "than", "against", "to", "from", "sued")))
"""A word that stands between two things, and never between two names for one thing."""
_DUTIES = ("must", "may", "forbid")
_CITATION = re.compile(r"citations?|cits?|(?:internal )?(?:\w+ (?:and )?){1,4}omitted")
_FEW = 4
"""Words. A number among more than these is a detail of a phrase that the bracket sums up."""
_CLAUSE = 6
"""Words in lower case that make a bracket a clause of its own, where a few would only name something."""
_NEW_WORDS = 3
"""Uncommon words that such a clause must bring, none of which the source has nearby."""
_NEARBY = 1500
"""Characters on either side in which a bracket's words may have their antecedent."""
_SENTENCE = 200
_ROOT = 3
"""Letters that two forms of one word share at the least."""


class _Bracket(Struct, frozen=True, dict=True):
    """Sets a bracket, or a word with one in it, beside the source's words at its place."""

    index: SourceIndex
    step: Step
    written: str
    facing: tuple[Word, ...]
    """The words that it stands for or, at an end of a piece, those that it may stand for."""
    at: int
    """Its offset in the source."""
    end: int
    """The offset at which its piece ends."""
    previous: str
    """The key of the quoted word before it."""
    quoted: int
    """How many words of the whole quotation are the source's."""
    parties: tuple[frozenset[str], frozenset[str]]
    """The words that only one side of the case's name has."""

    @cached_property
    def ours(self) -> list[str]:
        return " ".join(atom.key for atom in self.step.atoms).split()

    @cached_property
    def theirs(self) -> list[str]:
        return [word.key for word in self.facing]

    @cached_property
    def lower_case(self) -> list[str]:
        """Returns its words other than names."""
        return [key(word) for word in WORD.findall(re.sub(r"[\[\]]", "", self.written)) if word[0].islower()]

    @property
    def altered(self) -> bool:
        return self.step.how is How.ALTERED

    def around(self, reach: int) -> set[str]:
        """Returns the stems of the source's words within some characters of it."""
        return {stem(word.key) for word in self.index.words(self.at - reach, self.at + reach)}


def check(located: Located) -> Iterator[Finding]:
    """Yields a warning for each bracket that changes what the source says."""
    for bracket in _brackets(located):
        if bracket.ours == bracket.theirs or _NEGATIONS.intersection((*bracket.ours, *bracket.theirs)):
            continue
        if any(changes(bracket) for changes in _CHANGES):
            yield Finding(RULE, Severity.WARNING, _message(bracket))


def _message(bracket: _Bracket) -> str:
    written = excerpt(bracket.written, 14)
    if not bracket.facing:
        words = bracket.index.words(bracket.at - 40, bracket.at + 40)
        source = bracket.index.shown(words[0].start, words[-1].end)
        return f"“{written}” adds words that the source does not have: it reads “{source}”. Put them outside the marks."
    source = excerpt(bracket.index.shown(bracket.facing[0].start, bracket.facing[-1].end), 14)
    return f"The source has “{source}” where the brief has “{written}”. Restore its words, or say what you changed."


def _brackets(located: Located) -> Iterator[_Bracket]:
    index, text = located.match.index, located.quotation.text
    authority = located.citation.authority
    first, _, second = (frozenset(keys(side)) for side in (authority.name if authority else "").partition(" v. "))
    parties = first - second - COMMON, second - first - COMMON
    for alignment in located.match.alignments:
        at, previous = alignment.span.start, ""
        for number, step in enumerate(alignment.steps):
            if step.how in (How.BRACKET, How.ALTERED):
                written = text[step.atoms[0].start : step.atoms[-1].end]
                facing = step.words or _beside(index, alignment, number)
                yield _Bracket(
                    index, step, written, facing, at, alignment.span.end, previous, located.match.size, parties
                )
            at = step.words[-1].end if step.words else at
            previous = step.atoms[-1].key if step.atoms else previous


def _beside(index: SourceIndex, alignment: Alignment, number: int) -> tuple[Word, ...]:
    """Returns the words of the source's clause that face a bracket at an end of a piece."""
    if 0 < number < len(alignment.steps) - 1:
        return ()
    count = len(" ".join(atom.key for atom in alignment.steps[number].atoms).split())
    start, end = alignment.span
    flow = index.flow(start)
    if number:
        clause = re.split(r"[.,;:?!(—](?!\d)", index.text[end : min(flow.end, end + _SENTENCE)])[0]
        words = index.words(end, end + len(clause))
        return tuple(words[: count + (bool(words) and words[0].key in ("a", "an", "the"))])
    clause = re.split(r"[.,;:?!)—](?!\d)", index.text[max(flow.start, start - _SENTENCE) : start])[-1]
    return tuple(index.words(start - len(clause), start)[-count:]) if count else ()


def _amounts(words: list[str]) -> set[float]:
    """Returns the value of each number, in figures or in words."""
    values: list[float] = []
    joined = False
    for word in words:
        value = NUMBER_WORDS.get(word, float(word) if re.fullmatch(r"\d*\.?\d+", word) else None)
        if value is not None and joined and word in NUMBER_WORDS:
            values[-1] = values[-1] * value if word in SCALES else values[-1] + value
        elif value is not None:
            values.append(value)
        joined = value is not None
    return set(values)


def _another_number(bracket: _Bracket) -> bool:
    """Tells `[90] days` or `[9]0 days` for "30 days"."""
    if bracket.altered:
        return is_number(bracket.theirs[0]) and bracket.theirs[0] != "one" and not _same_word(bracket)
    ours, theirs = (
        _amounts(bracket.ours),
        _amounts(bracket.theirs),
    )
    pronoun = bracket.theirs == ["one"] and not all(map(is_number, bracket.ours))
    return bool(ours and theirs) and len(bracket.theirs) <= _FEW and not ours & theirs and not pronoun


def _an_alternative(bracket: _Bracket) -> bool:
    """Tells `[must]` for "may", or `[the defendant]` for "the plaintiff"."""
    ours, theirs = bracket.ours, bracket.theirs
    if len(theirs) > len(ours) + _FEW:
        return False
    if len(ours) > 1 and len(theirs) > 1:  # in phrases, a small word is grammar
        ours, theirs = ([w for w in side if w not in ("and", "or", "for", "under", "over")] for side in (ours, theirs))
    return contrast(ours, theirs)


def _the_other_party(bracket: _Bracket) -> bool:
    """Tells `[Bly]` for "Ames", in Ames v. Bly."""
    if bracket.lower_case or not all(bracket.index.text[word.start].isupper() for word in bracket.facing[-1:]):
        return False
    named = [{word.removesuffix("s") for word in side} | set(side) for side in (bracket.ours, bracket.theirs)]
    ours, theirs = ([bool(party & words) for party in bracket.parties] for words in named)
    return sum(ours) == sum(theirs) == 1 and ours != theirs


def _a_lost_qualifier(bracket: _Bracket) -> bool:
    """Tells `[is]` for "may be", `[when]` for "only when", or `[any]` for "a material"."""
    lost = (_PERMISSIVE | _CONDITIONS).intersection(word.key for word in bracket.step.words) - set(bracket.ours)
    if not bracket.altered and not telling(bracket.ours) and len(bracket.theirs) <= 2:
        limit = bracket.theirs[-1:] if bracket.at < bracket.end else []  # it stood before a word that is quoted
        lost |= _LIMITS.intersection(limit)
    if len(bracket.theirs) > _FEW:  # a phrase that is summed up takes its own modals with it
        lost -= _PERMISSIVE
    return bool(lost) and not agree(bracket.ours, lost) and not _PERMISSIVE.intersection(bracket.ours)


def _another_word(bracket: _Bracket) -> bool:
    """Tells `harm[ful]` for "harmless", or `[in]cludes` for "excludes", from a change of tense, number or case."""
    doubtful = bracket.index.scanned and bracket.theirs[0] in bracket.index.unknown if bracket.altered else True
    return not doubtful and not _same_word(bracket)


def _same_word(bracket: _Bracket) -> bool:
    ours, theirs = "".join(bracket.ours), bracket.theirs[0]
    if "".join(bracket.theirs) == ours or stem(ours) == stem(theirs) or {ours, theirs} <= COMMON:
        return True
    if any(prefix + ours == theirs or prefix + theirs == ours for prefix in _NEGATING_PREFIXES):
        return True
    root = sum(takewhile(bool, map(str.__eq__, ours, theirs)))
    endings = {ours[root:], theirs[root:]}
    if any(is_number(word) for word in (ours, theirs)) or any(ending.startswith("less") for ending in endings):
        return False
    if {re.sub("s$", "", word)[-2:] for word in (ours, theirs)} in ({"er", "ee"}, {"or", "ee"}):
        return False
    return root >= _ROOT and 2 * root >= min(len(ours), len(theirs)) + (min(map(len, endings)) > _ROOT)


def _another_predicate(bracket: _Bracket) -> bool:
    """Tells "was [fatal]" for "was curable": one word for another, where what is said of the subject stands."""
    if bracket.altered or len(bracket.step.words) != 1:
        return False
    (word,) = bracket.step.words
    past = all(each.endswith("ed") for each in (word.key, *bracket.ours))
    if not (past or bracket.previous in _BEFORE_A_PREDICATE or agree(bracket.ours, _DUTIES)):
        return False
    plain = bracket.index.text[word.start].islower() and len(telling([*bracket.lower_case, word.key])) == 2
    related = stem(word.key)[:4] == stem(bracket.ours[0])[:4] if bracket.ours else True
    return plain and len(bracket.ours) == 1 and not related and not agree(bracket.ours, [word.key])


def _an_added_absolute(bracket: _Bracket) -> bool:
    """Tells `[only]` or `[always]` where the source's sentence has no such word."""
    added = _ABSOLUTES.intersection(bracket.ours)
    return bool(added) and not bracket.altered and not {stem(word) for word in added} <= bracket.around(_SENTENCE)


def _an_added_manner(bracket: _Bracket) -> bool:
    """Tells `[strictly] liable` or `[knowingly] took`: an adverb that sets a standard, and stands for nothing."""
    if bracket.altered or bracket.facing or len(bracket.ours) != 1:
        return False
    (word,) = bracket.ours
    return word.endswith("ly") and answers_a_question(word) and stem(word) not in bracket.around(_NEARBY)


def _told_apart(bracket: _Bracket) -> bool:
    """Tells one noun for another where the source sets the two side by side: "the pilot and the owner"."""
    ours, theirs = telling(bracket.lower_case), telling(word.key for word in bracket.step.words)
    if bracket.altered or len(ours) != 1 or len(theirs) != 1 or stem(ours[0]) == stem(theirs[0]):
        return False
    if _LABELS.intersection(word.removesuffix("s") for word in (*ours, *theirs)) or agree(ours, theirs):
        return False
    near = [stem(word.key) for word in bracket.index.words(bracket.at - _NEARBY, bracket.at + _NEARBY)]
    pair = {stem(ours[0]), stem(theirs[0])}
    for at in (at for at, word in enumerate(near) if word in pair):
        between = near[at + 1 : at + _FEW + 1]
        (other,) = pair - {near[at]}
        if other in between and _PARTING.intersection(between[: between.index(other)]):
            return True
    return False


def _a_clause(bracket: _Bracket) -> bool:
    """Tells a bracket that says something of its own, at length, from one that names what the source has named."""
    words = bracket.lower_case
    if len(words) < min(_CLAUSE, max(_FEW, bracket.quoted + 1)) or _CITATION.fullmatch(" ".join(bracket.ours)):
        return False
    new = {stem(word) for word in telling(words)} - bracket.around(_NEARBY)
    inserted = not bracket.step.words and bool(bracket.previous)
    return len(new) >= _NEW_WORDS or (inserted and bool(new))


def _prose_as_a_citation(bracket: _Bracket) -> bool:
    """Tells `[Citation.]` where the source has words and no citation."""
    if not _CITATION.fullmatch(" ".join(bracket.ours)) or not bracket.step.words:
        return False
    return not any(is_number(word) or word in ("id", "ibid", "supra") for word in bracket.theirs)


_CHANGES: tuple[Callable[[_Bracket], bool], ...] = (
    _another_number,
    _an_alternative,
    _the_other_party,
    _a_lost_qualifier,
    _another_word,
    _another_predicate,
    _an_added_absolute,
    _an_added_manner,
    _told_apart,
    _a_clause,
    _prose_as_a_citation,
)

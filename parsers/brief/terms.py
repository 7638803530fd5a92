"""Tells the words in quotation marks that quote nobody: defined terms, titles, scare quotes and words as words."""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from engine.model.pack import Tie
from parsers.brief.idioms import LABELS_A_POSITION, LONGEST_POSITION
from parsers.brief.speech import SAYING

_DEFINING = re.compile(
    r"(?:[(\[](?:(?:the|an?|each|collectively|together|jointly|hereinafter|hereafter|herein"
    r"|referred to|known|as|or),? )*"
    r"|\([^()]*\b(?:collectively|together|jointly|hereinafter),? (?:the )?|[”\"],? (?:or|and) (?:the )?)$"
)
_CLOSES_DEFINITION = re.compile(r"[)\]]|,? (?:or|and) ")
_DISTANCING = re.compile(
    r"(?i)\b(?:so-called|self-(?:described|proclaimed)|referred to (?:\w+ ){0,2}as|known as|hereinafter"
    r"|dubbed|styled|what (?:(?!court|panel|majority|dissent|judge|justice)[\w’']+ ){1,3}"
    r"(?:calls?|labels?|terms?|(?:describe|characterize)s? as)),? (?:the |an? )?$"
)
_TITLING = re.compile(
    r"(?i)\b(?:(?:en)?titled|captioned|headlined|headed|named|heading|headline|banner|title"
    r"|article|book|essay|song|film)[,:]? $"
)
_DOUBTING = re.compile(r"(?i)\b(?:purported|alleged|supposed|ostensible|self-styled|his|her|its|their) $")
_AS_WORDS = re.compile(
    r"(?i)\b(?:terms?|words?|phrases?|label|verb|noun|adjective|modifier|(?:meaning|definition) of),? $"
)
_AS_WORDS_AFTER = re.compile(r" (?:means|is (?:not )?defined)\b")
_SMALL_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
)
_LONGEST_TERM = 7
_LONGEST_TITLED = 4
"""Words within which a capitalized phrase before a citation is a paper's short title, and no heading that is quoted."""
_LONGEST_NAME = 3
"""Words within which a phrase may be the writer's own label for something."""


class Phrase(Struct, frozen=True):
    """Holds words in quotation marks with the rest of their sentence."""

    text: str
    before: str
    after: str
    tie: Tie | None
    """How firmly they belong to their citation, if they have one."""

    @property
    def size(self) -> int:
        """Returns how many words it has."""
        return len(self.text.split())

    @property
    def cited(self) -> bool:
        """Tells whether a citation was written for these very words."""
        return self.tie is Tie.DIRECT

    @property
    def capitalized(self) -> bool:
        """Tells whether it is capitalized as a name or title is."""
        words = self.text.split()
        return not words[0].islower() and all(not word.islower() or word in _SMALL_WORDS for word in words)

    @property
    def spoken(self) -> bool:
        """Tells whether its sentence has someone saying it."""
        return bool(SAYING.search(self.before[-120:]))

    def follows(self, pattern: re.Pattern[str]) -> bool:
        """Tells whether the words just before it match a pattern."""
        return bool(pattern.search(self.before[-60:]))


def _defined(phrase: Phrase) -> bool:
    """Tells whether it is a name given in parentheses: `Bly Freight Co. (“Bly”)`."""
    opened = phrase.size <= _LONGEST_TERM and any(bracket in phrase.before[-80:] for bracket in "([")
    if not (opened and _CLOSES_DEFINITION.match(phrase.after) and phrase.follows(_DEFINING)):
        return False
    bare = phrase.before.endswith(("(", "["))
    wordy = phrase.size > (_LONGEST_TITLED if phrase.capitalized and not phrase.text.isupper() else _LONGEST_NAME)
    if phrase.cited and bare and (wordy or phrase.text.endswith((".", "?", "!"))):
        return phrase.text.isupper() and phrase.size == 1
    return phrase.capitalized or not phrase.cited or not bare


def _title(phrase: Phrase) -> bool:
    """Tells whether it is the title of a work or a heading."""
    if phrase.text.lstrip("‘'")[:1].isupper() and phrase.follows(_TITLING):
        return True
    if phrase.cited or not phrase.capitalized or phrase.text.endswith(("?", "!")):
        return False
    return sum(word.istitle() for word in phrase.text.split()) > 1


def _scare_quote(phrase: Phrase) -> bool:
    """Tells whether the writer holds it at a distance: `the so-called “audit”`, `their “expert”`."""
    if phrase.cited:
        return False
    # A shorter saying is left to be confirmed if its source has it, since it draws no comment otherwise.
    if _LONGEST_NAME < phrase.size <= LONGEST_POSITION and LABELS_A_POSITION.match(phrase.after):
        return phrase.tie in (None, Tie.LOOSE)
    if phrase.size <= _LONGEST_TERM and phrase.follows(_DISTANCING):
        return phrase.size <= _LONGEST_NAME or (phrase.capitalized and phrase.size <= _LONGEST_TERM)
    return phrase.size < _LONGEST_NAME and phrase.follows(_DOUBTING) and not phrase.spoken


def _as_words(phrase: Phrase) -> bool:
    """Tells whether the sentence is about the words themselves: `the term “vessel”`."""
    if phrase.cited or phrase.size > _LONGEST_NAME:
        return False
    return phrase.follows(_AS_WORDS) or bool(_AS_WORDS_AFTER.match(phrase.after))


_KINDS: tuple[Callable[[Phrase], bool], ...] = (_defined, _title, _scare_quote, _as_words)


@lru_cache(maxsize=1 << 13)
def is_term(phrase: Phrase) -> bool:
    """Tells whether words in quotation marks are the writer's own, and so are not to be looked for in a source."""
    return phrase.size > 0 and any(kind(phrase) for kind in _KINDS)

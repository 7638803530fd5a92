"""Sorts English words into the few classes that comparing a quotation needs. Every word here is a key."""

import re
from collections.abc import Iterable
from functools import lru_cache

_COMMON = """a about after all also am an and any are as at be because been before being both but by can could did do
does each either even for from had has have he her here hers herself him himself his how i if in into is it its itself
may me might more most must my no nor not of on one only or other our out over s shall she should so some such than
that the their them themselves then there these they this those thus to under up upon us very was we were what when
where whether which while who whom whose why will with within would you your"""
COMMON = frozenset(_COMMON.split())
"""Words that stand in every passage, so that sharing them shows nothing."""

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
TENS = {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
NUMBER_WORDS = {word: value for value, word in enumerate(_UNITS.split())} | TENS | SCALES

_IRREGULAR = """be am is are was were been being|have has had having|do does did done doing|go goes went gone
arise arose arisen|bear bore borne born|become became|begin began begun|bind bound|break broke broken|bring brought
build built|buy bought|catch caught|choose chose chosen|come came|deal dealt|die dying|draw drew drawn|drive drove
eat ate|fall fell|feel felt|fight fought|find found|flee fled|fly flew flown|forbid forbade|forget forgot
get got gotten|give gave|grow grew|hang hung|hear heard|hide hid|hold held|keep kept|know knew|lay laid|lead led
leave left|lend lent|lie lay lain lying|lose lost|make made|mean meant|meet met|mislead misled|pay paid|plead pled
ride rode|rise rose|run ran|say said|see saw|seek sought|sell sold|send sent|shoot shot|sit sat|sleep slept
speak spoke spoken|spend spent|stand stood|steal stole stolen|strike struck stricken|swear swore sworn|take took
teach taught|tell told|think thought|throw threw|undertake undertook|understand understood|uphold upheld
wear wore worn|win won|withdraw withdrew|withhold withheld|write wrote written|man men|woman women|person people
child children|foot feet|life lives|wife wives"""
_BASES = {form: forms.split()[0] for forms in re.split(r"[|\n]", _IRREGULAR) for form in forms.split()}
_INFLECTION = re.compile(r"(?<=..)(?:ies|ied|ings?|ed|(?<!s)s)$")
_LAST_LETTER = re.compile(r"(?<=..)[ey]$|(?<=..([^s]))\1$")
"""A letter that an ending drops or doubles."""


def word_set(words: str) -> frozenset[str]:
    """Returns the words of a list that is written with spaces."""
    return frozenset(words.split())


def is_number(word: str) -> bool:
    """Tells whether a word is a number, in figures or in letters."""
    return word.lstrip(".")[:1].isdigit() or word in NUMBER_WORDS


def telling(words: Iterable[str]) -> list[str]:
    """Returns the words that are not common."""
    return [word for word in words if word not in COMMON]


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """Returns what the tenses and numbers of a word have in common: "denies" and "deny" are both `den`."""
    return _LAST_LETTER.sub("", _INFLECTION.sub("", _BASES.get(word, word))) if word.isalpha() else word

"""Tells the words of a citation from the sentence around it."""

import re
from functools import lru_cache

from engine.text.words import ABBREVIATIONS
from parsers.authorities import tables

SIGNAL = re.compile(
    r"(?:\b(?:but )?(?:see,? also|see generally|see|cf\.?|accord|compare|contra)(?:,? e\. ?g\.)?|\be\. ?g\.)[,:]? $",
    re.I,
)
_OPENERS = """see cf but accord compare contra also generally e.g in under as and or because while although when since
like unlike both thus however here moreover indeed the that this with per quoting citing following after before id
ibid first second third finally similarly likewise further furthermore accordingly therefore yet so if by from applying
nor neither even then now again instead rather consider cited amendment clause court’s circuit’s court's circuit's
whether unless until where whereas despite given notably specifically additionally importantly recently later
consequently hence nevertheless nonetheless conversely distinguishing discussing overruling contrast pursuant
available ultimately next lastly meanwhile though although once only"""
OPENERS = frozenset(_OPENERS.split())
"""These words lead up to a name, and are capitalised only because they begin a sentence."""
_SMALL = """a an the and but or nor of in on at to for from by with as into over under upon via v. vs. & et al. de la
von van der du between after before against about through without within among per than ed. eds. pt. ch. vol. no. — –"""
SMALL_WORDS = frozenset(_SMALL.split())
"""A title leaves these words in lower case."""
MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:[a-z]{0,6})\.?"
_NEVER_FIRST = OPENERS - {"the", "first", "second", "third"}
_WHOLE_WORDS = frozenset({"Court.", "Act.", "Rule.", "State.", "Code.", "Board.", "Id.", "Ibid.", "II.", "IV.", "VI."})
_STYLES = frozenset({"Sen.", "Sens.", "Reps.", "Prof.", "Gov.", "Ste.", "Ave.", "Blvd.", "Det.", "Sgt.", "Subcomm."})
POSTAL_ADDRESS = re.compile(r"[a-z]{2}, [A-Z]{2} \d{5}\b|\b(?:Tel|Fax|Phone)\b")
_STANDS_ALONE = re.compile(r"(?:[.;:?!”\"(\[]|\b(?:quoting|citing|quoted in|cited in|with|and))\W{0,3}$")
_LONGEST_INDENT = 12
_LONGEST_TITLE = 320
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}


def arabic(number: str) -> str:
    """Returns a Roman numeral in figures, and any other number as it is."""
    if not number or not set(number.upper()) <= _ROMAN.keys():
        return number
    values = [_ROMAN[letter] for letter in number.upper()]
    return str(sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)))


@lru_cache(maxsize=1 << 12)
def ends_sentence(word: str) -> bool:
    """Returns whether a word's last character is a full stop that belongs to no known abbreviation."""
    if not word.endswith("."):
        return False
    stem = word[:-1]
    if word in _WHOLE_WORDS or not stem[-1:].isalpha():
        return True
    if stem[0].isupper() and (len(stem) <= 2 or (stem.istitle() and not re.search("[aeiouy]", stem.lower()))):
        return False
    known = (
        stem.lower() in ABBREVIATIONS or word in _STYLES or word in SMALL_WORDS or tables.is_abbreviation(word.title())
    )
    return not (known or "." in stem or (word[0].isupper() and word.lower() in tables.title_abbreviations()))


def opens_paragraph(text: str, at: int) -> bool:
    """Returns whether nothing but an indent or a note's number stands before an offset."""
    return at < _LONGEST_INDENT and not re.search(r"[^\W\d]", text[:at])


def stands_alone(text: str, at: int) -> bool:
    """Returns whether an offset is where a citation sentence or clause could begin."""
    floor = max(0, at - 24)
    if opens_paragraph(text, at) or SIGNAL.search(text, floor, at):
        return True
    word = text[floor:at].rstrip().rpartition(" ")[2]
    shortened = word.endswith(".") and word[0].isupper() and not ends_sentence(word)
    return not shortened and bool(_STANDS_ALONE.search(text, floor, at))


def title_start(text: str, end: int, *, any_words: bool = False) -> int:
    """Returns where the run of names and title words that ends at an offset begins, or that offset if there is none.

    `any_words` reads back to the start of the clause, for a title that is not capitalised.
    """
    floor = max(0, end - _LONGEST_TITLE)
    at, start, depth, quoted = end, end, 0, False
    for token in reversed(text[floor:end].split(" ")[bool(floor) :]):
        stop, at = at, at - len(token) - 1
        word = token.strip('()[],“”"‘’')
        if not word:
            continue
        closes = token.rstrip(",").endswith(("”", '"'))
        bare = token.rstrip('”"’)]')
        if stop < end and (token.endswith(";") or ends_sentence(bare) or SIGNAL.match(token.lstrip("(") + " ")):
            break
        if stop < end and closes and bare.endswith((".", "?")):
            break
        depth += token.count(")") - token.count("(")
        quoted = (quoted or closes) and not token.lstrip("(").startswith(("“", '"'))
        titled = not word[0].islower() or word[1:] != word[1:].lower()
        if not (titled or any_words or quoted or depth > 0 or word in SMALL_WORDS):
            break
        if titled and not quoted and depth <= 0:
            start = at + 1 + (depth < 0)
        if depth < 0:
            break
    return _past_openers(text, start, end)


def _past_openers(text: str, start: int, end: int) -> int:
    words = text[start:end].split(" ")
    for word in words:
        if word and word.rstrip(".,:").lower() not in _NEVER_FIRST and word not in SMALL_WORDS:
            break
        start += len(word) + 1
    return min(start, end)

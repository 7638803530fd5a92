"""Tells when a few words in quotation marks may be the writer's own, though their sentence has a citation."""

import re

from parsers.brief.claimants import SPEAKS, is_law
from parsers.brief.prose import Cited
from parsers.brief.speech import SAYING
from parsers.brief.surroundings import Surroundings

LABELS_A_POSITION = re.compile(
    r" (?:approach|argument|attitude|mentality|rationale|logic|tactics?|strategy|game|scenario"
    r"|situation|stance|excuse)\b"
)
"""A saying before one of these nouns is the writer's name for a position: `a “no harm, no foul” approach`."""
LONGEST_SAYING = 5
"""Words within which a phrase may be a common saying."""
LONGEST_POSITION = 8
"""The same, where the phrase is plainly the name of a position."""
_POINTS_AT = re.compile(r"(?i)(?:\b(?:this|these|those|such|any|no)|['’]s|s['’]) $")
_CHARACTERIZES = re.compile(
    r"(?i)\b(?:(?:this|it|case) (?:is|was|presents) (?:not |hardly |never |simply )*an? "
    r"|(?:kind|sort|case|game) of |proverbial |classic |so to speak,? )$"
)
_OPERATIVE = re.compile(
    r"(?i)(?:shall|may|must|should|all|any|every|only|never|no|not"
    r"|(?:reckless|willful|knowing|intentional|negligent|wanton|malicious|deliberate|material)(?:ly)?)[,.]?"
)
"""Words that a lawyer quotes alone because the source has them, and never as a scare quote."""
_CLAUSE = 40
"""Characters before a quotation within which a verb of saying governs it."""
_LONGEST_LABEL = 2
"""Words within which a phrase that the writer points at, or sums a case up with, may be a mere label."""
_SHORTEST_WORD = 3
"""Letters, below which a lone word is only being spelled out."""


def may_be_the_writers(near: Surroundings, cited: Cited) -> bool:
    """Tells whether nobody is said to have spoken the words, and nothing else shows that they are the source's."""
    size, clause = len(near.words.split()), near.lead_text[-_CLAUSE:]
    altered = "[" in near.words and not cited.scanned.signal
    position = LABELS_A_POSITION.match(near.until(near.stop))
    if size > (LONGEST_POSITION if position else LONGEST_SAYING) or altered or _OPERATIVE.fullmatch(near.words):
        return False
    if SAYING.search(clause) or (near.words.endswith(",") and SPEAKS.match(near.until(near.stop))):
        return False
    labelled = _POINTS_AT.search(clause) or (_CHARACTERIZES.search(clause) and not is_law(cited))
    if position or (labelled and size <= _LONGEST_LABEL):
        return True
    # A statute is cited for its very terms, where a case or the record is as often cited for the point alone.
    enacted = is_law(cited) and not (cited.scanned.signal or cited.scanned.textual)
    return size == 1 and not (enacted and len(near.words) >= _SHORTEST_WORD)

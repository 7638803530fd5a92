"""Tells when a figure that the record does not give may have been worked out from those that it does."""

import re
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from engine.advice.figures import INTERVAL
from engine.advice.measures import LENGTHS, Figure, Measure
from engine.advice.nouns import synonyms

_BEFORE, _AFTER = 50, 100
"""Characters on either side of a figure, or of "the next day", that say what it is."""
_NARRATIVE = 700
"""Characters after a date in which "the next day" may still count from it."""
_COMPARED = 300
"""Characters between two figures of which a writer may give the difference without saying so."""
_DAYS_COUNTED = 14
"""How far from a stated date "the next day" or "a week later" may lead."""
_MOST_TERMS = 30
"""Figures among which a sum is looked for. A page with more is a table, from which anything can be added up."""
_DATE_PARTS = (LENGTHS["year"], LENGTHS["month"], LENGTHS["day"])
_TOTAL = re.compile(
    r"\b(?:total\w*|in all|altogether|together|combined|aggregat\w+|sum|averag\w+|remain\w+|net|balance|difference"
    r"|increase\w*|decrease\w*|cumulative\w*|collectively)\b",
    re.I,
)
_RELATIVE_DAY = re.compile(
    r"\b(?:(?:next|following|previous|prior)\s+(?:day|morning|night|evening|week|month|year|\w+day)|yesterday|tomorrow"
    r"|(?:day|night|week|month|year)s?\s+(?:later|earlier|after|before))\b",
    re.I,
)
_RELATIVE_TIME = re.compile(r"(?:minute|hour)s?\s+(?:later|earlier|after|before)")
_COMPARATIVE = re.compile(r"\s+(?:more|less|fewer|longer|shorter|higher|lower|older|younger|above|below)\b", re.I)
_RATE = re.compile(r"\s+(?:per|an?|each|every)\s+(hour|day|week|month|quarter|year)\b", re.I)


class Written(NamedTuple):
    """Holds a figure with the text in which it stands."""

    text: str
    figure: Figure

    def near(self, pattern: re.Pattern[str], before: int, after: int) -> bool:
        """Tells whether a pattern stands within so many characters of the figure."""
        return bool(pattern.search(self.text, max(0, self.figure.span.start - before), self.figure.span.end + after))

    def followed_by(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Returns a pattern's match straight after the figure."""
        return pattern.match(self.text, self.figure.span.end)


def may_be_inferred(ours: Written, theirs: Written, cited: Sequence[Figure], bears: Callable[[str], bool]) -> bool:
    """Tells whether the brief's figure may follow from the cited ones, although one of them differs from it.

    `bears` tells whether some words of the source bear on the brief's sentence.
    """
    if ours.figure.measure is Measure.DATE:
        return _counted_in_words(ours.figure, theirs, bears) or _date_and_period(ours.figure, cited)
    if ours.figure.measure is Measure.TIME:
        return theirs.near(_RELATIVE_TIME, _AFTER, _AFTER)
    return _said_to_be_derived(ours, theirs) or _arithmetic(ours, theirs.figure, cited)


def _counted_in_words(date: Figure, theirs: Written, bears: Callable[[str], bool]) -> bool:
    """Tells whether the source puts the sentence's event on "the next day", or the like, from a date nearby."""
    parts = zip(date.parts, theirs.figure.parts, _DATE_PARTS, strict=True)
    days = sum((mine - other) * size for mine, other, size in parts if mine and other)
    if date.parts[-1] and abs(days) > _DAYS_COUNTED:
        return False
    text, (start, end) = theirs.text, theirs.figure.span
    counted = _RELATIVE_DAY.finditer(text, max(0, start - _AFTER), end + _NARRATIVE)
    return any(bears(text[max(0, each.start() - _BEFORE) : each.end() + _AFTER]) for each in counted)


def _date_and_period(date: Figure, cited: Sequence[Figure]) -> bool:
    """Tells whether a date lies a cited period away from a cited date. A day is known only as an anniversary."""
    year, month, day = date.parts
    if not year:
        return False
    periods = [each.value * LENGTHS[each.unit] / LENGTHS["month"] for each in cited if each.measure is Measure.PERIOD]
    anchors = [each.parts for each in cited if each.measure is Measure.DATE and each.parts[0]]
    anchors = [at for at in anchors if not day or at[1:] == (month, day)]
    apart = (abs(12 * (year - (at[0] or 0)) + (month - at[1] if month and at[1] else 0)) for at in anchors)
    return any(abs(months - period) < (1 if month else 12) for months in apart if months for period in periods)


def _said_to_be_derived(ours: Written, theirs: Written) -> bool:
    """Tells whether the brief alone calls its figure a total, an interval or a difference, or gives another rate."""
    rates = [found[1].lower() if (found := each.followed_by(_RATE)) else "" for each in (ours, theirs)]
    return (
        (ours.near(_TOTAL, _BEFORE, _BEFORE // 2) and not theirs.near(_TOTAL, _AFTER, _AFTER))
        or any(ours.followed_by(each) and not theirs.followed_by(each) for each in (INTERVAL, _COMPARATIVE))
        or (all(rates) and rates[0] != rates[1])
    )


def _arithmetic(ours: Written, rival: Figure, cited: Sequence[Figure]) -> bool:
    """Tells whether adding, subtracting or multiplying the cited figures gives the brief's."""
    figure = ours.figure
    by_a_margin = ours.text[: figure.span.start].endswith(" by ")
    like = [each for each in cited if each.comparable(figure) and each.unit in synonyms(figure.unit)]
    if len(like) > _MOST_TERMS:
        return True
    pairs = [*combinations(like, 2)]
    reached = [sum(each.value for each in like), *(a.value + b.value for a, b in pairs)]
    reached += [
        abs(a.value - b.value) for a, b in pairs if by_a_margin or abs(a.span.start - b.span.start) <= _COMPARED
    ]
    others = [each for each in cited if each is not rival]
    if figure.measure is Measure.AMOUNT:
        reached += [rival.value * each.value for each in others if each.measure in (Measure.COUNT, Measure.PERIOD)]
    elif figure.measure is Measure.COUNT and not rival.listed:  # three men and four women are seven people
        beside = [each for each in others if abs(each.span.start - rival.span.start) <= _COMPARED]
        reached += [rival.value + each.value for each in beside if each.measure in (Measure.COUNT, Measure.NUMBER)]
        reached += [abs(rival.value - each.value) for each in beside if each.measure is Measure.NUMBER]
    return any(abs(each - figure.value) < 0.005 for each in reached)

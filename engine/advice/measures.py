"""Holds a figure, and tells when one bears out another or contradicts it."""

from dataclasses import dataclass
from enum import StrEnum

from engine.advice.nouns import synonyms
from engine.model.values import Span

LENGTHS = {"second": 1 / 86400, "minute": 1 / 1440, "hour": 1 / 24, "day": 1.0, "week": 7.0}
LENGTHS |= {"month": 365.25 / 12, "year": 365.25, "decade": 3652.5}
"""In days."""
_LIKE_SIZE = 5
"""Periods in different units are about different things once one is this many times the other."""
_ROUNDED_DOWN = 0.75
"""The least share of a source's "more than" that a writer who rounds it down would give."""


class Measure(StrEnum):
    """Says what kind of thing a figure gives."""

    AMOUNT = "amount"
    PERCENTAGE = "percentage"
    DATE = "date"
    TIME = "time"
    PERIOD = "period"
    COUNT = "count"
    NUMBER = "number"
    """A number with nothing to say what it counts, such as a witness's "Twelve."."""


class Bound(StrEnum):
    """Says that a figure is only a limit, as in "more than ten" and "within ten days"."""

    LEAST = "least"
    MOST = "most"


@dataclass(frozen=True, slots=True)
class Figure:
    """Holds one figure of a text."""

    measure: Measure
    span: Span
    parts: tuple[float | None, ...]
    """A year, month and day; a time's half of the day and its minutes; or one number. None is a part not given."""
    unit: str = ""
    """A currency's sign, a period's unit, or the stem of what is counted."""
    reach: tuple[float, float] = (0, 0)
    """How far below and above its last part the truth may lie, as with "about ten" and "$1.2 million"."""
    bound: Bound | None = None
    listed: bool = False
    """The text lists so many things, and gives no number."""

    @property
    def value(self) -> float:
        """Returns the last part, which is the only one of a quantity."""
        return self.parts[-1] or 0

    def states(self, other: "Figure") -> bool:
        """Tells whether this figure bears out another: they agree, and this one gives the other's finest part."""
        if self.measure is Measure.DATE and other.measure is Measure.DATE:
            finest = max(at for at, part in enumerate(other.parts) if part is not None)
            return self.parts[finest] is not None and self._agrees(other)
        if Measure.NUMBER in (self.measure, other.measure) or self.measure is other.measure is Measure.COUNT:
            hour = (other.value // 60 or 12,) if other.measure is Measure.TIME else other.parts
            return (self.parts == hour and not self.listed) or (self.comparable(other) and self._agrees(other))
        return self.comparable(other) and self._agrees(other)

    def contradicts(self, other: "Figure") -> bool:
        """Tells whether another figure would misreport this one, if both were about one thing."""
        return self.comparable(other) and not self._agrees(other)

    def comparable(self, other: "Figure") -> bool:
        """Tells whether two figures are of one kind, and count the same thing."""
        if self.measure is other.measure is Measure.COUNT:
            return other.unit in synonyms(self.unit)
        if self.measure is other.measure is Measure.PERIOD and self.unit != other.unit:
            shorter, longer = sorted(each.value * LENGTHS[each.unit] for each in (self, other))
            return longer < _LIKE_SIZE * shorter
        return (self.measure, self.unit) == (other.measure, other.unit)

    def _agrees(self, other: "Figure") -> bool:
        pairs = list(zip(self.parts, other.parts, strict=True))
        if any(None not in pair and pair[0] != pair[1] for pair in pairs[:-1]):
            return False
        if None in pairs[-1]:
            return True
        mine, theirs = (LENGTHS[each.unit] if each.measure is Measure.PERIOD else 1 for each in (self, other))
        # Whoever turns days into months rounds to the nearest month.
        slack = max(mine, theirs) / 2 if mine != theirs else 1e-6
        above = (self.value - self.reach[0]) * mine > (other.value + other.reach[1]) * theirs + slack
        below = (self.value + self.reach[1]) * mine < (other.value - other.reach[0]) * theirs - slack
        if other.bound is Bound.LEAST:
            understated = self.bound is Bound.LEAST and other.value * theirs < _ROUNDED_DOWN * self.value * mine
            return not below and not understated
        # Two upper limits, such as deadlines, must be the same.
        return not above and (not below or (other.bound is Bound.MOST and self.bound is None))

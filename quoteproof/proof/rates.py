"""Gives a count out of a set, with bounds that say how little a small set proves."""

from math import sqrt
from statistics import NormalDist

from engine.model.values import Value

_Z = NormalDist().inv_cdf(0.975)


class Rate(Value, frozen=True):
    count: int
    size: int
    rate: float
    low: float
    high: float
    """With `low`, the 95% Wilson score interval."""

    def __str__(self) -> str:
        return f"{self.count} of {self.size}, {self.rate:.1%} ({self.low:.1%} to {self.high:.1%})"


def rate(count: int, size: int) -> Rate | None:
    """Returns a rate, or None when nothing was measured, which is not a rate of zero."""
    if not size:
        return None
    centre = (count + _Z**2 / 2) / (size + _Z**2)
    reach = _Z * sqrt(count * (size - count) / size + _Z**2 / 4) / (size + _Z**2)
    return Rate(count, size, *(round(min(1.0, max(0.0, x)), 4) for x in (count / size, centre - reach, centre + reach)))

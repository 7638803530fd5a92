"""Lists the periods, amounts and percentages in a sentence, which small models are poor at telling apart."""

from engine.advice.figures import figures as every_figure
from engine.advice.measures import Measure

_UNITS = {Measure.AMOUNT: "dollar", Measure.PERCENTAGE: "percent"}


def figures(text: str) -> set[tuple[float, str]]:
    """Returns each one's value and unit: "thirty (30) days" and "30-day" are both `(30, "day")`."""
    found = (each for each in every_figure(text) if each.measure in (*_UNITS, Measure.PERIOD))
    return {(each.value, _UNITS.get(each.measure, each.unit)) for each in found}

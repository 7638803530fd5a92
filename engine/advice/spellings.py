"""Makes small patterns that lead to a figure in a long source, so that few places need to be read closely."""

from engine.advice.figures import CLOCK, MONTHS, NUMBERS
from engine.advice.measures import LENGTHS, Figure, Measure
from engine.advice.nouns import synonyms

_SIGNS = {
    Measure.AMOUNT: r"[$£€]|[Dd]ollar|DOLLAR|cents",
    Measure.PERCENTAGE: r"%|[Pp]er ?cent",
    Measure.TIME: f"(?i:{CLOCK.pattern})",
    Measure.PERIOD: "|".join(each for unit in LENGTHS for each in (unit, unit.upper())),
    Measure.DATE: "|".join([*(month[:3] for month in MONTHS), *map(str.upper, MONTHS), r"\d[/.-]\d\d?[/.-]\d|\d/\d"]),
}


def signs(figure: Figure) -> str:
    """Returns a pattern for characters that stand in or beside any figure of the same kind."""
    if figure.measure is Measure.COUNT:
        return f"(?i:{'|'.join(sorted(synonyms(figure.unit)))})"
    if figure.measure is Measure.DATE and not figure.parts[1]:
        return r"(?:1[6-9]|20)\d\d"
    return _SIGNS[figure.measure]


def spellings(figure: Figure) -> str:
    """Returns a pattern for some characters that a figure has however it is written."""
    if figure.measure is Measure.DATE:
        year, month, day = (int(part or 0) for part in figure.parts)
        if not month:
            return str(year)
        name = MONTHS[month - 1][:3]
        return f"{name}|{name.upper()}|{month}[/.-]0?{day or ''}"
    value = figure.value // 60 or 12 if figure.measure is Measure.TIME else figure.value
    while value >= 1000:
        value //= 1000
    leading = {int(value), int(value // 100) or int(value // 10 * 10)}
    words = [each for word, number in NUMBERS.items() if number in leading for each in (word, word.title())]
    digits = {int(value), int(figure.value)} if figure.measure is not Measure.TIME else {int(value), int(value) + 12}
    return rf"\b(?:{'|'.join([*words, *map(str, sorted(digits))])})(?!\d|[a-z]{{3}})"

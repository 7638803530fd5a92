"""The periods, amounts and percentages in a sentence, which small models are poor at telling apart."""

import re

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_SMALL.split())} | {w: 10 * n for n, w in enumerate(_TENS.split(), 2)}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_TERM = rf"(?:\d+(?:,\d{{3}})*(?:\.\d+)?|(?:{'|'.join([*_VALUES, *_SCALES])})\b)"
_NUMBER = rf"{_TERM}(?:[ -](?:and (?=[a-z]))?(?!\d){_TERM}){{0,6}}"
_FIGURE = re.compile(
    rf"\$ ?(?P<sum>{_NUMBER})|\b(?P<count>{_NUMBER})\)?[ -]?(?:(?:calendar|business|court|working|full) )?"
    r"(?P<unit>%|(?:hour|day|week|month|year|dollar|per ?cent)(?=s?\b))"
)
_UNITS = {"%": "percent", "per cent": "percent", None: "dollar"}


def figures(text: str) -> set[tuple[float, str]]:
    """However they are written: "thirty (30) days" and "30-day" are both `(30, "day")`."""
    return {
        (_value(found["sum"] or found["count"]), _UNITS.get(found["unit"], found["unit"]))
        for found in _FIGURE.finditer(text.lower())
    }


def _value(number: str) -> float:
    total, group = 0.0, 0.0
    for word in re.split(r"[ -](?:and )?", number.replace(",", "")):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        else:
            group += _VALUES[word] if word in _VALUES else float(word)
    return total + group

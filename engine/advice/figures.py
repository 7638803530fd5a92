"""Reads the amounts, dates, times, periods and counts in a text, however they are written."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property

from engine.advice.measures import LENGTHS, Bound, Figure, Measure
from engine.model.values import Span
from engine.quotes.lexicon import COMMON, NUMBER_WORDS, SCALES, TENS, stem
from engine.text.words import MASK

_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_MONTH_NAMES = "January February March April May June July August September October November December"
MONTHS = tuple(_MONTH_NAMES.split())
_MONTH_KEYS = frozenset({"sept", *(name for month in MONTHS for name in (month.lower(), month[:3].lower()))})
NUMBERS = {word: value for word, value in NUMBER_WORDS.items() if word not in SCALES}
_DAYS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30, "twenty": 20, "thirty": 30}
_SCALES = SCALES | {"dozen": 12}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "b": 10**9, "bn": 10**9}
_ROUGHLY = 0.12
"""How far "about" reaches on either side, as a share of the figure."""
_ROUNDED_AWAY = 0.499
"""Just under a half, so that neighbouring whole numbers never meet."""
_ROUGH_MINUTES = 20
_HALF_A_DAY = 720
_NEAR = 48
"""Characters on either side of a number in which its hedge, unit or noun stands."""
_PLAIN = str.maketrans(dict.fromkeys(f"\n\t\u00a0\u2009\u200b\u202f{MASK}", " ") | dict.fromkeys("‐‑–", "-"))
_PLAIN |= str.maketrans({"ſ": "s", "ı": "i", "İ": "I"})
"""Spaces and hyphens of every kind, and the letters that a pattern takes for others but `lower` does not."""
_ANY_CASE = re.IGNORECASE | re.ASCII
"""Every word that is looked for is English, and Unicode's cases would take twice as long to compile."""
CLOCK = re.compile(
    r"\d:\d|(?<![a-z])[ap]\.? ?m\b|clock|noon|midnight|morning|evening|\d{4} +h|[ -](?:fift|thir|fort)", _ANY_CASE
)
"""Every time has this in it. It is far quicker to look for than the time itself."""
_PLURALS = frozenset({"people", "men", "women", "children", "feet", "policemen", "lbs", "mph", "ft", "kg", "mg"})
_NOT_NOUNS = frozenset({"always", "sometimes", "perhaps", "towards", "afterwards", "besides", "whereas", "upstairs"})
INTERVAL = re.compile(
    r"\s+(?:later|earlier|after|before|ago|prior|since|apart|late|early|old|from|of \w+ing)\b|-old\b", re.I
)
"""Follows a period that is counted from something, and so is often worked out from two dates."""
_GRAMMAR = COMMON - {"other", "more", "such"}
"""Words that cannot stand between a number and what it counts."""


class _Patterns:
    """Holds the patterns, which are compiled only for a brief that needs them."""

    def __init__(self) -> None:
        units, tens = "|".join(word for word in NUMBERS if word not in TENS), "|".join(TENS)
        small = rf"(?:(?:{tens})(?:(?:- *| +)(?:{'|'.join(list(NUMBERS)[1:10])}))?|{units})\b"
        scale = rf"[ -]+(?:{'|'.join(_SCALES)})\b"
        digits = r"\d{1,15}(?:,\d{3}(?!\d))*(?:\.\d+)?"
        starts = "|".join({*NUMBERS, *_DAYS, *_MONTH_KEYS, "noon", "midnight", "half", "twice"})
        self.start = re.compile(rf"[$£€]|(?<![\w.,/:])(?:\d|(?:{starts})\b|an? (?=[dhmtwy]))")
        self.numeric_date = re.compile(
            r"(?:(?P<iso>\d{4})-)?(?P<month>1[0-2]|0?[1-9])(?P<mark>[/.-])(?P<day>3[01]|[12]\d|0?[1-9])"
            r"(?:(?P=mark)(?P<year>\d{4}|\d\d))?(?![\w/]|[.-]\d)"
        )
        self.number = re.compile(
            rf"(?P<sign>[$£€] *)?(?P<number>(?:{digits}|{small}|an?(?={scale}))"
            rf"(?:{scale}(?:,? +(?:and +)?{small})?)*)(?(sign)(?P<short>(?:k|mm?|bn?)\b)?)"
            rf"(?P<half>(?: +and +(?:a|one)[ -]half| 1/2| ?½))?(?: +\(\$?{digits}%?\))?(?![\w/]|[:.-]\d|\(\w\))",
            _ANY_CASE,
        )
        self.unit = re.compile(
            r" *(?P<percent>%|per ?cent\b)|[ -]+(?:(?P<money>dollar|cent)s?\b|"
            r"(?:(?:calendar|business|court|work(?:ing)?|full|consecutive|straight|more|additional) +)?"
            rf"(?P<period>{'|'.join(LENGTHS)})s?\b)",
            _ANY_CASE,
        )
        self.one_period = re.compile(rf"(?P<half>half +)?an? +(?P<period>{'|'.join(list(LENGTHS)[2:])})\b", _ANY_CASE)
        self.noun = re.compile(
            r"(?P<share> +(?:out +)?of +(?:the|its|his|her|their)?(?: *\w+(?= \w+s\b))?)?"
            r"(?P<words>(?:[ -]+[a-z]+){1,4})",
            _ANY_CASE,
        )
        self.hedge = re.compile(
            r"\b(?:(?P<rough>about|approx\w*\.?|around|roughly|some|nearly|almost|close to|maybe)|"
            r"(?P<most>(?:no|not) more than|less than|fewer than|up to|under|at most|within|as m(?:uch|any) as"
            r"|maximum of|not (?:to )?exceed(?:ing)?)|"
            r"(?P<least>(?:no|not) (?:less|fewer) than|more than|over|at least|exceed\w*|in excess of|upwards? of)) +$",
            _ANY_CASE,
        )
        self.label = re.compile(
            r"(?:[§¶#] *|\w-|[\w)]\(|\b(?:no|nos|page|line|paragraph|section|"
            r"rule|exhibit|count|chapter|part|note)s?\.? +"
            r"|[a-z,] +(?-i:[A-Z][a-z]+)\.? +)$",
            _ANY_CASE,
        )
        self.dated = re.compile(
            r"\b(?:in|on|of|by|since|until|from|through|during|dated|early|late|mid)[ -]+$", _ANY_CASE
        )
        self.lasting = re.compile(
            r"\b(?:for|after|within|than|over|about|nearly|almost|approximately|least) +$", _ANY_CASE
        )
        self.timed = re.compile(r"\b(?:at|about|around|approximately|by|until|before|after|and|to) +$", _ANY_CASE)
        self.asked = re.compile(r"\bhow many((?: +[a-z]+){1,4})[^?]*\?\W*(?:A\W+)?(?:\w+\W+){0,3}$", _ANY_CASE)
        self.range = re.compile(r" *(?:to|or|-) *$")

    @cached_property
    def named_date(self) -> re.Pattern[str]:
        names = [*MONTHS, "Sept", *(month[:3] for month in MONTHS)]
        month = rf"(?-i:{'|'.join([*names, *map(str.upper, MONTHS)])})\b"
        ordinal = "|".join(word for word in _DAYS if word not in TENS)
        day = rf"(?:[0-3]?\d(?:st|nd|rd|th|d)?|(?:twenty[- ]|thirty[- ])?(?:{ordinal}))\b(?![:,.]\d)"
        year = r"(?:1[6-9]|20)\d\d\b"
        return re.compile(
            rf"(?:(?P<before>{day}) +(?:day +)?(?:of +)?)?(?P<month>{month})"
            rf"(?:\.? +(?:the +)?(?P<day>{day})(?: *(?:-|and|or|to|through) *(?P<last>{day})(?=[,.;]| +\d| *$))?)?"
            rf"(?:[.,]? +(?:of +)?(?P<year>{year}))?",
            _ANY_CASE,
        )

    @cached_property
    def time(self) -> re.Pattern[str]:
        units = "|".join(list(NUMBERS)[1:13])
        return re.compile(
            rf"(?P<word>noon|midnight)\b|(?P<military>[01]\d|2[0-3])(?P<past>[0-5]\d) +h(?:ou)?rs\b|"
            rf"(?P<hour>[0-2]?\d|{units})(?:(?P<mark>[:.])(?P<minute>[0-5]\d)(?::[0-5]\d)?"
            r"|[ -](?P<spoken>fifteen|thirty|forty-five))?(?P<clock> +o['’]clock)?"
            r"(?: *(?P<half>[ap])\.? ?m\b\.?| +(?:in the|that) (?P<when>morning|afternoon|evening))?(?![\w:])",
            _ANY_CASE,
        )


_patterns = cache(_Patterns)


def figures(text: str, span: Span | None = None) -> list[Figure]:
    """Returns the figures that begin in a span of a text, or in the whole of it, in order."""
    start, end = span or (0, len(text))
    offset = max(0, start - 3 * _NEAR)
    piece = text[offset : end + 2 * _NEAR].translate(_PLAIN)
    lowered = piece.lower()
    found: list[Figure] = []
    at = max(0, start - _NEAR - offset)
    while opening := _patterns().start.search(lowered, at, end - offset + 3):
        read = next(filter(None, (list(reader(piece, opening.start())) for reader in _READERS)), [])
        at = read[-1].span.end if read else opening.end()
        if read and found and _patterns().range.fullmatch(piece, found[-1].span.end, read[0].span.start):
            found[-1], read[0] = _ranged(found[-1], read[0])
        found += read
    moved = (replace(each, span=Span(each.span.start + offset, each.span.end + offset)) for each in found)
    return [each for each in moved if start <= each.span.start < end]


def _ranged(low: Figure, high: Figure) -> tuple[Figure, Figure]:
    """Returns the ends of "three to five days", each of which reaches to the other."""
    if low.measure is not Measure.NUMBER or len(high.parts) > 1 or high.value <= low.value:
        return low, high
    width = high.value - low.value
    return replace(high, span=low.span, parts=low.parts, reach=(0, width)), replace(high, reach=(width, 0))


def _before(pattern: re.Pattern[str], text: str, at: int, width: int = _NEAR) -> re.Match[str] | None:
    return pattern.search(text, max(0, at - width), at)


def _named_date(text: str, at: int) -> Iterator[Figure]:
    named = not _MONTH_KEYS.isdisjoint(re.findall("[a-z]+", text[at : at + _NEAR].lower()))
    if not (found := _patterns().named_date.match(text, at) if named else None):
        return
    month = [name[:3] for name in MONTHS].index(found["month"][:3].title()) + 1
    year, day = int(found["year"]) if found["year"] else None, found["day"] or found["before"]
    # Alone, May or April may be a verb or a person.
    if day or year or (found["month"] in MONTHS and _before(_patterns().dated, text, at)):
        for each in (day, *filter(None, [found["last"]])):
            yield Figure(Measure.DATE, Span(*found.span()), (year, month, _day(each) if each else None))


def _day(written: str) -> int:
    if written[0].isdigit():
        return int(written.lower().rstrip("stndrh"))
    return sum(_DAYS[word] for word in re.split("[- ]", written.lower()))


def _numeric_date(text: str, at: int) -> Iterator[Figure]:
    if not (found := _patterns().numeric_date.match(text, at)):
        return
    written = found["iso"] or found["year"]
    if written or (found["mark"] == "/" and _before(_patterns().dated, text, at)):
        year = int(written) if written else None
        if year is not None and year < 100:
            year += 2000 if year < 50 else 1900
        yield Figure(Measure.DATE, Span(*found.span()), (year, int(found["month"]), int(found["day"])))


def _time(text: str, at: int) -> Iterator[Figure]:
    if not (found := _patterns().time.match(text, at) if CLOCK.search(text, at, at + _NEAR) else None):
        return
    said = (found["half"] or found["when"] or found["word"] or "").lower()
    timed = (found["mark"] == ":" or found["spoken"]) and _before(_patterns().timed, text, at)
    if not (said or found["clock"] or found["military"] or timed):
        return
    hour = _number(found["hour"] or found["military"] or "12")
    minutes = 60 * hour + _number(found["minute"] or found["past"] or found["spoken"] or "0")
    late = said not in ("a", "morning", "midnight") if said else None
    if hour > 12 or found["military"]:
        late = hour >= 12
    hedge = _before(_patterns().hedge, text, at)
    reach = _ROUGH_MINUTES if hedge else 0
    yield Figure(Measure.TIME, Span(*found.span()), (late, minutes % _HALF_A_DAY), reach=(reach, reach))


def _one_period(text: str, at: int) -> Iterator[Figure]:
    """Yields "a year" or "half an hour". It is always a rough measure, and "$50 an hour" is none."""
    found = _patterns().one_period.match(text, at)
    if found and (found["half"] or _before(_patterns().lasting, text, at) or INTERVAL.match(text, found.end())):
        value = 0.5 if found["half"] else 1.5 if text.startswith(" and a half", found.end()) else 1
        yield _hedged(
            text, Figure(Measure.PERIOD, Span(*found.span()), (value,), found["period"].lower(), (0.25, 0.25))
        )


def _twice(text: str, at: int) -> Iterator[Figure]:
    """Yields two times. "Twice as long" and "twice the price" count nothing."""
    if found := re.match(r"(?i)twice\b(?! (?:as|the|that|what|an?|his|her|its|their)\b)", text[at : at + _NEAR]):
        yield _hedged(text, Figure(Measure.COUNT, Span(at, at + found.end()), (2,), stem("times")))


def _quantity(text: str, at: int) -> Iterator[Figure]:
    patterns = _patterns()
    if not (found := patterns.number.match(text, at)):
        return
    written, end = found["number"].lower(), found.end()
    short = _SHORT_SCALES.get((found["short"] or "").lower(), 1)
    value = (_number(written) + (0.5 if found["half"] else 0)) * short
    rounding = _rounding(written, short)
    figure = _hedged(text, Figure(Measure.NUMBER, Span(at, end), (value,), reach=(rounding, rounding)))
    if found["sign"]:
        yield _rounded(replace(figure, measure=Measure.AMOUNT, unit=found["sign"][0]))
    elif unit := patterns.unit.match(text, end):
        yield _with_unit(replace(figure, span=Span(at, unit.end())), unit)
    elif re.fullmatch(r"(?:1[6-9]|20)\d\d", written) and _before(patterns.dated, text, at):
        yield Figure(Measure.DATE, figure.span, (value, None, None))
    elif _before(patterns.label, text, at) and not _before(patterns.hedge, text, at):
        return
    elif (following := patterns.noun.match(text, end)) and (noun := _plural(following["words"])):
        # In "five of the nine judges", the nine is a count too.
        span = figure.span if following["share"] else Span(at, following.start("words") + noun.end())
        yield replace(figure, measure=Measure.COUNT, span=span, unit=stem(noun[0].lower()))
    elif (asked := _before(patterns.asked, text, at, 3 * _NEAR)) and (noun := _plural(asked[1])):
        word = stem(noun[0].lower())
        period = next((name for name in LENGTHS if stem(name) == word), "")
        yield replace(figure, measure=Measure.PERIOD if period else Measure.COUNT, unit=period or word)
    else:
        yield figure


_READERS: tuple[Callable[[str, int], Iterator[Figure]], ...] = (
    _named_date,
    _numeric_date,
    _time,
    _one_period,
    _twice,
    _quantity,
)
"""The first that can read what stands at an offset has it."""


def _with_unit(figure: Figure, unit: re.Match[str]) -> Figure:
    if unit["percent"]:
        return _rounded(replace(figure, measure=Measure.PERCENTAGE))
    if unit["period"]:
        return replace(figure, measure=Measure.PERIOD, unit=unit["period"].lower())
    share = 0.01 if unit["money"].lower() == "cent" else 1
    reach = (figure.reach[0] * share, figure.reach[1] * share)
    return replace(figure, measure=Measure.AMOUNT, parts=(figure.value * share,), unit="$", reach=reach)


def _rounded(figure: Figure) -> Figure:
    """Returns a whole amount or percentage with room for the fraction that may have been rounded away."""
    reach = max(*figure.reach, _ROUNDED_AWAY if figure.value == int(figure.value) else 0)
    return replace(figure, reach=(reach, reach))


def _plural(words: str) -> re.Match[str] | None:
    """Returns the plural noun that a number counts, unless a word of grammar comes before it.

    Of two plurals in a row, as in "four sales agents", it is the second.
    """
    found = None
    for word in re.finditer(r"[A-Za-z]+", words):
        lower = word[0].lower()
        plural = lower in _PLURALS or (re.search(r"..[^sui]s$", lower) and lower not in _GRAMMAR)
        if found:
            return word if plural and lower not in _NOT_NOUNS else found
        if plural:
            found = word
        elif lower in _GRAMMAR:
            break
    return found


def _number(written: str) -> float:
    total, group = 0.0, 0.0
    for word in re.findall(r"[\d.]+|[a-z]+", written.lower().replace(",", "")):
        if _SCALES.get(word, math.inf) <= 100:
            group = (group or 1) * _SCALES[word]
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        else:
            group += float(word) if word[0].isdigit() else NUMBERS.get(word, 0)
    return total + group


def _rounding(written: str, short: int) -> float:
    """Returns how much "1.2 million" may have been rounded by. A number that is written out in full is exact."""
    number, _, scale = written.rpartition(" ")
    size = short if short > 1 else _SCALES.get(scale, 0)
    decimals = (number or scale).partition(".")[2]
    return float(size / 10 ** len(decimals) / 2) if size >= (_SCALES["million"] if short == 1 else 1) else 0


def _hedged(text: str, figure: Figure) -> Figure:
    """Returns a quantity with whatever the words before it allow for."""
    hedge = _before(_patterns().hedge, text, figure.span.start)
    if hedge is None:
        return figure
    if hedge["rough"]:
        reach = max(*figure.reach, _ROUGHLY * figure.value)
        return replace(figure, reach=(reach, reach))
    return replace(figure, bound=Bound(hedge.lastgroup or ""))

"""Tests that a figure is read as the same value however it is written."""

import random

import pytest

from engine.advice.figures import figures


def read(text):
    return [(each.measure.value, *each.parts, *filter(None, [each.unit])) for each in figures(text)]


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (("period", 10, "day"), "ten days|10 days|a ten-day wait|ten (10) business days|TEN DAYS|ten\ndays"),
        (("period", 2.5, "year"), "two and a half years|2.5 years|2½ years"),
        (("period", 0.5, "hour"), "half an hour"),
        (("date", 2021, 5, 3), "May 3, 2021|5/3/21|05/03/2021|2021-05-03|3 May 2021|the 3rd day of May, 2021|5-3-21"),
        (("date", None, 5, 3), "May 3|May 3rd|May third|the third of May|on 5/3|MAY 3"),
        (("date", 2021, 9, 21), "Sept. 21, 2021|September twenty-first, 2021|Sep 21 2021"),
        (("date", 2021, 5, None), "May 2021|May of 2021"),
        (("date", 2021, None, None), "in 2021"),
        (("time", True, 210), "3:30 p.m.|3:30PM|at 15:30|1530 hours|three-thirty in the afternoon"),
        (("time", True, 0), "noon|12 p.m."),
        (("time", None, 180), "three o’clock|at 3:00"),
        (("amount", 1500, "$"), "$1,500|$1500.00|fifteen hundred dollars|one thousand, five hundred dollars|$1.5k"),
        (("amount", 2_500_000, "$"), "$2.5 million|$2,500,000|$2.5M"),
        (("amount", 0.5, "$"), "fifty cents|$0.50"),
        (("percentage", 25), "25%|twenty-five percent|25 per cent"),
        (("count", 12, "crat"), "12 crates|twelve sealed crates|a dozen crates|How many crates came? A. Twelve."),
    ],
)
def test_every_spelling_gives_one_value(expected, spellings):
    assert {text: read(text) for text in spellings.split("|")} == {text: [expected] for text in spellings.split("|")}


@pytest.mark.parametrize(
    "text",
    [
        "She may march to Room 4 doors.",
        "Rule 12(b)(6) motions, § 1983 claims and No. 21-1234 filings",
        "April said that someone often attends tennis.",
        "COVID-19 cases",
        "twice a day",
        "9" * 5000,
    ],
)
def test_names_and_labels_are_no_figures(text):
    assert read(text) == []


def test_a_share_holds_two_counts():
    assert read("5 of the 15 clerks") == [("count", 5, "clerk"), ("count", 15, "clerk")]


@pytest.mark.parametrize(
    ("source", "brief", "agree"),
    [
        ("fourteen days", "two weeks", True),
        ("thirty days", "one month", True),
        ("ten days", "two weeks", False),
        ("$1,234,567", "$1.2 million", True),
        ("$1,234,567", "$1.4 million", False),
        ("$500.40", "$500", True),
        ("$501", "$500", False),
        ("81 clerks", "about 80 clerks", True),
        ("81 clerks", "more than 50 clerks", True),
        ("81 clerks", "more than 100 clerks", False),
        ("within 60 days", "within 90 days", False),
        ("three to five days", "four days", True),
        ("May 3", "May 3, 2021", True),
        ("May 3, 2020", "May 3, 2021", False),
        ("May 3, 2021", "in 2021", True),
        ("at 3:00", "3 p.m.", True),
        ("3 a.m.", "3 p.m.", False),
    ],
)
def test_a_source_bears_out_or_contradicts_a_figure(source, brief, agree):
    given, (stated,) = figures(source)[0], figures(brief)
    assert (given.states(stated), given.contradicts(stated)) == (agree, not agree)


def test_no_run_of_odd_words_breaks_the_reader():
    pieces = "fırst ſix mınutes İ May Sept. the of twenty- thirty a half and hundred $ % 0 31 5/3 12:45 1.5 ٣ p.m. to"
    draw = random.Random(1)
    for _ in range(500):
        text = "".join(draw.choice(pieces.split()) + draw.choice([" ", " ", "", "\n"]) for _ in range(12))
        found = figures(text)
        assert all(0 <= each.span.start < each.span.end <= len(text) for each in found)
        assert not any(one.states(other) and one.contradicts(other) for one in found for other in found)

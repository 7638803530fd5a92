import pytest

from quoteproof.support.figures import figures


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("within thirty (30) days", {(30, "day")}),
        ("a 30-day period", {(30, "day")}),
        ("Twenty-one calendar days", {(21, "day")}),
        ("one hundred and eighty days, or two years", {(180, "day"), (2, "year")}),
        ("$5,000.00 or five thousand dollars", {(5000, "dollar")}),
        ("$1.5 million", {(1_500_000, "dollar")}),
        ("25% or 25 percent", {(25, "percent")}),
        ("Rule 12(b)(6), section 1983 and someone's weekend", set()),
    ],
)
def test_figures_are_read_however_they_are_written(text, expected):
    assert figures(text) == expected

"""Tests which figures may have been worked out from a source's."""

import pytest

from engine.advice.figures import figures
from engine.advice.inferences import Written, may_be_inferred


@pytest.mark.parametrize(
    ("source", "inferred", "mistaken"),
    [
        ("three clerks and four drivers came", "seven clerks", "nine clerks"),
        ("$40 for each of 12 crates", "$480", "$460"),
        ("25 crates per quarter", "100 crates a year", "100 crates a quarter"),
        ("In July 2023, after six months without work", "January 2023", "March 2023"),
        ("I was hired in 2000 and promoted after six years", "in 2006", "in 2009"),
        ("It issued on May 3, 2021 for 40 years", "May 3, 2061", "May 3, 2051"),
        ("It cost $500." + " We talked." * 40 + " The other cost $200.", "dearer by $300", "It cost $300"),
        ("40 tons are allowed, and 5 are stored", "35 tons", "30 tons"),
        ("It came on May 3. The next day it left.", "May 4", "July 3"),
    ],
)
def test_what_follows_from_the_source_is_told_from_what_does_not(source, inferred, mistaken):
    cited = figures(source)
    answers = [
        may_be_inferred(Written(text, figures(text)[0]), Written(source, cited[0]), cited, lambda _: True)
        for text in (inferred, mistaken)
    ]
    assert answers == [True, False]

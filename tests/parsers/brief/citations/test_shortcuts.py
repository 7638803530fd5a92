"""The looks that spare a pattern its search pass over nothing that the pattern would find."""

import pytest

from parsers.authorities import reporters
from parsers.authorities.labels import built_in
from parsers.brief.citations.scan import scan


@pytest.mark.parametrize(
    "reference",
    [
        *(f"{word}{pin}" for word in ("ante", "Post", "supra", "Infra") for pin in (", at 7", " at 7", " p. 7")),
        *(f"{place}, supra" for place in ("pp. 7-8", "Part II", "section 2", "Argument I", "note 4", "n. 4")),
        "Mercer study at 12",
    ],
)
def test_a_reference_is_found_whatever_it_begins_with(reference):
    text = f"It is so. See {reference}."
    assert [text[each.start : each.end] for each in scan(text, built_in())] == [reference]


@pytest.mark.parametrize(("before", "found"), [("", 1), ("(", 1), ("$", 0), ("§", 0), ("x", 0), ("123", 0)])
def test_a_volume_is_no_part_of_a_sum_a_section_or_a_longer_number(before, found):
    assert sum(each.known for each in reporters.find(f"{before}90 p.2d 5 (1939)")) == found

import pytest

from engine.text.dockets import same_docket


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("1:20-cv-01234-ABC", "20 Civ. 1234", True),
        ("2:19-cr-00311-JKL-2", "19-cr-311", True),
        ("19-1392, 19-1401", "19–1392", True),
        ("01-19-00123-CR", "01-19-00124-CR", False),
        ("pending", "pending", False),
    ],
)
def test_a_docket_is_told_by_its_numbers(first, second, same):
    assert same_docket(first, second) is same

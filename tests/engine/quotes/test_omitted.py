import pytest

from tests.judging import quoted

COLE, FENN = "Cole v. Dunn, 12 F.3d 45 (2d Cir. 1993)", "Fenn v. Gale, 14 F.3d 7 (2d Cir. 1994)"


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (f"We applied the rule in {COLE}, {FENN}, and later cases.", "differs"),
        (f"We applied the rule in {COLE}, citing {FENN}, and later cases.", "confirmed"),
    ],
)
def test_a_case_that_is_an_item_in_a_list_is_not_a_citation_to_be_dropped(source, verdict):
    assert quoted(f"We applied the rule in {COLE}, and later cases.", source).verdict == verdict

import sys

import pytest

from engine.text.words import single_spaced

SPACES = [chr(code) for code in range(sys.maxunicode + 1) if chr(code).isspace()]


@pytest.mark.parametrize("space", [*SPACES, "  "])
def test_any_white_space_becomes_one_space(space):
    assert single_spaced(f"{space}due{space}process{space}") == "due process"

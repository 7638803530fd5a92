import json
from pathlib import Path

import pytest

from tests.released import surface


@pytest.mark.parametrize(
    "frozen", sorted(Path(__file__).with_name("stored").glob("surface-*.json")), ids=lambda p: p.stem
)
def test_everything_that_a_release_offered_is_still_offered(frozen):
    released = json.loads(frozen.read_text("utf-8"))
    assert "field Results.quotations" in released
    assert sorted(set(released) - set(surface())) == []

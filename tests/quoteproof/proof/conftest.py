import pytest

from tests.browser import browser, page, server  # noqa: F401
from tests.quoteproof.online.conftest import services  # noqa: F401
from tests.quoteproof.proof.matters import MISQUOTED, RIGHT, write


@pytest.fixture
def brief(tmp_path):
    """Two right quotations, and nothing in the way of signing."""
    return write(tmp_path / "Reyes", RIGHT, accepted=True)


@pytest.fixture
def flawed(tmp_path):
    """The same, then a misquotation (q3)."""
    return write(tmp_path / "Reyes", [*RIGHT, MISQUOTED], accepted=True)

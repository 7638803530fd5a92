import pytest

from tests.addin_server.routes.conftest import gate, matter  # noqa: F401
from tests.addin_server.station.driver import TEXT, Station
from tests.browser import browser, page, server  # noqa: F401
from tests.quoteproof import reyes


@pytest.fixture
def empty(page, server, tmp_path):  # noqa: F811
    """A station with no matter, which has not been opened yet."""
    return Station(page, server, tmp_path / "desk")


@pytest.fixture
def at(empty):
    """The station at the Reyes brief's first problem."""
    reyes.write(empty.folder, TEXT)
    return empty.open()

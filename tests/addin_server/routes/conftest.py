import threading

import pytest

from quoteproof import Progress, pipeline
from tests.browser import browser, page, server  # noqa: F401
from tests.quoteproof import reyes


@pytest.fixture
def matter(server):  # noqa: F811
    """The id of the Reyes matter."""
    reyes.write(server.folder / "Reyes")
    return server.matter("Reyes")


@pytest.fixture
def gate(monkeypatch):
    """Checks stay at "Reading sources: 3 of 12" until it is set."""
    opened, check = threading.Event(), pipeline.check

    def held(*arguments, progress, **options):
        while not opened.wait(0.02):
            progress(Progress("Reading sources", 3, 12))
        return check(*arguments, progress=progress, **options)

    monkeypatch.setattr(pipeline, "check", held)
    return opened

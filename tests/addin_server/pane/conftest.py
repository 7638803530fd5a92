import threading

import pytest

from quoteproof import pipeline
from tests import builders
from tests.addin_server.pane import matter
from tests.addin_server.pane.fake_word import PROFILES, Word
from tests.browser import browser, page, server  # noqa: F401


@pytest.fixture
def start(page, server):  # noqa: F811
    """Opens the pane beside a brief. Afterwards, any call that Word would not allow fails the test."""
    from tests.addin_server.pane.driver import Pane

    words = []

    def open_pane(
        brief=matter.BRIEF,
        quirks=PROFILES["windows"],
        *,
        sources=matter.SOURCES,
        address=None,
        library=True,
        **settings,
    ):
        data = brief if isinstance(brief, bytes) else builders.docx(*brief)
        if sources is not None:
            settings.setdefault("url", str(builders.matter(server.folder / "Reyes", ["Saved long ago."], sources)))
        words.append(Word(data, quirks, **settings))
        # Word adds a query of its own.
        return Pane(
            page, words[-1], address or server.address("/pane/?_host_Info=Word$Win32$16.01$en-US"), library=library
        )

    yield open_pane
    for word in words:
        assert word.faults == []
        assert word.files == {}, "a file was left open"


@pytest.fixture
def held(monkeypatch):
    """A check waits at "Checking quotations" until this is set."""
    release, assess = threading.Event(), pipeline.assess
    monkeypatch.setattr(pipeline, "assess", lambda *given: release.wait(60) and assess(*given))
    yield release
    release.set()

"""The real server, and real Chromium to drive it. Import the fixtures into a conftest.py."""

import os
import shutil
from contextlib import ExitStack, contextmanager
from urllib.parse import quote, urlencode

import pytest
import requests

from addin_server.server import Server
from addin_server.setup import certificates, installation


class LiveServer:
    """A `with` block runs it. It can be stopped, and started again on the same port."""

    def __init__(self, folder, *, tls=False, watch=False):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.token, self.port = folder, installation.token(), 0
        self._options, self._running = {"tls": tls, "watch": watch}, ExitStack()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        running = self._running.enter_context(Server(self.folder, self.port, **self._options))
        self.port, self.url, self.state = running.port, running.origin, running.state
        self.addresses = running.addresses

    def stop(self):
        self._running.close()

    def address(self, path="/", **fragment):
        return f"{self.url}{path}#{urlencode({'token': self.token, **fragment})}"

    def api(self, method, path, headers=None, **options):
        with requests.Session() as session:
            session.trust_env = False
            session.verify = str(certificates.stored().authority) if self._options["tls"] else True
            headers = {"Authorization": f"Bearer {self.token}"} | (headers or {})
            return session.request(method, f"{self.url}/api/v1{path}", headers=headers, timeout=120, **options)

    def matter(self, name):
        """Its id."""
        return next(each["id"] for each in self.api("GET", "/matters").json()["matters"] if each["name"] == name)

    def check(self, matter, brief="brief.docx", data=None, **query):
        """The check, once it has ended."""
        started = self.api("POST", f"/matters/{matter}/briefs/{quote(brief)}/checks", params=query, data=data)
        assert started.status_code == 202, started.text
        return self.follow(started.json())

    def follow(self, check):
        while check["state"] in ("queued", "running"):
            check = self.api("GET", f"/checks/{check['id']}?wait=1").json()
        return check


@contextmanager
def chromium():
    """Playwright's own build, or else the system's. None when there is neither."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        names = (playwright.chromium.executable_path, "chromium", "chromium-browser", "google-chrome")
        program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
        yield playwright.chromium.launch(executable_path=program) if program else None


_shared = {}


@pytest.fixture(scope="session")
def browser(request):
    """One for the whole run, however many conftest files import this: Playwright cannot be started twice."""
    pytest.importorskip("playwright", reason="Playwright is not installed")
    if "browser" not in _shared:
        stack = ExitStack()
        request.config.add_cleanup(stack.close)
        _shared["browser"] = stack.enter_context(chromium())
    if _shared["browser"] is None:
        pytest.skip("Chromium is not installed; run `playwright install chromium`")
    return _shared["browser"]


@pytest.fixture
def server(tmp_path, home):
    with LiveServer(tmp_path / "matters") as running:
        yield running


@pytest.fixture
def page(browser):
    """An error that a script does not catch fails the test."""
    from playwright.sync_api import expect

    expect.set_options(timeout=20_000)
    context = browser.new_context(viewport={"width": 1360, "height": 860})
    page, errors = context.new_page(), []
    page.on("pageerror", errors.append)
    yield page
    context.close()
    assert not errors

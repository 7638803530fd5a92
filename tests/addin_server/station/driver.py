"""What a person does at the station, and a brief that is long enough to be known again by its content."""

from contextlib import contextmanager

import pytest

from tests import builders
from tests.quoteproof import reyes

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

PROSE = (
    "MARISOL REYES against the freight company, No. 2:31-cv-00417",
    "The carrier took the glassware in the spring and promised in writing to bring it safely across the state.",
    "When the truck overturned, nobody gathered the crates, although the warning had come two hours before.",
    "The company now says that a line of small print on the back of its form excuses all of this neglect.",
)
TEXT = (*PROSE, *reyes.PARAGRAPHS)


def edited(*changes):
    """The brief, with each `(old, new)` replaced."""
    paragraphs = TEXT
    for old, new in changes:
        paragraphs = [each.replace(old, new) for each in paragraphs]
    return builders.docx(*paragraphs)


class Station:
    def __init__(self, page, server, desk):
        self.page, self.server, self.desk = page, server, desk
        self.folder = server.folder / "Reyes"
        self.main, self.dialog = page.get_by_role("main"), page.get_by_role("dialog")
        self.heading, self.detail = page.locator(".detail > .tag"), page.locator(".detail")
        self.decision, self.decided = page.locator(".decision"), page.locator(".decided")
        self.standing, self.notices = page.locator("#title .tag"), page.locator("#notices")

    def open(self, brief="brief.docx", matter="Reyes"):
        self.page.goto(self.server.address(matter=self.server.matter(matter), brief=brief))
        expect(self.heading).to_be_visible()
        return self

    def home(self):
        self.page.get_by_role("link", name="Quoteproof").click()
        expect(self.page.get_by_role("heading", name="Matters")).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def press(self, name):
        self.button(name).click()

    def tab(self, name):
        self.page.locator("#tabs").get_by_role("button", name=name).click()

    def menu(self, name):
        self.page.locator(".menu summary", has_text=name).click()

    def choose(self, words):
        self.page.locator(".entry", has_text=words).first.click()

    def name(self, who):
        self.page.get_by_role("textbox", name="Reviewer").fill(who)
        self.page.keyboard.press("Enter")

    def answer(self, words):
        self.dialog.get_by_role("textbox").fill(words)
        self.page.keyboard.press("Enter")
        expect(self.dialog).to_have_count(0)

    def write(self, key, words):
        self.page.keyboard.press(key)
        self.answer(words)

    @contextmanager
    def rechecking(self):
        """A `with` block that ends when a new check's results are on show."""
        old = [job.id for job in self.server.state.jobs.of(self.folder)]
        with self.page.expect_response(lambda got: got.url.endswith("/results") and got.url.split("/")[-2] not in old):
            yield
        expect(self.page.locator(".working")).to_have_count(0)

    def drop(self, files):
        """Drops real files, and the folders in their names, on the header, as the system does."""
        for name, data in files.items():
            (self.desk / name).parent.mkdir(parents=True, exist_ok=True)
            (self.desk / name).write_bytes(data)
        tops = dict.fromkeys(str(self.desk / name.split("/")[0]) for name in files)
        data = {"items": [], "files": list(tops), "dragOperationsMask": 1}
        system = self.page.context.new_cdp_session(self.page)
        for step in ("dragEnter", "dragOver", "drop"):
            system.send("Input.dispatchDragEvent", {"type": step, "x": 500, "y": 25, "data": data})

    def download(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=name, exact=True).click()
        return download.value.path().read_bytes()

    def copied(self, name):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.press(name)
        expect(self.button("Copied")).to_be_visible()
        return self.page.evaluate("navigator.clipboard.readText()")

    def sign(self):
        """Accepts each source and each problem, and signs."""
        self.tab("Sources")
        with self.rechecking():
            self.press("firm match")
        self.tab("Review")
        for key in "anan":
            self.page.keyboard.press(key)
        expect(self.standing).to_contain_text("No open problems")
        self.tab("Sign-off")
        self.page.get_by_role("button", name="Sign", exact=True).click()
        expect(self.standing).to_contain_text("Signed by")

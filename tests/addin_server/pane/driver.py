"""Uses the pane as a lawyer would, in a stand-in Word."""

from playwright.sync_api import expect

from parsers.formats.word.seals import PANE_PREFIX

SIZE = {"width": 320, "height": 720}


class Pane:
    def __init__(self, page, word, address, *, library=True):
        self.page, self.word = page, word
        self.notices, self.rows = page.locator(".notices"), page.locator(".items > li:visible")
        page.set_viewport_size(SIZE)
        word.attach(page, library=library)
        page.goto(address)

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def press(self, name):
        """Waits for the work to end."""
        self.button(name).click()
        self.settle()

    def settle(self, seconds=60):
        expect(self.page.locator(".working")).to_be_hidden(timeout=seconds * 1000)

    def check(self, seconds=60):
        self.page.locator("button.primary").click()
        self.settle(seconds)

    def switch(self, name):
        if self.page.locator(".setup").get_attribute("open") is None:
            self.page.locator(".setup > summary").click()
        return self.page.get_by_role("switch", name=name)

    def open(self, words):
        """Opens the first row that has these words."""
        row = self.page.locator(".items > li").filter(has_text=words).first
        row.locator("> button").click()
        return row

    def selected(self):
        """Waits for Word's selection to move, and gives its words."""
        for _ in range(1000):
            if selection := self.word.selection:
                self.word.selection = None
                return selection.words
            self.page.wait_for_timeout(20)
        raise AssertionError("nothing was selected")

    def drop(self, target, files):
        transfer = self.page.evaluate_handle(
            """files => {
                const transfer = new DataTransfer();
                for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
                return transfer;
            }""",
            [[name, list(data)] for name, data in files.items()],
        )
        for event in ("dragover", "drop"):
            target.dispatch_event(event, {"dataTransfer": transfer})
        self.settle()

    @property
    def ours(self):
        """Returns the comments that the pane has made."""
        return [comment for comment in self.word.document.comments if comment.text.startswith(PANE_PREFIX)]

    @property
    def headings(self):
        """Returns the heading of each of those, by the words that it is on."""
        return {c.span.words: c.text.removeprefix(PANE_PREFIX).partition(":")[0] for c in self.ours}

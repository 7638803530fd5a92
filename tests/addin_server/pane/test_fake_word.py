"""The stand-in is strict, or the other tests would prove little."""

from playwright.sync_api import expect

MISTAKES = {
    "paragraphs.items[0].getRange('Content').text": "PropertyNotLoaded",
    "paragraphs.items[0].getReviewedText('Current').value": "ValueNotLoaded",
    "paragraphs.items[0].insertText('x', 'End')": "ApiNotFound",
    "paragraphs.items[0].text = 'x'": "AccessDenied",
}
ATTEMPT = """() => Word.run(async (context) => {{
    const paragraphs = context.document.body.paragraphs.load("items/text");
    await context.sync();
    return {};
}}).catch((error) => error.code)"""
HITS = """(async (hits) => (await context.sync(), hits.items.length))(
    paragraphs.items[0].search({!r}, {{matchCase: true}}).load("items/text"))"""


def test_it_refuses_what_word_would_and_reports_any_edit(start):
    pane = start(["Before^[A note.] after."])
    expect(pane.button("Check")).to_be_visible()

    def attempt(code):
        return pane.page.evaluate(ATTEMPT.format(code))

    assert {code: attempt(code) for code in MISTAKES} == MISTAKES
    assert attempt("paragraphs.items[0].text") == "Before\x02 after."
    assert [attempt(HITS.format(text)) for text in ("Before", "Before after", "x" * 256)] == [1, 0, "InvalidArgument"]
    assert len(pane.word.faults) == len(MISTAKES)
    pane.word.faults.clear()

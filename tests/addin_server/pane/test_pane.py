"""Tests the pane itself: matters, sources, progress, the list, and each way that it can fail to start."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import builders
from tests.addin_server.pane.fake_word import PROFILES
from tests.addin_server.pane.matter import BRIEF, MISQUOTED, NOTED, PDF, RIGHT, SOURCES, UNSOURCED

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
VANCE = builders.opinion(
    "Vance v. Orr", "880 F.4th 12", "One.", "Two.", "Three.", f"We have long said that {UNSOURCED}.", year=2029
)
THEMES = {"White": "#FFFFFF", "Dark Gray": "#666666"}


def test_dropped_opinions_make_a_matter_and_a_missing_one_is_used_when_it_is_dropped(start, server):
    builders.matter(server.folder / "Reply brief", ["Another client's."], {})
    pane = start(sources=None, url="https://firm.example/Shared/Reply%20brief.docx?web=1")
    page = pane.page
    expect(page.get_by_label("Name of the new matter")).to_have_value("Reply brief 2")
    pane.drop(pane.button("Drop the opinions here"), PDF | {"photo.exe": b"MZ"})
    expect(page.get_by_role("alert")).to_contain_text("photo.exe")
    assert [path.read_bytes() for path in (server.folder / "Reply brief 2").rglob("*.pdf")] == list(PDF.values())

    pane.check()
    page.get_by_text("1 source missing").click()
    expect(page.locator(".missing")).to_contain_text("Vance v. Orr")
    with page.expect_file_chooser() as chooser:
        pane.button("Drop them here").click()
    chooser.value.set_files({"name": "vance.pdf", "mimeType": "application/pdf", "buffer": VANCE})
    expect(page.locator(".missing")).to_have_count(0)
    pane.settle()
    assert pane.headings[f"{UNSOURCED}."] == "QUOTE CONFIRMED"

    page.reload()
    expect(page.locator("#matter option:checked")).to_have_text("Reply brief 2")


def test_a_dropped_folder_gives_its_sources(start, server, tmp_path):
    builders.matter(tmp_path / "cases", [], SOURCES | {".DS_Store": b"x"}).unlink()
    pane = start(sources={})
    expect(pane.button("Drop the opinions here")).to_be_visible()
    session = pane.page.context.new_cdp_session(pane.page)
    data = {"items": [], "files": [str(tmp_path / "cases")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 160, "y": 500, "data": data})
    expect(pane.notices).to_have_text("Added 1 source.")
    assert [path.name for path in (server.folder / "Reyes/sources").iterdir()] == list(SOURCES)


def test_the_list_leads_with_problems_and_a_click_selects_the_words_and_shows_the_page(start, server):
    pane = start(sources=PDF)
    pane.check()
    page = pane.page
    expect(page.locator("h2")).to_have_text("1 problem 1 could not be checked · 2 confirmed")
    expect(pane.rows).to_contain_text(["QUOTE DIFFERS", "SOURCE UNAVAILABLE", "QUOTE CONFIRMED", "QUOTE CONFIRMED"])
    row = pane.open(MISQUOTED)
    assert pane.selected() == f"{MISQUOTED}."
    expect(row.locator("mark.qp-changed")).to_have_text(["shall", "may"])
    expect(row.get_by_role("img", name="page 57")).to_be_visible()
    expect(row.locator(".qp-box-changed")).to_be_in_viewport()

    pane.button("Confirmed").click()
    expect(pane.rows).to_contain_text([RIGHT, NOTED])
    expect(pane.rows).to_have_count(2)
    pane.word.document.type_over("written", "oral")
    expect(pane.open(RIGHT)).to_contain_text("Edited since the check")
    assert "oral notice" in pane.selected()

    pane.press("Review station")
    expect(page.locator("footer")).to_contain_text("not legal advice")
    assert pane.word.browsed == [server.address(matter=server.matter("Reyes"), brief="brief.docx")]
    assert (server.folder / "Reyes/brief.docx").read_bytes() == builders.docx("Saved long ago.")


def test_a_long_list_can_be_searched_and_a_documents_markup_stays_text(start):
    markup = "<img src=x onerror=alert(1)> is the rule of this circuit"
    pane = start([*BRIEF * 3, f"It said “{markup}.” _Id._ at 15."], url="C:\\Briefs\\<b>.docx", sources=None)
    pane.check()
    expect(pane.page.locator("h2")).to_have_text("13 could not be checked 0 confirmed")
    pane.page.get_by_role("searchbox").fill("ONERROR")
    expect(pane.rows).to_have_count(1)
    expect(pane.open("onerror").locator(".qp-brief")).to_contain_text(markup)
    expect(pane.page.locator("img")).to_have_count(0)
    pane.page.get_by_role("searchbox").fill("nowhere")
    expect(pane.page.get_by_text("Nothing here matches.")).to_be_visible()


def test_it_all_works_by_keyboard(start):
    pane = start()
    page, keys = pane.page, pane.page.keyboard

    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(15):
            keys.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        raise AssertionError("Tab never reaches it")

    tab_to(pane.switch("Comment only on problems"))
    keys.press("Space")
    tab_to(page.locator("button.primary"))
    keys.press("Enter")
    expect(page.get_by_role("button", name="Check again")).to_be_focused()
    assert sorted(pane.headings.values()) == ["QUOTE DIFFERS", "SOURCE UNAVAILABLE"]
    buttons = pane.rows.locator("> button")
    tab_to(buttons.first)
    for key in ("End", "ArrowUp", "Enter"):
        keys.press(key)
    assert pane.selected() == f"{RIGHT}."
    tab_to(page.get_by_text("Dispute this result"))
    keys.press("Escape")
    expect(buttons.nth(2)).to_be_focused()
    expect(buttons.nth(2)).to_have_attribute("aria-expanded", "false")


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed; run `npm install`")
@pytest.mark.parametrize("theme", THEMES)
def test_it_follows_the_theme_fits_320_px_and_passes_axe(start, theme):
    pane = start(BRIEF * 3, sources=PDF, theme={"bodyBackgroundColor": THEMES[theme]})
    page = pane.page
    pane.check()
    expect(page.locator("html")).to_have_attribute("data-theme", "light" if theme == "White" else "dark")
    pane.switch("online")
    expect(pane.open(MISQUOTED).get_by_role("img")).to_be_visible()
    page.get_by_text("Dispute this result").click()
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({preload: false})")["violations"]
    assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_progress_shows_and_stop_leaves_the_document_alone(start, held):
    pane = start()
    pane.button("Check").click()
    expect(pane.page.get_by_role("status").first).to_have_text("Checking quotations")
    with pane.page.expect_response(lambda response: response.request.method == "DELETE"):
        pane.button("Stop").click()
    held.set()
    expect(pane.notices).to_have_text("Stopped. The document is as it was.")
    assert pane.ours == []


def test_stop_is_heard_between_comments(start):
    pane = start()
    pane.word.after["insertComment"] = lambda _: pane.page.evaluate("document.querySelector('.working button').click()")
    pane.check()
    assert len(pane.ours) == 1
    expect(pane.notices).to_contain_text("Stopped after 1 of 4 comments.")


def test_a_check_that_fails_says_why(start, server):
    pane = start()
    (server.folder / "Reyes/quoteproof.toml").write_text("[nonsense]")
    pane.check()
    expect(pane.page.get_by_role("alert")).to_contain_text("“nonsense” is not a heading")


def test_when_the_server_stops_the_results_stay_and_comments_can_still_be_removed(start, server):
    pane = start()
    pane.check()
    server.stop()
    pane.check()
    expect(pane.page.get_by_role("alert")).to_contain_text("not answering")
    expect(pane.rows).to_have_count(4)
    pane.press("Remove comments")
    assert pane.ours == []
    server.start()
    pane.check()
    assert len(pane.ours) == 4


def test_it_connects_by_itself_once_the_server_answers(start, page):
    page.route("**/api/v1/status", lambda route: route.abort())
    pane = start()
    expect(page.get_by_role("heading")).to_have_text("Quoteproof is not running")
    expect(page.locator(".gate")).to_contain_text("Open Quoteproof from the Start menu")
    page.unroute("**/api/v1/status")
    expect(pane.button("Check")).to_be_visible()


def test_without_the_token_it_shows_no_matter_and_asks_for_the_address(start, server, page):
    pane = start(BRIEF, PROFILES["web"], address=f"{server.url}/pane/")
    for typed, shown in (("wrong", "was not accepted"), (server.address(), "2 files in this matter")):
        expect(page.locator("body")).not_to_contain_text("Reyes")
        page.get_by_label("Paste the address").fill(typed)
        pane.press("Connect")
        expect(page.locator("body")).to_contain_text(shown)


@pytest.mark.parametrize(("how", "title"), [({"host": None}, "belongs in Word"), ({"library": False}, "did not load")])
def test_outside_word_it_points_to_the_station(start, server, page, how, title):
    start(**how)
    expect(page.get_by_role("heading")).to_contain_text(title)
    expect(page.get_by_role("link")).to_have_attribute("href", server.address())

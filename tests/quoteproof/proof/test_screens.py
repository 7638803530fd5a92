"""The station's proof screens, in real Chromium against the real server."""

from pathlib import Path

import pytest

import quoteproof
from tests.quoteproof.proof.matters import MISQUOTED, RIGHT, UNAVAILABLE, many, misread, text_of, write

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
MARKUP = "<img src=x onerror=alert(1)>"


def opened(page, server, tab=""):
    page.goto(server.address(matter=server.matter("Reyes"), brief="brief.docx", tab=tab))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def answer(page, words):
    page.get_by_role("dialog").get_by_role("textbox").fill(words)
    page.keyboard.press("Enter")


def test_a_brief_is_cleared_and_signed_without_a_terminal(page, server):
    write(server.folder / "Reyes", [*RIGHT, MISQUOTED, UNAVAILABLE])
    opened(page, server, "signoff")
    expect(page.get_by_role("button", name="Sign", exact=True)).to_be_disabled()
    expect(page.get_by_role("main")).to_contain_text("SOURCE UNAVAILABLE: “Every warehouse")
    for left in (1, 0):
        press(page, "Accept")
        expect(page.get_by_role("button", name="Accept", exact=True)).to_have_count(left)
    press(page, "Show")
    page.keyboard.press("d")
    answer(page, MARKUP)
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Sign-off")
    page.get_by_label("Your full name").fill("A. Signer")
    press(page, "Sign")
    expect(page.locator(".proof-standing")).to_contain_text("Signed by A. Signer")
    expect(page.get_by_role("main")).to_contain_text(MARKUP)
    with page.expect_download() as download:
        press(page, "Certificate")
    assert MARKUP in text_of(Path(download.value.path()).read_bytes())


def test_a_disputed_upgrade_shows_only_once_a_person_agrees(page, server):
    misread(write(server.folder / "Reyes", RIGHT), "okafor.txt", "bailee", "bailor")
    opened(page, server)
    press(page, "Dispute this result")
    answer(page, "The page says bailee.")
    expect(page.locator("#toast")).to_contain_text("until a person agrees")
    expect(page.get_by_role("main")).to_contain_text("QUOTE DIFFERS")
    press(page, "Audit")
    press(page, "Quoteproof was wrong")
    answer(page, "I read the page.")
    expect(page.get_by_role("main")).to_contain_text("1 of 2 confirmations")
    page.goto(server.address(tab="quality"))
    expect(page.get_by_role("main")).to_contain_text("I read the page.")
    expect(page.get_by_role("main")).to_contain_text("measurement pending")


def test_a_wrong_audit_widens_to_the_whole_matter(page, server):
    write(server.folder / "Reyes", RIGHT)
    opened(page, server, "audit")
    expect(page.locator(".qp-excerpt")).to_be_visible()
    press(page, "Wrong")
    answer(page, "Other words.")
    expect(page.get_by_role("main")).to_contain_text("the whole matter needs checking again")
    press(page, "Right")
    expect(page.get_by_role("main")).to_contain_text("None is left.")
    press(page, "Quality")
    expect(page.get_by_role("main")).to_contain_text("1 of 2, 50.0%")


def test_a_double_click_on_right_records_one_answer_and_it_can_be_undone(page, server):
    many(server.folder / "Reyes", 41)
    opened(page, server, "audit")
    right = page.get_by_role("button", name="Right", exact=True)
    right.hover()
    expect(right).to_be_enabled()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.get_by_role("main")).to_contain_text("2 to go.")
        expect(right).to_be_enabled()
    expect(page.get_by_role("button", name="Undo", exact=True)).to_have_count(1)
    press(page, "Undo")
    expect(page.get_by_role("main")).to_contain_text("3 to go.")


def test_a_ruling_on_the_home_tab_reaches_review_and_the_files_under_the_rulers_name(page, server):
    brief = write(server.folder / "Reyes", RIGHT)
    check = server.check(server.matter("Reyes"))["id"]
    server.api("POST", f"/checks/{check}/items/q1/dispute", json={"who": "Asker", "reason": "Is it so?"})
    page.goto(server.address(tab="quality"))
    press(page, "Quoteproof was wrong")
    expect(page.locator("#toast")).to_contain_text("Give your name first")
    page.get_by_label("Rule in the name of").fill("Partner")
    press(page, "Quoteproof was wrong")
    answer(page, "Another verb.")
    expect(page.get_by_role("main")).to_contain_text("Reyes, brief, “A bailee")
    page.goto("about:blank")
    opened(page, server)
    expect(page.get_by_role("main")).to_contain_text("Partner found that this was confirmed in error: Another verb.")
    server.stop()
    assert "QUOTE UNCONFIRMED" in (brief.parent / "checked" / "brief.report.html").read_text("utf-8")


def test_a_ruling_goes_under_the_name_that_is_in_the_header_now(page, server):
    write(server.folder / "Reyes", [RIGHT[0].replace("55, 56", "55, 57")])
    check = server.check(server.matter("Reyes"))["id"]
    server.api("POST", f"/checks/{check}/items/q1/dispute", json={"who": "Asker"})
    opened(page, server, "audit")
    expect(page.get_by_role("button", name="The warning is wrong")).to_be_visible()
    page.get_by_label("Reviewer").fill("Second reviewer")
    press(page, "The words do not match")
    answer(page, "Another verb.")
    press(page, "Quality")
    expect(page.get_by_role("main")).to_contain_text("Ruled our error by Second reviewer: Another verb.")
    press(page, "Restore the confirmation")
    answer(page, "I had the wrong page.")
    expect(page.get_by_role("button", name="Restore the confirmation")).to_have_count(0)
    assert server.api("GET", f"/checks/{check}/results").json()["items"][0]["heading"] == "WRONG PIN"


def test_a_dispute_that_fails_keeps_what_was_typed(page, server):
    brief = write(server.folder / "Reyes", RIGHT[:1])
    opened(page, server)
    press(page, "Dispute this result")
    (brief.parent / "sources" / "okafor.txt").write_text("Another file.", "utf-8")
    answer(page, "A long thought.")
    expect(page.get_by_role("dialog")).to_contain_text("changed since this check")
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value("A long thought.")


def test_the_report_prints_only_its_problems_unless_asked_for_everything(page, tmp_path):
    page.goto(quoteproof.check(write(tmp_path, [*RIGHT, MISQUOTED])).matter.report.as_uri())
    page.emulate_media(media="print")
    expect(page.locator("#problems")).to_be_visible()
    expect(page.locator("#confirmed")).to_be_hidden()
    page.emulate_media(media="screen")
    page.get_by_label("Print everything").check()
    page.emulate_media(media="print")
    expect(page.locator("#confirmed")).to_be_visible()

"""The station's proof screens, in real Chromium against the real server."""

from pathlib import Path

import pytest

from tests.quoteproof.proof.matters import MISQUOTED, RIGHT, UNAVAILABLE, misread, text_of, write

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

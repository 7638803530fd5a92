"""A matter is managed from the pane, and the pane still works when the server does not."""

import pytest
from playwright.sync_api import expect

from tests import builders
from tests.addin_server.pane.fake_word import PROFILES
from tests.addin_server.pane.matter import BRIEF, MISQUOTED, SOURCES, UNSOURCED

EXHIBIT = builders.pdf([f"The carrier's manual says that {UNSOURCED}."])


def clipboard(pane):
    pane.page.context.grant_permissions(["clipboard-read"])
    return pane.page.evaluate("navigator.clipboard.readText()")


def file_row(pane, name):
    """Unfolds the matter's files, and then the one with this name."""
    pane.switch("online")
    if pane.page.locator(".sources").get_attribute("open") is None:
        pane.page.locator(".sources > summary").click()
    row = pane.page.locator(".sources li").filter(has_text=name).first
    row.locator("summary").click()
    return row


def test_many_unusable_files_make_one_notice_and_the_rest_say_what_they_were_taken_as(start):
    pane = start(sources={})
    photos = {f"photo {number}.exe": b"MZ" for number in range(9)}
    pane.drop(pane.button("Drop the opinions here"), photos | {"okafor.txt": SOURCES["okafor.txt"].encode()})
    expect(pane.notices.locator(".notice")).to_contain_text(["Added 1 source.", "9 files were not added"])
    expect(pane.notices.locator(".notice")).to_have_count(2)
    pane.check()
    expect(file_row(pane, "okafor.txt")).to_contain_text("Source: Okafor v. Brightline")


def test_a_file_is_viewed_removed_put_back_and_replaced(start, server):
    pane = start(sources=SOURCES | {"scan 7.pdf": EXHIBIT})
    pane.check()
    row = file_row(pane, "scan 7.pdf")
    expect(row).to_contain_text("Not used")
    expect(row.get_by_role("img")).to_be_visible()
    row.get_by_role("button", name="Remove").click()
    expect(pane.notices).to_contain_text("Removed scan 7.pdf.")
    pane.settle()
    assert not (server.folder / "Reyes/sources/scan 7.pdf").exists()
    pane.press("Put it back")
    assert (server.folder / "Reyes/sources/scan 7.pdf").read_bytes() == EXHIBIT

    with pane.page.expect_file_chooser() as chooser:
        file_row(pane, "okafor.txt").get_by_role("button", name="Replace").click()
    reprint = SOURCES["okafor.txt"].replace("Damages may", "Damages shall").encode()
    chooser.value.set_files({"name": "reprint.txt", "mimeType": "text/plain", "buffer": reprint})
    expect(pane.notices).to_contain_text("Replaced okafor.txt.")
    pane.settle()
    assert pane.headings[f"{MISQUOTED}."] == "QUOTE CONFIRMED"


def test_what_a_file_is_taken_as_can_be_changed(start, server):
    pane = start(sources=SOURCES | {"their motion.pdf": EXHIBIT})
    file_row(pane, "their motion.pdf").get_by_label("Take it as").select_option(label="The other side's brief")
    expect(pane.notices).to_have_text("their motion.pdf is now taken as the other side's brief.")
    expect(pane.page.locator(".sources li").filter(has_text="their motion")).to_contain_text("Brief")


def test_an_unmatched_file_is_given_to_a_missing_authority_with_its_first_page_in_view(start):
    pane = start(sources=SOURCES | {"scan 7.pdf": EXHIBIT})
    pane.check()
    pane.page.get_by_text("1 source missing").click()
    pane.button("Copy the pull list").click()
    expect(pane.button("Copied")).to_be_visible()
    assert "Vance v. Orr, 880 F.4th 12" in clipboard(pane)
    spare = pane.page.locator(".spare")
    spare.locator("summary").click()
    expect(spare.get_by_role("img")).to_be_visible()
    pane.press("Use this file")
    expect(pane.notices).to_contain_text("scan 7.pdf is now taken as Vance v. Orr")
    assert pane.headings[f"{UNSOURCED}."] == "QUOTE CONFIRMED"


def test_a_new_matter_joins_one_of_its_name_only_when_told_to(start, server):
    builders.matter(server.folder / "Reyes", ["Another client's."], SOURCES)
    pane = start(sources=None, url="C:\\Briefs\\Reply.docx")
    pane.page.get_by_label("Name of the new matter").fill("reyes")
    pane.check()
    expect(pane.notices).to_contain_text("There is already a matter named")
    assert pane.ours == []
    assert not (server.folder / "Reyes/checked").exists()
    pane.press("Add to it")
    assert pane.headings[f"{MISQUOTED}."] == "QUOTE DIFFERS"


def test_changing_matter_clears_the_old_results(start, server):
    (server.folder / "Other/sources").mkdir(parents=True)
    pane = start()
    pane.check()
    pane.switch("online")
    pane.page.get_by_label("Matter", exact=True).select_option(label="Other")
    expect(pane.rows).to_have_count(0)
    expect(pane.notices).to_be_empty()
    expect(pane.page.locator(".sources")).to_be_hidden()
    expect(pane.page.locator(".tools button")).to_have_text(["Remove comments", "Review station"])


def test_a_missing_source_has_one_comment_unless_asked_and_the_options_outlast_a_restart(start, server):
    pane = start([*BRIEF, "It added that “the tariff was never filed with anyone at all.” _Id._ at 16."])
    pane.check()
    assert list(pane.headings.values()).count("SOURCE UNAVAILABLE") == 1
    pane.switch("Repeat missing-source comments").check()
    pane.page.reload()
    expect(pane.switch("Repeat missing-source comments")).to_be_checked()
    pane.check()
    assert list(pane.headings.values()).count("SOURCE UNAVAILABLE") == 2
    server.stop()
    server.start()
    pane.page.evaluate("localStorage.clear()")
    pane.page.reload()
    expect(pane.switch("Repeat missing-source comments")).to_be_checked()


def test_an_invented_quotation_leads_the_list_and_a_correction_is_copied_but_never_made(start):
    invented = "every carrier is an insurer of whatever it happens to haul across a state line"
    pane = start([*BRIEF[:2], f"It held that “{invented}.” _Id._ at 57."])
    text = pane.word.document.text
    pane.check()
    expect(pane.rows).to_contain_text([invented, MISQUOTED, "QUOTE CONFIRMED"])
    pane.open(MISQUOTED).get_by_role("button", name="Copy quotation").click()
    expect(pane.button("Copied")).to_be_visible()
    assert clipboard(pane) == MISQUOTED.replace("shall", "may") + "."
    assert pane.word.document.text == text


@pytest.mark.parametrize("hung", ["**/checks?*", "**/results", "**/api/v1/matters"])
def test_stop_works_when_the_server_hangs(start, hung):
    pane = start()
    expect(pane.button("Check")).to_be_visible()
    pane.page.route(hung, lambda route: None)
    with pane.page.expect_request(hung):
        pane.button("Check").click()
    pane.press("Stop")
    expect(pane.notices).to_have_text("Stopped. The document is as it was.")
    assert pane.ours == []
    expect(pane.button("Check")).to_be_visible()


@pytest.mark.parametrize("server_is", ["down", "hung"])
def test_a_pane_that_cannot_connect_still_removes_comments(start, server_is):
    pane = start(BRIEF, PROFILES["mac"])
    pane.check()
    pane.page.route("**/api/**", lambda route: route.abort() if server_is == "down" else None)
    pane.page.reload()
    said = "Run “quoteproof station” in a terminal" if server_is == "down" else "It has not answered yet."
    expect(pane.page.locator(".gate")).to_contain_text(said)
    pane.press("Remove comments")
    expect(pane.notices).to_contain_text("Removed 4 comments.")
    assert pane.ours == []

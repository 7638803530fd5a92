"""A brief's drafts at the station: decisions and rulings follow it, and what changed is shown."""

import io
import re
import zipfile

from tests import builders
from tests.addin_server.station.driver import TEXT, edited, expect
from tests.browser import LiveServer
from tests.quoteproof import reyes

MENDED = ("shall not", "may not")


def retyped(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert old.encode() in members["word/document.xml"]
    members["word/document.xml"] = members["word/document.xml"].replace(old.encode(), new.encode())
    return builders.zipped(members)


def dismiss_the_pin(at):
    at.choose("sued for its full")
    at.write("d", "The reprint is paged so.")


def test_a_dropped_draft_keeps_its_decisions_and_shows_what_changed(at):
    at.write("m", "Ask the client.")
    dismiss_the_pin(at)
    at.drop({"brief.docx": edited(MENDED, ("Freight, Inc.", "Freight Corp."), ("bears the", "has the"))})
    expect(at.notices).to_contain_text("1 new problem, 1 mended, 1 decision that no longer applies")
    expect(at.decision).to_contain_text("The reprint is paged so.")
    assert [path.name for path in at.folder.glob("*.docx")] == ["brief.docx"]
    at.press("See what changed")
    expect(at.main.locator("section")).to_have_text(
        [re.compile("New problems.*has the burden"), re.compile("Mended.*QUOTE DIFFERS"), re.compile("Ask the client")]
    )
    at.press("Show")
    expect(at.detail).to_contain_text("New in this draft")


def test_a_mended_commented_copy_is_the_next_draft_and_a_lapse_is_announced(at):
    at.write("d", "An amended opinion reads so.")
    at.menu("Download")
    at.drop({"brief.checked.docx": retyped(at.download("Commented copy"), "shall", "must")})
    expect(at.notices).to_contain_text("1 decision to make again")
    expect(at.page.locator(".entry .flag")).to_have_text(["Decide again"])
    expect(at.detail).to_contain_text(re.compile("Its words have changed.*An amended opinion reads so."))
    assert [path.name for path in at.folder.glob("*.docx")] == ["brief.docx"]


def test_save_as_finds_its_matter_and_does_not_regain_a_withdrawn_confirmation(at):
    at.choose("fair choice")
    at.press("Dispute this result")
    at.answer("Is it so?")
    at.tab("Audit")
    at.press("Quoteproof was wrong")
    with at.rechecking():
        at.answer("Another printing.")
    at.home()
    at.drop({"Final.docx": edited(MENDED)})
    at.press("Add it to Reyes")
    expect(at.page).to_have_title(re.compile("Final.docx"))
    expect(at.detail).to_contain_text(re.compile("QUOTE UNCONFIRMED.*confirmed in error: Another printing."))
    at.home()
    expect(at.main).to_contain_text(re.compile("Final.docx2 problems to reviewDraft 2.*Earlier drafts: brief.docx"))
    at.page.get_by_role("link", name="brief.docx").click()
    expect(at.notices).to_contain_text("This is an earlier draft.")


def test_decisions_follow_a_folder_that_was_moved(at):
    dismiss_the_pin(at)
    at.page.goto("about:blank")
    at.server.stop()
    at.folder.rename(at.folder.with_name("Reyes appeal"))
    at.server.start()
    expect(at.open(matter="Reyes appeal").decided).to_have_text(["Dismissed"])


def test_when_it_is_unsure_it_asks_and_shares_nothing_until_then(at):
    dismiss_the_pin(at)
    reyes.write(at.server.folder / "Copy", TEXT)
    at.open(matter="Copy")
    expect(at.notices).to_contain_text("Is this a draft of brief.docx in Reyes?")
    expect(at.decided).to_have_count(0)
    at.press("Yes, it is a draft")
    expect(at.decided).to_have_text(["Dismissed"])


def test_another_text_of_the_same_name_replaces_nothing_unless_the_person_says_so(at):
    dismiss_the_pin(at)
    at.drop({"brief.docx": builders.docx("IDA LUND moves to dismiss.", reyes.WRONG_PIN)})
    at.press("It is another brief")
    expect(at.page).to_have_title(re.compile(r"brief \(2\).docx"))
    expect(at.standing).to_have_text("1 problem to review")
    assert (at.folder / "brief.docx").read_bytes() == edited()


def test_a_watched_save_keeps_the_options_after_a_restart_and_a_mended_copy_is_checked(at):
    page = at.page
    at.menu("Options")
    with at.rechecking():
        page.get_by_label("Comment only on problems").check()
    page.goto("about:blank")
    at.server.stop()
    with LiveServer(at.server.folder, watch=True) as at.server:
        at.open()
        (at.folder / "brief.docx").write_bytes(edited(MENDED))
        expect(at.notices).to_contain_text("1 mended")
        at.menu("Options")
        expect(page.get_by_label("Comment only on problems")).to_be_checked()
        copy = at.folder / "checked/brief.checked.docx"
        assert b"QUOTE CONFIRMED" not in zipfile.ZipFile(copy).read("word/comments.xml")
        copy.write_bytes(retyped(copy.read_bytes(), "at 58", "at 55"))
        expect(at.standing).to_have_text("An earlier draft")
        page.get_by_role("link", name="Open brief.checked.docx").click()
        expect(at.standing).to_contain_text("No open problems")

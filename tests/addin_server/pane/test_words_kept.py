"""Nothing that a person wrote is lost: notes, replies, colleagues' comments, later edits and disputes."""

import re

import pytest
from playwright.sync_api import expect

import quoteproof
from tests import builders
from tests.addin_server.pane.fake_word import PROFILES
from tests.addin_server.pane.fake_word.document import Document
from tests.addin_server.pane.fake_word.objects import Refused
from tests.addin_server.pane.matter import BRIEF, MISQUOTED, NOTED, RIGHT, SOURCES

NOTE = "Ask Dana before changing this."


def on(document, words):
    return next(comment for comment in document.comments if words in comment.span.words)


@pytest.mark.parametrize("made_by", ["pane", "file"])
def test_a_note_typed_into_our_comment_survives_every_check_and_removal(start, tmp_path, made_by):
    if made_by == "file":
        pane = start(quoteproof.check(builders.matter(tmp_path / "apart", BRIEF, SOURCES)).checked_copy.read_bytes())
    else:
        pane = start()
        pane.check()
    document = pane.word.document
    noted = [on(document, words) for words in ("Damages", RIGHT, NOTED if made_by == "pane" else "tariff")]
    noted[0].text += f"\n{NOTE}"
    noted[1].text = f"{NOTE} {noted[1].text}"
    noted[2].text = noted[2].text.replace(": ", ": ? ", 1)
    before = list(document.comments)
    pane.check()
    assert document.comments == before
    document.type_over("shall", "may")
    pane.check()
    assert document.comments[:-1] == before
    expect(pane.notices).to_contain_text("Kept 1 outdated comment of ours, because someone has replied or added a note")
    pane.press("Remove comments")
    assert set(document.comments) == set(noted)


def test_an_anonymised_colleagues_comment_is_not_ours_whatever_it_begins_with(start):
    pane = start()
    pane.check()
    document = pane.word.document
    said = ["WRONG PIN: I think it is 58.", "QUOTE DIFFERS", "NOTE TO THE PARTNER: is this still good law?"]
    theirs = [document.add_comment(document.find("settled"), "Partner", text) for text in said]
    for comment in document.comments:
        comment.author = "Author"
    pane.check()
    assert len(document.comments) == 7
    pane.press("Remove comments")
    assert document.comments == theirs


def test_a_comment_from_before_seals_is_still_replaced(start):
    pane = start()
    document = pane.word.document
    earlier = document.add_comment(document.find("shall not"), "Sample Lawyer", "Quoteproof · QUOTE DIFFERS: Okafor")
    pane.check()
    assert earlier not in document.comments


def test_a_comment_that_says_all_is_well_is_one_line_with_its_seal(start):
    pane = start()
    pane.check()
    assert re.fullmatch(r"Quoteproof · QUOTE CONFIRMED: .* \[QP \w{6}\]", on(pane.word.document, RIGHT).text)


def test_an_old_comment_goes_only_where_its_replacement_was_written(start):
    pane = start()
    pane.check()
    document, refused = pane.word.document, pane.word.calls["insertComment"] + 2
    replaced, kept = on(document, RIGHT), on(document, "Damages")
    document.type_over("written", "oral")
    document.type_over("declared", "stated")

    def refuse_the_second(call):
        if call == refused:
            raise Refused("GeneralException")

    pane.word.before["insertComment"] = refuse_the_second
    pane.check()
    assert (replaced in document.comments, kept in document.comments, len(pane.ours)) == (False, True, 4)
    expect(pane.notices).to_contain_text("Kept 1 earlier comment that could not be replaced")
    pane.check()
    assert (kept in document.comments, len(pane.ours)) == (False, 4)


def test_a_quotation_edited_during_a_check_keeps_its_old_comment(start):
    pane = start()
    pane.check()
    document = pane.word.document
    replaced, kept = on(document, RIGHT), on(document, "Damages")
    document.type_over("written", "oral")
    pane.word.after["close"] = lambda _: document.type_over("declared", "stated")
    pane.check()
    assert (replaced in document.comments, kept in document.comments, len(pane.ours)) == (False, True, 4)


def test_on_a_mac_the_saved_copy_has_the_later_edits_and_the_pane_says_where_it_is(start, server):
    pane = start(BRIEF, PROFILES["mac"])
    pane.check()
    pane.word.document.type_over("shall", "may")
    pane.press("Save copy")
    saved = server.folder / "Reyes/checked/brief.checked.docx"
    expect(pane.notices).to_contain_text(str(saved))
    expect(pane.notices.get_by_role("button")).to_have_text(["Open it in Word"])
    pane.press("Open it in Word")
    for copy in map(Document, (saved.read_bytes(), *pane.word.opened)):
        assert copy.text == pane.word.document.text
        assert len(copy.comments) == 4
        assert on(copy, "Damages may").text.startswith("QUOTE CONFIRMED")
    assert len(pane.word.opened) == 1


def test_removing_ours_offers_a_clean_copy_that_keeps_replies_and_notes(start, server):
    pane = start()
    pane.check()
    document = pane.word.document
    document.reply(on(document, "Damages"), "Partner", "Fix this.")
    on(document, RIGHT).text += f"\n{NOTE}"
    pane.press("Remove comments")
    pane.press("Save a clean copy")
    saved = server.folder / "Reyes/checked/brief.clean.docx"
    expect(pane.notices).to_contain_text(str(saved))
    expect(pane.notices).to_contain_text("It keeps 2 comments")
    copy = Document(saved.read_bytes())
    assert {(each.text, each.span.words) for each in copy.comments} == {
        ("Fix this.", f"{MISQUOTED}."),
        (NOTE, f"{RIGHT}."),
    }
    assert (copy.text, len(pane.ours)) == (document.text, 2)


def test_a_failed_dispute_keeps_its_text_through_the_next_check(start, server):
    pane = start()
    pane.check()
    row = pane.open(MISQUOTED)
    row.get_by_text("Dispute this result").click()
    row.get_by_label("What looks wrong?").fill("My copy says shall.")
    server.stop()
    pane.press("Dispute")
    expect(row).to_contain_text("Open Quoteproof from the Start menu, then try again. What you typed is kept here.")
    server.start()
    pane.check()
    expect(pane.open(MISQUOTED).get_by_label("What looks wrong?")).to_have_value("My copy says shall.")
    pane.press("Dispute")
    expect(row).to_contain_text("the result is the same")

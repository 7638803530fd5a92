"""Tests checking again, removing our comments, and Words that will not take them."""

import random
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

import quoteproof
from parsers.formats.word.comments import clean
from parsers.formats.word.seals import AUTHOR
from tests import builders
from tests.addin_server.pane.fake_word import PROFILES
from tests.addin_server.pane.fake_word.document import Document
from tests.addin_server.pane.matter import BRIEF, MISQUOTED, NOTED, RIGHT, SOURCES, UNSOURCED

HEADINGS = {
    f"{RIGHT}.": "QUOTE CONFIRMED",
    f"{MISQUOTED}.": "QUOTE DIFFERS",
    f"{UNSOURCED}.": "SOURCE UNAVAILABLE",
    f"{NOTED}.": "QUOTE CONFIRMED",
}


def on(pane, words):
    return next(comment for comment in pane.ours if words in comment.span.words)


@pytest.mark.parametrize("profile", ["windows", "mac"])
def test_checking_again_changes_only_our_outdated_comments(start, profile):
    pane = start(BRIEF, PROFILES[profile])
    document = pane.word.document
    theirs = document.add_comment(document.find("shall not"), "Partner", "QUOTE DIFFERS: ask Quoteproof")
    pane.check()
    assert pane.headings == HEADINGS
    outdated, before = on(pane, "Damages"), set(document.comments)
    document.type_over("shall", "may")
    pane.check()
    (new,) = set(document.comments) - before
    assert before - set(document.comments) == {outdated}
    assert new.text.startswith("Quoteproof · QUOTE CONFIRMED")
    assert theirs in document.comments


def test_an_answered_comment_is_neither_repeated_nor_removed(start):
    pane = start()
    pane.check()
    document, answered = pane.word.document, on(pane, "Damages")
    document.reply(answered, "Partner", "Fix this.")
    pane.check()
    assert len(pane.ours) == 4
    document.type_over("shall", "may")
    pane.check()
    assert answered in pane.ours
    expect(pane.notices).to_contain_text("Kept 1 outdated comment of ours, because someone has replied")


def test_one_action_removes_ours_and_asks_before_deleting_a_reply(start):
    pane = start()
    document = pane.word.document
    theirs, text = document.add_comment(document.find("settled"), "Partner", "Is it?"), document.text
    pane.check()
    pane.press("Remove comments")
    assert document.comments == [theirs]
    expect(pane.notices).to_contain_text("Removed 4 comments. No Quoteproof comment is left.")
    expect(pane.notices).to_contain_text("1 comment by other people is still in the document.")
    pane.check()
    document.reply(on(pane, "Damages"), "Partner", "Fix this.")
    pane.press("Remove comments")
    assert len(pane.ours) == 1
    expect(pane.notices).not_to_contain_text("No Quoteproof comment is left")
    pane.press("Delete their words too")
    assert (document.comments, document.text) == ([theirs], text)


@pytest.mark.parametrize("author", [AUTHOR, "Author"])
def test_the_pane_and_the_file_know_each_others_comments(start, tmp_path, author):
    copy = quoteproof.check(builders.matter(tmp_path / "elsewhere", BRIEF, SOURCES)).checked_copy
    pane = start(copy.read_bytes())
    document = pane.word.document
    for comment in document.comments:
        comment.author = author
    document.type_over("shall", "may")
    pane.check()
    assert (len(document.comments), len(pane.ours)) == (4, 1)
    assert Document(clean(document.save()).data).comments == []
    pane.press("Remove comments")
    assert document.comments == []


def test_a_comment_that_word_will_not_delete_is_reported(start):
    broken = f'<w:p><w:r><w:br w:type="page"/></w:r>{builders.run(BRIEF[1].replace("_", ""))}</w:p>'
    pane = start([BRIEF[0], broken, BRIEF[2]], PROFILES["mac"])
    pane.check()
    pane.press("Remove comments")
    assert list(pane.headings) == [f"{MISQUOTED}."]
    expect(pane.page.get_by_role("alert")).to_contain_text("Delete it by hand before filing.")


def test_replies_that_cannot_be_read_are_assumed(start):
    pane = start()
    pane.check()
    pane.word.refuse("replies")
    pane.press("Remove comments")
    assert len(pane.ours) == 4


@pytest.mark.parametrize("api", [1, 3, 7], ids=["Word 2016", "Word 2021", "NotAllowed"])
def test_without_comments_the_results_stay_and_the_commented_copy_is_offered(start, api):
    pane = start(BRIEF, replace(PROFILES["windows"], api=api))
    pane.word.refuse("insertComment", "NotAllowed")
    pane.check()
    expect(pane.notices).to_contain_text(
        "Word refused to add comments (NotAllowed)" if api == 7 else "does not let an add-in"
    )
    expect(pane.rows.first).to_contain_text("QUOTE DIFFERS")
    pane.press("Save the copy")
    with pane.page.expect_download() as saved:
        pane.press("Download it")
    assert saved.value.suggested_filename == "brief.checked.docx"
    copy = Document(Path(saved.value.path()).read_bytes())
    assert (len(copy.comments), copy.text) == (4, pane.word.document.text)
    if api >= 3:
        pane.press("Open it in Word")
        assert len(Document(pane.word.opened[0]).comments) == 4
    pane.open(MISQUOTED)
    assert f"{MISQUOTED}." in pane.selected()


def test_a_refusal_keeps_the_comments_that_are_still_right_and_those_that_it_could_not_replace(start):
    wrong = [
        f"It said “the {word} is reversed, and the case is remanded.” _Id._ at 57."
        for word in ("order", "decree", "ruling", "award")
    ]
    pane = start([BRIEF[0], *wrong, BRIEF[1]])
    pane.check()
    before = pane.ours
    for word in ("order", "decree", "ruling", "award"):
        pane.word.document.type_over(word, "judgment")
    pane.word.refuse("insertComment")
    pane.check()
    assert pane.ours == before
    expect(pane.notices).to_contain_text("Kept 4 earlier comments that could not be replaced")
    expect(pane.notices).to_contain_text("Word refused 4 of the 6 comments")


def test_a_comment_that_was_made_despite_an_error_is_not_made_twice(start):
    pane = start()
    pane.word.refuse("insertComment", afterwards=True)
    pane.check()
    assert (len(pane.ours), pane.headings) == (4, HEADINGS)
    expect(pane.notices).to_contain_text("4 comments in the document")


def test_a_large_file_is_read_in_slices_and_closed_even_when_one_fails(start):
    ballast = builders.run(random.Random(0).randbytes(70_000).hex(), "<w:vanish/>")
    pane = start([*BRIEF, f"<w:p>{ballast}</w:p>"], replace(PROFILES["windows"], slice_limit=65_536))
    pane.check()
    assert (pane.word.calls["slice"], pane.word.calls["getOoxml"], pane.headings) == (2, 0, HEADINGS)
    pane.word.refuse("slice")
    pane.word.refuse("getOoxml")
    pane.check()
    expect(pane.page.get_by_role("alert")).to_contain_text("Word would not hand over the document")

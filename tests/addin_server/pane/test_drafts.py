"""A brief keeps its matter, its decisions and its findings from one draft to the next."""

import pytest
from playwright.sync_api import expect

import quoteproof
from tests import builders
from tests.addin_server.pane.matter import BRIEF, MISQUOTED, RIGHT, SOURCES

REASON = "The bound volume differs."
ELSEWHERE = "C:\\Desktop\\Opposition v2.docx"
FILLER = [
    f"The {thing} was loaded at the depot on day {day}, and nobody there said a word of any limit on its value."
    for day, thing in enumerate(("press", "crate", "plate", "roller", "motor", "frame"), 1)
]
REWRITTEN = [
    f"Counsel wrote {count} times about the {thing}, without any answer, before this action was begun in the spring."
    for count, thing in enumerate(("invoice", "claim", "survey", "repair", "delay", "storage", "salvage", "refund"), 2)
]


def reviewed(server, paragraphs=BRIEF):
    """Checks a brief in the matter Reyes, and dismisses its misquotation."""
    builders.matter(server.folder / "Reyes", paragraphs, SOURCES)
    check = server.check(server.matter("Reyes"), only_problems=1)
    decision = {"action": "dismissed", "reason": REASON, "who": "Reviewer"}
    server.api("PUT", f"/checks/{check['id']}/items/q2/decision", json=decision).raise_for_status()


def matters(server):
    return sorted(each["name"] for each in server.api("GET", "/matters").json()["matters"])


@pytest.mark.parametrize("saved_in", ["the desktop", "a new folder among the matters"])
def test_save_as_then_check_finds_the_matter_by_content_with_its_decisions_and_options(start, server, saved_in):
    reviewed(server)
    draft = [*BRIEF, "The motion should be denied."]
    url = ELSEWHERE if saved_in == "the desktop" else str(builders.matter(server.folder / "Drafts", draft, {}))
    before = matters(server)
    pane = start(draft, sources=None, url=url)
    pane.check()
    expect(pane.notices).to_contain_text("This is a draft of brief.docx in the matter “Reyes”")
    assert sorted(pane.headings.values()) == ["QUOTE DIFFERS", "SOURCE UNAVAILABLE"]
    assert any(REASON in comment.text for comment in pane.ours)
    assert matters(server) == before


def test_a_source_dropped_after_save_as_goes_to_the_briefs_matter(start, server):
    reviewed(server)
    pane = start(sources=None, url=ELSEWHERE)
    pane.drop(pane.button("Drop the opinions here"), {"vance.txt": b"Vance v. Orr"})
    assert (server.folder / "Reyes/sources/vance.txt").exists()
    assert matters(server) == ["Reyes"]


@pytest.mark.parametrize(("answer", "made"), [("Yes, use that matter", []), ("No, it is another", ["Opposition v2"])])
def test_when_unsure_it_asks_once_before_making_a_matter_or_writing_a_comment(start, server, answer, made):
    reviewed(server, [*BRIEF, *FILLER])
    pane = start([*BRIEF, *REWRITTEN], sources=None, url=ELSEWHERE)
    pane.check()
    expect(pane.notices).to_contain_text("Is this a draft of brief.docx in the matter “Reyes”?")
    assert (pane.ours, matters(server)) == ([], ["Reyes"])
    pane.press(answer)
    expect(pane.rows).to_have_count(4)
    expect(pane.page.locator("body")).not_to_contain_text("Is this a draft")
    assert matters(server) == [*made, "Reyes"]
    assert any(REASON in comment.text for comment in pane.ours) == (not made)


def test_a_question_that_the_check_raises_is_answered_in_the_pane(start, server):
    reviewed(server, [*BRIEF, *FILLER])
    pane = start([*BRIEF, *REWRITTEN], sources=None, url=str(server.folder / "Reyes/Second try.docx"))
    pane.check()
    expect(pane.page.locator(".drafts")).to_contain_text("Is this a draft of brief.docx in “Reyes”?")
    pane.press("Yes, keep its decisions")
    assert sum(REASON in comment.text for comment in pane.ours) == 1


def test_an_empty_matter_never_replaces_findings_unless_the_person_says_so(start, tmp_path, monkeypatch):
    with monkeypatch.context() as colleague:
        colleague.setenv("QUOTEPROOF_HOME", str(tmp_path / "their computer"))
        copy = quoteproof.check(builders.matter(tmp_path / "theirs", BRIEF, SOURCES)).checked_copy
    pane = start(copy.read_bytes(), sources=None, url=ELSEWHERE)
    before = list(pane.word.document.comments)
    pane.check()
    assert pane.word.document.comments == before
    expect(pane.notices).to_contain_text("the comments from the earlier check were left as they are")
    expect(pane.page.locator(".notice:visible").first).to_contain_text("No quotation could be compared")
    pane.press("Replace the comments")
    assert [each.text.count("SOURCE UNAVAILABLE") for each in pane.word.document.comments] == [1, 1]


def test_the_next_draft_shows_what_is_new_what_is_mended_and_what_lapsed(start, server):
    reviewed(server)
    pane = start(sources=None, url=str(server.folder / "Reyes/brief.docx"))
    pane.check()
    pane.word.document.type_over("shall", "may")
    pane.word.document.type_over("written", "oral")
    pane.check()
    changes = pane.page.locator(".changes")
    expect(changes).to_contain_text("1 new problem, 1 mended")
    changes.get_by_text("1 lapsed decision").click()
    expect(changes.get_by_text(REASON)).to_be_visible()
    pane.button("Changed").click()
    expect(pane.rows).to_contain_text([RIGHT.replace("written", "oral"), MISQUOTED.replace("shall", "may")])
    expect(pane.rows.locator(".flag")).to_have_text(["new", "mended"])
    expect(pane.open("Damages may")).to_contain_text(REASON)

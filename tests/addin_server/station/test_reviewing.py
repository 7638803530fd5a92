"""Reading and deciding results at the station, by more than one person and in more than one tab."""

import io
import re
import threading
import zipfile
from dataclasses import replace

import pypdfium2
import pytest
from msgspec.structs import replace as changed

from quoteproof import Progress, pipeline
from quoteproof.store import decisions
from tests.addin_server.station.driver import TEXT, Station, expect
from tests.quoteproof import reyes
from tests.quoteproof.proof import matters

BARE = "The carrier must prove that it offered the choice. _Okafor_, 902 F.4th at 56."


@pytest.fixture
def bare(empty):
    reyes.write(empty.folder, [*TEXT, BARE])
    return empty.open()


def test_an_invented_quotation_leads_and_a_correction_is_copied_but_never_made(empty):
    invented = "“No tariff has ever bound any shipper of glassware in this circuit.” _Okafor_, 902 F.4th at 57."
    brief = reyes.write(empty.folder, [reyes.RIGHT, reyes.WRONG_PIN, reyes.DIFFERS, invented])
    at, before = empty.open(), brief.read_bytes()
    order = ["QUOTE UNCONFIRMED", "QUOTE DIFFERS", "WRONG PIN"]
    expect(at.page.locator(".entry .label")).to_have_text([*order, "QUOTE CONFIRMED"])
    at.choose("Damages")
    assert at.copied("Copy quotation") == "Damages may not exceed the declared value of the goods."
    at.choose("sued for")
    assert at.copied("Copy citation") == "Okafor, 902 F.4th at 55"
    at.tab("Sign-off")
    expect(at.page.locator(".proof-list").first.locator("li")).to_contain_text(order)
    assert brief.read_bytes() == before


def test_why_gives_the_rule_the_file_the_page_and_the_steps(at):
    at.page.get_by_text("Why", exact=True).click()
    said = "Rule citation-follows.*okafor.pdf.*page 56.*“shall” in the brief, “may” in the source"
    expect(at.page.locator(".qp-why")).to_contain_text(re.compile(said))


def test_a_citation_opens_on_its_page_with_its_best_passages(bare):
    bare.choose("NO QUOTE ATTACHED")
    expect(bare.page.locator("figcaption")).to_have_text(["page 56 (sheet 2)"])
    expect(bare.page.locator(".qp-box-quoted").first).to_be_visible()
    passages = bare.page.locator(".qp-passage-words")
    expect(passages).to_have_count(3)
    expect(passages.first).to_contain_text("The carrier bears the burden")
    passages.first.click()
    expect(bare.page.locator(".qp-notice", has_text="the page that is cited")).to_have_count(0)


def test_a_source_without_pictures_says_which_page_is_on_show(empty):
    matters.write(empty.folder, [matters.MISQUOTED.replace("_Okafor_, 902 F.4th at 57.", matters.CITE.format(56))])
    expect(empty.open().page.locator(".qp-label")).to_have_text("page 57")


def test_unclear_support_is_listed_to_read_first(empty, monkeypatch):
    check = pipeline.check

    def advised(*arguments, **options):
        done = check(*arguments, **options)
        first = reyes.advised(done.results, done.pack).citations[0]
        first = changed(first, support=changed(first.support, advice=""))
        return replace(done, results=changed(done.results, citations=(first, *done.results.citations[1:])))

    monkeypatch.setattr(pipeline, "check", advised)
    reyes.write(empty.folder)
    expect(empty.open().page.locator(".list section").nth(1)).to_contain_text("Read first 1SUPPORT UNCLEAR")


def test_the_binder_is_downloaded_without_findings_unless_they_are_asked_for(at):
    def binder():
        pages = pypdfium2.PdfDocument(at.download("Binder of cited pages"))
        return " ".join(each.get_textpage().get_text_range() for each in pages)

    at.menu("Download")
    plain = binder()
    assert ("Damages may not exceed" in plain, "QUOTE DIFFERS" in plain) == (True, False)
    at.menu("Download")
    at.page.get_by_label("With findings").check()
    assert "QUOTE DIFFERS" in binder()


def test_accept_keeps_a_dismissals_reason_and_undo_keeps_other_peoples_notes(at):
    at.name("Associate")
    at.write("d", "The slip opinion reads so.")
    at.write("m", "Pull the volume.")
    at.name("Partner")
    at.write("m", "I doubt it.")
    at.page.keyboard.press("a")
    expect(at.decision).to_contain_text(re.compile("Accepted by Partner.*The slip opinion reads so."))
    at.page.keyboard.press("u")
    expect(at.decision).not_to_contain_text("I doubt it.")
    expect(at.decision).to_contain_text(re.compile("Pull the volume.*The slip opinion reads so."))


def test_notes_on_a_bare_citation_and_a_confirmation_reach_the_word_file_under_only_problems(bare):
    bare.menu("Options")
    with bare.rechecking():
        bare.page.get_by_label("Comment only on problems").check()
    for words, note in (("NO QUOTE ATTACHED", "Add a parenthetical."), ("fair choice", "Lead with this.")):
        bare.choose(words)
        bare.write("m", note)
    bare.menu("Download")
    comments = zipfile.ZipFile(io.BytesIO(bare.download("Commented copy"))).read("word/comments.xml").decode()
    assert [comments.count(each) for each in ("Add a parenthetical.", "Lead with this.", "QUOTE CONFIRMED")] == [1] * 3


def test_quick_keys_wait_their_turn_behind_a_slow_server(at, monkeypatch):
    decide, release = decisions.decide, threading.Event()
    monkeypatch.setattr(decisions, "decide", lambda *about, **said: release.wait(60) and decide(*about, **said))
    for key in "anan":
        at.page.keyboard.press(key)
    expect(at.page.locator("#toast")).to_have_text("No problem is waiting for a decision.")
    expect(at.decided).to_have_count(0)
    release.set()
    expect(at.decided).to_have_text(["Accepted"] * 2)


def test_a_second_tab_follows_the_first(at):
    second = Station(at.page.context.new_page(), at.server, at.desk).open()
    at.write("d", "The slip opinion reads so.")
    expect(second.decision).to_contain_text("The slip opinion reads so.")
    at.drop({"vance.pdf": reyes.VANCE})
    expect(second.page.locator(".list h2").last).to_have_text("Confirmed 4")


def test_a_result_that_is_pressed_as_a_check_ends_stays_chosen(at):
    at.page.locator(".entry", has_text="bears the burden").hover()
    at.page.mouse.down()
    reyes.write(at.folder, [reyes.RIGHT, *TEXT])
    at.server.check(at.server.matter("Reyes"))
    expect(at.page.locator(".list h2").nth(2)).to_have_text("Confirmed 4")
    at.page.mouse.up()
    expect(at.detail).to_contain_text("bears the burden")


def test_cancel_works_when_the_server_hangs(at, gate):
    at.press("Check again")
    expect(at.notices).to_contain_text("Reading sources")
    assert at.button("Cancel").bounding_box()["height"] < 40
    at.page.route("**/api/**", lambda _: None)
    at.press("Cancel")
    expect(at.notices).to_contain_text("The check was cancelled. The results below are from the check before.")
    expect(at.heading).to_have_text("QUOTE DIFFERS")


def test_the_first_problems_show_while_sources_are_still_read(empty, monkeypatch):
    check, finish = pipeline.check, threading.Event()

    def slow(*arguments, progress, **options):
        done = check(*arguments, progress=progress, **options)
        while not finish.wait(0.02):
            progress(Progress("Reading sources", 1, 2))
        return done

    monkeypatch.setattr(pipeline, "check", slow)
    reyes.write(empty.folder)
    empty.page.goto(empty.server.address(matter=empty.server.matter("Reyes"), brief="brief.docx"))
    expect(empty.page.locator(".early .tag").first).to_have_text("Provisional: QUOTE DIFFERS")
    finish.set()
    expect(empty.heading).to_have_text("QUOTE DIFFERS")

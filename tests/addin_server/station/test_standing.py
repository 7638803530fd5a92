"""Every screen, the report and the certificate give a brief one standing."""

import re

import pytest
from lxml import html

from addin_server.state import standings
from quoteproof.proof import summaries
from tests import builders
from tests.addin_server.station.driver import edited, expect
from tests.quoteproof.proof.matters import run, text_of


def reject_its_source(at):
    at.tab("Sources")
    at.press("Reject the file for Okafor")


def add_a_source_that_shows_a_misquotation(at):
    text = "Notice must be given in writing within six months of the loss."
    at.drop({"vance.pdf": builders.opinion("Vance v. Orr", "880 F.4th 12", text)})


def edit_it(at):
    (at.folder / "brief.docx").write_bytes(edited(("two hours", "three hours")))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (reject_its_source, "okafor.pdf is no longer accepted"),
        (add_a_source_that_shows_a_misquotation, "not signed for: QUOTE DIFFERS: Vance"),
        (edit_it, "text has changed"),
    ],
)
def test_signed_does_not_stay_green(at, change, reason):
    at.sign()
    change(at)
    expect(at.standing).to_have_text("Needs reverification")
    at.tab("Sign-off")
    expect(at.page.locator(".proof-standing.tone-warning")).to_contain_text(reason)
    at.home()
    expect(at.main).to_contain_text(re.compile(f"Needs reverification.*{reason}"))
    at.tab("Quality")
    expect(at.page.get_by_role("row", name="in need of reverification").get_by_role("cell")).to_have_text("1")
    assert "1 to reverify" in run("recheck").output


def test_a_failed_audit_and_an_upheld_dispute_are_one_mistake_which_no_surface_confirms(at):
    at.name("Auditor")
    at.tab("Audit")
    words = at.page.locator(".proof-comparison .qp-words").inner_text()
    at.tab("Review")
    at.choose(words)
    at.press("Dispute this result")
    at.answer("Is it so?")
    at.tab("Audit")
    at.page.get_by_role("button", name="Wrong", exact=True).click()
    at.answer("Another verb.")
    expect(at.main).to_contain_text("2 to go.")
    at.name("Partner")
    for left in (1, 0):
        with at.rechecking():
            at.press("Quoteproof was wrong")
            at.answer("I read the page.")
        expect(at.page.get_by_role("button", name="Quoteproof was wrong")).to_have_count(left)
    for said in ("1 to go.", "None is left."):
        at.press("Right")
        expect(at.main).to_contain_text(said)
    at.tab("Review")
    at.choose(words)
    expect(at.detail).to_contain_text(re.compile("QUOTE UNCONFIRMED.*Partner found .* I read the page."))
    at.page.keyboard.press("a")
    at.page.keyboard.press("n")
    at.sign()
    said = text_of(at.download("Certificate"))
    first_page, never_seen = said.partition("Against what")[0], said.rpartition("Cited, but never seen")[2]
    for line in (
        "5 of 6 quotations could be compared with a source, and 1 could not.",
        "2 QUOTE CONFIRMED",
        "Audit failed: a person compared 3 confirmations with the page, 1 wrong",
        "Problems acknowledged and left in the brief: 3",
    ):
        assert line in first_page
    assert ("Vance v. Orr" in never_seen, "Is it so?" in said) == (True, False)
    at.tab("Quality")
    expect(at.page.locator("section", has_text="Errata").locator("li")).to_contain_text(["Reyes, brief"])
    expect(at.page.locator("section", has_text="Errata").locator("li")).to_have_count(1)


def test_an_open_dispute_shows_on_review_and_upholding_it_withdraws_a_wrong_pins_words(at):
    at.name("Associate")
    at.choose("sued for")
    at.press("Dispute this result")
    at.answer("Not these words.")
    expect(at.page.locator(".entry .flag")).to_have_text(["Disputed"])
    at.choose("Damages")
    at.tab("Audit")
    at.press("Show")
    expect(at.detail).to_contain_text(re.compile("Waiting for a ruling.*Associate.*Not these words."))
    at.tab("Audit")
    at.press("The words do not match")
    at.answer("Another printing.")
    at.tab("Review")
    expect(at.heading).to_have_text("QUOTE UNCONFIRMED")
    expect(at.page.locator(".entry .flag")).to_have_count(0)


def test_an_overruled_auditor_is_not_named_as_saying_right(at):
    at.name("Auditor")
    at.tab("Audit")
    with at.rechecking():
        at.page.get_by_role("button", name="Wrong", exact=True).click()
        at.answer("Another verb.")
    at.name("Partner")
    at.press("The confirmation was right")
    at.answer("The verb is the same.")
    expect(at.page.locator("section", has_text="Compared with")).to_contain_text(
        re.compile("Right: Okafor.*Partner on")
    )


def test_the_signature_and_a_ruling_follow_the_last_name_given(at):
    at.press("Dispute this result")
    at.answer("Is it so?")
    at.name("Associate")
    at.tab("Sign-off")
    expect(at.page.get_by_label("Your full name")).to_have_value("Associate")
    at.name("Partner")
    expect(at.page.get_by_label("Your full name")).to_have_value("Partner")
    at.home()
    at.tab("Quality")
    expect(at.page.get_by_label("Rule in the name of")).to_have_value("Partner")


def test_the_report_is_for_a_partner(at):
    at.choose("sued for")
    at.write("d", "The reprint is paged so.")
    at.menu("Download")
    report = html.fromstring(at.download("Report"))
    assert re.search(r"(?s)Matter: Reyes · Checked on \d.*5 of 6 quotations", report.find(".//header").text_content())
    (problem,), (dismissed,) = (report.xpath(f"//*[@id='{each}']/article") for each in ("problems", "dismissed"))
    assert (problem.findtext("p"), len(problem.findall(".//img"))) == ("Paragraph 6", 1)
    assert "The reprint is paged so." in dismissed.text_content()


def test_the_list_sums_a_brief_up_again_only_when_something_has_changed(server, matter, monkeypatch):
    summarize, asked = summaries.summarize, []
    monkeypatch.setattr(summaries, "summarize", lambda *about: asked.append(about) or summarize(*about))
    monkeypatch.setattr(standings, "SETTLING_SECONDS", -1)
    check = server.check(matter)["id"]

    def listed():
        return server.api("GET", "/matters").json()["matters"][0]["briefs"][0]["summary"]["text"], len(asked)

    assert [listed(), listed()] == [("2 problems to review", 1)] * 2
    server.api("PUT", f"/checks/{check}/items/q2/decision", json={"action": "accepted"})
    assert listed() == ("1 problem to review", 2)

"""Tests citation findings, the online and support switches, and disputes."""

import re

from playwright.sync_api import expect

from quoteproof.store import escalations
from tests import builders
from tests.addin_server.pane.matter import BRIEF, CITE, MISQUOTED, PDF
from tests.quoteproof.online.conftest import services  # noqa: F401
from tests.quoteproof.online.services import Case
from tests.quoteproof.proof.matters import misread
from tests.quoteproof.support import matters
from tests.quoteproof.support.conftest import configure, no_models, no_settings, serve  # noqa: F401

HARLOW = Case(
    "Harlow v. Tern Freight",
    "802 F.3d 55",
    "2015-03-01",
    58,
    "9th Cir.",
    html="<p>A lost piano is paid for in full.</p>",
)
ONLINE = (
    "“A lost piano is paid for in full.” _Harlow v. Tern Freight_, 802 F.3d 55, 55 (9th Cir. 2015).",
    "Carriers are strictly liable. _Nobody v. Nothing_, 802 F.3d 57 (9th Cir. 2015).",
)


def test_a_form_finding_is_listed_and_commented_on_its_citation(start):
    pane = start(
        [
            BRIEF[0],
            "Notice matters. _Vance v. Orr_, 880 F.3d 12 (2d Cir. 2018); _Lund v. Ames_, 870 F.3d 20 (2nd Cir. 2017).",
        ]
    )
    pane.check()
    assert pane.headings["Lund v. Ames, 870 F.3d 20 (2nd Cir. 2017)"] == "CITATION FORM"
    assert len(pane.ours) == 2
    expect(pane.open("CITATION FORM").locator(".detail")).to_contain_text("2d")


def test_nothing_is_looked_up_until_the_switch_is_on(start, services, server):  # noqa: F811
    services.print_volume("802 F.3d", HARLOW)
    (server.folder / "Other" / "sources").mkdir(parents=True)
    pane = start(ONLINE, sources={})
    pane.check()
    assert services.requests == []
    pane.switch("online").check()
    pane.check()
    assert pane.headings["A lost piano is paid for in full."] == "QUOTE CONFIRMED"
    expect(pane.rows.first).to_contain_text("Nobody v. Nothing")
    expect(pane.open("Nobody").locator(".detail")).to_contain_text("Harlow v. Tern Freight")
    link = pane.open("CITATION VERIFIED").get_by_role("link")
    link.click()
    expect(pane.switch("online")).to_be_checked()
    assert pane.word.browsed == [link.get_attribute("href")]
    pane.page.get_by_label("Matter", exact=True).select_option(label="Other")
    expect(pane.switch("online")).not_to_be_checked()


def test_the_switch_starts_where_the_settings_are_and_can_overrule_them(start, services, home):  # noqa: F811
    services.configure(home, enabled=True)
    pane = start(ONLINE, sources={})
    expect(pane.switch("online")).to_be_checked()
    pane.switch("online").uncheck()
    pane.check()
    assert services.requests == []


def test_support_shows_the_closest_passage_and_its_page(start, no_models):  # noqa: F811
    pane = start([f"A carrier cannot limit its liability without written notice. _See_ {CITE}."], sources=PDF)
    pane.switch("support").check()
    pane.check()
    row = pane.open("SUPPORT NOT ASSESSED")
    expect(row.locator(".qp-passage").first).to_contain_text("must give written notice")
    expect(row.get_by_role("img", name="page 57 (sheet 3), with the passage highlighted")).to_be_visible()


def test_unclear_support_is_listed_to_read_first_and_gets_no_comment(start, serve, configure):  # noqa: F811
    model = serve()
    model.says["assess"]["confidence"] = 0.55
    configure(endpoint=model.url, model="alpha-1", consent=["127.0.0.1"])
    opinion = builders.opinion("Okafor v. Brightline Storage, Inc.", "902 F.4th 55", *matters.PAGES)
    pane = start([BRIEF[3], f"A warehouse must warn before a sale. {matters.cite()}."], sources={"okafor.pdf": opinion})
    pane.switch("support").check()
    pane.check()
    pane.button("Read first").click()
    expect(pane.rows).to_contain_text(["SUPPORT UNCLEAR read first"])
    expect(pane.rows).to_have_count(1)
    assert list(pane.headings.values()) == ["SOURCE UNAVAILABLE"]


def test_any_citation_opens_on_its_cited_page_with_its_sentence_and_the_best_passages(start):
    claim = "A carrier cannot limit its liability without written notice."
    pane = start([f"{claim} _See_ {CITE}."], sources=PDF)
    pane.check()
    row = pane.open("Okafor")
    expect(row.locator(".qp-brief")).to_contain_text(claim)
    expect(row.get_by_role("img", name="page 57 (sheet 3), with the passage highlighted")).to_be_visible()
    expect(row.locator(".qp-passage-words")).to_have_count(3)
    expect(row.locator(".qp-passage-words").first).to_contain_text("must give written notice")
    row.get_by_role("button", name="page 55").click()
    expect(row.get_by_role("img", name="page 55 (sheet 1), with the passage highlighted")).to_be_visible()


def test_a_dispute_that_changes_nothing_is_logged_and_answered_in_place(start):
    pane = start()
    pane.check()
    row = pane.open(MISQUOTED)
    row.get_by_text("Dispute this result").click()
    row.get_by_label("What looks wrong?").fill("My copy says shall.")
    pane.press("Dispute")
    expect(row).to_contain_text("the result is the same")
    assert "My copy says shall." in repr(escalations.listed(escalations.EscalationState.OPEN))
    expect(row.locator(".flag")).to_have_text("disputed")
    pane.check()
    expect(pane.rows.filter(has_text="disputed")).to_have_count(1)
    expect(pane.open(MISQUOTED)).to_contain_text(re.compile(r"Waiting for a ruling.*My copy says shall\."))


def test_a_downgrade_reaches_the_list_and_the_comment(start, server):
    pane = start([BRIEF[0].replace("written", "printed")])
    misread(server.folder / "Reyes/brief.docx", "okafor.txt", "written", "printed")
    pane.check()
    assert list(pane.headings.values()) == ["QUOTE CONFIRMED"]
    pane.open("QUOTE CONFIRMED").get_by_text("Dispute this result").click()
    pane.press("Dispute")
    assert list(pane.headings.values()) == ["QUOTE DIFFERS"]
    expect(pane.rows).to_contain_text(["QUOTE DIFFERS"])
    expect(pane.notices).to_contain_text("logged as our error")


def test_a_decision_made_in_the_station_reaches_the_comment(start, server):
    pane = start()
    with pane.page.expect_response("**/results") as answer:
        pane.check()
    decision = {"action": "dismissed", "reason": "The bound volume differs.", "who": "Reviewer"}
    server.api("PUT", f"/checks/{answer.value.json()['check']}/items/q2/decision", json=decision).raise_for_status()
    pane.check()
    assert [each.span.words for each in pane.ours if "The bound volume differs." in each.text] == [f"{MISQUOTED}."]
    expect(pane.page.locator("h2")).to_contain_text("1 decided")

import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from lxml import etree

import quoteproof
from engine.comments import comments
from parsers.sources import fetched
from quoteproof import online
from quoteproof.cli import cli
from tests import builders
from tests.quoteproof.online.services import ERROR_PAGE, Case
from tests.quoteproof.online.wire import Response

PAGE = '<a class="page-label" data-citation-index="1" data-label="{0}">*{0}</a>'
OKAFOR = Case(
    "Okafor v. Brightline Housing, LLC",
    "802 F.3d 55",
    "2015-03-01",
    58,
    "9th Cir.",
    html='<p>A landlord must keep the premises fit to live in.<a class="footnotemark" href="#n1">1</a> '
    f"Damages may {PAGE.format(56)}not exceed the rent that was paid. "
    f"Habit{PAGE.format(57)}ability is measured by the condition of the premises.</p>"
    '<aside class="footnote" data-label="1"><a href="#r1">1</a>'
    "<p>We leave commercial leases for another day.</p></aside>",
    more=f'<article class="opinion" data-type="dissent"><p>{PAGE.format(58)}'
    "The statute imposes no such duty on anyone.</p></article>",
)
NAMES = ("Abel", "Birch", "Crane", "Drury", "Elwin", "Frost")
CITE = "Okafor v. Brightline Housing, LLC, 802 F.3d 55, {} (9th Cir. 2015)."
STATUTE = (
    '<h4 class="subsection-head">(a) In general</h4>'
    '<p class="statutory-body">A carrier is liable for every crate that it loses.</p>'
    '<p class="statutory-body">(b) The carrier may limit that liability if&mdash;</p>'
    '<p class="statutory-body-1em">(1) the shipper agrees in writing before the voyage; and</p>'
)


def checked(folder, *paragraphs):
    return quoteproof.check(builders.matter(folder, paragraphs, {}), online=True)


def outcomes(check):
    return [
        (q.verdict, q.pin, *q.pages, *(f.rule for f in q.findings if f.severity != "note"))
        for q in check.results.quotations
    ]


def test_a_brief_alone_is_enough(services, tmp_path):
    services.print_volume("802 F.3d", OKAFOR)
    check = checked(
        tmp_path,
        f"“A landlord must keep the premises fit to live in.” {CITE.format(55)}",
        "“Damages may not exceed the rent that was paid.” _Id._ at 55–56.",
        "“Damages shall not exceed the rent that was paid.” _Id._ at 55–56.",
        "Fitness “is measured by the condition of the premises.” _Id._ at 56.",
        "“We leave commercial leases for another day.” _Id._ at 55 n.1.",
        "“The statute imposes no such duty on anyone.” _Id._ at 58.",
        "We know that “the tenant always wins in the end.” _Id._ at 55.",
    )
    assert outcomes(check) == [
        ("confirmed", "confirmed", "55"),
        ("confirmed", "confirmed", "55", "56"),
        ("differs", "confirmed", "55", "56", "quote-differs"),
        ("confirmed", "mismatch", "57", "pin-mismatch"),
        ("confirmed", "confirmed", "55"),
        ("confirmed", "confirmed", "58", "not-the-court"),
        ("confirmed", "confirmed", "55", "not-the-court"),
    ]
    (source,) = check.results.sources
    saved = (tmp_path / "sources" / source.path).read_text("utf-8")
    assert (source.reading, check.results.citations[0].source_status) == ("fetched", "provisional")
    assert f"{services.address}/cap/f3d/802/html/0055-01.html" in saved
    assert "Fetched from the Caselaw Access Project on 20" in saved
    assert f"{source.path},provisional" in (tmp_path / "sources.csv").read_text("utf-8-sig").replace('"', "")

    services.requests.clear()
    assert outcomes(quoteproof.check(tmp_path / "brief.docx")) == outcomes(check)
    assert outcomes(quoteproof.check(tmp_path / "brief.docx", online=True)) == outcomes(check)
    assert not services.requests


def test_statutes_and_regulations_are_checked_to_the_subsection(services, tmp_path):
    services.code["49", "777"] = STATUTE
    services.regulations["48", "15.305"] = (
        "<P>(a) <I>Evaluation.</I> (1) The agency shall weigh each proposal on its merits.</P>"
        "<P>(2) Price is never the only thing to be weighed.</P><CITA>[62 FR 51230]</CITA>"
    )
    check = checked(
        tmp_path,
        "“A carrier is liable for every crate that it loses.” 49 U.S.C. § 777(a).",
        "It is enough that “the shipper agrees in writing before the voyage.” 49 U.S.C. § 777(a).",
        "“An earlier version read quite otherwise.” 49 U.S.C. § 777.",
        "“Price is never the only thing to be weighed.” FAR 15.305(a)(2).",
    )
    assert [outcome[:3] for outcome in outcomes(check)] == [
        ("confirmed", "confirmed", "777(a)"),
        ("confirmed", "mismatch", "777(b)(1)"),
        ("unconfirmed", "unchecked", "quote-unconfirmed"),
        ("confirmed", "confirmed", "15.305(a)(2)"),
    ]
    assert "codified text, eCFR 2026-09-18" in comments(check.results)[-1].text


@pytest.mark.parametrize(
    "mark",
    [
        '<page-number citation-index="1" label="211">*211</page-number>',
        '<span citation-index="1" class="star-pagination" label="211">\n *211\n </span>',
        '<span class="star-pagination">*Page 211</span>',
        PAGE.format(211),
    ],
)
def test_courtlistener_s_page_marks_and_separate_opinions(services, home, tmp_path, mark):
    services.configure(home, token=True)
    lead = (
        f'<p>The crates were lost at sea.<a class="footnote" href="#fn1">1</a> {mark}A carrier answers for '
        '<a class="page-label" data-label="902">**902</a>what it carries.</p>'
        '<div class="footnote" label="1"><a class="footnote" href="#fn1_ref">1</a>'
        "<p>Nobody disputes the count of crates.</p></div>"
    )
    opinions = [
        {"type": "040dissent", "html": "<p>The storm alone was to blame here.</p>"},
        {"type": "010combined", "html": f"{lead}<p>The storm alone was to blame here.</p>"},
        {
            "type": "020lead",
            "html_with_citations": "",
            "xml_harvard": f'<?xml version="1.0" encoding="utf-8"?><opinion>{lead}</opinion>',
        },
    ]
    services.cases.append(
        Case("Harlow v. Tidewater", "50 F.4th 210", "2022-06-01", parallel=("70 A.3d 901",), opinions=opinions)
    )
    check = checked(
        tmp_path,
        "“A carrier answers for what it carries.” Harlow v. Tidewater, 50 F.4th 210, 211 (4th Cir. 2022).",
        "“Nobody disputes the count of crates.” _Id._ at 210 n.1.",
        "“The storm alone was to blame here.” _Id._ at 212.",
    )
    assert outcomes(check) == [
        ("confirmed", "confirmed", "211"),
        ("confirmed", "confirmed", "210"),
        ("confirmed", "unchecked", "not-the-court"),
    ]


def from_courtlistener(services, home, folder, opinions, *paragraphs):
    services.configure(home, token=True)
    services.cases.append(Case("Harlow v. Tidewater", "50 F.4th 210", "2022-06-01", opinions=opinions))
    cite = "Harlow v. Tidewater, 50 F.4th 210 (4th Cir. 2022)."
    return outcomes(checked(folder, *(f"“{words}” {cite}" for words in paragraphs)))


def test_a_superseded_version_of_an_opinion_confirms_nothing(services, home, tmp_path):
    old, new = "A carrier never answers for a storm at sea.", "The goods were lost through plain neglect."
    opinions = [
        {"type": "020lead", "html": f"<p>{old}</p>", "main_version": "https://example.test/opinions/2/"},
        {"type": "020lead", "html": f"<p>{new}</p>", "main_version": None},
    ]
    found = from_courtlistener(services, home, tmp_path, opinions, old, new)
    assert [outcome[0] == "confirmed" for outcome in found] == [False, True]


def test_a_slip_opinion_s_syllabus_and_dissent_are_not_the_court_s(services, home, tmp_path):
    words = [
        "The reporter sums up the case in this way.",
        "A carrier answers for the cargo.",
        "The storm was to blame.",
    ]
    filler = "The crates were loaded at the quay in the first days of the month of March.\n" * 4
    sheets = [
        f"(Slip Opinion)   OCTOBER TERM, 2021   1\n\n      Syllabus\n\nHARLOW v. TIDEWATER\n\n{words[0]}\n{filler}",
        "Cite as: 590 U. S. ____ (2022)   1\n\n     Opinion of the Court\n\n"
        f"  JUSTICE QUILL delivered the opinion of the Court.\n  {words[1]}\n{filler}",
        "Cite as: 590 U. S. ____ (2022)   1\n\n     VANE, J., dissenting\n\n"
        f"  JUSTICE VANE, with whom JUSTICE MOTT joins, dissenting.\n  {words[2]}\n{filler}",
    ]
    opinions = [{"type": "010combined", "plain_text": "\f".join(sheets)}]
    found = from_courtlistener(services, home, tmp_path, opinions, *words)
    assert [(each[0], "not-the-court" in each) for each in found] == [
        ("confirmed", flag) for flag in (True, False, True)
    ]


def test_two_reporters_pages_in_one_series_confirm_no_wrong_pin(services, tmp_path):
    html = (
        f"<p>The lease was signed. {PAGE.format(56)}The roof leaked. {PAGE.format(212)}"
        f"The rent went unpaid for a year. {PAGE.format(57)}The tenant left. {PAGE.format(213)}We affirm.</p>"
    )
    services.print_volume(
        "802 F.3d", Case(OKAFOR.name, OKAFOR.cite, OKAFOR.date, 57, parallel=("9 Kan. 211",), html=html)
    )
    check = checked(tmp_path, *(f"“The rent went unpaid for a year.” {CITE.format(pin)}" for pin in (56, 212)))
    assert [outcome[:3] for outcome in outcomes(check)] == [
        ("confirmed", "confirmed", "56"),
        ("confirmed", "mismatch", "56"),
    ]


def test_orders_with_empty_opinions_do_not_cost_the_cases_after_them(services, tmp_path):
    orders = [
        Case(f"{name} v. Stuffing", f"802 F.3d {page}", "2015-01-01", html="") for page, name in enumerate(NAMES, 1)
    ]
    services.print_volume("802 F.3d", OKAFOR, *orders)
    cited = [f"“The petition is denied today.” {order.name}, {order.cite} (9th Cir. 2015)." for order in orders]
    check = checked(tmp_path, *cited, f"“A landlord must keep the premises fit to live in.” {CITE.format(55)}")
    assert outcomes(check)[-1] == ("confirmed", "confirmed", "55")


def test_a_slip_of_the_service_s_ocr_accuses_nobody(services, tmp_path):
    services.print_volume(
        "802 F.3d", Case(OKAFOR.name, OKAFOR.cite, OKAFOR.date, html=OKAFOR.html.replace("landlord", "lancllord"))
    )
    (outcome,) = outcomes(checked(tmp_path, f"We know that “A landlord must keep the premises fit.” {CITE.format(55)}"))
    assert outcome[0] == "source_unavailable"


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_in_each_format_keeps_its_pages_parts_and_notes(tmp_path, version):
    stored = (Path(__file__).parent / f"stored/fetched-{version}.html").read_bytes()
    paragraphs = [
        f"“Damages may not exceed the rent & costs that were paid.” {CITE.format('55–56')}",
        "“We leave commercial leases for another day.” _Id._ at 55 n.1.",
        "“The statute imposes no such duty on anyone.” _Id._ at 57.",
        "We know that “the tenant always wins.” _Id._ at 55.",
    ]
    assert outcomes(quoteproof.check(builders.matter(tmp_path, paragraphs, {"okafor.html": stored}))) == [
        ("confirmed", "confirmed", "55", "56"),
        ("confirmed", "confirmed", "55"),
        ("confirmed", "confirmed", "57", "not-the-court"),
        ("confirmed", "confirmed", "55", "not-the-court"),
    ]


def test_what_is_wrong_or_unreadable_is_not_saved(services, tmp_path):
    services.print_volume("802 F.3d", OKAFOR)
    check = checked(
        tmp_path, "“A landlord must keep the premises fit.” Zeller v. Kestrel Bank, 802 F.3d 55, 55 (9th Cir. 2015)."
    )
    assert outcomes(check) == [("source_unavailable", "unchecked")]
    assert comments(check.results)[0].text.startswith("CITATION UNCONFIRMED")
    assert check.results.has_errors
    services.down["cap"] = Response(200, ERROR_PAGE)
    check = checked(tmp_path, f"“A landlord must keep the premises fit.” {CITE.format(55)}")
    assert outcomes(check) == [("source_unavailable", "unchecked")]
    assert "error page" in check.warnings[0]
    assert not list(tmp_path.rglob("fetched/*"))


def test_a_verified_citation_gets_no_comment_and_a_file_at_hand_is_not_fetched(services, tmp_path):
    services.print_volume("802 F.3d", Case("Okafor v. Brightline", "802 F.3d 55", "2015-03-01", 56))
    source = builders.opinion(
        "Okafor v. Brightline", "802 F.3d 55", "A landlord must keep it fit.", "So ordered.", year=2015
    )
    brief = builders.matter(tmp_path, ["See Okafor v. Brightline, 802 F.3d 55 (14th Cir. 2015)."], {"a.pdf": source})
    results = quoteproof.check(brief, online=True).results
    assert (results.citations[0].existence.verdict, comments(results), len(results.sources)) == ("verified", [], 1)


def test_a_wrong_year_is_said_once_and_the_quotation_is_still_checked(services, tmp_path):
    services.print_volume("802 F.3d", OKAFOR)
    check = checked(
        tmp_path, f"“A landlord must keep the premises fit to live in.” {CITE.format(55).replace('2015', '2016')}"
    )
    assert outcomes(check) == [("confirmed", "confirmed", "55")]
    assert [finding.rule for finding in check.results.citations[0].findings] == ["citation-unconfirmed"]


def test_nothing_that_a_service_sends_can_run_or_choose_the_file_s_place(services, tmp_path):
    html = "<p onclick='x()'>Plain &lt;script&gt; words.</p><script>alert(1)</script>"
    services.print_volume("802 F.3d", Case("../../Okafor v. <b>Brightline</b>", "802 F.3d 55", "2015-03-01", html=html))
    checked(tmp_path, "See Okafor v. Brightline, 802 F.3d 55 (9th Cir. 2015).")
    (saved,) = (tmp_path / "sources" / "fetched").iterdir()
    page = etree.fromstring(saved.read_bytes(), etree.HTMLParser())
    assert {element.tag for element in page.find("body").iter()} == {"body", "header", "h1", "p", "iframe"}
    assert page.find(".//iframe").get("sandbox") == ""
    assert page.find(".//meta[@http-equiv]").get("content").startswith("default-src 'none'")
    assert "alert" not in fetched.read(saved.read_text("utf-8")).text


def test_a_fetched_source_can_be_fetched_again(services, tmp_path):
    services.code["49", "777"] = STATUTE
    checked(tmp_path, "See 49 U.S.C. § 777.")
    (saved,) = (path.read_bytes() for path in tmp_path.rglob("fetched/*"))
    assert fetched.load(saved.decode())[0].replayed
    services.code["49", "777"] = STATUTE.replace("every crate", "no crate")
    assert "liable for no crate" in online.refetch(saved).text
    services.code["49", "777"] = ""
    assert online.refetch(saved) is None
    services.down["uscode"] = Response(503)
    with pytest.raises(quoteproof.QuoteproofError, match="HTTP 503"):
        online.refetch(saved)
    with pytest.raises(quoteproof.QuoteproofError, match="not fetched by Quoteproof"):
        online.refetch(b"<html></html>")


def test_an_offline_check_loads_no_network_library(tmp_path):
    brief = builders.matter(tmp_path, [CITE.format(55)], {})
    code = "import sys, quoteproof; quoteproof.check(sys.argv[1]); print({'requests', 'ssl'} & set(sys.modules))"
    assert (
        subprocess.run([sys.executable, "-c", code, brief], capture_output=True, text=True, check=True).stdout.strip()
        == "set()"
    )


def test_doctor_tries_each_service_with_a_known_citation(services, home, monkeypatch):
    monkeypatch.setattr("quoteproof.commands.doctor._LOCAL", {})
    services.configure(home, token=True)
    brown = Case("Brown v. Board of Education", "347 U.S. 483", "1954-05-17", 496, "U.S.")
    services.print_volume("347 U.S.", brown)
    services.cases.append(brown)
    services.code["42", "1983"] = services.regulations["3", "101.1"] = "<P>Words.</P>"
    services.works["10.1016/s0140-6736(97)11096-0"] = {"title": ["RETRACTED: An article"]}
    services.articles["9500320"] = {"title": "An article", "author": "Quill", "kind": "Retracted Publication"}
    services.studies["NCT04267848"] = "A trial"
    ran = CliRunner().invoke(cli, ["doctor", "--online"])
    assert ([line.split()[0] for line in ran.stdout.splitlines()], ran.exit_code) == (
        ["ok"] * 6 + ["note"] + ["ok"] * 3,
        0,
    )
    services.articles["9500320"]["kind"] = "Journal Article"
    ran = CliRunner().invoke(cli, ["doctor", "--online"])
    assert ("problem PubMed" in ran.output, ran.exit_code) == (True, 1)


def test_doctor_alone_stays_offline_and_names_a_wrong_setting(services, home):
    (home / "quoteproof.toml").write_text("[form]\nstyle = 'chicago'\n" + (home / "quoteproof.toml").read_text())
    ran = CliRunner().invoke(cli, ["doctor"])
    assert [line.split()[0] for line in ran.output.splitlines()] == ["ok", "ok", "ok", "problem", "ok", "ok", "ok"]
    assert (ran.exit_code, services.requests) == (1, [])

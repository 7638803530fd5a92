import subprocess
import sys

import pytest
from click.testing import CliRunner

import quoteproof
from engine.comments import comments
from engine.model.identity import ReporterCite
from engine.model.source import Part
from parsers.sources import fetched
from parsers.sources.fetched import Block, Words
from quoteproof import online
from quoteproof.cli import cli
from quoteproof.online import opinion_text, subsections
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


def read(text, *cites):
    divisions = opinion_text.from_courtlistener([(Part.COURT, text)], [ReporterCite(*cite.split()) for cite in cites])
    return [
        (division.part, [piece for block in division.blocks for piece in block.pieces if piece[0]])
        for division in divisions
    ]


def test_marks_that_fit_two_reporters_or_none_give_no_pages():
    text = '<p>One <span class="star-pagination">*12</span>two</p>'
    assert ("1 U.S.", "12") in read(text, "1 U.S. 11", "2 A.3d 500")[0][1]
    assert (
        read(text, "1 U.S. 11", "2 A.3d 11")
        == read(text, "1 U.S. 500")
        == [(Part.COURT, [Words("One "), Words("two")])]
    )


def test_a_combined_text_is_parted_where_a_dissent_begins():
    text = (
        "<p>Affirmed.</p><p>Judge Quill, dissenting below, erred.</p><p>QUILL, Circuit Judge, dissenting:</p><p>No.</p>"
    )
    assert [(part, len(pieces)) for part, pieces in read(text)] == [(Part.COURT, 2), (Part.DISSENT, 2)]


def test_text_taken_from_a_pdf_loses_its_running_heads():
    text = "\f".join(
        f"{n}  HARLOW v. TIDEWATER\n\n{words}\n\n{n}\n"
        for n, words in enumerate(["The carrier", "is liable", "today."])
    )
    assert read(text) == [(Part.COURT, [Words("The carrier\nis liable\ntoday.")])]


def test_notes_in_text_taken_from_a_pdf_do_not_break_the_sentence_that_runs_past_them():
    text = "The crates sank.1 They were old,2 and the\n  1\n    All nine.\n  2 So the mate says.\n\fcarrier is liable."
    (division,) = opinion_text.from_courtlistener([(Part.COURT, f"<pre>{text}</pre>")], [])
    assert (
        "|".join(piece[0] for piece in division.blocks[0].pieces)
        == "The crates sank.|1| They were old,|2| and the\ncarrier is liable."
    )
    assert [(number, note.pieces[0].text) for number, (note,) in division.notes] == [
        ("1", "All nine."),
        ("2", "So the mate says."),
    ]


@pytest.mark.parametrize(
    ("paragraphs", "places"),
    [
        (
            "(a) x; | (1) x; | (A) x; | (i) x; | (ii) x; | (2) x; | (b) x;",
            "(a) (a)(1) (a)(1)(A) (a)(1)(A)(i) (a)(1)(A)(ii) (a)(2) (b)",
        ),
        ("(a)(1) x; | (2) x; | and this applies to both.", "(a)(1) (a)(2) (a)"),
        ("(a) x; | (c) x; | (1) x; | (b) x;", "(a) - - (b)"),
        ("(1) x; | (2) x; | shall be fined.", "(1) (2) -"),
    ],
)
def test_subsections_are_told_from_their_labels_or_left_unsaid(paragraphs, places):
    blocks = subsections.labelled("", [Block([Words(text)]) for text in paragraphs.split(" | ")])
    assert " ".join(block.section or "-" for block in blocks) == places


def test_i_after_h_is_a_letter_unless_ii_follows():
    def last(*labels):
        return subsections.labelled("", [Block([Words(f"({label}) x;")]) for label in (*"abcdefgh1", *labels)])[
            9
        ].section

    assert (last("i", "j"), last("i", "ii")) == ("(i)", "(h)(1)(i)")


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
    assert not any(code in saved.read_text("utf-8") for code in ("<script", "onclick", "alert", "<b>Bright"))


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

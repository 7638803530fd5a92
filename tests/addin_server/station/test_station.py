"""The station, in real Chromium, against the real server."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from quoteproof import pipeline
from tests import builders
from tests.quoteproof import reyes

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"


@pytest.fixture
def station(page, server, matter):
    page.goto(server.address(matter=matter, brief="brief.docx"))
    expect(page.locator(".qp-box-changed")).to_be_visible()
    return page


def heading(page):
    return page.locator(".detail > .tag")


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def test_a_first_matter_is_begun_with_files_alone(page, server):
    page.goto(server.address())
    expect(page.get_by_role("heading", name="Check your first brief")).to_be_visible()
    assert server.token not in page.url
    brief = builders.docx(*reyes.PARAGRAPHS)
    page.locator("input[type=file]").set_input_files([file("Reply #2.docx", brief), file("okafor.pdf", reyes.OKAFOR)])
    page.get_by_label("What is the matter called?").fill("a/b")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("That name cannot be used")
    page.get_by_label("What is the matter called?").fill("Reyes")
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text("QUOTE DIFFERS")
    assert (server.folder / "Reyes/Reply #2.docx").read_bytes() == brief


def test_the_difference_stands_beside_the_page_and_keys_turn_it(station):
    expect(station.locator(".qp-brief")).to_have_text(
        "The rule is that “Damages shall not exceed the declared value of the goods.”"
    )
    expect(station.locator(".detail .qp-changed")).to_have_text(["shall", "may"])
    expect(station.locator(".qp-box-changed")).to_be_in_viewport()
    expect(station.locator(".qp-paper img")).to_have_js_property("naturalHeight", 1900)
    for key, caption in (
        ("]", "page 57 (sheet 3)"),
        ("]", "page 58 (sheet 4)"),
        ("h", "page 56 (sheet 2)"),
        ("[", "page 55 (sheet 1)"),
    ):
        station.keyboard.press(key)
        expect(station.locator("figcaption")).to_have_text([caption])
    station.get_by_role("button", name="bears the burden").click()
    expect(station.locator(".qp-box-omitted").first).to_be_visible()
    station.keyboard.press("ArrowDown")
    expect(station.locator("figcaption")).to_have_text(["page 56 (sheet 2)", "page 57 (sheet 3)"])
    expect(station.locator(".qp-sheet").last.locator(".qp-box")).to_be_in_viewport()
    expect(station.locator(".qp-sheet").first.locator(".qp-box").last).to_be_in_viewport()


def test_problems_are_decided_by_keyboard_and_the_decisions_last(station, server):
    station.get_by_label("Reviewer").fill("Reviewer A")
    station.keyboard.press("Enter")
    station.keyboard.press("d")
    station.keyboard.press("Enter")
    expect(station.get_by_role("alert")).to_have_text("Write a few words first.")
    station.keyboard.type("An amended opinion reads so")
    station.keyboard.press("Enter")
    expect(station.locator(".decision")).to_contain_text(
        re.compile("Dismissed by Reviewer A on .*: An amended opinion reads so")
    )
    expect(heading(station)).to_have_text("QUOTE DIFFERS")
    station.keyboard.press("n")
    expect(heading(station)).to_have_text("WRONG PIN")
    station.keyboard.press("m")
    station.keyboard.type("Pull the volume")
    station.keyboard.press("Enter")
    expect(station.locator(".decision")).to_contain_text("Pull the volume")
    expect(station.locator(".list h2").first).to_have_text("Problems 1 of 2 undecided")
    station.keyboard.press("a")
    expect(station.locator(".decided")).to_have_text(["Dismissed", "Accepted"])
    station.keyboard.press("n")
    expect(station.locator("#toast")).to_have_text("No problem is waiting for a decision.")
    station.keyboard.press("u")
    expect(station.locator(".decided")).to_have_text(["Dismissed"])
    server.stop()
    server.start()
    station.reload()
    expect(station.locator(".decided")).to_have_text(["Dismissed"])
    expect(heading(station)).to_have_text("WRONG PIN")


def test_a_missing_source_is_dropped_in_and_the_table_is_edited(station, server):
    station.keyboard.press("2")
    expect(station.get_by_role("listitem")).to_have_text("Vance v. Orr, 880 F.4th 12 1 quotation")
    files = station.evaluate_handle(
        "bytes => { const held = new DataTransfer(); "
        "held.items.add(new File([new Uint8Array(bytes)], 'v.pdf')); return held }",
        list(reyes.VANCE),
    )
    station.locator(".drop").dispatch_event("drop", {"dataTransfer": files})
    expect(station.get_by_role("combobox", name="File for Vance")).to_have_value("v.pdf")
    station.get_by_role("button", name="Reject the file for Okafor").click()
    expect(station.locator("tbody .tag")).to_have_text(["Rejected", "Firm match"])
    assert "okafor.pdf,rejected" in (server.folder / "Reyes/sources.csv").read_text("utf-8-sig")
    station.locator("#notices").get_by_role("button", name="Check again").click()
    station.keyboard.press("1")
    expect(station.locator(".list h2")).to_have_text(["Problems none found", "Could not be checked 5", "Confirmed 1"])


def test_a_check_from_elsewhere_appears_and_the_reader_keeps_their_place(station, server, matter):
    station.keyboard.press("n")
    reyes.write(server.folder / "Reyes", [line.replace("shall", "may") for line in reyes.PARAGRAPHS])
    server.check(matter)
    expect(station.locator(".list h2").first).to_have_text("Problems 1")
    expect(heading(station)).to_have_text("WRONG PIN")


def test_progress_is_shown_and_a_check_can_be_cancelled(page, server, matter, gate):
    page.goto(server.address(matter=matter, brief="brief.docx"))
    expect(page.locator("#notices")).to_contain_text("Reading sources: 3 of 12")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("heading", name="The check was cancelled")).to_be_visible()
    gate.set()
    page.get_by_role("button", name="Try again").click()
    expect(heading(page)).to_have_text("QUOTE DIFFERS")


def test_it_says_when_the_server_is_down_keeps_what_was_typed_and_recovers(station, server):
    server.stop()
    expect(station.locator("#notices")).to_contain_text("not answering")
    station.keyboard.press("d")
    station.keyboard.type("A long reason")
    station.keyboard.press("Enter")
    expect(station.locator("dialog")).to_contain_text("not answering")
    with station.expect_response("**/results"):
        server.start()
    expect(station.locator("#notices")).to_be_empty()
    station.keyboard.press("Enter")
    expect(station.locator(".decision")).to_contain_text("A long reason")


def test_without_the_token_it_asks_for_the_address(page, server, matter):
    page.goto(server.url)
    page.get_by_label("Paste the address").fill(server.address())
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="brief.docx")).to_be_visible()


def test_a_brief_that_cannot_be_read_is_explained(page, server, matter):
    (server.folder / "Reyes/brief.docx").write_bytes(b"not a Word file")
    page.goto(server.address(matter=matter, brief="brief.docx"))
    expect(page.get_by_role("heading", name="This brief could not be checked")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("brief.docx: ")


def test_a_document_s_text_stays_text(page, server, matter):
    reyes.write(server.folder / "Reyes", [reyes.RIGHT, reyes.DIFFERS.replace("shall", "<blink>shall</blink>")])
    page.goto(server.address(matter=matter, brief="brief.docx"))
    expect(page.locator(".qp-brief")).to_contain_text("<blink>shall</blink>")
    expect(page.locator("blink")).to_have_count(0)


def test_existence_and_support_are_shown_with_their_pages(page, server, matter, monkeypatch):
    check = pipeline.check

    def advised(*arguments, **options):
        checked = check(*arguments, **options)
        return replace(checked, results=reyes.advised(checked.results, checked.pack))

    monkeypatch.setattr(pipeline, "check", advised)
    page.goto(server.address(matter=matter, brief="brief.docx"))
    page.get_by_role("button", name="CITATION NOT FOUND").click()
    expect(page.get_by_role("link", name="Example Index")).to_have_attribute("href", "https://index.example/880")
    page.get_by_role("button", name="SUPPORT UNCLEAR").click()
    expect(page.locator("figcaption")).to_have_text(["page 57 (sheet 3)"])
    page.keyboard.press("s")
    expect(page.locator("figcaption")).to_have_text(["page 58 (sheet 4)"])
    expect(page.locator(".qp-box-quoted")).to_have_count(1)


def test_the_report_with_pictures_is_downloaded_and_prints(station, tmp_path):
    import pypdfium2

    station.get_by_text("Download", exact=True).click()
    with station.expect_download() as download:
        station.get_by_role("button", name="Report with page pictures").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    station.goto((tmp_path / "brief.report.html").as_uri())
    station.get_by_label("Print everything").check()
    printed = list(pypdfium2.PdfDocument(station.pdf()))
    assert "QUOTE DIFFERS" in printed[0].get_textpage().get_text_range()
    assert sum(len(list(sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) for sheet in printed) == 6


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed; run `npm install`")
def test_its_screens_pass_an_accessibility_audit(station):
    def faults():
        found = station.evaluate("axe.run()")["violations"]
        return [(fault["id"], node["target"]) for fault in found for node in fault["nodes"]]

    station.evaluate(AXE.read_text("utf-8"))
    assert faults() == []
    for key, title in enumerate(("Sources", "Audit", "Sign off", "On this computer", "Files"), 2):
        station.keyboard.press(str(key))
        expect(station.get_by_role("heading", level=2, name=title)).to_be_visible()
        assert faults() == []
    station.get_by_role("link", name="Quoteproof").click()
    expect(station.get_by_role("heading", name="Matters")).to_be_visible()
    assert faults() == []

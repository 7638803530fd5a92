"""Managing a matter's files and sources at the station."""

import re

from tests import builders
from tests.addin_server.station.driver import edited, expect
from tests.quoteproof import reyes

UNTITLED = builders.pdf(["Notice must be given in writing, the clerk explained to each of them that morning."])


def test_an_empty_station_offers_the_sample(empty):
    empty.page.goto(empty.server.address())
    empty.press("Try the sample matter")
    expect(empty.heading).to_have_text("QUOTE UNCONFIRMED")
    empty.tab("Sign-off")
    expect(empty.page.get_by_role("listitem").filter(has_text="Nobody has accepted ECF")).to_have_count(1)
    empty.tab("Sources")
    expect(empty.page.get_by_role("row", name="Voss")).to_contain_text(["Also cited as “Voss Decl.”"])
    empty.press("Reject the file for Voss")
    expect(empty.page.get_by_role("row", name="Voss").locator(".tag")).to_have_text(["Rejected"])
    assert (empty.server.folder / "Sample matter/sources.csv").read_text("utf-8-sig").count("41-2.pdf,rejected") == 2


def test_a_dropped_folder_begins_a_matter_which_never_joins_one_of_its_name(empty):
    (empty.server.folder / "reyes").mkdir()
    empty.page.goto(empty.server.address())
    expect(empty.main).to_contain_text("no brief yet")
    photos = {f"Reyes/photos/{number}.jpg": b"x" for number in range(5)}
    empty.drop(
        {"Reyes/brief.docx": edited(), "Reyes/cases/okafor.pdf": reyes.OKAFOR, "Reyes/~$brief.docx": b"x"} | photos
    )
    expect(empty.dialog.get_by_role("textbox")).to_have_value("Reyes")
    empty.page.keyboard.press("Enter")
    expect(empty.dialog).to_contain_text("There is already a matter named")
    empty.answer("Reyes appeal")
    expect(empty.heading).to_have_text("QUOTE DIFFERS")
    expect(empty.page.get_by_role("alert")).to_have_text([re.compile("^5 files were not added .* None is a kind")])
    assert (empty.server.folder / "Reyes appeal/sources/cases/okafor.pdf").is_file()
    assert list((empty.server.folder / "reyes").iterdir()) == []


def test_a_brief_at_the_top_of_the_matters_folder_gets_no_clients_files(at):
    (at.server.folder / "Lund").mkdir()
    (at.server.folder / "Lund/vance.pdf").write_bytes(reyes.VANCE)
    (at.server.folder / "stray.docx").write_bytes(builders.docx(reyes.RIGHT, reyes.MISSING))
    at.open("stray.docx", "matters")
    expect(at.page.locator(".entry .label")).to_have_text(["SOURCE UNAVAILABLE"] * 2)
    at.tab("Files")
    expect(at.page.get_by_role("row", name="it is another matter")).to_have_count(2)


def test_a_file_is_viewed_removed_put_back_and_replaced(at):
    at.tab("Files")
    expect(at.page.get_by_role("row", name="okafor.pdf")).to_contain_text("It is Okafor v. Brightline")
    at.press("View sources/okafor.pdf")
    expect(at.dialog.get_by_role("img", name="sheet 1")).to_be_visible()
    at.press("Close")
    at.press("Remove sources/okafor.pdf")
    expect(at.page.locator("#tabs .tag")).to_have_text("2 missing")
    at.press("Put back")
    expect(at.page.locator("#tabs .tag")).to_have_text("1 missing")
    other = {"name": "new.pdf", "mimeType": "application/pdf", "buffer": reyes.VANCE}
    at.page.get_by_label("Replacement for sources/okafor.pdf").set_input_files(other)
    expect(at.page.get_by_role("row", name="okafor.pdf")).to_contain_text("It is Vance v. Orr")
    at.press("Put back")
    expect(at.page.get_by_role("row", name="okafor.pdf")).to_contain_text("It is Okafor v. Brightline")


def test_a_pdf_is_made_the_other_sides_brief_and_checked(at):
    theirs = ['The court held that "Damages must not exceed the declared value of the goods." Okafor v.']
    at.tab("Files")
    at.drop({"theirs.pdf": builders.pdf([*theirs, "Brightline Freight, Inc., 902 F.4th 55, 56 (14th Cir. 2031)."])})
    at.page.get_by_label("What sources/theirs.pdf is").select_option("opposing_brief")
    at.page.get_by_role("link", name="theirs.pdf").click()
    expect(at.detail.locator(".qp-changed")).to_have_text(["must", "may"])


def test_an_unmatched_file_is_assigned_with_its_first_page_in_view(at):
    at.drop({"scan 7.pdf": UNTITLED})
    at.tab("Sources")
    expect(at.page.locator(".unmatched").get_by_role("img", name="scan 7.pdf, sheet 1")).to_be_visible()
    at.page.get_by_label("Authority for scan 7.pdf").select_option("Vance v. Orr, 880 F.4th 12")
    at.press("Assign")
    expect(at.page.get_by_role("row", name="Vance").locator(".tag")).to_have_text("Accepted")
    expect(at.page.locator(".unmatched")).to_have_count(0)


def test_firm_matches_are_accepted_together(at):
    at.drop({"vance.pdf": reyes.VANCE})
    at.tab("Sources")
    at.press("Accept the 2 firm matches")
    expect(at.page.locator("tbody .tag")).to_have_text(["Accepted"] * 2)


def test_sources_keeps_its_place_and_a_choice_through_a_check_from_elsewhere(at):
    at.page.set_viewport_size({"width": 1360, "height": 420})
    at.drop({"a.pdf": UNTITLED})
    at.tab("Sources")
    choice = at.page.get_by_role("combobox", name="File for Okafor")
    expect(at.page.locator(".unmatched img")).to_be_visible()
    choice.scroll_into_view_if_needed()
    choice.select_option("a.pdf")
    (at.folder / "sources/b.pdf").write_bytes(builders.pdf(["Another page of words that name nothing at all."]))
    at.server.check(at.server.matter("Reyes"))
    expect(choice.locator("option")).to_have_count(4)
    expect(choice).to_be_in_viewport()
    at.press("Accept the file for Okafor")
    expect(at.page.locator("#toast")).to_contain_text("Accepted a.pdf for Okafor")
    assert "a.pdf,accepted" in (at.folder / "sources.csv").read_text("utf-8-sig")


def test_the_pull_list_is_copied(at):
    at.tab("Sources")
    assert "Vance v. Orr, 880 F.4th 12 (14th Cir. 2031) [1 quotation]" in at.copied("Copy the pull list")


def test_the_list_gives_counts_and_changing_matter_clears_the_old_results(at, request):
    at.home()
    expect(at.main).to_contain_text("2 problems to review2 problems · 1 could not be checked · 3 confirmed")
    reyes.write(at.server.folder / "Lund", [reyes.RIGHT])
    at.open()
    gate = request.getfixturevalue("gate")
    at.page.goto(at.server.address(matter=at.server.matter("Lund"), brief="brief.docx"))
    expect(at.main).to_contain_text("Checking brief.docx")
    expect(at.page.locator(".entry, #title .tag")).to_have_count(0)
    gate.set()
    expect(at.page.locator(".entry .label")).to_have_text(["QUOTE CONFIRMED"])

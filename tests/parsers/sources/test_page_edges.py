"""Heads, footers and covers that must neither break a sentence nor mislead about the page."""

import pytest

from tests.builders import pdf
from tests.judging import labels, outcome, read, read_all, result
from tests.parsers.sources.invented import part
from tests.parsers.sources.pages import column, filler, numbered

WORDS = "the keeper shall count the crates"


def broken(lines):
    """The text of four pages, with the words broken between the second and the third."""
    pages = [filler(lines, at, 70) for at in range(4)]
    pages[1][-1], pages[2][0] = "In each month the keeper shall", "count the crates that are in the loft."
    return pages


def test_a_footer_beside_the_last_line_numbers_is_no_part_of_a_pleading():
    title = "PLAINTIFF’S OPPOSITION TO DEFENDANT’S DEMURRER"
    sheets = [
        [*numbered(lines, count=28), (300, 94, 11, str(at + 1)), (100, 82, 11, "_" * 60), (100, 70, 9, title)]
        for at, lines in enumerate(broken(26))
    ]
    assert labels(read(pdf(*sheets)), WORDS, "page") == ["2", "3"]


def test_an_answer_that_ends_every_page_is_kept():
    sheets = [
        [*numbered([*lines, "A. Yes, I did."]), (300, 750, 11, str(at + 1))] for at, lines in enumerate(broken(24))
    ]
    assert read(pdf(*sheets)).text.count("Yes, I did.") == 4


def test_firefoxs_footer_is_neither_text_nor_a_page_number():
    pages = broken(30)
    pages[0][:0] = ["Ames v. Bly", "United States Court of Appeals", "QUILL, Circuit Judge:"]
    feet = [[(20, 20, 9, f"{at + 1} of 4"), (500, 20, 9, "12/17/2031, 14:25")] for at in range(4)]
    source = read(pdf(*([*column(72, lines), *foot] for lines, foot in zip(pages, feet, strict=True))))
    assert labels(source, WORDS, "page") == [None]


def test_the_official_page_in_the_supreme_court_reporters_heads_does_not_part_the_case():
    def head(at):
        page, official = str(1624 + at), f"914 U.S. {549 + 2 * at}"
        cells = (official, "AMES v. BLY", page) if at % 2 else (page, "915 SUPREME COURT REPORTER", official)
        cited = [(240, 738, 8, "Cite as 915 S.Ct. 1624 (2031)")] if at % 2 else []
        return [*((x, 750, 9, cell) for x, cell in zip((72, 230, 480), cells, strict=True)), *cited]

    pages = [filler(30, at) for at in range(7)]
    pages[0][:0] = ["Ada AMES v. BLY STORAGE CO.", "No. 31-1260.", "Decided April 26, 2031."]
    pages[1] += ["S551Justice QUILL delivered the opinion of the Court.", "A carter is paid by the load."]
    pages[3] += ["Justice VANE, dissenting.", *filler(3, 9)]
    pages[6].append(f"In each month {WORDS}.")
    (source,) = read_all(pdf(*([*head(at), *column(72, lines)] for at, lines in enumerate(pages))))
    assert (part(source, "A carter is paid"), part(source, WORDS)) == ("court", "dissent")
    assert labels(source, WORDS, "915 S. Ct.") == ["1630"]


HEIN = ["SOURCE: Content Downloaded from HeinOnline", "Citations:", "Bluebook 21st ed."]


@pytest.mark.parametrize(("sheet", "page"), [(0, "213"), (3, "216")])
def test_an_article_is_paged_from_the_citation_on_its_cover(sheet, page):
    cite = "Ida Chen, Counting Crates, 99 Harv. L. Rev. 213"
    pages = [[*filler(20, at), *([f"In each month {WORDS}."] if at == sheet else [])] for at in range(6)]
    heads = [[(72, 750, 9, f"{213 + at} J. STOR. LAW [Vol. 99, 2031]")] if at > 1 else [] for at in range(6)]
    file = pdf(
        [*HEIN, f"{cite} (2031)."], *([*head, *column(72, lines)] for head, lines in zip(heads, pages, strict=True))
    )
    assert outcome(result(f"“{WORDS}.” {cite}, {page} (2031).", file)) == ("confirmed", "confirmed", page)


def test_a_scanned_volume_of_the_code_is_known_by_its_heads():
    cover = [*HEIN, "2031 Edition v. 10 Titles (98-99) 449 (2031) Sections 2663 - 2666"]
    heads = [
        [(72, 750, 9, f"Page {449 + at}"), (220, 750, 9, "TITLE 99-STORAGE"), (500, 750, 9, "§ 2663")]
        for at in range(3)
    ]
    source = read(pdf(cover, *([*head, *column(72, filler(20, at))] for at, head in enumerate(heads))))
    assert (source.identity.kind, source.identity.name) == ("statute", "99 U.S.C.")


@pytest.mark.parametrize(
    ("recorded", "shown"),
    [
        ("It is ìthe keeperís dutyî under ß 5, at 10ñ12.", "It is “the keeper’s duty” under § 5, at 10–12."),
        ("Peña left the país, and wrote così.", "Peña left the país, and wrote così."),
    ],
)
def test_punctuation_in_the_wrong_code_page_is_mended_and_true_accents_are_kept(recorded, shown):
    assert shown in read(pdf([*filler(5), recorded])).text

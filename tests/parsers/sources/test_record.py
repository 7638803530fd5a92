import pytest

from tests.builders import docx, pdf
from tests.judging import outcome, read, read_all, result, where
from tests.parsers.sources.pages import filler, numbered, stamp

CAPTION = ["UNITED STATES DISTRICT COURT", "ADA AMES, Plaintiff, v. BLY CO., Defendant.", "Case No. 3:25-cv-00417"]
SOAKED = "the crates arrived soaked and split"


def complaint(title="COMPLAINT", entry="1"):
    first = [*CAPTION, title, "1. Plaintiff ships glass.", "2. On the fourth of May the crates arrived"]
    return [
        [stamp(entry, 2, 3), *numbered(first, count=28), (300, 30, 11, "1")],
        [stamp(entry, 3, 3), *numbered(["soaked and split.", "3. Nobody answered."], count=28), (300, 30, 11, "2")],
    ]


@pytest.mark.parametrize(
    ("cite", "expected"),
    [
        ("Compl. ¶ 2", ("confirmed", "2")),
        ("Compl. ¶ 3", ("mismatch", "2")),
        ("Compl. ¶¶ 1–3", ("confirmed", "2")),
        ("ECF No. 1 at 1–2", ("confirmed", "1", "2")),
        ("ECF No. 1 at 2–3", ("confirmed", "2", "3")),
        ("Dkt. 1 at 1:6–2:1", ("confirmed", "1:6", "2:1")),
    ],
)
def test_a_pleading_is_cited_by_paragraph_page_stamp_or_line(cite, expected):
    assert outcome(result(f"She says “{SOAKED}.” {cite}.", pdf(*complaint()))) == ("confirmed", *expected)


def test_line_numbers_that_follow_the_texts_own_spacing_are_set_aside():
    lines = [*CAPTION, "COMPLAINT", *filler(6), "On that day the crates", "arrived soaked and split."]
    heights = [700 - 24 * at + 10 * max(0, at - 5) for at in range(len(lines))]
    sheet = [part for at, y in enumerate(heights) for part in ((50, y, 11, str(at + 1)), (80, y, 11, lines[at]))]
    judged = result(f"She says “{SOAKED}.” Compl. 1:11–12.", pdf([*sheet, (300, 30, 11, "1")]))
    assert outcome(judged) == ("confirmed", "confirmed", "1:11", "1:12")


def test_the_amended_complaint_is_not_the_complaint():
    assert result(f"She says “{SOAKED}.” Compl. ¶ 2.", pdf(*complaint("SECOND AMENDED COMPLAINT"))).source is None


def test_filings_bound_in_one_file_are_parted_by_their_stamps():
    sources = read_all(pdf(*complaint(), *complaint("DECLARATION OF BO COLE", "30-2")))
    assert [source.identity.labels for source in sources] == [("ecf 1",), ("ecf 30-2",)]


TESTIMONY = [
    ["DEPOSITION OF ADA AMES", "Q. Please state your name.", "A. Ada Ames.", "Q. And your trade?", "A. Glass."],
    [*["Q. Go on."] * 23, "Q. What did you see?", "A. I saw that the crates"],
    ["arrived soaked and split.", "Q. Anything else?", "A. No."],
    ["Q. Thank you."],
]


def test_a_videos_times_are_not_testimony():
    said = ["Q. When was it?", "A. I saw at 10:30 that the crates", "arrived soaked and split.", *["Q. Go on."] * 4]
    times = [(500, 720 - 24 * at, 11, "01:50") for at in range(len(said))]
    assert where(read(pdf([*numbered(said), *times])), f"I saw at 10:30 that {SOAKED}")


def condensed(corners):
    sheet = []
    for number, (lines, (x, top)) in enumerate(zip(TESTIMONY, corners, strict=True), 1):
        sheet += [(x + 200, top + 13, 8, f"Page {number}"), *numbered(lines, x=x, top=top, size=8, step=12)]
    return pdf([*sheet, (250, 30, 8, "Fictional Reporting Service")])


def typed(separator):
    pages = [
        [f"{number:>60}", *(f"{at + 1:>2}   {''.join(lines[at : at + 1])}" for at in range(25))]
        for number, lines in enumerate(TESTIMONY, 1)
    ]
    return separator.join("\n".join(page) for page in pages)


TRANSCRIPTS = {
    "full size": pdf(*([(500, 750, 10, f"Page {n}"), *numbered(lines)] for n, lines in enumerate(TESTIMONY, 1))),
    "condensed down": condensed([(50, 720), (50, 380), (320, 720), (320, 380)]),
    "condensed across": condensed([(50, 720), (320, 720), (50, 380), (320, 380)]),
    "text with form feeds": typed("\n\f"),
    "text": typed("\n\n"),
}


@pytest.mark.parametrize("kind", TRANSCRIPTS)
@pytest.mark.parametrize(
    ("pin", "expected"), [("2:25–3:1", "confirmed"), ("2:24–25", "mismatch"), ("2–3", "confirmed")]
)
def test_a_transcript_is_cited_by_page_and_line(kind, pin, expected):
    assert outcome(result(f"She saw “{SOAKED}.” Ames Dep. {pin}.", TRANSCRIPTS[kind]))[:2] == ("confirmed", expected)


@pytest.mark.parametrize(
    ("stamped", "cite"),
    [
        ("JA{}", "J.A. {}"),
        ("J.A. {}", "JA{}"),
        ("2-ER-{}", "2-ER-{}"),
        ("CP {}", "CP {}"),
        ("R. {}", "R. at {}"),
        ("Appx{}", "Appx{}"),
        ("BLY-000{}", "BLY-000{}"),
    ],
)
def test_a_compilation_is_cited_by_its_stamped_pages(stamped, cite):
    pages = [filler(9, 1), [*filler(9, 2), f"We found {SOAKED}."], filler(9, 3)]
    file = pdf(
        *([*lines, (300, 60, 10, str(n - 109)), (480, 30, 10, stamped.format(n))] for n, lines in enumerate(pages, 112))
    )
    assert outcome(result(f"They found “{SOAKED}.” {cite.format(113)}.", file)) == ("confirmed", "confirmed", "113")
    assert outcome(result(f"They found “{SOAKED}.” {cite.format(114)}.", file)) == ("confirmed", "mismatch", "113")


def test_an_exhibit_is_known_by_its_cover():
    file = pdf([(260, 400, 24, "EXHIBIT B")], ["Dear Ms. Ames:", f"We regret that {SOAKED}.", (300, 40, 10, "1")])
    assert outcome(result(f"Bly admitted “{SOAKED}.” Ex. B at 1.", file)) == ("confirmed", "confirmed", "1")


STATUTE = """99 U.S.C. § 7204. Duty of care
(a) In general. A keeper is liable for loss caused by its failure to take care.
(b) Limits.
(1) Damages may be limited by a term in the receipt.
(2) A limit does not apply to conversion.
"""


@pytest.mark.parametrize(
    ("section", "pin"), [("7204(b)(1)", "confirmed"), ("7204(b)", "confirmed"), ("7204(a)", "mismatch")]
)
def test_a_statute_is_cited_by_subsection(section, pin):
    judged = result(f"“Damages may be limited by a term in the receipt.” 99 U.S.C. § {section}.", STATUTE)
    assert outcome(judged) == ("confirmed", pin, "7204(b)(1)")


@pytest.mark.parametrize(("section", "pin"), [("4.2", "confirmed"), ("4.1", "mismatch")])
def test_a_contract_is_cited_by_section(section, pin):
    contract = docx(
        "STORAGE AGREEMENT", "4.1 Rent. Rent is due monthly.", "4.2 Care. Bly shall keep the goods dry at all times."
    )
    judged = result(f"Bly “shall keep the goods dry at all times.” Agreement § {section}.", contract)
    assert outcome(judged) == ("confirmed", pin, "4.2")


@pytest.mark.parametrize(("lines_before", "expected"), [(2, {"paragraph", "section"}), (300, set())])
def test_a_short_list_deep_in_a_paper_does_not_number_its_text(lines_before, expected):
    opening = " ".join(filler(lines_before)) + "."
    text = [*CAPTION, "MEMORANDUM IN SUPPORT OF MOTION", opening, "1. The wharf was shut.", f"2. In May {SOAKED}."]
    (stretch,) = where(read("\n\n".join(text).encode()), SOAKED)
    assert stretch.labels.keys() & {"paragraph", "section"} == expected

from engine.advice import cross_references, tables
from engine.model.pack import Brief, Paragraph
from parsers.brief.reader import parse
from quoteproof import settings
from tests.builders import docx
from tests.judging import pack_of

AMES, COLE, EDDY, GALE = (
    f"{name}, {volume} F.4th 10 (2d Cir. 2024)"
    for volume, name in enumerate(("Ames v. Bly", "Cole v. Dunn", "Eddy v. Fox", "Gale v. Hart"), 90)
)


def flaws(table, pages):
    """`table` maps entries to their listed pages, and `pages` maps a printed page to its text."""
    entries = [Paragraph(f"{entry} ........ {listed}", index=True) for entry, listed in table.items()]
    filler = [Paragraph("The facts are these.")] * 3
    text = [Paragraph(words, pages=((0, str(page)),) if page > 0 else ()) for page, words in pages.items()]
    pack = parse(Brief("brief.pdf", "0" * 64, (*entries, *filler, *text)), settings.labels(None))
    return [(finding.rule, finding.message) for _, finding in tables.findings(pack)]


def test_a_sound_table_has_no_findings():
    pages = {1: f"So. {AMES}.", 2: f"So. {COLE}. Id. at 12.", 3: "Ames says so. Id. at 13.", 4: f"So. {EDDY}."}
    assert flaws({AMES: "1, 3", COLE: "1–2", EDDY: "passim"}, pages) == []


def test_entries_that_are_missing_or_never_cited_are_named():
    pages = {-1: f"So. {AMES}; {COLE}.", -2: f"So. {GALE}.", -3: "The opinion below is reported at 80 F.4th 302."}
    found = flaws({AMES: "1", COLE: "1", EDDY: "2"}, pages)
    assert [(rule, message.split(",")[0]) for rule, message in found] == [
        ("table-missing", "Gale v. Hart"),
        ("table-uncited", "Eddy v. Fox"),
    ]


def test_wrong_pages_in_a_pdf_are_given_with_the_right_ones():
    pages = {1: f"So. {AMES}.", 2: f"So. {COLE}; {EDDY}.", 3: f"Again. {EDDY}."}
    assert [message for _, message in flaws({AMES: "2", COLE: "2", EDDY: "3"}, pages)] == [
        "The table gives 2 for this case, but the brief cites it at 1. Correct the table.",
        "The table gives 3 for this case, but the brief cites it at 2, 3. Correct the table.",
    ]


def test_a_brief_with_no_table_is_not_told_that_entries_are_missing():
    assert flaws({}, {1: f"So. {AMES}; {COLE}; {EDDY}."}) == []


def test_supra_must_point_to_a_note_that_has_the_source():
    article = "Ada Quill, The Keeper's Burden, 88 Harv. L. Rev. 100 (1975)."
    notes = [f"See {AMES}.", article, *(f"Quill, supra note {number}, at 104." for number in (2, 1, 9))]
    pack = pack_of(docx(*(f"A point.^[{note}]" for note in notes)))
    assert [finding.message for _, finding in cross_references.findings(pack)] == [
        "Note 1 does not cite this source. It is cited in full in note 2.",
        "There is no note 9. It is cited in full in note 2.",
    ]


def test_a_page_beside_one_that_is_rightly_listed_is_not_questioned():
    pages = {1: f"So. {AMES}; {COLE}; {EDDY}.", 2: "It went on.", 3: "And on."}
    assert [rule for rule, _ in flaws({AMES: "1, 2", COLE: "1, 3", EDDY: "1"}, pages)] == ["table-page"]


def test_a_table_is_not_held_against_the_papers_that_are_bound_with_its_brief():
    attached = "; ".join(f"Quill v. Marsh, {volume} A.2d 7 (N.J. 1980)" for volume in range(400, 412))
    assert flaws({AMES: "1", COLE: "1", EDDY: "1"}, {1: f"So. {AMES}; {COLE}; {EDDY}.", 2: f"So. {attached}."}) == []


def test_a_table_that_is_out_of_date_gets_one_note_for_each_kind_of_fault():
    pages = {1: "The facts.", 2: f"So. {AMES}; {COLE}.", 3: f"So. {EDDY}; {GALE}."}
    assert flaws(dict.fromkeys((AMES, COLE, EDDY, GALE), "1"), pages) == [
        (
            "table-page",
            "The table of authorities seems to be out of date. Its pages are wrong for 4 cases: Ames v. Bly is at 2; "
            "Cole v. Dunn is at 2; Eddy v. Fox is at 3; Gale v. Hart is at 3. Update it.",
        )
    ]
    ((rule, message),) = flaws(dict.fromkeys((AMES, COLE, EDDY, GALE), "1"), {1: "The facts."})
    assert rule == "table-uncited" and "It lists 4 authorities that the brief never cites: Ames v. Bly" in message


def test_an_entry_for_a_paper_in_a_case_is_not_held_to_the_pages_of_that_case():
    case = "Gale v. Hart, No. 413PA31 (N.C. July 13, 2031)"
    table = {AMES: "1", COLE: "1", EDDY: "1", f"Docket, {case}": "2"}
    assert flaws(table, {1: f"So. {AMES}; {COLE}; {EDDY}; {case}.", 2: f"So. Docket, {case}."}) == []

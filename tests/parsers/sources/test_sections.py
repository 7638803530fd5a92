import pytest

from tests.builders import pdf
from tests.judging import labels, read, results, where
from tests.parsers.sources.invented import as_case, as_code
from tests.parsers.sources.pages import column, filler, numbered

WORDS = "the keeper shall count the crates"


def section(*lines, own=""):
    (label,) = labels(as_code("\n".join(lines).replace("@", f"{WORDS}."), own), WORDS, "section")
    return label


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("§ 7204. Duty of care", "7204"),
        ("§13D.06 Duty of Care", "13D.06"),
        ("Sec. 2. Duty of care.", "2"),
        ("SEC. 4 . Duty of care .", "4"),
        ("Rule 3.5: Duty of Care", "3.5"),
        ("39-2-904. Duty of care", "39-2-904"),
        ("99 U.S. Code § 107 - Duty of care", "107"),
        ("4. 99 U.S.C. 2073 provides in pertinent part:", "2073"),
        ("§ 1.61-2 Duty of care.", "1.61-2"),
        ("§ 7204(b)(2).", None),
        ("See 99 U.S.C. § 7204.", None),
    ],
)
def test_a_section_is_known_by_its_heading(heading, expected):
    assert section("Its title.", heading, "In each month @") == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["(a) General. (1) In May @"], "5(a)(1)"),
        (["(a) One.", "(1)(i) Standard: Care. In May @"], "5(a)(1)(i)"),
        ([*(f"({letter}) One." for letter in "abcdefgh"), "(i) In May @"], "5(i)"),
        ([*(f"({letter}) One." for letter in "abcdefgh"), "(1) Two.", "(i) In May @", "(ii) Three."], "5(h)(1)(i)"),
        (["(a) The keeper's duties to those who leave their goods with it for the", "winter. (1) In May @"], "5(a)(1)"),
        (["(a) One.", "(d) In May @"], "5(d)"),
        (["(b) In May @"], "5(b)"),
        (["(a) A keeper who—", "(1) takes goods; or", "(2) keeps them,", "is bound, and @"], "5(a)"),
        (
            [
                "(a) One.",
                "(b) A keeper is bound by all of the terms that stand in paragraph",
                "(1) of this part, and @",
            ],
            "5(b)",
        ),
        (["[A] Scope", "[1] Care.", "[2] Counting.", "In May @"], "5(A)(2)"),
        (["A. One is here.", "B. Two is here:", "1. In May @"], "5(B)(1)"),
        (["(a) One.", "(Added Pub. L. 99–1, Jan. 2, 1985.)", "(b) In May @"], "5 note"),
        (["(1) One.", "Comment:", "(2) In May @"], "5"),
    ],
)
def test_a_subsection_follows_from_the_labels_before_it(lines, expected):
    assert section("§ 5. Duty of care", *lines) == expected


def test_a_table_of_sections_holds_none_of_them():
    source = as_code(f"§ 4. Terms\n§ 5. Duty of care\n§ 6. Costs\n§ 5. Duty of care\nIn each month {WORDS}.")
    assert {stretch.labels.get("section") for stretch in source.stretches} == {None, "5"}


def test_the_end_of_the_section_before_is_not_the_files_own():
    assert section("(k) In May @", "§ 5. Duty of care", "(a) One.", own="5") is None


def test_the_ecfrs_xml_is_read_with_its_heading():
    source = as_code(
        '<DIV8 N="7.1" TYPE="SECTION"><HEAD>§ 7.1 Duty of care.</HEAD><P>(a) <I>General.</I> (1) One.</P>'
        f'<P>(2) In <E T="03">May</E> {WORDS}.</P><CITA>[42 FR 65131, Dec. 30, 1977]</CITA></DIV8>',
        "7.1",
    )
    found = [labels(source, words, "section") for words in ("Duty of care", f"In May {WORDS}", "FR 65131")]
    assert found == [["7.1"], ["7.1(a)(2)"], ["7.1 note"]]


def test_a_missed_paragraph_number_costs_only_its_paragraph():
    source = as_case("Opinion\n¶ 1 It leaked.\n*101¶ 2 It fell.\nIt broke.\n¶ 4 It froze.\n¶ 5 It thawed.")
    found = [labels(source, words, "paragraph") for words in ("It leaked", "It broke", "It froze")]
    assert found == [["1"], ["2–3"], ["4"]]


def test_cited_paragraphs_that_begin_lines_are_not_the_opinions():
    source = as_case("Opinion\nIt leaked. Compl.\n¶ 4. It fell. Id.\n¶ 7. It broke. Id.\n¶ 10. It froze.")
    assert labels(source, "It froze", "paragraph") == [None]


@pytest.mark.parametrize("lefts", [(60, 320), (45, 222, 399)])
def test_columns_are_read_down_and_then_across(lefts):
    columns = [filler(14, seed, 110 // len(lefts)) for seed in range(len(lefts))]
    columns[-2][-1], columns[-1][0] = "and in May the keeper shall", "count the crates as they come"
    source = read(pdf([part for x, lines in zip(lefts, columns, strict=True) for part in column(x, lines, size=9)]))
    assert len(where(source, WORDS)) == 1


def test_a_side_note_is_set_aside():
    text = column(
        150, [*filler(6, 1, 70), "And in each month of the year from now on the keeper shall", "count the crates."]
    )
    source = read(pdf([(60, 616, 7, "Reports."), (60, 602, 7, "99 USC 7204."), *text]))
    assert len(where(source, WORDS)) == 1
    assert "99 USC 7204." in [piece.text for piece in source.furniture]


@pytest.mark.parametrize(
    ("printed", "expected"),
    [(["(1a)", "2a", "3a"], "2a"), (["i", "ii", "1"], "ii"), (["No. 24-7|1", "2|No. 24-7", "No. 24-7|3"], "2")],
)
def test_a_page_is_labelled_as_it_is_printed(printed, expected):
    pages = [
        [*((72 + 400 * at, 750, 10, cell) for at, cell in enumerate(head.split("|"))), *filler(9, seed)]
        for seed, head in enumerate(printed)
    ]
    pages[1].append(f"And {WORDS}.")
    assert labels(read(pdf(*pages)), WORDS, "page") == [expected]


@pytest.mark.parametrize("tail", ["PageID #:", "PageID"])
def test_a_stamp_is_not_taken_for_the_printed_number(tail):
    def page(n):
        stamp = f"case 3:25-cv-00417 document 9 filed 11/14/25 page {n + 4} of 9 {tail}"
        wrapped = f"{1330 + n}" if tail.endswith(":") else f"#: {1330 + n}"
        return [
            (72, 772, 10, stamp),
            (280, 760, 10, wrapped),
            *filler(9, n),
            *([f"And {WORDS}."] if n == 2 else []),
            (300, 40, 10, f"-{n}-"),
        ]

    (stretch,) = where(read(pdf(*map(page, (1, 2, 3)))), WORDS)
    assert stretch.labels == {"page": "2", "stamp": "6", "bates PAGEID": "1332"}


def test_a_note_inserted_in_a_treatise_has_its_mark_and_its_section():
    text = [
        "§ 5. Duty of care",
        "[A] Scope",
        *filler(8),
        "[B] Counting",
        "It leaked.1 It was so based,1.1 and it fell.",
    ]
    notes = [(72, 215, 144), (72, 200, 9, "1 Rain is common here."), (72, 188, 9, f"1.1 In May {WORDS}.")]
    source = read(pdf(["1 Quill on Bailments § 5", *text, *notes]))
    assert [(s.note, s.labels["section"]) for s in where(source, WORDS)] == [("1.1", "5(B)")]
    assert where(source, "so based, and it fell")


def test_lines_are_cited_by_the_stamps_page_where_no_page_has_a_number():
    def page(n, lines):
        return [(110, 770, 10, f"2:25-cv-00417-AB Doc # 5 Filed 11/14/25 Pg {n} of 2 Pg ID {40 + n}"), *numbered(lines)]

    source = read(pdf(page(1, filler(9, 1, 70)), page(2, [*filler(2, 2, 70), f"And {WORDS}."])))
    assert where(source, WORDS)[0].labels == {"stamp": "2", "bates PAGEID": "42", "line": "2:3"}


def test_a_citation_that_heads_every_page_is_not_text():
    def page(seed, *lines):
        return [
            (72, 760, 8, "Ames v. Bly, Slip Copy (2024)"),
            (72, 748, 8, "2024 WL 123456"),
            *lines[:1],
            *filler(9, seed),
            *lines[1:],
        ]

    source = read(pdf(page(1, "It leaked.", "And so in May the keeper shall"), page(2, "count the crates."), page(3)))
    assert where(source, WORDS)


@pytest.mark.parametrize(
    ("lines", "own", "expected"),
    [
        (["18-7042. DUTY OF CARE. (1) A keeper:", "(a) One.", "(b) In May @"], "18-7042", "18-7042(1)(b)"),
        (["12.1-21.1-01. Terms.", "1. One.", "12.1-21.1-02. Care.", "1. In May @"], "12.1-21.1-01", "12.1-21.1-02(1)"),
        (["717A.3A Duty of care.", "1. One.", "2. a. In May @"], "", "717A.3A(2)(a)"),
        (["578.013. Care; counting of the goods in", "store — penalty. — 1. In May @"], "", "578.013(1)"),
        (["578.013. Care. — 1. One.", "*2. In May @"], "", "578.013(2)"),
        (["940.01 Terms. All is plain.", "Section 50.135. See it.", "940.02 Care. In May @"], "", "940.02"),
        (["§ 40.6011(a)-1 Returns.", "(a) In May @"], "", "40.6011(a)-1(a)"),
        (["7-6-20 Care.", "(1) It is as we have said of the goods in Section", "7-6-21.", "(2) So @"], "", "7-6-20(2)"),
        (["940.01 Care. (1) It begins on May 1,", "1995. In May @"], "", "940.01(1)"),
        (["§ 8.01 Care", "Comment:", "Reporters' Notes", "(a) One.", "(b) In May @"], "8.01", "8.01(b)"),
    ],
)
def test_each_states_way_of_heading_a_section(lines, own, expected):
    assert section(*lines, own=own) == expected


@pytest.mark.parametrize(
    ("cite", "right", "wrong", "heading"),
    [
        (
            "42 U.S.C. § 1988",
            "(b)",
            "(a)",
            "LII\n42 U.S. Code § 1988 - Proceedings\nU.S. Code\nNotes\n(a)Law\nAll is plain.\n(b)Fees\n",
        ),
        (
            "735 ILCS 5/2-615",
            "(b)",
            "(a)",
            "(735 ILCS 5/2-615) (from Ch. 110, par. 2-615)\nSec. 2-615. Motions. (a) All is plain.\n(b) ",
        ),
        (
            "MCL 600.5805",
            "(2)",
            "(1)",
            "REVISED JUDICATURE ACT OF 1961 (EXCERPT)\nAct 236 of 1961\n600.5805 Injuries.\n"
            "Sec. 5805. (1) All is plain.\n(2) ",
        ),
        (
            "Minn. Stat. § 541.05",
            ", subd. 2",
            ", subd. 1",
            "2024 Minnesota Statutes\n541.05 SIX YEARS.\nSubdivision 1. Limit. All is plain.\nSubd. 2. Keepers. ",
        ),
        (
            "CPLR 3211",
            "(b)",
            "(a)",
            "SECTION 3211\nMotion to dismiss\nCivil Practice Law & Rules (CVP) CHAPTER 8, ARTICLE 32\n"
            "Rule 3211. Motion to dismiss. (a) All is plain.\n(b) ",
        ),
    ],
)
def test_a_codes_own_site_gives_its_subsections(cite, right, wrong, heading):
    words = "the keeper shall count the crates"
    found = [results(f"It says “{words}.” {cite}{pin}.", f"{heading}So {words}.") for pin in (right, wrong)]
    assert [each.quotations[0].pin for each in found] == ["confirmed", "mismatch"]


@pytest.mark.parametrize("heading", ["History", "Annotations", "JUDICIAL DECISIONS", "Notes to Decisions"])
def test_any_publishers_annotations_are_not_the_enacted_text(heading):
    assert section("§ 5. Duty of care.", "(a) A keeper is bound.", heading, "It was held that @") == "5 note"


def test_a_title_may_open_with_a_straight_quotation_mark():
    assert section("§4. Crates.", "It has one.", '§5. "Keeper" as including carter', "In each month @") == "5"


def test_a_rules_number_may_stand_alone_under_its_division():
    lines = ["Division 54", "KEEPERS", "999-054-0010", "Duties", "(1) A keeper shall sweep the floor of the loft."]
    found = results(f"“{WORDS}.” OAR 999-054-0010(2).", "\n".join([*lines, f"(2) In each month {WORDS}."]))
    assert [(each.verdict, each.pin) for each in found.quotations] == [("confirmed", "confirmed")]


@pytest.mark.parametrize("sheets", [2, 5])
def test_a_heading_that_is_repeated_over_later_pages_does_not_begin_the_section_again(sheets):
    heading = "99-6-34. Duties of those who keep the goods of others for hire in a loft"
    first = ["Vt. Stat. Ann. § 99-6-34", heading, "(a) A keeper has these duties:", "(1) One.", *filler(12), "(2) Two."]
    later = [[heading, *filler(30, at)] for at in range(2, sheets)]
    source = read(pdf(first, [heading, f"(3) In each month {WORDS}.", *filler(30, 1)], *later))
    assert labels(source, WORDS, "section") == ["99-6-34(a)(3)"]
    assert source.text.count("Duties of those") == (2 if sheets == 2 else 1)

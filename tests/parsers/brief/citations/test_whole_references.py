import pytest

from tests.parsers.brief.citations.reading import citations, pack_of

CITE = "900 F.4th 10, 11 (2d Cir. 2024)"
SAID = "He said “the gate was open.”"


def read(citation):
    return citation.authority.kind, citation.authority.name, [pin.ranges[0][0] for pin in citation.pins]


@pytest.mark.parametrize(
    ("written", "volume", "page"),
    [
        ("(T1. 45).", "1", "45"),
        ("(T2. 45-46.)", "2", "45"),
        ("(T1 45:3-9).", "1", "45:3"),
        ("(R3. at 45).", "3", "45"),
        ("(Tr1. 45).", "1", "45"),
        ("(Tr. II 45).", "2", "45"),
        ("(T12).", "", "12"),
        ("R12. 45 crates were lost.", "", "12"),
        ("Br.47.", "", "47"),
        ("BIO.36-38.", "", "36"),
    ],
)
def test_a_number_against_a_label_is_a_volume_only_if_a_page_follows(written, volume, page):
    (cited,) = citations(f"{SAID} {written}")
    assert (cited.authority.filing.volume, cited.pins[0].ranges[0][0]) == (volume, page)


def test_an_item_of_the_index_of_record_is_a_paper_with_pages_of_its_own():
    found = citations(f"{SAID} (I.R. 45 at 3.) It shut. (Id. at 4.) It fell. (IR 46, at 2.) It broke. (I R. 7.)")
    assert [(each.authority.filing.entry, each.pins[0].text) for each in found] == [
        ("45", "3"),
        ("45", "4"),
        ("46", "2"),
        ("", "7"),
    ]


@pytest.mark.parametrize(
    "name",
    [
        "Town of Quill, Ohio v. Bly",
        "Quill County, Georgia v. Bly",
        "Brotherhood of Lamplighters, Local 12 v. Bly",
        "Lamplighters Union, AFL-CIO v. Bly",
        "Bank of Quill, National Association v. Bly",
        "Secretary, Department of Lamps v. Bly",
        "Marsh, Tarn and Co. v. Bly",
        "Marsh, U.S. ex rel. v. Bly",
        "People ex rel Marsh v. Bly",
        "Marsh by Marsh v. Bly",
        "Marsh v. Contra Costa Lamp Co.",
        "Marsh v. School Dist. # 40 of Quill",
    ],
)
@pytest.mark.parametrize("lead", [SAID, "It was open. See"])
def test_a_name_is_read_whole(lead, name):
    assert [each.authority.name for each in citations(f"{lead} {name}, {CITE}.")] == [name]


@pytest.mark.parametrize(
    "text",
    [
        f"In Ohio, Ames v. Bly, {CITE}, governs.",
        f"Today, Ames v. Bly, {CITE}, governs.",
        f"It was open. Plainly, Ames v. Bly, {CITE}.",
        f"It was open. Docket, Ames v. Bly, {CITE}.",
        f"It was decided in Quill, Ames v. Bly, {CITE}.",
    ],
)
def test_a_name_does_not_take_in_the_words_of_its_sentence(text):
    assert citations(text)[-1].authority.name == "Ames v. Bly"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Charter of Quill of 1781, art. V. Under it, none shut.", ("other", "Charter of Quill of 1781, art. V", [])),
        ("Keepers’ Manual of Gates (emphasis added).", ("other", "Keepers’ Manual of Gates", [])),
        (
            "(Defs.’ Mem. of P&A in Supp. of Demurrer at p. 6:7-9.)",
            ("other", "Defs.’ Mem. of P&A in Supp. of Demurrer", ["6:7"]),
        ),
        ("See FAC at Prayer for Relief.", ("record", "FAC", [])),
        ("Defendants’ Memoranda at 6.", ("record", "Defendants’ Memoranda", ["6"])),
        ("Ames v. Bly, No. 19 CVS 100, 2019 N.C. Super. LEXIS 7, at *2.", ("case", "Ames v. Bly", ["2"])),
        ("The Federalist No. 9, supra, at 72.", ("secondary", "The Federalist No. 9", ["72"])),
    ],
)
def test_what_follows_a_quotation_with_no_verb_is_its_citation(written, expected):
    pack = pack_of(f"{SAID} {written}")
    (cited,) = pack.citations
    assert (read(cited), pack.quotations[0].citation) == (expected, cited.id)


@pytest.mark.parametrize(
    "words", ["Officer Ada Quill disagreed.", "Not So.", "See Footnotes 3 and 4.", "But Not in Quill.", "Mr. Bly Said:"]
)
def test_prose_and_cross_references_after_a_quotation_are_no_citation(words):
    assert citations(f"{SAID} {words}") == ()


def test_a_reference_is_not_taken_for_a_case_that_has_its_initials():
    found = citations(f"So. Board v. Noel Crates, {CITE}. {SAID} N.C. Sess. Laws 2022-3, § 2.")
    assert found[-1].authority.name == "N.C. Sess. Laws 2022-3"


def test_a_name_with_pages_is_the_case_of_that_name():
    found = citations(f"So. Ames v. Bly, {CITE}. {SAID} Ames at pp. 12-13.")
    assert read(found[-1]) == ("case", "Ames v. Bly", ["12"])


def test_a_lone_paragraph_is_of_the_paper_that_its_sentence_names():
    lead = f"It fell. TAC ¶ 3. That is a claim. Ames v. Bly, {CITE}."
    assert read(citations(lead, "The TAC says that “the gate was open.” ¶ 47.")[-1]) == ("record", "TAC", ["47"])
    assert citations(lead, "He says that “the gate was open.” ¶ 47.")[-1].authority is None


def test_a_page_in_passing_is_of_the_party_that_the_pronoun_means():
    found = citations("Failing that, Petitioners blame the “wind.” They say (at 48) that “the gate was open.”")
    assert read(found[-1]) == ("record", "Petitioners’ Brief", ["48"])


def test_a_name_may_begin_with_a_street_number():
    assert (
        citations(f"See Cole v. Dunn, 9 F.4th 1 (2021); 1119 Quill v. Bly, {CITE}.")[-1].stated.name
        == "1119 Quill v. Bly"
    )


def test_a_short_form_in_the_wrong_series_is_still_the_case_of_its_name():
    found = citations("So. Ames v. Bly (2021) 67 Cal.App.5th 82. It is so. Ames, 67 Cal.App.4th at 108.")
    assert found[-1].authority == found[0].authority

import pytest

from engine.model.pack import Paragraph, Story
from tests.parsers.brief.citations.reading import pack_of

GOODS = "return the goods at once"
AMES = "Ames v. Bly, 900 F.4th 10, 11 (2d Cir. 2024)"
BLOCK = Paragraph("The keeper must return the goods in the condition in which they came.", block=True)


def tie(*paragraphs, words=GOODS):
    pack = pack_of(*paragraphs)
    quotation = next(each for each in pack.quotations if words in each.text)
    cited = next((each for each in pack.citations if each.id == quotation.citation), None)
    return cited and cited.authority.name, quotation.tie


@pytest.mark.parametrize(
    ("text", "name", "firmness"),
    [
        (f"He said to “{GOODS}.” {{Reyes Decl. ¶ 4}}.", "Reyes Decl.", "direct"),
        (f"He said to “{GOODS}.” Ex. 18 Reyes Rpt at 12.", "Ex. 18, Reyes Rpt", "direct"),
        (f"So. Fed. R. Civ. P. 24, Advisory Committee Notes (1966) (“{GOODS}”).", "Fed. R. Civ. P. 24", "named"),
        (
            f"So says the Keeping Act (“Act”), 15 U.S.C. § 45, which orders one to “{GOODS}.”",
            "15 U.S.C. § 45",
            "sentence",
        ),
        (f"All “¶ __” citations are to the Complaint. {AMES}. He said to “{GOODS}.” ¶86.", "Complaint", "direct"),
        (f"See Reyes Decl. ¶ 4 (so stating); ¶¶ 7 and 9 (telling him to “{GOODS}”).", "Reyes Decl.", "direct"),
        (
            f"One must “{GOODS}.” How we keep things, Acme (June 18, 2020), https://a.example/b.",
            "https://a.example/b",
            "direct",
        ),
        (
            f"One must “{GOODS}.” Ames v. Or. Crate Corp., 9 F.4th 1, 2 (1st Cir. 2021).",
            "Ames v. Or. Crate Corp.",
            "direct",
        ),
        (f"He said to “{GOODS}.” Master Complaint (Cold Storage) at 94.", "Master Complaint (Cold Storage)", "direct"),
        (f"See {AMES} (one must “{GOODS} “ if asked).", "Ames v. Bly", "direct"),
        (f"{AMES}. He said to “{GOODS}.” (PCR. 455).", "PCR.", "direct"),
        (f"{AMES}. He said to “{GOODS}.” (R S p 4).", "R S", "direct"),
        (f"{AMES}. He said to “{GOODS}.” (Doc#: 45 at 3).", "Doc#: 45", "direct"),
        (
            f"One must “{GOODS}.” Bly v Cole, unpublished per curiam opinion of the Court of Appeals, "
            "issued May 1, 2018 (Docket No. 336789), p 3.",
            "Bly v Cole",
            "direct",
        ),
        (f"So. Ex. A at Req. No. 1 (asking him to “{GOODS}”).", "Ex. A", "direct"),
        (f"{AMES}. It says to “{GOODS}.” AB 2273 § 1(2), (3).", "AB 2273", "direct"),
        (f"{AMES}. One must “{GOODS}.” Mercer study at 12.", "Mercer study", "direct"),
        (f"{AMES}. He was told to “{GOODS},” as alleged in ¶ 7 of the Complaint.", "Complaint", "sentence"),
        (f"So. Reyes Dep. 14:2-5. (“{GOODS}”). {AMES}.", "Reyes Dep.", "direct"),
        (
            f"So. Cole v. Dunn, 9 F.4th 1 (1st Cir. 2021)(Hart, J.)(quoting {AMES} (“{GOODS}”)).",
            "Ames v. Bly",
            "direct",
        ),
        (f"It must “ ‘{GOODS}.’ “ {AMES}.", "Ames v. Bly", "direct"),
        (
            f"So. In re Crate Rules, 30 FCC Rcd. 7961 (2015) (“2015 Order”). One must “{GOODS}.” 2015 Order at 8016.",
            "In re Crate Rules",
            "direct",
        ),
        (
            f"One must “{GOODS}.” In re Calmex (Ames Chloride) Prods. Liab. Litig., 9 F.4th 1, 2 (1st Cir. 2021).",
            "In re Calmex (Ames Chloride) Prods. Liab. Litig.",
            "direct",
        ),
        (
            f"{AMES}. One must “{GOODS}.” Keepers Guild, Notes on the Changes to Form 23, supra, at 2.",
            "Keepers Guild, Notes on the Changes to Form 23",
            "direct",
        ),
    ],
)
def test_words_are_tied_to_the_references_of_trial_courts(text, name, firmness):
    assert tie(text) == (name, firmness)


def test_a_paper_that_is_named_for_later_words_does_not_take_earlier_ones():
    assert tie(f"He changed “{GOODS}” to “keep them for now” in ¶ 4 of the Complaint.")[1] != "sentence"


def test_a_lone_paragraph_after_a_case_is_given_to_no_authority():
    assert pack_of(f"{AMES}. He said to “{GOODS}.” ¶ 86.").citations[-1].authority is None


def test_a_bulleted_quotation_takes_the_citation_that_announces_its_list():
    items = ("• “keep the goods dry”", f"• “{GOODS}”")
    assert tie(f"{AMES}. The policy, Ex. B at 2, asks these things:", *items) == ("Ex. B", "named")
    assert tie(f"{AMES}. The policy asks these things:", *items)[0] is None


def test_a_title_may_stand_before_the_citation_under_a_block():
    lead, words = "See 15 U.S.C. § 9901. The agency agreed:", "The keeper must"
    assert (
        tie(lead, BLOCK, "Safe Keeping of Goods Rule (“Rule”), 16 C.F.R. § 999.5.", words=words)[0]
        == "16 C.F.R. § 999.5"
    )
    assert tie(lead, BLOCK, "Nobody doubts the other rule, 16 C.F.R. § 999.5.", words=words)[0] == "15 U.S.C. § 9901"


def test_a_quotation_that_a_page_has_parted_gets_no_warning_but_one_left_open_does():
    def warnings(opened, page):
        first = Paragraph(opened, Story.FOOTNOTE, "1", pages=((0, "4"),))
        rest = Paragraph(f"the goods at once.” {AMES}.", pages=((0, page),))
        return len(pack_of(rest, first).unclosed)

    assert warnings("It told him “to return", "5") == 0
    assert warnings("It told him “to return", "9") == 2
    assert warnings("It told him “to return them.", "5") == 2


@pytest.mark.parametrize(
    ("words", "term"), [("Second Master Services Agreement", True), ("Unlawful Taking of a Keeper's Crates", False)]
)
def test_a_short_title_before_its_citation_is_a_term_and_a_long_heading_is_quoted(words, term):
    (quotation,) = pack_of(f"They rely on the next paper (“{words}”). ECF No. 1 at 25.").quotations
    assert quotation.term is term


def test_a_case_that_is_cited_for_a_proposition_is_its_source():
    assert tie(f"They cite {AMES} for the proposition that one must “{GOODS}.”") == ("Ames v. Bly", "sentence")


def test_a_phrase_that_the_lead_in_gives_to_a_case_is_not_borrowed_from_an_earlier_one():
    pack = pack_of(
        f"One must “{GOODS}.” Cole v. Dunn, 901 F.4th 20, 21 (2d Cir. 2024).",
        f"As was held in Ames v. Bly, “{GOODS}” means today: “tomorrow is too late.” 900 F.4th 10, 11 (2d Cir. 2024).",
    )
    assert pack.quotations[1].citation == pack.citations[-1].id


@pytest.mark.parametrize(
    ("above", "words"),
    [
        ("Respectfully submitted:", "Ada Quill, Esquire, of Quill and Marsh, who is counsel for the keeper."),
        ("Plaintiffs,", "DATE: December 29, 2031 v.\tTIME: 9:30 a.m."),
    ],
)
def test_a_signature_and_a_caption_are_no_quotations(above, words):
    assert pack_of(above, Paragraph(words, block=True)).quotations == ()


def test_words_in_the_parenthetical_of_an_unread_reference_are_not_the_next_citations():
    assert tie(f"It is in the ledger kept at Quill (telling him to “{GOODS}”); {AMES}.")[0] is None


def test_a_title_with_a_page_under_a_block_is_its_citation_and_a_heading_is_not():
    order = "Order Sustaining Demurrer to First Am. Compl."
    assert tie("It reasoned:", BLOCK, "Keepers’ Manual of Gates at pp. 1-2.", words="keeper")[0].endswith("Gates")
    assert tie("It reasoned:", BLOCK, f"{order} at pp. 1-2 (Aug. 8, 2031). So it went.", words="keeper") == (
        order,
        "direct",
    )
    assert tie("It reasoned:", BLOCK, "The Standard of Review. It is plenary.", words="keeper")[0] is None


def test_a_list_that_sums_up_the_record_is_the_writers_own():
    item = Paragraph("1. Four months of rent on the shed (Compl. ¶ 4)", block=True)
    assert pack_of("He lost much, including:", item).quotations == ()

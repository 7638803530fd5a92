import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers.brief.quotations import text_of
from tests.builders import docx
from tests.judging import case, pack_of, result

AMES = "Ames v. Bly, 900 F.4th 10, 11 (2d Cir. 2024)"
WORDS = "The keeper must return the goods."
LONG = "The keeper must return the goods in the condition in which they came."


def texts(*paragraphs):
    return [quotation.text for quotation in pack_of(docx(*paragraphs)).quotations]


@pytest.mark.parametrize("marks", ["“ ”", '" "', "‘ ’", "' '", "‘‘ ’’", "`` ''", "'' ''", "ˮ ˮ", "“ ˮ", "„ ”", "“ ’’"])
def test_any_kind_of_mark_makes_a_quotation_that_is_checked(marks):
    opening, closing = marks.split()
    judged = result(f"The court said, {opening}{WORDS}{closing} {AMES}.", case(WORDS))
    assert (judged.text, judged.before, judged.verdict, judged.findings) == (WORDS, "The court said, ", "confirmed", ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It said ‘the parties’ lease isn’t void.’ So be it.", ["the parties’ lease isn’t void."]),
        ("It said ‘the “wet” goods are lost.’", ["the “wet” goods are lost."]),
        ("It said “the ‘wet’ goods are lost.”", ["the ‘wet’ goods are lost."]),
        ("It said “they ‘are ‘lost’’ for good.”", ["they ‘are ‘lost’’ for good."]),
        ("It said ‘‘the goods are ‘lost.’’’ So be it.", ["the goods are ‘lost.’"]),
        ("The '123 patent and the owners' crates date from the ‘90s, rock 'n' roll and all.", []),
        ("The crate was 6' 2\" high and 30'' wide.", []),
    ],
)
def test_apostrophes_inner_marks_and_inches_make_no_quotation(text, expected):
    pack = pack_of(docx(text))
    assert ([quotation.text for quotation in pack.quotations], pack.unclosed) == (expected, ())


@pytest.mark.parametrize(
    ("lead", "words", "tie"),
    [
        ("Rent is due. The court said, ", WORDS, "direct"),
        ("The rule is plain: ", WORDS, "direct"),
        ("The court held that ", "a keeper must return the goods.", "loose"),
        ("Rent is due. ", WORDS, "loose"),
    ],
)
def test_words_with_a_lost_opening_mark_are_checked_and_a_guessed_start_accuses_nobody(lead, words, tie):
    pack = pack_of(docx(f"{lead}{words}” {AMES}."))
    assert [(quotation.text, quotation.tie) for quotation in pack.quotations] == [(words, tie)]
    assert [mark.closing for mark in pack.unclosed] == [True]


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (["The rule is old.", f"> {LONG}", f"{AMES}."], [LONG]),
        (["The court held that", f"> {LONG}", "So be it."], [LONG]),
        (["It said:", f"> {LONG}", f"> {AMES}.", f"> {WORDS}", "> _Id._ at 12."], [LONG, WORDS]),
        (["It said:", f"> “{LONG}” {AMES}."], [LONG]),
        (
            ["The song runs:", "> Keep my goods", "> And keep them dry", "Compl. ¶ 4."],
            ["Keep my goods\nAnd keep them dry"],
        ),
        (["The Act provides:", f"> (a) {LONG}", f"> (b) {WORDS}"], [f"(a) {LONG}\n(b) {WORDS}"]),
        (["There are two reasons:", f"> 1. {LONG}", f"> 2. {WORDS}", "So be it."], []),
        (["The record shows:", "> 1. It leaked. Compl. ¶ 4.", "> 2. It was “all wet.” Compl. ¶ 5."], ["all wet."]),
        (["UNITED STATES,", "> Defendant and Appellant."], []),
        (["Counsel certifies under Fed. R. App. P. 26.1:", f"> 1. {LONG}"], []),
        (["It said, “Hear this:", f"> {LONG}” {AMES}."], [f"Hear this:\n{LONG}"]),
        (["Copies went to:", "> Bly Freight Co., 12 Dock Road"], []),
    ],
)
def test_a_set_off_passage_is_a_quotation_when_it_is_announced_or_cited_and_is_no_list(paragraphs, expected):
    assert texts(*paragraphs) == expected


def test_a_title_in_a_citation_is_no_quotation():
    cited = "Jane Roe, “The Keeper’s Duties,” 99 Yale L.J. 100, 104 (1990)."
    assert texts(f"One writer says “{WORDS}” {cited}") == [WORDS]


PIECES = [
    *"“”\"‘’'ˮ(),.: ",
    "‘‘",
    "’’",
    "''",
    "``",
    " goods",
    "The court said",
    f" {AMES}",
    " Id.",
    " _Ames_ ",
    "^[Id.]",
]
PARAGRAPH = st.tuples(st.sampled_from(["", "> "]), st.lists(st.sampled_from(PIECES), max_size=14).map("".join)).map(
    "".join
)


@given(st.lists(PARAGRAPH, max_size=4))
def test_whatever_the_marks_quotations_are_the_briefs_own_text_and_do_not_overlap(paragraphs):
    pack = pack_of(docx(*paragraphs))
    assert all(each.text == text_of(pack.brief.paragraphs, each.place) for each in pack.quotations)
    edges = [edge for place in sorted(each.place for each in pack.quotations) for edge in place]
    assert edges == sorted(edges)


def test_verse_with_slashes_is_one_quotation():
    assert texts("It runs “Keep my goods / And keep them dry.” Compl. ¶ 4.") == ["Keep my goods / And keep them dry."]


def test_a_possessive_at_the_end_of_a_sentence_is_no_initial():
    (quotation,) = pack_of(docx(f"The rule is the First Circuit’s. It says “{WORDS}” {AMES}.")).quotations
    assert quotation.before == "It says "

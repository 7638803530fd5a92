import pytest

from tests.builders import docx
from tests.judging import pack_of

AMES = "Ames v. Bly, 900 F.4th 10, 11 (2d Cir. 2024)"
ELEMENTS = "> (1) the goods were handed over in good order; and (2) they came back harmed or not at all."


def ties(*paragraphs):
    pack = pack_of(docx(*paragraphs))
    cited = {each.id: each.text for each in pack.citations}
    return [f"{cited.get(each.citation)} {each.tie.value}" for each in pack.quotations if not each.term]


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (["“Did you lock it?” “I did.” “When was that?” 3 RR 41."], ["3 RR 41 sentence"] * 2 + ["3 RR 41 direct"]),
        (["Q. “Did you lock it?”", "A. “I did not.” Tr. 12:3."], ["Tr. 12:3 sentence", "Tr. 12:3 direct"]),
        (["He asked, “Is it locked?” She answered, “It is.” 3 RR 41."], ["3 RR 41 named", "3 RR 41 direct"]),
        ([f"Bly says “it was locked.” But a lock is “no excuse.” {AMES}."], [f"{AMES} loose", f"{AMES} direct"]),
        (["Nobody knows why “it was locked.”", "“I did not.” Tr. 12:3."], ["None direct", "Tr. 12:3 direct"]),
    ],
)
def test_a_run_of_quotations_shares_the_citation_that_closes_it(paragraphs, expected):
    assert ties(*paragraphs) == expected


def test_a_cited_list_is_held_to_its_source_only_as_firmly_as_it_is_announced():
    assert ties("The court said:", ELEMENTS, f"{AMES}.") == [f"{AMES} direct"]
    assert ties("The claim has these elements:", ELEMENTS, f"{AMES}.") == [f"{AMES} named"]
    assert ties("The claim has these elements:", ELEMENTS, f"See {AMES}.") == []


def test_a_saying_and_a_name_in_square_brackets_quote_nobody():
    assert ties(f"The law takes no “no harm, no foul” approach. {AMES}.") == []
    assert ties(f"This “heads I win, tails you lose” approach is not the law. See {AMES}.") == []
    assert ties("Bly worked at the Goods Reception Center [“GRC”]. (7 CT 15.)") == []


def test_a_block_keeps_the_citations_that_end_its_own_sentence():
    block = f"> A keeper must return the goods in the state in which they came (see {AMES})."
    pack = pack_of(docx("The court said:", block, "Cole v. Dunn, 901 F.4th 20, 22 (2d Cir. 2024)."))
    assert [each.text for each in pack.quotations] == [block[2:]]
    assert [each.authority.name for each in pack.citations] == ["Cole v. Dunn"]


def test_an_item_in_quotation_marks_after_a_dash_is_quoted_without_the_dash():
    pack = pack_of(docx("The report said:", "> - “The goods were wet and could not be sold” (Ex. B at 2)."))
    assert [each.text for each in pack.quotations] == ["The goods were wet and could not be sold"]

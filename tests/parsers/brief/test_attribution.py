import pytest

from tests.builders import docx
from tests.judging import case, pack_of, results

AMES, COLE = "Ames v. Bly, 900 F.4th 10, 11 (2d Cir. 2024)", "Cole v. Dunn, 901 F.4th 20, 22 (2d Cir. 2024)"
LONG = "The keeper must return the goods in the condition in which they came, and must say why if it cannot."


def cited(*paragraphs):
    """The first word of each quotation's authority, and its pin."""
    pack = pack_of(docx(*paragraphs))
    citations = {citation.id: citation for citation in pack.citations}
    tied = [citations.get(quotation.citation) for quotation in pack.quotations if not quotation.term]
    return [c and c.authority and f"{c.authority.name.split()[0]} {c.pins[0].ranges[0][0]}" for c in tied]


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        ([f"It must “return the goods.” {AMES}."], ["Ames 11"]),
        ([f"In {AMES}, the court said it must “return the goods.”"], ["Ames 11"]),
        ([f"See {AMES} (“Return the goods.”); {COLE} (“Pay the rent.”)."], ["Ames 11", "Cole 22"]),
        ([f"It must “return the goods” first.^[ {AMES}.]"], ["Ames 11"]),
        ([f"It must “return the goods” and “say why.” {AMES}."], ["Ames 11", "Ames 11"]),
        ([f"It must “return the goods,” {AMES}, and “pay the rent,” {COLE}."], ["Ames 11", "Cole 22"]),
        ([f"“Return the goods.” {AMES} (quoting {COLE}). “Say why.” _Id._ at 12."], ["Ames 11", "Ames 12"]),
        ([f"{AMES}. {COLE}. “Say why.” _Ames_, 900 F.4th at 13."], ["Ames 13"]),
        ([f"{AMES}. {COLE}. “Say why.” _Ames_, supra, at 14. “Say more.” _Ibid._"], ["Ames 14", "Ames 14"]),
        ([f"{AMES}. It leaked. Compl. ¶ 4. It was “soaked all the way through.” _Id._ ¶ 9."], ["Compl. 9"]),
        (["The court said:", f"> {LONG}", f"{AMES}. That is so."], ["Ames 11"]),
        (["The court said:", f"> {LONG} {AMES}."], ["Ames 11"]),
        (["It said, “Return the goods.", f"“Say why.” {AMES}."], ["Ames 11"]),
        (["It must \"return the 'sealed' goods.\" " + AMES + "."], ["Ames 11"]),
        (
            ["It must “return the goods.” (_Ames v. Bly_ (2020) 9 Cal.5th 1, 7.) “Say why.” (_Id._ at p. 8.)"],
            ["Ames 7", "Ames 8"],
        ),
        (["It must “return the goods” (_Ames v Bly_, 35 NY3d 100, 104 [2020])."], ["Ames 104"]),
        (["It must “return the goods at once” and that is all."], [None]),
    ],
)
def test_each_quotation_gets_the_citation_that_a_lawyer_would_read(paragraphs, expected):
    assert cited(*paragraphs) == expected


def test_defined_terms_and_scare_quotes_get_no_verdict():
    found = results(
        f"Bly Freight Co. (“Bly”) sent a so-called “final notice” and a “gift.” It had no right to. {AMES}."
    )
    assert (found.quotations, len(found.terms)) == ((), 3)


@pytest.mark.parametrize(
    "text",
    [
        "It is “a surrogate for the head office.” von Mehren & Trautman 1144. See also {}.",
        "Treatise on Storage (noting “the risk of a harsh and uneven rule”). See also {}.",
        "{}. It is “a surrogate office.” Wright & Miller 386. It “should be read as narrowly as can be.” _Id._",
    ],
)
def test_words_from_a_source_that_we_do_not_recognise_are_not_held_against_a_case(text):
    found = results(text.format(AMES), case("The keeper must return the goods."))
    assert {quotation.verdict for quotation in found.quotations} in ({"unattributed"}, {"source_unavailable"})


def test_an_unclosed_mark_is_noticed_and_swallows_nothing():
    found = results([f"It said “return the goods. {AMES}.", f"It must “pay the rent in full.” {COLE}."])
    assert [quotation.text for quotation in found.quotations] == ["pay the rent in full."]
    assert [notice.finding.rule for notice in found.notices] == ["unclosed-quotation"]

import pytest

from tests.judging import CITE, case, quoted, result, results

TEXT = (
    "A keeper, however honest, must return the goods on demand. He called it a “minor leak” at the time of the loss.\n"
    "*12 The receipt binds the owner only if *13 she has read it. *14 The judgment is affirmed."
)


@pytest.mark.parametrize(
    ("words", "corrected"),
    [
        ("[a] keeper, however honest, may return the goods.", "[a] keeper, however honest, must return the goods."),
        ("A keeper must return the goods on demand", "A keeper, however honest, must return the goods on demand"),
        ("must promptly return the goods on demand", "must return the goods on demand"),
        ("must return the goods on demand forthwith.", "must return the goods on demand."),
        ("Shall return the goods on demand", "[M]ust return the goods on demand"),
        ("A keeper . . . must return the goods on request,", "A keeper . . . must return the goods on demand,"),
        ("He called it a flood at the time of the loss", "He called it a ‘minor leak’ at the time of the loss"),
        ("must return [them] at demand. He called it", "must return [them] on demand. He called it"),
    ],
)
def test_a_difference_comes_with_a_quotation_that_would_be_confirmed(words, corrected):
    fixed = quoted(words, TEXT).correction.quotation
    assert fixed == corrected
    assert quoted(fixed, TEXT).verdict == "confirmed"


def test_a_piece_that_stands_nowhere_has_no_sure_correction():
    judged = quoted("A keeper, however honest, must return the goods . . . under penalty", TEXT)
    assert (judged.verdict, judged.correction) == ("differs", None)


@pytest.mark.parametrize(
    ("words", "citation", "corrected"),
    [
        ("The receipt binds the owner", f"{CITE}, 11 (2d Cir. 2024)", f"{CITE}, 12 (2d Cir. 2024)"),
        ("The receipt binds the owner", f"{CITE}, 10 (2d Cir. 2024)", f"{CITE}, 12 (2d Cir. 2024)"),
        ("only if she has read it", "Ames, 900 F.4th at 12", "Ames, 900 F.4th at 12–13"),
        ("only if she has read it", "Id. at 13-14", "Id. at 12-13"),
        ("The receipt binds the owner", "Id", "Id. at 12"),
    ],
)
def test_a_wrong_pin_comes_with_the_citation_that_is_right(words, citation, corrected):
    judged = result(f"That is the law. {CITE}, 11 (2d Cir. 2024). It says “{words}.” {citation}.", case(TEXT))
    assert (judged.correction.quotation, judged.correction.citation) == ("", corrected)


def test_a_corrected_pin_keeps_the_page_of_other_words_that_share_the_citation():
    brief = f"He “must return the goods on demand” and so “[t]he judgment is affirmed.” {CITE}, 11."
    right, wrong = results(brief, case(TEXT)).quotations
    assert (right.correction, wrong.correction.citation) == (None, f"{CITE}, 11, 14")

import pytest

from engine.comments import comments
from engine.model.results import Evidence, QuotationResult, Verdict
from tests.judging import CITE, case, outcome, quoted, result, results, rules

RULE = (
    "A keeper who accepts goods for hire must return them in the condition in which they came. "
    "The burden then shifts to the keeper, who may not escape it by pleading ignorance of the cause. "
    "Damages may not exceed $5,000 or 2.5% of the declared value."
)


@pytest.mark.parametrize(
    ("words", "source", "normalisation"),
    [
        ("must return them in the condition", RULE, None),
        ("[a] keeper who accept[ed] goods for hire", RULE, "bracketed-letters"),
        ("A keeper who accepts [the crates] for hire", RULE, "bracketed-words"),
        ("A keeper . . . must return them", RULE, "ellipsis"),
        ("A keeper … must return them", RULE, "ellipsis"),
        ("A keeper * * * must return them", RULE, "ellipsis"),
        ("accepts goods [sic] for hire must return", RULE, "editorial-remark"),
        ("the final and sufficient answer is no", "Here the ﬁnal and sufﬁcient answer is no.", "letter-forms"),
        (
            "the keeper’s own negligence was the cause",
            "Here the keeper's own negligence was the cause.",
            "letter-forms",
        ),
        ("a reasonable inspection of the roof", "It made a reason-\nable inspection of the roof.", "line-end-hyphen"),
        ("does not preempt the common law", "The Act does not pre-empt the common law.", "hyphenation"),
        ("the roof leaked for a year", "All agree that the roof *12 leaked for a year.", "star-page"),
        ("the roof leaked. Nobody mended it", "All agree that the roof leaked.4 Nobody mended it.", "note-mark"),
        (
            "Notice is required. It was not given",
            "Notice is required. See Cole v. Dunn, 12 F.3d 45, 47 (2d Cir. 1993). It was not given.",
            "omitted-citation",
        ),
    ],
)
def test_a_true_quotation_is_confirmed_and_names_each_allowance(words, source, normalisation):
    judged = quoted(words, source, pin="11–12")
    assert judged.verdict is Verdict.CONFIRMED
    assert normalisation in judged.evidence.normalisations if normalisation else not judged.evidence.normalisations


@pytest.mark.parametrize(
    ("words", "brief", "source"),
    [
        ("Damages shall not exceed $5,000", "shall", "may"),
        ("Damages may not exceed $50,000 or 2.5% of the declared value", "50,000", "5,000"),
        ("Damages may not exceed $5,000 or 25% of the declared value", "25", "2.5"),
        ("the keeper, who may escape it by pleading ignorance", "", "not"),
        ("must promptly return them in the condition in which they came", "promptly", ""),
        ("A keeper who accepts good for hire must return them", "good", "goods"),
        ("A keeper must return them in the condition in which they came", "", "who accepts goods for hire"),
    ],
)
def test_an_unmarked_change_is_shown_word_by_word(words, brief, source):
    judged = quoted(words, RULE)
    assert judged.verdict is Verdict.DIFFERS
    assert [(each.brief, each.source) for each in judged.differences] == [(brief, source)]


def test_one_real_word_for_another_is_never_taken_for_damage():
    assert quoted(
        "the employer must give notice in writing", "So the employee must give notice in writing."
    ).differences


def test_the_sources_own_bracket_excuses_no_omission():
    source = "We said that in such a case the harm [is] properly presumed without inquiry."
    assert quoted("in such a case [is] properly presumed without inquiry", source).verdict is Verdict.DIFFERS
    assert quoted("in such a case the harm [is] properly presumed", source).verdict is Verdict.CONFIRMED


def test_half_a_citation_is_not_an_omitted_citation():
    source = "A claim under 35 U. S. C. § 101, the court said, must be new."
    assert quoted("A claim under 35 U. the court said, must be new", source).verdict is Verdict.DIFFERS


def test_prose_is_never_passed_over_as_a_citation():
    source = "Notice is required. In 1995 the rule was relaxed. It was not given here."
    assert quoted("Notice is required. It was not given here", source).verdict is Verdict.DIFFERS


def test_pieces_out_of_order_are_not_confirmed():
    assert quoted("The burden then shifts . . . accepts goods for hire", RULE).verdict is not Verdict.CONFIRMED


def test_invented_words_are_unconfirmed_and_never_called_a_misquote():
    found = results(f"It held that “a bailee is an insurer against every act of nature.” {CITE}, 11.", case(RULE))
    assert found.quotations[0].verdict is Verdict.UNCONFIRMED
    assert "We could not find this language" in comments(found)[0].text


def test_words_from_another_source_in_the_folder_say_which():
    other = "Cole v. Dunn, 901 F.4th 20 (2024)\nOpinion\n*21 A bailee is no insurer against the acts of nature."
    judged = result(f"“A bailee is no insurer against the acts of nature.” {CITE}, 11.", case(RULE), other)
    assert (judged.verdict, rules(judged)) == (Verdict.UNCONFIRMED, {"quote-unconfirmed", "other-source"})


def test_a_missing_source_is_no_finding():
    found = results(f"It held that “a keeper must return the goods.” {CITE}, 11.")
    assert (found.quotations[0].verdict, found.has_errors) == (Verdict.SOURCE_UNAVAILABLE, False)
    assert [missing.authority for missing in found.missing_sources] == [CITE]


def test_another_case_at_the_same_citation_is_not_the_source():
    judged = result("“must return them in the condition” Zane v. Yarrow, 900 F.4th 10, 11 (2024).", case(RULE))
    assert outcome(judged) == ("source_unavailable", "unchecked")


def test_uncited_words_are_offered_their_place():
    judged = result("A keeper “must return them in the condition in which they came” every time.", case(RULE))
    assert judged.verdict is Verdict.UNATTRIBUTED
    assert "page 11" in judged.explanation


@pytest.mark.parametrize("evidence", [None, Evidence("source", "", ((0, 1),)), Evidence("source", "ab", ())])
def test_a_confirmation_cannot_be_built_without_evidence(evidence):
    with pytest.raises(ValueError, match="without evidence"):
        QuotationResult(id="q1", text="x", verdict=Verdict.CONFIRMED, place=((0, 0), (0, 1)), evidence=evidence)

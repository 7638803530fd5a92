import pytest

from engine.advice import history
from tests.judging import CITE, bound, case, read

CITED = f"A keeper must return the goods. {CITE}, 11 (2d Cir. 2024)."
BODY = "A keeper must return the goods in good order."


def found(*files, brief=CITED, stale_before="2030-01-01"):
    pack = bound(brief, *files)
    return [(finding.rule, finding.severity, finding.message) for _, finding in history.findings(pack, stale_before)]


def later(sentence, heading="VANE, Circuit Judge:"):
    return (
        "Cole v. Dunn, 950 F.4th 1 (2d Cir. 2029)\nOpinion\nMOTT, Circuit Judge:\n*2 The tenant appeals from it.\n"
        f"{heading if 'dissent' in heading else ''}\n*3 We begin with the text. {sentence} The rest follows.\n"
    )


@pytest.mark.parametrize(
    ("head", "severity", "said"),
    [
        (
            "KeyCite Yellow Flag\nDistinguished by Cole v. Dunn,\n2nd Cir., May 12, 2029\n",
            "note",
            "KeyCite “Yellow Flag”, as of 2031: Distinguished by Cole v. Dunn, 2nd Cir., May 12, 2029.",
        ),
        (
            "KeyCite Red Flag - Severe Negative Treatment\nOverruled by Cole v. Dunn, May 1, 2029\n",
            "warning",
            "Overruled",
        ),
        ("Caution\nAs of: January 29, 2031 11:27 PM Z\n", "note", "Shepard’s “Caution”, as of 2031-01-29. Read"),
        ("Questioned\nAs of: January 29, 2029 11:27 PM Z\n", "warning", "That download is old"),
    ],
)
def test_a_citator_s_flag_is_reported_as_of_its_download(head, severity, said):
    ((rule, level, message),) = found(head + case(BODY) + "© 2031 Thomson Reuters. No claim to original works.\n")
    assert (rule, level) == ("citator-flag", severity)
    assert said in message


@pytest.mark.parametrize(
    "head", ["", "Positive\nAs of: January 29, 2031 11:27 PM Z\n", "KeyCite: Inline KeyCite done.\n"]
)
def test_a_file_with_no_flag_gets_no_word_either_way(head):
    assert found(head + case(BODY)) == []


@pytest.mark.parametrize(
    ("history_line", "reported"),
    [
        ("Vacated by, Remanded by Bly v. Ames, 2025 U.S. LEXIS 12 (U.S., Jan. 6, 2025)", True),
        ("US Supreme Court certiorari denied by Bly v. Ames, 2025 U.S. LEXIS 12 (U.S., Jan. 6, 2025)", False),
    ],
)
def test_only_harmful_subsequent_history_is_reported(history_line, reported):
    text = case(BODY).replace("Opinion", f"Subsequent History: {history_line}\nPrior History: Reversed below.\nOpinion")
    assert ["was vacated" in message for *_, message in found(text)] == ([True] if reported else [])


@pytest.mark.parametrize(
    ("sentence", "action"),
    [
        (f"See {CITE}, 12 (2d Cir. 2024), overruled on other grounds by Eddy v. Fox, 940 F.4th 1 (2028).", "overruled"),
        (f"See {CITE} (2024) (citing Gale v. Hart, 1 F.4th 5 (2021)), rev’d, 620 U.S. 1 (2025).", "reversed"),
        (f"{CITE} (2d Cir. 2024), cert. granted, judgment vacated, 620 U.S. 1 (2025).", "vacated"),
        (f"The rule came from {CITE} (2d Cir. 2024). We now overrule Ames.", "overruled"),
        (f"The rule came from {CITE} (2d Cir. 2024). Ames v. Bly has been abrogated by statute.", "abrogated"),
        (f"The rule came from {CITE} (2d Cir. 2024). We do not hold that Ames is overruled.", None),
        (f"The rule came from {CITE} (2d Cir. 2024). The tenant argues that Ames was overruled.", None),
        ("The objection of Ames was overruled.", None),
        (f"Gale v. Hart, 1 F.4th 5 (2021), overruled by {CITE} (2d Cir. 2024).", None),
        (f"Gale v. Hart, 1 F.4th 5 (2021) (citing {CITE}), vacated, 620 U.S. 1 (2025).", None),
        (f"In {CITE} (2d Cir. 2024), we reversed a like judgment.", None),
        (f"{CITE} (2d Cir. 2024), reversed a like judgment.", None),
        (f"{CITE} (2d Cir. 2024), overruled Gale on that point.", None),
    ],
)
def test_another_opinion_in_the_folder_may_say_that_a_case_was_undone(sentence, action):
    messages = [message for *_, message in found(case(BODY), later(sentence))]
    assert [f"was {action}, and the brief does not" in message for message in messages] == ([True] if action else [])
    assert all("page 3" in message for message in messages)


def test_the_page_is_that_of_the_sentence_though_the_next_page_begins_after_it():
    ((*_, message),) = found(later(f"See {CITE} (2024), overruled by Eddy v. Fox, 940 F.4th 1 (2028). *4 Next."))
    assert "(2028).” (" in message
    assert "page 3)" in message


def test_a_dissent_overrules_nothing():
    sentence = f"The rule came from {CITE} (2d Cir. 2024). Ames is overruled."
    assert not read(later(sentence, "VANE, Circuit Judge, dissenting:")).treatments
    assert read(later(sentence)).treatments


def test_a_brief_that_gives_the_history_is_not_told_of_it():
    overruling = later(f"See {CITE} (2d Cir. 2024), overruled by Eddy v. Fox, 940 F.4th 1 (2028).")
    assert found(overruling)
    assert not found(overruling, brief=CITED[:-1] + ", overruled on other grounds by Eddy v. Fox, 940 F.4th 1 (2028).")

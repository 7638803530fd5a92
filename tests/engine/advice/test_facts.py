"""Tests the figures of a brief, and its pins, against an invented record."""

import textwrap

import pytest
from msgspec.structs import replace

from engine.judging.judge import judge
from engine.model.source import Fault
from engine.model.values import Span
from engine.quotes.index import SourceIndex
from quoteproof.advice import citation_form, citations, record
from tests import builders
from tests.judging import bound, read
from tests.parsers.sources.pages import filler

CAPTION = [
    "UNITED STATES DISTRICT COURT",
    "IDA LUND, Plaintiff, v. ORR FREIGHT CO., Defendant.",
    "Case No. 2:31-cv-100",
]
PARAGRAPHS = [
    "I manage the northern dock for Orr Freight.",
    "On 5/3/21 a driver delivered 12 sealed crates to the dock.",
    "The invoice for the glassware came to $4,250.",
    "We held the shipment for ten days in the cold shed.",
    "The sprinkler alarm rang at 3:30 p.m. and I ran to the valve.",
    "We paid $300 for the pump repair and $200 for the roof repair.",
    "I inspected the roof on June 7, 2021. The next day I telephoned the insurer.",
    "The adjuster offered $9,100 to settle the claim.",
    "The shed has a deposit of $950 and monthly rent of $400.",
    "The forklift stalled twice under a load of 1,800 pounds.",
]


def numbered(lines, page, *more):
    rows = [*lines, *[""] * (25 - len(lines))]
    margin = [(48, 700 - 24 * at, 11, str(at + 1)) for at in range(25)]
    return [*margin, *((84, 700 - 24 * at, 11, row) for at, row in enumerate(rows)), (300, 40, 10, str(page)), *more]


DECLARATION = read(
    builders.pdf(
        numbered(
            [
                *CAPTION,
                "DECLARATION OF NELL PIKE",
                *(f"{at}. {text}" for at, text in enumerate(PARAGRAPHS, 1)),
                "I declare under penalty of perjury that the foregoing is true and correct.",
            ],
            1,
            (120, 768, 10, "Case 2:31-cv-100   Document 9   Filed 11/14/31   Page 1 of 1"),
        )
    )
)
CHAT = ["Q. Did you look around the yard?", "A. I did, and all was quiet."] * 6
DEPOSITION = read(
    builders.pdf(
        numbered([*CAPTION, "DEPOSITION OF IDA LUND", *CHAT], 1),
        numbered(["Q. How many vases were broken?", "A. Forty.", *CHAT], 2),
        numbered([*CHAT, "Q. What did the cleanup cost?", "A. Nine hundred dollars."], 3),
    )
)


def found(paragraph, *sources):
    pack = bound(paragraph, *(sources or (DECLARATION, DEPOSITION)))
    assert any(citation.source for citation in pack.citations)
    results = citations.add_findings(pack, citation_form.add_findings(None, pack, judge(pack)))
    return [(each.rule, each.message) for each in results.findings() if each.rule.startswith(("fact-", "pin-"))]


@pytest.mark.parametrize(
    ("sentence", "right", "wrong", "given"),
    [
        ("The crates were delivered on {}. Pike Decl. ¶ 2.", "May 3, 2021", "May 8, 2021", "5/3/21"),
        ("The driver brought {}. Pike Decl. ¶ 2.", "twelve crates", "twenty crates", "12 sealed crates"),
        ("The glassware was invoiced at {}. Pike Decl. ¶ 3.", "$4,250.00", "$4,520", "$4,250"),
        ("Orr held the shipment for {}. Pike Decl. ¶ 4.", "10 days", "three weeks", "ten days"),
        ("The alarm went off at {} that day. Pike Decl. ¶ 5.", "15:30", "3:30 a.m.", "3:30 p.m."),
        ("Lund counted {} broken. Lund Dep. 2:1-2.", "40 vases", "14 vases", "Forty"),
        ("The cleanup cost {}. Lund Dep. 3:13-14.", "$900", "$1,900", "Nine hundred dollars"),
        ("The rent was {}. Pike Decl. ¶ 9.", "$400", "$950", "$400"),
        ("Orr put down a {} deposit. Pike Decl. ¶ 9.", "$950", "$400", "$950"),
        ("The forklift stalled {}. Pike Decl. ¶ 10.", "two times", "four times", "twice"),
        ("The load weighed {}. Pike Decl. ¶ 10.", "1,800 lbs", "8,100 lbs", "1,800 pounds"),
        ("She complained. Pike Decl. ¶ 8 (adjuster offered {} in settlement).", "$9,100", "$1,900", "$9,100"),
        ("The adjuster offered {}.^[Pike Decl. ¶ 8.]", "$9,100", "$1,900", "$9,100"),
    ],
)
def test_a_changed_figure_is_a_warning_and_the_right_one_is_not(sentence, right, wrong, given):
    assert found(sentence.format(right)) == []
    ((rule, message),) = found(sentence.format(wrong))
    assert rule == "fact-differs"
    assert f"The brief says “{wrong}”" in message and f"says “{given}”" in message


@pytest.mark.parametrize(
    ("sentence", "place"),
    [
        ("The adjuster offered $9,100. Pike Decl. ¶ 3.", "paragraph 8"),
        ("The cleanup cost $900. Lund Dep. 2:5.", "3:14"),
    ],
)
def test_a_figure_that_stands_only_elsewhere_is_given_its_place(sentence, place):
    ((rule, message),) = found(sentence)
    assert rule == "fact-elsewhere" and place in message


@pytest.mark.parametrize(
    "sentence",
    [
        "The repairs cost $500. Pike Decl. ¶ 6.",
        "The roof and pump repairs cost a total of $650. Pike Decl. ¶ 6.",
        "Pike telephoned the insurer on June 8, 2021. Pike Decl. ¶ 7.",
        "The shipment left the shed twelve days later. Pike Decl. ¶ 4.",
        "The pump repair cost $150 more than Orr expected. Pike Decl. ¶ 6.",
        "The shipment was inspected within three days of arriving in the shed. Pike Decl. ¶ 4.",
        "The glassware was invoiced at more than $4,000. Pike Decl. ¶ 3.",
        "Besides the rent, Orr was charged $950. Pike Decl. ¶ 9.",
        "The deposit and the rent were $950 and $400. Pike Decl. ¶ 9.",
        "Lund’s rent is $800. Pike Decl. ¶ 3.",
        "The invoice came to $5,000. Pike Decl. ¶ 3; Orr Decl. ¶ 2.",
        "The invoice came to $5,000. But see Pike Decl. ¶ 3.",
        "The invoice came to $4,250, and the adjuster offered $9,100. Pike Decl. ¶¶ 3, 8.",
        "The “invoice for the glassware came to $4,520.” Pike Decl. ¶ 3.",
    ],
)
def test_sums_inferences_other_things_and_quotations_are_left_alone(sentence):
    assert found(sentence) == []


def test_a_kept_answer_follows_its_sentence_through_an_edit():
    sentence, index = "The invoice came to $4,520. Pike Decl. ¶ 3.", SourceIndex(DECLARATION)
    for before in ([], ["She runs the dock. Pike Decl. ¶ 1."]):
        pack = bound([*before, sentence], DECLARATION)
        assert [at for at, _ in record.findings(pack, lambda _: index)] == [pack.citations[-1].id]


def test_a_long_range_of_pages_is_searched_as_a_short_one_is():
    pages = [numbered([*CAPTION, "DEPOSITION OF IDA LUND", *CHAT], 1), *(numbered(CHAT * 2, n) for n in range(2, 12))]
    pages.append(numbered([*CHAT, "Q. What did the cleanup cost?", "A. Nine hundred dollars."], 12))
    long = read(builders.pdf(*pages))
    assert len(long.text) > 5000 and found("The cleanup cost $900. Lund Dep. 1:5-12:14.", long) == []
    assert [rule for rule, _ in found("The cleanup cost $700. Lund Dep. 1:5-12:14.", long)] == ["fact-differs"]


def test_text_that_may_have_been_misread_accuses_no_one():
    sentence, at = "The invoice came to $4,260. Pike Decl. ¶ 3.", DECLARATION.text.index("$4,250")
    assert found(sentence, DECLARATION)
    assert found(sentence, replace(DECLARATION, doubts=(Span(at, at + 6),))) == []
    assert found(sentence, replace(DECLARATION, faults=(Fault.SCANNED,))) == []
    assert found(sentence, replace(DECLARATION, unread_sheets=(2,))) == []


@pytest.mark.parametrize(
    ("cite", "said"),
    [
        ("Pike Decl. ¶ 12", "ends at paragraph 10: it has no paragraph 12."),
        ("Pike Decl. ¶¶ 9-11", "it has no paragraph 11."),
        ("ECF No. 9 at 4", "ends at page 1: it has no page 4."),
        ("Lund Dep. 2:31", "it has no line 2:31."),
    ],
)
def test_a_place_that_does_not_exist_is_a_warning(cite, said):
    ((rule, message),) = found(f"The roof leaked. {cite}.")
    assert rule == "pin-absent" and said in message


@pytest.mark.parametrize("whole", [None, False])
def test_an_excerpt_that_lacks_the_page_proves_nothing(whole):
    sentence = "The roof leaked. Lund Dep. 40:2."
    assert found(sentence, replace(DEPOSITION, whole=whole)) == []
    assert [rule for rule, _ in found(sentence, replace(DEPOSITION, whole=True))] == ["pin-absent"]


def test_a_quotation_s_impossible_pin_is_said_once():
    rules = [rule for rule, _ in found("They “held the shipment for ten days in the cold shed.” Pike Decl. ¶ 12.")]
    assert "pin-impossible" in rules and "pin-absent" not in rules


def paper(*pages):
    """A declaration whose pages hold these texts."""
    first = [*CAPTION, "DECLARATION OF NELL PIKE", "I declare that this is true."]
    sheets = [first, *([line for part in page.split("\n") for line in textwrap.wrap(part, 80)] for page in pages)]
    return read(builders.pdf(*([*lines, *filler(4, n), (300, 40, 10, str(n))] for n, lines in enumerate(sheets, 1))))


STRING = (
    "Other circuits have refused to follow it. See Ames v. Bly, 9 F.4th 1, 4 (2d Cir. 2021); Cole, 8 F.4th at 12-13; "
    "In re Dunn, 7 F.4th 30, 31 (9th Cir. 2020) (per curiam). It remains the law here."
)
CHAIN = (
    "From: Lund, Ida\nDate: May 4, 2021\nThe revised schedule looks splendid.\n"
    "From: Pike, Nell\nDate: May 3, 2021\nHere it is."
)


@pytest.mark.parametrize(
    ("page", "sentence", "right", "wrong", "said"),
    [
        ("Before AMES, BLY, and COLE, Circuit Judges.", "A panel of {} judges sat.", "three", "five", "lists 3"),
        ("Officers Ames, Bly and Cole came in.", "Inside were {} policemen.", "three", "six", "lists 3"),
        (
            "DUNN, joined by AMES, BLY, and COLE, Judges, dissents.",
            "There, {} judges dissented.",
            "four",
            "two",
            "lists 3",
        ),
        (STRING, "The rule was refused by {} courts.", "three", "two", "lists 3"),
        ("Orr laid off 14 employees.", "Orr laid off {} workers.", "fourteen", "twelve", "“14 employees”"),
        ("Orr raised four merits arguments.", "Orr raised {} arguments.", "four", "six", "“four merits arguments”"),
        ("We toured 12 sheds.\n18. We left.", "The survey reached {} sheds.", "twelve", "eighteen", "“12 sheds”"),
        ("We raise (2) points. We toured 12 sheds.", "The survey reached {} sheds.", "twelve", "two", "“12 sheds”"),
        ("Filed: Aug. 25, 2023", "The panel ruled on August {}, 2023.", "25", "24", "“Aug. 25, 2023”"),
        ("The shed holds as much as 40 tons.", "The shed holds up to {} tons.", "40", "60", "“40 tons”"),
        ("A bonus is due if more than 75% pass.", "A bonus needed more than {}% to pass.", "70", "45", "“75%”"),
        ("We let him go in June of 2023.", "Orr dismissed him in {} 2023.", "June", "April", "“June of 2023”"),
        ("We moved three clerks. Twelve clerks sufficed.", "A staff of {} clerks was ample.", "12", "20", "clerks”"),
        (CHAIN, "On May {}, 2021, Lund said that the revised schedule looks splendid.", "4", "3", "“May 4, 2021”"),
    ],
)
def test_lists_synonyms_limits_and_e_mails_are_read(page, sentence, right, wrong, said):
    source = paper(page)
    assert found(f"{sentence.format(right)} Pike Decl. at 2.", source) == []
    ((rule, message),) = found(f"{sentence.format(wrong)} Pike Decl. at 2.", source)
    assert rule == "fact-differs" and said in message


def test_a_string_of_examples_is_not_counted():
    source = paper(STRING.replace("See ", "See generally "))
    assert found("The rule was refused by five courts. Pike Decl. at 2.", source) == []


def test_an_amount_that_differs_on_another_page_is_shown_there():
    source = paper("No contract was signed. " * 30, "Lund paid $500 as a preliminary storage fee.")
    ((rule, message),) = found("Orr took a $750 preliminary storage fee, and no more. Pike Decl. at 2.", source)
    assert rule == "fact-differs" and "at page 3 says “$500”" in message
    assert found("Orr took a $750 deposit, and no more. Pike Decl. at 2.", source) == []

"""Tests the figures of a brief, and its pins, against an invented record."""

import pytest
from msgspec.structs import replace

from engine.judging.judge import judge
from engine.model.source import Fault
from engine.model.values import Span
from engine.quotes.index import SourceIndex
from quoteproof.advice import citation_form, citations, record
from tests import builders
from tests.judging import bound, read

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
        ("Pike Decl. ¶ 12", "ends at paragraph 8: it has no paragraph 12."),
        ("Pike Decl. ¶¶ 7-9", "it has no paragraph 9."),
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

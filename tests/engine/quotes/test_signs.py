import pytest
from msgspec.structs import replace

from engine.model.source import Fault
from tests.judging import CITE, case, quoted, read, result, rules


@pytest.mark.parametrize(
    ("words", "source", "ours", "theirs"),
    [
        ("the gauge fell to 12 degrees overnight", "Then the gauge fell to -12 degrees overnight.", "12", "-12"),
        ("the gauge fell to −12 degrees overnight", "Then the gauge fell to 12 degrees overnight.", "−12", "12"),
        ("the gauge fell to 12 degrees overnight", "Then the gauge fell to –12 degrees overnight.", "12", "–12"),
        ("the mill earned $900 that winter", "In all, the mill earned -$900 that winter.", "$900", "-$900"),
        ("the mill earned $900 that winter", "In all, the mill earned $-900 that winter.", "900", "-900"),
        ("the mill earned $9,000 that winter", "In all, the mill earned ($9,000) that winter.", "$9,000", "($9,000)"),
        ("the mill earned (9,000) that winter", "In all, the mill earned 9,000 that winter.", "(9,000)", "9,000"),
        ("a margin of 3.5% in the spring", "It had a margin of (3.5)% in the spring.", "3.5", "(3.5)"),
        ("is significant at p > .05 in each trial", "It is significant at p < .05 in each trial.", "> .05", "< .05"),
        ("a load of 40 tons on the axle", "It allows a load of ≤40 tons on the axle.", "40", "≤40"),
        ("a load of < 40 tons on the axle", "It allows a load of <= 40 tons on the axle.", "< 40", "<= 40"),
        ("a drift of 2 inches each year", "There is a drift of ±2 inches each year.", "2", "±2"),
        ("a price of ₹700 for each bale", "They set a price of ¥700 for each bale.", "₹700", "¥700"),
        ("a toll of 50 for each crossing", "They set a toll of 50¢ for each crossing.", "50", "50¢"),
        ("a price of $700 for each bale", "They set a price of €700 for each bale.", "$", "€"),
        ("as required by § 7 of the charter", "It sued as required by ¶ 7 of the charter.", "§ 7", "¶ 7"),
        ("as required by 7 of the charter", "It sued as required by § 7 of the charter.", "7", "§ 7"),
        ("an heir takes ⅓ of the orchard", "So an heir takes 2/3 of the orchard.", "⅓", "2/3"),
        ("an heir takes 12 of the orchard", "So an heir takes ½ of the orchard.", "12", "½"),
        ("a ratio of 3-1 between the awards", "We find a ratio of 3:1 between the awards.", "3-1", "3:1"),
        ("under §§ 4–6 of the charter", "It sued under §§ 4, 6 of the charter.", "4–6", "4, 6"),
        ("a yard of 90 m³ behind the shed", "It has a yard of 90 m² behind the shed.", "m³", "m²"),
        ("a risk of 10 for each worker", "It found a risk of 10⁻⁶ for each worker.", "10", "10⁻⁶"),
        ("agreed to recover the sofa by June", "He agreed to re-cover the sofa by June.", "recover", "re-cover"),
    ],
)
@pytest.mark.parametrize("tail", ["", " (cleaned up)"])
def test_a_changed_sign_is_a_changed_word(words, source, ours, theirs, tail):
    judged = quoted(words, source, tail=tail)
    assert [(each.brief, each.source) for each in judged.differences] == [(ours, theirs)]
    assert quoted(judged.correction.quotation, source).verdict == "confirmed"


@pytest.mark.parametrize(
    ("words", "source", "whole"),
    [
        ("two crates were lost at sea", "In all forty-two crates were lost at sea.", "forty-two"),
        ("the crew loaded forty", "That day the crew loaded forty-two crates.", "forty-two"),
        ("the crew loaded forty", "That day the crew loaded forty two crates.", "forty two"),
        ("fifty crates were lost at sea", "In all two hundred fifty crates were lost at sea.", "hundred fifty"),
        ("the jury awarded $7", "At last the jury awarded $7 million to her.", "7 million"),
        ("the jury awarded $7.", "At last the jury awarded $7 billion.", "7 billion"),
        ("million in damages to the owner", "It gave $7 million in damages to the owner.", "7 million"),
        ("7,000 in damages to the owner", "It gave $7,000 in damages to the owner.", "$7,000"),
        ("the rent rose by 8", "That year the rent rose by 8% or so.", "8%"),
        ("the term was set at 2", "So the term was set at 2½ years.", "2½"),
        ("the term was set at two", "So the term was set at two and a half years.", "two and a half"),
        ("a sentence of 5", "He faces a sentence of 5–15 years.", "5–15"),
        ("9 degrees at the time of loading", "It was -9 degrees at the time of loading.", "-9"),
        ("5 grams of the compound in all", "He had < 5 grams of the compound in all.", "< 5"),
        ("contractual duty to pay for the goods", "It has a quasi-contractual duty to pay for the goods.", None),
        ("[E]mployee may inspect the books", "An ex-employee may inspect the books.", "ex-employee"),
        ("the widow takes two", "So the widow takes two thirds of it.", "two thirds"),
        ("profit status of the club", "It lost the not-for-profit status of the club.", "not-for-profit"),
        ("the loan was interest", "All agree that the loan was interest-free.", "interest-free"),
        ("party beneficiary of the charter", "She is a third-party beneficiary of the charter.", "third-party"),
        ("The clause is . . . competitive in effect", "The clause is plainly anti-competitive in effect.", None),
    ],
)
def test_a_quotation_may_not_stop_inside_a_compound_or_an_amount(words, source, whole):
    judged = quoted(words, source)
    assert judged.verdict == "differs"
    assert whole is None or [each.source for each in judged.differences] == [whole]


@pytest.mark.parametrize(
    ("words", "source"),
    [
        ("an heir takes ¾ of the orchard", "So an heir takes 3/4 of the orchard."),
        ("an heir takes 3/4 of the orchard", "So an heir takes ¾ of the orchard."),
        ("a term of 2½ years in all", "It set a term of 2 1/2 years in all."),
        ("the gauge fell to −12 degrees", "Then the gauge fell to -12 degrees."),
        ("a load of ≤ 40 tons", "It allows a load of <=40 tons."),
        ("under §§ 7 and 8 of the charter", "It sued under §§7 and 8 of the charter."),
        ("1983 gives no such remedy", "Plainly § 1983 gives no such remedy."),
        ("for 10–20 years in all", "It ran for 10-20 years in all."),
        ("for 10–20 years in all", "It ran for 10 -20 years in all."),
        ("the crates—12 in all—were lost", "So the crates -12 in all- were lost."),
        ("$9,000", "The deposit ($9,000) was never returned."),
        ("nine thousand dollars $9,000 in cash", "It took nine thousand dollars ($9,000) in cash."),
        ("within thirty 30 days of loading", "Sue within thirty (30) days of loading."),
        ("the lease ended in 1995. Nobody renewed it", "So the lease ended in 1995.³ Nobody renewed it."),
        ("the keeper must answer for it", "The rule is old-the keeper must answer for it-and it is sound."),
        ("two crates were lost", "Forty-two crates were lost in May, and two crates were lost in June."),
        ("[forty-]two crates were lost", "In all forty-two crates were lost."),
        ("The tide comes in / And takes the boats", "The tide comes in\nAnd takes the boats away."),
    ],
)
def test_the_same_signs_set_otherwise_are_confirmed(words, source):
    judged = quoted(words, source)
    assert judged.verdict == "confirmed"
    assert all(finding.severity == "note" for finding in judged.findings)


def test_verse_slashes_are_no_finding():
    assert not rules(quoted("The tide comes in, / And takes the boats", "The tide comes in,\nAnd takes the boats."))


def test_the_brief_may_give_the_rest_of_a_compound_outside_the_marks():
    source = case("The rule is content-based in every sense.")
    assert result(f"“The rule is content”-based. {CITE}, 11.", source).verdict == "confirmed"


def test_a_sign_that_a_scan_may_have_lost_neither_confirms_nor_accuses():
    scan = replace(read(case("Then the gauge fell to 12 degrees overnight.")), faults=(Fault.SCANNED,))
    assert quoted("the gauge fell to -12 degrees overnight", scan).verdict == "source_unavailable"


@pytest.mark.parametrize(
    ("words", "source"),
    [
        ("lies under Rule 12, or the common law", "A motion lies under Rule 12, Rule 56, or the common law."),
        ("sued under the charter, and the lease", "She sued under the charter, § 9, and the lease."),
        ("violates Art. I, and the treaty", "The tax violates Art. I, Art. 4, and the treaty."),
        ("the jury saw Ex. 7, before it retired", "Then the jury saw Ex. 7, Ex. 9, before it retired."),
        ("sued under 9 U.S.C. § 2, and state law", "She sued under 9 U.S.C. § 2, 9 U.S.C. § 4, and state law."),
        ("She sued Orrin. He answered late", "She sued Orrin, Marlow and Teague. App. 9. He answered late."),
        ("She sued Orrin. He answered late", "She sued Orrin, Teague. App. 9. He answered late."),
        ("it flooded in 2011, but never since", "So it flooded in 2011, 2013 and 2015 (Tr. 8), but never since."),
        ("against Orrin, and then adjourned", "It ruled against Orrin, 2 Unknown Agents 1 and 2, and then adjourned."),
    ],
)
def test_prose_is_never_dropped_as_a_citation(words, source):
    assert quoted(words, source, tail=" (citations omitted)").verdict == "differs"


@pytest.mark.parametrize(
    "citation",
    [
        "Cole v. Dunn, 12 F.3d 45, 47 (2d Cir. 1993)",
        "see Rule 60",
        "Cole, 12 F.3d at 47",
        "Cole, supra, at 47",
        "9 U.S.C. § 2",
        "Fla. Stat. § 9.14(3)",
        "§ 9(b)",
        "App. 44",
        "Pet. App. 44a",
        "id., at 47",
    ],
)
def test_a_citation_in_mid_sentence_may_be_dropped(citation):
    source = f"The keeper owes a duty of care, {citation}, which no receipt can lessen."
    assert quoted("owes a duty of care, which no receipt can lessen", source).verdict == "confirmed"

import pytest
from msgspec.structs import replace

from engine import wording
from engine.model.source import Fault
from tests.judging import CITE, case, outcome, quoted, read, result, rules

SENSE, VOICE = "omission-changes-sense", "not-the-court"
TEXT = (
    "A landlord is not permitted to end a lease without notice. The tenant must pay rent on the first day, unless "
    "the roof has failed. The agent called it a “minor leak” at the time. Appellant contends that every leak ends a "
    "lease at once. Nothing in the record suggests that the tenant complained.\n"
    "*12 The remedy is repair. A court may also abate the rent. *13 The remedy is repair."
    "\nVANE, Circuit Judge, dissenting.\n*14 The lease is a shield and was never a sword."
)


@pytest.mark.parametrize(
    ("words", "lead", "tail", "expected"),
    [
        ("A landlord is . . . permitted to end a lease", "", "", {SENSE}),
        ("A landlord [may] end a lease without notice", "", "", {SENSE}),
        ("permitted to end a lease without notice", "A landlord is", "", {SENSE}),
        ("permitted to end a lease without notice", "A landlord is never", "", set()),
        ("suggests that the tenant complained", "The evidence", "", {SENSE}),
        ("suggests that the tenant complained", "No evidence", "", set()),
        ("The tenant must pay rent on the first day.", "", "", {SENSE, "omission-unnoted"}),
        ("must pay rent on the first day", "Unless the roof fails, a tenant", "", set()),
        ("every leak ends a lease at once", "The court held that", "", {VOICE}),
        ("every leak ends a lease at once", "The appellant argued that", "", set()),
        ("called it a minor leak at the time", "The agent", "", {"omission-unnoted"}),
        ("called it a minor leak at the time", "The agent", " (cleaned up)", set()),
        ("called it a ‘minor leak’ at the time", "The agent", "", set()),
        ("the tenant must pay rent", "It held that", "", {"quote-capitalization"}),
        ("[t]he tenant must pay rent", "It held that", "", set()),
        ("is not permitted, to end a lease", "A landlord", "", {"quote-punctuation"}),
        ("is not permitted to end a lease", "A landlord", " (emphasis added)", {"quote-emphasis"}),
        ("is _not_ permitted to end a lease", "A landlord", " (emphasis added)", set()),
    ],
)
def test_a_rule_fires_and_its_near_miss_does_not(words, lead, tail, expected):
    judged = quoted(words, TEXT, lead=lead, tail=tail)
    assert (judged.verdict.value, rules(judged)) == ("confirmed", expected)


@pytest.mark.parametrize(("tail", "expected"), [("", {VOICE}), (" (Vane, J., dissenting)", set())])
def test_a_dissent_must_be_called_one(tail, expected):
    assert rules(quoted("a shield and was never a sword", TEXT, pin="14", tail=tail)) == expected


def test_an_ellipsis_cannot_pass_a_dissents_words_off_as_the_courts():
    assert VOICE in rules(quoted("The remedy is repair. . . . The lease is a shield", TEXT, pin="13–14"))


@pytest.mark.parametrize(
    ("words", "pin", "expected"),
    [
        ("may also abate the rent", "12", ("confirmed", "12")),
        ("may also abate the rent", "11", ("mismatch", "12")),
        ("may also abate the rent", "11–13", ("confirmed", "12")),
        ("may also abate the rent", "11, 12", ("confirmed", "12")),
        ("the tenant complained. The remedy is repair", "11", ("mismatch", "11", "12")),
        ("the tenant complained. The remedy is repair", "11-12", ("confirmed", "11", "12")),
        ("The remedy is repair", "13", ("confirmed", "13")),
    ],
)
def test_a_pin_must_cover_every_page_that_the_words_stand_on(words, pin, expected):
    assert outcome(quoted(words, TEXT, pin=pin)) == ("confirmed", *expected)


@pytest.mark.parametrize(
    ("pin", "faults", "expected"),
    [("11 n.1", (), "confirmed"), ("11 n.2", (), "mismatch"), ("11 n.2", (Fault.SCANNED,), "unchecked")],
)
def test_a_note_number_that_the_file_does_not_show_is_never_confirmed(pin, faults, expected):
    source = read(case("The roof leaked.[1] So held.\nFootnotes\n[1] Carriers stand on other ground."))
    assert quoted("Carriers stand on other ground", replace(source, faults=faults), pin=pin).pin == expected


def test_a_missing_pin_is_given_its_page():
    assert outcome(result(f"A court “may also abate the rent.” {CITE} (2024).", case(TEXT)))[1:] == ("missing", "12")


def test_a_pin_in_a_pagination_that_the_file_lacks_is_never_guessed():
    judged = result(
        "A court “may also abate the rent.” Ames v. Bly, 77 A.3d 300, 312, 900 F.4th 10 (2024).", case(TEXT)
    )
    assert outcome(judged)[:2] == ("confirmed", "unchecked")


def test_of_two_wrong_places_the_one_with_the_same_capitals_is_offered():
    source = (
        "We said that when notice fails the term falls. *12 The rule is this: When notice fails the term falls. *13 So."
    )
    assert outcome(quoted("When notice fails the term falls", source, pin="13")) == ("confirmed", "mismatch", "12")


@pytest.mark.parametrize(
    ("words", "pin"), [("may also abate the rent", "11"), ("is . . . permitted to end a lease", "11")]
)
def test_the_worst_thing_heads_the_comment(words, pin):
    assert wording.heading(quoted(words, TEXT, pin=pin)) != "QUOTE CONFIRMED"

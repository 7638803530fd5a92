import pytest
from msgspec.structs import replace

from engine import wording
from engine.judging.judge import judge
from engine.model.gravity import worst_first
from engine.model.pack import Tie
from engine.model.source import Fault, Furniture, Part, Suspect
from engine.model.values import Span
from tests.builders import docx
from tests.judging import CITE, case, outcome, pack_of, quoted, read, result, results, rules

TEXT = (
    "A keeper for hire must return the goods on demand. The court may tax costs against him.\n"
    "*12 A clerk who solicits a gift breaks the rule. The loss was merely careless.\n"
    "*13 The receipt binds the owner only if she has read it. The judgment is affirmed."
)
OTHER = "Cole v. Dunn, 901 F.4th 20 (2024)\nOpinion\nVANE, Circuit Judge:\n*21 {}\n"
INVENTED = "a keeper insures the goods against every peril"


def weighed(brief, *sources, tie=None, certain=True, alternatives=False):
    """Returns the last quotation's result, with the nth citation bound to the nth source, and the tie as given."""
    pack = pack_of(docx(brief))
    bound = [*sources, *[None] * len(pack.citations)]
    citations = [
        replace(citation, source=source and source.id, source_certain=certain)
        for citation, source in zip(pack.citations, bound, strict=False)
    ]
    others = tuple(citation.id for citation in citations[1:] if alternatives)
    quotations = [
        replace(each, citation=citations[0].id, tie=tie or each.tie, term=False, alternatives=others)
        for each in pack.quotations
    ]
    kept = tuple(filter(None, sources))
    return judge(replace(pack, quotations=tuple(quotations), citations=tuple(citations), sources=kept)).quotations[-1]


def source(text=TEXT, **changes):
    return replace(read(case(text)), **changes)


@pytest.mark.parametrize("whole", [True, None])
def test_an_invented_pin_does_not_excuse_invented_words(whole):
    judged = weighed(f"It held that “{INVENTED}.” {CITE}, 47.", source(whole=whole))
    assert (judged.verdict, wording.severity(judged.findings)) == ("unconfirmed", "error")
    said = " ".join(wording.details(judged))
    assert "The case ends at page 13: it has no page 47." in said
    assert "at page 11, is: “A keeper for hire must return the goods on demand.”" in said


@pytest.mark.parametrize(
    ("text", "changes", "tail", "certain"),
    [
        (TEXT, {"whole": False}, "47", True),
        (TEXT, {"whole": False}, "", True),
        (TEXT.removesuffix("judgment is affirmed."), {"whole": None}, "47", True),
        (TEXT, {"whole": True}, "15 (Vane, J., dissenting)", True),
        (TEXT, {"whole": True, "unread_sheets": (4,)}, "12", True),
        (TEXT, {"whole": True}, "12", False),
    ],
)
def test_only_a_firm_tie_to_a_whole_source_shows_that_words_are_absent(text, changes, tail, certain):
    brief = f"It held that “{INVENTED}.” {CITE}{', ' if tail else ''}{tail}."
    judged = weighed(brief, source(text, **changes), certain=certain)
    assert (judged.verdict, wording.is_problem(judged.findings)) == ("source_unavailable", False)


@pytest.mark.parametrize(
    ("pin", "verdict"), [("7(a)", "unconfirmed"), ("7(q)", "unconfirmed"), ("8(a)", "source_unavailable")]
)
def test_a_code_proves_nothing_of_a_section_that_it_does_not_show(pin, verdict):
    code = read("9 U.S.C. § 7\n\n§ 7. Keepers\n\n(a) A keeper shall sign a receipt.\n\n(b) He shall keep a copy.\n")
    assert weighed(f"It says that “{INVENTED}.” 9 U.S.C. § {pin}.", code).verdict == verdict


def test_an_excerpt_shows_only_that_words_are_not_on_a_page_that_it_has():
    judged = weighed(f"It held that “{INVENTED}.” {CITE}, 12.", source(whole=False))
    assert (judged.verdict, wording.severity(judged.findings)) == ("unconfirmed", "warning")


@pytest.mark.parametrize(
    ("words", "pin", "verdict"),
    [
        ("gross dereliction", 12, "unconfirmed"),
        ("act as insurers", 11, "unconfirmed"),
        ("outrageous", 12, "unconfirmed"),
        ("shall tax", 11, "differs"),
        ("shall tax", 13, "differs"),
        ("grossly careless", 12, "differs"),
        ("who demands a", 12, "unconfirmed"),
        ("punishes clerk who solicits", 12, "unconfirmed"),
        ("accepts a gift", 12, "differs"),
        ("merely careless", 12, "confirmed"),
    ],
)
@pytest.mark.parametrize("tie", [Tie.DIRECT, Tie.SENTENCE])
def test_a_short_quotation_counts(words, pin, verdict, tie):
    judged = weighed(f"The court wrote “{words}” of it. {CITE}, {pin}.", source(), tie=tie)
    assert (judged.verdict, wording.is_problem(judged.findings)) == (verdict, verdict != "confirmed")


def test_a_first_word_is_set_against_its_own_other_form():
    (difference,) = quoted("invites open debate", "Such songs invite an open debate on it.").differences
    assert (difference.brief, difference.source) == ("invites", "invite an")


def test_a_phrase_that_repeats_another_authoritys_words_is_not_held_against_this_one():
    brief = [
        "The Act protects “any person aggrieved by an order.” 9 U.S.C. § 2.",
        f"A “person aggrieved” can get her goods back. {CITE}, 11.",
    ]
    assert not any(wording.is_problem(each.findings) for each in results(brief, case(TEXT)).quotations)


@pytest.mark.parametrize(
    ("words", "tie", "severity"),
    [
        ("must return the goods on demand", Tie.DIRECT, "error"),
        ("must return the goods on demand", Tie.SENTENCE, "error"),
        ("must return the goods on demand", Tie.LOOSE, "warning"),
        ("return the goods", Tie.SENTENCE, "warning"),
    ],
)
def test_a_wrong_pin_stays_wrong_whatever_the_tie(words, tie, severity):
    judged = weighed(f"A keeper “{words}” here. {CITE}, 13.", source(), tie=tie)
    assert (*outcome(judged), wording.severity(judged.findings)) == ("confirmed", "mismatch", "11", severity)
    assert "at page 11, not at 13" in wording.details(judged)[0]


@pytest.mark.parametrize(("pin", "reported"), [("11, 950", True), ("11–95", True), ("3, 11", True), ("11, 13", False)])
def test_a_list_of_pins_with_an_impossible_one_is_reported(pin, reported):
    judged = weighed(f"A keeper “must return the goods on demand.” {CITE}, {pin}.", source(whole=True))
    assert (judged.pin, "pin-impossible" in rules(judged)) == ("confirmed", reported)


def test_repeated_words_go_to_the_place_nearest_the_pin():
    text = "The roof must hold. *12 So. *13 So. *14 So. *15 So. *16 The roof must hold. *17 The roof must hold."
    assert outcome(quoted("The roof must hold", text, pin="15")) == ("confirmed", "mismatch", "16")


@pytest.mark.parametrize("tie", list(Tie))
def test_a_misquotation_is_not_confirmed_from_another_case_in_the_sentence(tie):
    other = read(OTHER.format("A keeper for hire may return the goods on demand."))
    brief = f"“A keeper for hire may return the goods on demand.” {CITE}, 11; Cole v. Dunn, 901 F.4th 20, 21."
    judged = weighed(brief, source(), other, tie=tie, alternatives=True)
    assert (judged.verdict, "other-source" in rules(judged)) == ("differs", True)


def test_words_of_another_case_in_the_string_are_confirmed_at_its_pin():
    other = read(OTHER.format("A ferry is a common carrier by water."))
    brief = f"“A ferry is a common carrier by water.” {CITE}, 11; Cole v. Dunn, 901 F.4th 20, 21."
    assert outcome(weighed(brief, source(), other, alternatives=True)) == ("confirmed", "confirmed", "21")


def test_an_absent_source_leaves_the_tie_standing():
    brief = f"“The loss was merely careless” there. Cole v. Dunn, 901 F.4th 20, 21; {CITE}, 12."
    assert weighed(brief, None, source(), tie=Tie.SENTENCE, alternatives=True).verdict == "source_unavailable"


def test_words_that_stand_in_another_source_are_not_edited_toward_a_near_miss():
    words = "A carrier by water must return the goods on time"
    judged = result(f"“{words}.” {CITE}, 11.", case(TEXT), OTHER.format(words))
    assert (judged.verdict, rules(judged), judged.differences) == (
        "unconfirmed",
        {"quote-unconfirmed", "other-source"},
        (),
    )


def test_beside_an_ellipsis_the_place_nearby_is_preferred_to_a_near_miss_far_away():
    text = (
        "A keeper who takes goods for hire and stores them badly, as here, must repay the full declared value. "
        + "Other matters arose at trial. " * 90
        + "A thief must pay the whole market value."
    )
    judged = quoted("A keeper who takes goods for hire and stores them . . . must pay the whole declared value", text)
    assert [each.source for each in judged.differences] == ["repay", "full"]


@pytest.mark.parametrize(
    "words",
    ["A keeper for hire must return the goods", "A keeper must return the goods on demand", "A keeper for pay must"],
)
def test_suspect_text_neither_confirms_nor_accuses(words):
    at = source().text.index("for hire")
    judged = quoted(words, source(suspects=(Suspect(Span(at, at + 8), "are struck through"),)))
    assert (judged.verdict, wording.is_problem(judged.findings)) == ("source_unavailable", False)
    assert "“for hire” in the source are struck through" in judged.explanation
    assert judged.evidence.spans


@pytest.mark.parametrize(("pin", "verdict"), [("13", "source_unavailable"), ("12", "unconfirmed")])
def test_suspect_text_excuses_absent_words_on_its_own_page_only(pin, verdict):
    at = source().text.index("binds the owner")
    assert quoted(INVENTED, source(suspects=(Suspect(Span(at, at + 5), "are garbled"),)), pin=pin).verdict == verdict


@pytest.mark.parametrize("words", ["must return the goods to their owner at once on demand", "to their owner at once"])
@pytest.mark.parametrize(("times", "accused"), [(1, False), (2, True)])
def test_words_in_a_line_that_was_set_aside_once_are_not_accused(words, times, accused):
    judged = quoted(words, source(furniture=(Furniture(0, "to their owner at once"),) * times))
    assert (judged.verdict == "source_unavailable", wording.is_problem(judged.findings)) == (not accused, accused)


def test_a_part_that_is_uncertain_ranks_after_the_court_and_before_a_dissent():
    plain = source("The roof must hold. *12 The roof must hold. *13 The roof must hold. *14 So.")

    def page(*parts):
        by_page = dict(zip(("11", "12", "13"), parts, strict=True))
        stretches = [replace(s, part=by_page.get(s.labels.get("900 F.4th"), s.part)) for s in plain.stretches]
        return weighed(f"“The roof must hold.” {CITE}.", replace(plain, stretches=tuple(stretches))).pages

    assert page(Part.SYLLABUS, Part.DISSENT, Part.UNCERTAIN) == ("13",)
    assert page(Part.UNCERTAIN, Part.COURT, Part.DISSENT) == ("12",)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("It made a reas¬\nonable search of the barn.", "confirmed"),
        ("It made a reas\nonable search of the barn.", "confirmed"),
        ("It made a reas-\n212 FEDERAL REPORTER\nonable search of the barn.", "source_unavailable"),
        ("It made\nreasonable search of the barn.", "source_unavailable"),
        ("It made reasonable search of the barn.", "differs"),
        ("It made a hasty\nsearch of the barn.", "differs"),
    ],
)
def test_a_word_that_a_scan_splits_is_no_difference(text, verdict):
    scan = source(text, faults=(Fault.SCANNED,))
    assert quoted("made a reasonable search of the barn", scan).verdict == verdict


def test_fabrications_come_first_then_changed_words_then_pins():
    brief = [
        f"“The loss was merely careless.” {CITE}, 12.",
        f"“The loss was merely careless.” {CITE}, 11.",
        f"“A keeper for hire may return the goods on demand.” {CITE}, 11.",
        f"It held that “{INVENTED}.” {CITE}, 11.",
    ]
    found = results(brief, case(TEXT)).quotations
    assert worst_first(found) == list(reversed(found))

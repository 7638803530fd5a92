import pytest
from msgspec.structs import replace

from engine.model.identity import Identity, Kind, ReporterCite
from engine.model.pack import Authority, Citation, Form, Pin
from engine.model.source import PAGE, SECTION, Source, Stretch, starred
from engine.model.values import Span
from engine.quotes.cited_place import cited_place
from engine.quotes.corrections import corrected_citation
from engine.quotes.index import SourceIndex
from engine.quotes.locate import exact_matches
from engine.quotes.pins import check_pin

WORDS = ["apple", "birch", "cedar", "daisy", "elder", "fennel"]


def paged(pagination, labels):
    """Returns a source with one of `WORDS` under each label."""
    stretches = [
        Stretch(Span(7 * at, 7 * at + 7), 0, {pagination: label} if label else {}) for at, label in enumerate(labels)
    ]
    text = "".join(word.ljust(7) for word in WORDS[: len(labels)])
    return SourceIndex(Source("s", "s", "0", Identity(Kind.SECONDARY), text=text, stretches=tuple(stretches)))


def cited(pagination, pin, text=""):
    first, _, last = pin.partition(" to ")
    pins = (Pin(text or pin, (pagination,), ((first, last or first),)),) if pin else ()
    work = Authority(Kind.SECONDARY, "Keepers")
    return Citation("c", f"Keepers {text or pin} (2024)", ((0, 0), (0, 1)), Form.FULL, work, work, pins=pins)


def checked(pagination, labels, words, pin):
    (match,) = exact_matches(paged(pagination, labels), words)
    return check_pin(cited(pagination, pin), match)


FILING = ["iv", "v", "19", "20", "19a", "20a"]
CODE = ["7(a)", "7(a)(ii)", "7(a)(iii)", "7(b)", "7 note", "7-2"]


@pytest.mark.parametrize(
    ("pagination", "labels", "words", "pin", "expected"),
    [
        (PAGE, FILING, "apple", "iv", "confirmed"),
        (PAGE, FILING, "apple", "v", "mismatch"),
        (PAGE, FILING, "apple", "4", "mismatch"),
        (PAGE, FILING, "apple birch", "iii to v", "confirmed"),
        (PAGE, FILING, "elder", "19a", "confirmed"),
        (PAGE, FILING, "elder", "19", "mismatch"),
        (PAGE, FILING, "cedar", "19a", "mismatch"),
        (PAGE, FILING, "elder fennel", "19 to 20a", "confirmed"),
        (PAGE, ["19a", "20a"], "apple", "19", "confirmed"),
        (PAGE, ["19a", "20a"], "apple", "20a", "mismatch"),
        (PAGE, ["5", "7", "8"], "apple", "6", "unchecked"),
        (PAGE, ["5", "7", "8"], "apple", "8", "mismatch"),
        (PAGE, ["5", "7", "8"], "birch", "7", "confirmed"),
        (PAGE, ["5", "950", "6", "7"], "birch", "5", "unchecked"),
        (PAGE, ["5", "950", "6", "7"], "birch", "950", "mismatch"),
        (PAGE, ["5", "950", "6", "7"], "cedar", "6", "confirmed"),
        (PAGE, ["5", "", "7", "8"], "birch", "6", "unchecked"),
        (PAGE, ["5", "", "7", "8"], "birch", "8", "mismatch"),
        (SECTION, CODE, "birch", "7", "confirmed"),
        (SECTION, CODE, "birch", "7(b)", "mismatch"),
        (SECTION, CODE, "apple birch", "7(a)(ii)", "confirmed"),
        (SECTION, CODE, "apple", "7(a)(ii)", "unchecked"),
        (SECTION, CODE, "cedar", "7(a)(ii) to 7(a)(v)", "confirmed"),
        (SECTION, CODE, "elder", "7 note", "confirmed"),
        (SECTION, CODE, "elder", "7", "mismatch"),
        (SECTION, CODE, "daisy", "7 note", "mismatch"),
        (SECTION, CODE, "fennel", "7", "mismatch"),
        (SECTION, ["13.03[A]", "13.03[B]"], "birch", "13.03[A]", "mismatch"),
        (SECTION, ["13.03[A]", "13.03[B]"], "birch", "13.03", "confirmed"),
    ],
)
def test_a_pin_is_read_in_the_files_own_series(pagination, labels, words, pin, expected):
    assert checked(pagination, labels, words, pin).result == expected


def test_a_treatise_with_no_pin_is_given_its_section():
    assert checked(SECTION, ["13.03[A]"], "apple", "").pages == ("13.03[A]",)


@pytest.mark.parametrize(
    ("pagination", "written", "labels", "note", "expected"),
    [
        (SECTION, "§ 7(b)", ["7(a)(1)", "7(a)(2)"], "", "§ 7(a)"),
        ("paragraph", "¶ 3", ["4", "5"], "", "¶¶ 4–5"),
        ("paragraph", "¶¶ 3-4", ["7"], "", "¶ 7"),
        ("line", "7:3-4", ["7:9", "7:10"], "", "7:9-10"),
        ("line", "7:3", ["7:25", "8:1"], "", "7:25–8:1"),
        ("2020 WL", "*3", ["4"], "2", "*4 n.2"),
        (PAGE, "409", ["411", "412"], "", "411–12"),
    ],
)
def test_a_corrected_pin_is_written_as_the_brief_writes_its_own(pagination, written, labels, note, expected):
    citation = cited(pagination, "1", written)
    assert corrected_citation(citation, labels, pagination, note) == f"Keepers {expected} (2024)"


@pytest.mark.parametrize(
    ("pagination", "labels", "pin", "covered", "absent"),
    [
        (PAGE, FILING, "19a to 20a", ["19a", "20a"], False),
        (PAGE, FILING, "31", [], True),
        (SECTION, CODE, "7(a)", CODE[:3], False),
        (PAGE, FILING, "", [], False),
    ],
)
def test_a_pin_leads_to_the_text_that_it_covers(pagination, labels, pin, covered, absent):
    place = cited_place(cited(pagination, pin), paged(pagination, labels))
    assert ([stretch.labels[pagination] for stretch in place.stretches], bool(place.absent)) == (covered, absent)


@pytest.mark.parametrize(
    ("first", "pin", "expected"), [("40", "42", "confirmed"), ("40", "41", "mismatch"), ("700", "701", "unchecked")]
)
def test_star_pages_that_name_no_reporter_are_the_cited_ones_if_they_begin_where_it_does(first, pin, expected):
    (match,) = exact_matches(paged(starred(1), ["41", "42", "43"]), "birch")
    case = Authority(Kind.CASE, "Ames v. Bly", (ReporterCite("9", "F.4th", first),))
    assert check_pin(replace(cited("9 F.4th", pin), authority=case), match).result == expected


def test_a_series_that_ends_before_the_case_begins_is_not_its_reporters():
    (match,) = exact_matches(paged("9 F.4th", ["3", "4", "5"]), "birch")
    case = Authority(Kind.CASE, "Ames v. Bly", (ReporterCite("9", "F.4th", "200"),))
    assert check_pin(replace(cited("9 F.4th", "216"), authority=case), match).result == "unchecked"

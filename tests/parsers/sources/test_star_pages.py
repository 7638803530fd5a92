import pytest

from engine.model.identity import Identity, Kind, ReporterCite
from engine.text.page_runs import stand_in
from parsers.sources.known import read_as
from tests.judging import labels, read, where
from tests.parsers.sources.invented import CITE, as_case, prose

STATE = ReporterCite("40", "Wis. 2d", "104")


def marked(marks):
    """An opinion in which the words "stop N here" follow the Nth mark."""
    return "Opinion\nIt begins.\n" + "\n".join(f"{mark} Then stop {at} here." for at, mark in enumerate(marks))


def pages(source, count, pagination=CITE.pagination):
    return [labels(source, f"stop {at} here", pagination)[0] for at in range(count)]


@pytest.mark.parametrize("form", ["*{}", "[*{}]", "Page 900 F.4th {}"])
@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ("101 102 103", "101 102 103"),
        ("101 103 104", "101–102 103 104"),
        ("101 102 102 103 104", "101 101–102 102 103 104"),
        ("101 101 102 103", "100–101 101 102 103"),
        ("101 102 750 103 104", "101 102 102 103 104"),
        ("101 102 103 102 104 105", "101 102 103 102–103 104 105"),
        ("101 102 103 130", "101 102 103–129 103–130"),
    ],
)
def test_a_stray_or_missing_mark_costs_only_its_own_page(form, numbers, expected):
    source = as_case(marked(form.format(number) for number in numbers.split()))
    assert pages(source, len(numbers.split())) == expected.split()


@pytest.mark.parametrize(
    "citation",
    ["2020 WL 123456, at *2 (D. Or.)", "2020 WL 123456, *2", "Id. at *2.", "Cole, a *2 (D. Or. May 3, 2020)", "*2–3"],
)
def test_a_cited_star_page_is_not_the_files_own(citation):
    database = ReporterCite("2024", "WL", "555")
    source = as_case(marked(["*1", f"See {citation}", "*2", "*3"]), database)
    assert pages(source, 4, "2024 WL") == ["1", "1", "2", "3"]


@pytest.mark.parametrize("words", ["were present at *102 the hearing.", "Id.\n*102", "See Cole, 5 F.4th at *102 317."])
def test_a_mark_after_a_citations_words_is_the_files_own_where_no_pin_could_be(words):
    assert pages(as_case(marked(["*101", words, "*103"])), 3) == ["101", "102", "103"]


def cap(numbers, extent=""):
    marks = (f'<a class="page-label" data-citation-index="1">*{number}</a>' for number in numbers.split())
    body = "".join(f"<p>{mark}Then stop {at} here.</p>" for at, mark in enumerate(marks))
    return (
        f'<section class="casebody" {extent}><article class="opinion" data-type="majority">{body}</article></section>'
    )


def test_two_reporters_in_one_series_of_marks_are_parted():
    source = as_case(cap("101 102 108 109 103 110 104 111"), CITE, STATE)
    assert pages(source, 8) == ["101", "102", "102", "102", "103", "103", "104", "104"]
    assert pages(source, 8, STATE.pagination)[2:] == ["108", "109", "109", "110", "110", "111"]


def test_a_missing_mark_does_not_hand_one_reporters_pages_to_the_other():
    source = as_case(cap("101 102 110 111 104 112 105 113"), CITE, STATE)
    assert pages(source, 8) == ["101", "102–103", "102–103", "102–103", "104", "104", "105", "105"]


def test_two_series_that_meet_give_no_page_after_it():
    source = as_case(cap("101 105 102 103 106 104 105 106 107 107 108"), CITE, STATE)
    assert pages(source, 11)[0] == "101"
    assert set(pages(source, 11)[7:]) == {None}


@pytest.mark.parametrize(("extent", "expected"), [("", None), ('data-firstpage="100" data-lastpage="104"', "103")])
def test_of_two_series_that_fit_one_citation_only_the_files_own_extent_chooses(extent, expected):
    assert pages(as_case(cap("102 106 107 103 108 104 109", extent)), 7)[3] == expected


def test_a_case_with_no_marks_is_on_the_pages_that_it_says_it_covers():
    text = cap("", 'data-firstpage="100" data-lastpage="100"').replace("</article>", "<p>It is denied.</p></article>")
    assert labels(as_case(text), "It is denied", CITE.pagination) == ["100"]


def test_a_note_turns_the_page_at_a_mark_of_its_own():
    source = as_case(
        "<opinion><p><page-number>*101</page-number>It leaked.<footnotemark>1</footnotemark>"
        '<page-number>*102</page-number>It fell.</p><footnote label="1"><p>Rain is '
        "<page-number>*102</page-number>common here.</p></footnote></opinion>"
    )
    assert [(s.note, s.labels[CITE.pagination]) for s in where(source, "Rain is common")] == [
        ("1", "101"),
        ("1", "102"),
    ]


def test_an_opinion_sent_apart_takes_no_page_from_the_one_before():
    source = as_case(
        '<opinion type="020lead"><p><page-number>*101</page-number>We affirm.</p></opinion>'
        '<opinion type="040dissent"><p>Merchants read their mail.</p></opinion>'
        '<opinion type="030concurrence"><p>I join it. <page-number>*104</page-number>Gladly.</p></opinion>'
    )
    found = [labels(source, words, CITE.pagination) for words in ("We affirm", "read their mail", "I join it")]
    assert found == [["101"], [None], ["103"]]


@pytest.mark.parametrize(
    ("first_pages", "pinned", "fits"),
    [
        (["100"], None, True),
        (["300"], 103, False),
        (["40"], 103, True),
        (["40"], 45, False),
        (["100", "99"], 103, False),
    ],
)
def test_an_unnamed_series_stands_in_for_the_one_citation_that_it_fits(first_pages, pinned, fits):
    source = read_as(marked(f"*{page} {prose(page)}" for page in (102, 103, 104)), Identity(Kind.CASE))
    cites = [ReporterCite(str(7 + at), "U.S.", page) for at, page in enumerate(first_pages)]
    key = stand_in(source, cites, "7 U.S.", pinned)
    assert labels(source, "stop 1 here", key) == ["103" if fits else None]


def test_years_in_brackets_are_no_pages():
    source = as_case(marked(f"{prose(year, 10)} (Cole v Dunn, 5 NY3d 1 [{year}])" for year in (2018, 2019, 2020)))
    assert [stretch.labels for stretch in where(source, "stop 1 here")] == [{}]


def test_a_heading_cannot_give_a_reporter_pages_from_before_its_first():
    source = read("Ames v. Bly\nReporter\n900 F.4th 100 *; 2024 U.S. App. LEXIS 55 **\n" + marked(["*7", "*8", "*9"]))
    assert pages(source, 3) == [None] * 3


def test_the_lawyers_edition_marks_the_official_pages():
    words = "the keeper shall count the crates"
    lines = ["Ames v. Bly, 900 US 10 (2031)", "Justice Quill delivered the opinion of the Court.", "[900 US 11]"]
    source = read("\n".join([*lines, prose(1), "So the keeper shall", "[900 US 12]", "count the crates.", prose(2)]))
    assert labels(source, words, "900 U.S.") == ["11", "12"]

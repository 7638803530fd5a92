"""A paper is what its title's own words say, and never the paper that it is about."""

import pytest

from tests.builders import pdf
from tests.judging import read, result, results
from tests.parsers.matching.test_unlike_files import CAPTION, WORDS, paged
from tests.parsers.sources.pages import column, filler


def verdict(cite, title):
    file = paged(["UNITED STATES DISTRICT COURT", *CAPTION, "No. 31-cv-4410", title])
    return result(f"It says that “{WORDS}.” {cite} at 3.", file).verdict


@pytest.mark.parametrize(
    ("title", "own", "other"),
    [
        ("MOTION TO DISMISS THE SECOND AMENDED COMPLAINT", "Mot. to Dismiss", "SAC"),
        ("DEFENDANT’S MOTION TO DISMISS PLAINTIFF’S COMPLAINT", "Def.’s Mot.", "Compl."),
        ("MOTION TO STRIKE THE DECLARATION OF OTTO VANE", "Mot. to Strike", "Vane Decl."),
        ("MOTION FOR PROTECTIVE ORDER", "Mot.", "Order"),
        ("ANSWER TO FIRST AMENDED COMPLAINT", "Answer", "FAC"),
        ("MOTION TO DISMISS AMENDED COMPLAINT AND SUPPORTING MEMORANDUM", "Mem.", "Am. Compl."),
        ("AMENDED MOTION TO COMPEL", "Am. Mot.", "Mot."),
    ],
)
def test_a_paper_is_not_the_one_that_it_is_about(title, own, other):
    assert (verdict(own, title), verdict(other, title)) == ("confirmed", "source_unavailable")


def test_a_notice_of_a_deposition_is_not_the_deposition():
    assert verdict("Vane Dep.", "NOTICE OF DEPOSITION OF OTTO VANE") == "source_unavailable"


def test_a_docket_sheet_is_not_its_first_entry():
    file = paged(["U.S. District Court", "CIVIL DOCKET FOR CASE #: 3:31-cv-04410", "Ames v. Bly", "COMPLAINT"])
    assert result(f"It says that “{WORDS}.” Compl. at 3.", file).verdict == "source_unavailable"


def test_a_case_that_a_sentence_runs_through_is_no_caption():
    lines = [
        "What the Keepers Were Told",
        "The judges had little trouble with the crates, for they had said as much in Ames N. & S. F.",
        "R. Co. v. Bly, 900 U.S. 10 (2031), Storage Act’s Rule “One",
        "is to be read broadly,” and so the keeper had to count all of the crates that were left with it.",
    ]
    assert read(paged(lines)).identity.captions == ()


def test_a_websites_path_is_no_part_of_a_caption():
    top = ["Find a Lawyer", "HOME / CASE LAW / VERMONT / AMES V. BLY", "ADA AMES v. BLY STORAGE", "QUILL, Judge:"]
    assert read(paged(top)).identity.captions == ("ADA AMES v. BLY STORAGE",)


def test_a_partys_name_that_nearly_touches_the_title_is_no_part_of_it():
    parties = ["ADA AMES, OTTO VANE, UNA MOSS, and", "EVE QUILL, and IDA CHEN, all of them,", "Plaintiffs,", "v."]
    titles = ["DEFENDANT’S REPLY IN", "SUPPORT OF DEMURRER TO", "AMENDED COMPLAINT"]
    caption = [*column(72, [*parties, "BLY STORAGE CO.,", "Defendant."]), *column(297, titles)]
    assert read(pdf([*caption, *column(72, filler(20), top=560)])).identity.name == " ".join(titles)


def test_words_from_a_partys_other_reply_are_not_accused():
    words = ["Nobody locked the loft on the night", "We sold the copper kettles at the fair", WORDS]
    heading = ["UNITED STATES DISTRICT COURT", *CAPTION, "No. 31-cv-4410"]
    files = [
        pdf([*heading, f"REPLY IN SUPPORT OF MOTION TO {verb}", *filler(9), *(f"{each}." for each in said)])
        for verb, said in (("COMPEL", words[:2]), ("STRIKE", words[2:]))
    ]
    found = results([f"“{each}.” Reply at 1." for each in words], *files)
    assert [each.verdict for each in found.quotations] == ["confirmed", "confirmed", "source_unavailable"]

"""A paper is what its title's own words say, and never the paper that it is about."""

import pytest

from tests.judging import read, result
from tests.parsers.matching.test_unlike_files import CAPTION, WORDS, paged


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

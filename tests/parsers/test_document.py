"""Tests the small questions that are asked of every row, each of which has a quick way out."""

import pytest

from parsers.dictionary import unknown_words
from parsers.document import finished, has_filing_stamp


@pytest.mark.parametrize("ending", ["Page 3", "Pg 3", "PageID 7", "Filed 03/09/24", "page 3 of 9"])
def test_a_filing_stamp_is_known_by_any_of_its_last_words(ending):
    assert has_filing_stamp(f"Case 1:24-cv-00012 Document 14 {ending}")
    assert not has_filing_stamp(f"The keeper’s log {ending}")


@pytest.mark.parametrize("text", ["held.", "held?", "as follows:", "held.” ", "held.12", "held.[3]", "held.*"])
def test_a_sentence_may_end_before_its_marks(text):
    assert finished(text)


@pytest.mark.parametrize("text", ["", "held", "Inc.,", "keep-", "at 12", "held;"])
def test_other_endings_leave_a_sentence_open(text):
    assert not finished(text)


@pytest.mark.parametrize("hyphen", "-\u00ad‐")
def test_a_word_is_looked_up_whole_across_any_hyphen_at_a_line_end(hyphen):
    assert unknown_words(f"the table{hyphen}\nkeeper said") == ("tablekeeper",)


@pytest.mark.parametrize("opening", ["The attaché", "The clerk"])
def test_unknown_words_are_found_among_capitals_figures_and_stops(opening):
    assert unknown_words(f"{opening} said: “FRST,the (Offce)-holder’s 12qzx.”") == ("frst", "offce", "qzx")

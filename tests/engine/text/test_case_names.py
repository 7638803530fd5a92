import pytest

from engine.text.case_names import Fit, fits, index_words, same_first_party, shares_a_party
from engine.text.courts import Rank, different_courts, rank_of
from engine.text.dockets import same_docket

WHOLE, LEADING, NONE = Fit.WHOLE, Fit.LEADING_WORD, Fit.NONE


@pytest.mark.parametrize(
    ("name", "caption", "expected"),
    [
        ("Ames v. Port Auth. of N.Y. & N.J.", "ADA AMES v. PORT AUTHORITY OF NEW YORK AND NEW JERSEY", (WHOLE, WHOLE)),
        ("HFC Dale Branch v. Bly", "HARBOR FERRY CREWS DALE BRANCH v. BO BLY", (WHOLE, WHOLE)),
        ("Ames v. Bly Storage Systems, Inc.", "Ames v. Bly Storage System Inc", (WHOLE, WHOLE)),
        ("Bly v. Ames", "Ames v. Bly", (WHOLE, WHOLE)),
        ("Cole v. Dunn", "Ames v. Bly; Cole v. Dunn", (WHOLE, WHOLE)),
        ("Ames v. Parker", "Ames v. Linda V. Parker", (WHOLE, WHOLE)),
        ("Ames v. Bly Storage Co.", "Ames v. Bly Freight Co.", (WHOLE, LEADING)),
        ("Smith v. Jones", "Smithson v. Jones", (NONE, WHOLE)),
        ("Second National Bank v. Dunn", "First National Bank v. Birch", (NONE, NONE)),
        ("Dunn v. Liberty Mutual Insurance Co.", "Ames v. Vantry Mutual Insurance Co.", (NONE, NONE)),
        ("O'Dell v. Bly", "Oldfelle v. Bly", (NONE, WHOLE)),
    ],
)
def test_each_party_is_fitted_to_a_side_of_the_caption(name, caption, expected):
    assert fits(name, caption) == expected
    assert NONE in expected or index_words(name) & index_words(caption)


def test_a_party_that_every_prosecution_has_is_not_shared():
    assert not shares_a_party("United States v. Dunn", "United States v. Birch")
    assert shares_a_party("Ames v. Holt", "Ames v. Quill")
    assert same_first_party("Ames v. Holt", "Ada Ames v. Quill")
    assert not same_first_party("State v. Holt", "State v. Holt")


@pytest.mark.parametrize(
    ("cited", "caption", "different"),
    [
        ("9th Cir.", "UNITED STATES DISTRICT COURT", True),
        ("9th Cir.", "United States Court of Appeals, Fourteenth Circuit", True),
        ("13th Cir.", "United States Court of Appeals for the Thirteenth Circuit", False),
        ("N.D. Cal.", "UNITED STATES DISTRICT COURT", False),
        ("Or.", "Supreme Court of West Virginia", True),
        ("W. Va.", "Supreme Court of Appeals of West Virginia", False),
        ("Or. Ct. App.", "Superior Court of Washington County", False),
    ],
)
def test_courts_differ_only_when_both_can_be_told(cited, caption, different):
    assert different_courts(cited, caption) is different


@pytest.mark.parametrize(
    ("written", "rank"),
    [
        ("Kan.", Rank.HIGHEST),
        ("Kan. Ct. App.", Rank.APPEALS),
        ("IN THE COURT OF APPEALS OF THE STATE OF KANSAS", Rank.APPEALS),
        ("Superior Court of New Jersey, Appellate Division", Rank.APPEALS),
        ("Court of Appeals of New York", Rank.UNKNOWN),
    ],
)
def test_a_state_court_has_a_rank(written, rank):
    assert rank_of(written) is rank


@pytest.mark.parametrize(("first", "second", "same"), [("2031-4410", "31-4410", True), ("131,204", "131,205", False)])
def test_a_docket_may_have_its_century_or_a_comma(first, second, same):
    assert same_docket(first, second) is same

"""What binding, judging and advice keep from one check must never show in the next."""

import functools
import gc

import pytest

import quoteproof
from parsers.matching.catalogue import Catalogue
from quoteproof.reading.shelf import Shelf
from tests.builders import docx, matter, opinion

RENT, ROOF = "must pay the rent on the first day of each month", "must keep the roof in good repair at all times"
BRIEF = (
    f"A tenant “{RENT}.” Ames v. Birch, 12 F.4th 10, 10 (2d Cir. 2021).",
    f"A landlord “{ROOF}.” Id. at 10.",
    "See Cole v. Dunn, 13 F.4th 20, 20 (2d Cir. 2021); Ames, 12 F.4th at 10.",
)
AMES = opinion("Ames v. Birch", "12 F.4th 10", f"A tenant {RENT}. A landlord {ROOF}. Affirmed.")
COLE = opinion("Cole v. Dunn", "13 F.4th 20", "Notice must be given in writing. Affirmed.")


@pytest.fixture
def brief(tmp_path):
    return matter(tmp_path, list(BRIEF), {"ames.pdf": AMES, "cole.pdf": COLE, "damaged.pdf": b"%PDF-1.4 nothing"})


def checked(brief, shelf):
    done = quoteproof.check(brief, shelf=shelf, write=False)
    return done.pack, done.results


def fresh(brief):
    """Returns a check for which nothing that the engine or the catalogue has kept in memory is used."""
    for each in gc.get_objects():
        if type(each) is type(functools.cache(len)) and each.__module__.startswith(("engine.", "parsers.matching.")):
            each.cache_clear()
    return checked(brief, Shelf())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("the rent", "no rent"),
        ("Id. at 10", "Id. at 90"),
        ("Id. at 10", "Id. at 9"),
        ("Ames v. Birch", "Eads v. Finch"),
        ("12 F.4th 10", "21 F.4th 10"),
        ("13 F.4th 20", "12 F.4th 10"),
        ("13 F.4th", "13 F. 4th"),
        ("20 (2d Cir. 2021)", "20 (1950)"),
        ("Ames, 12 F.4th", "Gray, 44 F.4th"),
    ],
)
def test_an_edited_brief_is_checked_as_a_new_one_is(brief, old, new):
    shelf = Shelf()
    before = checked(brief, shelf)
    brief.write_bytes(docx(*(each.replace(old, new) for each in BRIEF)))
    assert before != checked(brief, shelf) == fresh(brief)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("sources/ames.pdf", COLE),
        ("sources/copy.pdf", AMES),
        ("sources/damaged.pdf", b""),
        ("sources.csv", b'authority,file,status\n"Ames v. Birch, 12 F.4th 10",ames.pdf,rejected\n'),
    ],
    ids=["replaced", "added", "unreadable", "rejected"],
)
def test_a_changed_folder_is_bound_as_a_new_one_is(brief, name, data):
    shelf = Shelf()
    before = checked(brief, shelf)
    (brief.parent / name).write_bytes(data)
    assert before != checked(brief, shelf) == fresh(brief)


def test_only_the_authority_whose_quotation_changed_is_matched_again(brief, monkeypatch):
    shelf, matched, match = Shelf(), [], Catalogue._match

    def noted(catalogue, sought, rejected):
        matched.append(sought.authority.name)
        return match(catalogue, sought, rejected)

    monkeypatch.setattr(Catalogue, "_match", noted)
    checked(brief, shelf)
    checked(brief, shelf)
    matched.clear()
    brief.write_bytes(docx(*(each.replace("the rent", "no rent") for each in BRIEF)))
    checked(brief, shelf)
    assert matched == ["Ames v. Birch"]

"""Takes eyecite as a second opinion: every reporter citation that it finds, we find too."""

import random

import pytest

from parsers.authorities import tables
from tests.parsers.brief.citations.reading import citations
from tests.parsers.brief.citations.test_forms import CASES, rows
from tests.parsers.brief.citations.test_scanning import MEANINGS

eyecite = pytest.importorskip("eyecite", reason="eyecite is a development dependency")


def _has(stated, theirs):
    volume = theirs.groups.get("volume")
    return not volume or stated.docket.startswith(volume) or any(cite.volume == volume for cite in stated.cites)


def missed(text):
    """Returns the full and short reporter citations that eyecite finds, and that no citation of ours holds."""
    ours = [citation for citation in citations(text) if citation.stated.cites or citation.stated.filing]
    theirs = [each for each in eyecite.get_citations(text) if isinstance(each, eyecite.models.CaseCitation)]
    return [
        each.matched_text()
        for each in theirs
        if not any(
            citation.place.start.offset <= each.span()[0] < citation.place.end.offset
            and (citation.stated.filing or _has(citation.stated, each))
            for citation in ours
        )
    ]


def test_in_the_forms_that_briefs_use():
    assert missed(" It is so. ".join(text for text, _ in [*rows(MEANINGS), *rows(CASES)])) == []


def test_in_the_spellings_of_reporters():
    spellings = sorted({written for entry in tables.reporters() for written in (*entry.editions, *entry.variations)})
    spellings = random.Random(0).sample(spellings, 200)
    found = [
        miss
        for first in range(0, len(spellings), 50)
        for miss in missed(" ".join(f"See Penn v. Ames, 12 {each} 345, 350 (1999)." for each in spellings[first:][:50]))
    ]
    assert found == []


def test_a_miss_is_noticed():
    assert missed("It said “see Penn v. Ames, 90 F.3d 5” to us.") == ["90 F.3d 5"]

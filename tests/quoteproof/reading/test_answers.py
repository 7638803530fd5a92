from itertools import product

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import quoteproof
from engine.judging import verdict
from engine.judging.judge import judge
from engine.quotes.index import SourceIndex
from parsers import limits
from parsers.brief.citations import remembered
from quoteproof.matter import opening
from quoteproof.reading import cache, versions
from quoteproof.reading.answers import KeptAnswers
from tests import judging
from tests.builders import matter

SOURCE = """Ames v. Birch, 12 F.4th 10 (14th Cir. 2031)

QUILL, Circuit Judge:

A tenant must pay the rent on the first day of each month. *11 We do not hold that a landlord may enter the premises
without notice. *12 The lease governs all else. Affirmed.
"""
WORDS = [
    "must pay the rent on the first day",
    "must pay the rent on the last day",
    "a landlord may enter the premises without notice",
    "the moon is made of green cheese",
]
RIGHT, WRONG = (f"A tenant “{words}.” Ames v. Birch, 12 F.4th 10, 10 (14th Cir. 2031)." for words in WORDS[:2])

sentences = st.builds(
    "{} “{}.” {}Ames v. Birch, 12 F.4th 10, {} (14th Cir. 2031){}.".format,
    st.sampled_from(["The court held that", "The court did not hold that", "The dissent said that"]),
    st.sampled_from(WORDS),
    st.sampled_from(["", "See also "]),
    st.sampled_from([10, 11, 19]),
    st.sampled_from(["", " (emphasis added)", " (Quill, J., dissenting)"]),
)
EDITIONS = [SOURCE, SOURCE.replace("first day", "last day"), SOURCE.replace("*11 ", "")]


@pytest.fixture
def judged(monkeypatch):
    """Lists the words of each quotation that is judged afresh."""
    texts, afresh = [], verdict._verdict
    monkeypatch.setattr(verdict, "_verdict", lambda result, *rest: texts.append(result.text) or afresh(result, *rest))
    return texts


@settings(max_examples=15, phases=[Phase.generate])
@given(st.lists(sentences, min_size=3, max_size=8))
def test_a_kept_result_equals_a_fresh_one_whatever_was_checked_before(paragraphs):
    for text, whole, certain in product(EDITIONS, [True, False], [True, False]):
        pack = judging.bound(paragraphs, text)
        assert all(citation.source for citation in pack.citations)
        pack = replace(
            pack,
            sources=tuple(replace(source, id="s", path="s", sha256="s", whole=whole) for source in pack.sources),
            citations=tuple(replace(citation, source="s", source_certain=certain) for citation in pack.citations),
        )
        fresh = judge(pack)
        for _ in range(2):  # every example shares one data folder
            index = SourceIndex(pack.sources[0], KeptAnswers(pack.sources[0]))
            assert judge(pack, lambda _, index=index: index) == fresh
            index.memory.save()


def test_only_a_changed_quotation_is_judged_again_wherever_the_others_move(tmp_path, judged):
    quoteproof.check(matter(tmp_path, [RIGHT], {"ames.txt": SOURCE}))
    found = quoteproof.check(matter(tmp_path, [WRONG, RIGHT], {})).results.quotations
    assert [each.verdict for each in found] == ["differs", "confirmed"]
    assert judged == [f"{WORDS[0]}.", f"{WORDS[1]}."]


def test_a_damaged_entry_is_judged_again(tmp_path, home, judged):
    brief = matter(tmp_path, [WRONG], {"ames.txt": SOURCE})
    first = quoteproof.check(brief).results.quotations
    for entry in (home / "cache" / "checks").glob("*/*"):
        entry.write_bytes(entry.read_bytes().replace(b"first", b"third"))
    assert quoteproof.check(brief).results.quotations == first
    assert len(judged) == 2


def test_another_engine_judges_again(tmp_path, judged, monkeypatch):
    brief = matter(tmp_path, [RIGHT], {"ames.txt": SOURCE})
    quoteproof.check(brief)
    monkeypatch.setattr(cache, "ANSWERS", versions.ANSWERS._replace(code=("engine.quotes",)))
    quoteproof.check(brief)
    assert len(judged) == 2


def test_a_dispute_judges_afresh(tmp_path, judged):
    from quoteproof.proof import disputes

    shelf = quoteproof.Shelf()
    done = quoteproof.check(matter(tmp_path, [RIGHT], {"ames.txt": SOURCE}), shelf=shelf)
    disputes._again(done, "q1", done.results.quotations[0], shelf)
    assert len(judged) > 1


def test_a_brief_past_the_comment_limit_is_refused_before_it_is_judged(tmp_path, judged, monkeypatch):
    monkeypatch.setattr(limits, "COMMENTS", 2)
    brief = matter(tmp_path, [RIGHT] * 3, {"ames.txt": SOURCE})
    with pytest.raises(quoteproof.QuoteproofError, match=r"over 2 quotations.*--only-problems"):
        quoteproof.check(brief)
    assert not judged
    assert len(quoteproof.check(brief, only_problems=True).results.quotations) == 3


def test_a_paragraph_is_scanned_again_only_if_it_changed_outside_its_quotations(tmp_path, monkeypatch):
    texts, afresh = [], remembered.scan
    monkeypatch.setattr(remembered, "scan", lambda text, labels: texts.append(text) or afresh(text, labels))
    quoteproof.check(matter(tmp_path, [RIGHT], {"ames.txt": SOURCE}))
    opening._scans.cache_clear()
    longer, repinned = RIGHT.replace("the rent", "all of the rent"), RIGHT.replace("10, 10", "10, 11")
    found = quoteproof.check(matter(tmp_path, [longer, repinned], {})).results
    assert [each.text for each in found.citations] == [text[text.index("Ames") : -1] for text in (longer, repinned)]
    assert ["10, 11" in text for text in texts] == [False, True]


def test_a_file_is_weighed_again_when_the_brief_cites_another_case(tmp_path):
    quoteproof.check(matter(tmp_path, [RIGHT], {"ames.txt": SOURCE}))
    other = RIGHT.replace("Ames v. Birch, 12 F.4th", "Lowe v. Tarn, 13 F.4th")
    assert quoteproof.check(matter(tmp_path, [other], {})).results.quotations[0].source is None

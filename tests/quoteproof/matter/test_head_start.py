import threading

import pytest

import quoteproof
from engine.judging import verdict
from quoteproof.matter import head_start
from quoteproof.reading import readers
from tests.builders import matter, opinion

WORDS = "must pay the rent on the first day"
CASES = {"Ames v. Birch": "12 F.4th 10", "Cole v. Dunn": "13 F.4th 20", "Eads v. Finch": "14 F.4th 30"}


@pytest.fixture
def brief(tmp_path):
    paragraphs = [f"A tenant “{WORDS}.” {name}, {cite}, {cite[-2:]} (14th Cir. 2031)." for name, cite in CASES.items()]
    sources = {f"{name}.pdf": opinion(name, cite, f"A tenant {WORDS}. Affirmed.") for name, cite in CASES.items()}
    return matter(tmp_path, paragraphs, sources)


def test_a_quotation_is_judged_while_other_sources_are_read_and_not_again(brief, monkeypatch):
    judged, first_judged, in_time = [], threading.Event(), []
    afresh, read = verdict._verdict, readers.read_sources

    def noted(result, *rest):
        judged.append(result.cited_as)
        first_judged.set()
        return afresh(result, *rest)

    def slowly(unread, progress):
        for done, reply in enumerate(read(unread, quoteproof.progress.silent), 1):
            yield reply
            progress(quoteproof.Progress("Reading sources", done, len(unread)))
            in_time.append(first_judged.wait(20))

    monkeypatch.setattr(verdict, "_verdict", noted)
    monkeypatch.setattr(readers, "read_sources", slowly)
    assert [each.verdict for each in quoteproof.check(brief).results.quotations] == ["confirmed"] * 3
    assert in_time == [True] * 3
    assert len(judged) == 3


def test_progress_comes_in_the_callers_thread_and_cancelling_stops_the_reading(brief):
    threads = set()

    def cancel(progress):
        threads.add(threading.current_thread())
        if progress.stage == "Reading sources":
            raise InterruptedError

    with pytest.raises(InterruptedError):
        quoteproof.check(brief, progress=cancel)
    assert threads == {threading.current_thread()}
    assert "reading sources" not in [each.name for each in threading.enumerate()]


def test_a_failure_of_the_reading_reaches_the_caller(brief, monkeypatch):
    def refuse(*_):
        raise quoteproof.QuoteproofError("The folder has gone.")

    monkeypatch.setattr(head_start, "survey", refuse)
    with pytest.raises(quoteproof.QuoteproofError, match="has gone"):
        quoteproof.check(brief)

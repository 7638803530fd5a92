import queue

import pytest

import quoteproof
from engine.judging import verdict
from engine.judging.judge import judge
from engine.judging.ties import Weigher
from quoteproof.matter import assistant
from quoteproof.reading import processes
from tests.builders import matter, opinion

NAMES = ["Ames", "Cole", "Eads", "Gale", "Iles", "Kemp", "Marsh", "Orr"]
CASES = {f"{name} v. Birch": f"{volume} F.4th 10" for volume, name in enumerate(NAMES, 12)}
TEXT = "A tenant must pay the rent on the first day. We do not hold that a landlord may enter without notice."
QUOTED = [
    "must pay the rent on the first day",
    "must pay the rent on the last day",
    "a landlord may enter",
    "moon cheese",
]


def paragraphs(lead):
    return [
        f"{lead} “{words}.” {name}, {cite}, {pin} (14th Cir. 2031)."
        for words, pin in zip(QUOTED, (10, 10, 11, 10), strict=True)
        for name, cite in CASES.items()
    ]


@pytest.fixture
def started(monkeypatch):
    """Lists each assistant, on a computer that has two cores."""
    children, start = [], processes.start

    def noted(command):
        child = start(command)
        if "-c" in command:
            children.append(child)
        return child

    monkeypatch.setattr(processes, "start", noted)
    monkeypatch.setattr(processes, "cores", lambda: 2)
    return children


@pytest.fixture
def edited(tmp_path, started):
    """Gives a brief whose sources are in the cache, and whose every sentence has changed since."""
    sources = {
        f"{name}.txt": f"{name}, {cite} (14th Cir. 2031)\n\n{TEXT} *11 Affirmed." for name, cite in CASES.items()
    }
    quoteproof.check(matter(tmp_path, paragraphs("The court wrote"), sources))
    started.clear()
    return matter(tmp_path, paragraphs("The court held that"), {})


def ended(children):
    return [child.returncode is not None for child in children]


def test_the_assistant_gives_the_same_results_and_its_verdicts_are_kept(edited, started, monkeypatch):
    lots, own, weigh, add = queue.SimpleQueue(), [], Weigher.judge, assistant.Replies.add

    def heard(replies, value):
        add(replies, value)
        if value:
            lots.put(value)

    def slowly(weigher, quotation):
        for _ in range(0 if own else 4):
            lots.get(timeout=120)
        own.append(quotation.id)
        return weigh(weigher, quotation)

    with monkeypatch.context() as slow:
        slow.setattr(assistant.Replies, "add", heard)
        slow.setattr(Weigher, "judge", slowly)
        shared = quoteproof.check(edited)
    assert 1 <= len(own) <= len(shared.pack.quotations) / 2
    assert shared.results.quotations == judge(shared.pack).quotations
    assert {each.verdict for each in shared.results.quotations} == {"confirmed", "differs", "unconfirmed"}
    assert ended(started) == [True]

    monkeypatch.setattr(processes, "cores", lambda: 1)
    monkeypatch.setattr(verdict, "_verdict", None)
    assert quoteproof.check(edited).results.quotations == shared.results.quotations
    assert len(started) == 1


@pytest.mark.parametrize("program", ["raise SystemExit", "import time; time.sleep(600)", "print('hello')", None])
def test_an_assistant_that_fails_changes_nothing(edited, started, monkeypatch, program):
    if program:
        monkeypatch.setattr(assistant, "_PROGRAM", program)
    else:
        monkeypatch.setattr(processes, "PYTHON", [f"{edited}.absent"])
    checked = quoteproof.check(edited)
    assert checked.results.quotations == judge(checked.pack).quotations
    assert not checked.warnings
    assert ended(started) == ([True] if program else [])


def test_the_assistant_ends_with_a_check_that_fails(edited, started):
    edited.write_bytes(b"not a brief")
    with pytest.raises(quoteproof.QuoteproofError):
        quoteproof.check(edited)
    assert ended(started) == [True]


def test_a_check_that_has_files_to_read_starts_no_assistant(edited, started):
    matter(edited.parent, paragraphs("It said"), {"new.pdf": opinion("Pike v. Birch", "30 F.4th 10", TEXT)})
    assert len(quoteproof.check(edited).pack.sources) == len(CASES) + 1
    assert not started


def test_a_warm_shelf_and_a_small_matter_start_no_assistant(edited, started):
    shelf = quoteproof.Shelf()
    for _ in range(2):
        quoteproof.check(edited, shelf=shelf)
    next(edited.parent.rglob("Ames*.txt")).unlink()
    quoteproof.check(edited)
    assert len(started) == 1

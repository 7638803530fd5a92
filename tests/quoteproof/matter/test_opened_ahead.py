import subprocess
import sys
import time

import pytest

import quoteproof
from quoteproof.matter import assistant, opening
from quoteproof.matter.assistant import Assistant
from quoteproof.matter.opened_ahead import Ahead, OpenedElsewhere
from tests.builders import matter

SOURCE = "Ames v. Birch, 12 F.4th 10 (14th Cir. 2031)\n\nA tenant must pay the rent on the first day. *11 Affirmed."
PARAGRAPHS = [
    f"A tenant “must pay the rent on the {which} day.” Ames v. Birch, 12 F.4th 10, 10 (14th Cir. 2031)."
    for which in ("first", "last")
]


@pytest.fixture
def brief(tmp_path):
    return matter(tmp_path, PARAGRAPHS, {"ames.txt": SOURCE}).resolve()


@pytest.fixture
def helper():
    with Assistant("quoteproof.matter.opened_ahead") as started:
        yield started


def begun(helper, brief):
    ahead, deadline = Ahead(helper, brief, brief.parent, commented=True), time.monotonic() + 120
    while not ahead._replies.begun:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return ahead


def outcome(checked):
    return checked.pack, checked.results, checked.checked_copy.read_bytes()


def test_the_assistant_parses_the_brief_and_writes_the_same_copy(brief, helper, monkeypatch, home):
    ahead = begun(helper, brief)
    with monkeypatch.context() as unable:
        unable.setattr(opening, "Package", None)
        unable.setattr("parsers.formats.word.comments.annotate", None)
        assisted = outcome(quoteproof.check(brief, _ahead=ahead))
    assert assisted == outcome(quoteproof.check(brief))
    assert [each.verdict for each in assisted[1].quotations] == ["confirmed", "differs"]
    assert any((home / "cache" / "patterns").iterdir())


def test_the_copy_is_of_the_brief_that_was_checked_though_the_assistant_dies_and_the_file_changes(brief, helper):
    alone, ahead, stages = outcome(quoteproof.check(brief)), begun(helper, brief), []

    def interfere(progress):
        stages.append(progress.stage)
        if progress.stage == "Writing comments":
            helper.__exit__()
            matter(brief.parent, ["Another text."], {})

    assert outcome(quoteproof.check(brief, progress=interfere, _ahead=ahead)) == alone
    assert "Writing comments" in stages


def test_an_assistant_that_has_not_begun_is_not_waited_for(brief, monkeypatch):
    monkeypatch.setattr(assistant, "_PROGRAM", "import time; time.sleep(600)")
    with Assistant("") as stuck:
        checked = quoteproof.check(brief, _ahead=Ahead(stuck, brief, brief.parent, commented=True))
    assert outcome(checked) == outcome(quoteproof.check(brief))


def test_a_brief_that_the_assistant_cannot_open_is_refused_with_the_usual_sentence(brief, helper):
    good = brief.read_bytes()
    brief.write_bytes(good[:100])
    with pytest.raises(quoteproof.QuoteproofError, match=rf"{brief.name}: it is damaged"):
        quoteproof.check(brief, _ahead=begun(helper, brief))
    brief.write_bytes(good)
    assert isinstance(begun(helper, brief).opened(), OpenedElsewhere)


def test_the_command_gives_each_brief_of_a_folder_its_own_comments(brief):
    other = brief.with_name("reply.docx")
    other.write_bytes(brief.read_bytes())
    matter(brief.parent, PARAGRAPHS[:1], {})
    run = subprocess.run([sys.executable, "-m", "quoteproof", "check", brief.parent], capture_output=True, check=False)
    assert (run.returncode, run.stderr) == (1, b"")
    for each in (brief, other):
        written = (brief.parent / "checked" / f"{each.stem}.checked.docx").read_bytes()
        assert written == quoteproof.check(each).checked_copy.read_bytes()


def test_an_assistant_ends_when_its_command_has_gone(helper):
    helper._child.stdin.close()
    assert helper._child.wait(120) == 0

"""What is kept from earlier checks never shows in a later one."""

import pytest

import quoteproof
from engine import comments
from quoteproof.output import copies, items, report, whereabouts
from quoteproof.output.check import current
from quoteproof.store import database, drafts, likeness, subjects
from quoteproof.store.recent import Recent
from tests.quoteproof.proof.matters import MISQUOTED, RIGHT, UNAVAILABLE, decide, write

DRAFT = ["ARGUMENT", *RIGHT, f"The rule is plain.^[{UNAVAILABLE}] {MISQUOTED}", "See _Okafor_, 902 F.4th at 56."]
EDITS = {
    "a quoted word": lambda text: text.replace("shall", "may"),
    "a pin": lambda text: text.replace("at 57", "at 56"),
    "a signal": lambda text: text.replace("See", "Cf."),
    "the words before": lambda text: text.replace("old law", "new law"),
    "a heading": lambda text: text.replace("ARGUMENT", "DISCUSSION"),
    "a new paragraph": lambda text: text.replace("ARGUMENT", "ARGUMENT\nMarisol Reyes stored her goods."),
}


def shown(done):
    return (
        subjects.subjects(done.pack, done.results),
        likeness.likeness(done.pack),
        items.items(done.pack, done.results, done.changes),
        copies.comments_on(done.results),
        copies.comments_on(done.results, only_problems=True),
        report.render(done.matter, done.pack, done.results, changes=done.changes),
    )


def forget(monkeypatch):
    for module in (comments, copies, drafts, items, likeness, report, subjects, whereabouts):
        for name, value in list(vars(module).items()):
            if isinstance(value, Recent):
                monkeypatch.setattr(module, name, Recent(1))
            elif hasattr(value, "cache_clear"):
                value.cache_clear()


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edited_brief_is_shown_as_a_new_process_would_show_it(tmp_path, monkeypatch, edit):
    brief = write(tmp_path, DRAFT)
    quoteproof.check(brief)
    decide(brief, "q3")
    before = shown(quoteproof.check(brief))
    write(tmp_path, edit("\n".join(DRAFT)).split("\n"))
    warm = shown(quoteproof.check(brief))
    forget(monkeypatch)
    assert before != warm == shown(quoteproof.check(brief))


def test_a_decision_shows_in_a_check_that_was_already_laid_out(tmp_path, monkeypatch):
    done = quoteproof.check(write(tmp_path, DRAFT))
    before = shown(done)
    decide(done.matter.brief, "q3")
    warm = shown(current(done))
    forget(monkeypatch)
    assert before != warm == shown(current(done))


def test_subjects_are_stored_as_text_and_read_again_once_another_process_changes_them(tmp_path):
    done = quoteproof.check(write(tmp_path, DRAFT))
    with database.connect() as connection:
        found = drafts.at(connection, done.matter).subjects
        assert connection.execute("SELECT subjects FROM drafts").fetchone()[0] == database.as_json(found)
        connection.execute("UPDATE drafts SET subjects = ?", (database.as_json(found[:1]),))
        assert drafts.at(connection, done.matter).subjects == found[:1]


def test_only_the_latest_answers_are_kept():
    recent = Recent(2)
    assert [recent.get([key], lambda at=at: at) for at, key in enumerate("abacab")] == [0, 1, 0, 3, 4, 5]

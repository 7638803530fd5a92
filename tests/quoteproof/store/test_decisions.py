import dataclasses
import sqlite3
from contextlib import closing

import msgspec
import pytest

import quoteproof
from engine.comments import comments
from engine.model.review import Action
from quoteproof import QuoteproofError, Verdict
from quoteproof.output.check import current
from quoteproof.store import database, decisions
from quoteproof.store.subjects import subjects
from tests import builders
from tests.quoteproof import reyes
from tests.quoteproof.reyes import DIFFERS, RIGHT

OPINION = """Okafor v. Brightline Freight, Inc.
902 F.4th 55 (14th Cir. 2031)
QUILL, Circuit Judge:
*56 A tariff binds the shipper only when it was offered a fair choice between two levels of liability.
Damages may not exceed the declared value of the goods.
"""


@pytest.fixture
def check(tmp_path):
    def run(*paragraphs, opinion=OPINION, folder="Reyes"):
        return quoteproof.check(builders.matter(tmp_path / folder, paragraphs, {"okafor.txt": opinion}), write=False)

    return run


def decide(checked, action=Action.DISMISSED, reason="The client's copy reads so.", at=-1):
    subject = checked.results.quotations[at].id
    decisions.decide(checked.matter, checked.pack, checked.results, subject, action, who="Reviewer A", reason=reason)


def test_a_decision_shows_in_the_comment_and_leaves_the_verdict(check):
    decide(check(RIGHT, DIFFERS))
    results = check(RIGHT, DIFFERS).results
    assert results.quotations[1].verdict is Verdict.DIFFERS
    assert results.has_errors
    text = comments(results)[-1].text
    assert text.startswith("QUOTE DIFFERS")
    assert f"Dismissed by Reviewer A on {results.quotations[1].decision.when[:10]}: The client's copy reads so." in text


def test_a_check_stands_as_it_is_until_someone_decides_or_takes_a_decision_back(check):
    first = quoteproof.check(check(RIGHT, DIFFERS).matter.brief)
    assert current(first) is first
    decide(first)
    decided = current(first)
    assert decided.results.quotations[1].decision.action is Action.DISMISSED
    assert current(decided) is decided
    decisions.withdraw(first.matter, first.pack, first.results, first.results.quotations[1].id, who="Reviewer A")
    assert current(decided).results.quotations[1].decision is None


def test_a_check_that_was_given_other_results_is_weighed_again(check):
    decide(check(RIGHT, DIFFERS))
    done = check(RIGHT, DIFFERS)
    bare = tuple(msgspec.structs.replace(each, decision=None) for each in done.results.quotations)
    other = dataclasses.replace(done, results=msgspec.structs.replace(done.results, quotations=bare))
    assert current(other).results == done.results


def test_an_earlier_check_stops_showing_changes_once_a_later_draft_is_recorded(check):
    first = quoteproof.check(check(RIGHT, DIFFERS).matter.brief)
    assert current(first).changes
    quoteproof.check(check(RIGHT, DIFFERS, "So it is.").matter.brief)
    assert current(first).changes is None


def test_a_decision_survives_edits_elsewhere(check):
    decide(check(RIGHT, DIFFERS))
    edited = check("A new opening.", RIGHT, RIGHT, DIFFERS.replace("The rule is that", "We submit that")).results
    assert [each.decision and each.decision.action for each in edited.quotations] == [None, None, Action.DISMISSED]


@pytest.mark.parametrize(
    ("paragraph", "options"),
    [
        (DIFFERS.replace("shall", "must"), {}),
        (DIFFERS.replace("at 56", "at 56–57"), {}),
        (DIFFERS, {"opinion": OPINION + "Reversed."}),
        (DIFFERS, {"folder": "Another matter"}),
    ],
    ids=["quotation", "citation", "source", "matter"],
)
def test_a_decision_lapses_with_a_change_of(check, paragraph, options):
    decide(check(RIGHT, DIFFERS))
    assert reyes.quotation(check(RIGHT, paragraph, **options).results, "Damages").decision is None


def test_a_decision_stays_with_its_own_one_of_two_identical_quotations(check):
    other = DIFFERS.replace("The rule is that", "Again,")
    decide(check(RIGHT, DIFFERS, other))
    assert [bool(each.decision) for each in check(RIGHT, other, DIFFERS).results.quotations] == [False, True, False]
    assert [bool(each.decision) for each in check(RIGHT, DIFFERS).results.quotations] == [False, False]


def test_notes_gather_and_a_withdrawal_keeps_the_log(check):
    first = check(RIGHT, DIFFERS)
    decide(first, Action.NOTED, "Ask the client.")
    decide(first, Action.ACCEPTED, "")
    decide(first, Action.NOTED, "Mend\x07 it\ntoday.")
    text = comments(check(RIGHT, DIFFERS).results)[-1].text
    assert all(words in text for words in ("Accepted by Reviewer A", "Ask the client.", "Mend it today."))
    decisions.withdraw(first.matter, first.pack, first.results, first.results.quotations[-1].id, who="Reviewer B")
    left = check(RIGHT, DIFFERS).results.quotations[-1].decision
    assert [each.reason for each in (left, *left.notes)] == ["Ask the client.", "Mend it today."]
    assert not left.settles
    with database.connect() as connection:
        assert [row["who"][-1] for row in connection.execute("SELECT who FROM decisions ORDER BY id")] == list("AAAB")


def test_a_dismissal_needs_a_reason(check):
    with pytest.raises(QuoteproofError, match="needs a reason"):
        decide(check(RIGHT, DIFFERS), reason=" \n")


def test_the_store_holds_none_of_the_brief(check):
    decide(check(RIGHT, DIFFERS))
    assert b"declared value" not in database.path().read_bytes()


def test_a_store_of_the_first_version_is_migrated_with_its_decisions(check):
    checked = check(RIGHT, DIFFERS)
    about = subjects(checked.pack, checked.results)[1]
    row = (*database.place(checked.matter), about.former, " ".join(about.problems), about.context)
    with closing(sqlite3.connect(database.path())) as connection, connection:
        connection.executescript(f"{database.migrations()[1]} PRAGMA user_version = 1;")
        connection.execute(
            "INSERT INTO decisions VALUES (1, ?, ?, ?, ?, ?, 0, 1, 'accepted', 'Reviewer A', '2031', '', '1.0.0')",
            row,
        )
    assert check(RIGHT, DIFFERS).results.quotations[-1].decision.who == "Reviewer A"
    renamed = check(RIGHT.replace("Freight", "Freight Lines"), DIFFERS)
    assert renamed.results.quotations[-1].decision.who == "Reviewer A"
    with database.connect() as connection:
        assert connection.execute("PRAGMA user_version").fetchone()[0] == max(database.migrations())


def test_a_failed_migration_changes_nothing(monkeypatch):
    scripts = database.migrations()
    with database.connect():
        pass
    monkeypatch.setattr(
        database, "migrations", lambda: scripts | {max(scripts) + 1: "CREATE TABLE half (x); NONSENSE;"}
    )
    with pytest.raises(QuoteproofError), database.connect():
        pass
    with closing(sqlite3.connect(database.path())) as connection:
        assert connection.execute("PRAGMA user_version").fetchone()[0] == max(scripts)
        assert not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'half'").fetchall()


def test_a_store_from_a_later_release_is_refused_and_the_check_still_runs(check):
    with closing(sqlite3.connect(database.path())) as connection:
        connection.execute("PRAGMA user_version = 999")
    checked = check(RIGHT, DIFFERS)
    assert checked.results.quotations[0].verdict is Verdict.CONFIRMED
    assert "later Quoteproof" in " ".join(checked.warnings)

"""Every later release must open what these ones stored. Never write these files again."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from quoteproof.proof import audits, rechecks
from quoteproof.store import escalations, identity, signoffs
from tests.quoteproof.proof.matters import check, run, standing

STORED = Path(__file__).parent / "stored"
SIGNED_ON = date(2026, 12, 25)
ROOT = "079cb592400838159f496b7b0827c83d01a2d685453e762ccfe8abe9a83c0274"


def test_a_bundle_still_verifies():
    assert run("verify", STORED / "bundle-1.zip", "--digest", ROOT).exit_code == 0


def test_a_sign_off_and_its_audit_still_open_and_the_text_still_has_its_digest(flawed, home):
    (home / "review.sqlite3").unlink(missing_ok=True)
    with closing(sqlite3.connect(home / "review.sqlite3")) as connection:
        connection.executescript((STORED / "store-2.sql").read_text("utf-8"))
    (filed,) = signoffs.watched()
    assert (filed.signoff.root, filed.signoff.text_sha256) == (ROOT, identity.text_digest(check(flawed).pack.brief))
    assert [each.who for each in escalations.listed(escalations.EscalationState.OPEN)] == ["Auditor"]
    assert len(rechecks.recheck(filed, date.fromisoformat(filed.signoff.when[:10]), look=False).changes) == 2


@pytest.mark.parametrize("frozen", ["store-2.sql", "store-3.sql"])
def test_a_stores_decision_audit_and_sign_off_still_bear_on_their_brief(flawed, home, frozen):
    script = (STORED / frozen).read_text("utf-8").replace("/Matters/Reyes", flawed.parent.as_posix())
    (home / "review.sqlite3").unlink(missing_ok=True)
    with closing(sqlite3.connect(home / "review.sqlite3")) as connection:
        connection.executescript(script)
    done = check(flawed)
    first, _, third = done.results.quotations
    assert (first.verdict, third.decision.reason) == ("unconfirmed", "The slip opinion reads so.")
    assert (audits.draw(done).failed, audits.draw(done).waiting) == (True, 1)
    assert [change.subjects for change in standing(flawed, (SIGNED_ON - date.today()).days).changes] == [
        ("q1",),
        ("q1", "q2"),
    ]
    audits.undo(done, "q1", who="Auditor")
    assert (check(flawed).results.quotations[0].verdict, standing(flawed, (SIGNED_ON - date.today()).days).state) == (
        "confirmed",
        "signed",
    )

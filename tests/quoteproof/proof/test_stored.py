"""What the first release stored, which every later one must open. Never write these files again."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

from quoteproof.proof import rechecks
from quoteproof.store import escalations, identity, signoffs
from tests.quoteproof.proof.matters import check, run

STORED = Path(__file__).parent / "stored"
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

import pytest

from parsers.errors import QuoteproofError
from quoteproof.proof import audits, readiness
from quoteproof.store import escalations
from quoteproof.store.escalations import EscalationState
from tests.quoteproof.proof.matters import UNAVAILABLE, check, many, run, sign, standing, write


def subjects(audit):
    return [entry.subject for entry in audit.entries]


def record(brief, subject, right):
    done = check(brief)
    audits.record(done, audits.draw(done), subject, right=right, who="Reviewer", reason="The page has other words.")


@pytest.mark.parametrize(("confirmations", "drawn"), [(1, 1), (20, 1), (21, 2), (100, 5)])
def test_it_draws_five_percent_rounded_up(tmp_path, confirmations, drawn):
    assert len(audits.draw(check(many(tmp_path, confirmations))).entries) == drawn


def test_only_confirmations_are_drawn(tmp_path):
    ran = run("audit", write(tmp_path, [UNAVAILABLE]))
    assert (ran.exit_code, "0 of 0 confirmations" in ran.output) == (0, True)


def test_a_seed_fixes_the_draw_and_is_remembered(tmp_path):
    done = check(many(tmp_path, 60))
    seven = audits.draw(done, 7)
    assert subjects(audits.draw(done, 7)) == subjects(seven) != subjects(audits.draw(done, 8))
    audits.record(done, seven, subjects(seven)[0], right=True)
    assert (subjects(audits.draw(done)), audits.draw(done).waiting) == (subjects(seven), 2)
    outside = next(each.id for each in done.results.quotations if each.id not in subjects(seven))
    with pytest.raises(QuoteproofError, match="not in the audit's sample"):
        audits.record(done, seven, outside, right=True)


def test_one_wrong_in_ten_escalates_and_a_second_fails_the_matter(tmp_path):
    brief = many(tmp_path, 200)
    first, second, *_ = subjects(audits.draw(check(brief)))
    record(brief, first, False)
    done = check(brief)
    assert [each.id for each in done.results.quotations if each.verdict != "confirmed"] == [first]
    assert (len(escalations.listed(EscalationState.OPEN)), audits.draw(done).failed) == (1, False)
    record(brief, second, False)
    assert (audits.draw(check(brief)).failed, audits.draw(check(brief)).waiting) == (True, 198)


def test_a_failed_audit_stops_sign_off_until_every_confirmation_is_compared(tmp_path):
    brief = many(tmp_path, 3)
    sign(brief)
    (drawn,) = subjects(audits.draw(check(brief)))
    assert run("audit", brief, "--wrong", drawn).exit_code == 2
    assert run("audit", brief, "--wrong", drawn, "--reason", "Other words.").exit_code == 1
    assert run("audit", brief, "--right", drawn).exit_code == 2
    assert "whole matter" in standing(brief).changes[-1].reason
    assert [blocker.obstacle for blocker in readiness.blockers(check(brief))] == ["undecided", "audit"]
    assert run("audit", brief, *(f"--right={each}" for each in {"q1", "q2", "q3"} - {drawn})).exit_code == 0
    assert [blocker.obstacle for blocker in readiness.blockers(check(brief))] == ["undecided"]


def test_an_auditors_own_mistake_can_be_undone(brief):
    sign(brief)
    record(brief, subjects(audits.draw(check(brief)))[0], False)
    escalations.settle(escalations.listed(EscalationState.OPEN)[0].id, error=False, ruling="I had the wrong page open.")
    assert (readiness.blockers(check(brief)), standing(brief).state) == ([], "signed")

"""A ruling, an audit or a later check reaches every surface, under the right name."""

from datetime import date
from pathlib import Path

import pytest

import quoteproof
from engine.model.pack import Status
from engine.model.review import Action
from quoteproof.matter import source_table
from quoteproof.matter.paths import locate
from quoteproof.proof import audits, disputes, errata, quality, summaries
from quoteproof.store import decisions, escalations
from quoteproof.store.escalations import EscalationState
from tests import builders
from tests.quoteproof.proof.matters import (
    MISQUOTED,
    OKAFOR,
    RIGHT,
    UNAVAILABLE,
    check,
    decide,
    many,
    run,
    sign,
    standing,
    text_of,
    write,
)

WRONG_PIN = RIGHT[0].replace("55, 56", "55, 57")


def dispute(brief, subject="q1"):
    return disputes.dispute(check(brief), subject, quoteproof.Shelf(), who="Asker", reason="Is this right?").escalation


def audit(brief, right, subject=None):
    done = check(brief)
    drawn = audits.draw(done)
    subject = subject or next(entry.subject for entry in drawn.entries if entry.right is None)
    audits.record(done, drawn, subject, right=right, who="Auditor", reason="" if right else "Other words.")
    return subject


def certificate(brief):
    return text_of(Path(sign(brief).certificate).read_bytes())


def to_reverify(brief):
    """What `recheck`, Quality and the list of matters each say."""
    listed = summaries.summarize(brief, date.today()).state == "needs-reverification"
    return quality.measure(date.today()).versions.needs_reverification, listed, run("recheck").exit_code


def test_the_finding_is_the_rulers_and_not_the_disputers_question(brief):
    escalations.settle(dispute(brief), error=True, ruling="The page has another verb.", who="Partner")
    message = check(brief).results.quotations[0].findings[0].message
    assert message == "Partner found that this was confirmed in error: The page has another verb."


def test_upholding_an_audit_and_a_dispute_leaves_it_withdrawn_and_is_one_erratum(tmp_path):
    brief = write(tmp_path / "Reyes", RIGHT[:1])
    audit(brief, False)
    dispute(brief)
    for each in escalations.listed(EscalationState.OPEN):
        escalations.settle(each.id, error=True, ruling="So it is.", who="Partner")
    assert check(brief).results.quotations[0].verdict == "unconfirmed"
    assert [(each.matter, len(each.also)) for each in quality.measure(date.today()).errata] == [("Reyes", 1)]
    assert "Errata: 1\n  1. Reyes, brief, “A bailee" in run("errata").output


@pytest.mark.parametrize(("flags", "verdict"), [((), "unconfirmed"), (("--false-alarm",), "confirmed")])
def test_an_upheld_dispute_about_a_wrong_pins_words_withdraws_them_whatever_the_pin_becomes(tmp_path, flags, verdict):
    brief = write(tmp_path, [WRONG_PIN])
    done = quoteproof.check(brief)
    assert run("errata", "--confirm", dispute(brief), "--reason", "I looked.", *flags).exit_code == 0
    assert quoteproof.load_results(done.matter.results).quotations[0].verdict == verdict
    brief.write_bytes(builders.docx(RIGHT[0]))
    assert check(brief).results.quotations[0].verdict == verdict


def test_an_overruled_auditor_is_not_named_as_saying_right(brief):
    audit(brief, False)
    escalations.settle(1, error=False, ruling="The auditor had another page.", who="Partner")
    assert [(entry.right, entry.who) for entry in audits.draw(check(brief)).entries] == [(True, "Partner")]


@pytest.mark.parametrize("right", [True, False])
def test_an_answer_in_an_audit_can_be_taken_back(brief, right):
    assert run("audit", brief, "--undo", audit(brief, right)).exit_code == 0
    assert (audits.draw(check(brief)).waiting, errata.listed(), check(brief).results.has_errors) == (1, [], False)
    assert run("audit", brief, "--undo", "q1").exit_code == 2


def test_the_certificate_never_calls_a_wrong_one_confirmed(tmp_path):
    brief = write(tmp_path, RIGHT[:1], accepted=True)
    decide(brief, audit(brief, False), Action.ACCEPTED)
    text = certificate(brief)
    assert "QUOTE CONFIRMED" not in text
    assert "Auditor found that this was confirmed in error: Other words." in text


def test_the_certificate_remembers_a_failed_audit_after_the_quotation_is_cut(tmp_path):
    brief = many(tmp_path, 3)
    wrong = int(audit(brief, False)[1:]) - 1
    audit(brief, True)
    audit(brief, True)
    kept = [each.text for at, each in enumerate(check(brief).pack.brief.paragraphs) if at != wrong]
    brief.write_bytes(builders.docx(*kept))
    assert "Audit failed: a person compared 3 confirmations with the page, 1 wrong" in certificate(brief)


def test_the_certificate_leads_with_what_was_compared_and_names_what_was_never_seen(tmp_path):
    bare = "So too elsewhere. _Penn v. Ames_, 802 F.3d 55, 57 (9th Cir. 2015)."
    text = certificate(write(tmp_path / "Reyes", [*RIGHT, UNAVAILABLE, bare], accepted=True))
    assert "What was checked\n2 of 3 quotations could be compared with a source, and 1 could not." in text
    assert "never seen\nVance v. Orr, 880 F.4th 12\n1 citation, 1 quotation.\nPenn v. Ames, 802 F.3d 55" in text


def test_a_rejected_source_needs_reverification_before_and_after_the_next_check(brief):
    authority = str(sign(brief).results.citations[0].authority)
    assert to_reverify(brief) == (0, False, 0)
    source_table.decide(locate(brief), authority, "okafor.txt", Status.REJECTED)
    assert to_reverify(brief) == (1, True, 1)
    quoteproof.check(brief)
    assert [change.reason for change in standing(brief).changes] == ["okafor.txt is no longer accepted as the source."]


def test_a_new_source_that_shows_a_misquotation_needs_reverification(tmp_path):
    brief = write(tmp_path, [*RIGHT, UNAVAILABLE], accepted=True)
    sign(brief)
    vance = OKAFOR.replace("Okafor v. Brightline Storage", "Vance v. Orr").replace("902 F.4th 55", "880 F.4th 12")
    vance = (
        vance.replace("2031", "2029").replace("*56", "*13").replace("*57", "*14 Every warehouse is a sort of promise.")
    )
    (tmp_path / "sources" / "vance.txt").write_text(vance, "utf-8")
    quoteproof.check(brief)
    assert to_reverify(brief) == (1, True, 1)


def test_an_edit_needs_reverification_without_a_check_and_so_does_a_later_draft(brief):
    sign(brief)
    before = brief.read_bytes()
    brief.write_bytes(builders.docx(*RIGHT, "One more word."))
    assert to_reverify(brief) == (1, True, 1)
    later = brief.rename(brief.with_name("later.docx"))
    brief.write_bytes(before)
    assert to_reverify(brief) == (0, False, 0)
    quoteproof.check(later)
    assert to_reverify(later) == (1, True, 1)
    assert summaries.summarize(brief, date.today()).later_draft == "later.docx"


def test_taking_back_a_signed_decision_needs_reverification(tmp_path):
    brief = write(tmp_path, [*RIGHT, MISQUOTED], accepted=True)
    decide(brief, "q3")
    sign(brief)
    done = check(brief)
    decisions.withdraw(done.matter, done.pack, done.results, "q3", who="Reviewer")
    assert to_reverify(brief) == (1, True, 1)

import json

import pytest

import quoteproof
from parsers.errors import QuoteproofError
from quoteproof.proof import disputes, errata
from quoteproof.store import escalations
from quoteproof.store.escalations import EscalationState
from tests import builders
from tests.quoteproof.online.services import Case, Response
from tests.quoteproof.proof.matters import OKAFOR, RIGHT, check, misread, run, sign, standing, write


def dispute(brief, subject, **options):
    shelf = quoteproof.Shelf()
    return disputes.dispute(
        check(brief, shelf=shelf, **options), subject, shelf, who="Reviewer", reason="Wrong."
    ), shelf


def verdict(brief, **options):
    return check(brief, **options).results.quotations[0].verdict


def test_a_downgrade_takes_effect_and_is_logged_as_our_error(tmp_path):
    brief = write(tmp_path, [RIGHT[0].replace("bailee", "bailor")], accepted=True)
    misread(brief, "okafor.txt", "bailee", "bailor")
    sign(brief)
    disputed, shelf = dispute(brief, "q1")
    assert (disputed.outcome, verdict(brief, shelf=shelf)) == ("downgraded", "differs")
    assert [each.facts.mistake for each in escalations.listed(EscalationState.ERROR)] == ["false_verify"]
    assert escalations.listed(EscalationState.OPEN) == []
    assert [change.subjects for change in standing(brief).changes] == [("q1",)]
    misread(brief, "okafor.txt", "bailee", "bailor")
    assert verdict(brief) == "differs"


@pytest.mark.parametrize(("ruling", "then", "logged"), [("--confirm", "confirmed", 1), ("--reject", "differs", 0)])
def test_an_upgrade_waits_for_a_person(brief, ruling, then, logged):
    misread(brief, "okafor.txt", "bailee", "bailor")
    disputed, shelf = dispute(brief, "q1")
    assert (disputed.outcome, verdict(brief), verdict(brief, shelf=shelf)) == ("upgrade_waiting", "differs", "differs")
    assert run("errata", ruling, disputed.escalation).exit_code == 2
    assert run("errata", ruling, disputed.escalation, "--reason", "I read the page.").exit_code == 0
    assert (verdict(brief, shelf=shelf), len(escalations.listed(EscalationState.ERROR))) == (then, logged)
    assert run("errata", ruling, disputed.escalation, "--reason", "Again.").exit_code == 2


def test_the_same_result_is_escalated_once_and_withdrawn_only_when_a_person_says_so(brief):
    first, second = dispute(brief, "q1")[0], dispute(brief, "q1")[0]
    assert (first.outcome, first.escalation, verdict(brief)) == ("unchanged", second.escalation, "confirmed")
    escalations.settle(first.escalation, error=True, ruling="The scan is another printing.")
    brief.write_bytes(builders.docx("A new opening.", *RIGHT))
    assert verdict(brief) == "unconfirmed"
    again = dispute(brief, "q1")[0]
    escalations.settle(again.escalation, error=True, ruling="I agree.")
    assert (again.outcome, verdict(brief)) == ("unchanged", "unconfirmed")
    assert run("errata", "--overturn", first.escalation, "--reason", "It was right after all.").exit_code == 0
    assert (verdict(brief), errata.listed()) == ("confirmed", [])


def test_a_citation_and_a_notice_can_be_disputed(tmp_path):
    brief = write(tmp_path, [*RIGHT, "He said “this never ends."])
    assert [dispute(brief, subject)[0].outcome for subject in ("c1", "n1")] == ["unchanged", "unchanged"]
    with pytest.raises(QuoteproofError, match="nothing called q9"):
        dispute(brief, "q9")


def test_a_citation_is_looked_up_again_and_an_outage_downgrades_nothing(tmp_path, services, home):
    services.configure(home, fetch="none")
    services.print_volume("802 F.3d", Case("Penn v. Ames", "802 F.3d 55", "2015-03-01", 61, "9th Cir."))
    brief = write(tmp_path, ["It is so. _Penn v. Ames_, 802 F.3d 55, 57 (9th Cir. 2015). And so. _Id._ at 58."])
    assert dispute(brief, "c1", online=True)[0].outcome == "unchanged"
    services.down = dict.fromkeys(("cap", "courtlistener"), Response(503))
    with pytest.raises(QuoteproofError, match="the result stands"):
        dispute(brief, "c1", online=True)
    services.down = {}
    services.print_volume("802 F.3d", Case("Vance v. Orr", "802 F.3d 55", "2015-03-01", 61, "9th Cir."))
    assert dispute(brief, "c1", online=True)[0].outcome == "downgraded"
    assert check(brief).results.has_errors
    assert dispute(brief, "c2", online=True)[0].outcome == "unchanged"


def test_a_dispute_is_never_run_against_another_source(brief):
    done = check(brief)
    (brief.parent / "sources" / "okafor.txt").write_text(OKAFOR.replace("bailee", "bailor"), "utf-8")
    with pytest.raises(QuoteproofError, match="changed since this check"):
        disputes.dispute(done, "q1", quoteproof.Shelf())


def test_a_rederivation_escalates_once_even_after_it_is_settled(brief):
    done = check(brief)
    about = (done.matter, done.pack, done.results, "c1", "The model read the case otherwise.")
    number = escalations.open_escalation(*about)
    escalations.settle(number, error=False, ruling="The case says it.")
    assert (escalations.open_escalation(*about), escalations.listed(EscalationState.OPEN)) == (number, [])


def test_the_bug_report_has_none_of_the_clients_text(flawed, tmp_path):
    for subject in ("q1", "q3", "c1"):
        errata.log("Privileged: Okafor's bailee.", "Reviewer", about=(check(flawed), subject))
    errata.log("Privileged too.", "Reviewer")
    assert "Privileged" in run("errata").output
    assert run("errata", "--export", tmp_path / "report.json").exit_code == 0
    report = (tmp_path / "report.json").read_text("utf-8")
    secrets = ("privileged", "okafor", "bailee", "damages", "shall", "902", "reviewer", "reyes", "brief")
    assert [word for word in secrets if word in report.lower()] == []
    facts = [entry["facts"] for entry in json.loads(report)["errata"]]
    assert [each["mistake"] for each in facts] == ["false_verify", "false_alarm", "other", "other"]
    assert facts[1]["rules"] == ["quote-differs"]


def test_a_damaged_store_does_not_stop_a_check(brief, home):
    (home / "review.sqlite3").write_bytes(b"not a database" * 100)
    done = quoteproof.check(brief)
    assert done.results.quotations[0].verdict == "confirmed"
    assert any("Downgrades" in warning for warning in done.warnings)

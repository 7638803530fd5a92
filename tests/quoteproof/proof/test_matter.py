"""One matter, from its first check to its audit, through the command and the real server."""

import json
import time

import pytest
import requests

from tests import builders
from tests.browser import LiveServer
from tests.quoteproof.proof.matters import MISQUOTED, RIGHT, misread, run, text_of, write


def stats(server, **headers):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(f"{server.url}/api/audit-stats", headers=headers, timeout=30)


def started(server):
    return f"/checks/{server.check(server.matter('Reyes'))['id']}"


def test_check_review_sign_edit_recheck_dispute_and_audit(server):
    brief = write(server.folder / "Reyes", [*RIGHT, MISQUOTED])
    misread(brief, "harlow.txt", "customer", "consumer")
    brief.write_bytes(builders.docx(RIGHT[0], RIGHT[1].replace("customer", "consumer"), MISQUOTED))
    assert run("check", brief).exit_code == 1

    at = started(server)
    assert server.api("POST", f"{at}/signoff", json={"who": "Signer"}).status_code == 409
    server.api("PUT", f"{at}/items/q3/decision", json={"action": "dismissed", "reason": "So in the slip opinion."})
    for blocker in server.api("GET", f"{at}/signoff").json()["blockers"]:
        server.api("PUT", f"{at}/table", json=blocker | {"status": "accepted"})

    at = started(server)
    signed = server.api("POST", f"{at}/signoff", json={"who": "Signer"}).json()["signed"]
    assert signed["root"] in text_of(server.api("GET", f"{at}/signoff/certificate").content)
    assert run("verify", brief.parent / "checked" / "brief.evidence.zip", "--digest", signed["root"]).exit_code == 0
    assert run("recheck").exit_code == 0

    brief.write_bytes(
        builders.docx(RIGHT[0], RIGHT[1].replace("customer", "consumer"), MISQUOTED.replace("shall", "may"))
    )
    rechecked = run("recheck")
    assert (rechecked.exit_code, "needs-reverification" in rechecked.output) == (1, True)

    disputed = server.api("POST", f"{started(server)}/items/q2/dispute", json={"reason": "Not the word."}).json()
    at = f"/checks/{server.follow(disputed['check'])['id']}"
    assert server.api("GET", f"{at}/results").json()["items"][0]["heading"] == "QUOTE DIFFERS"

    (entry,) = server.api("GET", f"{at}/audit").json()["entries"]
    assert run("audit", brief, "--right", entry["subject"], "--name", "Auditor").exit_code == 0

    shown = stats(server, Authorization=f"Bearer {server.token}").json()
    assert shown == json.loads(run("quality", "--json").output)
    assert (shown["versions"]["unsigned"], shown["audited_wrong"]["measured"]["size"]) == (1, 1)
    assert [each["facts"]["mistake"] for each in shown["errata"]] == ["false_verify"]


def test_the_figures_need_the_token(server):
    assert stats(server).status_code == 401


def test_an_erratum_on_a_confirmation_withdraws_it(server):
    write(server.folder / "Reyes", RIGHT)
    said = {"reason": "Another printing.", "check": started(server).split("/")[-1], "subject": "q1"}
    assert server.api("POST", "/errata", json=said).status_code == 201
    assert server.api("GET", f"{started(server)}/results").json()["items"][0]["heading"] == "QUOTE UNCONFIRMED"
    assert server.api("GET", "/errata/report").json()["errata"][0]["facts"]["mistake"] == "false_verify"


@pytest.mark.parametrize(
    "said", [{}, [], {"reason": " "}, {"reason": "x", "mistake": "big"}, {"reason": "x", "subject": "q1"}]
)
def test_a_faulty_erratum_is_refused_and_nothing_is_logged(server, said):
    assert server.api("POST", "/errata", json=said).status_code == 400
    assert run("errata").output == "Open escalations: none\nErrata: none\n"


def test_the_panes_own_copy_can_be_disputed_and_signed(server):
    brief = write(server.folder / "Reyes", RIGHT, accepted=True)
    at = f"/checks/{server.check(server.matter('Reyes'), data=brief.read_bytes())['id']}"
    assert server.api("GET", f"{at}/signoff/certificate").status_code == 404
    assert server.api("POST", f"{at}/items/q1/dispute", json={}).json()["outcome"] == "unchanged"
    signed = server.api("POST", f"{at}/signoff", json={"who": "Signer"}).json()
    assert signed["signed"]["standing"]["brief"] == str(brief)
    assert len(signed["exceptions"][-1]["lines"]) == 1


def test_options_are_kept_through_a_watched_save_after_a_restart(tmp_path):
    brief = write(tmp_path / "matters" / "Reyes", RIGHT)
    with LiveServer(tmp_path / "matters") as server:
        server.check(server.matter("Reyes"), only_problems=1)
    brief.write_bytes(builders.docx(*RIGHT, MISQUOTED))
    with LiveServer(tmp_path / "matters", watch=True) as server:
        for _ in range(300):
            if ran := server.state.jobs.latest(brief.parent, brief.name):
                break
            time.sleep(0.1)
        assert ran.switches.only_problems

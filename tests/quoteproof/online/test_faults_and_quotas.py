import logging
import time

import pytest
from click.testing import CliRunner

from parsers.errors import QuoteproofError
from quoteproof.cli import cli
from quoteproof.commands import citation_list
from quoteproof.online import options, response_cache
from quoteproof.online.options import ADDRESSES
from tests.quoteproof.online.services import ERROR_PAGE, TOKEN, Case
from tests.quoteproof.online.wire import DROP, HANG, TRICKLE, Response

EVERY_KIND = (
    "Okafor v. Brightline, 802 F.3d 55 (9th Cir. 2015); 42 U.S.C. § 1983; 29 C.F.R. § 1630.2; Acme Corp., B-422917; "
    "PMID 101; doi:10.5555/sound; NCT00000001."
)


def many(services, count):
    """A text that cites so many cases, which CourtListener alone holds."""
    services.cases += [Case(f"Harlow{n} v. Tidewater", f"50 F.4th {n}", "2022-06-01") for n in range(1, count + 1)]
    return " ".join(f"{case.name}, {case.cite} (4th Cir. 2022)." for case in services.cases)


def verdicts(listing):
    return [citation.existence.verdict for citation in listing.citations]


@pytest.mark.parametrize(
    "fault",
    [
        Response(200, ERROR_PAGE),
        Response(200, ""),
        Response(200, {"unexpected": True}),
        Response(200, b"\xff\xfe\x00garbage"),
        Response(200, "{", {"Content-Length": "500"}),
        Response(403, ERROR_PAGE),
        Response(429, ERROR_PAGE),
        Response(429, "", {"Retry-After": "7200"}),
        Response(504, ERROR_PAGE),
        Response(302, "", {"Location": "again"}),
        DROP,
    ],
    ids=lambda fault: f"{fault.status}-{str(fault.body)[:12]}",
)
def test_no_fault_becomes_a_verdict_or_is_cached(services, home, look_up, fault):
    services.configure(home, token=True)
    services.down = dict.fromkeys(ADDRESSES, fault)
    listing = look_up(EVERY_KIND)
    assert verdicts(listing) == ["source_unavailable"] * 7
    assert all(citation.existence.link.startswith("https://") for citation in listing.citations)
    assert not listing.has_errors
    assert "7 of 7 authorities could not be looked up" in listing.warnings[0]
    assert not list(home.glob("cache/online/*/*"))


def test_a_web_server_s_404_is_not_the_index_s(services, look_up):
    services.down = dict.fromkeys(ADDRESSES, Response(404, ERROR_PAGE))
    assert "not_found" not in verdicts(look_up(EVERY_KIND))


@pytest.mark.parametrize("fault", [HANG, TRICKLE], ids=["hang", "trickle"])
def test_every_call_has_a_time_out_and_bounded_retries(services, home, judged, fault):
    services.configure(home, timeout=0.08)
    services.down["clinicaltrials"] = fault
    assert judged("NCT00000001")[0] == "source_unavailable"
    assert len(services.requests) == 3


def test_a_passing_fault_is_retried(services, judged):
    services.studies["NCT00000001"] = "A Trial"
    services.faults["clinicaltrials"] += [Response(503), Response(429, ERROR_PAGE)]
    assert judged("NCT00000001")[0] == "verified"


def test_a_service_that_is_down_is_soon_left_alone(services, look_up):
    services.down["clinicaltrials"] = Response(500)
    assert set(verdicts(look_up("; ".join(f"NCT0000{n:04}" for n in range(30))))) == {"source_unavailable"}
    assert len(services.requests) == 6


def test_a_failed_batch_is_not_sent_again_one_by_one(services, home, look_up):
    services.configure(home, token=True)
    services.down["courtlistener"] = Response(200, ERROR_PAGE)
    assert set(verdicts(look_up(many(services, 30)))) == {"source_unavailable"}
    assert len(services.asked("courtlistener", "citation-lookup")) == 1
    assert len(services.asked("courtlistener")) < 8


def test_citations_are_batched_and_the_citation_quota_is_awaited(services, home, look_up):
    services.configure(home, token=True)
    assert set(verdicts(look_up(many(services, 260)))) == {"verified"}
    assert len(services.asked("courtlistener", "citation-lookup")) == 2
    assert services.slept >= 250


def test_a_429_that_names_its_time_only_in_the_body_is_honoured(services, home, look_up):
    services.configure(home, token=True)
    services.reports_usage, services.citations_per_minute, services.most_citations = False, 3, 4
    assert set(verdicts(look_up(many(services, 6)))) == {"verified"}
    sent = [request.query["text"].count(";") for request in services.asked("courtlistener", "citation-lookup")]
    assert sent == [6, 2, 2]


def test_the_request_quota_is_awaited_and_the_wait_is_shown(services, look_up):
    shown = []
    assert set(verdicts(look_up(many(services, 7), progress=shown.append))) == {"verified"}
    waits = [step for step in shown if "CourtListener's quota" in step.stage]
    assert waits[0].total == 61
    assert [step.done for step in waits] == list(range(61))


def test_a_check_that_runs_out_of_quota_resumes_where_it_stopped(services, look_up):
    text, services.per_day = many(services, 5), 3
    first = look_up(text)
    assert verdicts(first) == ["verified"] * 3 + ["source_unavailable"] * 2
    assert "about 24 hours" in first.warnings[0] or "about 25 hours" in first.warnings[0]
    assert services.slept < 60
    services.sleep(86_400)
    services.requests.clear()
    assert verdicts(look_up(text)) == ["verified"] * 5
    assert len(services.requests) == 2


def test_yesterday_s_misses_do_not_spend_today_s_quota(services, look_up, monkeypatch):
    text = "Penn v. Ames, 2021 WL 1 (D. Me. 2021)."
    look_up(text)
    later = time.time() + 2 * response_cache.DAY
    monkeypatch.setattr(response_cache.time, "time", lambda: later)
    assert (verdicts(look_up(text)), len(services.requests)) == (["unconfirmed"], 1)


def test_a_wait_can_be_cancelled(services, look_up):
    def cancel(step):
        if "quota" in step.stage:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        look_up(many(services, 7), progress=cancel)
    assert services.slept < 1


def test_answers_expire_and_a_damaged_one_is_asked_again(services, home, judged, monkeypatch):
    services.works["10.5555/sound"] = {"title": ["Ferries"]}
    first = judged("doi:10.5555/sound")[2]
    services.works["10.5555/sound"]["updated-by"] = [{"type": "retraction"}]
    assert judged("doi:10.5555/sound")[2] == first
    later = time.time() + response_cache.CHANGEABLE + 1
    monkeypatch.setattr(response_cache.time, "time", lambda: later)
    assert judged("doi:10.5555/sound")[0] == "retracted"
    for path in home.glob("cache/online/*/*"):
        path.write_bytes(b'{"when": 1')
    assert judged("doi:10.5555/sound")[0] == "retracted"


def test_only_citations_and_case_names_are_sent(services, home, look_up):
    services.configure(home, token=True)
    look_up(
        f"Our client Pumpernickel confessed “the zeppelin was mine.” {EVERY_KIND} Gossamer et al., Secrets, PMID 7."
    )
    sent = " ".join(request.raw for request in services.requests).lower()
    assert "okafor" in sent
    assert not any(word in sent for word in ("pumpernickel", "zeppelin", "confessed", "gossamer", "secrets", "acme"))


@pytest.mark.parametrize(
    "fault", [None, Response(401, {"detail": f"Bad token {TOKEN}"}), DROP], ids=["well", "401", "drop"]
)
def test_secrets_reach_only_their_own_service(services, home, caplog, fault):
    services.configure(home, token=True, ncbi_key="ncbi-secret")
    services.down = dict.fromkeys(ADDRESSES, fault)
    caplog.set_level(logging.DEBUG)
    ran = CliRunner().invoke(cli, ["cites", "-", "--json", "--online"], input=EVERY_KIND)
    kept = "".join(path.read_text("utf-8") for path in home.glob("cache/online/*/*"))
    assert '"existence"' in ran.output
    for secret, service in ((TOKEN, "courtlistener"), ("ncbi-secret", "pubmed")):
        assert secret not in ran.output + caplog.text + kept + repr(options.load())
        assert {request.service for request in services.requests if secret in str(request)} == {service}


def test_a_redirect_to_another_site_is_not_followed(services, home, judged):
    with type(services)() as elsewhere:
        services.configure(home, token=True)
        services.down["courtlistener"] = Response(307, "", {"Location": f"{elsewhere.address}/courtlistener/search/"})
        assert judged("Harlow v. Tidewater, 50 F.4th 1 (4th Cir. 2022).")[0] == "source_unavailable"
        assert not elsewhere.requests


def test_a_matter_s_folder_can_keep_it_offline_but_cannot_put_it_online(services, home, tmp_path):
    pack = citation_list.of_bytes("brief", b"NCT00000001", None)
    (tmp_path / "quoteproof.toml").write_text("[online]\nenabled = true")
    citation_list.listed(pack, tmp_path)
    services.configure(home, enabled=True)
    (tmp_path / "quoteproof.toml").write_text("[online]\nenabled = false")
    citation_list.listed(pack, tmp_path)
    assert not services.requests
    assert verdicts(citation_list.listed(pack, None)) == ["not_found"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[online]\ntokn = 'x'", "tokn"),
        ("[online]\ntimeout = 0", "timeout"),
        ("[online]\ncourtlistener_token = 'two words'", "copy it again"),
        ("[online.addresses]\nwestlaw = 'https://x.invalid'", "is no service"),
        ("[online.addresses]\ncourtlistener = 'http://x.invalid'", "https://"),
    ],
)
def test_a_wrong_setting_is_named(home, text, said):
    (home / "quoteproof.toml").write_text(text)
    with pytest.raises(QuoteproofError, match=said) as raised:
        options.load()
    assert "two words" not in str(raised.value)

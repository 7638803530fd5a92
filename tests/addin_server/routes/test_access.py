import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
import requests

from addin_server.app import create_app
from addin_server.routes.web import UPLOAD_BYTES
from quoteproof import QuoteproofError, pipeline
from quoteproof.output import items
from tests.browser import LiveServer
from tests.quoteproof import reyes


def api_routes(server):
    for rule in create_app(server.state).url_map.iter_rules():
        if rule.rule.startswith("/api/"):
            yield from ((method, rule.rule) for method in rule.methods - {"HEAD", "OPTIONS"})


def test_every_api_route_needs_the_token(server):
    routes = list(api_routes(server))
    assert len(routes) > 15
    for method, rule in routes:
        for headers in ({}, {"Authorization": "Bearer é"}, {"Cookie": f"token={server.token}"}):
            address = f"{server.url}{re.sub('<.*?>', '1', rule)}?token={server.token}"
            assert requests.request(method, address, headers=headers, timeout=30).status_code == 401, rule


def test_outside_the_api_there_are_only_the_program_s_files(server):
    rules = {rule.rule for rule in create_app(server.state).url_map.iter_rules() if not rule.rule.startswith("/api/")}
    assert rules == {"/", "/pane/", "/icons/<name>", "/static/<path:filename>"}
    for path in ("/", "/pane/", "/icons/icon-32.png", "/static/shared/api.js"):
        answer = requests.get(server.url + path, timeout=30)
        assert answer.status_code == 200
        assert server.token.encode() not in answer.content
        assert "'unsafe-inline'" not in answer.headers["Content-Security-Policy"]
        assert ("frame-ancestors" in answer.headers["Content-Security-Policy"]) == (path != "/pane/")
    assert requests.get(f"{server.url}/static/..%2Fapp.py", timeout=30).status_code == 404


def test_the_api_s_routes_are_documented(server):
    docs = "".join(path.read_text("utf-8") for path in (Path(__file__).parents[3] / "docs").glob("*.md"))
    docs = re.sub(r"/(?:[A-Z]+|\{\w+\})(?=[/`?])", "/*", docs.replace("/api/v1", ""))
    routes = {f"{method} {re.sub('<.*?>', '*', rule.removeprefix('/api/v1'))}" for method, rule in api_routes(server)}
    assert {route for route in routes if f"`{route}" not in docs} == set()


def test_foreign_hosts_and_origins_are_refused_even_with_the_token(server):
    """Only the headers are foreign: each request goes to this test's own server."""
    for headers in (
        {"Host": f"other.example:{server.port}"},
        {"Host": f"localhost.other.example:{server.port}"},
        {"Origin": "https://other.example"},
        {"Origin": f"http://localhost:{server.port + 1}"},
        {"Origin": "null"},
    ):
        answer = server.api("GET", "/status", headers=headers)
        assert answer.status_code == 403, headers
        assert "Access-Control-Allow-Origin" not in answer.headers
    assert server.api("GET", "/status", headers={"Origin": server.url}).status_code == 200


def test_no_name_leads_out_of_the_matter(server, matter, tmp_path):
    before = set(tmp_path.rglob("*"))
    for name in ("../x", "..\\x", "..", "C:x", ".x", "nul", "a\x00b", "x" * 300):
        assert server.api("POST", "/matters", json={"name": name}).status_code == 400, name
        for method, route in (("PUT", "sources/{}.pdf"), ("PUT", "briefs/{}.docx"), ("POST", "briefs/{}.docx/checks")):
            answer = server.api(method, f"/matters/{matter}/{route.format(quote(name, safe=''))}", data=b"x")
            assert answer.status_code in (400, 404), (name, route)
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege on Windows")
def test_links_out_of_the_matter_are_not_followed(server, tmp_path):
    outside = reyes.write(tmp_path / "outside")
    (server.folder / "Linked").symlink_to(outside.parent)
    (server.folder / "Own").mkdir()
    for name, target in (("brief.docx", outside), ("sources", outside.parent), ("checked", outside.parent)):
        (server.folder / "Own" / name).symlink_to(target)
    (own,) = server.api("GET", "/matters").json()["matters"]
    assert (own["briefs"], own["sources"]) == ([], [])
    assert server.api("POST", "/matters", json={"name": "Linked"}).status_code == 400
    assert server.api("POST", f"/matters/{own['id']}/briefs/brief.docx/checks").status_code == 404
    assert server.api("POST", f"/matters/{own['id']}/briefs/brief.docx/checks", data=b"x").status_code == 400
    assert server.api("PUT", f"/matters/{own['id']}/sources/a.pdf", data=b"x").status_code == 400
    brief = reyes.write(server.folder / "Reyes")
    (brief.parent / "linked.pdf").symlink_to(outside.parent / "sources/okafor.pdf")
    refusal = server.api("POST", f"/matters/{server.matter('Reyes')}/briefs/brief.docx/checks").json()
    assert refusal["error"].startswith("linked.pdf lies outside the matter")
    assert sorted(path.name for path in outside.parent.iterdir()) == ["brief.docx", "sources"]


def test_uploads_and_json_are_capped(server, matter):
    declared = {"Content-Length": str(UPLOAD_BYTES + 1)}
    with requests.Session() as session:
        request = requests.Request("PUT", f"{server.url}/api/v1/matters/{matter}/sources/big.pdf").prepare()
        request.headers.update(declared | {"Authorization": f"Bearer {server.token}"})
        assert session.send(request, timeout=30).status_code == 413
    assert server.api("POST", "/matters", json={"name": "x" * 70_000}).status_code == 413
    assert server.api("POST", "/matters", data=iter([b" " * 70_000])).status_code == 413
    assert not (server.folder / "Reyes/sources/big.pdf").exists()


def test_a_fault_is_logged_without_the_document_s_text(server, matter, monkeypatch, caplog, capfd):
    check = server.check(matter)

    def fail(*_, **__):
        raise ValueError(reyes.DIFFERS)

    monkeypatch.setattr(items, "items", fail)
    monkeypatch.setattr(pipeline, "check", fail)
    answer = server.api("GET", f"/checks/{check['id']}/results")
    failed = server.check(matter)
    assert (answer.status_code, failed["state"]) == (500, "failed")
    logged = caplog.text + "".join(capfd.readouterr()) + answer.text + failed["error"]
    assert "ValueError in /api/v1/checks/<check>/results" in logged
    assert "Damages" not in logged
    assert "Reyes" not in logged


def test_it_serves_tls_with_the_installation_s_certificate_on_loopback_only(tmp_path):
    with LiveServer(tmp_path, tls=True) as secure:
        assert secure.url.startswith("https://localhost:")
        assert secure.api("GET", "/status").json()["folder"] == str(tmp_path.resolve())
        assert secure.addresses in (["127.0.0.1"], ["127.0.0.1", "::1"])


def test_a_port_that_is_taken_is_a_clear_error(server):
    second = LiveServer(server.folder)
    second.port = server.port
    with pytest.raises(QuoteproofError, match=r"in use.*--port"):
        second.start()


def test_the_command_prints_an_address_that_works(tmp_path):
    command = [sys.executable, "-m", "quoteproof", "serve", tmp_path, "--http", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            origin, token = re.fullmatch(
                r"Open (http://localhost:\d+)/#token=(\S+)\n", process.stdout.readline()
            ).groups()
            answer = requests.get(f"{origin}/api/v1/status", headers={"Authorization": f"Bearer {token}"}, timeout=30)
            assert answer.json()["watching"] is True
        finally:
            process.terminate()
    assert process.returncode == 0 or sys.platform == "win32"

import io
import time
import zipfile

import quoteproof
from quoteproof.reading import readers
from tests import builders
from tests.browser import LiveServer
from tests.quoteproof import reyes


def eventually(found):
    deadline = time.monotonic() + 60
    while not (value := found()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


def comments_in(data):
    return zipfile.ZipFile(io.BytesIO(data)).read("word/comments.xml").decode()


def results(server, check):
    return server.api("GET", f"/checks/{check['id']}/results").json()


def test_a_matter_is_made_filled_and_checked_as_the_library_would(server):
    matter = server.api("POST", "/matters", json={"name": "Muñoz & Co."}).json()["id"]
    server.api("PUT", f"/matters/{matter}/sources/okafor.pdf", data=reyes.OKAFOR)
    server.api("PUT", f"/matters/{matter}/briefs/brief.docx", data=builders.docx(*reyes.PARAGRAPHS))
    found = results(server, server.check(matter))
    assert found["counts"] == {
        "problems": 2,
        "undecided": 2,
        "unchecked": 1,
        "confirmed": 3,
        "accepted": 0,
        "dismissed": 0,
    }
    assert {comment["subject"] for comment in found["comments"]} <= {item["subject"] for item in found["items"]}
    first = found["items"][0]
    assert (first["before"], first["after"]) == ("The rule is that “", "”")
    (paragraph, start), (_, end) = first["place"]
    assert found["paragraphs"][paragraph]["text"][start:end] == first["text"]
    folder = server.folder / "Muñoz & Co"
    written = quoteproof.load_results(folder / "checked/brief.results.json")
    assert written.quotations == quoteproof.check(folder / "brief.docx", write=False).results.quotations


def test_an_upload_never_replaces_a_file(server, matter):
    def put(route, data):
        return server.api("PUT", f"/matters/{matter}/{route}", data=data).json()

    assert put("sources/okafor.pdf", reyes.OKAFOR) == {"name": "okafor.pdf"}
    assert put("sources/okafor.pdf", reyes.VANCE) == {"name": "okafor (2).pdf"}
    assert put("briefs/brief.checked.docx", builders.docx("Later.")) == {"name": "brief (2).docx"}
    assert "is empty" in put("sources/empty.pdf", b"")["error"]
    assert "add a PDF" in put("sources/photo.heic", b"x")["error"]
    assert (server.folder / "Reyes/sources/okafor.pdf").read_bytes() == reyes.OKAFOR


def test_the_pane_s_document_shares_sources_and_decisions_and_never_replaces_the_file(server, matter):
    brief = server.folder / "Reyes/brief.docx"
    before, check = brief.read_bytes(), server.check(matter)
    subject = results(server, check)["items"][0]["subject"]
    server.api("PUT", f"/checks/{check['id']}/items/{subject}/decision", json={"action": "accepted", "who": "A"})
    sent = server.check(matter, data=builders.docx("New.", reyes.RIGHT, reyes.DIFFERS))
    again = server.follow(server.api("POST", f"/checks/{sent['id']}/again").json())
    assert again["from_word"]
    assert [item["decision"] and item["decision"]["who"] for item in results(server, again)["items"]] == ["A", None]
    assert brief.read_bytes() == before


def test_a_check_shows_progress_and_can_be_cancelled(server, matter, gate):
    running, queued = (server.api("POST", f"/matters/{matter}/briefs/brief.docx/checks").json()["id"] for _ in "12")
    eventually(lambda: server.api("GET", f"/checks/{running}").json()["total"] == 12)
    assert server.api("GET", f"/checks/{queued}").json()["state"] == "queued"
    assert server.api("GET", f"/checks/{running}/results").status_code == 409
    assert [server.api("DELETE", f"/checks/{each}").json()["state"] for each in (queued, running)] == ["cancelled"] * 2
    server.state.jobs.close()
    assert not (server.folder / "Reyes/checked").exists()
    gate.set()
    assert server.check(matter)["state"] == "done"


def test_sources_stay_warm(server, matter, monkeypatch):
    server.check(matter)
    monkeypatch.setattr(readers, "read_sources", None)
    monkeypatch.setattr("quoteproof.reading.cache.sources", None)
    assert server.check(matter)["state"] == "done"


def test_bad_requests_are_answered_in_words(server, matter):
    failed = server.check(matter, data=b"not a Word file")
    assert (failed["state"], failed["error"][:12]) == ("failed", "brief.docx: ")
    check = f"/checks/{server.check(matter)['id']}"
    for method, path, body, status in (
        ("GET", "/checks/gone", None, 404),
        ("GET", "/matters/gone", None, 404),
        ("GET", f"{check}/items/q999/pages", None, 404),
        ("GET", f"{check}/items/q1/pages?sheet=x", None, 400),
        ("GET", f"{check}/sources/0/sheets/99", None, 404),
        ("GET", f"{check}/sources/9/sheets/1", None, 404),
        ("PUT", f"{check}/items/q1/decision", {"action": "dismissed"}, 400),
        ("PUT", f"{check}/items/q1/decision", {"action": "forgotten"}, 400),
        (
            "PUT",
            f"{check}/table",
            {"authority": "Vance v. Orr, 880 F.4th 12", "status": "accepted", "file": "../x"},
            404,
        ),
    ):
        answer = server.api(method, path, json=body)
        assert (answer.status_code, answer.json()["error"][-1]) == (status, "."), path


def test_a_decision_reaches_the_download_and_the_files_in_the_folder(server, matter):
    check = server.check(matter)
    subject, said = results(server, check)["items"][0]["subject"], {"action": "dismissed", "reason": "See errata."}
    answer = server.api("PUT", f"/checks/{check['id']}/items/{subject}/decision", json=said | {"who": "A"}).json()
    assert (answer["items"][0]["heading"], answer["counts"]["undecided"]) == ("QUOTE DIFFERS", 1)
    assert "See errata." in comments_in(server.api("GET", f"/checks/{check['id']}/copy").content)
    eventually(lambda: b"See errata." in (server.folder / "Reyes/checked/brief.report.html").read_bytes())
    assert "See errata." in comments_in((server.folder / "Reyes/checked/brief.checked.docx").read_bytes())


def test_comments_are_never_put_on_a_later_draft(server, matter):
    check = server.check(matter)
    reyes.write(server.folder / "Reyes", ["Another text."])
    assert "has changed since this check" in server.api("GET", f"/checks/{check['id']}/copy").json()["error"]


def test_a_served_folder_is_watched(tmp_path):
    with LiveServer(tmp_path, watch=True) as server:
        reyes.write(tmp_path / "Reyes")
        matter = server.matter("Reyes")
        check = eventually(lambda: server.api("GET", f"/matters/{matter}").json()["briefs"][0]["check"])
        assert server.follow(check)["state"] == "done"
    assert (tmp_path / "Reyes/checked/brief.checked.docx").exists()

"""A matter's files, drafts and documents, through the API."""

import io
import zipfile
from pathlib import Path

import pytest

from tests import builders
from tests.quoteproof import reyes

MENDED = [line.replace("shall", "may") for line in reyes.PARAGRAPHS]


@pytest.fixture
def call(server, matter):
    def answer(method, route, status=200, data=None, json=None, **query):
        said = server.api(method, route.replace("~", f"/matters/{matter}"), data=data, json=json, params=query)
        assert said.status_code == status, said.text
        return said.json() if "json" in said.headers["Content-Type"] else said.content

    return answer


def roles(call, **query):
    return {each["path"]: each["role"] for each in call("GET", "~/files", **query)["files"]}


def test_the_list_gives_each_brief_s_standing_and_options_after_a_restart(server, matter, call):
    assert call("GET", "~")["briefs"][0]["summary"]["state"] == "not-checked"
    server.check(matter, only_problems=1, all_comments=1)
    server.stop()
    server.start()
    assert call("GET", "~")["briefs"][0]["summary"]["text"] == "2 problems to review"
    again = server.check(matter, remembered=1, all_comments=0)["switches"]
    assert (again["only_problems"], again["all_comments"]) == (True, False)
    assert not server.check(matter)["switches"]["only_problems"]


def test_a_document_saved_under_another_name_is_known(server, matter, call):
    server.check(matter, only_problems=1)
    found = call("POST", "/drafts", data=builders.docx(*MENDED), name="Final.docx")["draft"]
    assert (found["certainty"], found["matter"], found["brief"]) == ("same", matter, "brief.docx")
    assert found["options"]["only_problems"]
    assert call("POST", "/drafts", data=builders.docx("A letter about fees.")) == {"draft": None}


def test_a_new_matter_never_joins_one_of_its_name(server, matter, call):
    assert "already a matter" in call("POST", "/matters", 409, json={"name": "reyes", "new": True})["error"]
    assert call("POST", "/matters", json={"name": "Reyes"})["id"] == matter


def test_a_brief_at_the_top_does_not_take_other_matters_files(server, matter, call):
    other = call("POST", "/matters", json={"name": "Lund", "new": True})["id"]
    call("PUT", f"/matters/{other}/files/vance.pdf", data=reyes.VANCE)
    (server.folder / "Made by hand").mkdir()
    (server.folder / "Made by hand/okafor.pdf").write_bytes(reyes.OKAFOR)
    (server.folder / "stray.docx").write_bytes(builders.docx(*reyes.PARAGRAPHS))
    assert call("GET", f"/matters/{server.matter('matters')}")["sources"] == []


def test_the_sample_is_never_written_into_someone_s_folder(server, call):
    (server.folder / "Sample matter").mkdir()
    assert [call("POST", "/sample")["name"] for _ in "12"] == ["Sample matter (2)"] * 2


@pytest.mark.parametrize("name", ["brief.docx", "brief.checked.docx", "brief (2).checked (1).docx"])
def test_a_draft_takes_its_brief_s_place_and_the_old_one_can_be_put_back(server, matter, call, name):
    brief = server.folder / "Reyes/brief.docx"
    first, second = brief.read_bytes(), builders.docx(*MENDED)
    server.check(matter)
    taken = call("PUT", f"~/files/{name}", data=second, source=1)
    assert (taken["taken"], taken["path"], brief.read_bytes()) == ("draft", "brief.docx", second)
    call("POST", f"~/removed/{taken['replaced']['id']}")
    assert brief.read_bytes() == first
    (kept,) = call("GET", "~/files")["removed"]
    call("POST", f"~/removed/{kept['id']}")
    assert brief.read_bytes() == second


def test_another_text_of_the_same_name_is_asked_about(server, matter, call):
    server.check(matter)
    other = builders.docx("The motion for fees should be denied.")
    assert call("PUT", "~/files/brief.docx", data=other)["taken"] == "question"
    assert call("PUT", "~/files/brief.docx", data=other, same=0)["path"] == "brief (2).docx"


def test_files_are_listed_viewed_replaced_removed_and_given_a_role(server, matter, call):
    held = io.BytesIO()
    with zipfile.ZipFile(held, "w") as archive:
        archive.writestr("notes.txt", "Call the client about the hearing on Monday, and bring the file.")
    call("PUT", "~/files/batch.zip", data=held.getvalue())
    call("PUT", "~/files/v.pdf", data=reyes.VANCE, under="Cases")
    assert roles(call, check=server.check(matter)["id"]) == {
        "brief.docx": "brief",
        "sources/batch.zip/notes.txt": "unused",
        "sources/okafor.pdf": "source",
        "sources/Cases/v.pdf": "source",
    }
    assert "Call the client" in call("GET", "~/file/pages", path="sources/batch.zip/notes.txt")["excerpt"][0]["text"]
    image = call("GET", "~/file/pages", path="sources/okafor.pdf")["sheets"][0]["image"]
    assert call("GET", image.removeprefix("/api/v1")).startswith(b"\xff\xd8")
    call("PUT", "~/file", data=reyes.VANCE, path="sources/okafor.pdf", name="other.pdf")
    assert call("GET", "~/file", path="sources/okafor.pdf") == reyes.VANCE
    call("DELETE", "~/file", path="sources/batch.zip")
    call("PUT", "~/file/role", json={"chosen": "opposing_brief"}, path="sources/Cases/v.pdf")
    assert roles(call) == {"brief.docx": "brief", "v.pdf": "brief", "sources/okafor.pdf": "source"}
    assert [each["path"] for each in call("GET", "~/files")["removed"]] == ["sources/batch.zip", "sources/okafor.pdf"]


@pytest.mark.parametrize("path", ["", "..", "../other.txt", "sources/../../other.txt", "checked/brief.results.json"])
def test_only_a_matter_s_own_files_can_be_named(server, matter, call, path):
    (server.folder / "other.txt").write_text("Another client's.")
    for method in ("GET", "DELETE"):
        call(method, "~/file", 404, path=path)


def test_firm_matches_are_accepted_together_unless_a_file_has_changed(server, matter, call):
    table, source = f"/checks/{server.check(matter)['id']}/table", server.folder / "Reyes/sources/okafor.pdf"
    assert [row["firm"] for row in call("GET", table)["rows"]] == [True, False]
    source.write_bytes(reyes.VANCE)
    call("POST", f"{table}/firm", 409)
    source.write_bytes(reyes.OKAFOR)
    assert [row["status"] for row in call("POST", f"{table}/firm")["rows"]] == ["accepted", "no_source_found"]


def test_why_the_pull_list_and_the_binder(server, matter, call):
    check = f"/checks/{server.check(matter)['id']}"
    sections = {each["title"]: each["lines"] for each in call("GET", f"{check}/items/q2/why")["sections"]}
    assert sections["File"][0] == "okafor.pdf"
    assert "Vance v. Orr, 880 F.4th 12" in call("GET", f"{check}/pull-list")["text"]
    assert call("GET", f"{check}/binder", whole=1).startswith(b"%PDF")
    assert Path(call("POST", f"{check}/binder")["path"]) == server.folder / "Reyes/checked/brief.binder.pdf"


def test_copies_are_made_of_the_document_as_it_is_sent(server, matter, call):
    server.check(matter)
    saved = call("POST", "~/briefs/brief.docx/copies/commented", data=builders.docx("A later edit.", *MENDED))
    commented = Path(saved["path"]).read_bytes()
    assert b"A later edit." in zipfile.ZipFile(io.BytesIO(commented)).read("word/document.xml")
    clean = call("POST", "~/briefs/brief.docx/copies/clean", data=commented)
    assert (Path(clean["path"]), clean["removed"]) == (server.folder / "Reyes/checked/brief.clean.docx", 6)

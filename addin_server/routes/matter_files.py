"""Routes for matters and their files."""

from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec
from flask import Blueprint, Response

from addin_server.routes.web import UPLOAD_BYTES, body, flag, job, reply, server_state, upload
from addin_server.state.jobs import Switches
from addin_server.state.matters import printable
from parsers.errors import QuoteproofError
from quoteproof import online
from quoteproof.matter import commented_copies, folders
from quoteproof.matter.paths import locate
from quoteproof.reading.file_names import SOURCE_SUFFIXES
from quoteproof.store import decisions

blueprint = Blueprint("matters", __name__)


class _NewMatter(msgspec.Struct):
    name: str


@blueprint.get("/status")
def status() -> Response:
    return reply(
        {
            "version": version("quoteproof"),
            "folder": printable(str(server_state().matters.root)),
            "watching": server_state().watching,
            "reviewer": decisions.reviewer(),
            "upload_bytes": UPLOAD_BYTES,
            "source_suffixes": SOURCE_SUFFIXES,
        }
    )


@blueprint.get("/matters")
def matters() -> Response:
    return reply({"matters": [_described(folder) for folder in server_state().matters.folders()]})


@blueprint.post("/matters")
def create() -> Response:
    return reply(_described(server_state().matters.create(body(_NewMatter).name)))


@blueprint.get("/matters/<matter>")
def one(matter: str) -> Response:
    return reply(_described(server_state().matters.folder(matter)))


@blueprint.put("/matters/<matter>/sources/<name>")
def add_source(matter: str, name: str) -> Response:
    known = server_state().matters
    return reply({"name": known.add_source(known.folder(matter), name, upload()).name})


@blueprint.put("/matters/<matter>/briefs/<name>")
def add_brief(matter: str, name: str) -> Response:
    known = server_state().matters
    return reply({"name": known.add_brief(known.folder(matter), name, upload()).name})


@blueprint.post("/matters/<matter>/briefs/<name>/checks")
def start(matter: str, name: str) -> Response:
    known, data = server_state().matters, upload()
    folder = known.folder(matter)
    brief = known.from_word(folder, name) if data else known.brief(folder, name)
    return _started(brief, data or None)


@blueprint.post("/checks/<check>/again")
def again(check: str) -> Response:
    ran, known = job(check), server_state().matters
    if commented_copies.is_copy(ran.brief.name):
        return _started(known.contained(ran.brief))
    sent = ran.brief.parent != ran.folder
    return _started((known.from_word if sent else known.brief)(ran.folder, printable(ran.brief.name)))


def _started(brief: Path, data: bytes | None = None) -> Response:
    switches = Switches(bool(flag("only_problems")), bool(flag("support")), flag("online"))
    return reply(server_state().described(server_state().jobs.start(brief, switches, data)), 202)


def _described(folder: Path) -> dict[str, object]:
    """A document that the pane sent is listed too, so that the station can show its check."""
    checks = {path.name: None for path in folders.briefs(folder)} | {
        ran.brief.name: server_state().described(ran)
        for ran in server_state().jobs.of(folder)
        if ran.brief.is_file() or not ran.ended.is_set()
    }
    networked = False
    with suppress(QuoteproofError):  # bad settings are reported by the check
        networked = online.enabled(locate(folder / "~.docx"))
    return {
        "id": server_state().matters.id(folder),
        "name": server_state().matters.name(folder),
        "folder": printable(str(folder)),
        "briefs": [{"name": printable(name), "check": check} for name, check in checks.items()],
        "sources": server_state().matters.sources(folder),
        "online": networked,
    }

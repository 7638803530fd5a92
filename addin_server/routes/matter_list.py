"""Serves the list of matters, makes new ones, and says which one a document belongs to."""

from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec
from flask import Blueprint, Response, request

from addin_server.routes.web import UPLOAD_BYTES, body, reply, server_state, upload
from addin_server.state.matters import FROM_WORD
from addin_server.state.names import word_file
from parsers.errors import QuoteproofError
from quoteproof import online
from quoteproof.files import legible
from quoteproof.matter import choices
from quoteproof.matter.paths import TABLE, locate
from quoteproof.reading.file_names import SOURCE_SUFFIXES
from quoteproof.store import database, decisions, drafts, options

blueprint = Blueprint("matters", __name__)


class _NewMatter(msgspec.Struct):
    name: str
    new: bool = False


@blueprint.get("/status")
def status() -> Response:
    """Returns what a screen needs to know of this installation."""
    return reply(
        {
            "version": version("quoteproof"),
            "folder": legible(str(server_state().matters.root)),
            "watching": server_state().watching,
            "reviewer": decisions.reviewer(),
            "upload_bytes": UPLOAD_BYTES,
            "source_suffixes": SOURCE_SUFFIXES,
        }
    )


@blueprint.get("/matters")
def matters() -> Response:
    """Returns every matter."""
    return reply({"matters": [_described(folder) for folder in server_state().matters.folders()]})


@blueprint.post("/matters")
def create() -> Response:
    """Makes a matter, or finds the one of that name."""
    wanted = body(_NewMatter)
    return reply(_described(server_state().matters.create(wanted.name, new=wanted.new)))


@blueprint.post("/sample")
def sample() -> Response:
    """Makes the sample matter, or finds it."""
    return reply(_described(server_state().matters.sample().parent))


@blueprint.get("/matters/<matter>")
def one(matter: str) -> Response:
    """Returns one matter."""
    return reply(_described(server_state().matters.folder(matter)))


@blueprint.post("/drafts")
def whose() -> Response:
    """Returns the known brief that a document is a draft of, and records nothing."""
    known = server_state().matters
    kin = drafts.whose(upload(), word_file(request.args.get("name", "brief.docx")))
    if kin is None or not (kin.folder.is_dir() and kin.folder.resolve().is_relative_to(known.root)):
        return reply({"draft": None})
    found = {
        "certainty": kin.certainty,
        "matter": known.id(kin.folder),
        "matter_name": known.name(kin.folder),
        "brief": Path(kin.file).name,
        "why": kin.why,
        "options": options.recalled(Path(kin.file)),
    }
    return reply({"draft": found})


def _described(folder: Path) -> dict[str, object]:
    """Returns a matter as the API gives it, with each brief's latest check and its standing."""
    state = server_state()
    ran = {
        legible(job.brief.name): job for job in state.jobs.of(folder) if job.brief.is_file() or not job.ended.is_set()
    }
    briefs = state.matters.briefs(folder)
    # A file that is no longer taken for a brief is left out, though a check of it is remembered.
    briefs |= {name: job.brief for name, job in ran.items() if name in briefs or job.brief.parent != folder}
    sources = state.matters.sources(folder)
    standings = state.standings.of(folder, list(briefs.values()), sources.values())
    networked = False
    with suppress(QuoteproofError):  # bad settings are reported by the check
        networked = online.enabled(locate(folder / "~.docx"))
    return {
        "id": state.matters.id(folder),
        "name": state.matters.name(folder),
        "folder": legible(str(folder)),
        "briefs": [
            {
                "name": name,
                "check": state.described(ran[name]) if name in ran else None,
                "summary": summary,
                "from_word": path.parent.name == FROM_WORD,
            }
            for (name, path), summary in zip(briefs.items(), standings, strict=True)
        ],
        "sources": list(sources),
        "online": networked,
        "revision": "-".join(map(_stamp, (database.path(), folder / TABLE, folder / choices.NAME))),
    }


def _stamp(path: Path) -> str:
    try:
        return f"{path.stat().st_mtime_ns:x}"
    except OSError:
        return ""

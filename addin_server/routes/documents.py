"""Serves the documents that are made from a check: commented and clean copies, the report and the binder."""

from pathlib import Path

from flask import Blueprint, Response
from werkzeug.exceptions import BadRequest, Conflict

from addin_server.routes.web import begin, download, finished, flag, job, reply, server_state, upload
from addin_server.state.names import inside, numbered, word_file
from parsers.formats.word import comments
from quoteproof import files
from quoteproof.matter import briefs
from quoteproof.matter.paths import OUTPUT
from quoteproof.output import copies, report, writing
from quoteproof.output.check import Check
from quoteproof.reading.own_files import is_binder

blueprint = Blueprint("documents", __name__)


@blueprint.get("/checks/<check>/copy")
def copy(check: str) -> Response:
    """Returns the commented copy, with the decisions that stand now."""
    done = finished(check)
    data = copies.commented(done, **job(check).commenting)
    return download(data, f"{done.matter.stem}.checked{done.matter.brief.suffix}")


@blueprint.post("/matters/<matter>/briefs/<name>/copies/commented")
def save_commented(matter: str, name: str) -> Response:
    """Checks the document in the request, and saves its commented copy in the matter."""
    known = server_state().matters
    ran = begin(known.from_word(known.folder(matter), name), _document())
    ran.ended.wait()
    if ran.failure:
        raise ran.failure
    if ran.check is None or ran.check.checked_copy is None:
        raise Conflict("The check was cancelled, so no copy was saved.")
    return reply(_saved(ran.check.checked_copy) | {"check": server_state().described(ran)})


@blueprint.post("/matters/<matter>/briefs/<name>/copies/clean")
def save_clean(matter: str, name: str) -> Response:
    """Saves the document in the request without our comments."""
    known = server_state().matters
    folder = known.folder(matter)
    beside = inside(folder / OUTPUT, folder) / word_file(name)
    with briefs.naming(beside):
        cleaned = comments.clean(_document())
    with known.writing:
        saved = writing.save_cleaned(beside, cleaned)
    return reply(_saved(saved.path) | {"removed": saved.removed, "remaining": saved.remaining})


@blueprint.get("/checks/<check>/report")
def report_page(check: str) -> Response:
    """Returns the report, with pictures beside the open problems or beside everything."""
    done = finished(check)
    page = report.render(
        done.matter,
        done.pack,
        done.results,
        pictures=bool(flag("pictures")),
        problem_pictures=True,
        changes=done.changes,
        question=done.question,
    )
    return download(page, done.matter.report.name)


@blueprint.get("/checks/<check>/binder")
def binder(check: str) -> Response:
    """Returns the binder."""
    done = finished(check)
    return download(_binder(done), f"{done.matter.stem}.binder.pdf")


@blueprint.post("/checks/<check>/binder")
def save_binder(check: str) -> Response:
    """Saves the binder in the matter, over nothing but an earlier binder."""
    done = finished(check)
    names = numbered(done.matter.out / f"{done.matter.stem}.binder.pdf")
    path = next(name for name in names if not name.exists() or is_binder(files.read(name)))
    files.save(path, _binder(done))
    return reply(_saved(path))


def _binder(done: Check) -> bytes:
    from quoteproof.output.binder import assembly

    return assembly.make(done, whole=bool(flag("whole")), verdicts=bool(flag("verdicts"))).data


def _document() -> bytes:
    if data := upload():
        return data
    raise BadRequest("Send the document as the request's body.")


def _saved(path: Path) -> dict[str, object]:
    return {"name": files.legible(path.name), "path": files.legible(str(path))}

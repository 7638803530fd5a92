"""Serves a matter's files: adding, listing, viewing, replacing and removing them, and saying what each is."""

import hashlib
from pathlib import Path

import msgspec
from flask import Blueprint, Response, request, url_for
from werkzeug.exceptions import BadRequest, NotFound

from addin_server.routes.web import body, download, finished, flag, number, reply, server_state, upload
from addin_server.state import intake, inventory, removals
from parsers.formats.pdf.pictures import Picture
from quoteproof.files import legible
from quoteproof.matter import briefs
from quoteproof.matter.choices import Chosen
from quoteproof.output import marks
from quoteproof.reading.shelf import source_bytes

blueprint = Blueprint("files", __name__)

_OPENING = 3000
"""So many characters stand for the first page of a file that has no pages."""


class _Choice(msgspec.Struct):
    chosen: Chosen | None


@blueprint.put("/matters/<matter>/sources/<name>")
def add_source(matter: str, name: str) -> Response:
    """Stores a source."""
    return reply({"name": server_state().matters.add_source(_folder(matter), name, upload()).name})


@blueprint.put("/matters/<matter>/briefs/<name>")
def add_brief(matter: str, name: str) -> Response:
    """Stores a brief beside any other of its name."""
    return reply({"name": server_state().matters.add_brief(_folder(matter), name, upload()).name})


@blueprint.get("/matters/<matter>/files")
def listed(matter: str) -> Response:
    """Returns a matter's files, and those that can be put back."""
    folder = _folder(matter)
    check = finished(request.args["check"]) if request.args.get("check") else None
    if check and check.matter.folder != folder:
        raise BadRequest("That check is of another matter.")
    return reply({"files": inventory.listed(folder, check), "removed": removals.listed(folder)})


@blueprint.put("/matters/<matter>/files/<name>")
def add(matter: str, name: str) -> Response:
    """Stores a file as whatever it is: a source, a brief or a next draft."""
    known, folder, under = server_state().matters, _folder(matter), request.args.get("under", "")
    return reply(
        intake.take(known, folder, name, upload(), under=under, source=bool(flag("source")), same=flag("same"))
    )


@blueprint.get("/matters/<matter>/file")
def fetch(matter: str) -> Response:
    """Returns a file to download."""
    path, member = _named(matter)
    return download(_bytes(path, member), Path(member or path).name)


@blueprint.put("/matters/<matter>/file")
def replace(matter: str) -> Response:
    """Puts a file in another's place, and keeps the old one."""
    name = request.args.get("name", "")
    return reply(intake.replace(server_state().matters, _folder(matter), _whole_file(matter), name, upload()))


@blueprint.delete("/matters/<matter>/file")
def remove(matter: str) -> Response:
    """Takes a file out of the matter, and keeps it."""
    with server_state().matters.writing:
        return reply(removals.remove(_folder(matter), _whole_file(matter)))


@blueprint.post("/matters/<matter>/removed/<removal>")
def restore(matter: str, removal: str) -> Response:
    """Puts a removed file back."""
    folder = _folder(matter)
    with server_state().matters.writing:
        return reply({"path": legible(removals.restore(folder, removal).relative_to(folder).as_posix())})


@blueprint.put("/matters/<matter>/file/role")
def choose(matter: str) -> Response:
    """Records what a person says that a file is."""
    path, member = _named(matter)
    if member:
        raise BadRequest("That file is inside a zip; take it out, and add it by itself.")
    return reply({"path": intake.choose(server_state().matters, _folder(matter), path, body(_Choice).chosen)})


@blueprint.get("/matters/<matter>/file/pages")
def file_pages(matter: str) -> Response:
    """Returns a page of a file, or the opening words of one that has no pages."""
    path, member = _named(matter)
    name, (digest, drawn) = request.args["path"], _drawn(path, member, number("sheet") or 1)
    sheets = [
        {
            "sheet": picture.sheet,
            "label": "",
            "width": picture.width,
            "height": picture.height,
            # The digest gives a replaced file's picture a new address.
            "image": url_for(".file_sheet", matter=matter, sheet=picture.sheet, path=name, version=digest[:12]),
            "boxes": [],
        }
        for picture in drawn
    ]
    notice, text = ("", "") if drawn else _opening(path, member)
    return reply(
        {
            "source": name,
            "sheet_count": drawn[0].sheet_count if drawn else 0,
            "notice": notice,
            "sheets": sheets,
            "excerpt": marks.pieces(text, ()),
        }
    )


@blueprint.get("/matters/<matter>/file/sheets/<int:sheet>")
def file_sheet(matter: str, sheet: int) -> Response:
    """Returns the picture of one sheet of a file."""
    for picture in _drawn(*_named(matter), sheet)[1]:
        return Response(picture.jpeg, mimetype="image/jpeg")
    raise NotFound("There is no such page.")


def _folder(matter: str) -> Path:
    return server_state().matters.folder(matter)


def _named(matter: str) -> tuple[Path, str]:
    return inventory.find(_folder(matter), request.args.get("path", ""))


def _whole_file(matter: str) -> Path:
    path, member = _named(matter)
    if member or not path.is_file():
        raise BadRequest("Only a whole file can be replaced or removed here, and not a folder or part of a zip.")
    return path


def _bytes(path: Path, member: str) -> bytes:
    with briefs.naming(path):
        return source_bytes(path.parent, f"{path.name}/{member}".rstrip("/"))


def _drawn(path: Path, member: str, sheet: int) -> tuple[str, list[Picture]]:
    """Returns a file's digest, and the picture of a sheet if it is a PDF that has one."""
    data = _bytes(path, member)
    digest = hashlib.sha256(data).hexdigest()
    with briefs.naming(path):
        return digest, server_state().page_pictures.draw_file(digest, lambda: data, [sheet])


def _opening(path: Path, member: str) -> tuple[str, str]:
    """Returns a notice, and the words that a file begins with."""
    name = legible(f"{path.name}/{member}".rstrip("/"))
    for source in server_state().shelf.read(path.parent, [path]):
        if source.path == name:
            problem = f"It could not be read: {source.problem}" if source.problem else ""
            return problem, source.text[:_OPENING] + (" …" if len(source.text) > _OPENING else "")
    return "This kind of file cannot be shown here. Download it to open it.", ""

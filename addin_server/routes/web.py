"""Gives every route the server's state, and JSON in and out."""

import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import msgspec
from flask import Response, current_app, request, send_file
from werkzeug.exceptions import BadRequest, Conflict, NotFound, RequestEntityTooLarge

from addin_server.state.jobs import Job, Jobs, JobState
from addin_server.state.matters import FROM_WORD, Matters
from addin_server.state.standings import Standings
from quoteproof.files import legible
from quoteproof.output.check import Check
from quoteproof.output.pages import PagePictures
from quoteproof.reading.shelf import Shelf
from quoteproof.store import options

UPLOAD_BYTES = 256 << 20
_JSON_BYTES = 64 << 10
_T = TypeVar("_T")


@dataclass
class ServerState:
    """This is what the server keeps between requests."""

    matters: Matters
    watching: bool = False
    shelf: Shelf = field(default_factory=Shelf)
    page_pictures: PagePictures = field(default_factory=PagePictures)
    standings: Standings = field(default_factory=Standings)
    jobs: Jobs = field(init=False)

    def __post_init__(self) -> None:
        self.jobs = Jobs(self.shelf)

    def described(self, job: Job) -> dict[str, object]:
        """Returns a check as the API gives it."""
        return {
            "id": job.id,
            "matter": self.matters.id(job.folder),
            "brief": legible(job.brief.name),
            "state": job.state,
            **job.progress._asdict(),
            "error": legible(str(job.failure)) if job.failure else None,
            "switches": job.switches,
            "from_word": job.brief.parent.name == FROM_WORD,
        }


def server_state() -> ServerState:
    """Returns the state of the server that is answering."""
    found: ServerState = current_app.extensions["state"]
    return found


def job(check_id: str) -> Job:
    """Returns the check with this id."""
    if found := server_state().jobs.get(check_id):
        return found
    raise NotFound("Quoteproof no longer holds that check; check again.")


def finished(check_id: str) -> Check:
    """Returns a check that is done, with the decisions that stand now."""
    found = job(check_id)
    if found.state is not JobState.DONE:
        raise Conflict(f"That check has no results: its state is {found.state}.")
    return found.decided()


def begin(brief: Path, data: bytes | None = None) -> Job:
    """Starts a check with the switches in the query. With `remembered`, those left out are the brief's last ones."""
    usual = options.recalled(brief) if flag("remembered") else options.BriefOptions()
    given = {name: value for name in usual.__struct_fields__ if (value := flag(name)) is not None}
    return server_state().jobs.start(brief, msgspec.structs.replace(usual, **given), data)


def upload(limit: int = UPLOAD_BYTES) -> bytes:
    """Returns the request's body. One that is cut short is refused."""
    request.max_content_length = limit + 1  # a body of undeclared length is cut off there
    if (request.content_length or 0) > limit or len(data := request.get_data(cache=False)) > limit:
        shown = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} kB"
        raise RequestEntityTooLarge(f"That is over the limit of {shown}. A large file can be copied into the matter.")
    return data


def body(kind: type[_T]) -> _T:
    """Returns the request's JSON as this type."""
    try:
        return msgspec.json.decode(upload(_JSON_BYTES), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadRequest(f"The request's JSON is not as expected: {error}.") from error


def flag(name: str) -> bool | None:
    """Returns a switch in the query, or None when it is left out."""
    values = {None: None, "1": True, "true": True, "0": False, "false": False}
    if request.args.get(name) not in values:
        raise BadRequest(f"Give {name} as 1 or 0.")
    return values[request.args.get(name)]


def number(name: str) -> int | None:
    """Returns a whole number in the query, or None when it is left out."""
    found = request.args.get(name, type=int)
    if name in request.args and (found is None or not 0 <= found < 1 << 31):
        raise BadRequest(f"Give {name} as a whole number.")
    return found


def reply(value: object, status: int = 200) -> Response:
    """Answers with JSON."""
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def download(data: bytes, name: str) -> Response:
    """Answers with a file to save."""
    return send_file(io.BytesIO(data), as_attachment=True, download_name=legible(name))

"""Serves the source table, which says which file is each cited authority, and the list of those still to pull."""

import hashlib
from collections import defaultdict

import msgspec
from flask import Blueprint, Response
from werkzeug.exceptions import Conflict, NotFound

from addin_server.routes.web import body, finished, reply
from engine.model.pack import Citation, Pack, Status
from engine.model.source import Source
from quoteproof.matter import briefs, pull_list, source_table
from quoteproof.matter.source_table import TableRow, key
from quoteproof.output.check import Check
from quoteproof.reading.shelf import source_bytes

blueprint = Blueprint("table", __name__)


class _SourceRequest(msgspec.Struct):
    authority: str
    status: Status
    file: str = ""


@blueprint.get("/checks/<check>/table")
def table(check: str) -> Response:
    return _table(finished(check))


@blueprint.put("/checks/<check>/table")
def edit_table(check: str) -> Response:
    done, row = finished(check), body(_SourceRequest)
    if key(row.authority) not in {key(each.authority) for each in source_table.rows(done.matter)}:
        raise NotFound("The source table has no row for that authority; check again.")
    if row.file and row.file not in {source.path for source in done.pack.sources}:
        raise NotFound("That file is not among this check's sources; add it, and check again.")
    source_table.decide(done.matter, row.authority, row.file, row.status)
    return _table(done)


@blueprint.post("/checks/<check>/table/firm")
def accept_firm(check: str) -> Response:
    done = finished(check)
    tied = _ties(done.pack)
    firm = [row for row in source_table.rows(done.matter) if _is_firm(row, tied[key(row.authority)])]
    for row in firm:
        with briefs.naming(done.matter.sources / row.file):
            digest = hashlib.sha256(source_bytes(done.matter.sources, row.file)).hexdigest()
        if digest != tied[key(row.authority)][0][1].sha256:
            raise Conflict(f"{row.file} has changed since this check; check again before accepting it.")
    for row in firm:
        source_table.decide(done.matter, row.authority, row.file, Status.ACCEPTED)
    return _table(done)


@blueprint.get("/checks/<check>/pull-list")
def to_pull(check: str) -> Response:
    wanted = pull_list.pull_list(finished(check).pack)
    return reply(msgspec.structs.asdict(wanted) | {"text": pull_list.as_text(wanted)})


def _ties(pack: Pack) -> defaultdict[str, list[tuple[Citation, Source]]]:
    """Returns by authority each citation that has a file, with that file."""
    sources, tied = {source.id: source for source in pack.sources}, defaultdict(list)
    for citation in pack.citations:
        if citation.source in sources:
            tied[key(str(citation.authority))].append((citation, sources[citation.source]))
    return tied


def _is_firm(row: TableRow, ties: list[tuple[Citation, Source]]) -> bool:
    """Says whether a row awaits acceptance, and every citation of it is firmly tied to its one readable file."""
    sure = [each.source_certain and source.path == row.file and not source.problem for each, source in ties]
    return row.status is Status.PROVISIONAL and bool(sure) and all(sure)


def _table(done: Check) -> Response:
    tied = _ties(done.pack)
    cited = {key(str(citation.authority)) for citation in done.pack.citations}
    rows = [
        {
            "authority": row.authority,
            "file": row.file,
            "status": row.status,
            "note": row.note,
            "cited": key(row.authority) in cited,
            "firm": _is_firm(row, ties),
            "clues": next((each.source_clues for each, source in ties if source.path == row.file), ()),
        }
        for row in source_table.rows(done.matter)
        for ties in [tied[key(row.authority)]]
    ]
    paths = list(dict.fromkeys(source.path for source in done.pack.sources))
    folder = "" if done.matter.sources == done.matter.folder else f"{done.matter.sources.name}/"
    return reply({"folder": folder, "rows": rows, "files": paths, "statuses": list(Status)})

"""Serves the source table, which says which file is each cited authority, and the list of those still to pull."""

import hashlib
from collections import defaultdict

import msgspec
from flask import Blueprint, Response
from werkzeug.exceptions import Conflict, NotFound

from addin_server.routes.web import body, finished, reply
from engine.model.identity import Kind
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
    """Returns the source table, with what the check made of each row."""
    return _table(finished(check))


@blueprint.put("/checks/<check>/table")
def edit_table(check: str) -> Response:
    """Records a person's word on one row."""
    done, row = finished(check), body(_SourceRequest)
    if key(row.authority) not in {key(each.authority) for each in source_table.rows(done.matter)}:
        raise NotFound("The source table has no row for that authority; check again.")
    if row.file and row.file not in {source.path for source in done.pack.sources}:
        raise NotFound("That file is not among this check's sources; add it, and check again.")
    source_table.decide(done.matter, row.authority, row.file, row.status)
    return _table(done)


@blueprint.post("/checks/<check>/table/firm")
def accept_firm(check: str) -> Response:
    """Accepts every firm match, or none if one of their files has changed since the check."""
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
    """Returns the pull list."""
    done = finished(check)
    wanted = pull_list.pull_list(done.pack, done.results)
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


def _fuller(row: TableRow, record: list[TableRow]) -> str:
    """Returns the fuller name of the same paper, as `Voss Decl., ECF No. 41-2` is, when both rows say the same."""
    same = (each.authority for each in record if row.file and (each.file, each.status) == (row.file, row.status))
    return max((name for name in same if name.startswith(f"{row.authority}, ")), key=len, default="")


def _table(done: Check) -> Response:
    tied = _ties(done.pack)
    cited = {key(str(citation.authority)) for citation in done.pack.citations}
    held = source_table.rows(done.matter)
    papers = {key(str(c.authority)) for c in done.pack.citations if c.authority and c.authority.kind is Kind.RECORD}
    record = [row for row in held if key(row.authority) in papers]
    rows = [
        {
            "authority": row.authority,
            "file": row.file,
            "status": row.status,
            "note": row.note,
            "cited": key(row.authority) in cited,
            "firm": _is_firm(row, ties),
            "short_for": _fuller(row, record),
            "clues": next((each.source_clues for each, source in ties if source.path == row.file), ()),
        }
        for row in held
        for ties in [tied[key(row.authority)]]
    ]
    paths = list(dict.fromkeys(source.path for source in done.pack.sources))
    folder = "" if done.matter.sources == done.matter.folder else f"{done.matter.sources.name}/"
    return reply({"folder": folder, "rows": rows, "files": paths, "statuses": list(Status)})

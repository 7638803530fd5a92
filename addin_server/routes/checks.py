"""Routes for one check: its progress, results, files, source pages, decisions and source table."""

import msgspec
from flask import Blueprint, Response, request, url_for
from werkzeug.exceptions import NotFound

from addin_server.routes.web import body, download, finished, flag, job, number, reply, server_state
from addin_server.state.matters import printable
from engine.comments import comments
from engine.model.pack import Status
from engine.model.review import Action
from quoteproof.matter import briefs, source_table
from quoteproof.output import copies, draft_notes, items, pages, report
from quoteproof.output.check import Check
from quoteproof.store import decisions

blueprint = Blueprint("checks", __name__)

_WAIT_SECONDS = 0.5


class _DecisionRequest(msgspec.Struct):
    action: Action
    reason: str = ""
    who: str = ""


class _SourceRequest(msgspec.Struct):
    authority: str
    status: Status
    file: str = ""


@blueprint.get("/checks/<check>")
def progress(check: str) -> Response:
    found = job(check)
    if flag("wait"):
        found.ended.wait(_WAIT_SECONDS)
    return reply(server_state().described(found))


@blueprint.delete("/checks/<check>")
def cancel(check: str) -> Response:
    server_state().jobs.cancel(job(check))
    return progress(check)


@blueprint.get("/checks/<check>/results")
def results(check: str) -> Response:
    ran, done = job(check), finished(check)
    found = items.items(done.pack, done.results, done.changes)
    return reply(
        {
            "check": check,
            "matter": server_state().matters.id(ran.folder),
            "brief": printable(ran.brief.name),
            "disclaimer": done.results.disclaimer,
            "warnings": list(map(printable, dict.fromkeys((*done.warnings, *ran.warnings)))),
            "counts": items.counts(found),
            "paragraphs": [
                {"text": each.text, "story": each.story, "note": each.note, "mark": each.mark}
                for each in done.pack.brief.paragraphs
            ],
            "comments": comments(done.results, only_problems=ran.switches.only_problems),
            "items": found,
            "changes": done.changes,
            "changes_text": draft_notes.headline(done.changes),
            "question": done.question,
            "missing_sources": done.results.missing_sources,
            "unread_sources": list(items.unread(done.results)),
        }
    )


@blueprint.get("/checks/<check>/copy")
def copy(check: str) -> Response:
    done = finished(check)
    data = copies.commented(done, only_problems=job(check).switches.only_problems)
    return download(data, f"{done.matter.stem}.checked{done.matter.brief.suffix}")


@blueprint.get("/checks/<check>/report")
def report_page(check: str) -> Response:
    done = finished(check)
    pictures = bool(flag("pictures"))
    page = report.render(
        done.matter,
        done.pack,
        done.results,
        pictures=pictures,
        problem_pictures=True,
        changes=done.changes,
        question=done.question,
    )
    return download(page, done.matter.report.name)


@blueprint.get("/checks/<check>/items/<subject>/pages")
def source_pages(check: str, subject: str) -> Response:
    done = finished(check)
    spot = pages.spot(done.pack, done.results, subject, number("passage"))
    if spot is None:
        raise NotFound("There is no source page to show for this.")
    shown = server_state().page_pictures.show(done.matter.sources, spot, number("sheet"))
    source = [each.id for each in done.pack.sources].index(spot.index.source.id)
    sheets = [
        {
            "sheet": page.picture.sheet,
            "label": page.label,
            "width": page.picture.width,
            "height": page.picture.height,
            "image": url_for(".sheet_picture", check=check, source=source, sheet=page.picture.sheet),
            "boxes": page.boxes,
        }
        for page in shown.pages
    ]
    return reply(
        {
            "source": spot.index.source.path,
            "sheet_count": shown.pages[0].picture.sheet_count if sheets else 0,
            "notice": shown.notice,
            "sheets": sheets,
            "excerpt": shown.excerpt,
        }
    )


@blueprint.get("/checks/<check>/sources/<int:source>/sheets/<int:sheet>")
def sheet_picture(check: str, source: int, sheet: int) -> Response:
    done = finished(check)
    for found in done.pack.sources[source : source + 1]:
        with briefs.naming(done.matter.sources / found.path):
            for picture in server_state().page_pictures.draw(done.matter.sources, found, [sheet]):
                return Response(picture.jpeg, mimetype="image/jpeg")
    raise NotFound("There is no such page.")


@blueprint.put("/checks/<check>/items/<subject>/decision")
def decide(check: str, subject: str) -> Response:
    done, made = finished(check), body(_DecisionRequest)
    decisions.decide(done.matter, done.pack, done.results, subject, made.action, who=made.who, reason=made.reason)
    return _published(check)


@blueprint.delete("/checks/<check>/items/<subject>/decision")
def withdraw(check: str, subject: str) -> Response:
    done = finished(check)
    decisions.withdraw(done.matter, done.pack, done.results, subject, who=request.args.get("who", ""))
    return _published(check)


@blueprint.get("/checks/<check>/table")
def table(check: str) -> Response:
    return _table(finished(check))


@blueprint.put("/checks/<check>/table")
def edit_table(check: str) -> Response:
    done, row = finished(check), body(_SourceRequest)
    if source_table.key(row.authority) not in {source_table.key(r.authority) for r in source_table.rows(done.matter)}:
        raise NotFound("The source table has no row for that authority; check again.")
    if row.file and row.file not in {source.path for source in done.pack.sources}:
        raise NotFound("That file is not among this check's sources; add it, and check again.")
    source_table.decide(done.matter, row.authority, row.file, row.status)
    return _table(done)


def _published(check: str) -> Response:
    answer = results(check)
    server_state().jobs.publish(job(check))
    return answer


def _table(done: Check) -> Response:
    rows = source_table.rows(done.matter)
    return reply(
        {
            "rows": [{"authority": r.authority, "file": r.file, "status": r.status, "note": r.note} for r in rows],
            "files": list(dict.fromkeys(source.path for source in done.pack.sources)),
            "statuses": list(Status),
        }
    )

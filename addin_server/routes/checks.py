"""Serves one check: its start, progress, results, source pages and decisions."""

from typing import TYPE_CHECKING

import msgspec
from flask import Blueprint, Response, request, url_for
from werkzeug.exceptions import NotFound

from addin_server.routes.web import begin, body, finished, flag, job, number, reply, server_state, upload
from addin_server.state.jobs import JobState
from engine.comments import little_compared
from engine.model.review import Action
from quoteproof import pipeline
from quoteproof.files import legible
from quoteproof.matter import briefs, commented_copies
from quoteproof.output import copies, draft_notes, explanation, items, pages, report, whereabouts
from quoteproof.output.check import Check
from quoteproof.output.shown import shown_passage
from quoteproof.proof import disputes
from quoteproof.store import decisions

if TYPE_CHECKING:
    from quoteproof.support.passages import CitedPassages

blueprint = Blueprint("checks", __name__)

_WAIT_SECONDS = 0.5


class _DecisionRequest(msgspec.Struct):
    action: Action
    reason: str = ""
    who: str = ""


@blueprint.post("/matters/<matter>/briefs/<name>/checks")
def start(matter: str, name: str) -> Response:
    """Starts a check of a matter's brief, or of the document in the request."""
    known, data = server_state().matters, upload()
    folder = known.folder(matter)
    brief = known.from_word(folder, name) if data else known.brief(folder, name)
    return reply(server_state().described(begin(brief, data or None)), 202)


@blueprint.post("/checks/<check>/again")
def again(check: str) -> Response:
    """Starts another check of the same brief."""
    ran, known = job(check), server_state().matters
    if commented_copies.is_copy(ran.brief.name):
        brief = known.contained(ran.brief)
    else:
        sent = ran.brief.parent != ran.folder
        brief = (known.from_word if sent else known.brief)(ran.folder, legible(ran.brief.name))
    return reply(server_state().described(begin(brief)), 202)


@blueprint.get("/checks/<check>")
def progress(check: str) -> Response:
    """Returns how far a check has got, after a short wait for its end if that is asked for."""
    found = job(check)
    if flag("wait"):
        found.ended.wait(_WAIT_SECONDS)
    return reply(server_state().described(found))


@blueprint.delete("/checks/<check>")
def cancel(check: str) -> Response:
    """Stops a check."""
    server_state().jobs.cancel(job(check))
    return progress(check)


@blueprint.get("/checks/<check>/results")
def results(check: str) -> Response:
    """Returns all that the screens show of a finished check."""
    ran, done = job(check), finished(check)
    found = items.items(done.pack, done.results, done.changes)
    return reply(
        {
            "check": check,
            "matter": server_state().matters.id(ran.folder),
            "brief": legible(ran.brief.name),
            "disclaimer": done.results.disclaimer,
            "warnings": list(map(legible, dict.fromkeys((*done.warnings, *ran.warnings)))),
            "coverage": report.coverage(done.results),
            "little_compared": little_compared(done.results),
            "counts": items.counts(found),
            "paragraphs": [
                {"text": each.text, "story": each.story, "note": each.note, "mark": each.mark}
                for each in done.pack.brief.paragraphs
            ],
            "comments": copies.comments_on(done.results, **ran.commenting),
            "items": found,
            "changes": done.changes,
            "changes_text": draft_notes.headline(done.changes),
            "lapse_texts": list(map(draft_notes.lapse, done.changes.lapsed if done.changes else ())),
            "question": done.question,
            "disputed": [{"subject": at, "text": disputes.asked(each)} for at, each in disputes.unsettled(done) if at],
            "missing_sources": done.results.missing_sources,
            "unread_sources": list(items.unread(done.results)),
        }
    )


@blueprint.get("/checks/<check>/items/<subject>/why")
def why(check: str, subject: str) -> Response:
    """Returns how a quotation was judged."""
    done = finished(check)
    sections = explanation.sections(explanation.explain(done.pack, done.results, subject))
    return reply({"sections": [{"title": title, "lines": lines} for title, lines in sections]})


@blueprint.get("/checks/<check>/early")
def early(check: str) -> Response:
    """Returns the problems that a running check has met so far."""
    ran = job(check)
    if ran.state is not JobState.RUNNING:
        return reply({"items": []})
    so_far = pipeline.preview(ran.brief, shelf=server_state().shelf)
    return reply({"items": [item for item in items.items(so_far.pack, so_far.results) if item.kind == "quotation"]})


@blueprint.get("/checks/<check>/items/<subject>/passages")
def best_passages(check: str, subject: str) -> Response:
    """Returns the passages that share most words with a citation's sentence."""
    found = _best(finished(check), subject)
    shown = [shown_passage(passage, has_pages=True) for passage in found.passages]
    return reply({"sentence": found.sentence, "passages": shown, "advice": found.advice})


@blueprint.get("/checks/<check>/items/<subject>/pages")
def source_pages(check: str, subject: str) -> Response:
    """Returns the source's pages for a result, with their highlights."""
    done = finished(check)
    if flag("nearest"):
        spot = pages.nearest_spot(done.pack, done.results, subject)
    else:
        spot = pages.spot(done.pack, done.results, subject, number("passage"))
    if spot and (flag("cited") or number("best") is not None):
        spot = pages.best_spot(spot, _best(done, subject).passages, number("best"))
    if spot is None:
        raise NotFound("There is no source page to show for this.")
    shown = server_state().page_pictures.show(done.matter.sources, spot, number("sheet"))
    source = [each.id for each in done.pack.sources].index(spot.index.source.id)
    spans = [spot.pinned] if spot.pinned else [mark.span for mark in spot.marks]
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
            "label": whereabouts.in_source(spot.index.source, spans, spot.pagination),
            "sheets": sheets,
            "excerpt": shown.excerpt,
        }
    )


@blueprint.get("/checks/<check>/sources/<int:source>/sheets/<int:sheet>")
def sheet_picture(check: str, source: int, sheet: int) -> Response:
    """Returns the picture of one sheet of a source."""
    done = finished(check)
    for found in done.pack.sources[source : source + 1]:
        with briefs.naming(done.matter.sources / found.path):
            for picture in server_state().page_pictures.draw(done.matter.sources, found, [sheet]):
                return Response(picture.jpeg, mimetype="image/jpeg")
    raise NotFound("There is no such page.")


@blueprint.put("/checks/<check>/items/<subject>/decision")
def decide(check: str, subject: str) -> Response:
    """Records a decision, and returns the results as they then stand."""
    done, made = finished(check), body(_DecisionRequest)
    decisions.decide(done.matter, done.pack, done.results, subject, made.action, who=made.who, reason=made.reason)
    return _published(check)


@blueprint.delete("/checks/<check>/items/<subject>/decision")
def withdraw(check: str, subject: str) -> Response:
    """Takes a decision back, and returns the results as they then stand."""
    done = finished(check)
    decisions.withdraw(done.matter, done.pack, done.results, subject, who=request.args.get("who", ""))
    return _published(check)


def _best(done: Check, citation: str) -> "CitedPassages":
    from quoteproof.support.passages import cited_passages

    shelf = server_state().shelf
    with shelf.lock:
        return cited_passages(done.pack, citation, shelf.index)


def _published(check: str) -> Response:
    answer = results(check)
    server_state().jobs.publish(job(check))
    return answer

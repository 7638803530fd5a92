"""Serves sign-off, disputes, audits, error rates and the question of whose draft a brief is."""

from datetime import date
from pathlib import Path

import msgspec
from flask import Blueprint, Response, request
from werkzeug.exceptions import BadRequest, Conflict, NotFound

from addin_server.routes.web import body, download, finished, job, reply, server_state
from quoteproof import files
from quoteproof.matter import briefs
from quoteproof.matter.paths import locate
from quoteproof.output.check import Check, current
from quoteproof.proof import audits, disputes, errata, quality, readiness, rechecks, signing
from quoteproof.store import database, drafts, escalations, identity, options, signoffs

blueprint = Blueprint("proof", __name__)
unversioned = Blueprint("statistics", __name__)


class _Said(msgspec.Struct, kw_only=True):
    who: str = ""
    reason: str = ""


class _Looked(_Said):
    right: bool


class _Ruling(_Said):
    error: bool
    false_alarm: bool = False


class _DraftAnswer(msgspec.Struct):
    same: bool


class _ErratumRequest(_Said):
    mistake: escalations.Mistake | None = None
    check: str = ""
    subject: str = ""


@blueprint.get("/checks/<check>/signoff")
def signoff(check: str) -> Response:
    """Returns the brief's sign-off, what blocks a new one, and what that would be given in spite of."""
    done = _current(check)
    filed = signoffs.latest(database.key(done.matter))
    signed = filed and {
        "standing": rechecks.recheck(filed, date.today(), draft=_draft(done)),
        "root": filed.signoff.root,
        "sample": filed.signoff.sample,
        "this_text": filed.signoff.text_sha256 == identity.text_digest(done.pack.brief),
    }
    return reply({"signed": signed, "blockers": readiness.blockers(done), "exceptions": readiness.exceptions(done)})


@blueprint.post("/checks/<check>/signoff")
def sign(check: str) -> Response:
    """Signs a check, unless something blocks it."""
    try:
        signing.sign(finished(check), body(_Said).who, server_state().shelf)
    except signing.RefusedError as error:
        raise Conflict(str(error)) from error
    return signoff(check)


@blueprint.get("/checks/<check>/signoff/<any(certificate, evidence):which>")
def signed_file(check: str, which: str) -> Response:
    """Returns the latest sign-off's certificate or evidence bundle."""
    matter = finished(check).matter
    filed = signoffs.latest(database.key(matter))
    path = filed and Path(filed.signoff.certificate if which == "certificate" else filed.signoff.evidence)
    if not (path and path.resolve().is_relative_to(matter.folder)):
        raise NotFound("This brief has not been signed off.")
    with briefs.naming(path):
        return download(files.read(path), path.name)


@blueprint.post("/checks/<check>/items/<subject>/dispute")
def dispute(check: str, subject: str) -> Response:
    """Checks one result again against the same source."""
    said = body(_Said)
    disputed = disputes.dispute(_current(check), subject, server_state().shelf, who=said.who, reason=said.reason)
    again = _check_again(check) if disputed.outcome is disputes.DisputeOutcome.DOWNGRADED else None
    return reply(msgspec.structs.asdict(disputed) | {"check": again})


@blueprint.get("/checks/<check>/audit")
def audit(check: str) -> Response:
    """Returns the audit's sample, and the brief's open escalations."""
    done = _current(check)
    opened = [msgspec.structs.asdict(each) | {"subject": subject} for subject, each in disputes.unsettled(done)]
    return reply(msgspec.structs.asdict(audits.draw(done)) | {"escalations": opened})


@blueprint.put("/checks/<check>/items/<subject>/audit")
def audited(check: str, subject: str) -> Response:
    """Records whether a person found a sampled confirmation right."""
    done, said = _current(check), body(_Looked)
    audits.record(done, audits.draw(done), subject, right=said.right, who=said.who, reason=said.reason)
    return reply({"check": None if said.right else _check_again(check)})


@blueprint.delete("/checks/<check>/items/<subject>/audit")
def unaudited(check: str, subject: str) -> Response:
    """Takes back an answer in the audit."""
    done = _current(check)
    audits.undo(done, subject, who=request.args.get("who", ""))
    _publish(database.key(done.matter))
    return reply({"check": None})


@blueprint.put("/checks/<check>/draft")
def answer_draft(check: str) -> Response:
    """Records whether a brief is a draft of the one that it is like."""
    matter = finished(check).matter
    drafts.answer(matter, same=body(_DraftAnswer).same)
    _publish(database.key(matter))
    return reply({"changes": _current(check).changes})


@blueprint.put("/escalations/<int:number>")
def settle(number: int) -> Response:
    """Records a ruling on an escalation."""
    said = body(_Ruling)
    ruled = escalations.settle(number, error=said.error, ruling=said.reason, who=said.who, false_alarm=said.false_alarm)
    _publish(ruled.key, judge_again=said.error and not ruled.withdraws)  # it may have let a better result through
    return reply(ruled)


@blueprint.post("/escalations/<int:number>/overturn")
def overturn(number: int) -> Response:
    """Restores a confirmation that a ruling withdrew."""
    said = body(_Said)
    ruled = escalations.overturn(number, ruling=said.reason, who=said.who)
    _publish(ruled.key)
    return reply(ruled)


@blueprint.post("/errata")
def log_erratum() -> Response:
    """Logs an error of ours that a person has found."""
    said = body(_ErratumRequest)
    if bool(said.check) != bool(said.subject):
        raise BadRequest("Give both check and subject, or neither.")
    about = (_current(said.check), said.subject) if said.check else None
    logged = errata.log(said.reason, said.who, said.mistake, about)
    _publish(logged.key)
    return reply(logged, 201)


@blueprint.get("/errata/report")
def bug_report() -> Response:
    """Returns the errata without any of a client's words."""
    return download(errata.bug_report(), "quoteproof-bug-report.json")


@unversioned.get("/audit-stats")
def audit_stats() -> Response:
    """Returns the error rates, and the counts of briefs on this computer."""
    return reply(quality.measure(date.today()))


def _current(check: str) -> Check:
    return current(finished(check))


def _draft(done: Check) -> drafts.RecordedDraft | None:
    with database.connect() as connection:
        return drafts.at(connection, done.matter)


def _publish(key: database.Key, *, judge_again: bool = False) -> None:
    """Brings the files in `checked/` up to date for each draft of a brief, checking any that the server has not."""
    state = server_state()
    with database.connect() as connection:
        found = drafts.files(connection, key)
    for file in found:
        matter = locate(file)
        ran = state.jobs.latest(matter.folder, file.name)
        if ran and ran.check and not judge_again:
            state.jobs.publish(ran)
        elif file.is_file() and matter.results.exists() and file.is_relative_to(state.matters.root):
            with database.connect() as connection:
                last = options.last_check(connection, key)
            if last.usual_folders:
                state.jobs.start(state.matters.contained(file), last.options)


def _check_again(check: str) -> dict[str, object]:
    """Starts a check, so that a downgrade reaches the comments and the files in `checked/`."""
    earlier = job(check)
    return server_state().described(server_state().jobs.start(earlier.brief, earlier.switches))

"""Keeps the log of confirmed errors, and makes a bug report from it."""

import msgspec
from msgspec.structs import replace

from engine.model.values import Value
from parsers.errors import QuoteproofError
from quoteproof.output.check import Check
from quoteproof.store import escalations, holds, identity, people
from quoteproof.store.escalations import Escalation, EscalationState, Facts, Mistake, RaisedBy

REPORT_FORMAT = 1


class _Erratum(Value, frozen=True):
    date: str
    facts: Facts


class _Report(Value, frozen=True):
    format: int
    about: str
    errata: tuple[_Erratum, ...]


def log(note: str, who: str = "", mistake: Mistake | None = None, about: tuple[Check, str] | None = None) -> Escalation:
    """Logs an error that a person has confirmed. If it is `about` a confirmation, that is withdrawn."""
    if not people.said(who, note).reason:
        raise QuoteproofError("Nothing was recorded: say what was wrong.")
    if about:
        check, subject = about
        item = identity.item(check.results, subject)
        hold = None if mistake is Mistake.FALSE_ALARM else holds.withdrawing(item, EscalationState.ERROR)
        result = (check.matter, check.pack, check.results, subject)
        number = escalations.record(*result, RaisedBy.REPORT, who, note, hold, mistake)
    else:
        number = escalations.record_unattached(mistake or Mistake.OTHER, who, note)
    return escalations.settle(number, error=True, ruling=note, who=who)


def listed() -> list[Escalation]:
    """Returns each mistake once, however many people found it, with the later findings after the first."""
    found: dict[object, Escalation] = {}
    for each in escalations.listed(EscalationState.ERROR):
        mistake = (each.key, each.fingerprint, each.facts.mistake) if each.fingerprint else each.id
        first = found.setdefault(mistake, each)
        if first is not each:
            found[mistake] = replace(first, also=(*first.also, each))
    return list(found.values())


def bug_report() -> bytes:
    """Returns JSON that is built from `Facts` alone, so nothing that a person or a document said can reach it."""
    entries = tuple(_Erratum(erratum.settled[:10], erratum.facts) for erratum in listed())
    about = "Wrong results from Quoteproof. Quotations, citations, names of files and people, and notes are left out."
    return msgspec.json.format(msgspec.json.encode(_Report(REPORT_FORMAT, about, entries)), indent=1) + b"\n"

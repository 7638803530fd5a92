"""The log of confirmed errors, and the bug report that is made from it."""

import msgspec

from engine.model.values import Value
from parsers.errors import QuoteproofError
from quoteproof.output.check import Check
from quoteproof.store import escalations, identity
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
    if not identity.said(who, note).reason:
        raise QuoteproofError("Nothing was recorded: say what was wrong.")
    if about:
        check, subject = about
        hold = escalations.withdrawing(identity.item(check.results, subject), who, note, EscalationState.ERROR)
        result = (check.matter, check.pack, check.results, subject)
        number = escalations.record(*result, RaisedBy.REPORT, who, note, hold, mistake)
    else:
        number = escalations.record_unattached(mistake or Mistake.OTHER, who, note)
    return escalations.settle(number, error=True, ruling=note, who=who)


def bug_report() -> bytes:
    """JSON. It is built from `Facts` alone, so nothing that a person or a document said can reach it."""
    entries = tuple(
        _Erratum(erratum.settled[:10], erratum.facts) for erratum in escalations.listed(EscalationState.ERROR)
    )
    about = "Wrong results from Quoteproof. Quotations, citations, names of files and people, and notes are left out."
    return msgspec.json.format(msgspec.json.encode(_Report(REPORT_FORMAT, about, entries)), indent=1) + b"\n"

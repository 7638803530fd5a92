"""Defines the value that a finished check returns."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from engine.model.pack import Pack
from engine.model.results import CitationResult, QuotationResult, Results
from engine.model.review import DraftChanges, DraftQuestion
from quoteproof.matter.paths import Matter
from quoteproof.store import standing


@dataclass(frozen=True, slots=True)
class Check:
    """A finished check holds what was read, what was found, and how that stands after people's acts."""

    matter: Matter
    pack: Pack
    results: Results
    checked_copy: Path | None = None
    """It is None when nothing was written, or when a pack was checked."""
    warnings: tuple[str, ...] = ()
    """These tell the user what is not a finding about the brief."""
    changes: DraftChanges | None = None
    """This says what changed since the last draft. It is None for a check that was not recorded."""
    question: DraftQuestion | None = None
    """This asks whether the brief is a draft of a known one, when that could not be told."""
    _unheld: tuple[QuotationResult | CitationResult, ...] = ()
    _basis: standing.Basis | None = field(default=None, repr=False, compare=False)


def checked(matter: Matter, pack: Pack, now: standing.Standing) -> Check:
    """Returns a check with this standing, of which nothing is written yet."""
    return Check(matter, pack, now.results, None, (), now.changes, now.question, now.unheld, now.basis)


def current(check: Check) -> Check:
    """Returns an earlier check as it stands now, after every decision, audit and ruling. Raises `QuoteproofError`."""
    if check._basis and standing.is_unchanged(check.matter, check.pack, check.results, check._basis):
        return check
    now = standing.of(check.matter, check.pack, check.results, check._unheld)
    return replace(
        check, results=now.results, changes=now.changes, question=now.question, _unheld=now.unheld, _basis=now.basis
    )

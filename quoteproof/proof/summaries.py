"""Sums up a brief for the list of matters, from the store and without checking it again."""

from datetime import date
from enum import StrEnum
from pathlib import Path

from msgspec.structs import replace

from engine.model.review import DraftQuestion
from engine.model.values import Value
from quoteproof.matter.commented_copies import is_copy
from quoteproof.matter.paths import locate
from quoteproof.output.summary import counted
from quoteproof.proof import rechecks
from quoteproof.store import database, drafts, log, options, signoffs
from quoteproof.store.options import BriefOptions
from quoteproof.store.weighing import Counts, weigh


class BriefState(StrEnum):
    """A brief has got so far."""

    NOT_CHECKED = "not-checked"
    TO_REVIEW = "to-review"
    REVIEWED = "reviewed"
    SIGNED = "signed"
    NEEDS_REVERIFICATION = "needs-reverification"


class BriefSummary(Value, frozen=True, kw_only=True):
    """This is a brief's line in the list of matters."""

    state: BriefState
    text: str
    counts: Counts | None = None
    """These are the last check's figures, as they stand after every act since."""
    draft: int = 0
    later_draft: str = ""
    """This names the file that holds a later draft, if one does."""
    to_reverify: tuple[str, ...] = ()
    """These say why its sign-off no longer stands."""
    question: DraftQuestion | None = None
    options: BriefOptions = BriefOptions()


def summarize(brief: Path, today: date) -> BriefSummary:
    """Returns a brief's summary. Of its files, only signed ones that were saved since are opened."""
    matter, unchecked = locate(brief, brief.parent), BriefSummary(state=BriefState.NOT_CHECKED, text="Not checked yet")
    if not database.exists():
        return unchecked
    with database.connect() as connection:
        draft = drafts.at(connection, matter)
        if draft is None:
            return unchecked
        if _is_overtaken(brief, draft, drafts.files(connection, draft.key)):
            return replace(unchecked, text="An earlier draft", later_draft=draft.name)
        counts = weigh(draft.subjects, log.read(connection, draft.key)).counts
        newest, doubt = drafts.present(connection, draft.key)[0], drafts.doubt(connection, matter)
        chosen = options.last_check(connection, draft.key).options
    filed = signoffs.latest(draft.key)
    reasons: tuple[str, ...] = ()
    later = newest.name if newest.text_sha256 != draft.text_sha256 else ""
    if filed and not (later and draft.id <= filed.newest_draft and draft.text_sha256 != filed.signoff.text_sha256):
        reasons = tuple(change.reason for change in rechecks.recheck(filed, today, look=False, draft=draft).changes)
        state = BriefState.NEEDS_REVERIFICATION if reasons else BriefState.SIGNED
        text = "Needs reverification" if reasons else f"Signed by {filed.signoff.who} on {filed.signoff.when[:10]}"
    elif counts.undecided:
        state, text = BriefState.TO_REVIEW, f"{counted(counts.undecided, 'problem')} to review"
    else:
        state, text = BriefState.REVIEWED, "No open problems, not signed"
    return BriefSummary(
        state=state,
        text=text,
        counts=counts,
        draft=draft.number,
        later_draft=later,
        to_reverify=reasons,
        question=doubt.question if doubt else None,
        options=chosen,
    )


def _is_overtaken(brief: Path, draft: drafts.RecordedDraft, checked_in: list[Path]) -> bool:
    """Says whether the record that a brief shares with its commented copy is of a text that only the other one has."""
    names = {file.name for file in checked_in}
    return (is_copy(brief.name) or is_copy(draft.name)) and draft.name in names and brief.name not in names

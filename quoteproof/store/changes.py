"""Says what changed since the last draft: the new problems, the mended ones, and the decisions that lapsed."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from engine.model.review import DraftChanges, Lapse, Mended
from quoteproof.store import log, subjects
from quoteproof.store.drafts import RecordedDraft
from quoteproof.store.log import Log
from quoteproof.store.subjects import Subject
from quoteproof.store.weighing import Group, Weighing, as_held

_LIKENESSES = (attrgetter("fingerprint", "context"), attrgetter("fingerprint", "problems"), attrgetter("fingerprint"))
"""A citation may stand many times, with a problem in only one sentence, so the likest twins pair off first."""


def since(draft: RecordedDraft, earlier: RecordedDraft | None, now: Weighing, logged: Log) -> DraftChanges:
    """Returns how a draft, as it stands now, differs from the one before it."""
    lapsed = tuple(_lapsed(draft, earlier, now)) if now.unapplied else ()
    if earlier is None:
        return DraftChanges(draft.number, lapsed=lapsed)
    before = as_held(earlier.subjects, logged.holds)
    present = [each.subject for each in now.standing.values()]
    mended, gone, continued = [], [], set()
    for old, new in _followed(before, present):
        group = now.standing[new.id].group if new else None
        if new is None:
            gone.append(Mended(old.title, "It is no longer in the brief."))
        elif group is Group.UNCHECKED:
            gone.append(Mended(old.title, "It can no longer be checked.", new.id))
        elif group is not Group.PROBLEMS:
            mended.append(Mended(old.title, "It is mended.", new.id))
        elif new.problems <= old.problems:
            continued.add(new.id)
    fresh = tuple(each.id for each in present if not each.grade.no_problem and each.id not in continued)
    return DraftChanges(draft.number, earlier.name, fresh, tuple(mended), tuple(gone), lapsed)


def _followed(before: Sequence[Subject], present: Sequence[Subject]) -> Iterator[tuple[Subject, Subject | None]]:
    """Yields each earlier problem with what it has become. Unchanged subjects pair off first."""
    waiting, unpaired = {each.id: each for each in present}, before
    paired: dict[str, Subject] = {}
    for likeness in _LIKENESSES:
        twins: dict[object, list[str]] = {}
        for each in reversed(waiting.values()):
            twins.setdefault(likeness(each), []).append(each.id)
        for old in unpaired:
            if alike := twins.get(likeness(old)):
                paired[old.id] = waiting.pop(alike.pop())
        unpaired = [old for old in unpaired if old.id not in paired]
    for old in (each for each in before if not each.grade.no_problem):
        new = paired.get(old.id) or subjects.successor(old, waiting.values())
        if new:
            waiting.pop(new.id, None)
        yield old, new


def _lapsed(draft: RecordedDraft, earlier: RecordedDraft | None, now: Weighing) -> Iterator[Lapse]:
    present = [each.subject for each in now.standing.values()]
    lately = {each.fingerprint for each in earlier.subjects} if earlier else set()
    for acts in now.unapplied:
        decision, last = log.outcome(acts), acts[-1]
        if decision is None or acts[0].draft > draft.id:  # what was decided on a later draft has not lapsed in this one
            continue
        twins = [each for each in present if each.fingerprint == last.fingerprint]
        new = subjects.meant(twins, last.context, last.ordinal, last.twins)
        if new is None and last.subject:
            new = subjects.successor(last.subject, twins or present)
        yield Lapse(
            decision=decision,
            was=last.subject.title if last.subject else new.title if new else "A result in an earlier draft",
            why=_why(last.subject, new, last.fingerprint),
            subject=new.id if new else "",
            decide_again=bool(new and decision.settles and now.standing[new.id].open_problem),
            recent=earlier is None or last.draft == draft.id or last.fingerprint in lately,
        )


def _why(old: Subject | None, new: Subject | None, fingerprint: str) -> str:
    if new is None:
        return "It is no longer in the brief." if old else "It has changed, or is no longer in the brief."
    if old is None or new.fingerprint == fingerprint:
        unseen = old is None or not new.problems <= old.problems
        return "It has a problem that the reviewer did not see." if unseen else "It cannot be told from its twin."
    if new.words != old.words:
        return "Its words have changed."
    return "Its source has changed." if new.source != old.source else "Its citation or emphasis has changed."

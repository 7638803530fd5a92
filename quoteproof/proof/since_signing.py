"""Finds what later checks, decisions, audits and rulings have shown that a sign-off did not know."""

from collections.abc import Iterator, Sequence

from engine.model.values import Value
from quoteproof.output.summary import counted
from quoteproof.proof import audits
from quoteproof.store import database, drafts, grades, identity, log, subjects
from quoteproof.store.drafts import RecordedDraft
from quoteproof.store.log import Log
from quoteproof.store.signoffs import Filed, SignOff
from quoteproof.store.weighing import Group, SubjectStanding, weigh

TEXT_CHANGED = "The brief's text has changed, which voids the sign-off."


class Change(Value, frozen=True):
    """A sign-off no longer stands, for this reason."""

    reason: str
    subjects: tuple[str, ...]
    """These are the signed quotations and citations that depend on what changed."""
    follows_from_source: bool = False
    """It says nothing new once that source is known to have changed or been turned down."""


def changes(filed: Filed, draft: RecordedDraft | None) -> Iterator[Change]:
    """Yields what the store knows against a sign-off, as it bears on one draft or else on the brief's latest."""
    signoff = filed.signoff
    with database.connect() as connection:
        logged, now = log.read(connection, filed.key), log.present_forms(connection)
        draft = draft or _latest(filed, drafts.present(connection, filed.key))
    prints = {subject: now.get(each, each) for subject, each in signoff.fingerprints.items()}
    downgraded = list(_downgraded(signoff, prints, logged))
    yield from downgraded
    if draft and draft.text_sha256 != signoff.text_sha256:
        yield Change(TEXT_CHANGED, tuple(identity.items(signoff.results)))
    elif draft:
        items = identity.items(signoff.results)
        known = {subjects.words(items[subject]) for change in downgraded for subject in change.subjects}
        yield from _found_since(signoff, draft, list(weigh(draft.subjects, logged).standing.values()), known)
    confirmed = [result.id for result in signoff.results.quotations if grades.grade(result).clean]
    if owed := audits.owed(filed.key, (prints[subject] for subject in confirmed)):
        reason = f"The audit failed, so the whole matter needs checking again: {counted(owed, 'confirmation')} to go."
        yield Change(reason, tuple(confirmed))


def dependents(signoff: SignOff, path: str) -> tuple[str, ...]:
    """Returns the signed results that rest on a source."""
    results = signoff.results
    return (
        *(q.id for q in results.quotations if q.source == path),
        *(c.id for c in results.citations if c.source == path),
    )


def unaccepted(signoff: SignOff, path: str) -> Change:
    """Returns the change of a signed source that a person no longer vouches for."""
    return Change(f"{path} is no longer accepted as the source.", dependents(signoff, path))


def _latest(filed: Filed, present: Sequence[RecordedDraft]) -> RecordedDraft | None:
    """Returns the draft that counts. An earlier one that is kept beside the signed one voids nothing."""
    since = (each for each in present if each.id > filed.newest_draft or each.text_sha256 == filed.signoff.text_sha256)
    return next(since, None)


def _downgraded(signoff: SignOff, prints: dict[str, str], logged: Log) -> Iterator[Change]:
    for subject, item in identity.items(signoff.results).items():
        held = (grades.grade(hold.item) for hold in logged.holds if hold.fingerprint == prints[subject])
        if any(map(grades.grade(item).rises_above, held)):
            yield Change(f"The result for {grades.name(item)} has been downgraded since.", (subject,))


def _found_since(
    signoff: SignOff, draft: RecordedDraft, standing: Sequence[SubjectStanding], downgraded: set[str]
) -> Iterator[Change]:
    """Compares the latest check of the signed text with the signed one, by words and rules that every version has."""
    signed: dict[str, dict[str, frozenset[str]]] = {}
    for subject, item in identity.items(signoff.results).items():
        signed.setdefault(subjects.words(item), {})[subject] = subjects.problems(item)
    in_use = {each.subject.source for each in standing}
    accepted = {each.subject.source for each in standing if each.subject.accepted}
    same_engine = draft.engine == signoff.results.engine
    for source in signoff.results.sources:
        relied_on = any(citation.source == source.path for citation in signoff.results.citations)
        if relied_on and source.sha256 in in_use - accepted and same_engine:
            yield unaccepted(signoff, source.path)
        elif relied_on and source.sha256 not in in_use:
            reason = f"The last check did not use the signed {source.path}."
            yield Change(reason, dependents(signoff, source.path), follows_from_source=True)
    for each in standing:
        if each.group is not Group.PROBLEMS or each.subject.words in downgraded:
            continue
        twins = signed.get(each.subject.words, {})
        if not any(each.subject.problems <= problems for problems in twins.values()):
            # A later engine has more to warn of, and an upgrade alone voids nothing. An error is another matter.
            if same_engine or not each.subject.grade.no_error:
                yield Change(f"A later check found a problem that was not signed for: {each.subject.title}.", (*twins,))
        elif each.open_problem and same_engine:
            yield Change(f"A problem is undecided again: {each.subject.title}.", (*twins,))

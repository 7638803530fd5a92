"""Works out where each result stands, from what the engine found and the log of people's acts.

Every surface takes a result's standing from here. Nothing in it reads a file or the store.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from engine.model.review import Action, Decision
from engine.model.values import Value
from quoteproof.store import log, subjects
from quoteproof.store.grades import Grade
from quoteproof.store.holds import HoldInForce
from quoteproof.store.log import Act, Log
from quoteproof.store.subjects import Subject, SubjectKind


class Group(StrEnum):
    """Every result is listed and counted in one of these."""

    PROBLEMS = "problems"
    UNCHECKED = "unchecked"
    CONFIRMED = "confirmed"
    CITATIONS = "citations"


class ReviewState(StrEnum):
    """A result is open until a person accepts or dismisses it."""

    OPEN = "open"
    ACCEPTED = "accepted"
    DISMISSED = "dismissed"


class Counts(Value, frozen=True):
    """These are the figures that head every view of a check."""

    problems: int
    undecided: int
    """These are the problems that nobody has accepted or dismissed."""
    unchecked: int
    confirmed: int
    accepted: int = 0
    dismissed: int = 0


class SubjectStanding(Value, frozen=True):
    """This is a subject as it stands, with the holds that lowered it and the decision in force on it."""

    subject: Subject
    holds: tuple[HoldInForce, ...]
    decision: Decision | None

    @property
    def group(self) -> Group:
        """Returns where it is listed."""
        return group(self.subject.kind, self.subject.grade)

    @property
    def state(self) -> ReviewState:
        """Returns how its decision leaves it."""
        return state(self.decision.action if self.decision else None)

    @property
    def open_problem(self) -> bool:
        """Says whether it is a problem that nobody has accepted or dismissed."""
        return self.group is Group.PROBLEMS and self.state is ReviewState.OPEN


class Weighing(NamedTuple):
    """This holds each subject's standing by its id, and the acts that no longer apply, grouped by their subject."""

    standing: dict[str, SubjectStanding]
    unapplied: list[list[Act]]

    @property
    def counts(self) -> Counts:
        """Returns the figures for these subjects."""
        return count((each.group, each.state) for each in self.standing.values())


def weigh(found: Sequence[Subject], logged: Log) -> Weighing:
    """Returns the standing of what the engine found."""
    lowered = [_lowered(each, logged.holds) for each in found] if logged.holds else [(each, ()) for each in found]
    twins: dict[str, list[Subject]] = {act.fingerprint: [] for act in logged.acts}
    for subject, _ in lowered:
        if subject.fingerprint in twins:
            twins[subject.fingerprint].append(subject)
    applied: dict[str, list[Act]] = defaultdict(list)
    unapplied: dict[object, list[Act]] = defaultdict(list)
    for act in logged.acts:
        meant = subjects.meant(twins[act.fingerprint], act.context, act.ordinal, act.twins)
        if meant is None:
            unapplied[act.fingerprint, act.ordinal].append(act)
        elif act.decision and act.decision.settles and not meant.problems <= act.problems:
            unapplied[meant.id].append(act)
        else:
            applied[meant.id].append(act)
            if act.decision is None and act.problems != meant.problems and meant.id in unapplied:
                unapplied[meant.id].append(act)
    outcomes = {name: log.outcome(acts) for name, acts in applied.items()}
    standing = {each.id: SubjectStanding(each, held, outcomes.get(each.id)) for each, held in lowered}
    return Weighing(standing, list(unapplied.values()))


def as_held(found: Sequence[Subject], in_force: Sequence[HoldInForce]) -> Sequence[Subject]:
    """Returns the subjects as they stand under some holds."""
    return [_lowered(subject, in_force)[0] for subject in found] if in_force else found


def group(kind: SubjectKind, grade: Grade) -> Group:
    """Returns where a result is listed and counted."""
    if not grade.no_problem:
        return Group.PROBLEMS
    if kind is SubjectKind.CITATION:
        return Group.CITATIONS
    return Group.CONFIRMED if grade.confirmed else Group.UNCHECKED


def state(action: Action | None) -> ReviewState:
    """Returns how a decision's action leaves a result. A note settles nothing."""
    return ReviewState.OPEN if action is None or action is Action.NOTED else ReviewState(action)


def count(results: Iterable[tuple[Group, ReviewState]]) -> Counts:
    """Returns the figures for results in these groups and states."""
    found = Counter(results)
    groups = {each: sum(found[each, settled] for settled in ReviewState) for each in Group}
    return Counts(
        problems=groups[Group.PROBLEMS],
        undecided=found[Group.PROBLEMS, ReviewState.OPEN],
        unchecked=groups[Group.UNCHECKED],
        confirmed=groups[Group.CONFIRMED],
        accepted=found[Group.PROBLEMS, ReviewState.ACCEPTED],
        dismissed=found[Group.PROBLEMS, ReviewState.DISMISSED],
    )


def _lowered(subject: Subject, in_force: Sequence[HoldInForce]) -> tuple[Subject, tuple[HoldInForce, ...]]:
    applied = []
    for hold in in_force:
        if hold.lowers(subject):
            subject = hold.on_subject(subject)
            applied.append(hold)
    return subject, tuple(applied)

"""Puts into words what changed since the last draft, for the terminal, the report and the screens."""

from engine import wording
from engine.model.review import DraftChanges, Lapse
from quoteproof.output.check import Check
from quoteproof.store import grades, identity

_SHOWN = 10
"""The terminal lists so many of each kind, and the report has them all."""


def headline(changes: DraftChanges | None) -> str:
    """Returns one sentence on what changed, or nothing for a first draft in which no decision has lapsed."""
    if changes is None:
        return ""
    again = sum(lapse.decide_again for lapse in changes.lapsed)
    spent = sum(lapse.recent and not lapse.decide_again for lapse in changes.lapsed)
    figures = (
        (len(changes.new_problems), "new problem", "new problems"),
        (len(changes.mended), "mended", "mended"),
        (len(changes.gone), "taken out or no longer checked", "taken out or no longer checked"),
        (again, "decision to make again", "decisions to make again"),
        (spent, "decision that no longer applies", "decisions that no longer apply"),
    )
    said = ", ".join(f"{number} {one if number == 1 else many}" for number, one, many in figures if number)
    if not changes.earlier:
        return f"Since it was reviewed: {said}." if said else ""
    return f"Since the last draft ({changes.earlier}): {said or 'no problem is new, and none is mended'}."


def lapse(lapsed: Lapse) -> str:
    """Returns a lapsed decision in its maker's words, and why it lapsed."""
    return f"{lapsed.why} This no longer applies: {wording.decided(lapsed.decision)}"


def lines(check: Check) -> list[str]:
    """Returns the terminal's lines on a check's drafts, which are none when there is nothing to say."""
    found, changes = [], check.changes
    if check.question:
        found += [
            check.question.text,
            f'  It shares no decisions until you say: quoteproof drafts "{check.matter.brief}" --same (or --separate)',
        ]
    if changes is None or not headline(changes):
        return found
    items, recent = identity.items(check.results), [each for each in changes.lapsed if each.recent or each.decide_again]
    lists = (
        [f"New: {grades.title(items[subject])}" for subject in changes.new_problems],
        [f"Mended: {each.was}" for each in changes.mended],
        [f"Gone: {each.was}. {each.outcome}" for each in changes.gone],
        [f"{'Decide again' if each.decide_again else 'Lapsed'}: {each.was}. {lapse(each)}" for each in recent],
    )
    found.append(headline(changes))
    for entries in lists:
        found += [f"  {entry}" for entry in entries[:_SHOWN]]
        found += [f"  and {len(entries) - _SHOWN} more; see the report"] if len(entries) > _SHOWN else []
    return found

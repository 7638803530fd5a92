"""Gathers the published error rates and this computer's own record. Every surface shows these."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from importlib import resources

import msgspec

from engine import ENGINE_VERSION
from engine.model.values import Value
from quoteproof.proof import audits, errata, golden, rechecks
from quoteproof.proof.golden import GoldenOutcome
from quoteproof.proof.rates import Rate, rate
from quoteproof.store import database, escalations, signoffs
from quoteproof.store.escalations import Escalation, EscalationState

QUALITY_FORMAT = 1
PENDING = "measurement pending"
NOT_AUDITED = "not yet audited"
OWN_SET = (
    "Our own golden set: fictional, model-labelled and used to build the engine. Expect more errors in real briefs."
)
_LIVE = "Real citations at the live services."


class QualityFigure(Value, frozen=True):
    text: str
    """As every surface shows it."""
    measured: Rate | None


class Layer(Value, frozen=True):
    id: str
    title: str
    set: str
    own_set: bool
    false_verify: QualityFigure
    """Errors that were passed."""
    false_alarm: QualityFigure
    """Right ones that were flagged."""
    declined: int = 0


class BriefCounts(Value, frozen=True):
    """These count the briefs checked on this computer. The first three add up to `total`."""

    current_version: int
    earlier_version: int
    unsigned: int
    total: int
    needs_reverification: int
    """These were signed, and something has changed since. One whose text changed also counts as unsigned."""

    def __str__(self) -> str:
        return (
            f"Briefs checked on this computer: {self.total}. Signed on this engine version: {self.current_version}; "
            f"on an earlier one: {self.earlier_version}; unsigned: {self.unsigned}. "
            f"Signed but in need of reverification: {self.needs_reverification}."
        )


class SystemComparison(Value, frozen=True):
    system: str
    label: str
    figure: QualityFigure


class Quality(Value, frozen=True):
    format: int
    engine: str
    layers: tuple[Layer, ...]
    support_systems: tuple[SystemComparison, ...]
    versions: BriefCounts
    audited_wrong: QualityFigure
    open_escalations: tuple[Escalation, ...]
    errata: tuple[Escalation, ...]


class _Count(Value, frozen=True):
    count: int = 0
    size: int = 0


class _Labelled(Value, frozen=True):
    label: str
    count: int
    of: int


class _SystemFigures(Value, frozen=True):
    name: str
    figures: tuple[_Labelled, ...] = ()


class _SupportFigures(Value, frozen=True):
    set: str = ""
    own_set: bool = False
    false_verify: _Count = _Count()
    false_alarm: _Count = _Count()
    systems: tuple[_SystemFigures, ...] = ()


def measure(today: date) -> Quality:
    file = resources.files("quoteproof.data").joinpath("support-figures.json")
    support = msgspec.json.decode(file.read_bytes(), type=_SupportFigures) if file.is_file() else _SupportFigures()
    rates = (_figure(each.count, each.size) for each in (support.false_verify, support.false_alarm))
    others = [
        Layer("existence-live", "Existence, live", _LIVE, False, _figure(0, 0), _figure(0, 0)),
        Layer("support", "Support (advice only)", support.set, support.own_set, next(rates), next(rates)),
    ]
    versions, audited = _local(today)
    return Quality(
        format=QUALITY_FORMAT,
        engine=ENGINE_VERSION,
        layers=(*_golden(), *others),
        support_systems=tuple(
            SystemComparison(system.name, each.label, _figure(each.count, each.of))
            for system in support.systems
            for each in system.figures
        ),
        versions=versions,
        audited_wrong=_figure(*audited, NOT_AUDITED),
        open_escalations=tuple(each for each in escalations.listed(EscalationState.OPEN) if not each.sample),
        errata=tuple(each for each in errata.listed() if not each.sample),
    )


def _figure(count: int, size: int, unmeasured: str = PENDING) -> QualityFigure:
    measured = rate(count, size)
    return QualityFigure(str(measured or unmeasured), measured)


def _golden() -> Iterator[Layer]:
    """Yields the golden set's figures, unless another engine version earned them."""
    record = golden.shipped()
    layers = record.layers if record and record.engine == ENGINE_VERSION else {}
    for name, title in golden.LAYERS.items():
        cases = layers.get(name, golden.GoldenLayer({}, {}))
        yield Layer(
            *(name, title, OWN_SET, True),
            false_verify=_figure(golden.count(cases.planted, GoldenOutcome.PASSED), len(cases.planted)),
            false_alarm=_figure(golden.count(cases.right, GoldenOutcome.FLAGGED), len(cases.right)),
            declined=golden.count(cases.planted, GoldenOutcome.DECLINED)
            + golden.count(cases.right, GoldenOutcome.DECLINED),
        )


def _local(today: date) -> tuple[BriefCounts, tuple[int, int]]:
    if not database.exists():
        return BriefCounts(0, 0, 0, 0, 0), (0, 0)
    with database.connect() as connection:
        audited = audits.totals(connection)
        keys = [(row["folder"], row["brief"]) for row in connection.execute("SELECT * FROM briefs WHERE NOT sample")]
    latest = {key: filed for key in keys if (filed := signoffs.latest(key))}
    rechecked = {key: rechecks.recheck(filed, today, look=False) for key, filed in latest.items()}
    signed = [each for each in rechecked.values() if each.same_text]
    current = Counter(each.engine == ENGINE_VERSION for each in signed)
    stale = sum(bool(rechecked[filed.key].changes) for filed in signoffs.watched() if filed.key in rechecked)
    return BriefCounts(current[True], current[False], len(keys) - len(signed), len(keys), stale), audited

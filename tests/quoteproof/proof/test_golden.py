"""The gate: no engine ships below its thresholds, or with new verdicts under an old version."""

import pytest
from msgspec.structs import replace

from quoteproof.proof.golden import Case, Layer, Outcome, Record, shipped
from tests.quoteproof.proof import golden


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUOTEPROOF_HOME", str(tmp_path_factory.mktemp("home")))
        return golden.run(tmp_path_factory.mktemp("golden"))


def test_every_layer_meets_its_thresholds(measured):
    assert measured.layers.keys() == golden.table("thresholds").keys()
    assert list(golden.shortfalls(measured, golden.table("thresholds"))) == []


def test_verdicts_change_only_with_the_engine_version(measured):
    assert list(golden.unversioned_changes(shipped(), measured)) == [], "Raise ENGINE_VERSION."


def test_the_published_record_is_this_engines(measured):
    assert shipped() == measured, "Run `python -m tests.quoteproof.proof.golden`."
    assert golden.page(measured) == golden.PAGE.read_text("utf-8"), "Run `python -m tests.quoteproof.proof.golden`."


def record(planted, right, engine="1.0.0"):
    layer = Layer({"a": Case(planted, planted.value, "x")}, {"b": Case(right, right.value, "y")})
    return Record(1, engine, {"words": layer})


@pytest.mark.parametrize(
    ("planted", "right", "ships"),
    [
        (Outcome.FLAGGED, Outcome.PASSED, True),
        (Outcome.PASSED, Outcome.PASSED, False),
        (Outcome.DECLINED, Outcome.PASSED, False),
        (Outcome.FLAGGED, Outcome.FLAGGED, False),
        (Outcome.FLAGGED, Outcome.DECLINED, False),
    ],
)
def test_the_gate_stops_a_miss_a_false_alarm_and_declining_to_judge(planted, right, ships):
    assert (not list(golden.shortfalls(record(planted, right), golden.table("thresholds")))) is ships


def test_the_gate_stops_a_changed_verdict_until_the_version_is_raised():
    old, new = record(Outcome.FLAGGED, Outcome.PASSED), record(Outcome.PASSED, Outcome.PASSED)
    assert list(golden.unversioned_changes(old, new)) == ["words/planted/a: “flagged” became “passed”"]
    assert list(golden.unversioned_changes(old, replace(new, engine="1.1.0"))) == []

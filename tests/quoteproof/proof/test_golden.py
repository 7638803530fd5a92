"""The gate: no engine ships below its thresholds, or with new verdicts under an old version."""

import pytest
from msgspec.structs import replace

from quoteproof.proof.golden import GoldenCase, GoldenLayer, GoldenOutcome, GoldenRecord, shipped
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
    layer = GoldenLayer({"a": GoldenCase(planted, planted.value, "x")}, {"b": GoldenCase(right, right.value, "y")})
    return GoldenRecord(1, engine, {"words": layer})


@pytest.mark.parametrize(
    ("planted", "right", "ships"),
    [
        (GoldenOutcome.FLAGGED, GoldenOutcome.PASSED, True),
        (GoldenOutcome.PASSED, GoldenOutcome.PASSED, False),
        (GoldenOutcome.DECLINED, GoldenOutcome.PASSED, False),
        (GoldenOutcome.FLAGGED, GoldenOutcome.FLAGGED, False),
        (GoldenOutcome.FLAGGED, GoldenOutcome.DECLINED, False),
    ],
)
def test_the_gate_stops_a_miss_a_false_alarm_and_declining_to_judge(planted, right, ships):
    assert (not list(golden.shortfalls(record(planted, right), golden.table("thresholds")))) is ships


def test_the_gate_stops_a_changed_verdict_until_the_version_is_raised():
    old, new = record(GoldenOutcome.FLAGGED, GoldenOutcome.PASSED), record(GoldenOutcome.PASSED, GoldenOutcome.PASSED)
    assert list(golden.unversioned_changes(old, new)) == ["words/planted/a: “flagged” became “passed”"]
    assert list(golden.unversioned_changes(old, replace(new, engine="1.1.0"))) == []

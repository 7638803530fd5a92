import json
from datetime import date
from importlib import resources

import pytest

import quoteproof
from quoteproof.proof import golden, quality
from quoteproof.proof.rates import rate
from tests import builders
from tests.quoteproof.proof.matters import RIGHT, run, sign, write


@pytest.mark.parametrize(
    ("count", "size", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)]
)
def test_the_bounds_are_wilsons(count, size, low, high):
    assert (rate(count, size).low, rate(count, size).high) == (low, high)


def test_what_was_not_measured_is_never_a_rate_of_zero():
    shown = json.loads(run("quality", "--json").output)
    live = next(layer for layer in shown["layers"] if layer["id"] == "existence-live")
    assert live["false_verify"] == {"text": "measurement pending", "measured": None}
    assert shown["audited_wrong"] == {"text": "not yet audited", "measured": None}


def test_the_text_shows_every_figure_and_says_which_are_our_own():
    text, measured = run("quality").output, quality.measure(date.today())
    assert all(layer.false_verify.text in text and layer.false_alarm.text in text for layer in measured.layers)
    assert measured.layers[0].false_verify.measured.size == len(golden.shipped().layers["words"].planted)
    assert "Our own golden set" in text


def test_another_engine_has_not_earned_these_figures(monkeypatch):
    monkeypatch.setattr(quality, "ENGINE_VERSION", "99.0.0")
    assert {layer.false_verify.text for layer in quality.measure(date.today()).layers if layer.own_set} == {
        quality.PENDING
    }


def test_the_version_counts_add_up(tmp_path, monkeypatch):
    current, earlier, edited, unsigned = (write(tmp_path / name, RIGHT, accepted=True) for name in "abcd")
    with monkeypatch.context() as patch:
        patch.setattr("engine.judging.judge.ENGINE_VERSION", "0.9.0")
        sign(earlier)
        sign(current)
    sign(current)
    sign(edited)
    edited.write_bytes(builders.docx(*RIGHT, "One more word."))
    for brief in (edited, unsigned, earlier):
        quoteproof.check(brief)
    assert quality.measure(date.today()).versions == quality.BriefCounts(1, 1, 2, 4, 1)
    assert "engine 0.9.0, an earlier version" in run("recheck").output


def test_the_support_figures_are_the_benchmarks_and_not_called_our_own():
    published = json.loads(resources.files("quoteproof.data").joinpath("support-figures.json").read_bytes())
    measured = quality.measure(date.today())
    support = measured.layers[-1]
    assert (support.own_set, support.false_alarm.measured) == (False, rate(**published["false_alarm"]))
    assert {each.system for each in measured.support_systems} == {system["name"] for system in published["systems"]}

"""Runs the golden set in data/golden. `python -m tests.quoteproof.proof.golden` records what the engine makes of it."""

import argparse
import hashlib
import os
import re
import sys
import tempfile
import tomllib
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import msgspec

import quoteproof
from engine import ENGINE_VERSION
from engine.model.existence import ExistenceVerdict
from engine.model.results import PinResult, Verdict
from quoteproof import files
from quoteproof.online import transport
from quoteproof.proof.golden import (
    LAYERS,
    RECORD_FORMAT,
    GoldenCase,
    GoldenLayer,
    GoldenOutcome,
    GoldenRecord,
    count,
    shipped,
)
from quoteproof.proof.rates import rate
from tests import builders
from tests.quoteproof.online import services

FOLDER = Path(__file__).parents[3] / "data" / "golden"
PAGE = FOLDER.parents[1] / "docs" / "quality.md"
RULES = {
    "words": {"quote-differs", "quote-unconfirmed", "bracket-changes-words", "other-source"},
    "pins": {"pin-mismatch", "pin-impossible"},
    "sense": {"omission-changes-sense"},
    "voice": {"not-the-court"},
    "marks": {"omission-unnoted", "quote-capitalization", "quote-punctuation", "quote-emphasis"},
}


def table(name):
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


def run(folder):
    """Checks each case as a brief of its own, as a user's would be."""
    sources, shelf = table("sources"), quoteproof.Shelf()
    saved = {
        source.get("file", f"{key}.pdf"): source.get("text")
        or builders.opinion(source["name"], source["cite"], *map(str.strip, source["pages"]), year=source["year"])
        for key, source in sources.items()
    }
    brief = builders.matter(folder, [], saved)

    def citation(match):
        source = sources[match[1]]
        return f"_{source['name']}_, {source['cite']}, {match[2]} (14th Cir. {source['year']})"

    def case(layer, name, written, planted):
        paragraphs = [written] if isinstance(written, str) else written
        brief.write_bytes(builders.docx(*(re.sub(r"\{(\w+) ([^}]+)\}", citation, text) for text in paragraphs)))
        results = quoteproof.check(brief, online=layer == "existence", write=False, shelf=shelf).results
        cited = [source for key, source in sources.items() if key in str(written).lower()]
        cited += [table(layer).get("held")] * (layer == "existence")
        return GoldenCase(outcome(layer, name, results, planted), verdicts(results), _digest([written, cited]))

    def measure(layer, kind):
        return {name: case(layer, name, written, kind == "planted") for name, written in table(layer)[kind].items()}

    with stand_ins(table("existence")["held"]):
        layers = {layer: GoldenLayer(measure(layer, "planted"), measure(layer, "right")) for layer in LAYERS}
    return GoldenRecord(RECORD_FORMAT, ENGINE_VERSION, layers)


@contextmanager
def stand_ins(held):
    """Points the real clients at loopback services that hold these authorities."""
    with (
        services.Services() as running,
        patch.object(transport, "sleep", running.sleep),
        patch.dict(os.environ, NO_PROXY="127.0.0.1", COURTLISTENER_API_TOKEN=services.TOKEN),
    ):
        running.configure(files.home(), fetch="none")
        running.print_volume("612 F.3d", *(services.Case(**case) for case in held["printed"]))
        running.cases += [services.Case(**case) for case in held["recent"]]
        running.code |= {tuple(key): "<p>Words.</p>" * (key in held["code"]) for key in held["code"] + held["repealed"]}
        running.regulations |= {tuple(key): "<p>Words.</p>" for key in held["regulations"]}
        for doi in held["articles"] + held["retracted"]:
            running.works[doi] = {
                "title": ["Ferries"],
                "updated-by": [{"type": "retraction"}] * (doi in held["retracted"]),
            }
        yield


def outcome(layer, name, results, planted):
    """A planted error counts as flagged only by its own layer; a right quotation, by any error or warning too."""
    if layer == "existence":
        if any(each.rule.startswith("citation-") and each.severity != "note" for each in results.findings()):
            return GoldenOutcome.FLAGGED
        found = {each.existence and each.existence.verdict for each in results.citations}
        return GoldenOutcome.PASSED if found == {ExistenceVerdict.VERIFIED} else GoldenOutcome.DECLINED
    if layer == "form":
        rules = {finding.rule for citation in results.citations for finding in citation.findings}
        wanted = name.partition("--")[0]
        flagged = wanted in rules if planted and wanted != "any" else bool(rules)
        return (
            GoldenOutcome.FLAGGED if flagged else GoldenOutcome.PASSED if results.citations else GoldenOutcome.DECLINED
        )
    quotations = results.quotations
    findings = [finding for quotation in quotations for finding in quotation.findings]
    flagged = any(finding.rule in RULES[layer] for finding in findings)
    alarmed = any(finding.severity != "note" for finding in findings)
    if flagged or (alarmed and not planted):
        return GoldenOutcome.FLAGGED
    passed = all(
        q.verdict is Verdict.CONFIRMED and (layer != "pins" or q.pin is PinResult.CONFIRMED) for q in quotations
    )
    return GoldenOutcome.PASSED if quotations and passed else GoldenOutcome.DECLINED


def verdicts(results):
    said = [word for each in results.quotations for word in (each.verdict, f"pin:{each.pin}")]
    said += [each.existence.verdict for each in results.citations if each.existence]
    return " ".join([*said, *sorted(finding.rule for finding in results.findings())])


def cases(record):
    return {
        f"{name}/{kind}/{label}": case
        for name, layer in record.layers.items()
        for kind in ("planted", "right")
        for label, case in getattr(layer, kind).items()
    }


def shortfalls(record, thresholds):
    for name, layer in record.layers.items():
        detected = count(layer.planted, GoldenOutcome.FLAGGED) / len(layer.planted)
        alarms, passed = (
            count(layer.right, each) / len(layer.right) for each in (GoldenOutcome.FLAGGED, GoldenOutcome.PASSED)
        )
        limit = thresholds[name]
        if detected < limit["detected"] or alarms > limit["false_alarms"] or passed < limit["passed"]:
            yield f"{name}: detected {detected:.2f}, false alarms {alarms:.2f}, passed {passed:.2f}; needs {limit}"


def unversioned_changes(old, new):
    """Yields the cases that are as they were, but get other verdicts from what claims to be the same engine."""
    before = cases(old) if old and old.engine == new.engine else {}
    for name, case in cases(new).items():
        if name in before and before[name].inputs == case.inputs and before[name].verdicts != case.verdicts:
            yield f"{name}: “{before[name].verdicts}” became “{case.verdicts}”"


def wrong(layer):
    for expected, held in ((GoldenOutcome.FLAGGED, layer.planted), (GoldenOutcome.PASSED, layer.right)):
        yield from ((label, case) for label, case in held.items() if case.outcome is not expected)


def page(record):
    """Returns docs/quality.md with this record's figures in its table."""
    rows = [
        f"| Layer, engine {record.engine} | False verify | False alarm | Cases that it gets wrong |",
        "|---|---|---|---|",
    ]
    for name, layer in record.layers.items():
        missed = rate(count(layer.planted, GoldenOutcome.PASSED), len(layer.planted))
        alarms = rate(count(layer.right, GoldenOutcome.FLAGGED), len(layer.right))
        labels = ", ".join(f"`{label}`" for label, _ in wrong(layer))
        rows.append(f"| {LAYERS[name]} | {missed} | {alarms} | {labels or 'None'} |")
    return re.sub(r"(?m)^\| Layer, engine.*\n(?:\|.*\n)*", "\n".join([*rows, ""]), PAGE.read_text("utf-8"))


def _digest(value):
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:12]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--unreleased", action="store_true", help="this engine version has never shipped, so may change"
    )
    unreleased = parser.parse_args().unreleased
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["QUOTEPROOF_HOME"] = str(Path(scratch, "home"))
        record = run(Path(scratch, "matter"))
    for name, layer in record.layers.items():
        for label, case in wrong(layer):
            print(f"wrong: {name}/{label} was {case.outcome} ({case.verdicts})")
    if not unreleased and (changes := list(unversioned_changes(shipped(), record))):
        sys.exit(
            "\n".join([*changes, "Not recorded: verdicts changed, so raise ENGINE_VERSION in engine/__init__.py."])
        )
    (FOLDER / "record.json").write_bytes(msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n")
    PAGE.write_bytes(page(record).encode())
    print(f"Recorded {len(cases(record))} cases for engine {record.engine}.")
    sys.exit("\n".join(shortfalls(record, table("thresholds"))) or 0)


if __name__ == "__main__":
    main()

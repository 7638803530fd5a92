"""Measures the support advice. docs/support.md has the commands and the figures."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import click
import docx
import numpy as np
from msgspec.structs import replace

import quoteproof
from engine.judging.judge import judge
from engine.model.pack import Brief, Citation, Pack, Paragraph, Status
from engine.model.source import Source
from engine.model.support import Assessment
from parsers.brief.reader import parse
from parsers.matching.catalogue import Catalogue
from quoteproof import settings
from quoteproof.matter.paths import locate
from quoteproof.progress import silent
from quoteproof.support import add_support, local, models, options
from quoteproof.support.cited import CitedSource
from quoteproof.support.propositions import SignalClaim, propositions
from quoteproof.support.retrieval import searchable
from quoteproof.support.sentences import has_tokenizer

TUNING = Path(__file__).with_name("support-tuning.txt")
LABELS = ("supported", "doubtful", "unsupported")
DRAWS = 3
"""Wrong opinions drawn for each claim."""
PASSING = 0.05
"""The share of negatives that a threshold may let through."""
COVERED, UNCOVERED = 0.85, 0.28
"""The lexical baseline's thresholds, from `tune`."""
FLOOR = """import sys, pypdfium2
for path in sys.argv[1:]:
    for page in pypdfium2.PdfDocument(path):
        page.get_textpage().get_text_range()"""
FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
SHELF = quoteproof.Shelf()


@dataclass(frozen=True, eq=False)
class LabelledClaim:
    label: str
    text: str
    """The proposition and its citation, as one paragraph of a brief."""
    source: Source


Answer = tuple[Assessment, bool]
"""The assessment, and whether it earns a comment."""


@click.group(help=__doc__)
def main() -> None:
    """Refuses to measure without spaCy, since the rule that stands in for it cuts sentences elsewhere."""
    if not has_tokenizer():
        raise click.ClickException('The figures depend on spaCy\'s sentences. Run: pip install ".[support]"')


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path))
@click.option("--write", type=click.Path(path_type=Path), help="Save the counts, as in data/support-figures.json.")
@click.option("--about", default="", help="A sentence for the quality page on the set and who labelled it.")
@click.option(
    "--bar",
    type=click.FloatRange(0, 1),
    default=local.SURE_OF_SUPPORT,
    show_default=True,
    help="The confidence from which a claim is called supported.",
)
def claims(file: Path, write: Path | None, about: str, bar: float) -> None:
    """Scores FILE, which has a JSON object a line: proposition, citation, opinion (a path beside it) and label."""
    listed = [json.loads(line) for line in file.read_text("utf-8").splitlines() if line.strip()]
    paths = sorted({file.parent / each["opinion"] for each in listed})
    sources = {source.path: source for source in SHELF.read(file.parent, paths)}
    rows = [
        LabelledClaim(e["label"], f"{_stopped(e['proposition'])} {e['citation']}", sources[e["opinion"]])
        for e in listed
    ]
    others = list(sources.values())
    wrong = [LabelledClaim("wrong", row.text, other) for row in rows for other in _others(row, others, DRAWS)]
    with patch.object(local, "SURE_OF_SUPPORT", bar):
        systems = [_measure("Local models", _advice, rows, wrong), _measure("Lexical baseline", _baseline, rows, wrong)]
    if write:
        false_verify, false_alarm = ({"count": f["count"], "size": f["of"]} for f in systems[0]["figures"][:2])
        shown = {"set": about, "own_set": False, "bar": bar, "false_verify": false_verify, "false_alarm": false_alarm}
        write.write_text(json.dumps({"format": 1, **shown, "systems": systems}, indent=1) + "\n", "utf-8")


def _stopped(proposition: str) -> str:
    """Returns a proposition with the full stop that it would have in a brief."""
    return f"{proposition}." if proposition.rstrip("\"'”’")[-1].isalnum() else proposition


def _measure(
    name: str, system: Callable[[LabelledClaim], Answer], rows: list[LabelledClaim], wrong: list[LabelledClaim]
) -> dict:
    answers, astray = [(row.label, *system(row)) for row in rows], [system(row) for row in wrong]
    counts = Counter((label, assessed) for label, assessed, _ in answers)
    good = [(assessed, flagged) for label, assessed, flagged in answers if label == "supported"]
    bad = [(assessed, flagged) for label, assessed, flagged in answers if label != "supported"]
    yes, no = Assessment.SUPPORTED, Assessment.UNSUPPORTED
    rates = {
        "Doubtful or unsupported claims called supported": [assessed is yes for assessed, _ in bad],
        "Supported claims flagged with a comment": [flagged for _, flagged in good],
        "Supported claims listed to read first": [assessed is Assessment.UNCLEAR for assessed, _ in good],
        "Supported claims called supported": [assessed is yes for assessed, _ in good],
        "Claims paired with a wrong opinion called supported": [assessed is yes for assessed, _ in astray],
        "Claims paired with a wrong opinion called unsupported": [assessed is no for assessed, _ in astray],
    }
    click.echo(f"\n{name:16}" + "".join(f"{each:>14}" for each in Assessment))
    for label in LABELS:
        click.echo(f"{label:16}" + "".join(f"{counts[label, each]:14}" for each in Assessment))
    for label, hits in rates.items():
        click.echo(f"{sum(hits):4} of {len(hits):<4}{label}")
    return {
        "name": name,
        "confusion": {label: {each.value: counts[label, each] for each in Assessment} for label in LABELS},
        "figures": [{"label": label, "count": sum(hits), "of": len(hits)} for label, hits in rates.items()],
    }


def _others(row: LabelledClaim, sources: Sequence[Source], count: int) -> list[Source]:
    return random.Random(row.text).sample([each for each in sources if each.sha256 != row.source.sha256], count)


def _parsed(text: str) -> Pack:
    return parse(Brief("claim.docx", "", (Paragraph(text),)), settings.labels(None))


def _pack(row: LabelledClaim) -> Pack:
    """The row's citation is tied to its opinion, as an accepted row of sources.csv would tie it."""
    pack = _parsed(row.text)
    last = [citation for citation in pack.citations if citation.within is None][-1:]
    tied = {c.id: replace(c, source=row.source.id, source_status=Status.ACCEPTED) for c in last}
    return replace(pack, citations=tuple(tied.get(c.id, c) for c in pack.citations), sources=(row.source,))


def _advice(row: LabelledClaim) -> Answer:
    def warn(message: str) -> None:
        raise click.ClickException(message)

    pack = _pack(row)
    results = add_support(locate(pack.brief.name), pack, judge(pack, SHELF.index), SHELF, silent, warn)
    support = next((citation.support for citation in results.citations if citation.source), None)
    return (support.assessment, bool(support.advice)) if support else (Assessment.NOT_ASSESSED, False)


def _cited(row: LabelledClaim) -> tuple[CitedSource, str] | None:
    for each in propositions(_pack(row)):
        if each.citation.source and each.claim in (SignalClaim.STATES, SignalClaim.IMPLIES):
            return CitedSource(searchable(SHELF.index(row.source)), each.citation, each.text), each.statement
    return None


def _coverage(cited: CitedSource, statement: str) -> float:
    return cited.source.coverage(statement, cited.candidates(statement, 2)[0])


def _baseline(row: LabelledClaim) -> Answer:
    """Judges by the share of the proposition's words, weighted by rarity, in BM25's first two sentences."""
    if not (found := _cited(row)):
        return Assessment.NOT_ASSESSED, False
    if (coverage := _coverage(*found)) > COVERED:
        return Assessment.SUPPORTED, False
    return (Assessment.UNSUPPORTED, True) if coverage < UNCOVERED else (Assessment.UNCLEAR, False)


@main.command()
@click.argument("folders", nargs=-1, required=True, type=FOLDER)
def tune(folders: tuple[Path, ...]) -> None:
    """Fits the numbers in quoteproof/support/local.py. FOLDERS hold the opinions that support-tuning.txt cites."""
    rows = list(_tuning([source for folder in folders for source in SHELF.read(folder, sorted(folder.iterdir()))]))
    sources = list({row.source.id: row.source for row in rows}.values())
    for row in [row for row in rows if row.label == "+"]:  # of five wrong opinions, the one that looks most alike
        rivals = [LabelledClaim("wrong", row.text, other) for other in _others(row, sources, 5)]
        rows.append(max(rivals, key=lambda rival: _coverage(*_cited(rival))))
    chosen = options.load()
    loaded = models.load(chosen.retrieval_model, chosen.entailment_model)
    asked = {row: found for row in rows if (found := _cited(row))}
    scored = [(row, *asked[row], s) for row, s in zip(asked, local.score(loaded, list(asked.values())), strict=True)]
    labels = np.array([row.label for row, *_ in scored])
    features = np.array([scores.features for *_, scores in scored])
    allowed = np.array([local.may_state(statement, scores) for *_, statement, scores in scored])
    coverage = np.array([_coverage(cited, statement) for _, cited, statement, _ in scored])
    good, topical = labels == "+", labels != "wrong"

    def report(name: str, passes: np.ndarray) -> None:
        counts = (
            f"{label} {passes[labels == label].sum()}/{(labels == label).sum()}" for label in dict.fromkeys(labels)
        )
        click.echo(f"{name}; passing: {', '.join(counts)}")

    weights = _fit(features, good)[:-1]
    total = np.where(allowed, features @ weights, -np.inf)
    cut = np.quantile(total[~good], 1 - PASSING, method="higher")
    report(f"_STATES = {np.round([*weights, -cut], 2).tolist()}", total > cut)
    click.echo(f"_SILENT = {np.round(_fit(features[:, :1], ~topical), 2).tolist()}")
    covered = np.quantile(coverage[~good], 1 - PASSING, method="higher")
    report(f"COVERED, UNCOVERED = {covered:.2f}, {np.quantile(coverage[topical], PASSING):.2f}", coverage > covered)


def _tuning(sources: Sequence[Source]) -> Iterator[LabelledClaim]:
    catalogue, case = Catalogue(sources), ""
    for line in TUNING.read_text("utf-8").splitlines():
        if line[:1].isalpha():
            case = line
        elif line[:1] in ("+", "?", "-"):
            label, pin, proposition = line.split(" ", 2)
            text = f"{proposition} {case}, {pin}."
            if not (found := catalogue.match(_parsed(text).citations[-1].authority).sources):
                raise click.ClickException(f"{case} is in none of the folders.")
            yield LabelledClaim(label, text, found[0])


def _fit(features: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Fits a logistic model by Newton's method, with a unit ridge on standardised features. The intercept is last."""
    table = np.c_[features, np.ones(len(features))]
    weights, ridge = np.zeros(table.shape[1]), np.diag(table.var(0))
    for _ in range(30):
        p = 1 / (1 + np.exp(-table @ weights))
        weights -= np.linalg.solve((table.T * (p * (1 - p))) @ table + ridge, table.T @ (p - wanted) + ridge @ weights)
    return weights


@main.command()
@click.argument("sources", type=FOLDER)
@click.argument("briefs", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--runs", default=3)
def speed(sources: Path, briefs: tuple[Path, ...], runs: int) -> None:
    """Times a first check of at least 100 propositions from BRIEFS against PDFium dumping the text of SOURCES."""
    found = [each for brief in briefs for each in propositions(quoteproof.make_pack(brief, sources))]
    # Without their quotation marks, so that the models read every one.
    usable = [
        each for each in found if each.citation.source and each.claim in (SignalClaim.STATES, SignalClaim.IMPLIES)
    ]
    lines = {each.statement: f"{each.statement} {_in_full(each.citation)}." for each in usable}
    ratios = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as home:
            document = docx.Document()
            for line in list(lines.values())[:105]:  # a few are lost when they are read again
                document.add_paragraph(line)
            document.save(f"{home}/brief.docx")
            floor = _seconds(["-c", FLOOR, *sources.glob("*.pdf")], home)
            took = _seconds(
                ["-m", "quoteproof", "check", f"{home}/brief.docx", "--sources", sources, "--support"], home
            )
            results = quoteproof.load_results(f"{home}/checked/brief.results.json")
        assessed = sum(bool(each.support and each.support.assessed_by) for each in results.citations)
        if assessed < 100:
            raise click.ClickException(f"Only {assessed} propositions were assessed; give more briefs.")
        click.echo(f"floor {floor:.1f} s; {assessed} propositions {took:.1f} s")
        ratios.append(took / floor)
    click.echo(f"{statistics.median(ratios):.1f}x the floor (target 20x)")


def _in_full(citation: Citation) -> str:
    return ", ".join([str(citation.authority), *(pin.text for pin in citation.pins[:1])])


def _seconds(arguments: list[str | Path], home: str) -> float:
    started = time.monotonic()
    environment = os.environ | {"QUOTEPROOF_HOME": home}
    run = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, env=environment, check=False)
    if run.returncode not in (0, 1) or "Traceback" in run.stderr:
        raise click.ClickException(run.stderr[-800:])
    return time.monotonic() - started


if __name__ == "__main__":
    main()

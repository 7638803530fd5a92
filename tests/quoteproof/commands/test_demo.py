"""Tests that the demo shows each kind of advice, and that the samples of earlier releases are still known."""

import pypdfium2
import pytest
from click.testing import CliRunner

import quoteproof
from quoteproof.cli import cli
from quoteproof.matter import demo
from quoteproof.support.passages import cited_passages


def test_the_demo_shows_each_kind_of_advice_a_binder_and_a_pull_list(tmp_path):
    run = CliRunner().invoke(cli, ["demo", str(tmp_path)])
    assert run.exit_code == 0, run.output
    results = quoteproof.load_results(tmp_path / "checked" / "Opposition.results.json")
    rules = [finding.rule for citation in results.citations for finding in citation.findings]
    assert sorted(rules) == ["bad-history", "citator-flag", "fact-differs", "pin-absent", "supra-note", "table-uncited"]
    assert "CITATOR FLAG: Lindqvist" in run.output
    assert "Dray v. Harbor Ice Co., 899 F.4th 17 (14th Cir. 2022)" in run.output.partition("Authorities to pull")[2]
    binder = pypdfium2.PdfDocument((tmp_path / "checked" / "Opposition.binder.pdf").read_bytes())
    assert any("TAMSIN VOSS" in page.get_textpage().get_text_range() for page in binder)


def test_a_bare_citation_of_the_sample_opens_on_its_page(tmp_path):
    pack = quoteproof.make_pack(demo.write_matter(tmp_path))
    bare = next(each for each in pack.citations if each.signal and each.text.startswith("Pellam"))
    best = cited_passages(pack, bare.id).passages[0]
    assert best.text.startswith("When a warehouse ignores repeated warnings") and best.pages == ("404",)


def test_the_demo_never_writes_its_binder_over_another_file(tmp_path):
    other = tmp_path / "checked" / "Opposition.binder.pdf"
    other.parent.mkdir()
    other.write_bytes(b"mine")
    assert CliRunner().invoke(cli, ["demo", str(tmp_path)]).exit_code != 0
    assert other.read_bytes() == b"mine"


@pytest.mark.parametrize(
    "released",
    [
        "a2747e4c26b0d74a6c9138d0633c1e799999c7a541b76bb4113e35938901ef10",
        "862cdd5478f71a7e8f2bd416843f440f69385580bdeab955213462caa98d118e",
        "44472db7a163ec3cd0a3540a8df01ac220b000384d5bbd81a1c5b002c93a081f",
        "a0f0e42d88774610a0dbc63898516d05246b0728cefddd1b597d43e5da884563",
    ],
)
def test_each_file_of_the_released_sample_is_still_known(released):
    assert demo.is_sample(released) and not demo.is_sample(released[::-1])

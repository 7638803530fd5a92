"""Retrieval, and everything else that needs no model."""

import json
import subprocess
import sys

import pytest

import quoteproof
from engine.comments import comments
from engine.model.source import Part
from engine.model.support import Assessment
from quoteproof.store import stored
from quoteproof.support.passages import cited_passages
from tests.quoteproof.support.matters import DISSENT, FEES, NOTICE, PAGES, check, cite, supports, write

pytestmark = pytest.mark.usefixtures("no_models")
CLAIM = "Written notice is due before stored goods are sold."
HEAVY = ("torch", "transformers", "spacy")


def test_passages_are_shown_and_nothing_is_assessed(tmp_path):
    checked = check(tmp_path, f"{CLAIM} {cite()}.")
    (support,) = supports(checked)
    best = support.passages[0]
    assert (best.text, best.pages, best.sheets, best.pinned) == (NOTICE, ("56",), (2,), True)
    assert checked.pack.sources[0].text[slice(*best.span)].split() == NOTICE.split()
    assert (support.assessment, support.confidence) == (Assessment.NOT_ASSESSED, 0)
    assert "Nothing was assessed" in support.remarks[0]
    assert ".[support]" in checked.warnings[0]
    assert comments(checked.results) == []


def test_the_report_shows_the_passage_and_a_picture_of_its_page(tmp_path):
    checked = check(tmp_path, f"{CLAIM} {cite()}.", write=True, pictures=True)
    report = checked.matter.report.read_text("utf-8")
    assert NOTICE in report and "data:image/" in report


@pytest.mark.parametrize(("pin", "advised"), [(55, True), (56, False), (57, False)])
def test_only_a_much_better_passage_more_than_a_page_from_the_pin_earns_a_note(tmp_path, pin, advised):
    checked = check(tmp_path, f"A prevailing customer recovers reasonable attorney's fees. {cite(pin)}.")
    (citation,) = checked.results.citations
    notes = [(each.severity, each.message) for each in citation.findings if each.rule == "pin-passage"]
    assert [(level, "at page 57" in said and FEES in said) for level, said in notes] == [("note", True)] * advised
    assert citation.support.passages[0].text == FEES
    assert bool(cited_passages(checked.pack, citation.id).advice) is advised


def test_a_quotation_s_wrong_pin_is_not_said_twice(tmp_path):
    checked = check(tmp_path, f"“{FEES}” {cite(55)}.")
    assert [each.rule for each in checked.results.findings()] == ["pin-mismatch"]


@pytest.mark.parametrize("pin", [55, 56])
def test_of_two_like_passages_the_pinned_one_comes_first(tmp_path, pin):
    pages = (f"{PAGES[0]} {NOTICE}", *PAGES[1:])
    (support,) = supports(check(tmp_path, f"{CLAIM} {cite(pin)}.", pages=pages))
    assert support.passages[0].pages == (str(pin),)


def test_a_dissent_is_named_and_never_put_first_unless_it_is_cited(tmp_path):
    claim = f"An email to the last known address is enough. {cite(57)}"
    silent, candid = supports(check(tmp_path, f"{claim}.", f"{claim} (Marsh, J., dissenting)."))
    assert (silent.passages[0].part, silent.passages[-1].text) == (Part.COURT, DISSENT)
    assert "The closest passage is in a dissent, at page 57." in silent.remarks
    assert candid.passages[0].text == DISSENT
    assert not any("dissent" in remark for remark in candid.remarks)


def test_a_string_of_citations_in_the_source_is_no_passage(tmp_path):
    (support,) = supports(check(tmp_path, f"The court followed Vance and Orr on notice. {cite()}."))
    assert support.passages
    assert not any("880 F.4th" in passage.text for passage in support.passages)


def test_a_missing_source_is_not_assessed(tmp_path):
    (support,) = supports(check(tmp_path, f"{CLAIM} Ames v. Bell, 1 F.4th 10, 12 (2d Cir. 2021)."))
    assert (support.assessment, support.passages, support.advice) == (Assessment.NOT_ASSESSED, (), "")


def test_an_opinion_that_the_file_does_not_hold_is_not_assessed(tmp_path):
    (support,) = supports(check(tmp_path, f"{CLAIM} {cite()} (Lund, J., concurring)."))
    assert support.remarks == ("The cited opinion could not be found or read in okafor.pdf.",)


def test_a_pack_gives_the_same_support(tmp_path):
    direct = check(tmp_path, f"{CLAIM} {cite()}.")
    (tmp_path / "pack.json").write_bytes(stored.encode(direct.pack))
    assert supports(quoteproof.check(tmp_path / "pack.json", support=True, write=False)) == supports(direct)


def test_the_command_runs_without_the_extra(tmp_path):
    brief = write(tmp_path, f"{CLAIM} {cite()}.")
    script = f"import sys; sys.modules.update(dict.fromkeys({HEAVY})); from quoteproof.cli import main; main()"
    run = subprocess.run([sys.executable, "-c", script, "check", brief, "--support"], capture_output=True, check=False)
    assert run.returncode == 0
    assert b"nothing was assessed" in run.stdout
    support = json.loads((tmp_path / "checked/brief.results.json").read_bytes())["citations"][0]["support"]
    assert (support["assessment"], support["passages"][0]["pages"]) == ("not_assessed", ["56"])


def test_a_plain_check_imports_none_of_it(tmp_path):
    brief = write(tmp_path, f"{CLAIM} {cite()}.")
    script = "import sys, quoteproof; quoteproof.check(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script, brief], capture_output=True, text=True, check=True).stdout
    assert "quoteproof.pipeline" in loaded.split()
    assert not {*HEAVY, "quoteproof.support"} & set(loaded.split())

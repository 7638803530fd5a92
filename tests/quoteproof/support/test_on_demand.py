"""Tests the passages that are found for one citation, with no model and no `--support`."""

import subprocess
import sys

import quoteproof
from quoteproof.support.passages import CitedPassages, cited_passages
from tests.quoteproof.support.matters import NOTICE, cite, write

CLAIM = "A customer must have written notice before a warehouse sells stored goods."


def opened(folder, paragraph, **pages):
    pack = quoteproof.make_pack(write(folder, paragraph, **pages))
    return cited_passages(pack, pack.citations[0].id)


def test_a_bare_citation_has_its_sentence_and_three_passages(tmp_path):
    found = opened(tmp_path, f"The sale was unlawful. {CLAIM} {cite()}.")
    best = found.passages[0]
    assert (found.sentence, len(found.passages), found.advice) == (CLAIM, 3, "")
    assert (best.text, best.pages, best.sheets, best.pinned) == (NOTICE, ("56",), (2,), True)


def test_a_missing_source_leaves_the_sentence_alone(tmp_path):
    assert opened(tmp_path, f"{CLAIM} Ames v. Bell, 1 F.4th 10, 12 (2d Cir. 2021).") == CitedPassages(CLAIM)


def test_a_citation_that_asserts_nothing_has_neither(tmp_path):
    assert opened(tmp_path, f"{cite()}.") == CitedPassages()


def test_finding_passages_imports_nothing_heavy(tmp_path):
    script = (
        "import sys, quoteproof; from quoteproof.support.passages import cited_passages;"
        "pack = quoteproof.make_pack(sys.argv[1]); assert cited_passages(pack, pack.citations[0].id).passages;"
        "print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, write(tmp_path, f"{CLAIM} {cite()}.")]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "transformers", "spacy", "requests"} & set(loaded)

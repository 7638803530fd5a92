import io
import subprocess
import sys
from pathlib import Path

import pypdf
import pytest

import quoteproof
from parsers import limits
from quoteproof.reading import workers
from tests.builders import matter, opinion, pdf, zipped
from tests.parsers.sources.test_scans import scanned
from tests.quoteproof.commands.conftest import AMES, MISSING, RIGHT

COLE = opinion("Cole v. Dunn", "901 F.4th 20", "The lease is plain.", "Rent falls due on the first of the month.")


def encrypted():
    writer, buffer = pypdf.PdfWriter(clone_from=io.BytesIO(COLE)), io.BytesIO()
    writer.encrypt("secret")
    writer.write(buffer)
    return buffer.getvalue()


def outcomes(brief):
    results = quoteproof.check(brief).results
    return [quotation.verdict for quotation in results.quotations], results


@pytest.mark.parametrize(
    ("suffix", "data", "cause"),
    [
        ("pdf", b"", "empty"),
        ("pdf", COLE[:300], "damaged"),
        ("pdf", encrypted(), "password"),
        ("pdf", pdf([]), "blank"),
        ("pdf", scanned(pdf([])), "OCR could read no text"),
        ("zip", b"PK\x03\x04 cut short", "damaged"),
        ("txt", bytes(range(256)), "not a text file"),
    ],
    ids=range(7),
)
def test_a_bad_source_is_named_with_its_cause_and_the_rest_is_checked(tmp_path, suffix, data, cause):
    found, results = outcomes(matter(tmp_path, [RIGHT, MISSING], {"ames.txt": AMES, f"Cole v Dunn.{suffix}": data}))
    assert (found, results.has_errors) == (["confirmed", "source_unavailable"], False)
    assert cause in results.quotations[1].explanation


@pytest.mark.parametrize(("fault", "cause"), [("os.abort()", "crashed"), ("time.sleep(600)", "hung")])
def test_a_pdf_that_crashes_or_hangs_the_reader_costs_that_file_only(tmp_path, monkeypatch, fault, cause):
    reader = (
        "import os, time; from parsers import worker; answer = worker.answer\n"
        f"worker.answer = lambda request, data, alive: {fault} if b'%fatal' in data else answer(request, data, alive)\n"
        "worker.main()"
    )
    brief = matter(tmp_path, [MISSING], {"fatal.pdf": COLE + b"%fatal" + b" " * 99, "cole.pdf": COLE})
    with monkeypatch.context() as faulty:
        faulty.setattr(workers, "_COMMAND", [sys.executable, "-c", reader])
        faulty.setattr(limits, "SECONDS_PER_PAGE", 8)
        found, results = outcomes(brief)
    assert found == ["confirmed"]
    assert [cause in (source.problem or "") for source in results.sources] == [False, True]
    assert not any(source.problem for source in outcomes(brief)[1].sources), "the failure must not be cached"


def test_a_reader_that_cannot_be_started_is_named_and_blames_no_file(tmp_path, monkeypatch, run):
    brief = matter(tmp_path, [MISSING], {"cole.pdf": COLE})
    with monkeypatch.context() as faulty:
        faulty.setattr(workers, "_COMMAND", [str(tmp_path / "absent")])
        failed = run("check", brief)
    assert failed.exit_code == 2
    assert "Cannot start the PDF reader" in failed.output and "try again" in failed.output
    assert not any(source.problem for source in outcomes(brief)[1].sources)


@pytest.mark.parametrize(
    ("limit", "name", "data"),
    [
        ("FILE_BYTES", "big.txt", b"word " * 9000),
        ("UNZIPPED_BYTES", "big.zip", zipped({"a.txt": "word " * 9000})),
        ("TEXT_BYTES", "big.txt", b"word " * 9000),
    ],
    ids=range(3),
)
def test_a_file_beyond_a_limit_is_refused_by_name(tmp_path, monkeypatch, limit, name, data):
    monkeypatch.setattr(limits, limit, 20_000)
    found, results = outcomes(matter(tmp_path, [RIGHT], {"ames.txt": AMES, name: data}))
    assert found == ["confirmed"]
    assert "over the limit" in results.sources[1].problem


def test_a_damaged_cache_is_read_again(brief, home):
    expected = outcomes(brief)[0]
    (entry,) = (path for path in (home / "cache" / "sources").rglob("*") if path.is_file())
    entry.write_bytes(entry.read_bytes().replace(b"must pay", b"shall pa"))
    assert outcomes(brief)[0] == expected


def test_a_run_that_dies_while_writing_leaves_the_earlier_results_whole(brief, monkeypatch):
    folder = quoteproof.check(brief).matter.out
    before = {path: path.read_bytes() for path in folder.iterdir()}
    matter(brief.parent, [RIGHT], {})

    def die(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", die)
    with pytest.raises(KeyboardInterrupt):
        quoteproof.check(brief)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_two_runs_at_once_leave_one_whole_set_of_results(tmp_path):
    brief = matter(tmp_path, [RIGHT, MISSING], {"ames.txt": AMES, "cole.pdf": COLE})
    runs = [
        subprocess.Popen([sys.executable, "-m", "quoteproof", "check", brief], stdout=subprocess.DEVNULL) for _ in "ab"
    ]
    assert [each.wait() for each in runs] == [0, 0]
    assert len(list((tmp_path / "checked").iterdir())) == 3
    assert len(quoteproof.load_results(tmp_path / "checked" / "brief.results.json").quotations) == 2
    assert (tmp_path / "sources.csv").read_text("utf-8-sig").count("Cole v. Dunn") == 1

import errno
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

import quoteproof
from quoteproof import files, pipeline
from quoteproof.cli import cli
from quoteproof.store import database
from tests.builders import matter
from tests.quoteproof.commands.conftest import AMES, RIGHT


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def brief(tmp_path):
    return matter(tmp_path, [RIGHT], {"ames.txt": AMES})


def test_a_matter_whose_paths_are_over_260_characters_is_checked(tmp_path):
    folder = tmp_path.joinpath(*["A client's folder with a very long name indeed"] * 6)
    matter(files.unlimited(folder), [RIGHT], {"ames.txt": AMES})
    checked = quoteproof.check(folder / "brief.docx")
    assert len(str(checked.checked_copy)) > 300
    assert [quotation.verdict for quotation in checked.results.quotations] == ["confirmed"]
    assert files.read(checked.checked_copy).startswith(b"PK")


@pytest.mark.posix
def test_names_that_are_not_utf_8_are_checked(tmp_path):
    folder = tmp_path / os.fsdecode(b"Pe\xf1a")
    brief = matter(folder, [RIGHT], {os.fsdecode(b"am\xe9s.txt"): AMES}).rename(folder / os.fsdecode(b"r\xe9ply.docx"))
    done = subprocess.run([sys.executable, "-m", "quoteproof", "check", folder], capture_output=True, check=True)
    assert b"QUOTE CONFIRMED" in done.stdout
    assert (folder / "checked" / f"{brief.stem}.checked.docx").exists()


def test_a_truncated_file_in_the_data_folder_costs_nothing(brief, home):

    command = [sys.executable, "-m", "quoteproof", "check", brief]
    subprocess.run(command, check=True, capture_output=True)
    kept = [path for folder in ("templates", "cache") for path in (home / folder).rglob("*") if path.is_file()]
    assert kept
    for path in kept:
        path.write_bytes(path.read_bytes()[:20])
    assert b"QUOTE CONFIRMED" in subprocess.run(command, check=True, capture_output=True).stdout


def test_an_unexpected_failure_exits_2_with_a_sentence_and_keeps_no_words_of_the_brief(brief, home, monkeypatch):
    def fail(pack, *_):
        raise KeyError(pack.quotations[0].text)

    monkeypatch.setattr(pipeline, "assess", fail)
    done = run("check", brief)
    assert done.exit_code == 2
    assert done.output.startswith("Quoteproof failed unexpectedly (KeyError)")
    kept = (home / "last-failure.txt").read_text("utf-8")
    assert "pipeline.py" in kept
    assert "return the goods" not in kept + done.output


def test_a_full_disk_is_called_that(brief, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(files.tempfile, "mkstemp", full)
    done = run("check", brief)
    assert done.exit_code == 2
    assert "the disk is full; free some space" in done.output


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 500, lambda data: data[:4096] + b"\xff" * len(data[4096:])])
def test_doctor_notices_a_damaged_review_store(damage, monkeypatch):
    from quoteproof.commands import doctor

    monkeypatch.setattr(doctor, "_LOCAL", {"Review store": doctor._LOCAL["Review store"]})
    with database.connect():
        pass
    assert run("doctor").exit_code == 0
    database.path().write_bytes(damage(database.path().read_bytes()))
    done = run("doctor")
    assert done.exit_code == 1
    assert "is damaged" in done.output

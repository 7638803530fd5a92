import itertools
import json
import subprocess
import sys
import threading
import time

import pytest

import quoteproof
from engine.model.pack import Status
from quoteproof import files
from quoteproof.matter import source_table, watcher
from quoteproof.matter.paths import locate
from tests import builders
from tests.quoteproof import reyes


class WatchedFolder:
    """A watcher whose clock the test moves."""

    def __init__(self, root):
        self.root, self.now, self.checked, self.faults, self.shelf = root, 0.0, [], [], quoteproof.Shelf()
        self.restart()

    def restart(self):
        self.watcher = watcher.Watcher(self.root, self.check, fault=self.faults.append, clock=lambda: self.now)

    def check(self, brief):
        self.checked.append(brief.relative_to(self.root).as_posix())
        return bool(quoteproof.check(brief, shelf=self.shelf))

    def after(self, seconds=watcher.QUIET_SECONDS):
        """The briefs that are checked if the files stand still for so long."""
        self.checked.clear()
        self.watcher.look()
        self.now += seconds
        self.watcher.look()
        return self.checked


@pytest.fixture
def watched(tmp_path):
    return WatchedFolder(tmp_path.resolve())


def verdicts(folder):
    return [each["verdict"] for each in json.loads((folder / "checked/brief.results.json").read_bytes())["quotations"]]


def test_it_refreshes_when_the_brief_is_saved_or_a_source_is_added(watched):
    brief = reyes.write(watched.root, [reyes.MISSING])
    assert watched.after() == ["brief.docx"]
    assert verdicts(watched.root) == ["source_unavailable"]
    (watched.root / "vance.pdf").write_bytes(reyes.VANCE)
    assert watched.after() == ["brief.docx"]
    assert verdicts(watched.root) == ["confirmed"]
    brief.write_bytes(builders.docx(reyes.MISSING.replace("nine", "six")))
    assert watched.after() == ["brief.docx"]
    assert verdicts(watched.root) == ["differs"]


def test_its_own_output_and_word_s_files_start_nothing_but_a_person_s_row_does(watched):
    brief = reyes.write(watched.root)
    watched.after()
    (watched.root / "~$brief.docx").write_bytes(b"owner")
    (watched.root / "~WRD0001.tmp").write_bytes(b"saving")
    assert watched.after(3600) == []
    source_table.decide(locate(brief), source_table.rows(locate(brief))[0].authority, "okafor.pdf", Status.REJECTED)
    assert watched.after() == ["brief.docx"]
    assert set(verdicts(watched.root)) == {"source_unavailable"}
    assert watched.after(3600) == []


@pytest.mark.parametrize("name", ["checked/brief.checked.docx", "brief.checked.docx"])
def test_a_mended_commented_copy_is_checked_and_is_never_written_over(watched, name):
    reyes.write(watched.root, [reyes.RIGHT, reyes.DIFFERS])
    watched.after()
    assert watched.after(3600) == []
    mended = builders.docx(reyes.RIGHT, reyes.DIFFERS.replace("shall", "may"))
    (watched.root / name).write_bytes(mended)
    assert watched.after() == [name]
    assert (verdicts(watched.root), (watched.root / name).read_bytes()) == (["confirmed"] * 2, mended)
    watched.restart()
    assert watched.after(3600) == []
    reyes.write(watched.root, [reyes.DIFFERS])
    assert watched.after() == ["brief.docx"]


def test_each_folder_with_a_brief_is_a_matter_of_its_own(watched):
    reyes.write(watched.root / "Reyes")
    reyes.write(watched.root / "Client" / "Appeal")
    assert watched.after() == ["Client/Appeal/brief.docx", "Reyes/brief.docx"]
    (watched.root / "Reyes/sources/vance.pdf").write_bytes(reyes.VANCE)
    assert watched.after() == ["Reyes/brief.docx"]


def test_it_waits_for_a_copy_that_is_growing_or_has_stalled(watched):
    reyes.write(watched.root, [reyes.MISSING])
    watched.after()
    for size in (200, 400):
        (watched.root / "vance.pdf").write_bytes(reyes.VANCE[:size])
        assert watched.after(watcher.PATIENCE_SECONDS / 2) == []
    (watched.root / "vance.pdf").write_bytes(reyes.VANCE)
    assert watched.after(watcher.QUIET_SECONDS / 2) == []
    assert watched.after() == ["brief.docx"]
    assert verdicts(watched.root) == ["confirmed"]


def test_a_bad_brief_is_explained_in_the_folder_and_stops_nothing(watched):
    brief = reyes.write(watched.root / "A")
    brief.write_bytes(brief.read_bytes()[:300])
    reyes.write(watched.root / "B")
    assert watched.after() == ["B/brief.docx"]
    assert watched.after(watcher.PATIENCE_SECONDS) == ["A/brief.docx"]
    note = watched.root / "A/checked/brief.could-not-check.txt"
    assert "brief.docx: " in note.read_text("utf-8-sig")
    assert watched.after(3600) == []
    reyes.write(watched.root / "A")
    assert watched.after() == ["A/brief.docx"]
    assert not note.exists()
    assert not watched.faults


@pytest.fixture
def held(monkeypatch):
    """Names of files that another program holds open, as Word does on Windows."""
    names, write = set(), files.write

    def unless_held(path, data, **options):
        if path.name in names:
            raise PermissionError(13, "Permission denied")
        write(path, data, **options)

    monkeypatch.setattr(files, "write", unless_held)
    return names


def test_a_copy_that_word_holds_open_gets_a_neighbour(watched, held):
    reyes.write(watched.root)
    watched.after()
    held.add("brief.checked.docx")
    reyes.write(watched.root, [reyes.RIGHT])
    assert watched.after() == ["brief.docx"]
    assert (watched.root / "checked/brief (2).checked.docx").exists()


def test_an_output_that_was_locked_is_tried_again(watched, held):
    reyes.write(watched.root)
    held.add("brief.report.html")
    watched.after()
    held.clear()
    assert watched.after(watcher.RETRY_SECONDS) == ["brief.docx"]
    assert sorted(path.suffix for path in (watched.root / "checked").iterdir()) == [".docx", ".html", ".json"]


def test_starting_again_checks_only_what_changed_meanwhile(watched):
    reyes.write(watched.root / "A")
    reyes.write(watched.root / "B")
    watched.after()
    (watched.root / "B/sources/okafor.pdf").unlink()
    watched.restart()
    assert watched.after() == ["B/brief.docx"]


def test_it_keeps_looking_where_the_system_sends_no_events(tmp_path, monkeypatch):
    def unsupported(*_, **__):
        reyes.write(tmp_path)
        raise OSError

    stop, checked = threading.Event(), []
    monkeypatch.setattr("watchfiles.watch", unsupported)
    seconds = itertools.count()

    def check(brief):
        checked.append(brief.name)
        stop.set()

    watcher.Watcher(tmp_path, check, fault=pytest.fail, clock=lambda: 5 * next(seconds)).run(stop)
    assert checked == ["brief.docx"]


def test_the_command_checks_what_is_dropped_in(tmp_path, tmp_path_factory):
    ready = tmp_path_factory.mktemp("desktop") / "Reyes"
    reyes.write(ready)  # making the sources may take so long that the brief would be checked without them
    command = [sys.executable, "-m", "quoteproof", "watch", tmp_path, "--pictures"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline().startswith("Watching")
            time.sleep(0.5)
            ready.rename(tmp_path / "Reyes")
            assert process.stdout.readline().endswith("brief.docx: 2 problems, 1 not checked, 3 confirmed\n")
        finally:
            process.terminate()
    assert b"data:image/jpeg" in (tmp_path / "Reyes/checked/brief.report.html").read_bytes()
    assert process.returncode == 0 or sys.platform == "win32"

"""Builds the installer and takes it through its life under Wine. It is slow, so pytest runs it only by name.

The tests run in order, on one installation. QUOTEPROOF_SETUP names an installer that is built already.
"""

import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import requests

from addin_server.setup.manifest import ADDIN_ID
from addin_server.setup.windows import DEVELOPER_KEY, RUN_KEY
from installer import build
from tests.installer.wine import Wine, windows_path

NEEDED = ("wine", "makensis", "micromamba", "x86_64-w64-mingw32-ld")
pytestmark = pytest.mark.skipif(not all(map(shutil.which, NEEDED)), reason=f"it needs {', '.join(NEEDED)}")

ON_WINDOWS = [
    "tests/installer/on_windows.py",
    "tests/quoteproof/commands",
    "tests/quoteproof/matter",
    "tests/parsers/formats/word",
    "tests/test_files.py",
]
UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Quoteproof"


@pytest.fixture(scope="module")
def setup(tmp_path_factory):
    return Path(os.environ.get("QUOTEPROOF_SETUP") or build.build(tmp_path_factory.mktemp("dist")))


@pytest.fixture(scope="module")
def wine(tmp_path_factory, setup):
    with closing(Wine(tmp_path_factory.mktemp("wine") / "prefix")) as made:
        made.run(setup, "/S", "/LOGIN=no")
        yield made


def station(wine):
    """Calls the API of the server that the Start menu's command finds or starts."""
    origin, token = re.search(r"Open (\S+)/#token=(\S+)", wine.quoteproof("station", "--no-browser")).groups()
    session = requests.Session()
    session.trust_env, session.headers["Authorization"] = False, f"Bearer {token}"
    (session.verify,) = map(str, wine.data.rglob("authority.*"))

    def call(method, path, **options):
        answer = session.request(method, f"{origin}/api/v1{path}", timeout=120, **options)
        assert answer.ok, answer.text
        return answer.json()

    return call


def decisions(wine):
    with closing(sqlite3.connect(wine.data / "review.sqlite3")) as store:
        return [line for line in store.iterdump() if "Read against the page." in line]


def shortcuts(wine):
    return list(wine.user.rglob("Quoteproof.lnk"))


def test_it_installs_for_one_user_with_the_add_in_and_a_start_menu_entry(wine):
    manifest = wine.registry(DEVELOPER_KEY, ADDIN_ID)
    assert manifest.endswith(r"\AppData\Local\Quoteproof\quoteproof-manifest.xml")
    assert "https://localhost:47615/pane/" in (wine.data / "quoteproof-manifest.xml").read_text("utf-8")
    assert wine.registry(RUN_KEY, "Quoteproof") is None
    (link,) = (path.read_bytes() for path in shortcuts(wine))
    assert b"pythonw.exe" in link
    assert "-m quoteproof station".encode("utf-16-le") in link


def test_the_demo_runs_and_a_scan_is_read(wine):
    assert "QUOTE DIFFERS: " in wine.run("cmd", "/c", windows_path(wine.program / "quoteproof.cmd"), "demo", "sample")
    assert (wine.prefix.parent / "sample/checked/Opposition.checked.docx").stat().st_size
    assert "a sample scan was read" in wine.quoteproof("doctor")


def test_the_station_starts_a_server_that_checks_a_brief(wine):
    shutil.copytree(build.ROOT / "data/sample", wine.data / "matters/Marlowe")
    call = station(wine)
    (matter,) = call("GET", "/matters")["matters"]
    check = call("POST", f"/matters/{matter['id']}/briefs/Opposition.docx/checks")
    while check["state"] in ("queued", "running"):
        check = call("GET", f"/checks/{check['id']}?wait=1")
    items = call("GET", f"/checks/{check['id']}/results")["items"]
    misquoted = next(item["subject"] for item in items if item["heading"] == "QUOTE DIFFERS")
    note = {"action": "noted", "reason": "Read against the page."}
    call("PUT", f"/checks/{check['id']}/items/{misquoted}/decision", json=note)
    assert decisions(wine)


def test_installing_over_a_running_version_replaces_the_program_and_keeps_the_data(wine, setup):
    stale = wine.program / "python/Lib/site-packages/quoteproof/left_by_an_older_version.py"
    stale.touch()
    token = (wine.data / "token").read_bytes()
    wine.run(setup, "/S")
    assert not stale.exists()
    assert "pythonw.exe -m quoteproof serve" in wine.registry(RUN_KEY, "Quoteproof").replace('"', "")
    assert [matter["name"] for matter in station(wine)("GET", "/matters")["matters"]] == ["Marlowe"]
    assert (wine.data / "token").read_bytes() == token
    assert decisions(wine)


def test_the_file_watcher_and_command_tests_pass_on_the_installed_python(wine, tmp_path):
    # Away from the checkout, whose packages would stand in front of the installed ones.
    for name in ("tests", "scripts", "docs"):
        shutil.copytree(build.ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    build.install_for_windows(tmp_path / "tools", "pytest", "hypothesis", "reportlab")
    start = "import sys; sys.path += ['tools']; import pytest; sys.exit(pytest.main(sys.argv[1:]))"
    options = ["-q", "-ra", "--tb=short", "-p", "no:cacheprovider", "-m", "not posix", "-o", "markers=posix"]
    options += ["-k", "not libreoffice and not open_xml_validator"]  # those programs run on this side of Wine
    printed = wine.run(wine.program / "python/python.exe", "-c", start, *options, *ON_WINDOWS, cwd=tmp_path)
    print(printed.strip().splitlines()[-1])
    assert int(re.search(r"(\d+) passed", printed)[1]) > 100


def test_uninstalling_removes_the_program_and_leaves_matters_and_decisions(wine):
    # Run from a copy and told its folder, the uninstaller does not return before it has finished.
    copy = shutil.copy(wine.program / "Uninstall.exe", wine.prefix.parent)
    wine.run(copy, "/S", f"_?={wine.registry(UNINSTALL_KEY, 'InstallLocation')}")
    assert not wine.program.exists()
    assert not shortcuts(wine)
    for key, name in ((DEVELOPER_KEY, ADDIN_ID), (RUN_KEY, "Quoteproof"), (UNINSTALL_KEY, "DisplayName")):
        assert wine.registry(key, name) is None
    assert (wine.data / "matters/Marlowe/Opposition.docx").exists()
    assert decisions(wine)

import json
import plistlib
import socket
import sys
from datetime import timedelta

import pytest

from addin_server.setup import certificates, installation, manifest, record
from tests.browser import LiveServer

on_both = pytest.mark.parametrize("computer", ["windows", "macos"], indirect=True)
on_windows = pytest.mark.parametrize("computer", ["windows"], indirect=True)
on_macos = pytest.mark.parametrize("computer", ["macos"], indirect=True)


@pytest.fixture
def idle_port():
    """Ours, and not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def problems(addin):
    ran = addin("doctor", "--json")
    found = {check["name"]: check["detail"] for check in json.loads(ran.stdout) if check["state"] == "problem"}
    assert ran.exit_code == bool(found)
    return found


@on_both
@pytest.mark.parametrize("typed", ["n\nn\n", "n\n\n", ""], ids=["no", "enter", "nobody there"])
def test_nothing_is_trusted_without_a_yes(computer, addin, typed):
    ran = addin("install", typed=typed)
    assert (computer.trusted, computer.started) == (set(), [])
    assert "cannot vouch for any web site" in ran.output
    assert "NOT trusted" in ran.output


@on_both
def test_uninstall_undoes_all_of_install_and_keeps_the_lawyers_work(computer, addin, home):
    (home / "matters").mkdir()
    assert addin("install", typed="y\ny\n").exit_code == 0
    assert computer.trusted == {certificates.stored().thumbprint}
    assert len(computer.traces) == 3
    assert len(computer.started) == 1
    for _ in range(2):
        assert addin("uninstall").exit_code == 0
        assert computer.traces == []
    assert (certificates.stored(), record.load(), manifest.path().exists()) == (None, None, False)
    assert (home / "matters").is_dir()


@on_windows
def test_windows_gets_the_manifest_and_a_quoted_log_in_command(computer, addin, tmp_path):
    (folder := tmp_path / "Müller & Co").mkdir()
    addin("install", folder, "--trust", "--login", "--port", 50123)
    values = computer.registry.values
    assert values[r"HKCU\SOFTWARE\Microsoft\Office\16.0\Wef\Developer", manifest.ADDIN_ID] == str(manifest.path())
    line = values[r"HKCU\SOFTWARE\Microsoft\Windows\CurrentVersion\Run", "Quoteproof"]
    assert line.endswith(f' -m quoteproof serve "{folder}" --port 50123')


@on_macos
def test_macos_gets_the_manifest_and_a_launch_agent(computer, addin, tmp_path, home):
    addin("install", tmp_path, "--trust", "--login")
    (copy,) = (computer.user / "Library/Containers/com.microsoft.Word/Data/Documents/wef").iterdir()
    assert copy.read_bytes() == manifest.path().read_bytes()
    agent = plistlib.loads(next((computer.user / "Library/LaunchAgents").iterdir()).read_bytes())
    assert agent["ProgramArguments"] == [sys.executable, "-m", "quoteproof", "serve", str(tmp_path)]
    assert agent["EnvironmentVariables"] == {"QUOTEPROOF_HOME": str(home)}


def test_elsewhere_it_prints_the_steps(computer, addin):
    ran = addin("install", "--login")
    assert str(certificates.stored().authority) in ran.output
    assert f"Upload My Add-in, and pick {manifest.path()}" in ran.output
    assert computer.traces == []


@on_both
def test_installing_again_asks_nothing_and_keeps_the_choices(computer, addin, tmp_path):
    addin("install", tmp_path, "--trust", "--login", "--port", 50123)
    before = record.load(), certificates.stored(), computer.traces
    assert "[y/" not in addin("install").output.lower()
    assert (record.load(), certificates.stored(), computer.traces) == before
    addin("install", "--no-login")
    assert len(computer.traces) == 2


@on_both
def test_a_renewed_certificate_replaces_the_old_one_in_the_store(computer, addin, monkeypatch):
    with monkeypatch.context() as brief_life:
        brief_life.setattr(certificates, "LIFETIME", timedelta(days=10))
        addin("install", "--trust", "--no-login")
    old = certificates.stored().thumbprint
    addin("install", "--trust", "--no-login")
    assert computer.trusted == {certificates.stored().thumbprint} != {old}


@on_both
def test_a_refused_dialog_is_an_error_that_can_be_tried_again(computer, addin):
    computer.refusing = True
    ran = addin("install", "--trust", "--no-login")
    assert ran.exit_code == 2
    assert "canceled by the user" in ran.stderr
    computer.refusing = False
    addin("install", "--trust", "--no-login")
    computer.refusing = True
    assert "still trusted" in addin("uninstall").stderr
    computer.refusing = False
    assert addin("uninstall").exit_code == 0
    assert computer.traces == []


@on_windows
def test_a_locked_registry_names_the_way_that_needs_no_add_in(computer, addin):
    computer.registry.locked = True
    ran = addin("install", "--trust", "--no-login")
    assert ran.exit_code == 2
    assert "quoteproof watch" in ran.stderr


def test_a_folder_that_is_not_there_changes_nothing(addin, tmp_path):
    assert "is not a folder" in addin("install", tmp_path / "absent").stderr
    assert certificates.stored() is None


def test_a_record_from_a_later_release_is_left_alone(addin, home):
    (home / "addin.json").write_text('{"format": 2}')
    assert "upgrade" in addin("install").stderr
    assert (home / "addin.json").read_text() == '{"format": 2}'


@on_macos
def test_doctor_passes_only_while_our_own_server_answers(computer, addin, tmp_path):
    assert "not installed" in problems(addin)["Add-in"]
    with LiveServer(tmp_path / "matters", tls=True) as server:
        addin("install", "--trust", "--login", "--port", server.port)
        assert problems(addin) == {}
        certificates.remove()
        addin("install", "--trust")
        assert "another certificate" in problems(addin)["Server"]
    with LiveServer(tmp_path / "matters") as server:
        addin("install", "--port", server.port)
        assert "serve --http" in problems(addin)["Server"]


@on_both
def test_doctor_names_each_fault_and_install_mends_it(computer, addin, home, idle_port):
    addin("install", "--trust", "--login", "--port", idle_port)
    token = installation.token()
    (home / "token").unlink()
    computer.trusted.clear()
    computer.registry.values.clear()
    for path in computer.traces:
        path.unlink()
    assert problems(addin).keys() == {"Manifest", "Trust", "Word", "Log-in", "Server"}
    addin("install", "--trust")
    assert problems(addin) == {
        "Server": f"nothing answers on localhost:{idle_port}. Run: quoteproof serve --port {idle_port}"
    }
    assert token not in manifest.path().read_text()

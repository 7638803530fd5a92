"""Stand-ins for Windows and macOS. No test reaches a real trust store, registry or log-in list."""

import hashlib
import ssl
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from click.testing import CliRunner

from addin_server.setup import certificates, steps, system, windows
from addin_server.setup.macos import MacOS
from quoteproof.cli import cli


class Registry:
    """The calls of `winreg` that set-up makes."""

    HKEY_CURRENT_USER, REG_SZ, KEY_SET_VALUE = "HKCU", 1, 2

    def __init__(self):
        self.values, self.locked = {}, False

    def CreateKey(self, root, key):
        if self.locked:
            raise PermissionError(13, "Access is denied")
        return nullcontext((f"{root}\\{key}", True))

    def OpenKey(self, root, key, _reserved=0, access=0):
        return nullcontext((f"{root}\\{key}", access == self.KEY_SET_VALUE))

    def SetValueEx(self, opened, name, _reserved, _kind, value):
        self.values[opened[0], name] = value

    def QueryValueEx(self, opened, name):
        if (opened[0], name) not in self.values:
            raise FileNotFoundError
        return self.values[opened[0], name], self.REG_SZ

    def DeleteValue(self, opened, name):
        assert opened[1], "the key was opened for reading"
        self.QueryValueEx(opened, name)
        del self.values[opened[0], name]


class Computer:
    """Answers certutil, security and launchctl as they are documented to."""

    def __init__(self, user):
        self.user, self.registry = user, Registry()
        self.trusted, self.started = set(), []
        self.refusing = False
        """Whether the person says no to the system's own dialog."""

    def run(self, command):
        program, *given = (str(each) for each in command)
        status, said = 0, ""
        match [Path(program).name, *given]:
            case ["certutil.exe", "-user", "-addstore" | "-delstore", *_] if self.refusing:
                status, said = 1, "The operation was canceled by the user."
            case ["security", "add-trusted-cert" | "delete-certificate", *_] if self.refusing:
                status, said = 1, "The authorization was canceled by the user."
            case ["certutil.exe", "-user", "-addstore", "Root", file] | [
                "security",
                "add-trusted-cert",
                "-r",
                "trustRoot",
                "-p",
                "ssl",
                "-k",
                _,
                file,
            ]:
                self.trusted.add(hashlib.sha1(ssl.PEM_cert_to_DER_cert(Path(file).read_text())).hexdigest().upper())
            case ["certutil.exe", "-user", "-delstore", "Root", which] | [
                "security",
                "delete-certificate",
                "-t",
                "-Z",
                which,
                _,
            ]:
                self.trusted.remove(which)
            case ["certutil.exe", "-user", "-store", "Root", which]:
                status = which not in self.trusted
            case ["security", "verify-cert", *_]:
                status = certificates.stored().thumbprint not in self.trusted
            case ["security", "find-certificate", *_]:
                said = "".join(f"SHA-1 hash: {each}\n" for each in self.trusted)
            case ["launchctl", "bootstrap", _, agent]:
                self.started.append(agent)
            case ["launchctl", "bootout", _, agent]:
                self.started.remove(agent)
            case _:
                raise AssertionError(f"unexpected command {command}")
        return subprocess.CompletedProcess(command, int(status), said, "")

    @property
    def traces(self):
        """Everything that set-up has left outside the data folder."""
        return [*self.trusted, *self.registry.values.values(), *(p for p in self.user.rglob("*") if p.is_file())]


@pytest.fixture(autouse=True)
def computer(request, tmp_path, monkeypatch):
    """Parametrize it indirectly with "windows" or "macos"; otherwise it is a system with no desktop Word."""
    made = Computer(tmp_path / "user")
    kind = {"windows": windows.Windows, "macos": MacOS}.get(getattr(request, "param", None), lambda: None)
    monkeypatch.setattr(steps, "this_system", kind)
    monkeypatch.setattr(system, "_run", made.run)
    monkeypatch.setattr(Path, "home", lambda: made.user)
    monkeypatch.setattr("os.getuid", lambda: 501, raising=False)
    monkeypatch.setitem(sys.modules, "winreg", made.registry)
    if kind is windows.Windows:
        monkeypatch.setattr(subprocess, "Popen", lambda command, **_: made.started.append(command))
    return made


@pytest.fixture
def addin():
    def run(*arguments, typed=""):
        return CliRunner().invoke(cli, ["addin", *map(str, arguments)], input=typed, catch_exceptions=False)

    return run

"""Says what set-up needs of an operating system, and runs that system's programs."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from addin_server.setup.certificates import Certificates
from parsers.errors import QuoteproofError


class System(Protocol):
    """A system does each step of set-up for this user alone, with no administrator. Repeating one does no harm."""

    store: str
    """Where trusted certificates go, as its users would say it."""
    hint: str
    """What to try when every check passes and Word still shows no pane."""

    def trust(self, certificates: Certificates) -> None: ...
    def trusts(self, certificates: Certificates) -> bool: ...
    def distrust(self, thumbprint: str) -> None: ...
    def register(self, manifest: Path) -> None: ...
    def is_registered(self, manifest: Path) -> bool: ...
    def unregister(self) -> None: ...
    def start_at_login(self, arguments: Sequence[str]) -> None:
        """Has `quoteproof` run with these arguments at each log-in, and starts it now."""

    def starts_at_login(self, arguments: Sequence[str]) -> bool: ...
    def stop_at_login(self) -> None: ...


def succeeds(*command: str | Path) -> bool:
    return _run(command).returncode == 0


def output(*command: str | Path) -> str:
    return _run(command).stdout


def require(*command: str | Path, doing: str, remedy: str) -> None:
    done = _run(command)
    if done.returncode:
        said = " ".join(f"{done.stderr} {done.stdout}".split())[-300:] or f"status {done.returncode}"
        raise QuoteproofError(f"Could not {doing} ({Path(command[0]).name}: {said}). {remedy}")


def python() -> Path:
    """Returns the interpreter's path unresolved, since only a virtual environment's link knows its packages."""
    return Path(sys.executable)


def windowless(arguments: Sequence[str]) -> list[str]:
    """Returns the command that runs `quoteproof` with these arguments, and on Windows opens no console."""
    pythonw = python().with_name("pythonw.exe")
    return [str(pythonw if pythonw.exists() else python()), "-m", "quoteproof", *arguments]


def start_detached(command: Sequence[str]) -> "subprocess.Popen[bytes]":
    """Starts a program that goes on when this one, and its terminal, have gone."""
    quiet = subprocess.DEVNULL
    flags = getattr(subprocess, "DETACHED_PROCESS", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    return subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, cwd=Path.home(), creationflags=flags, start_new_session=True
    )


def _run(command: Sequence[str | Path]) -> subprocess.CompletedProcess[str]:
    hidden = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False, creationflags=hidden)

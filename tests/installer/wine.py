"""A Wine prefix of our own, standing in for a lawyer's Windows account."""

import os
import subprocess
from pathlib import Path

# Rust's runtime asks for this library's one function, and Wine 8 has it only under an older name.
_FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Wine:
    def __init__(self, prefix):
        self.prefix = prefix
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("QUOTEPROOF", "PYTEST"))}
        self.environment = kept | {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=d;winemenubuilder.exe=d;ucrtbase=n,b",
            "LC_ALL": "C.UTF-8",
        }
        self.run("winecfg", "-v", "win10")
        (prefix / "forward.def").write_text(_FORWARDER)
        library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            link = ["x86_64-w64-mingw32-ld", "--shared", "--entry", "0", "-o", library, prefix / "forward.def"]
            subprocess.run(link, check=True)
        (self.user,) = (path for path in (prefix / "drive_c/users").iterdir() if path.name != "Public")
        self.program = self.user / "AppData/Local/Programs/Quoteproof"
        self.data = self.user / "AppData/Local/Quoteproof"

    def run(self, *command, status=0, cwd=None):
        """What it printed. That goes to a file, since a server that it starts would hold a pipe open."""
        log = self.prefix.with_name("printed.log")
        with log.open("wb") as printed:
            done = subprocess.run(
                ["wine", *map(str, command)],
                env=self.environment,
                cwd=cwd or self.prefix.parent,
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=printed,
                timeout=1800,
                check=False,
            )
        text = log.read_text("utf-8", "replace")
        assert status in (None, done.returncode), text[-6000:]
        return text

    def quoteproof(self, *arguments, status=0):
        return self.run(self.program / "python/python.exe", "-m", "quoteproof", *arguments, status=status)

    def registry(self, key, name):
        """A value of the user's, or None."""
        printed = self.run("reg", "query", f"HKCU\\{key}", "/v", name, status=None)
        return printed.partition("REG_SZ")[2].strip() or None

    def close(self):
        subprocess.run(["wineserver", "-k"], env=self.environment, check=False)


def windows_path(path):
    return "Z:" + str(Path(path).resolve()).replace("/", "\\")

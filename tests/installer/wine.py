"""A Wine prefix of our own, standing in for a lawyer's Windows account."""

import os
import subprocess
import time
from pathlib import Path

# Rust's runtime asks for this library's one function, and Wine 8 has it only under an older name.
_FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
_LONGEST_SECONDS = 1200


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
        """What it printed. Wine wants pipes, and a server that the command starts holds them open after it ends."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        arguments, printed = ["wine", *map(str, command)], b""
        with subprocess.Popen(arguments, env=self.environment, cwd=cwd or self.prefix.parent, **pipes) as process:
            process.stdin.close()
            os.set_blocking(process.stdout.fileno(), False)
            deadline = time.monotonic() + _LONGEST_SECONDS
            while process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.05)
                printed += process.stdout.read() or b""
            printed += process.stdout.read() or b""
            process.kill()
        text = printed.decode(errors="replace")
        assert status in (None, process.returncode), text[-12000:]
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

"""Sets Quoteproof up in .venv, with the versions that were tested, and runs it. It needs only Python 3.11 or later.

python run.py demo              check the fictional sample
python run.py test              run the tests; further arguments go to pytest
python run.py check FOLDER      or any other Quoteproof command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PACKAGES = ("addin_server", "engine", "parsers", "quoteproof")


def install(extra: str) -> None:
    """Does nothing if these requirements are installed already."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt"))
    done = HOME / f"installed-{extra}{hashlib.sha256(wanted).hexdigest()[:12]}"
    if done.exists():
        return
    print("Setting up .venv; the first time takes a minute or two.", file=sys.stderr, flush=True)
    try:
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "-c", "requirements.txt", "-e", f".[{extra}]" if extra else "."], cwd=ROOT, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("Set-up failed; see the message above. On Debian or Ubuntu, install python3-venv first.")
    # pip compiles what it installs, but not a checkout that it only points to.
    subprocess.run([str(PYTHON), "-m", "compileall", "-q", *PACKAGES], cwd=ROOT, check=False)
    done.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Quoteproof needs Python 3.11 or later; install it from python.org.")
    if not arguments:
        sys.exit(__doc__)
    if arguments[0] == "test":
        install("dev")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([str(PYTHON), "-m", "quoteproof", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

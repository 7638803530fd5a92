"""Builds Quoteproof-Setup.exe on Linux: `python -m installer.build [FOLDER]`, by default into dist/.

It needs micromamba and makensis on the PATH, and the `dev` extra for build and uv.
"""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
PYTHON = "3.11"
_NOT_SHIPPED = shutil.ignore_patterns(
    "__pycache__", "site-packages", "test", "idlelib", "tkinter", "turtledemo", "ensurepip", "lib2to3", "_test*", "_tk*"
)
_LIBRARIES = ("ffi-*", "libbz2", "libcrypto-*", "libexpat", "liblzma", "libssl-*", "sqlite3")
"""What Python's own extension modules link to. Beside those they are found with no PATH."""
_SEARCH_PATH = (".", "DLLs", "Lib", r"Lib\site-packages")
"""A ._pth file keeps this Python from every other on the computer, and from PYTHONPATH and PYTHONHOME."""


def build(folder: Path) -> Path:
    """Returns the installer, written into the folder."""
    if missing := [name for name in ("micromamba", "makensis") if not shutil.which(name)]:
        sys.exit(f"Install {' and '.join(missing)} first; Debian has makensis in its nsis package.")
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    setup = folder.resolve() / "Quoteproof-Setup.exe"
    setup.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        payload = scratch / "payload"
        _python(scratch / "conda", payload / "python")
        _run(sys.executable, "-m", "uv", "build", "--quiet", "--out-dir", scratch, ROOT)
        install_for_windows(payload / "python/Lib/site-packages", *scratch.glob("*.whl"))
        Image.open(ROOT / "manifest/icons/icon-64.png").save(payload / "quoteproof.ico")
        (payload / "quoteproof.cmd").write_bytes(b'@"%~dp0python\\python.exe" -m quoteproof %*\r\n')
        defined = {"VERSION": version, "PAYLOAD": payload, "SETUP": setup}
        _run("makensis", "-V2", "-WX", *(f"-D{k}={v}" for k, v in defined.items()), ROOT / "installer/quoteproof.nsi")
    return setup


def install_for_windows(target: Path, *packages: str | Path) -> None:
    """Unpacks the pinned Windows wheels of these packages, and of all that they need, into a folder."""
    _run(
        *(sys.executable, "-m", "uv", "pip", "install", "--quiet", "--only-binary", ":all:", "--link-mode", "copy"),
        *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON),
        *("--constraint", ROOT / "requirements.txt", "--target", target, *packages),
    )
    shutil.rmtree(target / "bin", ignore_errors=True)  # launchers for this computer's Python
    for origin in target.glob("*.dist-info/direct_url.json"):  # names the folder that it was built in
        origin.unlink()


def _python(conda: Path, python: Path) -> None:
    """Lays out conda-forge's Python for Windows, with Microsoft's runtime and without what we never load."""
    _run(
        *("micromamba", "create", "--quiet", "--yes", "--prefix", conda, "--platform", "win-64"),
        *("--override-channels", "--channel", "conda-forge", f"python={PYTHON}"),
    )
    for name in ("Lib", "DLLs"):
        shutil.copytree(conda / name, python / name, ignore=_NOT_SHIPPED)
    for file in (*conda.glob("*.dll"), *conda.glob("python*.exe"), conda / "LICENSE_PYTHON.txt"):
        shutil.copy(file, python)
    for pattern in _LIBRARIES:
        (library,) = conda.glob(f"Library/bin/{pattern}.dll")
        shutil.copy(library, python / "DLLs")
    (python / f"python{PYTHON.replace('.', '')}._pth").write_text("\n".join(_SEARCH_PATH), "ascii", newline="\r\n")


def _run(*command: str | Path) -> None:
    if subprocess.run(command, check=False).returncode:
        sys.exit(f"This step failed; see the message above: {' '.join(map(str, command[:4]))}")


if __name__ == "__main__":
    print(build(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist"))

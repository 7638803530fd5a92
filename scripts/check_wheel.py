"""Fails if a wheel lacks a file that git tracks in one of its packages, which setuptools would not report."""

import subprocess
import sys
import zipfile

FOLDERS = {
    "addin_server": "",
    "engine": "",
    "parsers": "",
    "quoteproof": "",
    "data": "quoteproof/",
    "manifest": "quoteproof/",
}

if __name__ == "__main__":
    tracked = subprocess.check_output(["git", "ls-files", "-z", *FOLDERS], encoding="utf-8").split("\0")[:-1]
    held = set(zipfile.ZipFile(sys.argv[1]).namelist())
    missing = [name for name in tracked if FOLDERS[name.partition("/")[0]] + name not in held]
    sys.exit(f"The wheel lacks {', '.join(missing)}; list them in pyproject.toml." if missing else 0)

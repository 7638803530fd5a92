"""Writes the manifest that tells Word where the pane is."""

from importlib.resources import files as resources
from pathlib import Path
from urllib.parse import quote

from addin_server.setup import installation
from quoteproof import files

ADDIN_ID = "6f1d3c52-8b7e-4a49-9d0c-2e5a71b4c8f3"
"""Word knows the add-in by this. It never changes."""


def path() -> Path:
    return files.home() / "quoteproof-manifest.xml"


def render(port: int) -> bytes:
    """Returns the manifest for a port, with the token in the address's fragment, which a browser never sends."""
    text = resources("quoteproof.manifest").joinpath("manifest.xml").read_text(encoding="utf-8")
    text = text.replace(f"//localhost:{installation.DEFAULT_PORT}/", f"//localhost:{port}/")
    return text.replace('/pane/"', f'/pane/#token={quote(installation.token(), safe="")}"').encode()


def write(port: int) -> Path:
    files.write(path(), render(port), private=True)
    return path()


def same(one: Path, data: bytes) -> bool:
    return one.is_file() and one.read_bytes() == data

"""Records what `addin install` did, so that `doctor` can check it and `uninstall` can undo it."""

from pathlib import Path

import msgspec

from addin_server.setup.installation import DEFAULT_PORT
from engine.model.values import Versioned
from parsers.errors import QuoteproofError
from quoteproof import files

FORMAT = 1


class InstallRecord(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    port: int = DEFAULT_PORT
    folder: str | None = None
    """The folder of matters that the server starts with."""
    at_login: bool = False
    trusted: list[str] = []
    """Thumbprints of the authorities that we put in the system's store and have not taken out."""

    def serve_arguments(self) -> list[str]:
        return [
            "serve",
            *filter(None, [self.folder]),
            *(["--port", str(self.port)] if self.port != DEFAULT_PORT else []),
        ]

    def serve_command(self) -> str:
        """Returns the command that starts the server, fit to show and to paste into any shell."""
        return " ".join(
            ["quoteproof", *(f'"{each}"' if each == self.folder else each for each in self.serve_arguments())]
        )


def load() -> InstallRecord | None:
    """Returns the record, or None if it is absent or damaged. Installing again writes it anew."""
    try:
        data = _path().read_bytes()
        if msgspec.json.decode(data, type=Versioned).format > FORMAT:
            raise QuoteproofError("The add-in was installed by a later Quoteproof; upgrade this one and try again.")
        return msgspec.json.decode(data, type=InstallRecord)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeError):
        return None


def save(record: InstallRecord) -> None:
    files.write(_path(), msgspec.json.encode(record), private=True)


def remove() -> None:
    _path().unlink(missing_ok=True)


def _path() -> Path:
    return files.home() / "addin.json"

"""Holds what is fixed for one user's installation: the port that Word expects, and the token that opens the API."""

import re
import secrets

from filelock import FileLock

from quoteproof import files

DEFAULT_PORT = 47615

_WELL_FORMED = re.compile(rb"[\w-]{32,128}")


def token() -> str:
    """Returns the URL-safe token, which is made on first use and kept where only its owner can read it."""
    path = files.home() / "token"
    with FileLock(files.home() / "locks" / "token.lock"):
        kept = path.read_bytes().removeprefix(b"\xef\xbb\xbf").strip() if path.is_file() else b""
        if not _WELL_FORMED.fullmatch(kept):
            kept = secrets.token_urlsafe(32).encode()
            files.write(path, kept + b"\n", private=True)
    return kept.decode()

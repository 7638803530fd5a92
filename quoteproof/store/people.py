"""Makes a person's name and words fit to store."""

import getpass
import unicodedata
from datetime import datetime

import msgspec

from engine.model.review import Action, Decision
from parsers.errors import QuoteproofError
from quoteproof import settings

_LONGEST_NAME = 120
_LONGEST_REASON = 2000


class _Settings(msgspec.Struct):
    name: str = ""


def reviewer() -> str:
    """Returns `name` under `[review]` in the user's own settings, or else the log-in name."""
    try:
        return settings.section("review", _Settings, None).name or getpass.getuser()
    except (OSError, KeyError, ImportError):  # what `getuser` raises for an account with no name
        return ""


def made(action: Action, who: str, reason: str) -> Decision:
    """Returns a decision made now, in words that are fit to store. Raises `QuoteproofError`."""
    who, reason = _one_line(who) or _one_line(reviewer()), _one_line(reason)
    if len(who) > _LONGEST_NAME or len(reason) > _LONGEST_REASON:
        raise QuoteproofError(f"Keep the name to {_LONGEST_NAME} characters and the reason to {_LONGEST_REASON:,}.")
    try:
        return Decision(action, who, datetime.now().astimezone().isoformat(timespec="seconds"), reason)
    except ValueError as error:
        raise QuoteproofError(f"Nothing was recorded: {error}.") from error


def said(who: str, reason: str) -> Decision:
    """Returns a name and a reason fit to store, with the time. With no name, it is the reviewer's."""
    return made(Action.ACCEPTED, who, reason)


def _one_line(text: str) -> str:
    """Returns the text without control characters, which a Word comment cannot hold."""
    kept = (" " if unicodedata.category(char) in ("Cc", "Cs") or char in "\ufffe\uffff" else char for char in text)
    return " ".join("".join(kept).split())

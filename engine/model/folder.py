"""What each file in a matter's folder was taken as."""

from enum import StrEnum

from engine.model.values import Value


class Role(StrEnum):
    BRIEF = "brief"
    SOURCE = "source"
    UNUSED = "unused"


class FolderFile(Value, frozen=True):
    path: str
    role: Role
    reason: str
    """Why it was taken so, as a sentence."""

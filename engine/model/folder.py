"""These values say what each file in a matter's folder was taken as."""

from enum import StrEnum

from engine.model.values import Value


class FileRole(StrEnum):
    """A role is what a check did with a file."""

    BRIEF = "brief"
    SOURCE = "source"
    """It is tied to an authority that the brief cites."""
    UNUSED = "unused"


class Unused(StrEnum):
    """This is the reason that a file was not used."""

    UNCITED = "uncited"
    """It was read, and is tied to nothing that the brief cites."""
    COPY = "copy"
    """Another file is used for the same authority."""
    COMMENTARY = "commentary"
    """It is notes, a memo or a draft."""
    REJECTED = "rejected"
    UNREADABLE = "unreadable"
    SKIPPED = "skipped"
    """It was never opened: it is of a kind that we do not read, or is a linked folder or another matter."""


class Offer(Value, frozen=True):
    """An offer names a missing authority that a file might be, for a person to accept."""

    authority: str
    """As the first column of sources.csv writes it."""
    citation: str
    """The id of the brief's first citation of it."""
    reason: str
    """What speaks for it and what against, in sentences."""


class FolderFile(Value, frozen=True):
    """This accounts for one file, one member of a zip, or one folder that was not entered."""

    path: str
    """As in `Source.path`. A brief outside the sources folder has its name alone, and a folder ends in a slash."""
    role: FileRole
    reason: str
    """Why it was taken so, as a sentence."""
    unused: Unused | None = None
    authorities: tuple[str, ...] = ()
    """What it is tied to."""
    offers: tuple[Offer, ...] = ()
    """The likeliest comes first."""

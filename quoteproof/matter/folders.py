"""Walks a folder of matters, which are itself and each folder under it that holds a brief."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from quoteproof.matter import paths

_NOT_MATTERS = (paths.OUTPUT, paths.SOURCES, "__macosx")


def may_be_matter(name: str) -> bool:
    """Returns whether a folder of this name could hold a matter."""
    return name.lower() not in _NOT_MATTERS and not name.startswith((".", "~"))


def walk(root: Path) -> Iterator[tuple[Path, list[Path]]]:
    """Yields each folder that could be a matter, with its briefs. Links to folders are not followed."""
    for parent, folders, _ in os.walk(root):
        folders[:] = sorted(filter(may_be_matter, folders), key=str.casefold)
        yield Path(parent), briefs(Path(parent))


def briefs(folder: Path) -> list[Path]:
    """Returns a folder's briefs. A link is none, since its results would be written beside the file it leads to."""
    with suppress(OSError):  # the folder, or a file in it, went while we looked
        return [path for path in paths.briefs(folder) if not path.is_symlink()]
    return []

"""Keeps compiled regular expressions between commands, as Python keeps compiled modules.

A check uses some 700, and compiling them would take a sixth of one after an edit. `re` has no public way to store a
pattern, so this leans on its inner workings, and only our own command uses it: never a program that imports us.
"""

import atexit
import marshal
import sys
import zlib
from array import array
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from quoteproof import files

NEWEST_PYTHON = (3, 14)
"""The inner workings are known to be the same up to this one. A later one compiles as usual."""
_SPARE = 1000
"""Patterns that are kept though this run did not use them."""
_MOST = 2000
"""Some patterns are made from a brief's words, and a server that runs for months would keep them all."""

_Asked = tuple[str, int]
_Program = tuple[int, bytes, int, dict[str, int], tuple[str | None, ...]]
"""Flags, code and groups. The code is stored as bytes, which load many times quicker than a list of numbers."""
_kept: list["KeptPatterns"] = []


class KeptPatterns:
    """Compiles a pattern only if a file does not have it already."""

    def __init__(self, path: Path) -> None:
        self._path, self._changed = path, False
        self._parser, self._compiler, self._matcher = map(import_module, ("re._parser", "re._compiler", "_sre"))
        self._ordinary = self._compiler.compile
        self._earlier = self._stored()
        self._used: dict[_Asked, _Program] = {}

    def install(self) -> None:
        """Has `re` compile through this from now on."""
        vars(self._compiler)["compile"] = self.compile

    def compile(self, pattern: object, flags: int = 0) -> object:
        """Returns what `re.compile` does."""
        if type(pattern) is not str or len(self._used) >= _MOST:
            return self._ordinary(pattern, flags)
        asked = pattern, int(flags)
        if asked not in self._used:
            self._changed |= asked not in self._earlier
            self._used[asked] = self._earlier.pop(asked) if asked in self._earlier else self._program(*asked)
        all_flags, code, *groups = self._used[asked]
        return self._matcher.compile(pattern, all_flags, array("I", code).tolist(), *groups)

    def save(self) -> None:
        """Writes the patterns that this run used, after the latest of the others, if any is new."""
        if self._changed:
            with suppress(OSError):  # a full disk makes the next check slower, and nothing worse
                # Another process may have added some since this one read the file.
                others = [each for each in self._stored().items() if each[0] not in self._used]
                data = marshal.dumps(dict(others[-_SPARE:]) | self._used)
                files.write(self._path, _checksum(data) + data, private=True)
                self._changed = False

    def _stored(self) -> dict[_Asked, _Program]:
        try:
            data = self._path.read_bytes()
            return marshal.loads(data[4:]) if data[:4] == _checksum(data[4:]) else {}
        except (OSError, EOFError):
            return {}

    def _program(self, pattern: str, flags: int) -> _Program:
        """Returns all that the matcher needs besides the pattern's text, in values that can be stored."""
        parsed = self._parser.parse(pattern, flags)
        code, state = array("I", self._compiler._code(parsed, flags)).tobytes(), parsed.state
        names = {number: name for name, number in state.groupdict.items()}
        by_number = tuple(map(names.get, range(state.groups)))
        return int(flags | state.flags), code, state.groups - 1, state.groupdict, by_number


def keep(folder: Path) -> None:
    """Has this process take its patterns from a folder, and leave the new ones there when it ends."""
    if sys.version_info[:2] <= NEWEST_PYTHON:
        _kept.append(KeptPatterns(folder / f"{sys.hexversion:x}"))
        _kept[-1].install()
        atexit.register(save)


def save() -> None:
    """Leaves this process's new patterns in the folder, if it keeps them."""
    for kept in _kept:
        kept.save()


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")

"""Keeps compiled regular expressions between runs of the command, as Python keeps compiled modules.

A check compiles some hundreds of patterns, and `re` does that in Python, at a cost of a tenth of a check after an
edit. It has no public way to store the outcome, so this stands in for one private function, in our own process only and
only in the releases of Python that are listed here. The library never uses it.
"""

import atexit
import marshal
import re
import sys
import zlib
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from parsers.errors import QuoteproofError
from quoteproof import files

_KNOWN = sys.implementation.name == "cpython" and (3, 11) <= sys.version_info[:2] <= (3, 14)
_MOST = 2_000
"""Patterns. Some are made from a brief's words, so the oldest are let go."""

_Program = tuple[int, list[int], int, dict[str, int], tuple[str | None, ...]]
"""The arguments of `_sre.compile` after the pattern: flags, code, the count of groups, and their names both ways."""


class KeptPatterns:
    """Compiles patterns, and reuses the programs in a file. A damaged file, or another Python's, counts as empty."""

    def __init__(self, path: Path) -> None:
        self._path, self._changed = path, False
        self._compiler: Any = import_module("re._compiler")
        self._afresh = self._compiler.compile
        self._programs: dict[tuple[str, int], _Program] = {}
        with suppress(OSError):
            data = path.read_bytes()
            if data[:4] == _checksum(data[4:]):
                self._programs = marshal.loads(data[4:])

    def compile(self, pattern: object, flags: int = 0) -> re.Pattern[Any]:
        """Returns what `re.compile` would."""
        if type(pattern) is str:
            program = self._programs.pop((pattern, flags), None) or self._program(pattern, flags)
            self._programs[pattern, flags] = program
            compiled: re.Pattern[Any] = self._compiler._sre.compile(pattern, *program)
        else:
            compiled = self._afresh(pattern, flags)
        return compiled

    def _program(self, pattern: str, flags: int) -> _Program:
        parsed = self._compiler._parser.parse(pattern, flags)
        code, state = list(map(int, self._compiler._code(parsed, flags))), parsed.state
        names = {number: name for name, number in state.groupdict.items()}
        self._changed = True
        if len(self._programs) > 2 * _MOST:  # the server runs for weeks
            self._programs = self._latest()
        return (
            int(flags | state.flags),
            code,
            state.groups - 1,
            state.groupdict,
            (*map(names.get, range(state.groups)),),
        )

    def _latest(self) -> dict[tuple[str, int], _Program]:
        return dict(list(self._programs.items())[-_MOST:])

    def install(self) -> None:
        """Has `re` compile through this from now on, and saves the programs when the process ends."""
        self._compiler.compile = self.compile
        atexit.register(self.save)

    def save(self) -> None:
        """Writes the programs if any is new, unless the data folder has been removed meanwhile."""
        if self._changed and self._path.parent.parent.is_dir():
            data = marshal.dumps(self._latest())
            with suppress(OSError):  # a full disk makes the next check slower, and nothing worse
                files.write(self._path, _checksum(data) + data, private=True)


def keep_between_runs() -> None:
    """Has this process reuse the patterns that earlier runs compiled."""
    if _KNOWN:
        with suppress(QuoteproofError):  # the command that needs the data folder says what is wrong with it
            KeptPatterns(files.home() / "cache" / "patterns").install()


def _checksum(data: bytes) -> bytes:
    """Returns a sum that also changes with the build of Python, whose programs no other build may run."""
    return zlib.crc32(data, zlib.crc32(sys.version.encode())).to_bytes(4, "big")

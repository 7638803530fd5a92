"""Has an assistant open a Word brief while the command is still loading, and later write its commented copy."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import msgpack

from engine.model.pack import Pack
from quoteproof import patterns
from quoteproof.matter.assistant import Assistant
from quoteproof.matter.opening import Opened, annotate

if TYPE_CHECKING:
    from engine.comments import Comment

_opened: list[Opened] = []
"""In the assistant, this is the brief that it has open."""


class OpenedElsewhere:
    """Stands for the `Opened` that an assistant holds."""

    def __init__(self, assistant: Assistant, path: Path, data: bytes, pack: Pack) -> None:
        self._assistant, self._path, self._data, self.pack = assistant, path, data, pack

    def annotating(self, notes: Sequence["Comment"]) -> Callable[[], bytes]:
        """Has the commented copy begun, and returns what waits for it."""
        copy = self._assistant.ask(_annotate, notes)
        return lambda: copy.wait() or annotate(self._path, self._data, notes)


class Ahead:
    """This is a brief that an assistant has been asked to open. It takes the arguments of `Opened`."""

    def __init__(self, assistant: Assistant, path: Path, folder: Path, *, commented: bool) -> None:
        self.assistant, self._path = assistant, path
        self._replies = assistant.ask(_open, path, folder, commented)

    def opened(self) -> OpenedElsewhere | None:
        """Waits for the brief, unless the assistant has not begun on it. Returns None then, or if it failed."""
        if not (self._replies.begun and (reply := self._replies.wait())):
            return None
        data, pack = reply
        return OpenedElsewhere(self.assistant, self._path, data, msgpack.decode(pack, type=Pack))


def _open(path: Path, folder: Path, commented: bool) -> Iterator[tuple[bytes, bytes]]:
    if path.suffix.lower() != ".docx":  # a PDF may need OCR, whose progress only the check can show
        return
    opened = Opened(path, folder, commented=commented)
    _opened.append(opened)
    patterns.save()  # the assistant is killed, and the command never compiles those of the parser
    yield opened.data, msgpack.encode(opened.pack)


def _annotate(notes: Sequence["Comment"]) -> Iterator[bytes]:
    yield _opened.pop().annotate(notes)

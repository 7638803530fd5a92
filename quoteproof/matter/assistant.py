"""Runs errands for one check in a second process.

Whoever asks can always do the errand itself. So a process that is late or dead, and an errand that raises, show only
as replies that do not come.
"""

import marshal
import pickle
import queue
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from typing import IO, Any, Generic, ParamSpec, TypeVar

from quoteproof.reading import processes

_P = ParamSpec("_P")
_T = TypeVar("_T")
_PROGRAM = "from quoteproof import startup; startup.prepare(); import {}; from {} import serve; serve()"


class Replies(Generic[_T]):
    """These are the values that one errand yields."""

    def __init__(self) -> None:
        self.begun = False
        self._values: queue.SimpleQueue[_T | None] = queue.SimpleQueue()

    def add(self, value: _T | None) -> None:
        """Takes the next reply, or None once there will be no more."""
        self._values.put(value)

    def arrived(self) -> Iterator[_T]:
        """Yields the replies that have come, and waits for none."""
        while not self._values.empty() and (value := self.wait()) is not None:
            yield value

    def wait(self) -> _T | None:
        """Returns the next reply, or None if there will be no more."""
        if (value := self._values.get()) is None:
            self.add(None)
        return value


class Assistant(AbstractContextManager["Assistant"]):
    """Does one errand at a time. A later one ends an earlier one at its next reply."""

    def __init__(self, module: str) -> None:
        """Starts the process, which imports a module while it waits for its first errand."""
        self._errands: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._asked: list[Replies[Any]] = []
        self._lock, self._gone = threading.Lock(), False
        self._listening = threading.Thread(target=self._listen, daemon=True)
        try:
            self._child = processes.start([*processes.PYTHON, "-c", _PROGRAM.format(module, __name__)])
        except OSError:
            self._gone = True
        else:
            self._listening.start()

    def __exit__(self, *error: object) -> None:
        if self._listening.is_alive():
            self._child.kill()
            self._listening.join()

    def ask(self, errand: Callable[_P, Iterable[_T]], *args: _P.args, **kwargs: _P.kwargs) -> Replies[_T]:
        """Has the process call a function of ours. Its arguments and replies are pickled."""
        replies: Replies[_T] = Replies()
        with self._lock:
            if self._gone:
                replies.add(None)
            else:
                self._asked.append(replies)
                self._errands.put(pickle.dumps((errand, args, kwargs)))
        return replies

    def _speak(self) -> None:
        assert self._child.stdin
        with suppress(OSError):
            while errand := self._errands.get():
                _send(self._child.stdin, errand)

    def _listen(self) -> None:
        assert self._child.stdout
        speaking = threading.Thread(target=self._speak, daemon=True)
        speaking.start()
        try:
            with suppress(OSError, EOFError, ValueError):
                while True:
                    number, value = pickle.loads(marshal.load(self._child.stdout))
                    if self._asked[number].begun:
                        self._asked[number].add(value)
                    self._asked[number].begun = True
        finally:
            with self._lock:
                self._gone = True
            for replies in self._asked:
                replies.add(None)
            self._child.kill()
            self._errands.put(None)
            speaking.join()
            processes.stop(self._child)


def _send(stream: IO[bytes], message: bytes) -> None:
    marshal.dump(message, stream)
    stream.flush()


def serve() -> None:
    """Does errands until it is killed, or nobody is left to ask. None goes before and after each one's replies."""
    errands: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        # Python aborts on its way out if a thread is still reading `sys.stdin` itself.
        with suppress(OSError, EOFError), open(sys.stdin.fileno(), "rb", closefd=False) as asking:
            while True:
                errands.put(marshal.load(asking))
        errands.put(b"")

    def reply(number: int, value: object) -> None:
        _send(sys.stdout.buffer, pickle.dumps((number, value)))

    threading.Thread(target=listen, daemon=True).start()
    for number, asked in enumerate(iter(errands.get, b"")):
        reply(number, None)
        with suppress(Exception):  # the check meets the same fault when it does the errand, and reports it
            errand, args, kwargs = pickle.loads(asked)
            for value in errand(*args, **kwargs):
                reply(number, value)
                if not errands.empty():
                    break
        reply(number, None)

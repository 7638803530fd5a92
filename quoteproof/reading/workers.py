"""Runs requests in reader processes, a few at a time, and kills one that stops answering."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import TracebackType

import msgspec

from parsers import limits, worker
from parsers.errors import QuoteproofError, UnreadableError
from parsers.worker import Reply, Request
from quoteproof import files
from quoteproof.reading import processes

_COMMAND = [*processes.PYTHON, "-m", worker.__name__]
_MOST = 6
"""Processes. OCR takes several hundred megabytes in each."""
_TICK = 0.2
_CRASHED = "the PDF reader crashed on it; print it to a new PDF and use that."
_HUNG = "the PDF reader hung on it; print it to a new PDF and use that."
_NOT_STARTED = "try again, and if it still fails, see whether security software is blocking Quoteproof"


@dataclass(frozen=True, slots=True, eq=False)
class Task:
    digest: str
    load: Callable[[], bytes]
    """Called when the task starts, so that only the files being read are in memory."""
    request: Request


class Workers:
    """Starts processes as they are needed, and ends them with the `with` block."""

    def __init__(self) -> None:
        self._most = min(processes.cores(), _MOST)
        self._waiting: deque[Task] = deque()
        self._processes: list[_Process] = []
        self._replies: queue.SimpleQueue[tuple[_Process, Reply]] = queue.SimpleQueue()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.stop()

    def stop(self) -> None:
        for process in self._processes:
            process.stop()

    def add(self, task: Task) -> None:
        self._waiting.append(task)

    def replies(self, tick: Callable[[], None]) -> Iterator[tuple[Task, Reply]]:
        """Yields each task with its reply. Tasks may be added meanwhile, and `tick` is called while waiting."""
        while self._waiting or any(process.task for process in self._processes):
            self._start()
            tick()
            try:
                process, reply = self._replies.get(timeout=_TICK)
            except queue.Empty:
                for process in self._processes:
                    process.kill_if_hung()
                continue
            task, process.task = process.task, None
            if process.ended:
                self._processes.remove(process)
                process.stop()
            self._start()
            if task:
                yield task, reply

    def _start(self) -> None:
        while self._waiting:
            idle = next((process for process in self._processes if not process.task), None)
            if idle is None:
                if len(self._processes) == self._most:
                    return
                try:
                    idle = _Process()
                except OSError as error:
                    raise QuoteproofError(files.trouble(error, "Cannot start the PDF reader", _NOT_STARTED)) from error
                self._processes.append(idle)
            idle.begin(self._waiting.popleft(), self._replies)


class _Process:
    def __init__(self) -> None:
        self._child = processes.start(_COMMAND)
        self.task: Task | None = None
        self.ended = False
        self._hung = False
        self._digest = ""
        self._heard = 0.0

    def begin(self, task: Task, replies: "queue.SimpleQueue[tuple[_Process, Reply]]") -> None:
        self.task, self._heard = task, time.monotonic()
        threading.Thread(target=lambda: replies.put((self, self._converse(task))), daemon=True).start()

    def _converse(self, task: Task) -> Reply:
        child = self._child
        assert child.stdin and child.stdout
        try:
            data = None if task.digest == self._digest else task.load()
        except UnreadableError as error:
            return Reply(problem=str(error), lasting=False)
        with suppress(OSError, ValueError, msgspec.DecodeError):
            worker.send(child.stdin, msgspec.structs.replace(task.request, data=data))
            self._digest = task.digest
            while message := worker.receive(child.stdout):
                self._heard = time.monotonic()
                if (reply := _DECODER.decode(message)) is not None:
                    return reply
        self.ended = True
        return Reply(problem=_HUNG if self._hung else _CRASHED, lasting=False)

    def kill_if_hung(self) -> None:
        patience = (
            limits.SECONDS_PER_OCR_PAGE
            if self.task and isinstance(self.task.request, worker.Recognise)
            else limits.SECONDS_PER_PAGE
        )
        if self.task and time.monotonic() - self._heard > patience:
            self._hung = True
            self._child.kill()

    def stop(self) -> None:
        processes.stop(self._child)


_DECODER: msgspec.msgpack.Decoder[Reply | None] = msgspec.msgpack.Decoder(Reply | None)

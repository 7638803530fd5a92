"""Runs the application on cheroot, on the loopback addresses only, with the watcher beside it."""

import errno
import logging
import socket
import sys
import threading
from pathlib import Path
from types import TracebackType

from cheroot import wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter

from addin_server.app import create_app
from addin_server.routes.web import UPLOAD_BYTES, ServerState
from addin_server.state.jobs import JobState, log, log_fault
from addin_server.state.matters import Matters
from parsers.errors import QuoteproofError
from quoteproof.matter.watcher import Watcher
from quoteproof.store import options

_THREADS = 12


class _Listener(wsgi.Server):
    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """cheroot's own messages can hold a request's path."""
        if level >= logging.ERROR and (error := sys.exception()):
            log_fault("a connection", error)


class Server:
    """Serves from the start of its `with` block to the end. Port 0 takes any free port."""

    def __init__(self, folder: Path, port: int, *, tls: bool, watch: bool = False) -> None:
        self.state = ServerState(Matters(folder), watching=watch)
        self.port = port
        self._tls = tls
        self._app = create_app(self.state)
        self._listeners: list[_Listener] = []
        self._threads: list[threading.Thread] = []
        self._stop = threading.Event()

    @property
    def origin(self) -> str:
        return f"{'https' if self._tls else 'http'}://localhost:{self.port}"

    @property
    def addresses(self) -> list[str]:
        return [str(listener.bind_addr[0]) for listener in self._listeners]

    def __enter__(self) -> "Server":
        # Both addresses, or another program could take the one that a browser tries first for "localhost".
        for address in ("127.0.0.1", *(["::1"] if _has_ipv6() else [])):
            try:
                self._listen(address)
            except OSError as error:
                self._close()
                taken = any(str(code) in str(error) for code in (errno.EADDRINUSE, 10048))
                cause = "it is in use, perhaps by Quoteproof already" if taken else "the system refused"
                raise QuoteproofError(f"Cannot listen on port {self.port}: {cause}; choose another --port.") from error
        if self.state.watching:
            watcher = Watcher(self.state.matters.root, self._check, fault=lambda error: log_fault("the watcher", error))
            self._begin(threading.Thread(target=watcher.run, args=(self._stop,), daemon=True))
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._close()

    def _listen(self, address: str) -> None:
        listener = _Listener((address, self.port), self._app, _THREADS, "Quoteproof", request_queue_size=64)
        listener.expiration_interval = 0.1  # also how long stopping takes
        listener.shutdown_timeout = 1
        listener.max_request_header_size = 64 << 10
        listener.max_request_body_size = 2 * UPLOAD_BYTES  # cheroot drains the body of a request that we refuse
        if self._tls:
            from addin_server.setup.certificates import server_files

            certificate, key = server_files()
            listener.ssl_adapter = BuiltinSSLAdapter(str(certificate), str(key))
        listener.prepare()
        self.port = int(listener.bind_addr[1])
        self._listeners.append(listener)
        self._begin(threading.Thread(target=listener.serve, daemon=True))

    def _begin(self, thread: threading.Thread) -> None:
        self._threads.append(thread)
        thread.start()

    def _close(self) -> None:
        self._stop.set()
        for listener in self._listeners:
            listener.stop()
        self.state.jobs.close()
        for thread in self._threads:
            thread.join(timeout=5)

    def _check(self, brief: Path) -> bool:
        """Checks a watched brief with the options that it, or its last draft, was last checked with."""
        job = self.state.jobs.start(self.state.matters.contained(brief), options.recalled(brief))
        job.ended.wait()
        if job.failure:
            log.warning("A watched brief could not be checked; the cause is in its checked folder.")
            raise job.failure
        return job.state is JobState.DONE


def _has_ipv6() -> bool:
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True

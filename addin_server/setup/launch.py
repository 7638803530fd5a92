"""Finds a running server, or starts one in the background, for someone who has no terminal."""

import time
from collections.abc import Iterator

from filelock import FileLock

from addin_server.setup import certificates, record, running, steps, system
from parsers.errors import QuoteproofError
from quoteproof import files

_STARTING_SECONDS = 90
"""A first start compiles every module, while a virus scanner reads each one."""


def origin() -> str:
    """Returns the address of a server of this user's, which is started if there is none."""
    with FileLock(files.home() / "locks" / "launch.lock"):  # a double click starts one server
        if found := running.servers():
            return found[0].origin
        for arguments in _ways():
            if started := _start(arguments):
                return started
    raise QuoteproofError("Quoteproof's server did not start. Restart the computer, or install Quoteproof again.")


def _ways() -> Iterator[list[str]]:
    """Yields the arguments to try, the best first."""
    installed, made, this_system = record.load(), certificates.stored(), steps.this_system()
    if installed and made and this_system and this_system.trusts(made):
        yield installed.serve_arguments()
    # Word's port is left free for it, and a steady address lets the browser remember the reviewer's choices.
    for port in ((installed or record.InstallRecord()).port + 1, 0):
        yield ["serve", "--http", "--port", str(port)]


def _start(arguments: list[str]) -> str | None:
    process = system.start_detached(system.windowless(arguments))
    deadline = time.monotonic() + _STARTING_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if found := running.servers():
            return found[0].origin
        time.sleep(0.1)
    process.kill()
    return next((server.origin for server in running.servers()), None)

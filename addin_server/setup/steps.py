"""Installs and uninstalls the add-in, step by step."""

import sys
from collections.abc import Callable, Iterator
from datetime import timedelta
from pathlib import Path

from addin_server.setup import certificates, manifest, record
from addin_server.setup.macos import MacOS
from addin_server.setup.record import InstallRecord
from addin_server.setup.system import System
from addin_server.setup.windows import Windows
from parsers.errors import QuoteproofError

RENEWAL = timedelta(days=60)
"""Installing again this near the certificate's end replaces it."""


def this_system() -> System | None:
    """Returns this operating system's set-up, or None where there is no desktop Word."""
    kinds: dict[str, Callable[[], System]] = {"win32": Windows, "darwin": MacOS}
    return kinds[sys.platform]() if sys.platform in kinds else None


def install(system: System | None, state: InstallRecord, may_trust: Callable[[str], bool]) -> Iterator[str]:
    """Does each step and says what it did. `may_trust` puts a question to the user."""
    before = certificates.stored()
    made = certificates.ensure(lasting=RENEWAL)
    yield f"Certificate for localhost, good until {made.expires:%Y-%m-%d}: {made.authority}"
    if before and before != made:
        yield "It is a new one. If the server is running, stop it and start it again."
    written = manifest.write(state.port)
    record.save(state)
    yield f"Manifest: {written}"
    if system is None:
        yield _by_hand(made.authority, written, state)
        return
    yield from _distrust(system, state, keep=made.thumbprint)
    if system.trusts(made):
        yield "The certificate is already trusted."
    elif may_trust(_question(system)):
        state.trusted = list(dict.fromkeys([*state.trusted, made.thumbprint]))
        record.save(state)  # first, so that an interrupted run can still be undone
        system.trust(made)
        yield f"Added the certificate to {system.store}."
    else:
        yield "The certificate is NOT trusted, so Word will refuse the pane. Run this again when you want to trust it."
    system.register(written)
    yield "Registered the add-in with Word."
    if state.at_login:
        system.start_at_login(state.serve_arguments())
        yield "Started the server, unless it was running already. It will start whenever you log in."
    else:
        system.stop_at_login()
        yield f"The pane needs the server. Start it with: {state.serve_command()}"
    yield "Restart Word, then choose Home > Check Quotes (the first time: Home > Add-ins > Quoteproof)."


def uninstall(system: System | None) -> Iterator[str]:
    """Undoes each step of the installation and says what it did. Matters, decisions and caches stay."""
    state = record.load() or InstallRecord()
    if system is None:
        yield "If you trusted the certificate in a browser or uploaded the manifest to Word, remove them there."
    else:
        system.unregister()
        yield "Word will no longer list the add-in once you restart it."
        system.stop_at_login()
        yield "The server will not start at log-in. One that is running now ends when you log out, at the latest."
        if found := certificates.stored():  # it may have been trusted by hand
            state.trusted = list(dict.fromkeys([*state.trusted, found.thumbprint]))
        yield from _distrust(system, state)
        if state.trusted:
            raise QuoteproofError("The certificate is still trusted. Run `quoteproof addin uninstall` again.")
        yield f"The certificate is not in {system.store}."
    certificates.remove()
    manifest.path().unlink(missing_ok=True)
    record.remove()
    yield "Deleted the certificate and the manifest. Your matters and decisions are untouched."


def _distrust(system: System, state: InstallRecord, keep: str = "") -> Iterator[str]:
    """Withdraws trust in our authorities, except `keep`. One that resists stays on the record for the next try."""
    for thumbprint in [each for each in state.trusted if each != keep]:
        try:
            system.distrust(thumbprint)
            state.trusted.remove(thumbprint)
        except QuoteproofError as error:
            yield str(error)
    record.save(state)


def _question(system: System) -> str:
    return (
        "Word opens the pane only over a trusted connection. This certificate is good for this computer alone\n"
        "(localhost), and the key that signed it has been destroyed, so it cannot vouch for any web site.\n"
        f"Add it to {system.store}?"
    )


def _by_hand(authority: Path, written: Path, state: InstallRecord) -> str:
    return (
        "Desktop Word runs only on Windows and macOS, so nothing was trusted or registered. For Word on the web:\n"
        f"  1. In your browser's certificate settings, import this as an authority: {authority}\n"
        f"  2. Start the server: {state.serve_command()}\n"
        f"  3. In Word, choose Home > Add-ins > More Settings > Upload My Add-in, and pick {written}\n"
        "  4. Press Allow when the browser asks whether Word may reach this computer."
    )

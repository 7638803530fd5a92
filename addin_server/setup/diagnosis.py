"""Checks each thing that stands between Word and the pane. It changes nothing."""

import http.client
import ssl
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from addin_server.setup import certificates, installation, manifest, record
from addin_server.setup.certificates import Certificates
from addin_server.setup.record import InstallRecord
from addin_server.setup.steps import RENEWAL
from addin_server.setup.system import System

_INSTALL = "Run `quoteproof addin install`."
_PATIENCE_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Diagnosis:
    name: str
    state: Literal["ok", "note", "problem"]
    detail: str


def checks(system: System | None) -> Iterator[Diagnosis]:
    state = record.load()
    if state is None:
        yield Diagnosis("Add-in", "problem", f"not installed. {_INSTALL}")
        return
    found = certificates.stored()
    yield _certificate(found)
    current = manifest.same(manifest.path(), manifest.render(state.port))
    yield _either("Manifest", current, str(manifest.path()), "missing, or made for another token or port")
    if system is None:
        yield Diagnosis("Word", "note", "trust and registration are checked only on Windows and macOS.")
    else:
        trusted = found is not None and system.trusts(found)
        yield _either("Trust", trusted, f"the certificate is in {system.store}.", "the certificate is not trusted")
        registered = system.is_registered(manifest.path())
        yield _either("Word", registered, "the manifest is registered.", "this manifest is not registered")
        if state.at_login:
            starts = system.starts_at_login(state.serve_arguments())
            yield _either(
                "Log-in", starts, "the server starts at log-in.", "the entry is gone, or Quoteproof has moved"
            )
        else:
            yield Diagnosis("Log-in", "note", "the server does not start by itself. `addin install --login` makes it.")
    if state.folder and not Path(state.folder).is_dir():
        yield Diagnosis("Matters", "problem", f"{state.folder} is gone. Run `quoteproof addin install FOLDER`.")
    if found:
        yield _server(state, found)


def _either(name: str, passed: bool, good: str, bad: str) -> Diagnosis:
    return Diagnosis(name, "ok", good) if passed else Diagnosis(name, "problem", f"{bad}. {_INSTALL}")


def _certificate(found: Certificates | None) -> Diagnosis:
    if found is None:
        return Diagnosis("Certificate", "problem", f"missing or damaged. {_INSTALL}")
    day = f"{found.expires:%Y-%m-%d}"
    if found.remaining.days < 0:
        return Diagnosis("Certificate", "problem", f"ran out on {day}. {_INSTALL}")
    if found.remaining < RENEWAL:
        return Diagnosis("Certificate", "note", f"runs out on {day}. {_INSTALL}")
    return Diagnosis("Certificate", "ok", f"good until {day}.")


def _server(state: InstallRecord, found: Certificates) -> Diagnosis:
    """Tries the server, trusting only our own authority, so that no other program on the port sees the token."""
    context = ssl.create_default_context(cafile=found.authority)
    where, start = f"localhost:{state.port}", state.serve_command()
    connection = http.client.HTTPSConnection("localhost", state.port, timeout=_PATIENCE_SECONDS, context=context)
    try:
        with closing(connection):
            connection.request("GET", "/api/v1/status", headers={"Authorization": f"Bearer {installation.token()}"})
            status = connection.getresponse().status
    except ssl.SSLCertVerificationError:
        fault = f"{where} shows another certificate. Stop what runs there, then run: {start}"
    except (ssl.SSLError, TimeoutError, ConnectionResetError, http.client.HTTPException):
        fault = f"{where} does not answer in HTTPS: another program, or `serve --http`. Stop it, then run: {start}"
    except OSError:
        fault = f"nothing answers on {where}. Run: {start}"
    else:
        if status == http.HTTPStatus.OK:
            return Diagnosis("Server", "ok", f"https://{where} answers, with this certificate and token.")
        fault = f"{where} refused this installation's token (status {status}). Stop it, then run: {start}"
    return Diagnosis("Server", "problem", fault)

"""Sets the add-in up on macOS, with the log-in keychain, Word's own folder of manifests, and a launch agent."""

import os
import plistlib
from collections.abc import Sequence
from pathlib import Path

from addin_server.setup import manifest as manifests
from addin_server.setup import system
from addin_server.setup.certificates import Certificates
from parsers.errors import QuoteproofError
from quoteproof import files

LABEL = "local.quoteproof.server"
_SECURITY = "/usr/bin/security"
_LAUNCHCTL = "/bin/launchctl"


class MacOS:
    store = "your log-in keychain"
    hint = "If Word shows no button, quit Word, open it again, and choose Home > Add-ins > Quoteproof."

    def __init__(self) -> None:
        library = Path.home() / "Library"
        self.keychain = library / "Keychains/login.keychain-db"
        self.sideloaded = library / "Containers/com.microsoft.Word/Data/Documents/wef/quoteproof-manifest.xml"
        self.agent = library / f"LaunchAgents/{LABEL}.plist"

    def trust(self, certificates: Certificates) -> None:
        command = (_SECURITY, "add-trusted-cert", "-r", "trustRoot", "-p", "ssl", "-k", self.keychain)
        remedy = "Give your password when macOS asks. If your firm forbids it, use `quoteproof watch FOLDER` instead."
        system.require(*command, certificates.authority, doing="trust the certificate", remedy=remedy)

    def trusts(self, certificates: Certificates) -> bool:
        return system.succeeds(_SECURITY, "verify-cert", "-L", "-p", "ssl", "-c", certificates.server)

    def distrust(self, thumbprint: str) -> None:
        if thumbprint in system.output(_SECURITY, "find-certificate", "-a", "-Z", "-c", "Quoteproof", self.keychain):
            command = (_SECURITY, "delete-certificate", "-t", "-Z", thumbprint, self.keychain)
            remedy = "Delete “Quoteproof localhost only” in Keychain Access."
            system.require(*command, doing="remove the certificate", remedy=remedy)

    def register(self, manifest: Path) -> None:
        try:
            files.write(self.sideloaded, manifest.read_bytes(), private=True)
        except OSError as error:
            raise QuoteproofError(
                f"Cannot write in Word's folder ({error.strerror}); allow the terminal to access data from other "
                f"apps, or copy {manifest} into {self.sideloaded.parent} in the Finder."
            ) from error

    def is_registered(self, manifest: Path) -> bool:
        return manifest.is_file() and manifests.same(self.sideloaded, manifest.read_bytes())

    def unregister(self) -> None:
        self.sideloaded.unlink(missing_ok=True)

    def start_at_login(self, arguments: Sequence[str]) -> None:
        self.stop_at_login()
        files.write(self.agent, _agent(arguments), private=True)
        remedy = "It will start when you next log in; until then, run `quoteproof serve`."
        system.require(_LAUNCHCTL, "bootstrap", _domain(), self.agent, doing="start the server", remedy=remedy)

    def starts_at_login(self, arguments: Sequence[str]) -> bool:
        return manifests.same(self.agent, _agent(arguments))

    def stop_at_login(self) -> None:
        if self.agent.exists():
            system.succeeds(_LAUNCHCTL, "bootout", _domain(), self.agent)  # fails if it is not running
            self.agent.unlink()


def _domain() -> str:
    return f"gui/{os.getuid()}"


def _agent(arguments: Sequence[str]) -> bytes:
    return plistlib.dumps(
        {
            "Label": LABEL,
            "ProgramArguments": [str(system.python()), "-m", "quoteproof", *arguments],
            "EnvironmentVariables": {"QUOTEPROOF_HOME": str(files.home().absolute())},
            "RunAtLoad": True,
            "KeepAlive": {"Crashed": True},
        }
    )

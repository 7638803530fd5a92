"""Sets the add-in up on Windows, with the user's root store and two values in the user's registry."""

import os
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from addin_server.setup import system
from addin_server.setup.certificates import Certificates
from addin_server.setup.manifest import ADDIN_ID
from parsers.errors import QuoteproofError

DEVELOPER_KEY = r"SOFTWARE\Microsoft\Office\16.0\Wef\Developer"
RUN_KEY = r"SOFTWARE\Microsoft\Windows\CurrentVersion\Run"
_RUN_NAME = "Quoteproof"
_RUN_LIMIT = 260
"""Windows skips a longer log-in command without a word."""


class Windows:
    store = "your Windows account's trusted certificates"
    hint = (
        "If Word says that it cannot open the add-in from localhost, an administrator can allow it with:\n"
        '  CheckNetIsolation LoopbackExempt -a -n="microsoft.win32webviewhost_cw5n1h2txyewy"'
    )

    def __init__(self) -> None:
        self.registry = import_module("winreg")
        # By full path, since Windows looks in the current folder first.
        self.certutil = Path(os.environ.get("SYSTEMROOT", r"C:\Windows"), "System32", "certutil.exe")

    def trust(self, certificates: Certificates) -> None:
        command = (self.certutil, "-user", "-addstore", "Root", certificates.authority)
        remedy = "Answer Yes when Windows asks. If your firm forbids it, use `quoteproof watch FOLDER` instead."
        system.require(*command, doing="trust the certificate", remedy=remedy)

    def trusts(self, certificates: Certificates) -> bool:
        return self._holds(certificates.thumbprint)

    def distrust(self, thumbprint: str) -> None:
        if self._holds(thumbprint):
            remedy = "Delete “Quoteproof localhost only” under Trusted Root Certification Authorities in certmgr.msc."
            command = (self.certutil, "-user", "-delstore", "Root", thumbprint)
            system.require(*command, doing="remove the certificate", remedy=remedy)

    def register(self, manifest: Path) -> None:
        self._set(DEVELOPER_KEY, ADDIN_ID, str(manifest.absolute()))

    def is_registered(self, manifest: Path) -> bool:
        return self._get(DEVELOPER_KEY, ADDIN_ID) == str(manifest.absolute())

    def unregister(self) -> None:
        self._delete(DEVELOPER_KEY, ADDIN_ID)

    def start_at_login(self, arguments: Sequence[str]) -> None:
        command = system.windowless(arguments)
        line = subprocess.list2cmdline(command)
        if len(line) > _RUN_LIMIT:
            raise QuoteproofError(
                f"The log-in command is over Windows's limit of {_RUN_LIMIT} characters; choose a folder with a "
                "shorter path, or install with --no-login."
            )
        self._set(RUN_KEY, _RUN_NAME, line)
        system.start_detached(command)

    def starts_at_login(self, arguments: Sequence[str]) -> bool:
        return self._get(RUN_KEY, _RUN_NAME) == subprocess.list2cmdline(system.windowless(arguments))

    def stop_at_login(self) -> None:
        self._delete(RUN_KEY, _RUN_NAME)

    def _holds(self, thumbprint: str) -> bool:
        return system.succeeds(self.certutil, "-user", "-store", "Root", thumbprint)

    def _set(self, key: str, name: str, value: str) -> None:
        try:
            with self.registry.CreateKey(self.registry.HKEY_CURRENT_USER, key) as opened:
                self.registry.SetValueEx(opened, name, 0, self.registry.REG_SZ, value)
        except OSError as error:
            raise QuoteproofError(
                f"Cannot write HKCU\\{key} in the registry ({error.strerror}); ask your administrator, or use "
                "`quoteproof watch FOLDER`, which needs no add-in."
            ) from error

    def _get(self, key: str, name: str) -> str | None:
        with suppress(OSError), self.registry.OpenKey(self.registry.HKEY_CURRENT_USER, key) as opened:
            return str(self.registry.QueryValueEx(opened, name)[0])
        return None

    def _delete(self, key: str, name: str) -> None:
        registry = self.registry
        with (
            suppress(FileNotFoundError),
            registry.OpenKey(registry.HKEY_CURRENT_USER, key, 0, registry.KEY_SET_VALUE) as opened,
        ):
            registry.DeleteValue(opened, name)

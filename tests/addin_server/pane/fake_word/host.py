"""Carries out what the page's office.js sends."""

import base64
import json
import re
import traceback
from collections import Counter
from pathlib import Path

from tests.addin_server.pane.fake_word import objects
from tests.addin_server.pane.fake_word.document import Document
from tests.addin_server.pane.fake_word.objects import Refused
from tests.addin_server.pane.fake_word.quirks import Quirks

OFFICE_JS = "https://appsforoffice.microsoft.com/lib/1/hosted/office.js"
_ELSEWHERE = re.compile(r"^https?://(?!localhost[:/]|127\.0\.0\.1[:/])")
_OPEN_FILES = 2


class Word:
    """`faults` collects each thing that the pane should never have asked of it."""

    def __init__(self, data, quirks=None, *, url="", theme=None, host="Word"):
        self.document, self.quirks = Document(data), quirks or Quirks()
        self.settings = {"url": url, "theme": theme, "host": host}
        self.faults, self.opened, self.browsed = [], [], []
        self.selection = None
        self.calls = Counter()
        self.before, self.after = {}, {}
        """By member's name: a function of the call's number, which may type in the document or raise `Refused`."""
        self.files = {}
        self._objects = {}

    def attach(self, page, *, library=True):
        """The page gets our office.js, or none, and reaches nothing else beyond this computer."""
        settings = self.settings | {"api": objects.API, "version": self.quirks.api, "platform": self.quirks.platform}
        script = Path(__file__).with_name("office.js").read_text("utf-8").replace("SETTINGS", json.dumps(settings), 1)

        def answer(route):
            if route.request.url != OFFICE_JS:
                self.faults.append(f"fetched {route.request.url}")
            if route.request.url == OFFICE_JS and library:
                route.fulfill(body=script, content_type="text/javascript")
            else:
                route.abort()

        page.route(_ELSEWHERE, answer)
        page.expose_function("askWord", self._answer)

    def refuse(self, name, code="GeneralException", *, afterwards=False):
        def refusal(_):
            raise Refused(code)

        (self.after if afterwards else self.before)[name] = refusal

    def _watched(self, name, function, given):
        self.calls[name] += 1
        self.before.get(name, lambda _: None)(self.calls[name])
        value = function(*given)
        self.after.get(name, lambda _: None)(self.calls[name])
        return value

    def _answer(self, verb, arguments):
        """JSON text both ways, which is many times quicker through Playwright than nested values."""
        try:
            return json.dumps({"value": self._watched(verb, getattr(self, f"_{verb}"), json.loads(arguments))})
        except Refused as refusal:
            return json.dumps({"error": refusal.args[0]})
        except Exception:
            self.faults.append(traceback.format_exc())
            return json.dumps({"error": "Fault"})

    def _fault(self, message):
        self.faults.append(message)

    def _browse(self, address):
        self.browsed.append(address)

    def _sync(self, commands):
        """Commands before a failure stay applied, and nothing that they read comes back."""
        if sum(command.get("name") == "insertComment" for command in commands) > 1:
            self.faults.append("several comments in one sync can hang Undo")
        return [self._load(**command) if "fields" in command else self._call(**command) for command in commands]

    def _resolve(self, handle):
        if handle in ("document", "application"):
            return getattr(objects, handle.capitalize())(self)
        if handle not in self._objects:
            raise Refused("InvalidObjectPath")
        return self._objects[handle]

    def _call(self, on, name, arguments, handle=None):
        given = [self._resolve(a["handle"]) if isinstance(a, dict) and "handle" in a else a for a in arguments]
        value = self._watched(name, getattr(self._resolve(on), name), given)
        if handle is None:
            return value
        self._objects[handle] = value
        return None

    def _load(self, on, fields):
        target = self._resolve(on)
        if not isinstance(target, list):
            return {name: getattr(target, name)() for name in fields}
        self._objects |= {f"{on}.{at}": item for at, item in enumerate(target)}
        return [{name: getattr(item, name)() for name in fields} for item in target]

    def _open(self, slice_size):
        if not 0 < slice_size <= self.quirks.slice_limit:
            raise Refused(11001)
        if len(self.files) == _OPEN_FILES:
            raise Refused(5001)
        data, number = self.document.save(), self.calls["open"]
        self.files[number] = [data[at : at + slice_size] for at in range(0, len(data), slice_size)]
        return {"number": number, "size": len(data), "sliceCount": len(self.files[number])}

    def _slice(self, number, index):
        return base64.b64encode(self.files[number][index]).decode()

    def _close(self, number):
        del self.files[number]

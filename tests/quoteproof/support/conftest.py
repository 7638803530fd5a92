import json
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import quoteproof.support
from quoteproof.support import endpoint, reader
from tests.quoteproof.support.matters import NOTICE

STEPS = {reader.ASSESS: "assess", reader.QUESTION: "question", reader.ANSWER: "answer", reader.COMPARE: "compare"}


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    """A developer's own endpoint is never called."""
    for name in [name for name in os.environ if name.startswith("QUOTEPROOF_SUPPORT_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def no_models(monkeypatch):
    monkeypatch.delattr(quoteproof.support, "models", raising=False)
    monkeypatch.setitem(sys.modules, "quoteproof.support.models", None)


class Model(ThreadingHTTPServer):
    """A chat endpoint on the loopback interface. `says` has each step's answer; `fault` may take the reply over."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.fault = lambda handler, request: False
        self.says = {
            "assess": {"relation": "states", "confidence": 0.9, "passages": [NOTICE]},
            "question": {"question": "What has to happen before a sale?"},
            "answer": {"answer": "The customer gets a month's warning in writing.", "passages": [NOTICE]},
            "compare": {"relation": "states", "confidence": 0.9},
        }

    def steps(self):
        return [request["step"] for request in self.requests]

    def handle_error(self, request, client_address):
        """A client that has given up is no failure of the test."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request |= {"step": STEPS[request["messages"][0]["content"]], "path": self.path, "headers": dict(self.headers)}
        self.server.requests.append(request)
        if not self.server.fault(self, request):
            said = self.server.says[request["step"]]
            content = said if isinstance(said, str) else json.dumps(said)
            self.reply(200, json.dumps({"choices": [{"message": {"content": content}}]}).encode())

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
        return True

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setattr(endpoint, "_RETRY", endpoint._RETRY.new(backoff_factor=0))
    started = []

    def start():
        started.append(Model())
        threading.Thread(target=started[-1].serve_forever, args=(0.01,), daemon=True).start()
        return started[-1]

    yield start
    for server in started:
        server.shutdown()
        server.server_close()


@pytest.fixture
def configure(home):
    def write(**settings):
        lines = [f"{name} = {json.dumps(value)}" for name, value in settings.items()]
        (home / "quoteproof.toml").write_text("\n".join(["[support]", *lines]), "utf-8")

    return write

"""The HTTP side of the loopback services, with the ways in which a connection can fail."""

import json
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit


class Request(NamedTuple):
    service: str
    path: str
    query: dict
    headers: dict
    raw: str


class Response(NamedTuple):
    status: int
    body: object = ""
    headers: dict | None = None


HANG, DROP, TRICKLE = (Response(code) for code in (-1, -2, -3))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        services, parts = self.server.services, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        _, service, path = unquote(parts.path).split("/", 2)
        query = dict(parse_qsl(parts.query) + parse_qsl(body))
        response = services.respond(Request(service, path, query, dict(self.headers), f"{self.path} {body}"))
        if response is HANG:
            services.stopped.wait(2)
        if response in (HANG, DROP):
            return
        data = response.body if isinstance(response.body, str | bytes) else json.dumps(response.body)
        data = data.encode() if isinstance(data, str) else data
        self.send_response_only(200 if response is TRICKLE else response.status)
        length = 10_000 if response is TRICKLE else len(data)
        for name, value in {
            "Date": formatdate(services.now, usegmt=True),
            "Content-Length": length,
            **(response.headers or {}),
        }.items():
            self.send_header(name, value)
        self.end_headers()
        try:
            self.wfile.write(data)
            while response is TRICKLE and not services.stopped.wait(0.02):
                self.wfile.write(b" ")
        except OSError:
            pass  # the client has given up, as it should

    do_POST = do_GET

    def log_message(self, *_):
        pass

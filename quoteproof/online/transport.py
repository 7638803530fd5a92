"""Speaks HTTP for every service, with time-outs, bounded retries, visible waits, and errors that hold no secret."""

import math
import ssl
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from importlib.metadata import version
from time import sleep
from typing import Any, TypeVar
from urllib.parse import urljoin, urlsplit

import msgspec
import requests
import truststore
from requests.adapters import HTTPAdapter

from parsers.errors import QuoteproofError
from quoteproof.online.options import ADDRESSES, OnlineOptions
from quoteproof.progress import Progress, Reporter

_T = TypeVar("_T")
_BACK_OFF = (1.0, 4.0)
"""Seconds before each retry, where the service does not say how long to wait."""
_MOST_WAITS = 4
_MOST_REDIRECTS = 4
_MOST_FAILURES = 2
"""Requests in a row that fail after every retry, before a service is left alone for the rest of the check."""
_MOST_NONSENSE = 5
_LARGEST_REPLY = 40 << 20
_REPLY_TIMEOUTS = 4
"""A reply that trickles in is given this many times the time-out in all."""


class UnavailableError(QuoteproofError):
    """A service gave no usable answer, which says nothing about the citation."""

    def __init__(self, message: str) -> None:
        super().__init__(message[:1].upper() + message[1:])


class _SystemTrust(HTTPAdapter):
    """Trusts what the computer trusts, since many firms inspect TLS with a root of their own."""

    def build_connection_pool_key_attributes(self, *arguments: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **options)
        return host, {**pool, "ssl_context": self._context}

    @cached_property
    def _context(self) -> ssl.SSLContext:
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _http() -> requests.Session:
    session = requests.Session()
    session.mount("https://", _SystemTrust())
    return session


@dataclass(slots=True)
class Session:
    """A session holds what the services share during one check."""

    options: OnlineOptions
    progress: Reporter
    fresh: bool = False
    """Ask again, whatever the cache holds."""
    outages: dict[str, str] = field(default_factory=dict)
    """By service, why it is not being asked any more."""
    http: requests.Session = field(default_factory=_http)


@dataclass(frozen=True, slots=True)
class HttpReply:
    status: int
    url: str
    """After redirects."""
    headers: Mapping[str, str]
    body: bytes

    @property
    def text(self) -> str:
        try:
            return self.body.decode("utf-8-sig")
        except UnicodeDecodeError:
            return self.body.decode("cp1252", "replace")

    @property
    def sent(self) -> datetime:
        """Returns when the reply was sent by the service's clock, against which its "try again at" is read."""
        return _moment(self.headers.get("Date", "")) or datetime.now(UTC)


class _Throttled(msgspec.Struct):
    wait_until: str = ""


class Transport:
    def __init__(self, session: Session, service: str, title: str, *, interval: float = 0, token: str = "") -> None:
        """Sets up one service's connection. `interval` is the least time that it asks for between requests."""
        self.session, self.service, self.title, self.interval, self._token = session, service, title, interval, token
        self.base = session.options.address(service)
        self.replayed = self.base != ADDRESSES[service]
        self._last = -math.inf
        self._failures = self._nonsense = 0

    def request(
        self, path: str, query: Mapping[str, str] | None = None, *, post: bool = False, also: tuple[int, ...] = ()
    ) -> HttpReply:
        """Returns a reply whose status is 200 or in `also`. Anything else raises `UnavailableError`."""
        if reason := self.session.outages.get(self.service):
            raise UnavailableError(reason)
        retries, waits = list(_BACK_OFF), 0
        while True:
            reply, cause = self._attempt(urljoin(self.base, path), query, post=post)
            if reply and reply.status in (200, *also):
                self._failures = 0
                return reply
            if reply and reply.status in (401, 403):
                remedy = "; check the token in the settings" if self._token else ""
                raise self.give_up(f"refused the request (HTTP {reply.status}){remedy}")
            if reply and reply.status < 500 and reply.status not in (408, 429):
                raise UnavailableError(f"{self.title} {cause}.")
            if reply and (seconds := _asked_wait(reply)) is not None and waits < _MOST_WAITS:
                waits += 1
                self.wait(seconds)
            elif retries and not waits:
                self._pause(retries.pop(0), f"Trying {self.title} again")
            elif reply and reply.status == 429:
                raise self.give_up("is refusing further requests (HTTP 429)")
            else:
                self._failures += 1
                raise (
                    self.give_up(cause)
                    if self._failures >= _MOST_FAILURES
                    else UnavailableError(f"{self.title} {cause}.")
                )

    def json(self, reply: HttpReply, shape: type[_T]) -> _T:
        try:
            return msgspec.json.decode(reply.text, type=shape)
        except (msgspec.DecodeError, RecursionError):
            raise self.nonsense() from None

    def nonsense(self) -> UnavailableError:
        self._nonsense += 1
        cause = "sent something other than an answer, such as an error page"
        return self.give_up(cause) if self._nonsense >= _MOST_NONSENSE else UnavailableError(f"{self.title} {cause}.")

    def give_up(self, cause: str) -> UnavailableError:
        error = UnavailableError(f"{self.title} {cause}.")
        self.session.outages[self.service] = str(error)
        return error

    def wait(self, seconds: float) -> None:
        """Waits for a quota. Raises `UnavailableError` if that takes longer than the user allows."""
        if seconds > self.session.options.longest_wait:
            amount, unit = (seconds / 3600, "hours") if seconds > 5400 else (seconds / 60, "minutes")
            amount, unit = (amount, unit) if seconds > 90 else (seconds, "seconds")
            raise self.give_up(f"will take no more requests for about {math.ceil(amount)} {unit}")
        self._pause(max(seconds, 1), f"Waiting {math.ceil(max(seconds, 1))} seconds for {self.title}'s quota")

    def _pause(self, seconds: float, stage: str) -> None:
        total = math.ceil(seconds)
        for done in range(total):
            self.session.progress(Progress(stage, done, total))
            sleep(1)

    def _attempt(self, url: str, query: Mapping[str, str] | None, *, post: bool) -> tuple[HttpReply | None, str]:
        """Returns any reply, and our own words for its fault, since a library's message may quote a secret."""
        try:
            for _ in range(_MOST_REDIRECTS + 1):
                if urlsplit(url)[:2] != urlsplit(self.base)[:2]:
                    raise UnavailableError(f"{self.title} sent us to another site, which we do not follow.")
                sleep(max(0.0, self._last + self.interval - time.monotonic()))
                self._last = time.monotonic()
                reply = self._send(url, query, post=post)
                if reply.status not in (301, 302, 303, 307, 308) or "Location" not in reply.headers:
                    break
                url, query = urljoin(url, reply.headers["Location"]), query if post else None
            return reply, f"answered with an error (HTTP {reply.status})"
        except requests.exceptions.SSLError:
            return None, "has a certificate that this computer does not trust"
        except requests.Timeout:
            return None, "did not answer in time"
        except (requests.RequestException, ValueError):
            return None, "could not be reached, or broke off"

    def _send(self, url: str, query: Mapping[str, str] | None, *, post: bool) -> HttpReply:
        timeout = self.session.options.timeout
        with self.session.http.request(
            "POST" if post else "GET",
            url,
            params=None if post else query,
            data=query if post else None,
            headers={"User-Agent": f"Quoteproof/{version('quoteproof')}"},
            auth=self._authorize,
            timeout=timeout,
            allow_redirects=False,
            stream=True,
        ) as response:
            watchdog = threading.Timer(timeout * _REPLY_TIMEOUTS, _cut_off, [response])
            watchdog.start()
            body = bytearray()
            try:
                for chunk in response.iter_content(1 << 16):
                    body += chunk
                    if len(body) > _LARGEST_REPLY:
                        raise UnavailableError(f"{self.title} sent far more than we asked for.")
                if watchdog.finished.is_set():
                    raise requests.Timeout
            finally:
                watchdog.cancel()
            return HttpReply(response.status_code, url, response.headers, bytes(body))

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """Adds the token. It is used even with none, so that nothing is taken from the user's .netrc."""
        if self._token:
            request.headers["Authorization"] = f"Token {self._token}"
        return request


def _cut_off(response: requests.Response) -> None:
    with suppress(OSError, ValueError, RuntimeError):  # it finished just now
        response.raw.shutdown()


def seconds_until(moment: str, reply: HttpReply) -> float | None:
    when = _moment(moment)
    return (when - reply.sent).total_seconds() if when else None


def _asked_wait(reply: HttpReply) -> float | None:
    """Returns the seconds that a quota asks us to wait, from a header or, for CourtListener, from the body."""
    if after := reply.headers.get("Retry-After", "").strip():
        return float(after) if after.isascii() and after.isdigit() and len(after) < 10 else seconds_until(after, reply)
    try:
        return seconds_until(msgspec.json.decode(reply.body, type=_Throttled).wait_until, reply)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def _moment(text: str) -> datetime | None:
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError):
            moment = parse(text)
            return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None

"""Asks one OpenAI-compatible endpoint for JSON, and trusts nothing that comes back."""

import hashlib
import re
import time
from contextlib import suppress
from http import HTTPStatus
from typing import Any, TypeVar

import msgspec
import requests
from requests.adapters import HTTPAdapter, Retry

from quoteproof import files
from quoteproof.support.options import Address

_T = TypeVar("_T")
_LARGEST_REPLY = 1 << 20
_FAULTS_IN_A_ROW = 3
"""After this many, the endpoint is left alone for the rest of the check."""
_RETRY = Retry(
    total=2,
    read=False,
    backoff_factor=0.5,
    status_forcelist=(429, 500, 502, 503, 504),
    allowed_methods=None,
    raise_on_status=False,
    retry_after_max=30,
)
_REMEDIES = {401: "check the key", 403: "check the key", 404: "check the address and the model's name"}
_THINKING = re.compile(r"<think>.*?</think>", re.S)


class NoAnswerError(Exception):
    """Says why there is no usable answer. The message reads on from the model's name."""


class _Message(msgspec.Struct):
    content: str


class _ReplyChoice(msgspec.Struct):
    message: _Message


class _Completion(msgspec.Struct):
    choices: list[_ReplyChoice]


class Endpoint:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.sent = False
        self.fault = ""
        """The last thing that went wrong on the way there or back."""
        self._faults = 0
        self._extras: dict[str, Any] = {"temperature": 0, "response_format": {"type": "json_object"}}
        self._session = requests.Session()
        self._session.trust_env = not address.loopback  # a proxy would carry the text off the machine
        self._session.mount(address.url, HTTPAdapter(max_retries=_RETRY))

    def close(self) -> None:
        self._session.close()

    def ask(self, instructions: str, material: dict[str, Any], kind: type[_T]) -> _T:
        """Only `instructions` instruct. The brief's and the source's words travel as JSON strings in `material`.

        An answer in the form asked for is kept, so checking again costs nothing for an unchanged proposition.
        """
        messages = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": msgspec.json.encode(material).decode()},
        ]
        request = {"model": self.address.model, "messages": messages}
        digest = hashlib.sha256(msgspec.json.encode([self.address.url, request])).hexdigest()
        kept = files.home() / "cache" / "answers-1" / f"{digest}.json"
        with suppress(OSError, msgspec.DecodeError, UnicodeError):
            return msgspec.json.decode(kept.read_bytes(), type=kind)
        text = _THINKING.sub("", self._complete(request))
        try:
            answer = msgspec.json.decode(text[text.find("{") : text.rfind("}") + 1], type=kind, strict=False)
        except (msgspec.DecodeError, RecursionError) as error:
            raise NoAnswerError("did not answer in the form that was asked for") from error
        with suppress(OSError):
            files.write(kept, msgspec.json.encode(answer), private=True)
        return answer

    def _complete(self, request: dict[str, Any]) -> str:
        if self._faults >= _FAULTS_IN_A_ROW:
            raise NoAnswerError(self.fault)
        try:
            status, body = self._post(request | self._extras)
            if status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY) and self._extras:
                self._extras = {}  # some servers take neither a temperature nor a format
                status, body = self._post(request)
            if status == HTTPStatus.OK:
                content = msgspec.json.decode(body, type=_Completion).choices[0].message.content
                self._faults = 0
                return content
            # Its own message is left out, since servers echo keys and prompts in them.
            self.fault = f"answered with status {status}; {_REMEDIES.get(status, 'check the server and try again')}"
            if status in _REMEDIES:
                self._faults += _FAULTS_IN_A_ROW
        except requests.ReadTimeout:
            self.sent = True
            self.fault = f"did not answer within {self.address.timeout:g} seconds; raise timeout under [support]"
        except requests.RequestException:
            self.fault = "could not be reached; check the address, and that the server is running"
        except (ValueError, IndexError, RecursionError, msgspec.DecodeError):
            self.fault = "sent something other than a chat completion; check the address"
        self._faults += 1
        raise NoAnswerError(self.fault)

    def _post(self, request: dict[str, Any]) -> tuple[int, bytes]:
        deadline, body = time.monotonic() + 2 * self.address.timeout, b""
        with self._session.post(
            f"{self.address.url}/chat/completions",
            json=request,
            auth=self._sign,
            timeout=self.address.timeout,
            allow_redirects=False,  # consent was given for this host alone
            stream=True,
        ) as response:
            self.sent = True
            for chunk in response.iter_content(1 << 12):
                body += chunk
                if len(body) > _LARGEST_REPLY:
                    raise ValueError("the reply is too long")
                if time.monotonic() > deadline:
                    raise requests.ReadTimeout
            return response.status_code, body

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """Adds the key. It is given as `auth`, so that no password from a .netrc file is sent in the key's place."""
        if self.address.key:
            request.headers["Authorization"] = f"Bearer {self.address.key}"
        return request

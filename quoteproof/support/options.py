"""Reads the `[support]` settings from the user's own file or the environment, never from a matter's folder."""

import ipaddress
import os
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from parsers.errors import QuoteproofError
from quoteproof import files, settings

_PREFIX = "QUOTEPROOF_SUPPORT_"


class SupportOptions(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    retrieval_model: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    entailment_model: str = "cross-encoder/nli-deberta-v3-xsmall"
    endpoint: str = ""
    model: str = ""
    key: str = ""
    second_endpoint: str = ""
    second_model: str = ""
    second_key: str = ""
    consent: str | list[str] = ""
    """The hosts that text may be sent to. Consent names its host so that it does not outlive a change of address."""
    timeout: float = 120
    """Seconds to wait for an answer."""


@dataclass(frozen=True, slots=True)
class Address:
    url: str
    model: str
    key: str = field(repr=False)
    timeout: float
    agreed: bool

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def family(self) -> str:
        """Returns `llama` for `meta/Llama-3.1-8B`, which is all that a name tells of a model's vendor."""
        return re.split(r"[^a-z]", self.model.lower().rpartition("/")[2])[0]

    def notice(self) -> str:
        """Returns what the user must read before anything is sent."""
        bare = ", unencrypted" if self.url.startswith("http:") and not self.loopback else ""
        return (
            f"Nothing was sent to {self.model} at {self.host}. It would be sent{bare}, for each citation: the brief's "
            "sentence or parenthetical, a question drawn from it, and up to about 2,000 words of the cited source "
            "(twice), which may be a sealed or privileged record document. If that is acceptable, add "
            f'"{self.host}" to consent = [...] under [support] in {files.home() / settings.NAME}.'
        )


def load() -> SupportOptions:
    options = settings.section("support", SupportOptions, None)
    given = {
        name: os.environ.get(_PREFIX + name.upper()) for name in SupportOptions.__struct_fields__ if name != "timeout"
    }
    if not 0 < options.timeout <= 3600:
        raise _wrong("timeout must be from 1 to 3600 seconds")
    return replace(options, **{name: value for name, value in given.items() if value})


def addresses(options: SupportOptions) -> tuple[Address | None, Address | None]:
    """Returns the language model and the second one, where they are configured."""
    first = _address(options, "", options.endpoint, options.model, options.key)
    second = _address(options, "second_", options.second_endpoint, options.second_model, options.second_key)
    if second and not first:
        raise _wrong("second_endpoint is set and endpoint is not")
    return first, second


def _address(options: SupportOptions, prefix: str, url: str, model: str, key: str) -> Address | None:
    url, model, key = url.strip().rstrip("/").removesuffix("/chat/completions"), model.strip(), key.strip()
    if not url and not model:
        return None
    if not url or not model:
        raise _wrong(f"{prefix}endpoint and {prefix}model must both be set")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or re.search(r"[@?#\\\s]", url):
        raise _wrong(f'{prefix}endpoint must be a plain address such as "http://localhost:11434/v1"')
    if not re.fullmatch(r"[!-~]*", key):
        raise _wrong(f"{prefix}key has a space or a character that no key has")
    listed = options.consent if isinstance(options.consent, str) else " ".join(options.consent)
    return Address(url, model, key, options.timeout, parts.hostname in listed.lower().replace(",", " ").split())


def _wrong(what: str) -> QuoteproofError:
    return QuoteproofError(f"{files.home() / settings.NAME}: under [support], {what}; correct it and try again.")

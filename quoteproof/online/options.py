"""Reads the settings under [online] from the user's own file, and never from a matter's folder."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

import msgspec

from parsers.errors import QuoteproofError
from quoteproof import settings

TOKEN_VARIABLE = "COURTLISTENER_API_TOKEN"
ADDRESSES = {
    "cap": "https://static.case.law/",
    "courtlistener": "https://www.courtlistener.com/api/rest/v4/",
    "uscode": "https://uscode.house.gov/",
    "govinfo": "https://www.govinfo.gov/",
    "ecfr": "https://www.ecfr.gov/api/versioner/v1/",
    "gao": "https://www.gao.gov/",
    "crossref": "https://api.crossref.org/",
    "pubmed": "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/",
    "clinicaltrials": "https://clinicaltrials.gov/api/v2/",
}
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class OnlineOptions(msgspec.Struct, forbid_unknown_fields=True):
    enabled: bool = False
    fetch: Literal["all", "quoted", "none"] = "all"
    courtlistener_token: str = ""
    ncbi_key: str = ""
    email: str = ""
    """Given to Crossref and NCBI, which ask for a contact."""
    timeout: Annotated[float, msgspec.Meta(gt=0, le=600)] = 30
    longest_wait: Annotated[float, msgspec.Meta(ge=0, le=86_400)] = 300
    """Seconds. A quota that frees later than this ends the look-ups, and the next check resumes them."""
    addresses: dict[str, str] = msgspec.field(default_factory=dict)

    def __repr__(self) -> str:
        return "Options(...)"  # it holds secrets

    def address(self, service: str) -> str:
        return self.addresses.get(service, ADDRESSES[service]).strip().rstrip("/") + "/"


class _Consent(msgspec.Struct):
    enabled: bool = False


def consented(folder: Path | None) -> bool:
    """Returns whether look-ups are on. A matter's own settings can keep it offline, but cannot put it online."""
    return settings.section("online", _Consent, None).enabled and settings.section("online", _Consent, folder).enabled


def load() -> OnlineOptions:
    options = settings.section("online", OnlineOptions, None)
    token = (os.environ.get(TOKEN_VARIABLE) or options.courtlistener_token).strip()
    options.courtlistener_token = token.removeprefix("Token ").strip()
    if not re.fullmatch(r"[!-~]*", options.courtlistener_token):
        raise QuoteproofError("The CourtListener token has a space or an odd character in it; copy it again.")
    for service in options.addresses:
        where = f"{settings.NAME}: under [online.addresses], “{service}”"
        if service not in ADDRESSES:
            raise QuoteproofError(f"{where} is no service; use one of {', '.join(ADDRESSES)}.")
        if not _is_safe(options.address(service)):
            raise QuoteproofError(f"{where} must begin with https://, or with http:// for this computer; correct it.")
    return options


def _is_safe(address: str) -> bool:
    try:
        parts = urlsplit(address)
        secure = parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in _THIS_MACHINE)
        return secure and bool(parts.hostname) and parts.port != 0 and not parts.username
    except ValueError:
        return False

"""Who may ask, and what a page may do. Briefs are privileged, and any web page can aim a request at localhost."""

import hmac

from flask import Response, current_app, request
from werkzeug.exceptions import Forbidden, Unauthorized

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_STATION = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
# Word on the web frames the pane. office.js loads further scripts and styles of its own, and evaluates code.
# It would also open a frame for Microsoft's telemetry, which the pane does not need.
_PANE = (
    "script-src 'self' 'unsafe-eval' https://appsforoffice.microsoft.com https://ajax.aspnetcdn.com "
    "https://officeapis.public.onecdn.static.microsoft; "
    "img-src 'self' blob: data:; connect-src 'self'; frame-src 'none'; object-src 'none'; "
    "base-uri 'none'; form-action 'none'"
)


def admit() -> None:
    port = request.environ["SERVER_PORT"]
    usual = port == {"http": "80", "https": "443"}[request.scheme]
    hosts = {f"{name}:{port}" for name in _LOOPBACK} | set(_LOOPBACK if usual else ())
    if request.headers.get("Host", "").lower() not in hosts:
        raise Forbidden("Quoteproof answers only at localhost.")
    if request.origin is not None and request.origin not in {f"{request.scheme}://{host}" for host in hosts}:
        raise Forbidden("Quoteproof answers only its own pages.")
    if request.path.startswith("/api/"):
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not hmac.compare_digest(token.encode(), current_app.config["TOKEN"].encode()):
            raise Unauthorized("This page is not connected. Open the address that `quoteproof serve` printed.")


def confine(response: Response) -> Response:
    response.headers.update(
        {
            "Content-Security-Policy": _PANE if request.path.startswith(("/pane/", "/static/pane/")) else _STATION,
            "Cache-Control": _caching(request.path),
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
    )
    if response.status_code == Unauthorized.code:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _caching(path: str) -> str:
    if path.startswith("/icons/"):
        return "public, max-age=86400"  # Office draws its own ribbon image for an icon that it may not keep
    return "no-store" if path.startswith("/api/") else "no-cache"

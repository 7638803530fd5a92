"""Makes the Flask application: the program's own files, and the API behind its guards."""

import mimetypes
from importlib import resources
from pathlib import Path

from flask import Flask, Response, request, send_from_directory
from werkzeug.exceptions import HTTPException

from addin_server.routes import checks, documents, guards, matter_files, matter_list, proof, table
from addin_server.routes.web import ServerState, reply
from addin_server.setup import installation
from addin_server.state.jobs import FAULT, log_fault, unusable
from parsers.errors import QuoteproofError
from quoteproof.files import legible

_STATIC = Path(__file__).parent / "static"


def create_app(state: ServerState) -> Flask:
    """Returns the application that serves this state."""
    # Windows takes these from the registry, where .js is often text/plain, which a browser will not run as a module.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__, static_folder=_STATIC)
    app.url_map.merge_slashes = False
    app.config["TOKEN"] = installation.token()
    app.extensions["state"] = state
    app.before_request(guards.admit)
    app.after_request(guards.confine)
    app.register_error_handler(Exception, _refusal)
    for routes in (matter_list, matter_files, checks, documents, table, proof):
        app.register_blueprint(routes.blueprint, url_prefix="/api/v1")
    app.register_blueprint(proof.unversioned, url_prefix="/api")

    @app.get("/")
    def station() -> Response:
        """Returns the station's page."""
        return send_from_directory(_STATIC, "station/index.html")

    @app.get("/pane/")
    def pane() -> Response:
        """Returns the task pane's page."""
        return send_from_directory(_STATIC, "pane/index.html")

    @app.get("/icons/<name>")
    def icon(name: str) -> Response:
        """Returns one of the add-in's icons."""
        return send_from_directory(str(resources.files("quoteproof.manifest").joinpath("icons")), name)

    return app


def _refusal(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        message, status = error.description or error.name, error.code or 500
    elif isinstance(error, QuoteproofError):
        message, status = str(error), 400
    elif isinstance(error, OSError):
        message, status = str(unusable(error)), 409
    else:
        log_fault(str(request.url_rule), error)
        message, status = FAULT, 500
    return reply({"error": legible(message)}, status)

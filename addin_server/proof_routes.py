"""Routes for sign-off, disputes, audits and error rates."""

from flask import Blueprint

blueprint = Blueprint("proof", __name__)

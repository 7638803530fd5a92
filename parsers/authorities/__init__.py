"""Recognises how authorities are named, for the readers of both briefs and sources."""

"""Recognises by its content a file that Quoteproof made, whatever it has been named."""

BINDER = "Quoteproof binder"
"""A binder's producer. A binder holds the brief's own words, so it must never be read as a source."""


def is_binder(data: bytes) -> bool:
    return data.startswith(b"%PDF-") and f"/Producer ({BINDER})".encode() in data[:1024]

"""Reads PDF files: their text and its geometry, their pictures by OCR, and what their pages do not show."""


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024] and not data.startswith(b"PK")

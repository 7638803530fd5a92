"""PDF files: their text and its geometry, OCR, and annotations."""


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024] and not data.startswith(b"PK")

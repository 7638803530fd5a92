"""Sets limits, each far above real use. A file beyond one is refused before it can exhaust the machine."""

from parsers.errors import UnreadableError

MEGABYTE = 1 << 20
FILE_BYTES = 1024 * MEGABYTE
UNZIPPED_BYTES = 1024 * MEGABYTE
ZIP_MEMBERS = 10_000
TEXT_BYTES = 64 * MEGABYTE
"""One XML part, or one text, HTML or RTF file."""
XML_DEPTH = 256
"""libxml2's own limit, which stays on."""
PAGES = 20_000
QUOTATION_WORDS = 5_000
COMMENTS = 32_767
"""Word does not open a file that has more."""
SECONDS_PER_PAGE = 60
"""A reader that finishes no page in this time has hung."""
SECONDS_PER_OCR_PAGE = 300


def require(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        shown = f"{limit // MEGABYTE:,} MB" if limit >= MEGABYTE else f"{limit:,}"
        raise UnreadableError(f"{what} is over the limit of {shown}; split it into smaller files.")

"""Checks every quotation and pin cite in a legal brief against the source page.

    checked = quoteproof.check("brief.docx", sources="opinions")
    for quotation in checked.results.quotations:
        print(quotation.verdict, quotation.pin, quotation.text)

The names below are the public library. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.model.pack import Pack
    from engine.model.results import Finding, PinResult, QuotationResult, Results, Severity, Verdict
    from parsers.errors import QuoteproofError
    from quoteproof.output.check import Check
    from quoteproof.output.writing import clean
    from quoteproof.pipeline import check, make_pack
    from quoteproof.progress import Progress
    from quoteproof.reading.shelf import Shelf
    from quoteproof.store.stored import load_pack, load_results

__all__ = [
    "Check",
    "Finding",
    "Pack",
    "PinResult",
    "Progress",
    "QuotationResult",
    "QuoteproofError",
    "Results",
    "Severity",
    "Shelf",
    "Verdict",
    "check",
    "clean",
    "load_pack",
    "load_results",
    "make_pack",
]

_HOMES = {
    "engine.model.pack": ("Pack",),
    "engine.model.results": ("Finding", "PinResult", "QuotationResult", "Results", "Severity", "Verdict"),
    "parsers.errors": ("QuoteproofError",),
    "quoteproof.output.check": ("Check",),
    "quoteproof.output.writing": ("clean",),
    "quoteproof.pipeline": ("check", "make_pack"),
    "quoteproof.progress": ("Progress",),
    "quoteproof.reading.shelf": ("Shelf",),
    "quoteproof.store.stored": ("load_pack", "load_results"),
}
"""Each name is imported on first use, so that a command loads only what it runs."""

if not TYPE_CHECKING:  # a type checker would otherwise accept any name

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

"""Checks every quotation and pin cite in a legal brief against the source page.

    checked = quoteproof.check("brief.docx", sources="opinions")
    for quotation in checked.results.quotations:
        print(quotation.verdict, quotation.pin, quotation.text)

The names below are the public library. Everything else may change.
"""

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

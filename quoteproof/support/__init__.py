"""Advice on whether each cited source supports its proposition. It adds no finding and changes no verdict."""

from quoteproof.support.adviser import add_support

__all__ = ["add_support"]

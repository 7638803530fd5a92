"""Turns files into a pack: Word text, quotations, citations, attribution and source pages."""

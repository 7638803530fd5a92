"""Holds the Office manifest's template and icons."""

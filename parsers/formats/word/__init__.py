"""Reads and annotates Word files. Nothing outside this package knows their XML."""

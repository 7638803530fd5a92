"""The Office manifest's template and icons."""

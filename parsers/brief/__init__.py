"""Reads a brief: its quotations, its citations, and which belongs to which."""

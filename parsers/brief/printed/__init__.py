"""Reads a brief that comes as a PDF, and writes comments on a copy of it."""

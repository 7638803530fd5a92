"""Finds a quotation in a source, aligns it word by word, and checks its pin."""

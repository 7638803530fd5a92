"""Holds what the server keeps between requests: its matters and its running checks."""

"""Reads files in separate processes, and keeps what was read."""

"""Finds what a file shows of itself. Each module yields typed clues, and none decides what the file is."""

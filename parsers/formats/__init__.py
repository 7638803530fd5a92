"""Turns the bytes of each kind of file into text with its positions."""

"""Finds citations in a brief and works out what each refers to."""

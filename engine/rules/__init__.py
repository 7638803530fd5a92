"""Holds the rules that look at a located quotation, one subject to a module."""

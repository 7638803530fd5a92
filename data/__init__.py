"""Holds the tables and samples that ship with Quoteproof."""

"""Looks after a matter's folder: its briefs and sources, sources.csv, binding and watching."""

"""Turns the lines of an opinion or a record document into a source."""

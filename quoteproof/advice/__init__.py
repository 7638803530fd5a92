"""Adds findings beside the verdicts, made offline from the brief and its folder."""

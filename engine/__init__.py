"""Holds the pack, the aligner, the rules and the wording of verdicts. It uses no files, network or clock."""

ENGINE_VERSION = "1.1.0"
"""Raised whenever the same pack could get another verdict."""

"""The pack, the aligner, the rules and the wording of verdicts. Pure: no files, network or clock."""

ENGINE_VERSION = "1.0.0"
"""Raised whenever the same pack could get another verdict."""

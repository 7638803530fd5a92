"""Holds the subcommands that need the server."""

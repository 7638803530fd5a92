"""Defines the subcommands. They read arguments and print; the library does the work."""

"""The subcommands that need the server."""

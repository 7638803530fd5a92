"""What the server holds between requests: its matters and its running checks."""

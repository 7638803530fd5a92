"""Defines the one family of exceptions. A message names the cause and the next step."""


class QuoteproofError(Exception):
    """Something that stops a command; its message is fit to show as it is."""


class UnreadableError(QuoteproofError):
    """A file that cannot be used. The message reads on from the file's name."""

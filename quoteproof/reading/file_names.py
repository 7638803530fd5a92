"""Tells by their names which files are worth reading."""

BRIEF_SUFFIXES = (".docx", ".docm")
SOURCE_SUFFIXES = (".pdf", ".txt", ".md", ".markdown", ".html", ".htm", ".rtf", ".zip", ".doc", *BRIEF_SUFFIXES)
NOT_READ = "It is not a kind of file that we read; save or print it as a PDF to use it."
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
_OUR_MARKS = (".checked.", ".clean.", ".certificate.", ".report.html", ".results.json", ".pack.json")


def ignored(name: str) -> bool:
    """Returns whether a file is Word's lock, the system's own, hidden, or one that Quoteproof wrote."""
    lowered = name.lower()
    return lowered.startswith(("~", ".")) or lowered in _SYSTEM_FILES or any(mark in lowered for mark in _OUR_MARKS)

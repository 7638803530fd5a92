"""Which files are worth reading, by their names."""

BRIEF_SUFFIXES = (".docx", ".docm")
SOURCE_SUFFIXES = (".pdf", ".txt", ".html", ".htm", ".rtf", ".zip", ".doc", *BRIEF_SUFFIXES)


def ignored(name: str) -> bool:
    """Word's lock files, hidden files, and what Quoteproof wrote."""
    lowered = name.lower()
    return lowered.startswith(("~", ".")) or any(
        mark in lowered for mark in (".checked.", ".clean.", ".certificate.", ".report.html")
    )

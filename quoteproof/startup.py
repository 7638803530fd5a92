"""Sets up a process that is wholly ours. A program that imports the library keeps its own settings."""

import atexit
import gc
from contextlib import suppress

from parsers.errors import QuoteproofError
from quoteproof import files, patterns


def prepare() -> None:
    """Makes Python quicker at checking. Call it before importing the engine."""
    gc.set_threshold(400_000, 10, 10)  # a check makes many small values and hardly a cycle
    with suppress(QuoteproofError):  # a command that needs the data folder says what is wrong with it
        patterns.keep(files.home() / "cache" / "patterns")
    atexit.register(gc.freeze)  # the last collection would only walk all that is about to go

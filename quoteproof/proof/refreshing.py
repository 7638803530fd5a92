"""Writes a brief's results again after an act at the terminal, so that its files say what the store says."""

from collections.abc import Iterator

from parsers.errors import QuoteproofError
from quoteproof import pipeline
from quoteproof.matter.paths import locate
from quoteproof.store import database, drafts, options
from quoteproof.store.database import Key


def refresh(key: Key) -> Iterator[str]:
    """Checks each draft that has results on disk as it was last checked, and yields a line on each."""
    with database.connect() as connection:
        last, files = options.last_check(connection, key), drafts.files(connection, key)
    for file in reversed(files):
        if not last.usual_folders:
            yield f"Check {file.name} again to bring its commented copy and report up to date."
        elif file.is_file() and locate(file).results.exists():
            chosen = last.options
            try:
                pipeline.check(
                    file,
                    only_problems=chosen.only_problems,
                    all_comments=chosen.all_comments,
                    pictures=last.pictures,
                    online=chosen.online,
                    support=chosen.support,
                )
            except QuoteproofError as error:
                yield f"The commented copy and report of {file.name} are out of date. {error}"
            else:
                yield f"The commented copy and report of {file.name} are up to date."

"""Starts the `quoteproof` command, which is also `python -m quoteproof`."""

import sys
from contextlib import nullcontext

from quoteproof.matter.assistant import Assistant
from quoteproof.reading import processes


def main() -> None:
    """Runs the command. A check's assistant is started first, so that both processes load our code at once."""
    assisted = sys.argv[1:2] == ["check"] and processes.cores() > 1
    with Assistant("quoteproof.matter.opened_ahead") if assisted else nullcontext() as assistant:
        from quoteproof import cli

        cli.main(assistant)


if __name__ == "__main__":
    main()

"""`python -m quoteproof` is the `quoteproof` command."""

from quoteproof.cli import main

main()

from tests.quoteproof.commands.conftest import brief, run  # noqa: F401

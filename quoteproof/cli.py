"""The `quoteproof` command. Each subcommand is loaded by name when it is asked for."""

import atexit
import gc
import io
import sys
from importlib import import_module

import click

from parsers.errors import QuoteproofError

COULD_NOT_RUN = 2

_COMMANDS = {
    "check": "quoteproof.commands.check",
    "demo": "quoteproof.commands.demo",
    "clean": "quoteproof.commands.clean",
    "coverage": "quoteproof.commands.coverage",
    "cites": "quoteproof.commands.cites",
    "watch": "quoteproof.commands.watch",
    "serve": "addin_server.commands.serve",
    "addin": "addin_server.commands.addin",
    "sign": "quoteproof.commands.sign",
    "recheck": "quoteproof.commands.recheck",
    "audit": "quoteproof.commands.audit",
    "errata": "quoteproof.commands.errata",
    "evidence": "quoteproof.commands.evidence",
    "verify": "quoteproof.commands.verify",
    "quality": "quoteproof.commands.quality",
    "pack": "quoteproof.commands.pack",
    "doctor": "quoteproof.commands.doctor",
}
"""Each module has a click command named `command`."""


class _Lazy(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(_COMMANDS[cmd_name]).command
        command.name = cmd_name
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except QuoteproofError as error:
            click.echo(str(error), err=True)
        except BrokenPipeError:
            raise
        except OSError as error:
            click.echo(f"Cannot use {error.filename or 'a file'} ({error.strerror}); check it and try again.", err=True)
        except KeyboardInterrupt:
            click.echo("Stopped. Nothing was left half written.", err=True)
        raise click.exceptions.Exit(COULD_NOT_RUN)
        return None


@click.group(cls=_Lazy, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="quoteproof")
def cli() -> None:
    """Check every quotation and pin cite in a brief against the source page."""


def main() -> None:
    gc.set_threshold(50_000, 20, 20)  # a check makes many small values and hardly a cycle
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows console may lack a character that a brief has
    atexit.register(gc.freeze)  # the last collection would only walk all that is about to go
    cli(prog_name="quoteproof")

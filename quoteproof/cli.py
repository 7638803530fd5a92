"""Defines the `quoteproof` command. Each subcommand is loaded by name when it is asked for."""

import io
import sys
from importlib import import_module

import click

from parsers.errors import QuoteproofError
from quoteproof import files, startup
from quoteproof.matter.assistant import Assistant

COULD_NOT_RUN = 2

_COMMANDS = {
    "check": "quoteproof.commands.check",
    "demo": "quoteproof.commands.demo",
    "clean": "quoteproof.commands.clean",
    "coverage": "quoteproof.commands.coverage",
    "explain": "quoteproof.commands.explain",
    "inspect": "quoteproof.commands.inspect",
    "cites": "quoteproof.commands.cites",
    "watch": "quoteproof.commands.watch",
    "serve": "addin_server.commands.serve",
    "station": "addin_server.commands.station",
    "addin": "addin_server.commands.addin",
    "sign": "quoteproof.commands.sign",
    "recheck": "quoteproof.commands.recheck",
    "audit": "quoteproof.commands.audit",
    "errata": "quoteproof.commands.errata",
    "drafts": "quoteproof.commands.drafts",
    "evidence": "quoteproof.commands.evidence",
    "verify": "quoteproof.commands.verify",
    "quality": "quoteproof.commands.quality",
    "binder": "quoteproof.commands.binder",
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
        except (BrokenPipeError, click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except OSError as error:
            click.echo(
                files.trouble(error, f"Cannot use {error.filename or 'a file'}", "check it and try again"), err=True
            )
        except KeyboardInterrupt:
            click.echo("Stopped. Nothing was left half written.", err=True)
        except Exception as error:  # status 1 would say that the brief has an error
            click.echo(unexpected(error), err=True)
        raise click.exceptions.Exit(COULD_NOT_RUN)


def unexpected(error: Exception) -> str:
    """Returns a sentence about a failure of ours, and keeps the details where they can be sent to us."""
    import traceback

    said = f"Quoteproof failed unexpectedly ({type(error).__name__}), and your files are unchanged."
    try:
        log = files.home() / "last-failure.txt"
        # The message may hold a brief's words, so only the places in our code are kept.
        places = "".join(traceback.format_tb(error.__traceback__))
        files.write(log, f"{places}{type(error).__name__}\n".encode(errors="replace"), private=True)
    except (QuoteproofError, OSError):
        return f"{said} Run `quoteproof doctor`."
    return f"{said} Run `quoteproof doctor`; if that finds nothing, report it with {log}."


@click.group(cls=_Lazy, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="quoteproof")
def cli() -> None:
    """Check every quotation and pin cite in a brief against the source page."""


def main(assistant: Assistant | None = None) -> None:
    startup.prepare()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows console may lack a character that a brief has
    cli(prog_name="quoteproof", obj=assistant)

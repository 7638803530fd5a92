"""Defines `quoteproof addin`, which installs, checks and removes the task pane."""

import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

import click

from parsers.errors import QuoteproofError
from quoteproof.commands.terminal import PATH, json_option


@click.group(short_help="Put the task pane into Word, check it, or take it out.")
def command() -> None:
    """Set up Quoteproof's task pane in Word, for this user on this computer."""


@command.command(short_help="Make the certificate and manifest, and register them.")
@click.argument("folder", type=PATH, required=False)
@click.option(
    "--port", type=click.IntRange(1, 65535), metavar="N", help="The server's port, if the usual one is taken."
)
@click.option("--trust/--no-trust", default=None, help="Trust the certificate, or do not, without being asked.")
@click.option("--login/--no-login", default=None, help="Start the server at log-in, or do not, without being asked.")
def install(folder: Path | None, port: int | None, trust: bool | None, login: bool | None) -> None:
    """Put the pane into Word. FOLDER holds the matters that it will offer.

    Running it again is safe: it keeps your earlier choices, and mends whatever `addin doctor` found.
    """
    from addin_server.setup import record, steps

    if folder and not folder.is_dir():
        raise QuoteproofError(f"{folder} is not a folder; name the folder that holds your matters, or leave it out.")
    system, state = steps.this_system(), record.load() or record.InstallRecord()
    state.folder = str(folder.resolve()) if folder else state.folder
    state.port = port or state.port
    if system is None:
        if login:
            click.echo("Starting at log-in is set up only on Windows and macOS.")
    elif login is None:
        question = "Start Quoteproof's server whenever you log in, so that the pane is always ready?"
        state.at_login = state.at_login or _ask(question, default=True)
    else:
        state.at_login = login
    for line in steps.install(
        system, state, lambda question: _ask(question, default=False) if trust is None else trust
    ):
        click.echo(line)
    if state.at_login and sys.platform == "win32" and os.environ.get("QUOTEPROOF_HOME"):
        click.echo("Set QUOTEPROOF_HOME for your whole account, or the server will not find it at log-in.")


@command.command(short_help="Undo everything that install did.")
def uninstall() -> None:
    """Take the pane out of Word, and withdraw trust in the certificate. Matters and decisions stay."""
    from addin_server.setup import steps

    for line in steps.uninstall(steps.this_system()):
        click.echo(line)


@command.command(short_help="Say why the pane does not open.")
@json_option
def doctor(as_json: bool) -> None:
    """Check each thing that the pane needs, and change nothing. The exit status is 1 if one is wrong."""
    from addin_server.setup import diagnosis, steps

    system = steps.this_system()
    checks = list(diagnosis.checks(system))
    healthy = all(check.state != "problem" for check in checks)
    if as_json:
        click.echo(json.dumps([asdict(check) for check in checks], indent=1))
    else:
        for check in checks:
            click.echo(f"{check.state:<8} {check.name}: {check.detail}")
        if healthy and system:
            click.echo(system.hint)
    sys.exit(0 if healthy else 1)


def _ask(question: str, *, default: bool) -> bool:
    """Asks a yes-or-no question, and returns False when nobody is there to answer."""
    try:
        return click.confirm(question, default=default)
    except click.Abort as abort:
        if isinstance(abort.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        click.echo()
        return False

"""Defines `quoteproof station`, which the Start menu runs."""

import sys

import click

from parsers.errors import QuoteproofError


@click.command(short_help="Open the review station in the browser, starting its server if need be.")
@click.option("--browser/--no-browser", default=True, help="Open the browser, or only start the server.")
@click.option("--stop", is_flag=True, help="Stop every server of yours instead.")
def command(browser: bool, stop: bool) -> None:
    """Open the review station. Its server goes on in the background until you log out or use --stop."""
    from addin_server.setup import installation, launch, running

    try:
        if stop:
            for server in running.servers():
                running.stop(server)
                click.echo(f"Stopped the server at {server.origin}.")
            return
        address = f"{launch.origin()}/#token={installation.token()}"
    except QuoteproofError as error:
        _show_without_console(str(error))
        raise
    click.echo(f"Open {address}")
    if browser:
        click.launch(address)


def _show_without_console(message: str) -> None:
    if sys.platform == "win32" and sys.stderr is None:
        import ctypes

        error_icon = 0x10
        ctypes.windll.user32.MessageBoxW(None, message, "Quoteproof", error_icon)

"""Defines `quoteproof serve`, which runs the server in the foreground."""

import logging
import time
from contextlib import suppress
from pathlib import Path

import click

from quoteproof import files
from quoteproof.commands.terminal import PATH
from quoteproof.commands.watch import existing_folder, stop_on_termination


@click.command(short_help="Run the review station and the task pane's server.")
@click.argument("folder", type=PATH, required=False)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The port to listen on; 0 takes a free one.")
@click.option("--http", is_flag=True, help="Serve without TLS. A browser can use that, and Word cannot.")
def command(folder: Path | None, port: int | None, http: bool) -> None:
    """Serve the station and the Word task pane, to this computer only, until Ctrl+C.

    FOLDER holds the matters, and is watched as `quoteproof watch` does. Without it and --port, what was given to
    `quoteproof addin install` is used; failing that, matters are kept in the data folder.
    """
    from addin_server.server import Server
    from addin_server.setup import installation, record, running

    installed = record.load() or record.InstallRecord()
    if chosen := folder or installed.folder:
        root = existing_folder(Path(chosen))
    else:
        root = files.home() / "matters"
        root.mkdir(exist_ok=True)
    logging.basicConfig(format="%(asctime)s %(message)s")
    stop_on_termination()
    server = Server(root, installed.port if port is None else port, tls=not http, watch=bool(chosen))
    with suppress(KeyboardInterrupt), server, running.announced(server.origin):
        click.echo(f"Open {server.origin}/#token={installation.token()}")
        if not http and not installed.trusted:
            click.echo("The browser will not trust it until you run `quoteproof addin install`; or serve with --http.")
        click.echo(f"{'Watching' if chosen else 'Matters are kept in'} {root}. Press Ctrl+C to stop.")
        while True:
            time.sleep(1)

"""Holds the options and the progress bar that the subcommands share."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from quoteproof.progress import Progress, Reporter

if TYPE_CHECKING:
    from tqdm import tqdm

PATH = click.Path(path_type=Path)
sources_option = click.option(
    "--sources", type=PATH, metavar="DIR", help="The folder of opinions and record. Default: the brief's folder."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

_QUIET_SECONDS = 0.7
"""Work that ends sooner shows no progress."""
_LINE_SECONDS = 10
"""Between lines of progress, when they go to a log instead of a terminal."""


@contextmanager
def progress_bar() -> Iterator[Reporter]:
    bar = _Bar()
    try:
        yield bar.show
    finally:
        bar.close()


class _Bar:
    def __init__(self) -> None:
        self.terminal = sys.stderr.isatty()
        self.due = time.monotonic() + (_QUIET_SECONDS if self.terminal else _LINE_SECONDS)
        self.bar: tqdm[NoReturn] | None = None

    def show(self, progress: Progress) -> None:
        if time.monotonic() < self.due:
            return
        if not self.terminal:
            self.due = time.monotonic() + _LINE_SECONDS
            click.echo(progress.stage + (f": {progress.done} of {progress.total}" if progress.total else ""), err=True)
            return
        if self.bar is None or (self.bar.desc, self.bar.total or 0) != (progress.stage, progress.total):
            from tqdm import tqdm

            self.close()
            shape = "{desc} {bar:30} {n_fmt}/{total_fmt}" if progress.total else "{desc}"
            self.bar = tqdm(desc=progress.stage, total=progress.total or None, leave=False, bar_format=shape)
        self.bar.update(progress.done - self.bar.n)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()

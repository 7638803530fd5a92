"""Defines `quoteproof doctor`, which tries each part of an installation."""

from collections.abc import Callable, Iterator

import click

from parsers.errors import QuoteproofError
from quoteproof.commands.terminal import progress_bar

_STATES = {True: "ok", None: "note", False: "problem"}
_ROOM = 20 << 20
"""Bytes. With less free, a check of an ordinary matter cannot keep what it reads."""


@click.command(short_help="See whether this installation works.")
@click.option("--online", is_flag=True, help="Also try each outside service with a citation that it is known to hold.")
def command(online: bool) -> None:
    """Try the data folder, the review store, the settings and the readers.

    For the Word add-in, use `quoteproof addin doctor`. Nothing from any matter is sent.
    Exits 0 when all is well, and 1 when something is not.
    """
    failed = False
    for passed, name, detail in (*map(_tried, _LOCAL.items()), *(_services() if online else ())):
        click.echo(f"{_STATES[passed]:8}{name}: {detail}")
        failed |= passed is False
    raise SystemExit(int(failed))


def _tried(check: tuple[str, Callable[[], str]]) -> tuple[bool, str, str]:
    name, run = check
    try:
        return True, name, run()
    except QuoteproofError as error:
        return False, name, str(error)
    except (ImportError, OSError) as error:
        return False, name, f"{error}. Correct that, or install Quoteproof again."


def _version() -> str:
    import platform
    from importlib.metadata import version

    return f"{version('quoteproof')}, on Python {platform.python_version()} and {platform.system()}."


def _data_folder() -> str:
    import shutil
    import tempfile

    from quoteproof import files

    folder = files.home()
    if (free := shutil.disk_usage(folder).free) < _ROOM:
        raise QuoteproofError(f"the disk that holds {folder} is full ({free >> 20} MB left); free some space.")
    with tempfile.TemporaryFile(dir=folder):
        return f"{folder} can be written."


def _review_store() -> str:
    import sqlite3
    from contextlib import closing

    from quoteproof.store import database

    if not database.exists():
        return "there is none yet."
    try:
        with closing(sqlite3.connect(database.path())) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.OperationalError as error:
        raise QuoteproofError(f"{database.path()} cannot be opened ({error}); close what has it open.") from error
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise QuoteproofError(f"{database.path()} is damaged; restore it from a backup.")
    return f"{database.path()} is sound."


def _citations() -> str:
    from quoteproof import files, settings
    from quoteproof.commands import citation_list

    pack = citation_list.of_bytes("sample", b"Brown v. Board of Education, 347 U.S. 483, 495 (1954).", None)
    if len(citation_list.listed(pack, None, online=False).citations) != 1:
        raise QuoteproofError("a sample citation was misread; install Quoteproof again.")
    path = files.home() / settings.NAME
    return f"a sample was read, with {'the settings in' if path.is_file() else 'no settings at'} {path}."


def _pdf() -> str:
    import pypdfium2

    document = pypdfium2.PdfDocument.new()
    document.new_page(72, 72).get_textpage().get_text_range()
    document.close()
    return f"PDFium {pypdfium2.PDFIUM_INFO} runs."


def _ocr() -> str:
    import io

    from PIL import Image, ImageDraw

    from parsers.formats.pdf.ocr import recognise

    page, scan = Image.new("RGB", (900, 300), "white"), io.BytesIO()
    ImageDraw.Draw(page).text((60, 110), "The judgment is affirmed.", fill="black", font_size=48)
    page.save(scan, "PDF", resolution=200)
    if not any("affirmed" in line.text for line in recognise(scan.getvalue(), 1).lines):
        raise QuoteproofError("a sample scan was misread; install Quoteproof again.")
    return "a sample scan was read."


def _look_ups() -> str:
    from quoteproof.online import options

    chosen = options.load()
    moved = f" Other addresses are set for {', '.join(chosen.addresses)}." if chosen.addresses else ""
    token = "a CourtListener token is set" if chosen.courtlistener_token else "no CourtListener token is set"
    return f"{'on for every check' if chosen.enabled else 'only with --online'}; {token}.{moved}"


_LOCAL = {
    "Quoteproof": _version,
    "Data folder": _data_folder,
    "Review store": _review_store,
    "Citations": _citations,
    "PDF": _pdf,
    "OCR": _ocr,
    "Look-ups": _look_ups,
}


def _services() -> Iterator[tuple[bool | None, str, str]]:
    from quoteproof.online import probes, registry

    try:
        with progress_bar() as progress, registry.opened(progress, fresh=True) as services:
            tried = list(probes.probes(services))
    except QuoteproofError:
        tried = [probes.Probe("Services", "none", False, "Correct the settings first.")]
    for probe in tried:
        yield probe.passed, probe.service, f"{probe.citation}. {probe.detail or 'It answered as it should.'}"

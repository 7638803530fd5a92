"""A long scanned record, and a stand-in for the recogniser that knows its text and counts the sheets asked of it."""

from collections import deque
from contextlib import contextmanager
from unittest.mock import patch

from msgspec.structs import replace

from parsers.errors import UnreadableError
from parsers.formats.pdf import extract, ocr
from parsers.formats.pdf.sheet import illegible
from parsers.worker import Reply, answer
from quoteproof.reading import readers
from quoteproof.reading.workers import Workers
from tests.builders import pdf
from tests.parsers.formats.pdf.drawn import drawn, picture
from tests.parsers.sources.pages import column, filler

_NAMES = ["amber", "birch", "cedar", "dune", "ember", "fern", "grove", "heron", "iris", "juniper"]


def sentence(page):
    """Words that stand on one page of the record only."""
    return f"The witness counted {' and '.join(_NAMES[int(digit)] for digit in f'{page:03}')} crates on the wharf."


def record(pages, dividers=()):
    """Each sheet's lines, stamped from ER-1. An unnumbered divider comes before each page in `dividers`."""
    sheets = []
    for page in range(1, pages + 1):
        sheets += [[(280, 400, 14, "Next tab")]] if page in dividers else []
        title = ["EXCERPTS OF RECORD", "Ames v. Bly, No. 31-1001"] if page == 1 else []
        lines = [*title, *filler(2, page), sentence(page), *filler(2, page + 9000)]
        sheets.append([*column(72, lines), (500, 30, 10, f"ER-{page}")])
    return sheets


def scan(sheets):
    """A PDF of as many sheets, which are all pictures."""
    return drawn(*[picture] * len(sheets))


class _InThisProcess(Workers):
    def __init__(self):
        super().__init__()
        self._tasks = deque()

    def add(self, task):
        self._tasks.append(task)

    def replies(self, tick):
        while self._tasks:
            tick()
            task = self._tasks.popleft()
            try:
                reply = answer(task.request, task.load())
            except UnreadableError as error:
                reply = Reply(problem=str(error), lasting=False)
            yield task, reply


@contextmanager
def counted_ocr(sheets, spoiled=()):
    """Gives the list of the sheets that OCR is asked for. It reads them as `sheets` says, but for the spoiled."""
    known, asked = list(extract.sheets(pdf(*sheets))), []

    def recognise(_, number):
        asked.append(number)
        return illegible(number) if number in spoiled else replace(known[number - 1], pictured=True, ocr=True)

    with patch.object(readers, "Workers", _InThisProcess), patch.object(ocr, "recognise", recognise):
        yield asked

"""Reads a CSV file however Excel saved it, and writes it back in the same dialect."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from parsers.errors import UnreadableError
from parsers.formats.text import decode

_FORMULA = re.compile(r"^(?='*\s*[=+\-@＝＋－＠\t\r])")
_GUARD = re.compile(r"^'(?='*\s*[=+\-@＝＋－＠\t\r])")


@dataclass(slots=True)
class Spreadsheet:
    """A spreadsheet keeps every row, titles and columns of people's own included."""

    rows: list[list[str]] = field(default_factory=lambda: [[]])
    header: int = 0
    columns: dict[str, int] = field(default_factory=dict)
    delimiter: str = ","

    def get(self, row: int, column: str) -> str:
        """Returns a cell without the spaces around it."""
        at, cells = self.columns.get(column), self.rows[row]
        return "" if at is None or at >= len(cells) else cells[at].strip(" \t\n\u00a0\u200b\ufeff")

    def put(self, row: int, column: str, value: str) -> None:
        """Sets a cell, adding its column if there is none."""
        if column not in self.columns:
            self.columns[column] = max(map(len, self.rows[self.header :]))
            self.put(self.header, column, column)
        cells = self.rows[row]
        cells += [""] * (self.columns[column] + 1 - len(cells))
        cells[self.columns[column]] = value

    def copy(self) -> "Spreadsheet":
        """Returns one that can be changed without changing this."""
        return Spreadsheet([*map(list, self.rows)], self.header, dict(self.columns), self.delimiter)

    def append(self) -> int:
        """Adds an empty row and returns its index."""
        self.rows.append([])
        return len(self.rows) - 1

    def encode(self) -> bytes:
        """Returns the bytes, with the mark by which Excel knows UTF-8, and with no cell that could run as a formula."""
        buffer = io.StringIO()
        width = len(self.rows[self.header])
        for cells in self.rows:
            # A cell that holds another dialect's delimiter is quoted, so that it cannot be split into a formula.
            risky = any(re.search("[,;\t]\\s*[=+\\-@]", cell) for cell in cells)
            writer = csv.writer(buffer, delimiter=self.delimiter, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL)
            writer.writerow(_FORMULA.sub("'", cell) for cell in [*cells, *[""] * (width - len(cells))])
        return buffer.getvalue().encode("utf-8-sig")


def parse(data: bytes, headings: Mapping[str, str], required: tuple[str, ...]) -> Spreadsheet:
    """Returns a file's table. `headings` maps each spelling of a heading, in small letters alone, to its column."""
    if data.startswith(b"PK"):
        raise UnreadableError("it is an Excel workbook; use Save As and choose CSV.")
    text = re.sub(r'\A"?sep=.*\n', "", decode(data).lstrip("\ufeff"))
    if not text.strip(" \n\t,;"):
        return Spreadsheet()
    for delimiter in ",;\t|":
        try:
            rows = [
                [_GUARD.sub("", cell) for cell in row]
                for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            ]
        except csv.Error as error:
            raise UnreadableError(f"it is not a table ({error}); save it from Excel as CSV.") from error
        for at, cells in enumerate(rows):
            named = [headings.get(re.sub(r"[^a-z0-9]", "", cell.lower())) for cell in cells]
            if set(required) <= set(named):
                if (
                    any("\n" in cell and cell.count(delimiter) > len(required) for row in rows for cell in row)
                    and text.count('"') % 2
                ):
                    raise UnreadableError("a quotation mark in it is never closed; open it in Excel and save it again.")
                return Spreadsheet(rows, at, {name: named.index(name) for name in named if name}, delimiter)
    raise UnreadableError(f"it has no row of headings; put {', '.join(required)} above the other rows.")

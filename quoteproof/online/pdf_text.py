"""An opinion whose text was taken from a court's PDF: page numbers, running heads and notes stand among its lines."""

import re
from collections import Counter

from engine.model.source import Part
from parsers.sources.fetched import Block, Division, NoteMark, Piece, Words

_HEAD_LINES = 3
_FOOT_LINES = 2
_MARK = re.compile("\0(\\d+)\0")


def read(text: str, part: Part) -> Division:
    """A note that runs on to the next sheet cannot be told from the body there, and stays in it."""
    division = Division(part)
    bodies, last = [], 0
    for sheet in _without_furniture(text.replace("\0", "").split("\f")):
        # A note that was missed must not cost those after it, and each opinion begins again at 1.
        tries = (_parted(sheet, number) for number in (last + 1, last + 2, last + 3, 1))
        body, notes = next((parted for parted in tries if parted[1]), (sheet, []))
        last = int(notes[-1][0]) if notes else last
        bodies.append(body.strip())
        division.notes += [(number, _blocks(note)) for number, note in notes]
    division.blocks = _blocks("\n".join(bodies))
    return division


def _without_furniture(sheets: list[str]) -> list[str]:
    """Drops the lines at a sheet's edges that recur, whatever their numbers."""

    def shape(line: str) -> str:
        return " ".join(sorted(re.sub(r"\d+", "", line).split()))

    lined = [sheet.splitlines() for sheet in sheets]
    filled = [[at for at, line in enumerate(lines) if line.strip()] for lines in lined]
    edges = [
        # A number alone is the page's only on the first or last line; elsewhere it begins a note.
        {
            at: shape(lines[at])
            for at in (*ats[:_HEAD_LINES], *ats[-_FOOT_LINES:])
            if shape(lines[at]) or at in (ats[0], ats[-1])
        }
        for lines, ats in zip(lined, filled, strict=True)
    ]
    counts = Counter(each for edge in edges for each in set(edge.values()))
    recurring = {each for each, count in counts.items() if count >= max(2, len(sheets) / 3)}
    return [
        "\n".join(line for at, line in enumerate(lines) if edge.get(at) not in recurring)
        for lines, edge in zip(lined, edges, strict=True)
    ]


def _parted(sheet: str, number: int) -> tuple[str, list[tuple[str, str]]]:
    """The body with its marks fenced, and the notes. A note counts only if its mark stands above it."""
    body, rest = "", sheet
    notes: list[tuple[str, str]] = []
    while opening := re.search(rf"\n[ \t]*{number}(?:[ \t]*\n\s*|[ \t]+)(?=[A-Z“\"(\[])", rest):
        above = body if notes else rest[: opening.start()]
        mark = re.search(rf"(?:(?<=[a-z)][.,;:)])|(?<=[a-z”’\"])|(?<=[a-z]{{4}}\. )|(?<=” )){number}(?=\s|$)", above)
        if not mark:
            break
        body = f"{above[: mark.start()]}\0{number}\0{above[mark.end() :]}"
        if notes:
            notes[-1] = notes[-1][0], rest[: opening.start()]
        rest = rest[opening.end() :]
        notes.append((str(number), rest))
        number += 1
    return body or sheet, notes


def _blocks(text: str) -> list[Block]:
    def pieces(paragraph: str) -> list[Piece]:
        return [NoteMark(each) if at % 2 else Words(each) for at, each in enumerate(_MARK.split(paragraph))]

    return [Block(pieces(paragraph.strip())) for paragraph in re.split(r"\n\s*\n", text) if paragraph.strip()]

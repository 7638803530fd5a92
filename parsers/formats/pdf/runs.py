"""Takes the runs of text on a PDF page, each in one font on one baseline, straight from PDFium."""

import ctypes
import math
import re
import struct
from ctypes import addressof
from functools import partial
from itertools import compress, pairwise, repeat
from operator import ne
from typing import Any

import pypdfium2.raw as pdfium
from msgspec import Struct

from engine.model.source import Suspect
from parsers.formats.pdf import calls
from parsers.formats.pdf.drawings import Colour, Edges
from parsers.formats.symbols import is_wordperfect, wordperfect_text

LINE_END_HYPHEN = "\ufffe"
_ITALIC_NAME = re.compile(rb"(?i:ital|obli|kursiv)|[-,](?:Bold|Bd)?It?(?:MT)?\0")
_ITALIC_FLAG = 64
_INVISIBLE = 3
_SPARSE = 0.72
"""Ems to a character, beyond which a run may hide a tab or a gutter and is measured word by word."""
_WORD = re.compile(r"\S+")
_TOKEN = re.compile(r"[^\W\d]+[^\s\w*†‡\[]*|\d|[^\s\w]+")
_SYMBOL_SIGNS = "@=\uf040\uf03d"
"""WordPerfect's closing quotation mark and apostrophe, which cling to a word and so begin no run."""
_SYMBOL_CODES = re.compile("[A-C@>='&!$\uf020-\uf07e]")
_NUMBERS = struct.Struct("6f4f2d4I")
"""A matrix, a box, a point and a colour, as PDFium fills them in."""


class Run(Struct, gc=False):
    text: str
    spaced: bool
    """White space comes before it."""
    turn: int | None
    """Quarter turns from upright; None for text at any other angle."""
    start: float
    end: float
    baseline: float
    """These three are in the page's space, turned with the text: along it, and downward."""
    size: float
    italic: bool
    first: int
    """Where it begins in the page's text."""
    owner: int
    """The handle of the object that draws it."""
    ink: Colour | None
    """None if it is not painted."""
    suspects: tuple[Suspect, ...] = ()


class TextPage:
    def __init__(self, handle: Any) -> None:
        self._page = calls.address(handle)
        count = max(0, pdfium.FPDFText_CountChars(handle))
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        written = pdfium.FPDFText_GetText(handle, 0, count, buffer) if count else 1
        self.text = bytes(buffer)[: 2 * max(0, written - 1)].decode("utf-16-le", "replace")
        if len(self.text) != count:  # PDFium leaves unprintable characters out of the whole text
            codes = map(partial(calls.unicode, self._page), range(count))
            self.text = "".join(LINE_END_HYPHEN if code == 2 else _character(code) for code in codes)
        self._italic: dict[int, bool] = {}
        self._symbolic: set[int] = set()
        self._numbers = ctypes.create_string_buffer(_NUMBERS.size)
        self._matrix_at, self._box_at, self._x_at = (addressof(self._numbers) + offset for offset in (0, 24, 40))
        self._colour_at = tuple(addressof(self._numbers) + offset for offset in (56, 60, 64, 68))

    @property
    def invisible(self) -> bool:
        """Returns whether the text lies hidden over a picture, as OCR leaves it."""
        middle = _WORD.search(self.text, len(self.text) // 2)
        owner = middle and calls.text_object(self._page, middle.start())
        return bool(owner) and calls.render_mode(owner) == _INVISIBLE

    def runs(self) -> list[Run]:
        """Returns the page's runs, in the order of its text, with WordPerfect's symbols read as what they show."""
        found = self._runs()
        for sign in _SYMBOL_SIGNS:
            if (at := self.text.find(sign)) >= 0:
                self._font_at(at)
        if not self._symbolic:
            return found
        self.text = _SYMBOL_CODES.sub(
            lambda code: wordperfect_text(code[0]) if self._font_at(code.start()) in self._symbolic else code[0],
            self.text,
        )
        return self._runs()

    def middle(self, at: int, turn: int) -> float:
        """Returns how far along its line the middle of a character stands."""
        calls.character_box(self._page, at, self._box_at)
        left, top, right, bottom = _NUMBERS.unpack(self._numbers)[6:10]
        start, _, end, _ = turned((left, bottom, right, top), turn)
        return (start + end) / 2

    def _font_at(self, at: int) -> int:
        owner = calls.text_object(self._page, at)
        font: int = (owner and calls.font(owner)) or 0
        if font not in self._italic:
            self._learn(font)
        return font

    def _learn(self, font: int) -> bool:
        """Notes what kind of font this is, and returns whether it is italic."""
        name = ctypes.create_string_buffer(256)
        if font:
            calls.font_name(font, name, len(name))
        if is_wordperfect(name.value.decode("latin-1")):
            self._symbolic.add(font)
        flagged = bool(font) and bool(max(0, calls.font_flags(font)) & _ITALIC_FLAG)
        self._italic[font] = flagged or bool(_ITALIC_NAME.search(name.raw))
        return self._italic[font]

    def _runs(self) -> list[Run]:
        """Asks PDFium only where a word, digit or mark begins, since a change of font inside one says nothing."""
        text = self.text
        starts = list(map(re.Match.start, _TOKEN.finditer(text)))
        owners = list(map(calls.text_object, repeat(self._page), starts))
        changes = list(compress(range(len(owners)), map(ne, owners, [-1, *owners])))
        edges = [*map(starts.__getitem__, changes), len(text)]
        found: list[Run] = []
        for at, (first, limit) in zip(changes, pairwise(edges), strict=True):
            if owner := owners[at]:
                written = text[first:limit].rstrip()
                run = self._run(owner, first, written)
                if "\n" in written or (run.end - run.start > _SPARSE * run.size * len(written) and " " in written):
                    found += (self._run(owner, word.start(), word[0]) for word in _WORD.finditer(text, first, limit))
                else:
                    found.append(run)
        return found

    def _run(self, owner: int, first: int, written: str) -> Run:
        page, numbers = self._page, self._numbers
        calls.text_matrix(page, first, self._matrix_at)
        calls.character_box(page, first + len(written) - 1, self._box_at)
        calls.origin(page, first, self._x_at, self._x_at + 8)
        coloured = calls.fill_colour(owner, *self._colour_at)
        a, b, c, d, _, _, left, top, right, bottom, x, y, red, green, blue, alpha = _NUMBERS.unpack(numbers)
        mode = calls.render_mode(owner)
        ink: Colour | None = (red, green, blue) if alpha else None
        if mode or not coloured:  # letters that are outlined, or filled with a picture, are taken to show
            ink = None if mode == _INVISIBLE else (0, 0, 0)
        font = calls.font(owner)
        italic = self._italic.get(font)
        if italic is None:
            italic = self._learn(font)
        spaced = self.text[first - 1].isspace()
        if a > 0 and d > 0 and not (b or c):
            size = abs(calls.font_size(page, first)) * d or 1
            return Run(written, spaced, 0, x, right, -y, size, italic, first, owner, ink)
        turn: int | None
        if abs(b) < 0.09 * abs(a):
            turn, place = (0, (x, right, -y)) if a > 0 else (2, (-x, -left, y))
        elif abs(a) < 0.09 * abs(b):
            turn, place = (1, (y, top, x)) if b > 0 else (3, (-y, -bottom, -x))
        else:
            turn, place = None, (x, right, -y)
        scale = math.hypot(a, b) or 1
        size = abs(calls.font_size(page, first) * (a * d - b * c)) / scale or 1
        sheared = abs(a * c + b * d) > 0.12 * scale * math.hypot(c, d)
        return Run(written, spaced, turn, *place, size, italic or sheared, first, owner, ink)


def turned(edges: Edges, turn: int) -> Edges:
    """Returns a box in the space of the runs that are turned so: its start, top, end and bottom."""
    left, bottom, right, top = edges
    if not turn:
        return left, -top, right, -bottom
    return ((bottom, left, top, right), (-right, bottom, -left, top), (-top, -right, -bottom, -left))[turn - 1]


def _character(code: int) -> str:
    return chr(code) if 0 < code < 0xD800 or 0xE000 <= code <= 0x10FFFF else "\ufffd"

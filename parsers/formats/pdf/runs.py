"""Takes the runs of text on a PDF page, each in one font on one baseline, straight from PDFium.

A page takes thousands of calls, so they go through bare prototypes, which cost a third of pypdfium2's checked ones.
"""

import ctypes
import math
import re
import struct
from collections.abc import Iterator
from ctypes import addressof, c_double, c_float, c_int, c_uint, c_void_p
from functools import partial
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium
from msgspec import Struct

from parsers.formats.symbols import is_wordperfect, wordperfect_text


def _bare(function: Any, result: Any, *arguments: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *arguments)(ctypes.cast(function, c_void_p).value or 0)


_object = _bare(pdfium.FPDFText_GetTextObject, c_void_p, c_void_p, c_int)
_unicode = _bare(pdfium.FPDFText_GetUnicode, c_uint, c_void_p, c_int)
_matrix = _bare(pdfium.FPDFText_GetMatrix, c_int, c_void_p, c_int, c_void_p)
_font_size = _bare(pdfium.FPDFText_GetFontSize, c_double, c_void_p, c_int)
_origin = _bare(pdfium.FPDFText_GetCharOrigin, c_int, c_void_p, c_int, c_void_p, c_void_p)
_box = _bare(pdfium.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
_font = _bare(pdfium.FPDFTextObj_GetFont, c_void_p, c_void_p)
_font_name = _bare(pdfium.FPDFFont_GetBaseFontName, ctypes.c_size_t, c_void_p, c_void_p, ctypes.c_size_t)
_font_flags = _bare(pdfium.FPDFFont_GetFlags, c_int, c_void_p)
_render_mode = _bare(pdfium.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
_page_object = _bare(pdfium.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
_object_type = _bare(pdfium.FPDFPageObj_GetType, c_int, c_void_p)
_bounds = _bare(pdfium.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 5)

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
_NUMBERS = struct.Struct("6f4f2d")
"""A matrix, a box and a point, as PDFium fills them in."""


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


class TextPage:
    def __init__(self, handle: Any) -> None:
        self._page = ctypes.cast(handle, c_void_p).value
        count = max(0, pdfium.FPDFText_CountChars(handle))
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        written = pdfium.FPDFText_GetText(handle, 0, count, buffer) if count else 1
        self.text = bytes(buffer)[: 2 * max(0, written - 1)].decode("utf-16-le", "replace")
        if len(self.text) != count:  # PDFium leaves unprintable characters out of the whole text
            codes = map(partial(_unicode, self._page), range(count))
            self.text = "".join(LINE_END_HYPHEN if code == 2 else _character(code) for code in codes)
        self._italic: dict[int, bool] = {}
        self._symbolic: set[int] = set()
        self._numbers = ctypes.create_string_buffer(_NUMBERS.size)
        self._matrix_at, self._box_at, self._x_at = (addressof(self._numbers) + offset for offset in (0, 24, 40))

    @property
    def invisible(self) -> bool:
        """Returns whether the text lies hidden over a picture, as OCR leaves it."""
        middle = _WORD.search(self.text, len(self.text) // 2)
        owner = middle and _object(self._page, middle.start())
        return bool(owner) and _render_mode(owner) == _INVISIBLE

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

    def _font_at(self, at: int) -> int:
        owner = _object(self._page, at)
        font: int = (owner and _font(owner)) or 0
        if font not in self._italic:
            self._learn(font)
        return font

    def _learn(self, font: int) -> bool:
        """Notes what kind of font this is, and returns whether it is italic."""
        name = ctypes.create_string_buffer(256)
        if font:
            _font_name(font, name, len(name))
        if is_wordperfect(name.value.decode("latin-1")):
            self._symbolic.add(font)
        flagged = bool(font) and bool(max(0, _font_flags(font)) & _ITALIC_FLAG)
        self._italic[font] = flagged or bool(_ITALIC_NAME.search(name.raw))
        return self._italic[font]

    def _runs(self) -> list[Run]:
        """Asks PDFium only where a word, digit or mark begins, since a change of font inside one says nothing."""
        text = self.text
        starts = [token.start() for token in _TOKEN.finditer(text)]
        owners = list(map(partial(_object, self._page), starts))
        changes = [at for at, owner in enumerate(owners) if not at or owner != owners[at - 1]]
        edges = [*(starts[at] for at in changes), len(text)]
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
        _matrix(page, first, self._matrix_at)
        _box(page, first + len(written) - 1, self._box_at)
        _origin(page, first, self._x_at, self._x_at + 8)
        a, b, c, d, _, _, left, top, right, bottom, x, y = _NUMBERS.unpack(numbers)
        font = _font(owner)
        italic = self._italic.get(font)
        if italic is None:
            italic = self._learn(font)
        spaced = self.text[first - 1].isspace()
        if a > 0 and d > 0 and not (b or c):
            return Run(written, spaced, 0, x, right, -y, abs(_font_size(page, first)) * d or 1, italic)
        turn: int | None
        if abs(b) < 0.09 * abs(a):
            turn, place = (0, (x, right, -y)) if a > 0 else (2, (-x, -left, y))
        elif abs(a) < 0.09 * abs(b):
            turn, place = (1, (y, top, x)) if b > 0 else (3, (-y, -bottom, -x))
        else:
            turn, place = None, (x, right, -y)
        scale = math.hypot(a, b) or 1
        size = abs(_font_size(page, first) * (a * d - b * c)) / scale or 1
        sheared = abs(a * c + b * d) > 0.12 * scale * math.hypot(c, d)
        return Run(written, spaced, turn, *place, size, italic or sheared)


def rules(handle: Any) -> Iterator[tuple[float, float]]:
    """Yields the left end of each horizontal rule on a page, in the page's space."""
    page, box = ctypes.cast(handle, c_void_p).value, (c_float * 4)()
    for drawn in map(partial(_page_object, page), range(pdfium.FPDFPage_CountObjects(handle))):
        if _object_type(drawn) == pdfium.FPDF_PAGEOBJ_PATH:
            _bounds(drawn, *range(addressof(box), addressof(box) + 16, 4))
            if box[3] - box[1] < 3 and box[2] - box[0] > 40:
                yield box[0], box[1]


def _character(code: int) -> str:
    return chr(code) if 0 < code < 0xD800 or 0xE000 <= code <= 0x10FFFF else "\ufffd"

"""Takes the runs of text on a PDF page, each in one font on one baseline, straight from PDFium."""

import ctypes
import math
import re
import struct
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import compress, repeat
from operator import ne
from typing import Any

import pypdfium2.raw as pdfium
from msgspec import Struct

from engine.model.source import Suspect
from parsers.formats.pdf import calls
from parsers.formats.pdf.calls import Pointer, each, pointer
from parsers.formats.pdf.drawings import Colour, Edges
from parsers.formats.symbols import is_wordperfect, wordperfect_text

LINE_END_HYPHEN = "\ufffe"
_ITALIC_NAME = re.compile(rb"(?i:ital|obli|kursiv)|[-,](?:Bold|Bd)?It?(?:MT)?\0")
_ITALIC_FLAG = 64
_INVISIBLE = 3
_SPARSE = 0.72
"""Ems to a character, beyond which a run may hide a tab or a gutter and is measured word by word."""
_WORD = re.compile(r"\S+")
_SPACE, _LETTER, _DIGIT, _SIGN, _NOTE_SIGN = _KINDS = range(5)
_FOLLOWS = {
    _LETTER: (_LETTER,),
    _SIGN: (_LETTER, _SIGN, _NOTE_SIGN),
    _NOTE_SIGN: (_SIGN, _NOTE_SIGN),
    _SPACE: _KINDS,
}
"""The kinds of character after which each kind begins no token."""
_BEGINS = bytes(before not in _FOLLOWS.get(kind, ()) for before in _KINDS for kind in _KINDS).ljust(256, b"\0")
_MARKED_WORD = re.compile(b"%c(?<=%c%c)%c*%c" % (_SIGN, _LETTER, _SIGN, _SIGN, _NOTE_SIGN))
"""A letter, signs and a note's sign. It is looked for by its first sign, since those are far fewer than letters."""
_UNUSUAL = re.compile("[^\0-\x7f‘’“”–—§\ufffe]")
_SYMBOL_SIGNS = "@=\uf040\uf03d"
"""WordPerfect's closing quotation mark and apostrophe, which cling to a word and so begin no run."""
_SYMBOL_CODES = re.compile("[A-C@>='&!$\uf020-\uf07e]")
_NUMBERS = struct.Struct("4f16xf4x2d4I")
"""Of a matrix, a box, a point and a colour as PDFium fills them in, what an upright run needs."""
_PLACES = (0, 24, 40, 48, 56, 60, 64, 68)
"""Where among those numbers the matrix, the box, x, y, red, green, blue and alpha begin."""
_Numbers = tuple[float, float, float, float, float, float, float, int, int, int, int]
_AT_ONCE = 512
"""Runs that are measured together, which are all those of most pages."""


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


Fonts = dict[int, tuple[bool, bool]]
"""By its handle, whether a font is WordPerfect's symbols and whether italic. A handle lasts while its page is open."""


class TextPage:
    def __init__(self, handle: Any, fonts: Fonts) -> None:
        self._page, self._fonts = pointer(handle), fonts
        count = max(0, pdfium.FPDFText_CountChars(handle))
        buffer = (ctypes.c_ushort * (1 << (2 * count).bit_length()))()  # ctypes makes a new class for each length
        written = pdfium.FPDFText_GetText(handle, 0, count, buffer) if count else 1
        self.text = str(memoryview(buffer)[: max(0, written - 1)], "utf-16-le", "replace")
        if len(self.text) != count:  # PDFium leaves unprintable characters out of the whole text
            codes = map(partial(calls.unicode, self._page), range(count))
            self.text = "".join(LINE_END_HYPHEN if code == 2 else _character(code) for code in codes)
        self._italic: dict[int, bool] = {}
        self._symbolic: set[int] = set()
        self.owners: set[int] = set()
        """The handles of the objects that draw the runs."""
        self.has_turned_runs = False
        """Some run is not upright. Like the owners, this is known once the runs have been taken."""

    @property
    def invisible(self) -> bool:
        """Returns whether the text lies hidden over a picture, as OCR leaves it."""
        middle = _WORD.search(self.text, len(self.text) // 2)
        owner = middle and calls.text_object(self._page, middle.start())
        return bool(owner) and calls.render_mode(pointer(owner)) == _INVISIBLE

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
        start, _, end, _ = turned(self._box(at), turn)
        return (start + end) / 2

    def _box(self, at: int) -> Edges:
        box = (ctypes.c_float * 4)()
        calls.character_box(self._page, at, pointer(box))
        left, top, right, bottom = box[:]
        return left, bottom, right, top

    def _font_at(self, at: int) -> int:
        owner = calls.text_object(self._page, at)
        font: int = (owner and calls.font(pointer(owner))) or 0
        if font not in self._italic:
            self._learn(font)
        return font

    def _learn(self, font: int) -> bool:
        """Notes what kind of font this is, and returns whether it is italic."""
        if font not in self._fonts:
            self._fonts[font] = _described(font) if font else (False, False)
        symbolic, self._italic[font] = self._fonts[font]
        if symbolic:
            self._symbolic.add(font)
        return self._italic[font]

    def _runs(self) -> list[Run]:
        """Asks PDFium only where a word, digit or mark begins, since a change of font inside one says nothing."""
        starts = token_starts(self.text)
        owners = each(calls.text_object, zip(repeat(self._page), starts))
        changes = list(map(ne, owners, [-1, *owners]))
        owners, firsts = list(compress(owners, changes)), list(compress(starts, changes))
        limits = [*firsts[1:], len(self.text)]
        if not all(owners):
            owners, firsts, limits = (list(compress(column, owners)) for column in (owners, firsts, limits))
        self.owners.update(owners)
        return self._measured(owners, firsts, limits)

    def _measured(self, owners: list[int], firsts: list[int], limits: list[int]) -> list[Run]:
        """Returns the runs of pieces of the text, which are given by their owners, their starts and their ends.

        A first check spends more of its time in this loop than anywhere else, so it calls out only for unusual runs.
        """
        text, italics = self.text, self._italic
        found: list[Run] = []
        for at in range(0, len(owners), _AT_ONCE):
            answers = self._asked(*(column[at : at + _AT_ONCE] for column in (owners, firsts, limits)))
            for owner, first, written, font, size, mode, coloured, numbers in answers:
                a, b, c, d, right, x, y, red, green, blue, alpha = numbers
                ink: Colour | None = (red, green, blue) if alpha else None
                if mode or not coloured:
                    # Letters that are outlined, or filled with a picture, are taken to show.
                    ink = None if mode == _INVISIBLE else (0, 0, 0)
                italic = italics[font] if font in italics else self._learn(font)
                run = Run(written, text[first - 1].isspace(), 0, x, right, -y, size * d or 1, italic, first, owner, ink)
                if b or c or not (a > 0.0 and d > 0.0 and size > 0.0):
                    self._turn(run, size, numbers)
                if "\n" in written or (" " in written and run.end - run.start > _SPARSE * run.size * len(written)):
                    found += self._word_by_word(run)
                else:
                    found.append(run)
        return found

    def _asked(
        self, owners: list[int], firsts: list[int], limits: list[int]
    ) -> Iterator[tuple[int, int, str, int, float, int, int, _Numbers]]:
        """Yields each piece's owner, start, words, font, size, render mode, whether it has a colour, and numbers.

        Each question is put about all the pieces together, which is far quicker than to take them in turn.
        """
        page, text, drawn = repeat(self._page), self.text, list(map(pointer, owners))
        texts = [text[first:limit].rstrip() for first, limit in zip(firsts, limits, strict=True)]
        lasts = [first + len(written) - 1 for first, written in zip(firsts, texts, strict=True)]
        table, (matrix, box, x, y, red, green, blue, alpha) = _table()
        each(calls.text_matrix, zip(page, firsts, matrix, strict=False))
        each(calls.character_box, zip(page, lasts, box, strict=False))
        each(calls.origin, zip(page, firsts, x, y, strict=False))
        coloured = each(calls.fill_colour, zip(drawn, red, green, blue, alpha, strict=False))
        fonts, sizes = each(calls.font, zip(drawn)), each(calls.font_size, zip(page, firsts, strict=False))
        modes = each(calls.render_mode, zip(drawn))
        numbers = _NUMBERS.iter_unpack(table[: len(owners) * _NUMBERS.size])  # a copy, since the table is shared
        return zip(owners, firsts, texts, fonts, sizes, modes, coloured, numbers, strict=True)

    def _word_by_word(self, run: Run) -> list[Run]:
        words = list(_WORD.finditer(self.text, run.first, run.first + len(run.text)))
        return self._measured([run.owner] * len(words), [w.start() for w in words], [w.end() for w in words])

    def _turn(self, run: Run, font_size: float, numbers: _Numbers) -> None:
        """Corrects a run that is turned, mirrored or sheared."""
        a, b, c, d, right, x, y = numbers[:7]
        left, bottom, _, top = self._box(run.first + len(run.text) - 1)
        if font_size < 0:  # a negative size turns the letters half way round, and the matrix may turn them back
            a, b, c, d, font_size = -a, -b, -c, -d, -font_size
        if abs(b) < 0.09 * abs(a):
            run.turn, place = (0, (x, right, -y)) if a > 0 else (2, (-x, -left, y))
        elif abs(a) < 0.09 * abs(b):
            run.turn, place = (1, (y, top, x)) if b > 0 else (3, (-y, -bottom, -x))
        else:
            run.turn, place = None, (x, right, -y)
        self.has_turned_runs |= run.turn != 0
        run.start, run.end, run.baseline = place
        scale = math.hypot(a, b) or 1
        run.size = font_size * abs(a * d - b * c) / scale or 1
        run.italic = run.italic or abs(a * c + b * d) > 0.12 * scale * math.hypot(c, d)


@cache
def _table() -> tuple[Any, list[list[Pointer]]]:
    """Returns room for the numbers of many runs, and for each of `_PLACES` a pointer into every run's."""
    table = ctypes.create_string_buffer(_AT_ONCE * _NUMBERS.size)
    return table, [calls.places(table, *range(place, len(table), _NUMBERS.size)) for place in _PLACES]


def token_starts(text: str) -> list[int]:
    """Returns where each word, digit or group of signs begins. A word takes its punctuation, but no note mark."""
    spelled = _UNUSUAL.sub(lambda found: _ascii_like(found[0]), text)
    kinds = spelled.encode("ascii", "replace").translate(_ASCII_KINDS)
    # With the kinds as the bytes of one number, a single sum pairs each with the one before it. A pattern takes five
    # times as long.
    number = int.from_bytes(kinds)
    begins = bytearray(((number >> 8) * len(_KINDS) + number).to_bytes(len(kinds)).translate(_BEGINS))
    for marked in _MARKED_WORD.finditer(kinds) if bytes((_SIGN, _NOTE_SIGN)) in kinds else ():
        begins[marked.end() - 1] = True
    return list(compress(_offsets(len(kinds).bit_length()), begins))


@lru_cache(maxsize=8)
def _offsets(bits: int) -> tuple[int, ...]:
    """Returns the numbers that have so many bits, which are quicker to keep than to make for each page."""
    return tuple(range(1 << bits))


def _kind(character: str) -> int:
    if character.isalnum() or character == "_":
        return _DIGIT if character.isdecimal() else _LETTER
    return _SPACE if character.isspace() else _NOTE_SIGN if character in "*†‡[" else _SIGN


def _ascii_like(character: str) -> str:
    """Returns an ASCII character of the same kind."""
    return " a0.*"[_kind(character)]


_ASCII_KINDS = bytes(_kind(chr(code)) for code in range(256))


def _described(font: int) -> tuple[bool, bool]:
    """Returns whether a font is WordPerfect's symbols, and whether it is italic."""
    name = ctypes.create_string_buffer(256)
    calls.font_name(pointer(font), pointer(name), ctypes.c_size_t(len(name)))
    flagged = max(0, calls.font_flags(pointer(font))) & _ITALIC_FLAG
    return is_wordperfect(name.value.decode("latin-1")), bool(flagged or _ITALIC_NAME.search(name.value + b"\0"))


def turned(edges: Edges, turn: int) -> Edges:
    """Returns a box in the space of the runs that are turned so: its start, top, end and bottom."""
    left, bottom, right, top = edges
    if not turn:
        return left, -top, right, -bottom
    return ((bottom, left, top, right), (-right, bottom, -left, top), (-top, -right, -bottom, -left))[turn - 1]


def _character(code: int) -> str:
    return chr(code) if 0 < code < 0xD800 or 0xE000 <= code <= 0x10FFFF else "\ufffd"

"""Lists what a PDF page draws besides its text: rules, boxes, pictures and a reviewer's strike-outs."""

from collections.abc import Iterator, Set
from ctypes import c_float, c_int, c_size_t, c_uint, c_ulong
from functools import cached_property
from itertools import filterfalse, repeat
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from parsers.formats.pdf import calls
from parsers.formats.pdf.calls import Pointer, each, pointer

Edges = tuple[float, float, float, float]
"""Left, bottom, right and top, in the page's own space."""
Colour = tuple[int, int, int]

THIN = 3
"""Points. A shape that is no thicker is a line."""
_RULE = 40
"""Points. A shorter line parts no notes from their text."""
_RECTANGLE = 5
"""Segments in its path."""


class Shape(NamedTuple):
    edges: Edges
    handle: int
    picture: bool
    """It is an image or a gradient, and no path."""
    plain: bool
    """It is the page's own. One inside a form may be drawn with the form's transparency, as a watermark is."""


class Drawings:
    """Walks a page's objects once, and keeps those that are not text. `texts` are the handles of some that are."""

    def __init__(self, handle: Any, texts: Set[int]) -> None:
        self._page, self._texts = pointer(handle), texts
        self.shapes: list[Shape] = []
        """In the order in which they are painted."""
        self._objects: list[int] = []
        self._walk(each(calls.page_object, zip(repeat(self._page), range(calls.object_count(self._page)))), None)

    def _walk(self, objects: list[int], matrix: Any) -> None:
        numbers = (c_float * 6)()
        left, bottom, right, top = calls.places(numbers, 0, 4, 8, 12)
        others = list(filterfalse(self._texts.__contains__, objects))
        kinds = each(calls.object_type, zip(map(pointer, others)))
        done = 0
        for handle, kind in zip(others, kinds, strict=True):
            if kind == pdfium.FPDF_PAGEOBJ_TEXT:
                continue
            drawn = pointer(handle)
            if kind == pdfium.FPDF_PAGEOBJ_FORM:
                at = objects.index(handle, done)
                self._objects += objects[done:at]
                done = at
                calls.object_matrix(drawn, pointer(numbers))
                own = pypdfium2.PdfMatrix(*numbers)
                inner = map(calls.form_object, repeat(drawn), map(c_ulong, range(calls.form_count(drawn))))
                self._walk(list(inner), own if matrix is None else own.multiply(matrix))
            elif calls.bounds(drawn, left, bottom, right, top):
                edges = (numbers[0], numbers[1], numbers[2], numbers[3])
                edges = edges if matrix is None else matrix.on_rect(*edges)
                self.shapes.append(Shape(edges, handle, kind != pdfium.FPDF_PAGEOBJ_PATH, matrix is None))
        self._objects += objects[done:]

    @cached_property
    def order(self) -> dict[int, int]:
        """Returns each object's place in the order of painting, by its handle."""
        return {handle: at for at, handle in enumerate(self._objects)}

    def rules(self) -> Iterator[tuple[float, float]]:
        """Yields the left end of each horizontal rule."""
        for (left, bottom, right, top), _, picture, plain in self.shapes:
            if plain and not picture and top - bottom < THIN and right - left > _RULE:
                yield left, bottom

    def pictured_area(self) -> float:
        """Returns the area of the page's pictures, in square points."""
        pictures = (shape.edges for shape in self.shapes if shape.picture)
        return sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)

    def strike_outs(self) -> Iterator[Edges]:
        """Yields the box of each line of text that a strike-out annotation marks."""
        corners = (c_float * 8)()
        for annotation in _annotations(self._page):
            if calls.annotation_type(annotation) == pdfium.FPDF_ANNOT_STRIKEOUT:
                for line in range(calls.quad_count(annotation)):
                    calls.quad(annotation, c_size_t(line), pointer(corners))
                    across, up = corners[0::2], corners[1::2]
                    yield min(across), min(up), max(across), max(up)


def annotation_kinds(handle: Any) -> list[int]:
    """Returns the subtype of each of a page's annotations."""
    return list(map(calls.annotation_type, _annotations(pointer(handle))))


def _annotations(page: Pointer) -> Iterator[Pointer]:
    for at in range(calls.annotation_count(page)):
        annotation = pointer(calls.annotation(page, at))
        yield annotation
        calls.close_annotation(annotation)


def is_filled(shape: Shape) -> bool:
    """Returns whether a shape paints anything within its outline."""
    modes = (c_int * 2)()
    return shape.picture or bool(calls.draw_mode(pointer(shape.handle), *calls.places(modes, 0, 4)) and modes[0])


def solid_colour(shape: Shape) -> Colour | None:
    """Returns the colour of a filled shape, if it is a rectangle that nothing shows through."""
    path = pointer(shape.handle)
    if shape.picture or calls.segment_count(path) > _RECTANGLE or calls.transparent(path):
        return None
    parts = (c_uint * 4)()
    calls.fill_colour(path, *calls.places(parts, 0, 4, 8, 12))
    return parts[0], parts[1], parts[2]

"""Binds the functions of PDFium that a page needs thousands of times.

Their prototypes declare no arguments, since converting those takes ctypes longer than the call itself. An address
must therefore be passed as a `Pointer`: a bare `int` would be cut to 32 bits. The annotations have mypy see to that.
"""

import ctypes
from collections.abc import Callable, Iterable
from ctypes import c_double, c_int, c_size_t, c_uint, c_void_p
from itertools import starmap
from typing import Any, NewType, TypeVar, TypeVarTuple, cast

import pypdfium2.raw as pdfium

Pointer = NewType("Pointer", object)
_Arguments = TypeVarTuple("_Arguments")
_Answer = TypeVar("_Answer")
pointer = cast(Callable[[Any], Pointer], c_void_p.from_param)
"""Readies an address, an array or one of pypdfium2's handles to be passed."""


def places(array: Any, *offsets: int) -> list[Pointer]:
    """Returns pointers to these bytes of an array, which PDFium is to fill in."""
    return [Pointer(ctypes.byref(array, offset)) for offset in offsets]


def each(function: Callable[[*_Arguments], _Answer], arguments: Iterable[tuple[*_Arguments]]) -> list[_Answer]:
    """Returns the answers of many calls. ctypes takes its arguments as a tuple, which a loop would have to build."""
    return list(starmap(function, arguments))


def _bare(function: Any, result: Any = c_int) -> Any:
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, c_void_p).value or 0)


_Asks = Callable[[Pointer], int]
_AsksAt = Callable[[Pointer, int], int]
_Fills = Callable[[Pointer, Pointer], int]
_FillsAt = Callable[[Pointer, int, Pointer], None]
_FillsFour = Callable[[Pointer, Pointer, Pointer, Pointer, Pointer], int]

text_object: _AsksAt = _bare(pdfium.FPDFText_GetTextObject, c_void_p)
unicode: _AsksAt = _bare(pdfium.FPDFText_GetUnicode, c_uint)
text_matrix: _FillsAt = _bare(pdfium.FPDFText_GetMatrix, None)
font_size: Callable[[Pointer, int], float] = _bare(pdfium.FPDFText_GetFontSize, c_double)
origin: Callable[[Pointer, int, Pointer, Pointer], None] = _bare(pdfium.FPDFText_GetCharOrigin, None)
character_box: _FillsAt = _bare(pdfium.FPDFText_GetLooseCharBox, None)
font: _Asks = _bare(pdfium.FPDFTextObj_GetFont, c_void_p)
font_name: Callable[[Pointer, Pointer, c_size_t], int] = _bare(pdfium.FPDFFont_GetBaseFontName, c_size_t)
font_flags: _Asks = _bare(pdfium.FPDFFont_GetFlags)
render_mode: _Asks = _bare(pdfium.FPDFTextObj_GetTextRenderMode)
object_count: _Asks = _bare(pdfium.FPDFPage_CountObjects)
page_object: _AsksAt = _bare(pdfium.FPDFPage_GetObject, c_void_p)
form_count: _Asks = _bare(pdfium.FPDFFormObj_CountObjects)
form_object: Callable[[Pointer, ctypes.c_ulong], int] = _bare(pdfium.FPDFFormObj_GetObject, c_void_p)
object_type: _Asks = _bare(pdfium.FPDFPageObj_GetType)
object_matrix: _Fills = _bare(pdfium.FPDFPageObj_GetMatrix)
bounds: _FillsFour = _bare(pdfium.FPDFPageObj_GetBounds)
fill_colour: _FillsFour = _bare(pdfium.FPDFPageObj_GetFillColor)
transparent: _Asks = _bare(pdfium.FPDFPageObj_HasTransparency)
draw_mode: Callable[[Pointer, Pointer, Pointer], int] = _bare(pdfium.FPDFPath_GetDrawMode)
segment_count: _Asks = _bare(pdfium.FPDFPath_CountSegments)
annotation_count: _Asks = _bare(pdfium.FPDFPage_GetAnnotCount)
annotation: _AsksAt = _bare(pdfium.FPDFPage_GetAnnot, c_void_p)
annotation_type: _Asks = _bare(pdfium.FPDFAnnot_GetSubtype)
quad_count: _Asks = _bare(pdfium.FPDFAnnot_CountAttachmentPoints, c_size_t)
quad: Callable[[Pointer, c_size_t, Pointer], int] = _bare(pdfium.FPDFAnnot_GetAttachmentPoints)
close_annotation: Callable[[Pointer], None] = _bare(pdfium.FPDFPage_CloseAnnot, None)

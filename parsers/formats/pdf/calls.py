"""Binds the functions of PDFium that a page needs thousands of times.

They go through bare prototypes, which cost a third of pypdfium2's checked ones.
"""

import ctypes
from ctypes import c_double, c_int, c_uint, c_void_p
from typing import Any

import pypdfium2.raw as pdfium


def address(handle: Any) -> int:
    """Returns the address that one of pypdfium2's handles holds."""
    return ctypes.cast(handle, c_void_p).value or 0


def _bare(function: Any, result: Any, *arguments: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


text_object = _bare(pdfium.FPDFText_GetTextObject, c_void_p, c_void_p, c_int)
unicode = _bare(pdfium.FPDFText_GetUnicode, c_uint, c_void_p, c_int)
text_matrix = _bare(pdfium.FPDFText_GetMatrix, c_int, c_void_p, c_int, c_void_p)
font_size = _bare(pdfium.FPDFText_GetFontSize, c_double, c_void_p, c_int)
origin = _bare(pdfium.FPDFText_GetCharOrigin, c_int, c_void_p, c_int, c_void_p, c_void_p)
character_box = _bare(pdfium.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
font = _bare(pdfium.FPDFTextObj_GetFont, c_void_p, c_void_p)
font_name = _bare(pdfium.FPDFFont_GetBaseFontName, ctypes.c_size_t, c_void_p, c_void_p, ctypes.c_size_t)
font_flags = _bare(pdfium.FPDFFont_GetFlags, c_int, c_void_p)
render_mode = _bare(pdfium.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
object_count = _bare(pdfium.FPDFPage_CountObjects, c_int, c_void_p)
page_object = _bare(pdfium.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
form_count = _bare(pdfium.FPDFFormObj_CountObjects, c_int, c_void_p)
form_object = _bare(pdfium.FPDFFormObj_GetObject, c_void_p, c_void_p, ctypes.c_ulong)
object_type = _bare(pdfium.FPDFPageObj_GetType, c_int, c_void_p)
object_matrix = _bare(pdfium.FPDFPageObj_GetMatrix, c_int, c_void_p, c_void_p)
bounds = _bare(pdfium.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 5)
fill_colour = _bare(pdfium.FPDFPageObj_GetFillColor, c_int, *[c_void_p] * 5)
transparent = _bare(pdfium.FPDFPageObj_HasTransparency, c_int, c_void_p)
draw_mode = _bare(pdfium.FPDFPath_GetDrawMode, c_int, *[c_void_p] * 3)
segment_count = _bare(pdfium.FPDFPath_CountSegments, c_int, c_void_p)
annotation_count = _bare(pdfium.FPDFPage_GetAnnotCount, c_int, c_void_p)
annotation = _bare(pdfium.FPDFPage_GetAnnot, c_void_p, c_void_p, c_int)
annotation_type = _bare(pdfium.FPDFAnnot_GetSubtype, c_int, c_void_p)
quad_count = _bare(pdfium.FPDFAnnot_CountAttachmentPoints, ctypes.c_size_t, c_void_p)
quad = _bare(pdfium.FPDFAnnot_GetAttachmentPoints, c_int, c_void_p, ctypes.c_size_t, c_void_p)
close_annotation = _bare(pdfium.FPDFPage_CloseAnnot, None, c_void_p)

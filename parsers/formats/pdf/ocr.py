"""Reads one sheet from its picture, with RapidOCR. Its models come in its wheel, so nothing is downloaded."""

import re
from contextlib import closing
from functools import cache
from statistics import fmean
from typing import Any

from engine.model.values import Span
from parsers.errors import UnreadableError
from parsers.formats.pdf.extract import document, shown_page
from parsers.formats.pdf.sheet import Line, Sheet, illegible

_PIXELS = 2400
"""On the sheet's longer side: about 220 to the inch on letter paper."""
_FINDING_PIXELS = 1120
"""Lines are found on a smaller picture than they are read from, which halves the memory."""
_SURE = 0.9
"""A word is doubted when any of its letters or digits scores less."""
_LEGIBLE = 0.8
_X_HEIGHT, _CAPITAL_HEIGHT = 0.46, 0.68
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_WESTERN = str.maketrans(_SUPERSCRIPTS + "，；：（）？！．", "0123456789,;:()?!.")


def recognise(data: bytes, number: int) -> Sheet:
    """Returns sheet `number`, counting from 1. One that was scanned sideways or upside down is turned first."""
    import numpy

    with closing(document(data)) as pdf, closing(shown_page(pdf, number - 1)) as page:
        scale = _PIXELS / max(*page.get_size(), 1)
        # A reviewer's notes and boxes are no part of the page.
        picture = numpy.array(page.render(scale=scale, grayscale=True, draw_annots=False).to_pil().convert("RGB"))
    boxes = _boxes(picture)
    if sum(numpy.ptp(box[:, 1]) for box in boxes) > sum(numpy.ptp(box[:, 0]) for box in boxes):
        picture = numpy.ascontiguousarray(numpy.rot90(picture))
        boxes = _boxes(picture)
    longest = sorted(boxes, key=lambda box: -numpy.ptp(box[:, 0]))[:2]
    upright = _sureness(picture, longest, turned=False)
    if upright < _LEGIBLE + 0.1 and upright < _sureness(picture, longest, turned=True):
        picture = numpy.ascontiguousarray(numpy.rot90(picture, 2))
        boxes = _boxes(picture)
    lines = [line for box in boxes if (line := _line(picture, box, scale))]
    doubted = sum(b - a for line in lines for a, b in line.doubts)
    if doubted > max(60, sum(len(line.text) for line in lines) / 2):
        return illegible(number)
    height, width = picture.shape[:2]
    return Sheet(number, width / scale, height / scale, _straightened(lines, boxes), pictured=True, ocr=True)


@cache
def _engine() -> Any:
    try:
        from rapidocr import RapidOCR
    except ImportError as error:
        raise UnreadableError(f"it is a scan, and OCR could not start ({error}); install Quoteproof again.") from error
    return RapidOCR(
        params={
            "Global.use_cls": False,
            "Global.log_level": "error",
            "Det.limit_side_len": 64,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # sheets are already read in parallel
        }
    )


@cache
def _recogniser() -> Any:
    """Returns the engine's own recogniser, which scores each character. It is loaded by its first use."""
    import numpy

    _engine()(numpy.zeros((48, 48, 3), "uint8"), use_det=False, use_rec=True)
    return _engine().text_rec


def _boxes(picture: Any) -> list[Any]:
    """Returns the four corners of each line of text."""
    import cv2

    shrink = _FINDING_PIXELS / _PIXELS
    small = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    found = _engine()(small, use_det=True, use_rec=False).boxes
    return [] if found is None else [(box / shrink).astype("float32") for box in found]


def _crop(picture: Any, box: Any) -> Any:
    import cv2
    import numpy

    width, height = (max(2, int(numpy.linalg.norm(box[0] - box[corner]))) for corner in (1, 3))
    flat = numpy.array([[0, 0], [width, 0], [width, height], [0, height]], "float32")
    transform = cv2.getPerspectiveTransform(box, flat)
    return cv2.warpPerspective(picture, transform, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _read(crop: Any) -> tuple[str, list[float]]:
    """Returns the text, and a score for each of its characters."""
    from rapidocr.ch_ppocr_rec import TextRecInput

    read = _recogniser()(TextRecInput(img=[crop], return_word_box=True))
    text, scores = read.txts[0], list(read.word_results[0].confs)
    return text, scores if len(scores) == len(text) else [read.scores[0]] * len(text)


def _sureness(picture: Any, boxes: list[Any], *, turned: bool) -> float:
    crops = (_crop(picture, box)[:: -1 if turned else 1, :: -1 if turned else 1] for box in boxes)
    return fmean([score for crop in crops for score in _read(crop.copy())[1]] or [0])


def _line(picture: Any, box: Any, scale: float) -> Line | None:
    crop = _crop(picture, box)
    written, scores = _read(crop)
    lead = len(written) - len(written.lstrip())
    written, scores = written.strip(), scores[lead:]
    if not written or (fmean(scores) < 0.5 and len(written) < 4):
        return None
    doubts = tuple(
        Span(*word.span()) for word in re.finditer(r"[^\W_]+", written) if min(scores[slice(*word.span())]) < _SURE
    )
    raised = tuple(Span(*mark.span()) for mark in re.finditer(f"[{_SUPERSCRIPTS}]+", written))
    # The rows that are heavy with ink are the bodies of the small letters, and the last of them is the baseline.
    ink = (crop[:, :, 0] < (int(crop.min()) + int(crop.max())) / 2).sum(axis=1)
    small = len(written) > 8 and 2 * sum(map(str.islower, written)) > sum(map(str.isalnum, written))
    heavy = (ink >= (0.5 if small else 0.2 if len(written) > 3 else 0.05) * ink.max()).nonzero()[0]
    size = float(heavy[-1] - heavy[0] + 1) / (_X_HEIGHT if small else _CAPITAL_HEIGHT) / scale
    bottom = float((box[0, 1] + box[1, 1]) / 2 + heavy[-1]) / scale + 0.2 * size
    left, right = float(box[:, 0].min()) / scale, float(box[:, 0].max()) / scale
    return Line(written.translate(_WESTERN), left, bottom - size, right, bottom, size, (), raised, doubts)


def _straightened(lines: list[Line], boxes: list[Any]) -> list[Line]:
    """Undoes the tilt of a scan, so that a line's pieces share a baseline and a column's lines a margin."""
    slopes = sorted(float((b[1, 1] - b[0, 1]) / (b[1, 0] - b[0, 0])) for b in boxes if b[1, 0] - b[0, 0] > _PIXELS / 5)
    slope = slopes[len(slopes) // 2] if slopes else 0
    middle = fmean([(line.left + line.right) / 2 for line in lines] or [0])
    halfway = fmean([line.bottom for line in lines] or [0])
    for line in lines:
        drop, shift = slope * ((line.left + line.right) / 2 - middle), slope * (line.bottom - halfway)
        line.top, line.bottom = line.top - drop, line.bottom - drop
        line.left, line.right = line.left + shift, line.right + shift
    return lines

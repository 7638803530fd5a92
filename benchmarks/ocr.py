"""Compares our OCR with Tesseract on pictures of pages whose text is known.

    python -m benchmarks.ocr OPINION.pdf... [--sheets 3]

Each PDF must have a true text layer. Its middle sheets are turned into black-and-white pictures at 200 dots to the
inch, slightly tilted, as an office scanner leaves them. Words are compared in order, without case or punctuation.
"""

import argparse
import io
import subprocess
import time
from collections import Counter
from pathlib import Path

import pypdfium2
from rapidfuzz.distance import Levenshtein

from engine.text.words import BROKEN_WORD, key
from parsers.formats.pdf import extract, ocr
from parsers.formats.pdf.sheet import Sheet
from parsers.layout import columns

DOTS, TILT = 200, 0.4


def words(text: str) -> list[str]:
    return [key(word) for word in BROKEN_WORD.findall(text)]


def reading(sheet: Sheet) -> str:
    flow = columns.columns(sheet.lines, columns.gutters(sheet.lines))
    return "\n".join(line.text for column in flow for line in column)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--sheets", type=int, default=3)
    options = parser.parse_args()
    wrong, seconds, total, count = Counter[str](), Counter[str](), 0, 0
    for path in options.files:
        sheets = list(extract.sheets(path.read_bytes()))
        for sheet in sheets[len(sheets) // 2 :][: options.sheets]:
            picture = pypdfium2.PdfDocument(path)[sheet.number - 1].render(scale=DOTS / 72, grayscale=True).to_pil()
            picture = picture.rotate(TILT, resample=2, fillcolor=255).point(lambda shade: 255 * (shade > 160))
            pdf, png = io.BytesIO(), io.BytesIO()
            picture.convert("1").save(pdf, "PDF", resolution=DOTS)
            picture.save(png, "PNG")
            truth = words(reading(sheet))
            total, count = total + len(truth), count + 1
            for engine, read, data in (("RapidOCR", ours, pdf), ("Tesseract", tesseract, png)):
                started = time.monotonic()
                wrong[engine] += Levenshtein.distance(truth, words(read(data.getvalue())))
                seconds[engine] += time.monotonic() - started
    for engine in wrong:
        share, each = wrong[engine] / total, seconds[engine] / count
        print(f"{engine}: {wrong[engine]} of {total} words wrong ({share:.1%}) on {count} sheets, {each:.1f} s a sheet")


def ours(pdf: bytes) -> str:
    return reading(ocr.recognise(pdf, 1))


def tesseract(png: bytes) -> str:
    command = ["env", "OMP_THREAD_LIMIT=1", "tesseract", "-", "-", "--dpi", str(DOTS)]
    return subprocess.run(command, input=png, capture_output=True, check=True).stdout.decode()


if __name__ == "__main__":
    main()

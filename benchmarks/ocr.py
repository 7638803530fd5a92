"""Compares our OCR with Tesseract on pictures of pages whose text is known.

    python -m benchmarks.ocr OPINION.pdf... [--sheets 3]
    python -m benchmarks.ocr --record

Each PDF must have a true text layer. Its middle sheets are turned into black-and-white pictures at 200 dots to the
inch, slightly tilted, as an office scanner leaves them. Words are compared in order, without case or punctuation.

With --record it counts instead the sheets that a check sends to OCR, of a scanned record of 500 with 20 cited
pages. A stand-in that knows the text takes the recogniser's place.
"""

import argparse
import io
import os
import random
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import pypdfium2
from rapidfuzz.distance import Levenshtein

import quoteproof
from engine.text.words import BROKEN_WORD, key
from parsers.formats.pdf import extract, ocr
from parsers.formats.pdf.sheet import Sheet
from parsers.layout import columns
from tests.builders import matter
from tests.quoteproof.reading.scanned_record import counted_ocr, record, scan, sentence

DOTS, TILT = 200, 0.4
RECORD_SHEETS, CITED, MOST_SHEETS = 500, 20, 60


def words(text: str) -> list[str]:
    return [key(word) for word in BROKEN_WORD.findall(text)]


def reading(sheet: Sheet) -> str:
    flow = columns.columns(sheet.lines, columns.gutters(sheet.lines))
    return "\n".join(line.text for column in flow for line in column)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--sheets", type=int, default=3)
    parser.add_argument("--record", action="store_true")
    options = parser.parse_args()
    if options.record:
        count_sheets()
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


def count_sheets() -> None:
    for dividers in ((), (40, 41, 200, 333), tuple(range(25, 480, 25))):
        pages = RECORD_SHEETS - len(dividers)
        sheets, cited = record(pages, dividers), random.Random(len(dividers)).sample(range(1, pages + 1), CITED)
        with tempfile.TemporaryDirectory() as folder, counted_ocr(sheets) as asked:
            os.environ["QUOTEPROOF_HOME"] = f"{folder}/home"
            paragraphs = [f"“{sentence(page)}” ER-{page}." for page in cited]
            brief = matter(Path(folder, "matter"), paragraphs, {"ER.pdf": scan(sheets)})
            results = quoteproof.check(brief, write=False).results
        right = sum(each.verdict == each.pin == "confirmed" for each in results.quotations)
        print(
            f"{len(dividers)} unnumbered dividers: {len(asked)} of {RECORD_SHEETS} sheets recognised "
            f"(target under {MOST_SHEETS}), {right} of {CITED} quotations and pins confirmed"
        )


def ours(pdf: bytes) -> str:
    return reading(ocr.recognise(pdf, 1))


def tesseract(png: bytes) -> str:
    command = ["env", "OMP_THREAD_LIMIT=1", "tesseract", "-", "-", "--dpi", str(DOTS)]
    return subprocess.run(command, input=png, capture_output=True, check=True).stdout.decode()


if __name__ == "__main__":
    main()

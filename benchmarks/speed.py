"""Times `quoteproof check` on a generated matter, and on one ten times its size.

    python -m benchmarks.speed

Times are given against a floor taken in the same run: PDFium dumping the text of the same PDFs in one process.
Memory is the peak of the largest process. It needs a Unix system, for that figure.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from quoteproof import load_results
from tests.builders import docx, opinion

CASES, PAGES, PAGE_WORDS, QUOTATIONS = 40, 30, 380, 250
FLOOR = """import pathlib, sys, pypdfium2
for path in pathlib.Path(sys.argv[1]).glob("*.pdf"):
    for page in pypdfium2.PdfDocument(path):
        page.get_textpage().get_text_range()"""


class Writer:
    """Writes prose of invented words, as unevenly used as those of a real language."""

    def __init__(self) -> None:
        self.draw = random.Random(1)
        syllables = [a + b + c for a in "bcdfglmprstv" for b in "aeiou" for c in ("", "n", "r", "s")]
        rare = ["".join(self.draw.choices(syllables, k=self.draw.randint(1, 3))) for _ in range(20_000)]
        self.words = ["the", "of", "to", "that", "and", "in", "is", "for", *rare]
        self.weights = list(accumulate(1 / rank for rank in range(1, len(self.words) + 1)))

    def prose(self, count: int) -> list[str]:
        return self.draw.choices(self.words, cum_weights=self.weights, k=count)

    def name(self) -> str:
        return "".join(self.draw.sample(self.words[100:], 2)).title()


def write_matter(folder: Path, times: int) -> None:
    writer = Writer()
    (folder / "sources").mkdir(parents=True)
    cases = []
    for number in range(CASES * times):
        name, cite = f"{writer.name()} v. {writer.name()}", f"{100 + number} F.3d 100"
        pages = [writer.prose(PAGE_WORDS) for _ in range(PAGES)]
        printed = opinion(name, cite, *(" ".join(page) + "." for page in pages), year=2000)
        (folder / "sources" / f"{number}.pdf").write_bytes(printed)
        cases.append((f"{name}, {cite}", pages))
    paragraphs = list(_paragraphs(writer, cases, QUOTATIONS * times))
    (folder / "brief.docx").write_bytes(docx(*paragraphs))
    (folder / "edited.docx").write_bytes(docx("One more sentence.", *paragraphs))


def _paragraphs(writer: Writer, cases: list[tuple[str, list[list[str]]]], count: int) -> Iterator[str]:
    """Of each twenty quotations, two are misquoted and one is invented."""
    for number in range(count):
        cite, pages = writer.draw.choice(cases)
        page, start = writer.draw.randrange(PAGES), writer.draw.randrange(PAGE_WORDS - 40)
        words = pages[page][start : start + writer.draw.randint(10, 40)]
        if number % 10 == 3:
            words[5] = "never"
        elif number % 20 == 7:
            words = writer.prose(len(words))
        yield f"So {' '.join(writer.prose(40))}. It said “{' '.join(words)}.” {cite}, {100 + page} (2d Cir. 2000)."


def measure(folder: Path, *arguments: str) -> tuple[float, int]:
    """Returns the seconds and megabytes that a run of Python takes."""
    started = time.monotonic()
    environment = os.environ | {"QUOTEPROOF_HOME": str(folder / ".home")}
    child = subprocess.Popen([sys.executable, *arguments], cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit("the run failed")
    return time.monotonic() - started, usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)


def main() -> None:
    timed = []
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            # A child starts with its parent's peak, so the matter is made in a process of its own.
            subprocess.run([sys.executable, "-m", __spec__.name, scratch, str(times)], check=True)
            floor, _ = measure(folder, "-c", FLOOR, "sources")
            print(f"{CASES * PAGES * times:,} pages, {QUOTATIONS * times:,} quotations; floor {floor:.1f} s")
            runs = [measure(folder, "-m", "quoteproof", "check", brief) for brief in ("brief.docx", "edited.docx")]
            for name, (seconds, megabytes) in zip(("first check", "edited brief"), runs, strict=True):
                print(f"  {name}: {seconds:.1f} s, {seconds / floor:.2f} times the floor, {megabytes} MB")
            verdicts = Counter(q.verdict.value for q in load_results(folder / "checked/brief.results.json").quotations)
            print(f"  verdicts: {dict(verdicts)}")
            timed.append([seconds for seconds, _ in runs])
    first, edited = (large / small for small, large in zip(*timed, strict=True))
    print(f"Ten times the matter takes {first:.1f} times as long, and {edited:.1f} times after an edit.")


if __name__ == "__main__":
    write_matter(Path(sys.argv[1]), int(sys.argv[2])) if sys.argv[1:] else main()

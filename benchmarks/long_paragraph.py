"""Times one paragraph of 3,000 quotations against one of 300. Work that grows in step with them gives a ratio of 10.

    python benchmarks/long_paragraph.py

Each shape of paragraph is read, judged against one opinion and given its comments, in processor time.
"""

import gc
import itertools
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from engine.comments import comments
from engine.model.pack import Brief, Paragraph
from parsers.brief.reader import parse
from quoteproof import pipeline, settings
from quoteproof.matter import binding
from quoteproof.matter.paths import locate
from quoteproof.progress import silent
from quoteproof.reading.shelf import Shelf

FEW, MANY = 300, 3000
ROUNDS = 5
TARGET = 13
"""Ten, with room for the noise of a busy machine."""
CASE = "Ames v. Bly, 900 F.4th 10"
_LOTS = itertools.count(1)
SHAPES: dict[str, Callable[[str], str]] = {
    "each with its citation": lambda words: f"It must “{words}.” Ames, 900 F.4th at 11. ",
    "each with Id.": lambda words: f"It must “{words}.” Id. at 11. ",
    "each in a parenthetical": lambda words: f"See {CASE}, 11 (2d Cir. 2024) (“{words}”); ",
    "all in one sentence": lambda words: f"and “{words},” ",
    "none cited": lambda words: f"It must “{words}.” ",
}


def seconds(shape: Callable[[str], str], count: int, folder: Path) -> tuple[float, float]:
    """Returns the time to read a paragraph of so many quotations, and the time to read and check it.

    The words are new each time, so that no cache has them. The opinion is as long for few as for many.
    """
    lot = next(_LOTS)
    words = [f"return crate {n} of lot {lot} in good order" for n in range(MANY)]
    said = " ".join(f"A keeper must {each}." for each in words)
    (folder / "sources" / "ames.txt").write_text(f"{CASE} (2024)\nOpinion\nQUILL, J.:\n*11 {said}\n", "utf-8")
    shelf = Shelf()
    binding.gather(locate(folder / "brief.docx"), shelf, silent)
    text = f"Lot {lot}. {CASE} (2d Cir. 2024). " + "".join(map(shape, words[:count]))
    started = time.process_time()
    pack = parse(Brief("brief.docx", "0" * 64, (Paragraph(text),)), settings.labels(None))
    read = time.process_time()
    if len(pack.quotations) != count:
        sys.exit(f"Read {len(pack.quotations)} of {count} quotations.")
    bound = binding.bind(locate(folder / "brief.docx"), pack, shelf, silent).pack
    comments(pipeline.assess(bound, None, shelf))
    return read - started, time.process_time() - started


def main() -> int:
    """Prints the ratios for each shape, and returns 1 if any is over the target."""
    gc.set_threshold(50_000, 20, 20)  # as the command does
    worst = 0.0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "matter")
        os.environ["QUOTEPROOF_HOME"] = str(Path(name, "home"))
        (folder / "sources").mkdir(parents=True)
        (folder / "brief.docx").touch()
        for title, shape in SHAPES.items():
            seconds(shape, 3, folder)
            short = [seconds(shape, FEW, folder) for _ in range(ROUNDS)]
            few = [statistics.mean(times) for times in zip(*short, strict=True)]
            many = seconds(shape, MANY, folder)
            reading, whole = many[0] / few[0], many[1] / few[1]
            print(f"{title:26} reading {reading:4.1f} times, whole check {whole:4.1f} times ({many[1]:.1f} s)")
            worst = max(worst, reading, whole)
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())

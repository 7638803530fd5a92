"""Shows what the form rules say of some briefs, and what they cost beside reading the brief.

    python -m benchmarks.citation_form BRIEF.docx...

Each brief has `sources/` beside it. Every finding above a note is printed, so that a false alarm can be seen.
"""

import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import quoteproof
from engine.judging.judge import judge
from engine.model.results import Severity
from quoteproof.advice import citation_form
from quoteproof.matter import briefs


def measure(brief: Path) -> None:
    """Prints the findings for one brief, and their cost."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(brief, folder))
        started = time.process_time()
        briefs.read(copy)
        reading = time.process_time() - started
        pack = quoteproof.make_pack(copy, brief.parent / "sources")
    results = judge(pack)
    started = time.process_time()
    flaws = citation_form.flaws(None, pack, results)
    spent = time.process_time() - started
    rules = ", ".join(f"{count} {rule}" for rule, count in Counter(flaw.rule for flaw in flaws).most_common())
    cost = f"{spent * 1000:.0f} ms, {spent / reading:.2f} of reading it"
    print(f"{brief.parent.name}/{brief.name}: {len(pack.citations)} citations; {cost}; {rules or 'no findings'}")
    for flaw in flaws:
        if flaw.severity is not Severity.NOTE:
            print(f"    {flaw.severity} {flaw.rule}: {flaw.message}")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    for name in sys.argv[1:]:
        measure(Path(name))

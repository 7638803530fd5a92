"""Counts the labelled quotations that the task pane anchors, against the real server and the stand-in for Word.

    python -m benchmarks.pane_anchors BRIEF.docx...

Each brief has `sources/` and `NAME.expected.jsonl` beside it, with a `quote` in each row (`no_comment` marks a
defined term). A quotation is anchored when a comment of its own covers exactly its letters and digits, or sits at the
mark of the note that holds it. Every comment's position is also compared with the one that the server named, which
tells twins apart.
Exits 1 below 99%, or if a comment is misplaced, the text changed, or a second check changed a comment.
"""

import json
import os
import re
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from tests.addin_server.pane.driver import Pane
from tests.addin_server.pane.fake_word import PROFILES, Word
from tests.addin_server.pane.fake_word.document import Comment, Document, Span, Story
from tests.browser import LiveServer, chromium

TARGET = 0.99
PATIENCE_SECONDS = 900


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


def whole(story: Story) -> Span:
    return Span(story.paragraphs[0].atoms[0], story.paragraphs[-1].atoms[-1])


def at_mark(comment: Comment, note: Story) -> bool:
    """Says whether a comment is on the mark, or on the word before it."""
    if comment.span.story is not note.mark.paragraph.story or comment.span.start.paragraph is not note.mark.paragraph:
        return False
    return comment.span.start.position <= note.mark.position and not letters(Span(comment.span.stop, note.mark).words)


def anchored(document: Document, comments: list[Comment], quotes: list[str]) -> Counter[str]:
    free, counts = list(comments), Counter[str]()
    for quote in quotes:
        notes = [note for note in document.notes if letters(quote) in letters(whole(note).words)]
        exact = [each for each in free if letters(each.span.words) == letters(quote)]
        opening = letters(" ".join(quote.split()[:3]))
        marked = [each for each in free if opening in letters(each.text) and any(at_mark(each, note) for note in notes)]
        counts["words" if exact else "mark" if marked else "missed"] += 1
        if exact or marked:
            free.remove((exact or marked)[0])
        else:
            print(f"  missed: {quote[:100]}")
    return counts


def misplaced(document: Document, comments: list[Comment], results: dict[str, Any]) -> int:
    """Counts the comments on the body's text that are not between the offsets that the server gave."""
    starts = [0]
    for paragraph in results["paragraphs"]:
        starts.append(starts[-1] + len(letters(paragraph["text"])))
    wanted = Counter(
        tuple(starts[at] + len(letters(results["paragraphs"][at]["text"][:offset])) for at, offset in each["place"])
        for each in results["comments"]
        if results["paragraphs"][each["place"][0][0]]["story"] == "body"
    )
    first = whole(document.body).start
    found = Counter(
        tuple(len(letters(Span(first, end).words)) for end in (each.span.start, each.span.stop))
        for each in comments
        if each.span.story is document.body
    )
    return (wanted - found).total()


def measure(browser: Any, server: LiveServer, brief: Path, folder: Path, profile: str) -> bool:
    rows = brief.with_suffix(".expected.jsonl").read_text("utf-8").splitlines()
    quotes = [row["quote"] for row in map(json.loads, rows) if not row.get("no_comment")]
    word = Word(brief.read_bytes(), PROFILES[profile], url=str(folder / brief.name))
    text, theirs = word.document.text, list(word.document.comments)
    with browser.new_context() as context:
        pane = Pane(context.new_page(), word, server.address("/pane/"))
        pane.switch("Repeat missing-source comments").check()
        began = time.perf_counter()
        with pane.page.expect_response("**/results", timeout=PATIENCE_SECONDS * 1000) as answer:
            pane.check(PATIENCE_SECONDS)
        seconds, syncs, first, results = time.perf_counter() - began, word.calls["sync"], pane.ours, answer.value.json()
        pane.check(PATIENCE_SECONDS)
    counts = anchored(word.document, first, quotes)
    wrong = misplaced(word.document, first, results)
    unchanged, stable = word.document.text == text, word.document.comments == theirs + first
    share = 1 - counts["missed"] / len(quotes)
    print(
        f"{brief.parent.name}/{brief.name} {profile}: {len(quotes) - counts['missed']}/{len(quotes)} ({share:.1%}), "
        f"{counts['mark']} at a note's mark; {len(first)}/{len(results['comments'])} comments, {wrong} misplaced; "
        f"text unchanged {unchanged}; second check changed nothing {stable}; {syncs} syncs, {seconds:.0f} s",
        *word.faults,
    )
    return share >= TARGET and unchanged and stable and not wrong and not word.faults


def main(briefs: list[Path]) -> int:
    passed = []
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        if browser is None:
            sys.exit("Chromium is not installed; run `playwright install chromium`.")
        os.environ["QUOTEPROOF_HOME"] = str(Path(scratch, "home"))
        with LiveServer(Path(scratch, "matters")) as server:
            for number, brief in enumerate(briefs):
                folder = server.folder / f"matter {number}"
                shutil.copytree(brief.parent / "sources", folder / "sources", copy_function=shutil.copyfile)
                passed += [measure(browser, server, brief, folder, profile) for profile in PROFILES]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main([Path(each) for each in sys.argv[1:]]) if sys.argv[1:] else __doc__)

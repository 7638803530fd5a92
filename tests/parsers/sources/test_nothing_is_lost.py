import random
from itertools import pairwise

import pytest

from engine.model.identity import Identity, Kind
from parsers.sources.known import read_as
from tests.parsers.sources.invented import CITE, prose

LINES = [
    "*101",
    "*102",
    "*102",
    "[*103]",
    "**7",
    "at *2.",
    "Page 900 F.4th 104",
    "[105]",
    "¶ 1",
    "¶ 2 It is.",
    "1. One.",
    "2. Two.",
    "Footnotes",
    "Syllabus",
    "Opinion",
    "ORDER",
    "SUMMARY",
    "Dissent",
    "PER CURIAM.",
    "West Headnotes",
    "All Citations",
    "End of Document",
    "§ 5. Duty",
    "(a) One.",
    "(1)(i) Two.",
    "(h) Three.",
    "Comment:",
    "[1] Rain is.",
    "It leaked.[1]",
    "1 Rain.",
    "Affirmed.",
    "QUILL, Circuit Judge:",
    "VANE, J., dissenting.",
    "I respectfully dissent.",
    prose(1, 2),
]
MARKUP = [
    "<p>{}</p>",
    "<p>{}<page-number>*101</page-number></p>",
    '<p><a class="page-label">*102</a>{}<sup>1</sup></p>',
    '<footnote label="1"><p>{}<page-number>*102</page-number></p></footnote>',
    '<opinion type="dissent"><p>{}</p></opinion>',
    '<section class="head-matter"><p><s>{}</s></p></section>',
]


@pytest.mark.parametrize("kind", [Kind.CASE, Kind.STATUTE, Kind.RECORD])
@pytest.mark.parametrize("markup", [["{}"], MARKUP], ids=["text", "html"])
def test_every_line_of_any_text_stands_in_exactly_one_stretch(kind, markup):
    draw = random.Random(7)
    for _ in range(60):
        lines = draw.choices(LINES, k=draw.randint(1, 25))
        source = read_as("\n".join(draw.choice(markup).format(line) for line in lines), Identity(kind, cites=(CITE,)))
        assert all(line in source.text for line in lines)
        edges = [(stretch.span.start, stretch.span.end) for stretch in source.stretches]
        assert [start for start, _ in edges] == [0, *(end for _, end in edges[:-1])]
        assert edges[-1][1] == len(source.text)
        assert all(before.span.end <= after.span.start for before, after in pairwise(source.marks))

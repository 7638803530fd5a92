import subprocess
import sys
import textwrap

import pytest

from quoteproof.reading.pdf_brief import paragraphs
from tests.builders import pdf

TEXT = (
    "The keeper took the goods in the spring and held them through the summer in a shed that had no roof to speak of, "
    "and when the owner came for them in the autumn there was nothing left that anyone would have wanted to buy."
)


def flowed(text, first=72, rest=72, width=100, step=24):
    return [(rest if at else first, step, line) for at, line in enumerate(textwrap.wrap(text, width))]


def sheet(*parts, number=None):
    top, lines = 720, []
    for left, step, text in (line for part in parts for line in part):
        top -= step
        lines.append((left, top, 11, text))
    return [*lines, (300, 40, 11, str(number))] if number else lines


def read(*sheets):
    return paragraphs(pdf(*sheets))


def body():
    return flowed(TEXT, first=108, width=93)


def test_a_block_that_reaches_the_right_margin_is_whole_and_the_next_paragraph_is_not_part_of_it():
    found = read(sheet(body(), flowed("The court said:", 108), flowed(TEXT, 108, 108, 92, 14), body()))
    assert [(each.text, each.block) for each in found[1:]] == [("The court said:", False), (TEXT, True), (TEXT, False)]


def test_a_page_that_is_all_quotation_takes_its_margins_from_the_others():
    long = TEXT.replace(" the ", " our ") + " " + TEXT.replace(" the ", " her ")
    lines = flowed(long, 108, 108, 80, 14)
    other = [sheet(flowed(TEXT.replace(" the ", f" {word} "), 108, width=93)) for word in ("a", "one", "that", "this")]
    found = read(*other[:2], sheet(body(), flowed("It said:", 108), lines[:2]), sheet(lines[2:]), *other[2:])
    assert [each.text for each in found if each.block] == [long]


def test_bullets_headings_and_hanging_paragraphs_are_whole_and_are_no_blocks():
    parts = [f"• {TEXT}", f"A. {TEXT}", f"12. {TEXT}"]
    found = read(
        sheet(body(), flowed(parts[0], 108, 120, 88), flowed(parts[1], 108, 126, 88), flowed(parts[2], 72, 108, 93))
    )
    assert [(each.text[2:], each.block) for each in found[1:]] == [(part[2:], False) for part in parts]


def test_a_note_with_a_hanging_indent_is_one_paragraph():
    note = [(90, 110 - 11 * at, 9, line) for at, line in enumerate(textwrap.wrap(TEXT, 115))]
    found = read([*sheet(body(), body()), (72, 125, 140), (72, 110, 9, "1"), *note])
    assert [(each.text.strip(), each.block) for each in found if each.note] == [(TEXT, False)]


def test_a_wrapped_entry_of_a_table_is_one_paragraph():
    dots = "." * 90
    entries = [
        ["Ames v. Bly,", f"900 F.4th 10 (2d Cir. 2024) {dots} 3, 4,", "7, 9"],
        [f"Cole v. Dunn, 901 F.4th 20 (2d Cir. 2024) {dots} passim"],
    ]
    lines = [(90 if at else 72, 14, line) for entry in entries for at, line in enumerate(entry)]
    found = read(sheet(flowed("TABLE OF AUTHORITIES", 230), flowed("Cases"), lines))
    assert [each.text for each in found if each.index] == [" ".join(entry) for entry in entries]


def test_a_paragraph_knows_the_printed_number_of_each_page_that_it_stands_on():
    lines = body()
    found = read(sheet(body(), lines[:1], number=7), sheet(lines[1:], number=8), sheet(flowed("So be it."), number=9))
    assert found[1].pages == ((0, "7"), (len(lines[0][2]) + 1, "8"))


def test_the_pdf_librarys_remarks_stay_off_the_terminal():
    script = (
        "import re\n"
        "from quoteproof.reading.pdf_brief import annotate\n"
        "from tests.builders import pdf\n"
        "if __name__ == '__main__':\n"
        "    annotate(re.sub(rb'startxref\\s+\\d+', b'startxref 12', pdf(['The keeper took the goods.'])), [])\n"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_name_that_is_broken_at_the_end_of_a_line_loses_its_hyphen():
    lines = [(72, 24, f"{TEXT[:80]} of Za-"), (72, 24, f"tovsky {TEXT[:72]} Court-"), (72, 24, "appointed keeper.")]
    text = " ".join(each.text for each in read(sheet(body(), lines)))
    assert "Zatovsky" in text and "Court-appointed" in text


def test_a_short_turn_stays_in_its_colloquy():
    turns = [f"The Court: {TEXT}", "Mr. Bly: Yes.", "The Court: Go on."]
    found = read(sheet(body(), flowed("It went thus:", 108), *(flowed(turn, 108, 108, 80) for turn in turns), body()))
    assert [each.text for each in found if each.block] == turns


def test_a_rule_and_a_notice_that_a_note_goes_on_do_not_part_a_paragraph():
    lines = body()
    first = sheet(body(), lines[:1], [(72, 24, "_" * 70), (72, 24, "(footnote continued)")])
    assert [each.text for each in read(first, sheet(lines[1:]))] == [TEXT, TEXT]


def pleading(word, note=(), size=11):
    """A sheet with numbered lines, and a note's lines beside the last of them."""
    numbers = [(50, 720 - 24 * at, 11, str(at + 1)) for at in range(28)]
    text = textwrap.wrap(f"{TEXT.replace('keeper', word)} " * 12, 100)[:23]
    text[5] = f"{text[5][:90]} so.1" if note and note[0].startswith("1") else text[5]
    lines = [(90, 720 - 24 * at, 11, line) for at, line in enumerate(text)]
    return [*numbers, *lines, *((90, 130 - 12 * at, size, line) for at, line in enumerate(note))]


@pytest.mark.parametrize(
    ("size", "below", "above"),
    [(9, [], []), (9, ["(continued…)"], ["(…continued)"]), (11, ["(continued…)"], ["(footnote 1 continued)"])],
)
def test_a_note_that_runs_over_a_page_of_pleading_paper_is_one_paragraph(size, below, above):
    note = "The ledger shows that nobody counted the crates on any day of that year, as its clerk has admitted. " * 4
    lines = textwrap.wrap(f"1 {note}", 1100 // size)
    first, second = pleading("porter", [*lines[:2], *below], size), pleading("clerk", [*above, *lines[2:]], size)
    found = read(pleading("keeper"), [*first, (90, 145, 144)], second, pleading("carter"))
    assert [each.text.strip() for each in found if each.note] == [note.strip()]


def test_a_footer_that_stands_in_the_margin_does_not_make_blocks_of_the_text():
    address = [(300, 60 - 10 * at, 8, line) for at, line in enumerate(["Quill Law", "Marsh Street", "Tarn", "Ohio"])]
    words = ("a", "one", "that", "this")
    sheets = [
        [*sheet(*[flowed(TEXT.replace(" the ", f" {word} "), 108, width=90)] * 7), *address, (40, 72, 11, footer)]
        for word, footer in zip(words, (f"Page {at} - MOTION TO DISMISS" for at in range(1, 5)), strict=True)
    ]
    assert [(each.block, each.text[:10]) for each in read(*sheets)] == [(False, "The keeper")] * 28


def test_a_word_in_capitals_that_is_broken_at_the_end_of_a_line_loses_its_hyphen():
    lines = [(72, 24, f"{TEXT[:80]} in THE DIC-"), (72, 24, f"TIONARY {TEXT[:72]} AFL-"), (72, 24, "CIO said so.")]
    text = " ".join(each.text for each in read(sheet(body(), lines)))
    assert "DICTIONARY" in text and "AFL-CIO" in text


def test_an_entry_with_room_for_only_three_leaders_is_an_entry_of_its_own():
    entries = ["Ames v. Bly, 900 F.4th 10 (2d Cir. 2024) ... 3, 4", f"Cole v. Dunn, 9 F.4th 2 (2021) {'.' * 60} 5"]
    found = read(sheet(flowed("TABLE OF AUTHORITIES", 230), flowed("Cases"), [(72, 14, line) for line in entries]))
    assert [each.text for each in found if each.index] == entries

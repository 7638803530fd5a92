"""Tests where PDFium is asked about a page's text, and that each answer goes to the right run."""

import random
import re

import pytest

from parsers.formats.pdf import extract
from parsers.formats.pdf.runs import token_starts
from tests.parsers.formats.pdf.drawn import drawn


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("", []),
        (" \r\n", []),
        ("  “Vane,” at 12.", ["“", "Vane,”", "at", "1", "2", "."]),
        ("held.* Société²†[3]", ["held.", "*", "Société²", "†[", "3", "]"]),
    ],
)
def test_a_token_is_a_word_with_its_punctuation_a_digit_or_some_signs(text, tokens):
    starts = token_starts(text)
    assert [text[start:end].rstrip() for start, end in zip(starts, [*starts[1:], None], strict=False)] == tokens


def test_tokens_begin_where_the_plain_pattern_says():
    pattern = re.compile(r"[^\W\d]+[^\s\w*†‡\[]*|\d|[^\s\w]+")
    chance = random.Random(1)
    for _ in range(2000):
        text = "".join(chance.choices("aZé_²7٣ \n\u00a0.,”§\ufffe*†[]?\x01\U0001d400", k=chance.randrange(14)))
        assert token_starts(text) == [found.start() for found in pattern.finditer(text)], text


def test_every_run_of_a_crowded_page_keeps_its_own_place_and_colour():
    def crowded(canvas):
        canvas.drawString(40, 770, "Gutter" + " " * 3 + "between", wordSpace=60)
        for at in range(1200):
            canvas.setFillGray(1 if at % 97 == 0 else 0)
            canvas.drawString(40 + 27 * (at % 20), 750 - 12 * (at // 20), "lost" if at % 97 == 0 else "seen")

    (sheet,) = extract.sheets(drawn(crowded))
    assert [line.text for line in sheet.lines[:2]] == ["Gutter", "between"]
    assert [len(line.text.split()) for line in sheet.lines[2:]] == [20] * 60
    assert [line.text[slice(*each.span)] for line in sheet.lines for each in line.suspects] == ["lost"] * 13


def test_fonts_are_told_apart_from_sheet_to_sheet():
    def set_in(font):
        def paint(canvas):
            canvas.setFont(font, 11)
            canvas.drawString(72, 700, "The keeper owes a duty.")

        return paint

    fonts = ["Times-Italic"] * 8 + ["Times-Roman"] * 8 + ["Times-Italic", "Times-Roman"] * 4
    sheets = extract.sheets(drawn(*map(set_in, fonts)))
    assert [bool(sheet.lines[0].italics) for sheet in sheets] == ["Italic" in font for font in fonts]

"""Tests the quick search for the places at which PDFium is asked about a page's text."""

import random
import re

import pytest

from parsers.formats.pdf.runs import token_starts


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

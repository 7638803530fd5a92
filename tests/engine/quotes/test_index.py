import random
import re

from engine.model.source import Source
from engine.quotes.index import SourceIndex


def test_letters_are_found_at_every_place_where_they_stand_whatever_their_length():
    chance = random.Random(7)
    for _ in range(300):
        text = "".join(chance.choices("ab", k=chance.choice([1, 31, 64, 65, 700])))
        start = chance.randrange(len(text))
        needle = text[start : start + chance.choice([1, 2, 3, 4, 9, 33, 70, 300])] + chance.choice(["", "a", "c"])
        index = SourceIndex(Source("s", "s.txt", "", text=text))
        places = [found.start() for found in re.finditer(f"(?={needle})", text)]
        assert list(index.find(needle.encode())) == places
        assert index.has(needle.encode()) is bool(places)

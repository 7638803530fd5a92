"""Times the reading of one paragraph with 300 citations and one with 3,000. A ratio near ten is linear.

python -m benchmarks.citations
"""

import time
from collections.abc import Callable

from engine.model.pack import Paragraph
from parsers.authorities.labels import built_in
from parsers.brief.citations.resolve import resolve
from parsers.brief.citations.scan import scan
from parsers.brief.citations.written import PlacedScan

SIZES = (300, 3000)


def party(number: int) -> str:
    """Returns an invented name that no other number has."""
    return "".join("bcdfghjklm"[int(digit)] + "a" for digit in str(number)).title()


def one_case(_: int) -> str:
    return "It is so. Penn v. Ames, 90 F.3d 5, 7 (1st Cir. 1996)."


def one_volume(at: int) -> str:
    """Returns by turns a new case in the same volume, and its short form."""
    first = at - at % 2 + 1
    return f"It is so. {party(first)}{', 90 F.3d at' if at % 2 else ' v. Ames, 90 F.3d'} {first}."


def every_kind(at: int) -> str:
    kinds = (
        f"Reyes Decl. ¶ {at}, ECF No. {at}.",
        f"42 U.S.C. § {at}.",
        f"Id. at {at}.",
        f"Ann {party(at)}, Ferry Law, 9 Harv. L. Rev. {at} (1999).",
        f"{party(abs(at - 1))}, supra, at {at}.",
        f"In {party(at)} v. Cole, it held so. {at} F.2d 5, 7.",
        f"See § {at}.",
        f"Memo {party(at)} at {at}.",
    )
    return f"It is so. {kinds[at % len(kinds)]}"


def seconds(sentence: Callable[[int], str], count: int) -> float:
    """Returns the processor time that scanning and resolving take."""
    text = " ".join(map(sentence, range(count)))
    started = time.process_time()
    resolve([Paragraph(text)], [PlacedScan(0, each) for each in scan(text, built_in())])
    return time.process_time() - started


def main() -> None:
    for sentence in (one_case, one_volume, every_kind):
        seconds(sentence, 16)  # loads the tables
        small, large = (seconds(sentence, count) for count in SIZES)
        print(f"{sentence.__name__}: {small:.2f} s and {large:.2f} s, a ratio of {large / small:.1f}")


if __name__ == "__main__":
    main()

"""Paragraph and section numbers that a document gives itself."""

import re
from collections.abc import Iterator, Sequence

from engine.model.source import PARAGRAPH, SECTION
from engine.model.values import Span
from parsers.document import Row, finished
from parsers.sources.chains import counting
from parsers.sources.stars import Turn

_PILCROW = re.compile(
    r"^(?:\[?\*+\d+\]? )*((?:[{\[]?(?:¶ ?|\*+P)|\{\W? ?(?=\d+\}))(\d{1,4})\.?[}\]]?)(?![\d,;)–-])", re.M
)
_PLAIN = re.compile(r"^[ \t]*((\d{1,4})\.)(?=\s+[^\sa-z]|[A-Z]|$)", re.M)
_HEADING = re.compile(
    r"\s*(?:(?:§+|Sec\.|SEC\.|Section|SECTION|Rule|RULE)\s*(?P<named>\d[\w-]*(?:\.\d[\w-]*)*)"
    r"|(?P<decimal>\d{1,3}(?:\.\d{1,3})+)|(?P<whole>\d{1,3})(?=\.))[.:]?(?=\s+[^\sa-z]|\s*$|\()"
)
_SUBSECTION = re.compile(r"\s*\((\d{1,3}[A-Z]?|[a-z]{1,5}|[A-Z]{1,4})\)")
_ROMAN = re.compile(r"[ivx]+", re.I)


def paragraphs(text: str, end: int, *, plain: bool) -> tuple[list[Span], list[Turn]]:
    """The labels and where they turn. `plain` allows `12.`, as pleadings number; an opinion needs `¶ 12`."""
    for pattern in (_PILCROW, _PLAIN)[: 1 + plain]:
        found = list(pattern.finditer(text, 0, end))
        weights = [1 if finished(text[max(0, m.start() - 17) : m.start()].rstrip()) else 0.7 for m in found]
        chain = [found[at] for at in counting([int(match[2]) for match in found], weights)]
        if len(chain) >= 2 or (chain and chain[0][2] == "1" and (plain or chain[0][1][0] in "{[")):
            turns = [Turn(match.start(), PARAGRAPH, str(int(match[2]))) for match in chain]
            afresh = next((m for m in found if m.start() > chain[-1].start() and m[2] == "1"), None)
            if afresh:
                turns.append(Turn(afresh.start(), PARAGRAPH, None))
            return [Span(*match.span(1)) for match in chain], turns
    return [], []


def sections(rows: Sequence[Row], starts: Sequence[int], own: str) -> Iterator[Turn]:
    """Sections and their subsections, as `4.2(a)(1)`. `own` is the section of a file that holds only one."""
    section, levels = own, list[tuple[str, str]]()
    if own:
        yield Turn(0, SECTION, own)
    for row, start in zip(rows, starts, strict=True):
        at = 0
        heading = _HEADING.match(row.text) if row.opens else None
        if heading and not (own and not heading["named"]):
            section, levels, at = heading["named"] or heading["decimal"] or heading["whole"], [], heading.end()
        while section and row.opens and (found := _SUBSECTION.match(row.text, at)):
            levels, at = _nested(levels, found[1]), found.end()
        if at:
            yield Turn(start, SECTION, section + "".join(f"({label})" for _, label in levels))


def _nested(levels: list[tuple[str, str]], label: str) -> list[tuple[str, str]]:
    """`(i)` after `(h)` is a letter, and otherwise a numeral."""
    kind = "digit" if label[0].isdigit() else "lower" if label.islower() else "upper"
    after_its_letter = len(label) == 1 and (kind, chr(ord(label) - 1)) in levels
    if _ROMAN.fullmatch(label) and not after_its_letter and (levels or len(label) > 1):
        kind += " roman"
    kinds = [each for each, _ in levels]
    return [*(levels[: kinds.index(kind)] if kind in kinds else levels), (kind, label)]

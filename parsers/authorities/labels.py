"""The labels by which a brief cites the record, and the keys that tie them to files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from engine.model.source import PAGE, STAMP, bates

_NUMBER = r"(?:No\.|#|Entry(?: No\.)?)? ?"
ECF = rf"(?:ECF|Dkt\.?|Docket|Doc\.|D\.E\.|D\.I\.|NYSCEF(?: Doc\.?)?) ?{_NUMBER}(?P<entry>\d{{1,5}}(?:[-–]\d{{1,3}})?)"
EXHIBIT = r"(?:Exh?\.|Exhibit) (?P<exhibit>[A-Z]{1,2}(?:-\d{1,3})?|\d{1,4})(?![\w:])"
_SAME_CODE = {"irc": "26usc", "treasreg": "26cfr", "temptreasreg": "26cfr", "far": "48cfr", "dfars": "48cfr"}


@dataclass(frozen=True, eq=False)
class Labels:
    titles: Mapping[str, str]
    """`Decl.` to the words that such a document has in its title, with `|` between alternatives."""
    stamps: Mapping[str, str]
    """`J.A.` to the title of a compilation whose pages bear that prefix; empty where only the stamp tells."""

    @cached_property
    def title_pattern(self) -> str:
        return _alternatives(self.titles)

    @cached_property
    def stamp_pattern(self) -> str:
        return _alternatives(self.stamps)

    def title_of(self, written: str) -> str:
        return next((title for label, title in self.titles.items() if _same(label, written)), "")

    def compilation_of(self, written: str) -> str:
        return next((title for label, title in self.stamps.items() if _same(label, written)), "")


def _alternatives(labels: Mapping[str, str]) -> str:
    """Longest first, and tolerant of either apostrophe and of a space after an inner stop."""
    ordered = sorted(labels, key=len, reverse=True)
    escaped = (re.sub("['’]", "['’]", re.sub(r"\\\.(?=\w)", r"\\.[ ]?", re.escape(label))) for label in ordered)
    return "|".join(escaped) or "(?!)"


def _same(label: str, written: str) -> bool:
    return re.sub(r"[\s'’]", "", label) == re.sub(r"[\s'’]", "", written)


def entry_key(number: str) -> str:
    return "ecf " + number.replace("–", "-").removesuffix("-0")


def exhibit_key(letter: str) -> str:
    return "exhibit " + letter.lower()


def title_key(title: str) -> str:
    return "title " + title.lower()


def code_key(code: str, section: str) -> str:
    """`code 42usc 1983` for any way of writing that code, and for any subsection."""
    letters = re.sub(r"[^a-z0-9]", "", code.lower().replace("ann.", ""))
    letters = _SAME_CODE.get(letters, letters)
    return f"code {re.sub('usc[as]$', 'usc', letters)} {whole_section(section).lower()}"


def whole_section(section: str) -> str:
    """`1983` for `1983(b)(1)`, and `1.401(k)-1` for `1.401(k)-1(a)`."""
    return re.sub(r"(?:\(\w*\))+$", "", section.replace("–", "-"))


def paginations(keys: tuple[str, ...]) -> tuple[str, ...]:
    """What a bare page number may mean in a record document that is cited by these keys."""
    stamped = tuple(key for key in keys if key.startswith(bates("")))
    return (*stamped, PAGE) if stamped else (PAGE, STAMP)

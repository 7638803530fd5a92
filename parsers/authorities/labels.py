"""Holds the labels by which a brief cites the record, and makes the keys that tie authorities to files."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import msgspec

from engine.model.source import PAGE, STAMP, bates
from parsers.authorities import tables

_SAME_CODE = {"irc": "26usc", "treasreg": "26cfr", "temptreasreg": "26cfr", "far": "48cfr", "dfars": "48cfr"}


class RecordForms(msgspec.Struct):
    """These are the tables of forms/record.toml."""

    paged_throughout: frozenset[str]
    volume_then_page: frozenset[str]
    titles: dict[str, str]
    stamps: dict[str, str]
    sides: dict[str, str]
    versions: dict[str, str]


@dataclass(frozen=True, eq=False)
class Labels:
    titles: Mapping[str, str]
    """`Decl.` to the words that such a document has in its title, with `|` between alternatives."""
    stamps: Mapping[str, str]
    """`J.A.` to the title of a compilation whose pages bear that prefix; empty where only the stamp tells."""

    @cached_property
    def digest(self) -> bytes:
        """Returns what tells these labels from any others."""
        return hashlib.sha256(msgspec.msgpack.encode((self.titles, self.stamps))).digest()

    @cached_property
    def _titles(self) -> dict[str, str]:
        return {_key(label): title for label, title in self.titles.items()}

    @cached_property
    def _stamps(self) -> dict[str, str]:
        return {_key(label): title for label, title in self.stamps.items()}

    def title_of(self, written: str) -> str:
        """Returns the title that a label stands for, or nothing if it is no label."""
        return self._titles.get(_key(written), "")

    def compilation_of(self, written: str) -> str:
        """Returns the title of the compilation that a prefix stands for, or nothing."""
        return self._stamps.get(_key(written), "")


@cache
def record_forms() -> RecordForms:
    """Returns the built-in tables."""
    return tables.forms("record", RecordForms)


@cache
def built_in() -> Labels:
    """Returns the labels that we know, without any that a firm has added."""
    return Labels(record_forms().titles, record_forms().stamps)


def any_of(labels: Iterable[str]) -> str:
    """Returns a pattern for the labels, longest first, that allows either apostrophe and any spacing after a stop."""
    escaped = (re.sub("['’]", "['’]", re.escape(label)) for label in sorted(labels, key=len, reverse=True))
    return "|".join(re.sub(r"\\\.(?:\\ )?(?=[A-Za-z])", r"\\.[ ]?", label) for label in escaped) or "(?!)"


def _key(label: str) -> str:
    return re.sub(r"[\s'’]", "", label)


def entry_key(number: str) -> str:
    return "ecf " + number.replace("–", "-").removesuffix("-0")


def exhibit_key(letter: str) -> str:
    return "exhibit " + letter.lower()


def title_key(title: str) -> str:
    return "title " + title.lower()


def code_key(code: str, section: str) -> str:
    """Returns `code 42usc 1983` for any way of writing that code, and for any subsection."""
    letters = re.sub(r"[^a-z0-9]", "", code.lower().replace("ann.", ""))
    letters = _SAME_CODE.get(letters, letters)
    return f"code {re.sub('usc[as]$', 'usc', letters)} {whole_section(section).lower()}"


def whole_section(section: str) -> str:
    """Returns `1983` for `1983(b)(1)`, and `1.401(k)-1` for `1.401(k)-1(a)`."""
    return re.sub(r"(?:\(\w*\))+$", "", section.replace("–", "-"))


def paginations(keys: tuple[str, ...]) -> tuple[str, ...]:
    """Returns what a bare page number may mean in a record document that is cited by these keys."""
    stamped = tuple(key for key in keys if key.startswith(bates("")))
    return (*stamped, PAGE) if stamped else (PAGE, STAMP)

"""Loads our own tables of citation forms, and those of reporters-db.

Its files are read directly, since importing it takes ten times as long.
"""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import msgspec

_T = TypeVar("_T")
_NOT_ALNUM = re.compile(r"[\W_]+")
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())
_CODE_TYPES = ("leg_statute", "admin_compilation", "municipal")
_PAGED_TYPES = ("leg_session", "admin_register")


class Edition(msgspec.Struct):
    start: str | None = None
    end: str | None = None


class Reporter(msgspec.Struct):
    name: str
    cite_type: str
    editions: dict[str, Edition]
    variations: dict[str, str]


class Serial(msgspec.Struct):
    """A serial is a journal, a code, a register or a run of session laws."""

    cite_type: str
    name: str
    variations: list[str]


@lru_cache(maxsize=1 << 12)
def squeezed(name: str) -> str:
    """Returns a name's letters and digits in lower case, which is how the tables are keyed."""
    return _NOT_ALNUM.sub("", name).lower()


def by_squeezed(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Returns meanings under their squeezed names. Ten thousand are squeezed far sooner together than one by one."""
    written, meanings = zip(*pairs, strict=True)
    names = "\n".join(written).encode().translate(None, _PUNCTUATION.replace(b"\n", b"")).decode().lower().split("\n")
    return dict(zip([name if name.isascii() else squeezed(name) for name in names], meanings, strict=True))


def forms(name: str, shape: type[_T]) -> _T:
    """Returns one of the tables in the `forms` folder."""
    text = Path(__file__).with_name("forms").joinpath(f"{name}.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), shape)


def _load(name: str, shape: type[_T]) -> _T:
    spec = find_spec("reporters_db")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("reporters-db is not installed; install Quoteproof again.", name="reporters_db")
    return msgspec.json.decode(Path(spec.origin).with_name("data").joinpath(f"{name}.json").read_bytes(), type=shape)


@cache
def reporters() -> list[Reporter]:
    return [entry for listed in _load("reporters", dict[str, list[Reporter]]).values() for entry in listed]


@cache
def states() -> dict[str, str]:
    """Returns each state's name under its abbreviation."""
    return _load("state_abbreviations", dict[str, str])


@cache
def journals() -> dict[str, str]:
    """Returns each journal's abbreviation under every squeezed way of writing it."""
    return _spellings(_load("journals", dict[str, list[Serial]]), ("journal",))


@cache
def codes() -> dict[str, str]:
    """Returns each code's abbreviation under every squeezed way of writing it."""
    return _spellings(_laws(), _CODE_TYPES)


@cache
def registers() -> dict[str, str]:
    """Returns the same for registers and session laws, which are cited by volume and page."""
    return _spellings(_laws(), _PAGED_TYPES)


@cache
def _laws() -> dict[str, list[Serial]]:
    return _load("laws", dict[str, list[Serial]])


def _spellings(listed: dict[str, list[Serial]], types: tuple[str, ...]) -> dict[str, str]:
    wanted = [(short, entry) for short, entries in listed.items() for entry in entries if entry.cite_type in types]
    others = ((written, short) for short, entry in wanted for written in (entry.name, *entry.variations))
    return by_squeezed(others) | by_squeezed((short, short) for short, _ in wanted)


@cache
def _abbreviations() -> frozenset[str]:
    return frozenset({*_load("case_name_abbreviations", dict[str, msgspec.Raw]), *states()})


@cache
def title_abbreviations() -> frozenset[str]:
    """Returns the shortened words in the names of journals, such as `Harv.` and `Intell.`, in lower case."""
    return frozenset(re.findall(r"[a-z]+\.", " ".join(set(journals().values())).lower()))


def is_abbreviation(word: str) -> bool:
    """Returns whether case names shorten some word so, as with `Constr.` and `Servs.`."""
    return word in _abbreviations() or word.removesuffix("s.") + "." in _abbreviations()

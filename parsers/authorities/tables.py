"""The tables of reporters-db. Its files are read directly, since importing it takes ten times as long."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import msgspec

_T = TypeVar("_T")


class Edition(msgspec.Struct):
    start: str | None = None
    end: str | None = None


class Reporter(msgspec.Struct):
    cite_type: str
    editions: dict[str, Edition]
    variations: dict[str, str]


def _load(name: str, shape: type[_T]) -> _T:
    spec = find_spec("reporters_db")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("reporters-db is not installed; install Quoteproof again.", name="reporters_db")
    return msgspec.json.decode(Path(spec.origin).with_name("data").joinpath(f"{name}.json").read_bytes(), type=shape)


@cache
def reporters() -> list[Reporter]:
    return [entry for listed in _load("reporters", dict[str, list[Reporter]]).values() for entry in listed]


@cache
def _abbreviations() -> frozenset[str]:
    shape = dict[str, msgspec.Raw]
    return frozenset({*_load("case_name_abbreviations", shape), *_load("state_abbreviations", shape)})


def is_abbreviation(word: str) -> bool:
    """Whether case names shorten some word so, as with `Constr.` and `Servs.`."""
    return word in _abbreviations() or word.removesuffix("s.") + "." in _abbreviations()

"""Says how long a source may be relied on before a person looks again, even if no change is seen."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from engine.model.identity import Kind
from engine.model.results import SourceResult
from parsers.errors import QuoteproofError
from quoteproof import settings

DAYS = {"agency-figures": 30, "agency-procedure": 90, "settled-law": 180}
_AGENCY_RULES = re.compile(r"cfr|c\.f\.r|\b(?:far|dfars)\b", re.I)


class Backstop(NamedTuple):
    volatility: str
    due: date


Choices = dict[str, str | date]


def chosen(folder: Path | None) -> Choices:
    """Returns what `[recheck]` in the settings says of each file: a class, or a date."""
    return dict(_choices(settings.section("recheck", dict[str, Any], folder), ""))


def backstop(source: SourceResult, signed: date, choices: Choices) -> Backstop:
    """Returns when a source is due. A date that had come before the signing gives way to the default class."""
    choice = next((choices[name] for name in names(source.path) if name in choices), None)
    if isinstance(choice, date) and choice > signed:
        return Backstop("set-date", choice)
    volatility = choice if isinstance(choice, str) else _default(source)
    return Backstop(volatility, signed + timedelta(DAYS[volatility]))


def names(path: str) -> tuple[str, ...]:
    """Returns what the settings may call a file."""
    file = PurePosixPath(_key(path))
    return str(file), file.name, file.stem


def _default(source: SourceResult) -> str:
    identity = source.identity
    rules = identity.kind is Kind.STATUTE and _AGENCY_RULES.search(" ".join([identity.name, *identity.labels]))
    return "agency-procedure" if rules or identity.kind is Kind.OTHER else "settled-law"


def _key(name: str) -> str:
    return name.strip().replace("\\", "/").casefold().removeprefix("sources/")


def _choices(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, str | date]]:
    for name, value in table.items():
        if isinstance(value, dict):  # TOML reads an unquoted `rates.pdf` as a table
            yield from _choices(value, f"{prefix}{name}.")
        else:
            yield _key(prefix + name), _choice(prefix + name, value)


def _choice(name: str, value: object) -> str | date:
    text = re.sub(r"[\s_]+", "-", str(value.date() if isinstance(value, datetime) else value).strip().lower())
    try:
        return text if text in DAYS else date.fromisoformat(text)
    except ValueError:
        raise QuoteproofError(
            f"{settings.NAME}: under [recheck], “{value}” for {name} is neither a class ({', '.join(DAYS)}) "
            "nor a date written as 2027-07-01; correct it and try again."
        ) from None

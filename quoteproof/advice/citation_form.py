"""Adds findings on citation form to results, as the settings direct."""

from collections import defaultdict
from pathlib import Path

import msgspec
from msgspec.structs import replace

from engine.form import RULES, STYLES, Flaw, check_form
from engine.model.pack import Pack
from engine.model.results import Finding, Results
from parsers.authorities import reporters
from parsers.errors import QuoteproofError
from quoteproof import settings

_EVERY_RULE = "all"
_AS_THE_BRIEF = "auto"


class _FormOptions(msgspec.Struct, forbid_unknown_fields=True):
    """These are the settings under `[form]`."""

    style: str = _AS_THE_BRIEF
    off: list[str] | str = ""


def flaws(folder: Path | None, pack: Pack, results: Results) -> list[Flaw]:
    """Returns the flaws of form. Raises `QuoteproofError` for a setting that names no rule or style."""
    options = settings.section("form", _FormOptions, folder)
    listed = options.off.split(",") if isinstance(options.off, str) else options.off
    off = {_known(name, [*RULES, _EVERY_RULE], "rule") for name in listed if name.strip()}
    styles = {style.name: style for style in STYLES}
    style = styles.get(_known(options.style, [_AS_THE_BRIEF, *styles], "style"))
    if _EVERY_RULE in off:
        return []
    return check_form(pack, results, reporters.years, style=style, off=off)


def add_findings(folder: Path | None, pack: Pack, results: Results) -> Results:
    """Returns the results with each flaw of form as a finding on its citation."""
    found: dict[str, list[Finding]] = defaultdict(list)
    for flaw in flaws(folder, pack, results):
        found[flaw.citation].append(replace(flaw.finding, also=flaw.others))
    citations = (replace(c, findings=(*c.findings, *found[c.id])) if c.id in found else c for c in results.citations)
    return replace(results, citations=tuple(citations))


def _known(name: str, choices: list[str], what: str) -> str:
    """Returns the choice that a setting names, however it is spaced or capitalised."""
    plain = "-".join(name.lower().replace("_", " ").split())
    if plain not in choices:
        raise QuoteproofError(f"{settings.NAME}: under [form], “{name}” is no {what}; use one of {', '.join(choices)}.")
    return plain

"""Checks citation form, by rules that need nothing but the brief and its folder."""

from collections.abc import Callable, Collection, Iterator

from msgspec.structs import replace

from engine.form import captions, plausibility, references, writing
from engine.form.draft import Draft, Flaw, Years
from engine.form.manuals import STYLES, Style
from engine.model.pack import Pack
from engine.model.results import Results

__all__ = ["RULES", "STYLES", "Flaw", "Style", "check_form"]

RULES: dict[str, Callable[[Draft], Iterator[Flaw]]] = {
    "court-year": writing.court_year,
    "reporter-form": writing.reporter_form,
    "court-ordinal": writing.court_ordinal,
    "id-form": writing.id_form,
    "quote-pinpoint": references.quote_pinpoint,
    "id-first": references.id_first,
    "short-form-first": references.short_form_first,
    "supra-case": references.supra_case,
    "cited-two-ways": references.cited_two_ways,
    "pin-range": plausibility.pin_range,
    "reporter-unknown": plausibility.reporter_unknown,
    "reporter-year": plausibility.reporter_year,
    "reporter-court": plausibility.reporter_court,
    "caption-mismatch": captions.caption_mismatch,
    "folder-mismatch": captions.folder_mismatch,
}
_LETTER_FOR_LETTER = frozenset(
    {"reporter-form", "id-form", "cited-two-ways", "pin-range", "reporter-unknown", "reporter-year", "short-form-first"}
)
"""These rules rest on single characters, so they are silent on a brief that a scan has misread."""


def check_form(
    pack: Pack, results: Results, years: Years, *, style: Style | None = None, off: Collection[str] = ()
) -> list[Flaw]:
    """Returns the flaws in reading order. A point that recurs is given once, and names its other citations.

    `years` gives a reporter's first and last year. With no `style`, the brief's own is followed.
    """
    draft = Draft(pack, results, years, style)
    points: dict[tuple[str, str], list[Flaw]] = {}
    for rule, find in RULES.items():
        for flaw in () if rule in off else find(draft):
            if rule in _LETTER_FOR_LETTER and draft.misread:  # asked only now, as it reads the whole brief
                break
            if draft.open_to_advice(draft.by_id[flaw.citation]):
                points.setdefault((rule, flaw.point or flaw.citation + flaw.message), []).append(flaw)
    flaws = [_once(rule, alike) for (rule, _), alike in points.items()]
    return sorted(flaws, key=lambda flaw: draft.order[flaw.citation])


def _once(rule: str, alike: list[Flaw]) -> Flaw:
    """Returns the first of some flaws that make one point, with a count of the rest."""
    first, *others = {flaw.citation: flaw for flaw in alike}.values()
    count = f" The same goes for {len(others)} more citation{'s' if len(others) > 1 else ''}." if others else ""
    return replace(first, rule=rule, message=first.message + count, others=tuple(flaw.citation for flaw in others))

"""Each module here describes one publisher as its `PROFILE`. To add a publisher, add a module."""

import pkgutil
import re
from collections.abc import Sequence
from functools import cache
from importlib import import_module

from parsers.document import Page, Row, is_prose
from parsers.formats.markup import Markup
from parsers.sources.profiles.profile import NEVER, Profile, compiled

__all__ = ["NEVER", "Profile", "compiled", "every", "furniture", "markup", "recognise"]

_OPENING_ROWS, _CLOSING_ROWS, _PAGES = 90, 8, 3
"""How much of a file is searched for a publisher's signs. Its text may mention any publisher."""
_LINE = 200
"""Characters of each row that are searched."""


@cache
def every() -> tuple[Profile, ...]:
    """Returns the profiles, in the order of their modules' names."""
    names = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.name != "profile")
    return tuple(import_module(f"{__name__}.{name}").PROFILE for name in names)


def recognise(rows: Sequence[Row], pages: Sequence[Page]) -> Profile:
    """Returns the profile of which a document shows the most signs, or a blank one."""
    edges = (*rows[:_OPENING_ROWS], *rows[_OPENING_ROWS:][-_CLOSING_ROWS:])
    lines = [row.text[:_LINE] for row in edges if row.note is None and not is_prose(row.text[:_LINE])]
    text = "\n".join([*lines, *(line for page in pages[:_PAGES] for line in page.furniture)])
    shown = {profile.name: len({sign[0] for sign in compiled(profile.signs).finditer(text)}) for profile in every()}
    best = max(every(), key=lambda profile: shown[profile.name])
    if shown[best.name]:
        return best
    selectors = {row.container.selector for row in edges if row.container}
    return next((profile for profile in every() if selectors & profile.markup.keys()), Profile())


@cache
def markup() -> Markup:
    """Returns the roles of every publisher's elements."""
    return {selector: role for profile in every() for selector, role in profile.markup.items()}


def furniture() -> re.Pattern[str]:
    """Returns the pattern of every publisher's running heads and footers."""
    return compiled("|".join(profile.furniture for profile in every() if profile.furniture != NEVER))

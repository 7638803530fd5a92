"""Picks out the parentheticals that bear on other citations: one that coins a name, and one that names a judge."""

import re
from functools import lru_cache

_ALIAS = re.compile(
    r"(?:(?i:here(?:in)?after),? (?:the )?[“\"]?(.{2,80}?)"
    r"|(?:the (?=[“\"]))?[“\"]?((?:(?<=[“\"])\d{4} )?[A-Z][\w.'’&-]*(?: [\w.'’&-]+){0,3}?))[”\"]?"
)


@lru_cache(maxsize=1 << 13)
def alias_in(parenthetical: str) -> str:
    """Returns the short name that it gives to its authority, in lower case, or nothing."""
    alias = _ALIAS.fullmatch(parenthetical)
    return (alias[1] or alias[2]).lower() if alias else ""


def names_a_judge(parenthetical: str) -> bool:
    """Tells whether it says whose opinion is cited."""
    return "J.," in parenthetical or "opinion of" in parenthetical

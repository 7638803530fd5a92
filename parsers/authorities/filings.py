"""Reads whose paper a filing is, and which version, from the words of a citation, a heading or a file's name."""

import re
from collections.abc import Sequence
from functools import cache

from engine.model.cited import Filing, Side
from parsers.authorities.labels import Labels, record_forms
from parsers.authorities.prose import arabic
from parsers.authorities.tables import squeezed

VOLUME = r"(?i:vol(?:ume|s?\.?)) ?(?P<volume>\d{1,3}|[IVXL]{1,6})\b"
_WORD = re.compile(r"United States|UNITED STATES|U\. ?S\.|[^\W_]+(?:['’][A-Za-z]+)?\.?(?:['’][sS]?)?")
_POSSESSIVE = re.compile(r"\.?['’][sS]?$")
_ABOUT_ANOTHER = re.compile(r"(?i)\b(?:in supp|(?:(?<=opposition )|(?<=response )|(?<=reply ))to|re:)")
_NO_NAME = """of the for by and on in to a an as at vol volume no ca merits curiae first trial expert tr videotaped
oral et al brief br cert writ certiorari dr mr ms mrs"""
_NO_NAMES = frozenset(_NO_NAME.split())
_NAMED_FOR_A_PERSON = frozenset({"declaration", "affidavit", "affirmation", "deposition", "testimony", "certification"})


@cache
def _meanings(table: str) -> dict[str, str]:
    listed = record_forms().sides if table == "sides" else record_forms().versions
    return {squeezed(written): meant for meant, ways in listed.items() for written in ways.split("|")}


def _key(word: str) -> str:
    return squeezed(_POSSESSIVE.sub("", word))


def qualifies(word: str) -> bool:
    """Returns whether a word says whose paper it is or which version, as `Def.'s` and `Am.` do."""
    return _key(word) in _meanings("sides") or _key(word) in _meanings("versions")


def qualified(titles: Sequence[str], words: str) -> Filing:
    """Returns a filing of this title, with the side, versions and person that the words around its label give."""
    own = {word for title in titles[:1] for word in title.split()}
    sides, versions, who = [], set(), []
    for word in [*_WORD.findall(words), *sorted(own)]:
        key = _key(word)
        if key in _meanings("sides"):
            sides.append(Side(_meanings("sides")[key]))
        elif key in _meanings("versions"):
            versions.add(_meanings("versions")[key])
        elif word[0].isupper() and key not in _NO_NAMES and key.removesuffix("s") not in own and key not in own:
            who.append(_POSSESSIVE.sub("", word))
    # "Brief for the United States as Amicus Curiae", "Defendant-Appellant's Brief": the role in this court tells most.
    rank = {Side.AMICUS: 0, Side.GOVERNMENT: 2, Side.PLAINTIFF: 2, Side.DEFENDANT: 2}
    side = min(sides, key=lambda each: rank.get(each, 1), default=None)
    return Filing(tuple(titles), who=" ".join(who), side=side, versions=tuple(sorted(versions)))


def titled(heading: str, labels: Labels) -> Filing | None:
    """Returns the filing that a title in words describes, or None if it has no word for a kind of document."""
    own = _ABOUT_ANOTHER.split(heading)[0]
    spelled = [labels.title_of(word.title()) or labels.title_of(word) or _key(word) for word in _WORD.findall(own)]
    words = [word.removesuffix("s") for each in spelled for word in each.partition("|")[0].split()]
    options = {option for title in (*labels.titles.values(), *labels.stamps.values()) for option in title.split("|")}
    fitting = [
        (-len(wanted), wanted[0] in _meanings("versions"), min(map(words.index, wanted)), option)
        for option in options
        if (wanted := [word.removesuffix("s") for word in option.split()])
        and set(wanted) <= set(words)
        and not (len(wanted) > 1 and "brief" in wanted and wanted[0] in _meanings("sides"))
    ]
    if not fitting:
        return None
    title = min(fitting)[-1]
    volume = re.search(VOLUME, heading)
    rest = " ".join(word for word in _WORD.findall(re.sub(VOLUME, "", own)) if _beside(word, title, labels))
    filing = qualified([title], rest)
    return Filing(
        filing.titles,
        volume=arabic(volume["volume"]) if volume else "",
        who=filing.who if title in _NAMED_FOR_A_PERSON or filing.side is Side.AMICUS else "",
        side=filing.side,
        versions=filing.versions,
    )


def _beside(word: str, title: str, labels: Labels) -> bool:
    """Returns whether a word is anything but the title's own label."""
    return not set(labels.title_of(word.title()).split("|")) & {title}

"""Finds the codes and sections that a document sets out, as against those that it merely cites."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.model.cited import FEDERAL, Provision
from engine.model.identity import About, Clue, Where
from parsers.authorities import provisions
from parsers.document import finished
from parsers.sources.clues.front import Front, plain

_HEADING_LINES = 16
_NAME_LINES = 4
"""A cover may spread a code's name over this many lines."""
_PUBLISHER = re.compile(
    r"(?i)^(?:(?:west|vernon|mckinney|purdon|deering|baldwin|page|burns)['’]s? |ABA |the "
    r"|universal citation: |\d{4} (?=[A-Z])|\((?=\d+ ILCS ))+"
)
_INITIALS = re.compile(r"(?<=CODE) - .*| \([A-Z]{3}\) CHAPTER .*")
"""California and New York put a code's initials after its name."""
_CODE_NAME = re.compile(r"(?i)(?=.*\b(?:code|rules|statutes|laws|constitution|regulations)\b)[a-z .,&'’]{8,90}")
_FEDERAL_TITLE = re.compile(r"(?i)\btitle (\d{1,2})(?: ?[—–]\s?|-)[A-Z]")
_REGULATIONS = re.compile(r"\b(\d{1,2}) C\.? ?F\.? ?R\.? (?:Ch\.|Parts?\b|Subtitle)")
_DIVISION = re.compile(r"(?i)(?:title|chapter) (\d{1,4}[A-Z]?)\b(?![.-]\d)")
_NUMBERED = re.compile(r"(\d+[A-Z]?(?:[.:-]\d+[A-Za-z]?)+|\d{3,5}(?=\.(?: \(a\)|$)))(?:\.? +[A-Z]|\. \(a\)|\.$)")
_NUMBER_ALONE = re.compile(r"\d+[A-Z]?(?:[.:-]\d+[A-Za-z]?)+")
_APPENDED = re.compile(
    r"(?i)(?:(?:statutory|regulatory|constitutional|and|pertinent|relevant),? )*(?:addendum|appendix"
    r"|provisions)\b.{0,40}"
)
_ITEM = re.compile(r"(?:\d{1,2}|[A-Z])\.\s+")
_SETS_OUT = re.compile(r"(?:\(\w+\)|[ ,–-]|and|\(\d{4}[^)]*\))*(?:provide[sd]|states|reads)\b.{0,40}:$")


def named(front: Front) -> Iterator[Clue]:
    """Yields the code, and any section, that the heading or the running heads name."""
    top = front.lines[:_HEADING_LINES]
    # A section's heading may read as prose, under a running head or the number of its chapter.
    divided = any(is_a_division(line.text) for line in top)
    headed = top if divided else top[:2]
    lines = [
        line for line in top if not line.prose or line is top[0] or (line in headed and _NUMBERED.match(line.text))
    ]
    found = [
        Clue(About.PROVISION, written, Where.HEADING, line.sheet, provision=provision)
        for at, line in enumerate(lines)
        if at == 0 or not (above := front.lines[front.lines.index(line) - 1]).prose or finished(above.text)
        for written, provision in _in_line(line.text, [each.text for each in lines[at + 1 : at + _NAME_LINES]])
    ]
    # Under its chapter's number, a section's may stand alone, with its title on the next line.
    found += [
        Clue(About.PROVISION, f"§ {line.text}", Where.HEADING, line.sheet, provision=Provision(section=line.text))
        for line, title, text in zip(top, top[1:], top[2:], strict=False)
        if divided and _NUMBER_ALONE.fullmatch(line.text) and title.text[0].isupper() and text.prose
    ]
    heads = [head for head, _ in front.heads.most_common(12)]
    found += [
        Clue(About.PROVISION, written, Where.RUNNING_HEAD, provision=provision)
        for head in heads
        for cell in head.split("\t")
        for written, provision in _in_line(cell, [])
        if provision.code not in ("", "rule")
    ]
    tops = [*heads, *(line.text for line in lines)]
    if not any(clue.provision and clue.provision.jurisdiction not in ("", FEDERAL) for clue in found):
        found += _federal_titles(tops, sectioned=any("§" in text for text in tops))
    if found and not any(clue.provision and clue.provision.code for clue in found):
        found += _within_a_line([*tops, *(text for page in front.pages[:2] for text in page.footers)])
    yield from found
    # "Delaware Code", then "Title 6": the title is on a line of its own.
    code = next((clue for clue in found if clue.provision and clue.provision.code and not clue.provision.section), None)
    if code and code.provision and not any(clue.provision and clue.provision.title for clue in found):
        for division in filter(None, (_DIVISION.match(line.text) for line in lines)):
            yield replace(
                code, text=f"{code.text}, {division[0]}", provision=replace(code.provision, title=division[1])
            )


def is_a_division(text: str) -> bool:
    """Returns whether a line gives the number of a title, a chapter or an act."""
    return bool(re.match(r"(?i:title|chapter|division) \d|Act \d+ of \d{4}$", text))


def _in_line(text: str, following: list[str]) -> Iterator[tuple[str, Provision]]:
    text = _INITIALS.sub("", _PUBLISHER.sub("", text.replace("\t", " ")))
    mention = next(provisions.find(text[:160]), None)
    if mention and mention.start == 0 and mention.authority.provision and "...." not in text:
        yield mention.authority.name, mention.authority.provision
    elif numbered := _NUMBERED.match(text):
        yield f"§ {numbered[1]}", Provision(section=numbered[1])
    else:
        names = (" ".join([text, *following[:count]]) for count in range(len(following), -1, -1))
        coded = ((name, provisions.code_of(name)) for name in names if _CODE_NAME.fullmatch(name))
        yield from ((name, code) for name, code in coded if code and (code.jurisdiction or " " in code.code))


def _within_a_line(texts: list[str]) -> list[Clue]:
    """Returns the first state's code that is named among other words, as in "Updated 2023-24 Wis. Stats."."""
    for text in texts:
        for name in re.findall(r"(?:[A-Z][A-Za-z.]+ ){1,5}(?:Code|Laws|Stat(?:s?\.|utes))", text[:200]):
            words = name.split()
            for code in filter(None, (provisions.code_of(" ".join(words[at:])) for at in range(len(words) - 1))):
                if code.jurisdiction not in ("", FEDERAL):
                    return [Clue(About.PROVISION, name, Where.HEADING, provision=code)]
    return []


def _federal_titles(tops: list[str], *, sectioned: bool) -> list[Clue]:
    """Returns the title of the C.F.R. or the U.S. Code, whose official pages give the title and not the code."""
    titles = {("cfr", found[1]) for found in map(_REGULATIONS.search, tops) if found}
    regulations = bool(titles) or any(re.search(r"(?i)code of federal reg|\beCFR\b", text) for text in tops)
    if sectioned and not titles:
        titles = {("cfr" if regulations else "usc", found[1]) for found in map(_FEDERAL_TITLE.search, tops) if found}
    return [
        Clue(
            About.PROVISION,
            f"{title} {'.'.join(code.upper())}.",
            Where.HEADING,
            provision=Provision(code, FEDERAL, title),
        )
        for code, title in sorted(titles)
    ]


def appended(front: Front) -> Iterator[Clue]:
    """Yields each provision that is printed under its own citation, in an appendix or after another."""
    rows = front.rows
    opens = next(
        (at for at, row in enumerate(rows) if len(row.text) < 90 and _APPENDED.fullmatch(row.text.strip())), None
    )
    listing = next(_in_line(front.lines[0].text, []), None) if front.lines else None
    for at in range(0 if listing else len(rows) if opens is None else opens, len(rows)):
        row = rows[at]
        if (
            not row.opens
            or len(row.text) > 160
            or not re.search(r"§|[A-Z]\. ?\d|Const|Order \d", row.text)
            or "...." in row.text
        ):
            continue
        text = plain(row.text).replace("\t", " ")
        text = text[item.end() :] if (item := _ITEM.match(text)) and not re.match(r"[A-Z]\. ?[A-Z]\.", text) else text
        mention = next(provisions.find(text), None)
        provision = mention.authority.provision if mention and mention.start == 0 else None
        if mention and provision and provision.code and (provision.section or provision.title):
            rest = text[mention.end :].strip()
            wrapped = f"{rest} {rows[at + 1].text.strip()}" if at + 1 < len(rows) else rest
            headed = (
                rest in ("", ":") or re.match(r"[.:—–-] ?[A-Z][a-z]" if provision.section else r", [A-Z][a-z]", rest)
            ) and (at == 0 or row.page is not rows[at - 1].page or _ends(rows[at - 1].text))
            if headed or _SETS_OUT.match(rest) or _SETS_OUT.match(wrapped):
                yield Clue(About.PROVISION, mention.authority.name, Where.TEXT, row.page.sheet, provision=provision)


def _ends(text: str) -> bool:
    return finished(text) or text.isupper() or not any(map(str.isalpha, text))

"""Finds sections of codes, rules, articles of constitutions, public laws and executive orders in any text.

The shape is a code's name and a chain of divisions, in either order: `Del. Code Ann. tit. 6, § 220`,
`§ 90.403, Fla. Stat.`, `Rule 4(e) of the Federal Rules of Civil Procedure`. Either may stand without the other.
"""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.model.cited import FEDERAL, Provision
from engine.model.identity import Kind
from engine.model.pack import Authority, Form
from parsers.authorities import codes
from parsers.authorities.codes import WORD, code_of
from parsers.authorities.labels import code_key, whole_section
from parsers.authorities.mention import Mention, Pinning
from parsers.authorities.patterns import Deferred
from parsers.authorities.prose import arabic
from parsers.authorities.tables import squeezed

__all__ = ["CLAUSE", "SECTION_NUMBER", "as_rule", "at_section", "begins", "code_of", "find"]

# New York letters an added section with one letter, which may be doubled or trebled, as in 399-ddd.
_LETTERED = "|".join(f"{letter}{{1,3}}" for letter in ascii_lowercase)
# A Treasury regulation may have brackets within its number, as in 1.401(k)-1(a).
SECTION_NUMBER = (
    r"(?:\d+\.\d+[A-Z]?(?:\(\w{1,3}\))+[-–]\d+T?|\d[\dA-Za-z]*(?:[.:/–-]\d[\dA-Za-z]*)*"
    rf"(?:-(?:{_LETTERED})\b)?)"
    r"(?:\([\dA-Za-z]{1,4}\))*"
)
_SIGNS = {
    "title": r"tit\.|title",
    "chapter": r"(?:ch|chap|(?-i:c))\.|chapter",
    "part": r"(?:sub)?(?:pts?\.|part)|subch\.",
    "article": r"arts?\b\.?|articles?",
    "amendment": r"amends?\.|amdts?\.|amendment",
    "section": r"§ ?§?|(?:secs?|(?<![\w.'’])(?-i:ss?))\.|sections?",
    "rule": r"rules?|(?-i:r\.)",
}
_DIVISION = re.compile(
    rf",? ?(?i:{'|'.join(f'(?P<{name}>{sign})' for name, sign in _SIGNS.items())}) {{0,2}}"
    rf"(?P<number>{SECTION_NUMBER}|[IVXL]{{1,6}}\b)"
)
_ANCHOR = re.compile(r"§|\b[A-Za-z]++(?=\.?,? {0,2}\d|\.? [IVXL]{1,6}\b)")
_UNSIGNED = re.compile(rf"\.?(?: \d{{4}} Supp\.| No\.)? {{0,2}}(?P<number>{SECTION_NUMBER})(?![\w%]|,\d{{3}})")
_EDITION = re.compile(
    r"(?: ?\((?:\d{4}|Rev\.)[^()]{0,30}\)|(?: ?Supp\.| of)? ?(?:1[789]|20)\d\d(?: Supp\.)?| at(?= $))?,? {0,2}$"
)
_YEAR_THEN_SIGN = re.compile(r"\.? ?(?:19|20)\d\d,? ?(?:§|[Ss]ection)")
_TITLE_BEFORE = re.compile(r"(?<![\w.,§$/–-])(?:(?i:title) )?(\d{1,3}(?:-?[A-Z])?),? ?$")
_CIRCUIT = Deferred(r"\b(\d\d?)(?:st|n?d|rd|th) Cir$", "Cir")
_THEN_THE_CODE = Deferred(
    r"(?: ?\(\w{1,4}\))*(?:, (?:cl\.|clause|subdivision|subd\.) ?\(?\w{1,3}\)?,?)?(?P<joint>, | (?i:of) (?:(?i:the) )?)"
    r"(?:(?i:title|chapter) (?P<title>\d{1,3}[A-Z]?)(?:, | of the ))?"
)
_NOTE = re.compile(r",? \(?note\b(?! \d| that)\)?")
CLAUSE = re.compile(r",? (?i:(?:cl\.|clause) ?\d\d?|cls\. ?\d\d?(?:(?:, |[-–]| & | and )\d\d?\b(?! [A-Z]))*)")
_PREAMBLE = Deferred(r"U\. ?S\. Const\.,? (?:pmbl\.|[Pp]reamble)", "Const")
_NUMBERED_LAW = Deferred(
    r"(?:(?:§ ?|\b[Ss]ection )(?P<section>\d{1,4}[a-z]?(?:\(\w{1,4}\))*) of )?"
    r"\b(?:(?P<law>(?i:pub(?:\.|lic) ?l(?:\.|aw\.?)|P\. ?L\.))|(?i:exec(?:\.|utive) order)|E\.? ?O\.?"
    r"|(?P<ordinance>Ordinance|Ord\.(?= No))) ?(?i:no\. ?)?"
    r"(?P<number>(?(law)\d{2,3}[-–]\d{1,4}|(?:(?P<local>(?:[A-Z]{1,2}-)?\d+(?:[-–.]\d+)+|[A-Z]{1,2}-\d+)"
    r"|\d{1,3},?\d{3}|(?(ordinance)\d+|(?!)))))\b(?:,? (?i:div\.|tit\.|title|subtit\.) \w{1,6})*",
    "Pub",
    "PUB",
    "P.",
    "Exec",
    "EXEC",
    "EO",
    "E.O",
    "Ord",
)
_ACRONYM = re.compile(r"[A-Z]{3,7}")
_LONGEST_NAME = 110
_SHORT_SIGNS = {"title": "tit.", "chapter": "ch.", "part": "pt.", "article": "art.", "amendment": "amend."}


class _Division(NamedTuple):
    sign: str
    number: str
    start: int
    """Where its pin would begin: at a section sign, or else at the number."""
    end: int


class _Named(Struct, frozen=True):
    code: Provision
    start: int
    end: int
    words: tuple[str, ...]


def find(text: str) -> Iterator[Mention]:
    """Yields every provision that the text names, in order. One that names no code is tentative."""
    laws = [_numbered_law(text, match) for match in _NUMBERED_LAW.finditer(text)]
    laws += [
        Mention(*match.span(), _authority(Provision("const", FEDERAL, "pmbl."), match[0], ""))
        for match in _PREAMBLE.finditer(text)
    ]
    laws.sort(key=lambda law: -law.start)
    done = 0
    for anchor in _ANCHOR.finditer(text):
        while laws and laws[-1].start <= anchor.start():
            done = max(done, laws[-1].end)
            yield laws.pop()
        if anchor.start() >= done and (mention := _at(text, anchor, done)):
            done = mention.end
            yield mention
    yield from reversed(laws)


def begins(words: str) -> bool:
    """Returns whether words begin with a division of a code, as "Section 4" and "Art. II" do."""
    return bool(_DIVISION.match(words))


def at_section(authority: Authority, section: str) -> Authority:
    """Returns another section of the same code, as `Id. § 1988` means after `42 U.S.C. § 1983`."""
    provision = authority.provision or Provision()
    number = whole_section(section.removesuffix(" note"))
    lead = authority.name.removesuffix(" note").removesuffix(provision.section)
    code, sign = re.split(r",? ?(§|art\.|\brule|) ?$", lead)[:2]
    divided = bool(provision.title and re.search(r"\. [\dIVXL][\w-]*$", code))
    changed = replace(provision, section=number, part="", note=section.endswith(" note"))
    return replace(_authority(changed, code, sign if provision.section else "§", comma=divided), year=authority.year)


def as_rule(written: str, number: str) -> tuple[Authority, list[str]] | None:
    """Returns the rule that a record citation such as `ER 404` could be instead, and the states where it would be."""
    reading = codes.vocabulary().two_readings.get(written)
    code = code_of(reading.code) if reading and re.fullmatch(reading.number, number) else None
    return (_authority(replace(code, section=number), written, ""), reading.states) if reading and code else None


def _at(text: str, anchor: re.Match[str], floor: int) -> Mention | None:
    word = anchor[0].lower()
    unsigned = _UNSIGNED.match(text, anchor.end())
    if unsigned and (rule := _two_readings(text, anchor, unsigned)):
        return rule
    if unsigned and word in codes.vocabulary().last_words and not _YEAR_THEN_SIGN.match(text, anchor.end()):
        name = _name_before(text, anchor.end() + text.startswith(".", anchor.end()), floor, signed=False)
        if name and _needs_no_sign(text, name, unsigned["number"]):
            return _mention(text, name, [_Division("", unsigned["number"], *unsigned.span("number"))], name.start)
    chain = _chain(text, anchor.start())
    if not chain:
        return None
    edition = _EDITION.search(text, max(floor, anchor.start() - 50), anchor.start())
    name = _name_before(text, edition.start() if edition else anchor.start(), floor, signed=True)
    if name and text.startswith(" of ", name.end):  # the year is part of an act's name
        name = _Named(name.code, name.start, name.end + len(" of 1928"), name.words)
    if name and chain[0].sign == "article" and name.words[-1] == "Law" and not name.code.jurisdiction:
        name = None  # a heading, such as "Applicable Law"
    if name and (chain[0].sign != "rule" or {"rule", "code"} & set(name.code.code.split())):
        return _mention(text, name, chain, name.start)
    if name := _name_after(text, chain[-1].end):
        return _mention(text, name, chain, anchor.start())
    return _codeless(text, anchor, chain)


def _two_readings(text: str, anchor: re.Match[str], unsigned: re.Match[str]) -> Mention | None:
    """Reads `ER 404(b)`, whose subsection shows that it is no page of the record."""
    number = unsigned["number"]
    written = text[anchor.start() : unsigned.start("number")].strip()
    rule = as_rule(written, whole_section(number)) if number.endswith(")") else None
    longer = _name_before(text, anchor.end() + 1, 0, signed=False) if rule and written.endswith(".") else None
    if rule is None or (longer and len(longer.words) > 1):
        return None
    return Mention(anchor.start(), unsigned.end(), rule[0], Pinning.SECTIONS, pin_at=unsigned.start("number"))


def _chain(text: str, at: int) -> list[_Division]:
    """Reads divisions down to a section, as in `tit. 6, ch. 2, § 220`."""
    chain: list[_Division] = []
    while match := _DIVISION.match(text, at):
        sign = next(name for name in _SIGNS if match[name])
        if any(sign == earlier.sign for earlier in chain) or (sign == "rule" and chain):
            break
        start = match.start(sign) if match[sign].startswith("§") else match.start("number")
        chain.append(_Division(sign, match["number"], start, at := match.end()))
        if sign in ("section", "rule"):
            break
    return chain


def _name_before(text: str, end: int, floor: int, *, signed: bool) -> _Named | None:
    found: list[re.Match[str]] = []
    for match in reversed(list(WORD.finditer(text, max(floor, end - _LONGEST_NAME), end))):
        gap = text[match.end() : found[0].start() if found else end]
        # Maryland and California put a comma inside the name: "Md. Code Ann., Crim. Law".
        if gap.strip(" -") and not (found and gap == ", " and squeezed(match[0]) in ("ann", "code")):
            break
        found.insert(0, match)
    name = _longest([found[first:] for first in range(len(found))], freely=signed)
    if name is None and signed and found and _ACRONYM.fullmatch(found[-1][0]) and text[end : end + 2] == " §":
        if (len(found) > 1 and found[-2][0].isupper()) or text.endswith(": ", 0, found[-1].start()):
            return None  # the last word of a title in capitals
        return _Named(Provision(found[-1][0].lower()), *found[-1].span(), (found[-1][0],))
    if name is None or (signed and name.words[-1].endswith(".") and _ends_sentence(text, name)):
        return None
    if circuit := _CIRCUIT.search(text, max(floor, name.start - 5), name.start + 3):
        return _Named(replace(name.code, title=circuit[1]), circuit.start(), name.end, name.words)
    title = _TITLE_BEFORE.search(text, max(floor, name.start - 12), name.start)
    if title and codes.takes_a_title(name.words):
        return _Named(replace(name.code, title=title[1]), title.start(), name.end, name.words)
    return name


def _ends_sentence(text: str, name: _Named) -> bool:
    """Returns whether the name's stop parts it from what follows, as in "… the Penal Code. Section 4 says"."""
    last = squeezed(name.words[-1])
    return len(last) > 2 and last in codes.vocabulary().whole_words and "§" not in text[name.end : name.end + 2]


def _name_after(text: str, at: int) -> _Named | None:
    joint = _THEN_THE_CODE.match(text, at)
    found: list[re.Match[str]] = []
    for match in WORD.finditer(text, joint.end(), joint.end() + _LONGEST_NAME) if joint else ():
        if joint is None or text[found[-1].end() if found else joint.end() : match.start()].strip():
            break
        found.append(match)
    spelled = bool(joint and joint["joint"] != ", ")
    name = _longest([found[:count] for count in range(len(found), 0, -1)], freely=spelled)
    if (
        joint is None
        or name is None
        or (not spelled and re.match(r",? ?(?:§|\d{1,3}\b|art|ch)", text[name.end : name.end + 8]))
    ):
        return None  # what follows the comma is the next citation
    whole = name.words[-1].endswith(".") and squeezed(name.words[-1]) in codes.vocabulary().whole_words
    code = replace(name.code, title=joint["title"]) if joint["title"] else name.code
    return _Named(code, name.start, name.end - whole, name.words)


def _longest(choices: list[list[re.Match[str]]], *, freely: bool) -> _Named | None:
    """Returns the first choice that is a code's name. Words in no table count only where the name needs them."""

    def first(*, freely: bool) -> _Named | None:
        for choice in choices:
            words = tuple(match[0] for match in choice)
            if code := codes.named(words, freely=freely):
                return _Named(code, choice[0].start(), choice[-1].end(), words)
        return None

    strict = first(freely=False)
    free = first(freely=True) if freely else None
    vague = strict is None or " " not in strict.code.code or "act" in strict.code.code.split()
    listed = strict is not None and bool(strict.code.jurisdiction)
    return free if free and not listed and (vague or free.code.jurisdiction) else strict


def _needs_no_sign(text: str, name: _Named, number: str) -> bool:
    """Returns whether a number straight after this name is a section, and not a page or a year."""
    if codes.takes_a_title(name.words):
        return bool(name.code.title) or name.code.jurisdiction == FEDERAL
    words = set(name.code.code.split())
    if re.fullmatch(r"(?:1[789]|20)\d\d", number) and "rule" not in words:
        return False
    if number.isdigit() and "rule" not in words and re.search(r"\d $", text[max(0, name.start - 2) : name.start]):
        return False  # a volume and a page
    listed = squeezed("".join(name.words)) in codes.vocabulary().names
    if listed and len(squeezed("".join(name.words))) <= 2:  # two letters may be a person's initials
        return "rule" in words or not number.isdigit()
    if re.fullmatch(r"[2-6](?:d|th)", number) or (not listed and all(len(word) <= 2 for word in name.words)):
        return False  # a reporter, or its series
    return listed or bool(name.code.jurisdiction) or (len(words) > 1 and not words & {"act", "const"})


def _placed(code: Provision, chain: list[_Division]) -> tuple[Provision, _Division | None]:
    """Returns the provision that a chain of divisions picks out of a code, and the division that is its section."""
    last = chain[-1]
    constitution = code.code == "const"
    sectioned = last.sign in ("", "section", "rule") or (last.sign == "article" and not constitution)
    upper = chain[:-1] if sectioned else chain
    titles = [each for each in upper if each.sign != "part" and not (code.title and each.sign == "chapter")]
    title = code.title
    if titles and not title:
        first = titles[0]
        title = f"{_SHORT_SIGNS[first.sign]} {arabic(first.number)}" if constitution else arabic(first.number)
    part = "" if sectioned or (titles == [last] and not code.title) else last.number
    section = whole_section(last.number) if sectioned else ""
    return replace(code, title=title, section=section, part=part), last if sectioned else None


def _mention(text: str, name: _Named, chain: list[_Division], start: int) -> Mention:
    provision, section = _placed(name.code, chain)
    end = max(chain[-1].end, name.end)
    if note := _NOTE.match(text, end):
        provision, end = replace(provision, note=True), note.end()
    elif clause := CLAUSE.match(text, end):
        end = clause.end()
    written = " ".join(text[name.start : name.end].split())
    if provision.title and name.start > start and codes.takes_a_title(name.words):
        written = f"{provision.title} {written}"
    upper = [f"{_SHORT_SIGNS[each.sign]} {each.number}" for each in chain if each is not section]
    sign = _sign(provision, section, written)
    authority = _authority(provision, " ".join(filter(None, (written, ", ".join(upper)))), sign, comma=bool(upper))
    # "Code § 12" and "the Act, § 3" say no more than a lone section does.
    vague = len(name.words) == 1 and squeezed(name.words[0]) in codes.vocabulary().heads
    form = Form.SHORT if vague or (codes.takes_a_title(name.words) and not provision.title) else Form.FULL
    if section is None:
        return Mention(start, end, authority, form=form)
    return Mention(start, end, authority, Pinning.SECTIONS, form, pin_at=section.start)


def _sign(provision: Provision, section: _Division | None, written: str) -> str:
    """Returns what stands before the section's number in the authority's name."""
    if section is None:
        return ""
    if section.sign:
        return {"section": "§", "article": "art.", "rule": "rule"}[section.sign]
    return "§" if provision.code in ("usc", "cfr") and "FAR" not in written else ""


def _codeless(text: str, anchor: re.Match[str], chain: list[_Division]) -> Mention | None:
    """Reads a section, rule or article with no code, which the rest of the brief may supply."""
    first, last = chain[0], chain[-1]
    spelled = anchor[0] == "§" or (len(anchor[0]) > 2 and (anchor[0][0].isupper() or first.sign == "section"))
    if not spelled and len(chain) == 1:
        return None
    if first.sign in ("article", "amendment") and (len(chain) > 1 or not first.number[0].isdigit()):
        code = Provision("const")
    elif last.sign in ("section", "rule", "article") and last.number[0].isdigit():
        code = Provision("rule" if last.sign == "rule" else "")
    else:
        return None
    provision, section = _placed(code, chain)
    tail = CLAUSE.match(text, last.end) or _NOTE.match(text, last.end)
    end = tail.end() if tail else last.end
    provision = replace(provision, note=bool(_NOTE.match(text, last.end)))
    upper = ", ".join(f"{_SHORT_SIGNS[each.sign]} {each.number}" for each in chain if each is not section)
    sign = _sign(provision, section, "")
    authority = _authority(provision, upper[:1].upper() + upper[1:], sign if upper else sign.title(), comma=bool(upper))
    pinning = Pinning.SECTIONS if section else Pinning.MARKED
    pin_at = section.start if section else None
    return Mention(anchor.start(), end, authority, pinning, Form.SHORT, pin_at, tentative=len(chain) == 1)


def _numbered_law(text: str, match: re.Match[str]) -> Mention:
    number = match["number"].replace(",", "").replace("–", "-")
    code, name = ("law pub", "Pub. L. No.") if match["law"] else ("exec order", "Exec. Order No.")
    code, name = ("ordinance", "Ordinance No.") if match["ordinance"] else (code, name)
    provision = Provision(code, "" if match["ordinance"] or match["local"] else FEDERAL, number)
    first = [_Division("section", match["section"], *match.span("section"))] if match["section"] else []
    chain = first or _chain(text, match.end())
    if not chain or chain[0].sign != "section":
        return Mention(*match.span(), _authority(provision, f"{name} {number}", ""))
    provision = replace(provision, section=whole_section(chain[0].number))
    authority = _authority(provision, f"{name} {number}", "§", comma=True)
    return Mention(match.start(), max(match.end(), chain[0].end), authority, Pinning.SECTIONS, pin_at=chain[0].start)


def _authority(provision: Provision, code: str, sign: str, *, comma: bool = False) -> Authority:
    section = provision.section + (" note" if provision.note else "")
    lead = code + ("," if section and code and (comma or sign == "rule") else "")
    name = " ".join(filter(None, (lead, sign, section)))
    federal = provision.code in ("usc", "cfr") and not provision.part
    key = code_key(f"{provision.title} {provision.code}" if federal else code, section)
    return Authority(Kind.STATUTE, name, labels=(key,), provision=provision)

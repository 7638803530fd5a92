"""The parts of a caption: parties, docket number, court and date."""

import re
from collections.abc import Sequence

from parsers.authorities import reporters
from parsers.document import is_prose

COURT = re.compile(
    r"(?i)\b(?:(?:supreme|district|superior|circuit|bankruptcy|tax|appellate|chancery|county)(?: judicial)? court"
    r"|court of (?:\w+ )?(?:appeals?|claims|chancery|common pleas|international trade)|appellate division)\b"
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|June?|July?|Aug|Sept?|Oct|Nov|Dec)[a-z]*\.?"
_DATE = rf"(?:{_MONTH} \d\d?, ?|\d\d? {_MONTH},? |\d\d?/\d\d?/)(\d{{4}})"
DECIDED = re.compile(rf"(?i)(?:decided|filed|signed|dated|entered|issued)(?: and \w+)?:?\s+{_DATE}|{_DATE},? decided")
DATE_ALONE = re.compile(rf"(?i)^\[?{_DATE}[.\]]*$|^(?:[\w. ]{{3,14}} )?(\d{{4}})$")
_VERSUS = re.compile(r"(?:^|\s)-?(?:vs?\.|VS?\.|v|versus|against)-?(?:\s|$)")
_ALONE = re.compile(r"(?i)(?:in re|ex parte|(?:in the )?matter of|estate of)\b:?")
_NUMBER = r"(?:[A-Z]{1,4}[ -]?)?\d[\w:]*(?:\s?[-–—]\s?[\w:]+|\s(?:Civ|Cr|CV|CIV)\.?\s\d+)*"
_DOCKET = re.compile(
    rf"(?:^|[\t)|:§]\s*)(?:(?i:case|civil(?: action)?|criminal|docket|index|appeal|c\.a\.|civ\.)\s)*"
    rf"(?i:nos?\.|number):?\s*(?P<numbers>{_NUMBER}(?:(?:,|,? and| &)\s(?:No\. )?{_NUMBER})*)(?P<rest>.*)"
)
_BARE_DOCKET = re.compile(r"(?:(?:19|20)?\d\d[-–]\d{3,5}(?:, |$))+|\d:\d\d-[a-z]{2}-\d+[\w-]*")
_ROLES = re.compile(
    r"(?i)\b(?:et\.? ?(?:al|ux)\b\.?|(?:(?:cross|counter|third-party)[- ])?"
    r"(?:petitioners?|respondents?|plaintiffs?|defendants?|appellants?|appellees?)\b[-–/.]?)"
)
_BOX = re.compile(r"(?:^|\s)[)|§:*](?:\s.*|$)|\t.*")
_RULE = re.compile(r"[\W_xX]*")
_REACH = 8


def dockets(text: str, *, strict: bool = False) -> list[str]:
    """The docket numbers on a line of a caption. `strict` refuses a line that could be part of a citation."""
    if len(text) > 200 or not (found := _DOCKET.search(text) if "o" in text or "O" in text else None):
        return re.split(", ", text) if not strict and _BARE_DOCKET.fullmatch(text) else []
    if strict and not re.match(r"(?: ?\(\w+\))?\.?\s*(?:$|Argued|Decided|Submitted|[-—]\s*Decided)", found["rest"]):
        return []
    return [re.sub(r"\s?[–—]\s?", "-", number) for number in re.findall(_NUMBER, found["numbers"])]


def names_parties(text: str) -> bool:
    return len(text) < 300 and bool(_VERSUS.search(text) or _ALONE.match(text)) and not is_prose(text)


def short_name(text: str) -> str:
    """The name in a running head or title line, without the numbers and citations around it."""
    cell = next((cell for cell in text.split("\t") if names_parties(cell)), "")
    cell = re.sub(r"^\W*Cite as:? |^.*› ", "", cell)
    cell = cell if "\t" in text else re.sub(r"^\d{1,4} (?=[A-Z])", "", cell)
    end = min([found.start for found in reporters.find(cell) if found.known] or [len(cell)])
    name = re.split(r", (?:Not Reported|Slip Copy|---|\d{4} WL)| \(\d{4}\)| \| | :: ", cell[:end])[0]
    name = re.sub(r"\s+\d{1,4}$", "", name).strip(" ,")
    return name if names_parties(name) else ""


def parties(lines: Sequence[str]) -> str:
    """The whole name in the first caption among these lines."""
    at = next((at for at, line in enumerate(lines) if names_parties(line) and not line.startswith("See ")), None)
    if at is None:
        return ""
    own = _BOX.sub("", lines[at]) if names_parties(_BOX.sub("", lines[at])) else lines[at]
    if any(found.known for found in reporters.find(own)):
        return short_name(own)
    before, after = _side(lines[max(0, at - _REACH) : at][::-1]), _side(lines[at + 1 : at + 1 + _REACH])
    split = _VERSUS.search(own)
    if split and not own.isupper() and not _capitals(own):  # a name in ordinary type is whole on its line
        before, after = before if split.start() == 0 else [], after if split.end() == len(own) else []
    whole = _ROLES.sub("", " ".join([*(before[::-1] if split else []), own, *after]))
    whole = _VERSUS.sub(" v. ", re.sub(r"(?:\s*,)+", ",", " ".join(whole.split())), count=1)
    return re.sub(r",\s*v\. ", " v. ", whole).strip(" ,;*").replace("  ", " ")


def _side(lines: Sequence[str]) -> list[str]:
    taken: list[str] = []
    for line in lines:
        text = _BOX.sub("", line).strip()
        if not text and line.strip()[:1] in ")|§:":
            continue
        other = COURT.search(text) or dockets(text) or DECIDED.search(text) or DATE_ALONE.search(text)
        heading = re.match(
            r"(?i).*, (?:\w+ )?(?:justice|judge)[.:]$|per curiam|"
            r"(?:on )?(?:writs? of )?certiorari|(?:on )?appeals? from|syllabus|opinion|for the\b",
            text,
        )
        place = re.search(r"(?i)(?:ern|middle|central|the|^) ?district of (?!columbia,)|circuit$|division$|term,", text)
        cited = any(found.known for found in reporters.find(text))
        if (
            other
            or heading
            or cited
            or _RULE.fullmatch(text)
            or is_prose(text)
            or (place and (taken or not text.endswith(",")))
        ):
            break
        taken.append(text)
    return taken


def _capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) > sum(map(str.islower, text))

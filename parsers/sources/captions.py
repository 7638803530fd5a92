"""Reads the parts of a caption: parties, docket number, court and date."""

import re
from collections.abc import Iterator, Sequence

from parsers.authorities import reporters
from parsers.document import is_prose

COURT = re.compile(
    r"(?i)\b(?:(?:supreme|district|superior|circuit|bankruptcy|tax|appellate|appeals|chancery|county|commonwealth)"
    r"(?: judicial)? court|court of (?:\w+ )?(?:appeals?|claims|chancery|common pleas|international trade)"
    r"|appellate (?:division|term)|bankruptcy appellate panel)\b"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_DATE = rf"(?:{_MONTH} \d\d?, ?\d{{4}}|\d\d? {_MONTH},? \d{{4}}|\d\d?/\d\d?/(?:\d\d){{1,2}}(?!\d))"
_ISSUED = r"(?:decided|filed|signed|dated|entered|issued|rendered|amended|released|announced|delivered)"
DECIDED = re.compile(rf"(?i){_ISSUED}(?: and \w+| on)?:?\s+({_DATE})|({_DATE}),? {_ISSUED}")
DATE_ALONE = re.compile(rf"(?i)^\[?({_DATE})[.\]]*$")
_VERSUS = re.compile(r"(?:^|\s)[-–—]* ?(?:vs?\.|VS?\.|vs?|VS|(?i:versus|(?<![\w,] )against))(?: ?[-–—]+)?(?:\s|$)")
_INITIAL = re.compile(r"(?<=[\w.]) V\. (?=[A-Z])|^V\. (?=[A-Z])")
"""A capital V may be a person's initial, or number a heading."""
_OFFICER = re.compile(
    r"(?i)\b(?:hon(?:orable|\.)|judge|justice(?= \w+ V)|magistrate|esq|clerk|before|by:|u\.?s\.?d\.?j)\b"
)
_ALONE = re.compile(r"(?i)(?:in re|ex parte|(?:in the )?(?:matter|interest|marriage) of|estate of)\b:?")
_NUMBER = (
    r"(?:[A-Z]{1,4}[ -]?)?(?:\d{1,3},\d{3}\b(?!-)|\d[\w:]*)"
    r"(?:\s?[-–—]\s?(?![A-Z][a-z]{4}|DECIDED|ARGUED)[\w:]+|\s(?:Civ|Cr|CV|CIV|CR|CA|C|KA)\.?\s\d+)*"
)
_DOCKET = re.compile(
    rf"(?:^\(?|[\t)|:§>*]\s*)(?:(?i:case|cause|civil|action|criminal|crim\.|misc\.|docket|index|appeal|c\.a\.|civ\.|a\.|record"
    rf"|appellate|supreme court|court of appeals|opinion|adv\.)\s)*(?i:nos?\.|no:|(?<=\w )number|case #):?\s*"
    rf"(?P<numbers>{_NUMBER}(?:(?:[,;]|,? and| &)\s(?:No\. )?{_NUMBER})*)(?P<rest>.*)"
)
_BARE = (
    r"(?:[A-Z]{1,4}[ -]?)?(?:\d:)?(?:19|20)?\d\d(?:[-–]\d{3,5}|[ -]?(?i:civ|cv|cr|mc|md|ca|ap)\.?[ -]?\d+)[\w-]*"
    r"|[A-Z]{2} \d\d-\d+-[A-Z-]+|[A-HS]\d{6}|[A-Z]{1,3}\d\d[-A-Z]\d{3,5}|\d\d-\d\d-\d{5}-C[RV]"
)
_BARE_DOCKET = re.compile(rf"(?:(?:{_BARE})(?: ?\([A-Z-]+\))*(?:, |\.?$))+")
_BELOW = re.compile(
    r"(?i)\b(?:D\.? ?C\.|super(?:ior|\.) c(?:our)?t\.?|trial court|L\.? ?[CT]\.|agency|bar) (?:case )?no"
)
_ROLES = re.compile(
    r"(?i)\b(?:et\.? ?(?:al|ux)\b\.?|(?:(?:cross|counter|third-party)[- ])?"
    r"(?:petitioners?|respondents?|plaintiffs?|defendants?|appellants?|appellees?)\b[-–/.]?)"
)
_LAST_PARTY = re.compile(r"(?i)\b(?:defendant|respondent|appellee|appellant)s?\.\d?$")
_DESCRIBES = re.compile(r"[A-Z]{4}|capacit|individually|behalf|and through|guardian|similarly|corporation|company")
"""Marks a line of small letters that still describes a party."""
_BOX = re.compile(r"(?:^|\s)[)|§:*>](?:\s.*|$)|\t.*")
_RULE = re.compile(r"[\W_xX]*")
_NO_PARTY = re.compile(
    r"(?i).*, (?:\w+ )?(?:justice|judge)[.:]$|per curiam|(?:on )?(?:writs? of )?certiorari|(?:on )?appeals? from"
    r"|syllabus|(?:memorandum )?(?:opinion|order)\b|for the\b|brief (?:of|for)|(?:not )?(?:for )?publi(?:shed|cation)"
    r"|attorneys and|synopsis|introduction|in and for\b|before\b|(?:chief |magistrate )?judge \w"
    r"|(?:the )?hon(?:orable|\.) |argued|submitted"
)
_PLACE = re.compile(
    r"(?i)(?:ern|middle|central|the|^) ?district of (?!columbia,)|circuit\.?$|division(?: \w+)?\.?$|term,"
)
_NO_CAPTION = re.compile(r"See |(?:[^/]+ / ){3}|.* v\. \d+ Titles? \(")
"""A citation, the path to a website's page, or a volume of a code."""
_TITLE_WITHIN = 3
_REACH = 48
"""Lines that one side of a caption may take, with co-parties and their offices."""


def day(written: str) -> str:
    """Returns a date that `DECIDED` or `DATE_ALONE` found as `2024-03-09`."""
    figures = [int(number) for number in re.findall(r"\d+", written)]
    if month := re.search("|".join(_MONTHS), written.lower()):
        figures.insert(0, _MONTHS.index(month[0]) + 1)
    year = figures[2] if figures[2] > 99 else figures[2] + (2000 if figures[2] < 70 else 1900)
    return f"{year}-{figures[0]:02}-{figures[1]:02}"


def days(text: str) -> Iterator[str]:
    """Yields every date in a text as `day` writes it, "the 9th day of March, 2024" among them."""
    plainly = re.sub(r"(?i)(?<=\d)(?:st|n?d|rd|th)\b(?: day of)?", "", text)
    return (day(found[0]) for found in re.finditer(rf"(?i)\b{_DATE}", plainly))


def last_cell(text: str) -> str:
    """Returns what stands to the right of a caption's box, or the whole of a line that has no box."""
    return re.split(r"\t|(?:^|\s)[)|§:*>](?:\s|$)", text.rstrip(" )|:*"))[-1].strip(" :")


def dockets(text: str, *, strict: bool = False) -> list[str]:
    """Returns the docket numbers on a line of a caption. `strict` refuses a line that could be part of a citation."""
    low = text[:201].lower()
    labelled = "no." in low or "nos." in low or "no:" in low or "number" in low or "#" in low
    if len(text) > 200 or (strict and not labelled) or _BELOW.search(text):
        return []
    if not (found := _DOCKET.search(text) if labelled else None):
        cells = () if strict else (re.sub("[–—]", "-", cell.strip(" |:*>").lstrip(") ")) for cell in text.split("\t"))
        return [number for cell in cells if _BARE_DOCKET.fullmatch(cell) for number in cell.rstrip(".").split(", ")]
    if strict and not re.match(r"(?: ?\(\w+\))?\.?\s*(?:$|[-—]?\s*(?:Argued|Decided|Submitted))", found["rest"]):
        return []
    numbers = [re.sub(r"\s?[–—]\s?", "-", number) for number in re.findall(_NUMBER, found["numbers"])]
    # "Nos. 18-5752/5777" gives the year once.
    joined = re.findall(r"/(\d{3,5})\b", found["rest"]) if found["rest"].startswith("/") else []
    return numbers + [f"{numbers[-1].partition('-')[0]}-{number}" for number in joined]


def names_parties(text: str) -> bool:
    """Returns whether a line holds a case's name, or the "v." between its parties."""
    if len(text) >= 300 or not (_ALONE.match(text) or _VERSUS.search(text)) or is_prose(text):
        return False
    if re.match(r"(?!versus|against)[a-z]{3,} [a-z]+ [a-z]", text):
        return False  # the end of a sentence, and then a citation
    return not (
        _only_an_initial(text) and (_OFFICER.search(text) or "\t" in text.partition(" V. ")[0].lstrip("\t0123456789"))
    )


def _only_an_initial(text: str) -> bool:
    """Returns whether the line's only "v." may be a person's initial, as in "Linda V. Parker"."""
    return not _ALONE.match(text) and not _VERSUS.search(_INITIAL.sub(" ", text))


def short_name(text: str) -> str:
    """Returns the name in a running head or title line, without the numbers and citations around it."""
    cell = next((cell for cell in text.split("\t") if names_parties(cell)), "")
    cell = re.sub(r"^\W*Cite as:? |^.*› |^Filed [\d/]+ ", "", cell)
    cell = cell if "\t" in text else re.sub(r"^\d{1,4} (?=[A-Z])", "", cell)
    end = min([found.start for found in reporters.find(cell) if found.known] or [len(cell)])
    name = re.split(r", (?:Not Reported|Slip Copy|---|\d{4} WL|Nos?\. \d)| \(\d{4}\)| \| | :: ", cell[:end])[0]
    name = re.sub(r"\s+\d{1,4}$", "", name).strip(" ,(")
    return name if names_parties(name) else ""


def parties(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yields each whole name among the lines of a caption, after the index of the line that holds its "v."."""
    named = [at for at, line in enumerate(lines) if names_parties(line) and not _NO_CAPTION.match(line)]
    sure = [at for at in named if not _only_an_initial(lines[at])]
    # With no other caption, a capital V is the "v." in a title or under a court's name, unless it is the judge's.
    placed = [at for at in named if at < _TITLE_WITHIN or any(map(COURT.search, lines[max(0, at - 6) : at]))]
    for at in sure or [at for at in placed if not _OFFICER.search("".join(lines[at + 1 : at + 2]))]:
        if name := _name_around(lines, at):
            yield at, name


def _name_around(lines: Sequence[str], at: int) -> str:
    own = _BOX.sub("", lines[at]) if names_parties(_BOX.sub("", lines[at])) else lines[at]
    if any(found.known for found in reporters.find(own)) or own.startswith("Filed "):
        return short_name(own)
    split = _VERSUS.search(_INITIAL.sub(" V_ ", own)) or _VERSUS.search(own)
    before, after = _side(lines[max(0, at - _REACH) : at][::-1]), _side(lines[at + 1 : at + 1 + _REACH])
    if not split:
        return _tidy(" ".join([own, *after]))
    if not _capitals(own):  # a name in ordinary type is whole on its line
        before, after = before if split.start() == 0 else [], after if split.end() == len(own) else []
    first, second = " ".join([*before[::-1], own[: split.start()]]), " ".join([own[split.end() :], *after])
    return f"{_tidy(first)} v. {_tidy(second)}".strip()


def _tidy(party: str) -> str:
    return re.sub(r"(?:\s*,)+", ",", " ".join(_ROLES.sub("", party).split())).strip(" ,;*")


def _side(lines: Sequence[str]) -> list[str]:
    taken: list[str] = []
    for line in lines:
        text = _BOX.sub("", line).strip()
        if not text and line[:1] in "\t)|§:*>":
            continue
        if not taken and (dockets(text) or re.fullmatch(r"(?i).*\bno\.", text)):
            continue  # the number's column has come between the "v." and the party
        if (
            COURT.search(text)
            or dockets(text)
            or DECIDED.search(text)
            or DATE_ALONE.search(text)
            or _NO_PARTY.match(text)
            or _NO_CAPTION.match(text)
            or _RULE.fullmatch(text)
            or _VERSUS.search(_INITIAL.sub(" ", text))
            or any(found.known for found in reporters.find(text))
            or (is_prose(text) and (text.endswith(".") or not _DESCRIBES.search(text)))
            or (_PLACE.search(text) and (taken or not text.endswith(",")))
        ):
            break
        taken.append(text)
        if _LAST_PARTY.search(text):
            break
    return taken


def _capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) > sum(map(str.islower, text))

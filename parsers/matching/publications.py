"""Compares a file with a cited provision, article, book or report, one clue at a time."""

import re
from functools import lru_cache

from msgspec.structs import replace

from engine.model.cited import FEDERAL, Provision
from engine.model.identity import About, Clue, Kind, Where
from engine.model.source import PAGE, SECTION
from engine.text.case_names import abbreviates
from engine.text.words import skeleton
from parsers.document import is_prose
from parsers.matching.dossier import Dossier, Sought, section_key
from parsers.matching.outcomes import Outcome, agrees, contradicts, gives, partly

_NUMBERED_LAWS = ("exec order", "law pub")
"""Their number names the whole document, so that any section of it is in the file."""
_GENERAL = frozenset({"code", "stat", "law", "gen"})
"""A state may publish as its "Statutes" what is cited as its "Code"."""
_FIRST_NUMBER_WITHIN = 3
"""An article's first pages may bear no number."""
_SMALL = frozenset({"the", "of", "and", "in", "on", "a", "an", "to", "for", "law", "at", "et", "al", "jr", "ed"})
_SERIES = {"2d": "second", "2nd": "second", "3d": "third", "3rd": "third", "4th": "fourth"}
_TELLING_TITLE = 2
"""A title of fewer telling words, such as "Contracts", is that of many works."""
_LONG_TITLE = 5
_MOST_OF_A_TITLE = 0.8
"""OCR and line breaks spoil a word or two of a long title."""


def is_a_law(sought: Sought, file: Dossier) -> Outcome | None:
    """Refuses an opinion, an article or a paper that only discusses the provision."""
    wanted = sought.authority.provision
    sets_out = any(clue.where is Where.TEXT for clue in file.of(About.PROVISION))
    uncoded = wanted is not None and not wanted.code and file.kind is not Kind.CASE
    if file.kind in (Kind.STATUTE, Kind.OTHER) or sets_out or uncoded:
        return None
    return contradicts(f"It is {file.source.identity.name or 'another kind of document'}.")


def _provisions(file: Dossier) -> list[tuple[Clue, Provision]]:
    clues = file.of(About.PROVISION) + (file.named_provisions if file.kind in (Kind.STATUTE, Kind.OTHER) else [])
    return [(clue, clue.provision) for clue in clues if clue.provision]


def code(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares the code and its title. Where a file sets out several codes, the section's own heading decides."""
    wanted = sought.authority.provision
    if wanted is None:
        return None
    if not wanted.code:
        return partly("The citation names no code.")
    coded = [(clue, own) for clue, own in _provisions(file) if own.code not in ("", "rule")]
    coded = [pair for pair in coded if pair[0].where is not Where.FILE_NAME] or coded
    if wanted.code in _NUMBERED_LAWS and (same := [clue for clue, own in coded if wanted.same_code(own)]):
        return agrees(gives(same[0]))
    of_section = [
        (clue, own) for clue, own in coded if own.section and section_key(own.section) == section_key(wanted.section)
    ]
    headed = of_section or [(clue, own) for clue, own in coded if clue.where is not Where.TEXT]
    if not headed:
        if coded:
            return contradicts("It sets out other provisions.")
        return partly("It does not say which code it is from.") if file.kind is Kind.STATUTE else None
    titled = [(clue, own) for clue, own in headed if own.title and wanted.title and own.code == wanted.code]
    compared = [(_same_code(wanted, own), clue) for clue, own in titled or headed]
    if _is_an_act(wanted) and not any(same for same, _ in compared):
        return None
    for answer, finding in ((True, agrees), (None, partly), (False, contradicts)):
        if clue := next((clue for same, clue in compared if same is answer), None):
            # A file's name, or a printing within another document, is not the code's own word for it.
            return (partly if answer and clue.where in (Where.FILE_NAME, Where.TEXT) else finding)(gives(clue))
    return None


def _is_an_act(wanted: Provision) -> bool:
    """Returns whether the law is called by its popular name, which no code bears."""
    words = wanted.code.split()
    return not (wanted.jurisdiction or wanted.title) and ("act" in words or (len(words) == 1 and words != ["rule"]))


def _same_code(wanted: Provision, own: Provision) -> bool | None:
    """Returns whether two provisions are in one code, or None if their names leave it open."""
    general = {*wanted.code.split(), *own.code.split()} <= _GENERAL and wanted.jurisdiction not in ("", FEDERAL)
    if general and wanted.code != own.code:
        return replace(wanted, code=own.code).same_code(own) and None
    return None if _short_for(wanted, own) else wanted.same_code(own)


def _short_for(wanted: Provision, own: Provision) -> bool:
    """Returns whether the brief uses some of the code's words, as "Model Rule" does."""
    return not (wanted.jurisdiction or wanted.title) and set(wanted.code.split()) < set(own.code.split())


def section(sought: Sought, file: Dossier) -> Outcome | None:
    """Tells whether the file sets out the cited section or part."""
    wanted = sought.authority.provision
    if wanted is None:
        return None
    own = _provisions(file)
    if wanted.code in _NUMBERED_LAWS or not (wanted.section or wanted.part):
        whole = [clue for clue, each in own if each.code == wanted.code and wanted.same_code(each) is not False]
        return agrees(gives(whole[0])) if whole else None
    if not wanted.section:
        held = any(each.part == wanted.part for _, each in own) or any(
            s.startswith(f"{wanted.part}.") for s in file.sections
        )
        return agrees(f"It sets out part {wanted.part}.") if held else contradicts(f"It has no part {wanted.part}.")
    key = section_key(wanted.section)
    noted = any(each.note for _, each in own) or any(label.endswith(" note") for label in file.labels.get(SECTION, ()))
    if wanted.note and not noted:
        return contradicts(f"It has no note to § {wanted.section}.")
    named = [clue for clue, each in own if section_key(each.section) == key]
    inside = [clue for clue in named if clue.where is not Where.FILE_NAME]
    if inside or key in file.sections:
        return agrees(gives(inside[0]) if inside else f"It sets out § {wanted.section}.")
    if named and not any(each.section for clue, each in own if clue.where is not Where.FILE_NAME):
        return agrees(gives(named[0]))
    # Missouri cites subsection 2 of § 578.013 as § 578.013.2.
    parent, _, subsection = wanted.section.rpartition(".")
    if "." in parent and f"{parent}({subsection})" in file.labels.get(SECTION, ()):
        return agrees(f"It sets out § {parent}.")
    return contradicts(f"It has no § {wanted.section}.")


def is_a_work(sought: Sought, file: Dossier) -> Outcome | None:
    """Refuses an opinion, or a paper in a case, however often it names the work."""
    if file.kind is Kind.CASE or (file.kind is Kind.RECORD and file.of(About.CAPTION)):
        return contradicts(f"It is {file.source.identity.name or 'a court’s opinion'}.")
    return None


def periodical(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares the journal or register, its volume, and the first page where the file gives one."""
    for cite in sought.authority.cites:
        own = [(clue, clue.cite) for clue in file.of(About.CITATION) if clue.cite]
        own = [(clue, each) for clue, each in own if skeleton(each.reporter) == skeleton(cite.reporter)]
        in_volume = [(clue, each) for clue, each in own if each.volume == cite.volume]
        if same := [clue for clue, each in in_volume if each.page == cite.page]:
            return agrees(gives(same[0]))
        if in_volume and not (cite.page and any(each.page and clue.where is Where.HEADING for clue, each in in_volume)):
            return partly(gives(in_volume[0][0]))
        # OCR misreads the figures in a scan's running heads.
        if sure := [clue for clue, _ in own if clue.where is Where.HEADING or not file.source.faults]:
            return contradicts(gives(sure[0]))
        if skeleton(str(cite)) in skeleton(file.name):
            return partly(f"Its file name is “{file.name}”.")
    return None


def printed_pages(sought: Sought, file: Dossier) -> Outcome | None:
    """Tells whether the file has the page on which the cited work begins."""
    for cite in (cite for cite in sought.authority.cites if cite.page.isdigit()):
        page = int(cite.page)
        runs = [run for name, run in file.runs.items() if name in (cite.pagination, PAGE) or name.startswith("star")]
        runs = [run for run in runs if run[0] > _FIRST_NUMBER_WITHIN or run == file.runs.get(cite.pagination)]
        for first, last in runs:
            # A register's pages hold one document after another.
            if first - _FIRST_NUMBER_WITHIN <= page <= (last if sought.authority.kind is Kind.STATUTE else first + 1):
                return agrees(f"Its pages run from {first} to {last}, and the work begins at {page}.")
        if cite.pagination in file.runs and not file.shows(sought.pins):
            first, last = file.runs[cite.pagination]
            if page > last or page < first - 3 * (last - first + _FIRST_NUMBER_WITHIN):
                return contradicts(f"Its pages run from {first} to {last}, and the work begins at {page}.")
    return None


@lru_cache(maxsize=1 << 12)
def _telling(text: str) -> tuple[str, ...]:
    words = re.findall(r"[^\W_]+\.?", re.sub(r"['’]", "", text.lower()))
    return tuple(_SERIES.get(w, w) for w in words if w.rstrip(".") not in _SMALL and len(w.rstrip(".")) > 1)


@lru_cache(maxsize=1 << 12)
def _places(text: str) -> tuple[dict[str, set[int]], str]:
    """Returns where each telling word stands in a text, and those words run together."""
    own = [word.rstrip(".") for word in _telling(text)]
    places: dict[str, set[int]] = {}
    for at, word in enumerate(own):
        places.setdefault(word, set()).add(at)
    return places, "".join(own)


def _stands_in(words: tuple[str, ...], text: str) -> bool:
    """Returns whether a short title stands in the text word for word, or most of a long one close together."""
    own, joined = _places(text)
    if len(words) > 1 and "".join(words).replace(".", "") in joined:
        return True
    long = len(words) >= _LONG_TITLE
    needed = _MOST_OF_A_TITLE * len(words) if long else len(words)
    if sum(word in own or word[-1] == "." for word in words) < needed:
        return False
    places = [
        {at for each in own if abbreviates(word[:-1], each) for at in own[each]}
        if word[-1] == "."
        else own.get(word, set())
        for word in words
    ]
    if not long:
        return any(all(start + at in found for at, found in enumerate(places)) for start in places[0])
    reach, starts = 2 * len(words), set().union(*places[:3])
    return any(sum(any(abs(at - start) <= reach for at in found) for found in places) >= needed for start in starts)


@lru_cache(maxsize=1 << 10)
def _forms(title: str) -> tuple[tuple[str, ...], ...]:
    """Returns a title's words whole, after any report's number, and without its subtitle."""
    last = re.split(r"\d, (?=[A-Z]\w+ \w)", title)[-1]
    return tuple(filter(None, dict.fromkeys(map(_telling, (title, last, last.partition(": ")[0])))))


def work_title(sought: Sought, file: Dossier) -> Outcome | None:
    """Looks for the title on the title page or in the running heads, and then in the file's name."""
    title = sought.authority.work.title if sought.authority.work else sought.authority.name
    # One look at all its words together spares most files a search of each line.
    known = _places(file.front)[0]
    forms = [
        words for words in _forms(title) if 2 * sum(word in known or word[-1] == "." for word in words) >= len(words)
    ]
    if not forms:
        return None
    for clue in sorted(file.of(About.FRONT), key=lambda clue: clue.where is not Where.RUNNING_HEAD):
        # Further down, a title may be that of a work which this one lists or discusses.
        own = clue is file.of(About.FRONT)[0] or clue.where is Where.RUNNING_HEAD
        if found := [words for words in forms if _stands_in(words, clue.text)]:
            return (agrees if own and len(found[0]) >= _TELLING_TITLE else partly)(
                f"Its {clue.where} has the title “{title}”."
            )
    if any(_stands_in(words, file.name) for words in forms):
        return partly(f"Its file name is “{file.name}”.")
    # A brief may call a document by words of its own choosing, as in "Harbor Study".
    top = _places(f"{file.name} {file.first_lines}")[0]
    if sought.authority.kind is Kind.OTHER and all(word.rstrip(".") in top for word in _forms(title)[0]):
        return partly(f"Its file name and first lines have the words “{title}”.")
    return None


def number(sought: Sought, file: Dossier) -> Outcome | None:
    """Looks at the top of the file for the number by which an agency's or a bar's paper is cited."""
    title = sought.authority.work.title if sought.authority.work else sought.authority.name
    numbered = re.search(r"([A-Za-z]{2,})\.? (?:No\. )?(\d[\w–-]*)(?:, [\d–-]+ [A-Z.]+ \d+|, \D+)?$", title)
    if not numbered or numbered[2].replace("–", "-") not in file.first_lines.replace("–", "-"):
        return None
    # Below the heading of a memo, a number is that of a paper which it discusses.
    top = re.split(r"(?im)^\W*(?:to|from|re|subject)\s*:", file.first_lines)[0].replace("–", "-")
    word, figures = numbered[1], numbered[2].replace("–", "-")
    own = re.search(rf"(?im)\b{word}\w*\.?\s+(?:No\.\s+)?{figures}(?![\w-])", top)
    if not own or is_prose(top[: own.start()].rpartition("\n")[2]):
        return None
    known = _places(top)[0]
    others = [
        each.rstrip(".") for each in _telling(title.replace(numbered[0].partition(",")[0], "")) if not each.isdigit()
    ]
    named = any(abbreviates(each, other) or each == other for each in others for other in known)
    years = all(each in top for each in re.findall(r"\b\d+\b", title[: numbered.start()]))
    return agrees(f"It is headed “{' '.join(own[0].split())}”.") if named and years else None


def cited_section(sought: Sought, file: Dossier) -> Outcome | None:
    """Tells whether the file sets out a section of the treatise or Restatement that the brief cites."""
    pins = [pin for pin in sought.pins if SECTION in pin.paginations and file.shows([pin])]
    return agrees(f"It sets out {pins[0].text}.") if pins else None


def author(sought: Sought, file: Dossier) -> Outcome | None:
    """Looks for the first author's surname on the title page, and then in the file's name."""
    written = sought.authority.work.author if sought.authority.work else ""
    surname = "".join(_telling(re.split(r"&|,| and ", written)[0])[-1:]).rstrip(".")
    if len(surname) < 3 or surname not in _places(file.front)[1]:
        return None
    # A note's mark, which OCR reads as a letter, may follow the name.
    pattern = re.compile(rf"(?i)(?:\b|(?-i:(?<=[a-z.])(?=[A-Z]))){re.escape(surname)}(?:\w?\b|\d)")
    if clue := next((clue for clue in file.of(About.FRONT) if pattern.search(re.sub("['’]", "", clue.text))), None):
        return agrees(f"Its {clue.where} names {surname.title()}.")
    return partly(f"Its file name is “{file.name}”.") if pattern.search(file.name) else None

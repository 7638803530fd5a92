"""Compares a file with a cited case, one clue at a time."""

import re
from datetime import date

from engine.form.series import family
from engine.model.identity import About, Kind, ReporterCite, Where
from engine.model.source import PAGE, bates
from engine.text.case_names import Fit, fits, parties, search_words, shares_a_party, tells_apart
from engine.text.courts import Court, Level, Rank, court_named, rank_of, same_court
from engine.text.dockets import docket_key
from parsers.authorities import reporters
from parsers.matching.dossier import Dossier, Sought, court_of
from parsers.matching.outcomes import Outcome, agrees, contradicts, gives, partly

_FIRST_MARK_WITHIN = 30
"""Pages of syllabus and counsel that may stand before an opinion's first page mark."""
_DAYS_APART = 7
"""A decision may be signed, filed and entered on different days."""
_TELLING_DOCKET = 4
"""A number with fewer figures, such as "No. 16", is given to a new case every term."""
_LONGER_THAN_NOTES = 8000
_HEADING = 600
"""Characters at the top of a file, where a citation may be its own."""


def is_a_decision(sought: Sought, file: Dossier) -> Outcome | None:
    """Refuses whatever is not a court's own text. A file that says nothing of itself is left to the other clues."""
    if file.kind is Kind.CASE or file.source.problem:
        return None
    if file.kind is not Kind.OTHER:
        return contradicts(f"It is no court's opinion, but {file.source.identity.name or 'a filed paper'}.")
    if file.of(About.ADVOCACY):
        return contradicts(f"It {file.of(About.ADVOCACY)[0].text}.")
    if file.of(About.JUDICIAL) and len(file.source.text) > _LONGER_THAN_NOTES:
        return None
    return contradicts("Nothing in it, such as a judge's name or a page mark, shows that it is the court's own text.")


def citation(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares the citations that the file gives as its own."""
    own = [(clue, clue.cite) for clue in file.of(About.CITATION) if clue.cite]
    cites = [cite for cite in sought.authority.cites if cite.volume.isdigit()]
    if same := [clue for clue, each in own if each.page and each in cites]:
        return agrees(gives(same[0]))
    for cite in cites:
        alike = [
            (clue, each)
            for clue, each in own
            if family(each.reporter) == family(cite.reporter) and each.volume.isdigit()
        ]
        in_volume = [(clue, each) for clue, each in alike if each.pagination == cite.pagination]
        if in_volume and not (cite.page and any(each.page for _, each in in_volume)):
            return partly(gives(in_volume[0][0], "the volume "))
        if alike:
            return contradicts(gives(max(alike, key=lambda pair: bool(pair[1].page))[0]))
    return None


def caption(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares the parties. Any one form of the caption that agrees is enough."""
    name, captions = case_name(sought), file.of(About.CAPTION)
    if not captions or not tells_apart(name):
        return None
    best = max(captions, key=lambda clue: min(fits(name, clue.text)))
    if (fit := min(fits(name, best.text))) > Fit.NONE:
        return (agrees if fit is Fit.WHOLE else partly)(gives(best))
    # The State's case against a person is not the United States' case against them.
    governments = not tells_apart(parties(name)[0]) and not any(tells_apart(parties(c.text)[0]) for c in captions)
    shared = any(shares_a_party(name, clue.text) for clue in captions)
    return None if shared and not governments else contradicts(gives(captions[0]))


def other_party(sought: Sought, file: Dossier) -> Outcome | None:
    """Refuses a caption that has only one of the parties, as Smithson v. Jones has of Smith v. Jones."""
    name, captions = case_name(sought), file.of(About.CAPTION)
    if captions and len(parties(name)) > 1 and all(min(fits(name, clue.text)) is Fit.NONE for clue in captions):
        return contradicts(gives(captions[0]))
    return None


def case_name(sought: Sought) -> str:
    """Returns the name of the case that is cited, or in which a cited paper was filed."""
    authority = sought.authority
    return authority.name if authority.kind is Kind.CASE else authority.filing.case if authority.filing else ""


def docket(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares docket numbers."""
    wanted, own = docket_key(sought.authority.docket), file.of(About.DOCKET)
    if not (wanted and own):
        return None
    figures = wanted.replace("-", "")
    if same := [clue for clue in own if docket_key(clue.text).replace("-", "") == figures]:
        return (agrees if len(figures) >= _TELLING_DOCKET else partly)(gives(same[0], "No. "))
    # A party's name may have a number, as "Local Union No. 174" does.
    if any(re.search(rf"(?i)\bno\. {re.escape(wanted)}\b", clue.text) for clue in file.of(About.CAPTION)):
        return None
    # Each court writes its prefixes and suffixes in several ways, but the serial number stays.
    serial = max(wanted.split("-"), key=len)
    return (
        None if any(serial in docket_key(clue.text).split("-") for clue in own) else contradicts(gives(own[0], "No. "))
    )


def court(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares the courts, since a case has the same name in each court that hears it."""
    own = file.source.identity.cites
    for clue in file.of(About.COURT):
        same = same_court(sought.court, named := court_named(clue.text))
        ranks = {rank_of(sought.authority.court), rank_of(clue.text)}
        if same is False or (same and named.level is Level.STATE and len(ranks - {Rank.UNKNOWN}) > 1):
            return contradicts(gives(clue, "the court as "))
        if named.level is sought.court.level is not Level.UNKNOWN:
            return agrees(gives(clue, "the court as "))
    same = same_court(Court(sought.court.level), court_of(own))
    if same is False:
        return contradicts(f"It is reported at {own[0]}, as another court's decision.")
    return agrees("It is in that court's reporter.") if same else None


def day(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares the dates. One docket holds many orders, and only the day tells them apart."""
    authority = sought.authority
    # A copy that was filed in another case bears the day of that filing.
    dockets = {docket_key(clue.text) for clue in file.of(About.DOCKET) if clue.where is not Where.STAMP}
    at_home = any(docket_key(clue.text) in dockets for clue in file.of(About.DOCKET) if clue.where is Where.STAMP)
    dates = [clue for clue in file.of(About.DATE) if clue.where is not Where.STAMP or at_home]
    if not (dates and authority.year):
        return None
    days = [(gap, clue) for clue in dates if (gap := _days_between(authority.date, clue.text)) is not None]
    if days:
        gap, nearest = min(days, key=lambda pair: pair[0])
        return (agrees if gap == 0 else partly if gap <= _DAYS_APART else contradicts)(gives(nearest, "the date "))
    same = [clue for clue in dates if clue.text.startswith(authority.year)]
    return partly(gives(same[0], "the date ")) if same else contradicts(gives(dates[0], "the date "))


def _days_between(first: str, second: str) -> int | None:
    try:
        return abs((date.fromisoformat(first) - date.fromisoformat(second)).days)
    except ValueError:
        return None


def file_name(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares the file's name, which counts only where the file has no caption of its own."""
    if file.of(About.CAPTION):
        return None
    authority, said = sought.authority, f"Its file name is “{file.name}”."
    number = docket_key(authority.docket)
    numbered = len(number) > _TELLING_DOCKET and number in map(
        docket_key, re.findall(r"\d[\d:-]*(?:cv-\d+)?", file.name)
    )
    if numbered or set(file.named_cites) & set(authority.cites):
        return agrees(said)
    if not tells_apart(authority.name):
        return None
    if file.named_case:
        fit = min(fits(authority.name, file.named_case))
        # An officer who is sued may have been replaced since the file was named.
        shared = shares_a_party(authority.name, file.named_case)
        return (agrees if fit is Fit.WHOLE else partly if fit or shared else contradicts)(said)
    words = {word.lower() for word in re.findall(r"[^\W\d]+", file.name)}
    return partly(said) if words.intersection(search_words(authority.name)) else None


def pages(sought: Sought, file: Dossier) -> Outcome | None:
    """Tells whether the file's pages run from the cited first page, or hold the pin where no first page is given."""
    cites = [cite for cite in sought.authority.cites if not (cite.dated or reporters.is_database(cite))]
    named = {cite.pagination for cite in file.source.identity.cites}
    loose = {name: run for name, run in file.runs.items() if name not in named and not name.startswith(bates(""))}
    for cite in cites:
        if not cite.page.isdigit():
            if cite.pagination in file.runs and file.shows(sought.pins):
                return agrees(f"It has the cited page of {cite.pagination}.")
            continue
        for name, (first, last) in (
            {cite.pagination: file.runs[cite.pagination]} if cite.pagination in file.runs else loose
        ).items():
            if 0 <= first - int(cite.page) <= _FIRST_MARK_WITHIN and not (name == PAGE and first <= 2):
                return agrees(f"Its pages run from {first} to {last}, and the case begins at {cite.page}.")
    # Most lower federal courts have no second reporter, whose pages these might be.
    lone = sought.court.level in (Level.CIRCUIT, Level.DISTRICT) and sought.court.place not in ("", "DC", "Fed")
    marked = [run for name, run in loose.items() if name != PAGE and run[0] > _FIRST_MARK_WITHIN]
    paged = [cite for cite in cites if cite.page.isdigit()]
    if lone and marked and paged and not any(_within(cite, run) for cite in paged for run in marked):
        return contradicts(
            f"Its pages run from {marked[0][0]} to {marked[0][1]}, and the case begins at {paged[0].page}."
        )
    return None


def _within(cite: ReporterCite, run: tuple[int, int]) -> bool:
    """Returns whether a run of pages could be a later part of the case, such as its dissent."""
    return 0 <= run[0] - int(cite.page) <= 3 * _FIRST_MARK_WITHIN


def parties_in_text(sought: Sought, file: Dossier) -> Outcome | None:
    """Tells whether an opinion that has no name, inside or out, speaks of the parties as it opens."""
    words = [] if file.of(About.CAPTION) or file.named_case else search_words(sought.authority.name)
    if words and all(re.search(rf"\b{re.escape(word)}\b", file.opening, re.I) for word in words):
        return agrees(f"It speaks of {' and '.join(word.title() for word in words)} as it opens.")
    return None


def cites_it(sought: Sought, file: Dossier) -> Outcome | None:
    """Refuses a file whose text cites the case, as no opinion cites itself."""
    for cite in (cite for cite in sought.authority.cites if cite.page):
        for found in re.finditer(
            rf"{cite.volume}\s[A-Z][^\n,;]{{1,16}}\s{re.escape(cite.page)}(?=, \d|\s\(\w)", file.source.text
        ):
            same = reporters.at(" ".join(found[0].split()), 0)
            if found.start() > _HEADING and same and same.cite == cite:
                return contradicts(f"Its text cites {cite} as another case.")
    return None

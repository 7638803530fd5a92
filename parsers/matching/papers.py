"""Compares a file with a cited paper, transcript or volume of the record, one clue at a time."""

import re
from collections.abc import Iterator
from functools import lru_cache

from engine.model.cited import Filing, Side
from engine.model.identity import About, Clue, Kind, Where
from engine.model.source import PAGE, bates
from engine.text.case_names import abbreviates, search_words
from engine.text.dockets import docket_key
from parsers.matching.dossier import Dossier, Sought
from parsers.matching.outcomes import Outcome, agrees, contradicts, gives, partly
from parsers.sources import captions
from parsers.sources.titles import own_words

_ABOUT_ANOTHER = re.compile(
    r"(?i)\b(?:in supp(?:ort|\.)|(?<=opposition )to|(?<=response )to|(?<=reply )to|filed by|re:)"
)
"""What follows these words is another paper's title: a declaration in support of a motion is no motion."""
_ARGUMENT = frozenset({"brief", "memorandum", "motion", "opposition", "response", "reply"})
"""Lawyers call one paper by any of these."""
_ANSWERING = frozenset({"opposition", "response"})
_SEQUELS = frozenset({"answer", "order", "appendix"})
"""These words make a title another document's: the answer to a complaint is not the complaint."""
_DECISIONS = frozenset({"opinion", "order", "judgment", "decision"})
_IN_COURT = frozenset({"trial", "hearing", "argument"})


def _filing(sought: Sought) -> Filing:
    return sought.authority.filing or Filing()


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", re.sub(r"['’]s?\b", "", text.lower()))}


def _titles(file: Dossier) -> Iterator[Clue]:
    """Yields what the file calls itself, and then what its name calls it."""
    yield from file.of(About.TITLE)
    yield file.named_filing


def _said(file: Dossier, field: str) -> Clue | None:
    """Returns the first title that says anything of a filing's side, volume, entry or exhibit."""
    return next((clue for clue in _titles(file) if clue.filing and getattr(clue.filing, field)), None)


def is_a_paper(sought: Sought, file: Dossier) -> Outcome | None:
    """Refuses a statute, an article or a reported case, unless the case is cited by its name."""
    reported = file.kind is Kind.CASE and file.source.identity.cites and not _filing(sought).case
    if reported or (file.kind in (Kind.STATUTE, Kind.SECONDARY) and file.source.identity.cites):
        return contradicts(f"It is {file.source.identity.name or file.source.identity.cites[0]}.")
    return None


def _numbered(wanted: str, own: list[Clue], named: Clue | None, field: str, lead: str) -> Outcome | None:
    if not wanted:
        return None
    if own:
        same = [clue for clue in own if clue.text == wanted]
        return agrees(gives(same[0], lead)) if same else contradicts(gives(own[0], lead))
    return (partly if getattr(named.filing, field) == wanted else contradicts)(gives(named)) if named else None


def entry(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares docket entries."""
    wanted = _filing(sought).entry.removesuffix("-0")
    # RECAP names a file for its court, case, entry and attachment.
    recap = re.fullmatch(r"gov\.uscourts\.\w+\.\d+\.(\d+)\.(\d+)", file.name)
    stamped = [clue.text for clue in file.of(About.ENTRY)]
    if wanted and recap and wanted not in stamped:
        # A paper that is filed as an exhibit keeps the stamp of its own case.
        same = f"{recap[1]}-{recap[2]}".removesuffix("-0") == wanted
        return (partly if same else contradicts)(gives(file.named_filing))
    return _numbered(wanted, file.of(About.ENTRY), _said(file, "entry") if wanted else None, "entry", "entry ")


def exhibit(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares exhibits. A declaration is not the exhibit that is attached to it."""
    wanted = _filing(sought).exhibit
    found = _numbered(wanted, file.of(About.EXHIBIT), _said(file, "exhibit") if wanted else None, "exhibit", "Exhibit ")
    if wanted and not found and _attached(sought):
        return contradicts(f"Nothing marks it as Exhibit {wanted}.")
    return found


def _attached(sought: Sought) -> bool:
    """Returns whether an attachment is cited, as in "Reyes Decl. Ex. B" but not "Ex. B, Reyes Decl."."""
    return bool(_filing(sought).titles) and not re.match(r"(?i)ex", sought.authority.name)


def stamps(sought: Sought, file: Dossier) -> Outcome | None:
    """Tells whether the pages are stamped with the cited prefix, or lettered as the cited pages are."""
    prefix = _filing(sought).prefix
    if prefix and (stamped := file.labels.get(bates(prefix))):
        return agrees(f"Its pages are stamped {prefix} {stamped[0]} to {stamped[-1]}.")
    lettered = {first for pin in sought.pins for first, _ in pin.ranges if re.fullmatch(r"\d+a", first)}
    if prefix and lettered.intersection(file.labels.get(PAGE, ())):
        return partly(f"It has page {min(lettered)}.")
    return None


def volume(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares volumes, each of which may begin again at page 1."""
    wanted = _filing(sought).volume
    said = _said(file, "volume") if wanted else None
    if said and said.filing:
        return (agrees if said.filing.volume == wanted else contradicts)(gives(said))
    return partly(f"It does not say that it is volume {wanted}.") if wanted else None


def title(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares the kind of paper. The file's name may supply what its own title lacks, but never overrules it."""
    wanted = [_words(option) for option in _filing(sought).titles]
    if not wanted or (_filing(sought).exhibit and file.of(About.EXHIBIT)):
        return None
    own, named = file.of(About.TITLE), file.named_filing
    if file.kind is Kind.CASE:
        if not any(words <= _DECISIONS for words in wanted):
            return contradicts("It is a court's decision.")
        return agrees(f"Its file name is “{file.name}”.") if named.filing and _has(named, wanted) else None
    if own and _has(own[0], wanted):
        return agrees(gives(own[0]))
    front = next((clue for clue in file.of(About.FRONT)[:1] if not own and len(clue.text) < 200), None)
    if front and any(words <= _words(front.text) for words in wanted):
        return agrees(gives(front))
    if file.is_transcript and _may_be_of(_words(own[0].text), wanted):
        return partly(f"{gives(own[0]).removesuffix('.')}, and does not say of what.")
    called = named.filing is not None and (_has(named, wanted) or named.filing.prefix == _filing(sought).prefix != "")
    if own and not (called and any(words & _words(own[0].text) for words in wanted)):
        loosely = _ARGUMENT & _words(_ABOUT_ANOTHER.split(own[0].text)[0]) and any(
            words & _ARGUMENT for words in wanted
        )
        subject = any(words - _ARGUMENT <= _words(own[0].text) for words in wanted)
        return partly(gives(own[0])) if loosely and subject else contradicts(gives(own[0]))
    return partly(f"Its file name is “{file.name}”.") if called else None


def _may_be_of(own: set[str], wanted: list[set[str]]) -> bool:
    """Returns whether a transcript may be of the cited trial or hearing, as a "Transcript of Proceedings" may."""
    return not own & {"deposition", *_IN_COURT} and any(words & _IN_COURT for words in wanted)


def sitting(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares the day of a transcript. One witness or one trial may have many, each paged from 1."""
    wanted = set(captions.days(sought.authority.name)) if file.is_transcript else set()
    own = [clue for clue in file.of(About.DATE) if clue.where is Where.HEADING]
    if not (wanted and own):
        return None
    same = [clue for clue in own if clue.text in wanted]
    return (agrees if same else contradicts)(gives((same or own)[0], "the date "))


def _has(clue: Clue, wanted: list[set[str]]) -> bool:
    own = _words(_ABOUT_ANOTHER.split(own_words(clue.text))[0])
    own |= _words(" ".join(clue.filing.titles if clue.filing else ()))
    if "motion" in own and "order" not in own:  # a motion for summary judgment is no judgment
        wanted = [words for words in wanted if not words <= _DECISIONS]
    return any(words <= own and not (own & _SEQUELS) - words - _allowed(words) for words in wanted)


def _allowed(words: set[str]) -> set[str]:
    return {"order"} if words & _DECISIONS else set()


def version(sought: Sought, file: Dossier) -> Outcome | None:
    """Refuses a supplemental declaration for the first, an amended complaint for the original, and the reverse."""
    filing = _filing(sought)
    said = next((clue for clue in _titles(file) if clue.filing and clue.filing.titles), None)
    if not (filing.titles and said and said.filing) or filing.exhibit or file.kind is Kind.CASE:
        return None
    wanted, own = (
        {"opposition" if word in _ANSWERING else word for word in each.versions} - {"first", "corrected"}
        for each in (filing, said.filing)
    )
    # "Reply Br." may be a reply memorandum, and an appellee's brief is a response without saying so.
    unsaid = {"opposition"} if filing.side or filing.who else set()
    return None if wanted - unsaid == own - unsaid else contradicts(gives(said))


def side(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares whose paper it is."""
    wanted = _filing(sought).side
    if wanted is None or _filing(sought).exhibit:
        return None
    said = _said(file, "side")
    if said and said.filing and said.filing.side:
        own = said.filing.side
        if own.opposes(wanted):
            return contradicts(gives(said))
        if own is wanted or {own, wanted} in ({Side.APPELLEE, Side.RESPONDENT}, {Side.APPELLANT, Side.PETITIONER}):
            return agrees(gives(said))
    return partly(f"It does not say that it is the {wanted}'s.")


def person(sought: Sought, file: Dossier) -> Outcome | None:
    """Compares the declarant, witness or party that the paper is named for. Chen is not Cheney."""
    filing = _filing(sought)
    wanted = re.findall(r"[^\W_]{2,}\.?", filing.who)
    if not wanted:
        return None
    own = file.of(About.TITLE)
    personal = bool(own and own[0].filing and own[0].filing.who)
    # A declaration is named for the one who makes it, and never for the party in whose case it is made.
    places = own if personal else [*own, file.named_filing, *file.of(About.CAPTION), *file.of(About.FRONT)[:1]]
    for clue in places:
        words = _words(_ABOUT_ANOTHER.split(clue.text)[0] if personal else clue.text)
        found = [
            any(key == word or (each.endswith(".") and abbreviates(key, word)) for word in words)
            for each in wanted
            for key in _words(each)
        ]
        if all(found) or (personal and found[-1] and not _other_given_name(filing.who, clue)):
            return agrees(gives(clue))
        if not personal and any(found):
            return partly(gives(clue))
    return None if filing.exhibit and not personal else contradicts(f"It does not name {filing.who}.")


def _other_given_name(who: str, clue: Clue) -> bool:
    own = clue.filing.who.lower().split() if clue.filing else []
    return len(own) > 1 and len(who.split()) > 1 and own[0][0] != who[0].lower()


@lru_cache(maxsize=8)
def _own_caption(heading: str) -> tuple[str, frozenset[str]]:
    """Returns the brief's opening in small letters, and the keys of the docket numbers in it."""
    return heading.lower(), frozenset(map(docket_key, re.findall(r"\d[\w:-]{4,}", heading)))


def same_matter(sought: Sought, file: Dossier) -> Outcome | None:
    """Tells whether the file has the brief's own parties or docket number, as a paper in its record would."""
    if _filing(sought).case:
        return None
    heading, numbers = _own_caption(sought.heading)
    for clue in (*file.of(About.DOCKET), *file.of(About.CAPTION)):
        words = search_words(clue.text.title()) if clue.about is About.CAPTION else []
        numbered = clue.about is About.DOCKET and docket_key(clue.text) in numbers
        if numbered or (words and clue.where is Where.HEADING and all(word in heading for word in words)):
            return agrees(f"{gives(clue).removesuffix('.')}, as the brief's own caption does.")
    # Most decisions in a folder are authorities, and not the one below.
    if (
        file.kind is Kind.CASE
        and file.of(About.CAPTION)
        and "court" in heading
        and re.search(r"\bnos?\. ?\w*\d", heading)
    ):
        return contradicts(f"It is {file.source.identity.name}, and not the brief's own case.")
    return None


def decision_below(sought: Sought, file: Dossier) -> Outcome | None:
    """Tells whether "Op." or "Order" could mean this decision. That needs more, since any opinion is one."""
    wanted = [_words(option) for option in _filing(sought).titles]
    if file.kind is not Kind.CASE or not any(words <= _DECISIONS for words in wanted):
        return None
    own = file.of(About.TITLE)
    return agrees(gives(own[0])) if own and _has(own[0], wanted) else partly("It is a court's decision.")

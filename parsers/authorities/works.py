"""Finds articles, books, treatises, Restatements and reports, and the pages of registers and session laws."""

import re
from collections.abc import Callable, Iterator
from functools import cache

import msgspec

from engine.model.cited import Work
from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Authority, Form
from engine.model.values import Span
from parsers.authorities import reporters, tables
from parsers.authorities.labels import code_key
from parsers.authorities.mention import Mention, Pinning
from parsers.authorities.patterns import VOLUME_NUMBER, Deferred
from parsers.authorities.prose import MONTH, stands_alone, title_start
from parsers.authorities.tables import squeezed

_NAME_WORD = r"[A-Z][A-Za-z'’-]*+\.?"
_PAGED = re.compile(
    rf"{VOLUME_NUMBER}(?:\(\d\d?\))? (?P<name>{_NAME_WORD}(?:,? ?(?:{_NAME_WORD}|(?:&|of"
    rf"|and|on|the|for|in)(?= )|[2-6](?:d|th)\b)){{0,9}}?)"
    r"(?:(?P<short>,? at (?=\d))|,? (?P<page>[HSE]?\d{1,3},\d{3}(?!\d)|[HSE]?\d{1,6}|_{2,})(?![\w:%])"
    r"| +(?=\(forthcoming))"
)
_DATE = rf"(?:(?:{MONTH}|Spring|Summer|Fall|Winter) (?:\d{{1,2}}, )?)?(?P<year>(?:1[5-9]|20)\d\d)"
_IMPRINT = re.compile(rf" \((?P<edition>[^()]{{0,70}}?[ ,])??{_DATE}(?: (?:ed|Supp|update)\.?)?\)")
_EDITED = re.compile(r"\b(?:eds?|ed|trans|rev|Supp|reprint|visited|updated|accessed)\b")
_PLACE_IN_IT = Deferred(
    r"(?:,? (?:§§?|¶¶?) ?\d[\w.:–\[\]() -]{0,30}?(?:,? (?:at |pp?\. )\d[\d–-]*)?|,? (?:at |pp?\. ?)?"
    r"(?:\d{1,4}|[ivx]{1,5})(?:[-–]\d{1,4})?(?:, \d{1,4}(?:[-–]\d{1,4})?)*)(?:,? (?:& )?(?:nn?|cmt|illus)\. ?\w{1,3})*$"
)
_SECTIONED = Deferred(r"(?<=[a-z.]),?(?= (?:§|¶) ?[§¶]? ?\d)", "§", "¶")
_INITIAL = r"[^\W\d_a-z]\."
_PERSON = (
    rf"(?:(?:{_INITIAL} ?)+|[^\W\d_a-z](?:[^\W\d]|['’-])+ )(?:{_INITIAL} ?|[^\W\d_a-z](?:[^\W\d]|['’-])+ "
    rf"|(?:van|von|de|der|la) ){{0,3}}"
    r"[^\W\d_a-z](?:[^\W\d]|['’-])+(?:,? (?:Jr|JR|Sr)\.?|,? III?\b)?"
)
_SURNAME = r"[^\W\d_a-z](?:[^\W\d]|['’-])+"
_AUTHORS = Deferred(
    rf"(?:(?P<volume>\d{{1,3}}[A-Z]?) )?(?P<author>(?:(?:(?:{_PERSON}|{_SURNAME}), ){{0,5}}(?:{_PERSON}|{_SURNAME}),? "
    rf"(?:&|and) )?(?:{_PERSON}|{_SURNAME})(?:,? (?i:et al)\.?)?), (?:(?:Note|Comment|Essay|Book Review), )?"
)
_A_CASE = re.compile(r" vs?\.? |\bNos?\. \d+[-:]\w")
_DOCKETED = Deferred(r"(?: vs?\.? |\bIn re ).*\bNos?\. ?\w*\d", "No")
"""An article's title may name a case, but never with its docket number."""
_VOLUME_FIRST = re.compile(r"(\d{1,3}[A-Z]?) (?=[A-Z])")
_WEB_PAGE = Deferred(r"(?<=[\w)”]),? (?:available at |at )?<?https?://", "http")


class _WorkForms(msgspec.Struct):
    journal_words: frozenset[str]
    registers: dict[str, str]
    works: list[tuple[str, str]]


@cache
def _forms() -> _WorkForms:
    return tables.forms("works", _WorkForms)


@cache
def _well_known() -> list[Deferred]:
    volume = r"(?<![\w.])(?=[A-Z\d])(?:(?P<volume>\d{1,3}[A-Z]?) )?"
    return [Deferred(f"{volume}(?P<title>{title})", word, word.upper()) for word, title in _forms().works]


@cache
def _registers() -> dict[str, str]:
    ours = {squeezed(written): meant for meant, ways in _forms().registers.items() for written in ways.split("|")}
    return tables.registers() | ours


def periodical(name: str) -> str | None:
    """Returns the standard abbreviation of a journal or register, however it is written, or None if it is unknown."""
    return _registers().get(squeezed(name)) or tables.journals().get(squeezed(name))


def find(text: str) -> Iterator[Mention]:
    """Yields the works that a heading or a file's name cites, the surest shapes first."""
    taken: list[Mention] = []
    for mention in (*named(text), *described(text)):
        if not any(other.start < mention.end and mention.start < other.end for other in taken):
            taken.append(mention)
            yield mention


def named(text: str) -> Iterator[Mention]:
    """Yields pages of periodicals, and the works that are in forms/works.toml."""
    for pattern in _well_known():
        yield from (_known_work(text, title) for title in pattern.finditer(text))
    offset = 0
    while match := _PAGED.search(text, offset):
        mention = _in_periodical(text, match, titled=True)
        if mention:
            yield mention
        if mention and mention.title and (bare := _in_periodical(text, match, titled=False)):
            yield bare  # in case its title has run into another citation
        # What looked like a page may be a volume, as in "The 1964 Term, 79 Harv. L. Rev. 105".
        offset = match.end() if mention else match.end("name")


def described(text: str, claimed: Callable[[int], bool] = lambda _: False) -> Iterator[Mention]:
    """Yields the works that are known only by their shape: a title, perhaps a page or section, and a date.

    `claimed` says whether the character at an offset is already some other citation's.
    """
    for match in _IMPRINT.finditer(text):
        place = _PLACE_IN_IT.search(text, max(0, match.start() - 60), match.start())
        end = place.start() if place else match.start()
        edited = bool(match["edition"] and _EDITED.search(match["edition"]))
        if claimed(end - 1) or (not edited and (match["edition"] or "")[:1].islower()):
            continue
        start = _start(text, end)
        authority, title = _work(text, start, end, year=match["year"])
        if _A_CASE.search(text, start, end) and (not by_a_person(authority) or _DOCKETED.search(text, start, end)):
            continue
        authored = authority.work is not None and bool(authority.work.author)
        if end - start > 3 and (
            edited or (authored and place) or (stands_alone(text, start) and " " in authority.name)
        ):
            yield Mention(start, match.end(), authority, Pinning.PAGES, pin_at=end, title=title)
    for pattern in (_SECTIONED, _WEB_PAGE):
        for match in pattern.finditer(text):
            place = (
                _PLACE_IN_IT.search(text, max(0, match.start() - 20), match.start()) if pattern is _WEB_PAGE else None
            )
            end = place.start() if place else match.start()
            if claimed(end - 1):
                continue
            end -= len(" at") if text.endswith(" at", 0, end) else 0
            start = _start(text, end)
            authority, title = _work(text, start, end)
            work = authority.work or Work()
            if stands_alone(text, start) and (work.author or work.volume or re.search(r"(?i)\w on ", work.title)):
                yield Mention(start, end, authority, Pinning.PAGES, title=title)


def by_a_person(authority: Authority) -> bool:
    """Returns whether it is a work whose author has a first name, which no word of a sentence could be taken for."""
    return authority.work is not None and " " in authority.work.author


def between(text: str, start: int, end: int) -> Mention | None:
    """Returns the words between two offsets as a work, if they begin with its author."""
    authority, title = _work(text, start, end)
    return Mention(start, end, authority, Pinning.PAGES, title=title, partial=True) if by_a_person(authority) else None


def _start(text: str, end: int) -> int:
    """Returns where the author and title that end at an offset begin. After an author, a title may have any words."""
    start = title_start(text, end)
    if not _AUTHORS.match(text, start, end):
        clause = title_start(text, end, any_words=True)
        authors = _AUTHORS.match(text, clause, end)
        if authors and " " in authors["author"] and text[authors.end()].isupper() and stands_alone(text, clause):
            return clause
    return start


def called(name: str) -> Authority:
    """Returns the work that a short form calls by its author's name or by its title."""
    by_author = (
        (authors := _AUTHORS.match(f"{name}, "))
        and authors["author"] == name
        and (len(name.split()) < 3 or re.search("&|et al", name))
    )
    return Authority(Kind.SECONDARY, name, work=Work(author=name) if by_author else Work(title=name))


def name_of(work: Work) -> str:
    """Returns how a work is listed."""
    return " ".join(filter(None, (work.volume, ", ".join(filter(None, (work.author, work.title))))))


def _work(
    text: str, start: int, end: int, *, year: str = "", cite: ReporterCite | None = None
) -> tuple[Authority, Span | None]:
    """Parts the words before a page into volume, author and title, and returns also where the title stands."""
    authors = _AUTHORS.match(text, start, end)
    volume, author, at = (authors["volume"] or "", authors["author"], authors.end()) if authors else ("", "", start)
    if numbered := _VOLUME_FIRST.match(text, at, end) if not (volume or cite) else None:
        volume, at = numbered[1], numbered.end()
    work = Work(author, text[at:end].partition(", http")[0].strip(" ,"), volume)
    cites = (cite,) if cite else ()
    name = name_of(work) or str(cite)
    return Authority(Kind.SECONDARY, name, cites, year=year, work=work), Span(at, end) if at < end else None


def _known_work(text: str, match: re.Match[str]) -> Mention:
    start, end = match.span()
    title = match["title"].strip(" ,")
    lead = title_start(text, start - 2) if text[max(0, start - 2) : start] == ", " else start
    authors = _AUTHORS.match(text, lead, start)
    authors = authors if authors and authors.end() == start else None
    # The word before a dictionary's title is the word that is looked up.
    author = authors["author"] if authors and "dictionary" not in title.lower() else ""
    work = Work(author, title, match["volume"] or (authors and authors["volume"]) or "")
    authority = Authority(Kind.SECONDARY, name_of(work), work=work)
    # A title with no place in it may be only the sentence's subject.
    placed = bool(re.search(r"\d", title) or re.match(r",? (?:at |pp?\. )?[\d§¶(]", text[end : end + 6]))
    form = Form.SHORT if title.lower() == "restatement" else Form.FULL
    return Mention(lead if authors else start, end, authority, Pinning.PAGES, form, tentative=not placed)


def _in_periodical(text: str, match: re.Match[str], *, titled: bool) -> Mention | None:
    name, page = match["name"].rstrip(","), (match["page"] or "").replace(",", "").strip("_")
    form = Form.SHORT if match["short"] else Form.FULL
    words = set(re.findall(r"[a-z]+", name.lower()))
    if register := _registers().get(squeezed(name)) or _session_laws(name, words, match["volume"]):
        cite = ReporterCite(match["volume"], register, page)
        key = code_key(f"{cite.volume} {register}", page)
        return Mention(*match.span(), Authority(Kind.STATUTE, str(cite), (cite,), labels=(key,)), Pinning.PAGES, form)
    if re.match(MONTH + "$", name) or re.match(r" [a-z]{3}", text[match.end() : match.end() + 4]):
        return None
    listed = tables.journals().get(squeezed(name))
    shaped = len(re.findall(r"\w+", name)) > 1 and bool(words & _forms().journal_words)
    if not (shaped or listed) and reporters.standard(name):
        return None
    end = match.start() - 1 - text[max(0, match.start() - 2) : match.start()].startswith(",")
    start = _start(text, end) if end > 0 and text[end - 1 : end + 1].strip()[-1:] in ',”"?' else end
    authored = bool(_AUTHORS.match(text, start, end)) if start < end else False
    dated = bool(re.match(r"[\d, –-]*\((?:[A-Z][\w.]+ )?\d{4}\)", text[match.end() : match.end() + 40]))
    if not (shaped or (listed and ("." in name or dated or authored)) or (dated and (authored or name.count(".") > 1))):
        return None
    titled &= authored or (start < end and stands_alone(text, start) and text[start] not in '“"')
    cite = ReporterCite(match["volume"], listed or name, page)
    start, end = (start, end) if titled else (match.start(), match.start())
    authority, title = _work(text, start, end, cite=cite)
    return Mention(start, match.end(), authority, Pinning.PAGES, form, title=title)


def _session_laws(written: str, words: set[str], volume: str) -> str | None:
    """Returns the name of a state's session laws, whose volume is a year."""
    return written if len(volume) == 4 and words & {"laws", "acts", "sess", "stats"} else None

"""Gathers every authority that a brief cites, merges its mentions, and finds the one that a short form means."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.model.cited import Provision
from engine.model.identity import LONGEST_CASE, Kind, ReporterCite
from engine.model.pack import Authority, Citation, Form
from engine.text.case_names import VERSUS, agree, is_caption, same_case, shares_a_party, tells_apart
from parsers.authorities.prose import SMALL_WORDS
from parsers.authorities.reporters import is_supreme
from parsers.brief.citations.parentheticals import alias_in
from parsers.brief.citations.reading import INHERITED

_USUAL_CASE = 30
_SLIP_OF_THE_PEN = 100
"""A pin this many pages before a case's first may still be meant for it, with two digits changed over."""
_MOST_RIVALS = 40
"""Only so many authorities are compared with one short form, which keeps the time linear in any brief."""
_NEIGHBOURS = 6
"""Of the cases in one volume, this many on each side of a pin are considered whatever their names."""
_MISSPELT = 0.7
"""Two letters changed over in a name of five leave it more alike than this."""
_NUMERAL = re.compile(r" (?:I{1,3}|IV|VI{0,3})$")


class Entry(Struct, eq=False):
    """An entry is one authority, as all of its full citations together describe it."""

    authority: Authority
    citation: Citation
    """Its first full citation, outside the table of authorities if it has one there."""
    notes: set[str] = set()
    """The notes in which it is cited in full."""
    last_cited: int = 0


def latest(entries: Iterable[Entry]) -> Entry | None:
    """Returns the entry that was cited last, or the first if none has been."""
    return max(entries, key=lambda entry: entry.last_cited, default=None)


class Register:
    """A register knows all the full citations from the start, since a short form may come before its own."""

    def __init__(self, citations: Sequence[tuple[Citation, str]]) -> None:
        """Takes each citation, with `authority` set to what it is known to mean, and the number of its note."""
        self.of: dict[str, Entry] = {}
        self._by_key: dict[object, list[Entry]] = defaultdict(list)
        self._aliases: dict[str, Entry] = {}
        for citation, note in citations:
            if citation.form is Form.FULL and citation.authority is not None:
                self._add(citation, citation.authority).notes.add(note)
        entries = list(dict.fromkeys(self.of.values()))
        self._by_word: dict[str, list[Entry]] = defaultdict(list)
        self._by_volume: dict[str, list[tuple[int, Entry]]] = defaultdict(list)
        for entry in entries:
            self._index(entry)
        for listed in self._by_volume.values():
            listed.sort(key=lambda pair: pair[0])
        # `Roper, 543 U.S. at 560` is all that some briefs say of a case, and is more than `Roper, supra`.
        for citation, _ in citations:
            stated = citation.stated
            if (
                citation.form is Form.SHORT
                and stated.cites
                and stated.name
                and not (self.by_volume(citation) or self.despite_its_volume(citation))
            ):
                self._index(Entry(stated, citation))

    def _add(self, citation: Citation, authority: Authority) -> Entry:
        keys = _keys(authority)
        rivals = (entry for key in keys for entry in self._by_key[key][:_MOST_RIVALS])
        entry = next((each for each in rivals if _same(each.authority, authority)), None)
        if entry is None:
            entry = Entry(authority, citation)
        elif entry.authority != authority:
            if _clipped(entry.citation.stated) and not _clipped(authority):
                entry.citation = citation
            entry.authority = _merged(entry.authority, authority)
        for key in keys:
            if entry not in self._by_key[key][:_MOST_RIVALS]:
                self._by_key[key].append(entry)
        for alias in filter(None, map(alias_in, citation.parentheticals)):
            self._aliases.setdefault(alias, entry)
        self.of[citation.id] = entry
        return entry

    def _index(self, entry: Entry) -> None:
        authority = entry.authority
        if authority.kind is not Kind.STATUTE:
            self.name(entry, authority.name)
        for cite in authority.cites:
            self._by_volume[cite.pagination].append((int(cite.page) if cite.page.isdigit() else 0, entry))

    def name(self, entry: Entry, name: str) -> None:
        """Gives an entry the name by which short forms will find it."""
        entry.authority = replace(entry.authority, name=name)
        words = _words(name)
        for key in {*words, *(f"{word[0]}." for word in words)}:
            self._by_word[key].append(entry)

    def provisions(self, provision: Provision) -> list[Entry]:
        """Returns the provisions, cited in full, that a section with no code or only part of its name may be."""
        listed = self._by_key.get(_section_key(provision), [])[:_MOST_RIVALS]
        return [
            entry
            for entry in listed
            if (known := entry.authority.provision) and known.same_code(provision) is not False
        ]

    def alias(self, name: str) -> Entry | None:
        """Returns the authority to which the brief has given a short name of its own."""
        return self._aliases.get(name.lower())

    def by_name(self, citation: Citation, name: str) -> Entry | None:
        """Returns what a short form with nothing but a name refers to."""
        if alias := self._aliases.get(name.lower()):
            return alias
        case = None if citation.stated.kind is Kind.SECONDARY else self._case_named(citation, name)
        work = None if case and not citation.supra_note else self._work_named(citation, name)
        return work or case or (self._case_named(citation, name) if citation.supra_note else None)

    def _sharing_a_word(self, name: str) -> list[Entry]:
        """Returns the entries that have the name's rarest word, and those that its first word could abbreviate."""
        words = _words(name)
        exact = [listed for word in words if (listed := self._by_word.get(word))]
        whole = len(exact) == len(words) and "." not in name.replace(" v. ", " ") and not name.isupper()
        shortened = self._by_word.get(f"{words[0][0]}.", []) if words and not whole else []
        return [*min(exact, key=len, default=[])[:_MOST_RIVALS], *shortened[:_MOST_RIVALS]]

    def _work_named(self, citation: Citation, name: str) -> Entry | None:
        words = set(_words(name))
        fitting = [
            entry
            for entry in self._sharing_a_word(name)
            if entry.authority.kind is not Kind.CASE
            and (entry.authority.kind is not Kind.RECORD or citation.form is Form.SUPRA)
            and words <= set(_words(entry.authority.name))
        ]
        noted = [entry for entry in fitting if citation.supra_note and citation.supra_note in entry.notes]
        authored = [each for each in fitting if (work := each.authority.work) and words <= set(_words(work.author))]
        # One word of a long title is no way to cite it.
        titled = [each for each in fitting if len(words) > 1 or citation.form is Form.SUPRA or _reaches(citation, each)]
        return latest(noted or authored or titled)

    def _case_named(self, citation: Citation, name: str) -> Entry | None:
        name = _NUMERAL.sub("", name)
        reached, possible = [], []
        for entry in dict.fromkeys(self._sharing_a_word(name)):
            full = entry.authority
            if full.kind is not Kind.CASE:
                continue
            if citation.stated.kind is Kind.OTHER and "." in name and not _shares_a_whole_word(name, full.name):
                continue  # by chance, `N.C. Sess. Laws` has a party's initials
            distances = [pages for cite in full.cites if (pages := distance(citation, cite)) is not None]
            pages = min(distances, key=lambda pages: (pages < 0, abs(pages)), default=None)
            if (pages is not None and not -_SLIP_OF_THE_PEN < pages <= LONGEST_CASE) or not agree(name, full.name):
                continue
            # "New York" has a word of "New State Ice Co.", so a name that only half agrees needs its pin to fit.
            if tells_apart(name) and not same_case(name, full.name):
                if pages is not None and 0 <= pages <= _USUAL_CASE:
                    possible.append(entry)
            elif pages is not None and pages >= 0:
                reached.append(entry)
            else:
                possible.append(entry)
        # A reference of no known shape may only happen to abbreviate a party, as `Atty. Gen. 540` does Gruen.
        by_chance = citation.stated.kind is Kind.OTHER and ("§" in name or (name.endswith(".") and " " not in name))
        return latest(reached or ([] if by_chance else possible))

    def by_volume(self, citation: Citation) -> Entry | None:
        """Returns what a short form with a volume refers to, by its name and by where its pin falls."""
        stated = citation.stated
        cite, name = stated.cites[0], stated.name
        alias = self._aliases.get(name.lower())
        if cite.page:
            same = self._by_key.get(cite, [])[:_MOST_RIVALS]
            return latest(each for each in same if each is alias or shares_a_party(name, each.authority.name))
        listed = self._by_volume.get(cite.pagination, [])
        if alias and _cite_in(alias, cite):
            return alias
        before = bisect_right(listed, _pinned(citation, cite) or 0, key=lambda pair: pair[0])
        nearby = [entry for _, entry in listed[max(0, before - _NEIGHBOURS) : before + _NEIGHBOURS]]
        pages = {entry: distance(citation, _cite_in(entry, cite) or cite) for entry in nearby}

        def reaching(entries: Iterable[Entry], most: int = LONGEST_CASE) -> list[Entry]:
            return [entry for entry in entries if (past := pages.get(entry)) is not None and 0 <= past <= most]

        rivals = dict.fromkeys(
            [*(self._sharing_a_word(name) if len(nearby) < len(listed) else ()), *nearby] if name else []
        )
        if named := [entry for entry in rivals if _cite_in(entry, cite) and agree(name, entry.authority.name)]:
            fitting = named
        elif name and tells_apart(name):
            fitting = [entry for entry in nearby if not entry.authority.name] + reaching(nearby, _USUAL_CASE)
        else:
            fitting = [entry for entry in nearby if pages[entry] is None] + reaching(nearby)
            fitting = fitting or (nearby if len(nearby) == 1 else [])
        return min(reaching(fitting), key=lambda entry: pages[entry] or 0, default=None) or latest(fitting)

    def despite_its_volume(self, citation: Citation) -> Entry | None:
        """Returns the only case of a short form's name, where its volume or series is mistyped or parallel."""
        name, cite = citation.stated.name, citation.stated.cites[0]
        listed = dict.fromkeys(self._sharing_a_word(name) if tells_apart(name) else ())
        full = [each for each in listed if each.citation.form is Form.FULL]
        page = _pinned(citation, cite) or 0

        def fits(own: ReporterCite) -> bool:
            family = own.reporter.rpartition(" ")[0]
            series = own.volume == cite.volume and family and family == cite.reporter.rpartition(" ")[0]
            if (series or own.reporter.startswith(cite.reporter)) and own.page.isdigit():
                return 0 <= page - int(own.page) <= 2 * _USUAL_CASE
            return is_supreme(own) and is_supreme(cite) and own.reporter != cite.reporter

        fitting = [each for each in full if any(map(fits, each.authority.cites[:1]))]
        # Names cost far more to compare than volumes, so the others' are looked at only if one of these has the name.
        if not any(same_case(name, each.authority.name) for each in fitting):
            return None
        named = [each for each in full if same_case(name, each.authority.name)]
        return named[0] if len(named) == 1 else None

    def is_misnamed(self, citation: Citation, entry: Entry) -> bool:
        """Returns whether a short form's name is no party's, nor a misspelling, initials or a defined name."""
        name, full = citation.stated.name, entry.authority.name
        if entry.authority.kind is not Kind.CASE or not (citation.stated.cites and name.istitle() and is_caption(full)):
            return False
        if self._aliases.get(name.lower()) is entry or shares_a_party(_NUMERAL.sub("", name), full):
            return False
        return not any(get_close_matches(word, _words(full), cutoff=_MISSPELT) for word in _words(name))

    def has_case(self, name: str) -> bool:
        """Returns whether a case of this name is cited with a reporter."""
        parties = [self._by_word.get(words[0], []) for party in VERSUS.split(name) if (words := _words(party))]
        listed = min(parties, key=len, default=[])[:_MOST_RIVALS]
        return any(each.authority.cites and same_case(name, each.authority.name) for each in listed)


def distance(citation: Citation, cite: ReporterCite) -> int | None:
    """Returns how many pages the pin lies past a case's first page, where both are known."""
    pinned = _pinned(citation, cite)
    return pinned - int(cite.page) if pinned is not None and cite.page.isdigit() and not cite.dated else None


def _reaches(citation: Citation, entry: Entry) -> bool:
    pages = (distance(citation, cite) for cite in entry.authority.cites)
    return any(past is not None and 0 <= past <= LONGEST_CASE for past in pages)


def _pinned(citation: Citation, cite: ReporterCite) -> int | None:
    paged = (pin for pin in citation.pins if pin.ranges and not pin.text.startswith("*"))
    page = next((pin.ranges[0][0] for pin in paged if pin.paginations in ((cite.pagination,), INHERITED)), "")
    return int(page) if page.isdigit() else None


def _cite_in(entry: Entry, cite: ReporterCite) -> ReporterCite | None:
    return next(
        (own for own in entry.authority.cites if (own.volume, own.reporter) == (cite.volume, cite.reporter)), None
    )


@lru_cache(maxsize=1 << 13)
def _words(name: str) -> tuple[str, ...]:
    found = re.findall(r"[^\W_]+", re.sub("['’]s?", "", name.lower()))
    return tuple(word for word in found if word not in SMALL_WORDS and word not in ("v", "al", "re"))


def _shares_a_whole_word(name: str, other: str) -> bool:
    """Returns whether two names have a word in common that is more than an initial or two."""
    return any(len(word) > 2 and word in _words(other) for word in _words(name))


def _section_key(provision: Provision) -> object:
    return (provision.section or provision.title, provision.part, provision.note)


def _keys(authority: Authority) -> list[object]:
    """Returns the keys under which another mention of the same authority would be found."""
    keys: list[object] = [cite for cite in authority.cites if cite.page and cite.volume.isdigit()]
    if authority.provision:
        return [_section_key(authority.provision)]
    if authority.kind is Kind.CASE and authority.cites and is_caption(authority.name):
        keys.append((authority.cites[0].pagination, *_words(authority.name)[:1]))
    if authority.work and authority.work.title:
        words = _title_words(authority.work.title)
        keys.append(" ".join(words if any(map(str.isdigit, words)) else words[:2]))
    if authority.filing and authority.filing.entry:
        keys.append((authority.filing.entry, authority.filing.case))
    return keys or [re.sub(r"\W|(?<=\bex)(?:hibit|h)?s?\b", "", str(authority).lower())]


def _same(first: Authority, second: Authority) -> bool:
    """Returns whether two authorities that share a key are one."""
    if first.kind is not second.kind:
        return False
    if first.provision and second.provision:
        return first.provision.same_code(second.provision) is True
    if first.work and second.work:
        volumes, authors = {first.work.volume, second.work.volume}, (first.work.author, second.work.author)
        one_author = not all(authors) or bool(set(_words(authors[0])) & set(_words(authors[1])))
        # A title may be cut short, as it usually is before its subtitle.
        titles = _title_words(first.work.title), _title_words(second.work.title)
        one_title = all(a == b for a, b in zip(*titles, strict=False))
        alike = len(volumes - {""}) < 2 and one_author and one_title
        return bool(first.cites and first.cites == second.cites) or alike
    if first.filing and second.filing and first.filing.entry:
        return first.filing.exhibit == second.filing.exhibit
    if first.kind is not Kind.CASE:
        return first.filing == second.filing
    if any(cite.page and cite in second.cites for cite in first.cites):
        return not (first.name and second.name) or shares_a_party(second.name, first.name)
    # `598 U.S. ___` is the case of that name in that volume. Two first pages are two decisions.
    awaited = not all(cite.page for cite in (*first.cites[:1], *second.cites[:1]))
    return (first.name, first.cites, first.year, first.date) == (
        second.name,
        second.cites,
        second.year,
        second.date,
    ) or (awaited and same_case(first.name, second.name))


def _clipped(stated: Authority) -> bool:
    """Returns whether it has a first page, but neither a whole name nor a year."""
    return bool(stated.cites and stated.cites[0].page) and not (stated.year or is_caption(stated.name))


def _merged(first: Authority, second: Authority) -> Authority:
    if first.kind is not Kind.CASE:
        fuller = second if not second.provision and len(second.name) > len(first.name) else first
        return replace(fuller, cites=first.cites or second.cites)
    paged = {cite.reporter for cite in first.cites if cite.page}
    added = [cite for cite in second.cites if cite.page and cite.reporter not in paged]
    kept = [cite for cite in first.cites if cite.page or all(cite.reporter != other.reporter for other in added)]
    return Authority(
        Kind.CASE,
        second.name if not first.name or (is_caption(second.name) and not is_caption(first.name)) else first.name,
        tuple(sorted([*kept, *added], key=lambda cite: not cite.page)),
        first.docket or second.docket,
        first.court or second.court,
        first.year or second.year,
        date=first.date or second.date,
    )


def _title_words(title: str) -> list[str]:
    """Returns a title's words, with Congress's own `H. Rept.` and `S. Rept.` put as the citation manuals have them."""
    title = re.sub(r"^H\. ?(?=Rept?\.)", "H.R. ", title)
    return list(_words(re.sub(r"^(H\.R\.|S\.) ?Rept\.", r"\1 Rep.", title)))

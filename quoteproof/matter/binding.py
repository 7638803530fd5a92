"""Gives each citation its source: a person's word in sources.csv first, and then the weight of each file's clues."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.model.folder import FileRole, FolderFile, Unused
from engine.model.identity import Kind
from engine.model.pack import Authority, Citation, Pack, Pin, Status
from engine.model.source import Source
from engine.quotes.index import SourceIndex
from engine.text.case_names import is_caption, shares_a_party
from parsers.authorities import reporters
from parsers.authorities.labels import Labels, entry_key
from parsers.brief.citations.scan import scan
from parsers.matching.catalogue import Catalogue, Matched, catalogue_of, covering, lacks_the_section
from parsers.matching.dossier import Sought, opening_of
from parsers.matching.drafts import drafts
from parsers.matching.weighing import FIRM, TIE, Weighed, weigh
from parsers.sources import captions
from quoteproof import files, settings
from quoteproof.matter import source_table
from quoteproof.matter.accounting import Ledger
from quoteproof.matter.paths import Matter, survey
from quoteproof.matter.source_table import Table, TableRow, key
from quoteproof.matter.survey import Survey
from quoteproof.progress import Reporter
from quoteproof.reading.shelf import Shelf

_RIVALS = "Could be "


class BoundPack(Struct, frozen=True):
    """This is a pack with its sources, and what was wrong with sources.csv."""

    pack: Pack
    warnings: tuple[str, ...]


class Gathered(Struct, frozen=True):
    """Holds what a matter's folders have, and the sources that were read from them."""

    survey: Survey
    sources: list[Source]


def gather(matter: Matter, shelf: Shelf, progress: Reporter, *, wait: bool = True) -> Gathered:
    """Reads a matter's sources. With `wait` off, files that have not been read yet are left out."""
    found = survey(matter)
    return Gathered(found, shelf.read(matter.sources, found.sources, progress, wait=wait))


def bind(
    matter: Matter,
    pack: Pack,
    shelf: Shelf,
    progress: Reporter,
    *,
    record: bool = False,
    wait: bool = True,
    gathered: Gathered | None = None,
) -> BoundPack:
    """Returns the pack with its sources and an account of every file. `record` updates our rows in sources.csv.

    With `wait` off, files that have not been read yet are left out, and nothing is recorded.
    """
    gathered = gathered or gather(matter, shelf, progress, wait=wait)
    found, sources = gathered.survey, gathered.sources
    with source_table.opened(matter) as table:
        with shelf.lock:
            bound = bind_sources(pack, sources, table, settings.labels(matter.folder), shelf.index)
        try:
            if record and wait:
                table.save()
        except OSError as error:
            table.warnings.append(f"{table.path.name} was used, but not updated ({error.strerror}).")
    brief = FolderFile(files.legible(matter.brief.name), FileRole.BRIEF, "It is the brief that was checked.")
    rest = sorted(
        (*bound.files, *found.others, *shelf.skipped(matter.sources, found.sources)), key=lambda each: each.path
    )
    return BoundPack(replace(bound, files=(brief, *rest)), tuple(dict.fromkeys(table.warnings)))


def bind_sources(
    pack: Pack,
    sources: Sequence[Source],
    table: Table,
    labels: Labels,
    index: Callable[[Source], SourceIndex] = SourceIndex,
) -> Pack:
    """Returns the pack with these sources, each citation tied to its own. Our rows in the table are updated."""
    binder = _SourceChooser(pack, table, catalogue_of(sources, index, labels), labels)
    bound = {citation.id: citation for citations in by_authority(pack) for citation in binder.bind(citations)}
    citations = tuple(bound.get(citation.id, citation) for citation in pack.citations)
    account = binder.ledger.account(sources, binder.drafts)
    # Notes and drafts are left out, so that no quotation is ever said to have been found in one.
    aside = {file.path for file in account if file.unused is Unused.COMMENTARY}
    kept = tuple(source for source in sources if source.path not in aside)
    return replace(pack, citations=citations, sources=kept, files=tuple(account))


def by_authority(pack: Pack) -> list[list[Citation]]:
    """Groups the citations that want a source by the authority that they cite."""
    quoted = {quotation.citation for quotation in pack.quotations if not quotation.term}
    groups: dict[str, list[Citation]] = defaultdict(list)
    for citation in pack.citations:
        if citation.authority and (citation.authority.kind is not Kind.OTHER or citation.id in quoted):
            groups[key(str(citation.authority))].append(citation)
    return list(groups.values())


class _SourceChooser:
    def __init__(self, pack: Pack, table: Table, catalogue: Catalogue, labels: Labels) -> None:
        self.table, self.catalogue, self.ledger = table, catalogue, Ledger()
        self.sources = [file.source for file in catalogue.files.values()]
        self.drafts = frozenset(drafts(pack.brief, catalogue))
        self.heading = opening_of([paragraph.text for paragraph in pack.brief.paragraphs])
        self.quoted: dict[str | None, list[str]] = defaultdict(list)
        for quotation in pack.quotations:
            self.quoted[None if quotation.term else quotation.citation].append(quotation.text)
        self.ours = {key(row.authority): row for row in table.rows if not row.theirs}
        self.theirs: dict[str, list[TableRow]] = defaultdict(list)
        for row in table.rows:
            if row.theirs:
                # People write an authority their own way: by its citation alone, or as "Exhibit B" for "Ex. B".
                stated = [found.stated for found in scan(f"{row.authority} at 1.", labels)[:1]]
                aliases = {
                    key(row.authority),
                    *(key(str(found.cite)) for found in reporters.find(row.authority) if found.cite.page),
                }
                for alias in aliases | {"|".join(authority.labels) for authority in stated if authority.labels}:
                    self.theirs[alias].append(row)

    def bind(self, citations: list[Citation]) -> list[Citation]:
        """Returns the citations of one authority, each with its source and how far that may be trusted."""
        authority = citations[0].authority
        assert authority
        sought = self._sought(authority, citations)
        if rows := self._rows(authority):
            status, matched = self._as_directed(sought, rows)
        else:
            status, matched = self._ours(authority, self.catalogue.match(sought, rejected=self.drafts))
        for weighed in matched.near:
            self.ledger.offer(weighed, str(authority), citations[0].id)
        if not matched.ties:
            return [replace(each, source=None, source_status=status, no_source=matched.reason) for each in citations]
        for tie in matched.ties:
            self.ledger.spare[tie.file.source.path] = f"It is {authority}, for which another file is used."
        return [
            self._tied(replace(each, source_status=status, no_source=matched.reason), authority, matched)
            for each in citations
        ]

    def _as_directed(self, sought: Sought, rows: list[TableRow]) -> tuple[Status, Matched]:
        """Returns the files for an authority of which a person speaks in these rows."""
        authority = sought.authority
        rejections = [row for row in rows if row.status is Status.REJECTED]
        matched = self.catalogue.match(sought, rejected=self._rejected(authority, rejections) | self.drafts)
        if chosen := [row for row in rows if row.status is not Status.REJECTED]:
            return self._theirs(sought, chosen, matched)
        if (matched.ties or matched.rivals) and all(row.file for row in rejections):
            return self._ours(authority, matched)
        reason = f"The file for {authority} is rejected in sources.csv. Add the right one."
        return Status.REJECTED, Matched(near=matched.near, reason=reason)

    def _sought(self, authority: Authority, citations: Sequence[Citation]) -> Sought:
        pins: list[Pin] = []
        quoted: list[str] = []
        for citation in citations:
            pins += citation.pins
            quoted += self.quoted.get(citation.id, ())
        return Sought(authority, tuple(pins), tuple(quoted), self.heading if authority.kind is Kind.RECORD else "")

    def _tied(self, citation: Citation, authority: Authority, matched: Matched) -> Citation:
        sought = self._sought(authority, [citation])
        tie = covering(matched.ties, sought)
        elsewhere = lacks_the_section(tie, sought)
        # Another section of a treatise can show that a pin is wrong, and nothing else.
        if elsewhere and tie.file.sections and not tie.file.holds(sought):
            reason = (
                f"{tie.file.source.path} is part of {authority}, but does not have {citation.pins[0].text}. Add that."
            )
            self.ledger.spare[tie.file.source.path] = f"It is part of {authority}, but not the part that is cited."
            return replace(citation, source=None, no_source=reason)
        self.ledger.used[tie.file.source.path][str(authority)] = tie
        return replace(
            citation, source=tie.file.source.id, source_certain=tie.firm and not elsewhere, source_clues=tie.clues
        )

    def _rows(self, authority: Authority) -> list[TableRow]:
        """Returns the rows in which a person speaks of this authority."""
        if not self.theirs:
            return []
        aliases = [
            key(str(authority)),
            *(key(str(cite)) for cite in authority.cites),
            key(authority.name),
            "|".join(authority.labels),
        ]
        # A docket entry is one paper, whatever title is written with it.
        aliases += [entry_key(authority.filing.entry)] if authority.filing and authority.filing.entry else []
        rows = dict.fromkeys(row for alias in aliases for row in self.theirs.get(alias, ()))
        return [row for row in rows if not (_names_another_case(row, authority) or _names_another_day(row, authority))]

    def _rejected(self, authority: Authority, rows: list[TableRow]) -> set[str]:
        """Returns the digests of the files that these rows reject, and of every copy that has the same text."""
        if not rows:
            return set()
        named = [source for row in rows for source in self._files(row)]
        digests, texts = {row.sha256 for row in rows} | {s.sha256 for s in named}, {s.text for s in named if s.text}
        refused = [s for s in self.sources if s.sha256 and (s.sha256 in digests or s.text in texts)]
        for source in refused:
            what = "It" if source in named else "A copy of it"
            self.ledger.rejected[source.path] = f"{what} is rejected for {authority} in sources.csv."
        return {source.sha256 for source in refused}

    def _ours(self, authority: Authority, matched: Matched) -> tuple[Status, Matched]:
        name = str(authority)
        old = self.ours.get(key(name))
        file, status, digest = "", Status.NO_SOURCE_FOUND, ""
        note = old.note if old and not old.note.startswith(_RIVALS) else ""
        if matched.ties:
            best = matched.ties[0].file.source
            file, status, digest = best.path, Status.PROVISIONAL, best.sha256
        elif matched.rivals:
            paths = " or ".join(list(dict.fromkeys(source.path for source in matched.rivals))[:5])
            status, note = Status.NEEDS_REVIEW, note or f"{_RIVALS}{paths}."
            matched = replace(matched, reason=f"{authority} could be {paths}. Say which in sources.csv.")
        self.table.put(TableRow(name, file, status, digest, note, old.number if old else 0))
        return status, matched

    def _theirs(self, sought: Sought, rows: list[TableRow], matched: Matched) -> tuple[Status, Matched]:
        """Returns the files that a person has named. Several rows may give one authority's volumes."""
        usable = [(status, sources) for row in rows for status, sources in [self._settle(row, matched)] if sources]
        if not usable:
            status = Status.NO_SOURCE_FOUND if rows[0].status is Status.NO_SOURCE_FOUND else Status.NEEDS_REVIEW
            reason = (
                f"Row {rows[0].number} of sources.csv gives no usable file for {sought.authority}. Settle it there."
            )
            return status, Matched(near=matched.ties or matched.near, reason=reason)
        accepted = [entry for entry in usable if entry[0] is Status.ACCEPTED]
        said = f"A person {'accepted' if accepted else 'named'} it in sources.csv."
        ties = []
        for _, held in accepted or usable:
            weighed = [weigh(sought, self.catalogue.files[source.id]) for source in held]
            # Of a file that holds several documents, the person means the one that fits.
            for each in [each for each in weighed if each.tied] or weighed:
                points = FIRM if accepted or each.firm or not (each.tied or each.against) else TIE
                ties.append(Weighed(each.file, points, (said, *each.clues), ()))
        return (accepted or usable)[0][0], Matched(tuple(ties))

    def _settle(self, row: TableRow, matched: Matched) -> tuple[Status, list[Source]]:
        if row.status not in (Status.ACCEPTED, Status.PROVISIONAL):
            return row.status, []
        where = f"{self.table.path.name}, row {row.number} ({row.authority})"
        held = self._files(row)
        if not held:
            cause = f"the sources folder has no single file “{row.file}”" if row.file else "it names no file"
            self.table.warnings.append(f"{where}: {cause}; correct the file column.")
            return row.status, []
        status: Status = row.status
        digest = held[0].sha256
        if status is Status.ACCEPTED and row.sha256 not in ("", digest):
            status = (
                Status.PROVISIONAL
                if any(source.sha256 == digest for source in matched.sources)
                else Status.NEEDS_REVIEW
            )
            self.table.warnings.append(
                f"{where}: {row.file} has changed since it was accepted; look at it and accept it again."
            )
        if digest:
            self.table.put(replace(row, status=status, sha256=digest))
        return status, held if status is not Status.NEEDS_REVIEW else []

    def _files(self, row: TableRow) -> list[Source]:
        """Returns the sources in the file that a row names: by its path, its bare name, or its digest if it moved."""
        wanted = _path(row.file)
        for test in (
            lambda source: source.path == row.file,
            lambda source: _path(source.path) == wanted,
            lambda source: wanted.endswith(_path(source.path)) or _path(source.path).endswith(wanted),
            lambda source: _path(source.path).rpartition(".")[0].endswith(wanted),
            lambda source: row.sha256 and source.sha256 == row.sha256,
        ):
            found = [source for source in self.sources if row.file and test(source)]
            if len({source.sha256 for source in found}) == 1:
                return [source for source in found if source.path == found[0].path]
        return []


def _names_another_case(row: TableRow, authority: Authority) -> bool:
    """Returns whether a row is for another name at this citation, for which accepting a file does not vouch."""
    name = row.authority[: next((found.start for found in reporters.find(row.authority)), 0)].strip(" ,")
    # A stored row may have a scrap of the sentence for a name.
    if not (is_caption(name) and authority.name):
        return False
    return not (shares_a_party(authority.name, name) or shares_a_party(name, authority.name))


def _names_another_day(row: TableRow, authority: Authority) -> bool:
    """Returns whether a row is for another day's transcript. One that gives no day speaks for every day."""
    if authority.filing is None or authority.filing.entry:
        return False
    theirs, cited = set(captions.days(row.authority)), set(captions.days(authority.name))
    return bool(theirs and cited) and theirs.isdisjoint(cited)


def _path(path: str) -> str:
    return "/" + unicodedata.normalize("NFC", path).strip('"').replace("\\", "/").removeprefix("./").casefold()

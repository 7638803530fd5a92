"""Gives each citation its source: a person's word in sources.csv first, and then what the files say they are."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import replace as with_cells

from msgspec.structs import replace

from engine.model.identity import Kind
from engine.model.pack import Authority, Citation, Pack, Status
from engine.model.source import Source
from engine.text.case_names import shares_a_party
from parsers.authorities import reporters
from parsers.authorities.labels import Labels
from parsers.brief.citations.scan import scan
from parsers.matching.catalogue import Catalogue, Matched, covering
from quoteproof import settings
from quoteproof.matter import source_table
from quoteproof.matter.paths import Matter, source_files
from quoteproof.matter.source_table import Table, TableRow, key
from quoteproof.progress import Reporter
from quoteproof.reading.shelf import Shelf


@dataclass(frozen=True, slots=True)
class Bound:
    pack: Pack
    warnings: tuple[str, ...]


def bind(matter: Matter, pack: Pack, shelf: Shelf, progress: Reporter, *, record: bool = False) -> Bound:
    """The pack with its sources. `record` brings our rows in sources.csv up to date."""
    sources = shelf.read(matter.sources, source_files(matter), progress)
    with source_table.opened(matter) as table:
        bound = bind_sources(pack, sources, table, settings.labels(matter.folder))
        try:
            if record:
                table.save()
        except OSError as error:
            table.warnings.append(f"{table.path.name} was used, but not updated ({error.strerror}).")
    return Bound(bound, tuple(dict.fromkeys(table.warnings)))


def bind_sources(pack: Pack, sources: Sequence[Source], table: Table, labels: Labels) -> Pack:
    """Returns the pack with these sources, each citation tied to its own. Our rows in the table are updated."""
    binder = _Binder(table, sources, labels)
    bound = {citation.id: citation for citations in by_authority(pack) for citation in binder.bind(citations)}
    citations = tuple(bound.get(citation.id, citation) for citation in pack.citations)
    return replace(pack, citations=citations, sources=tuple(sources))


def by_authority(pack: Pack) -> list[list[Citation]]:
    """Groups the citations that want a source by the authority that they cite."""
    quoted = {quotation.citation for quotation in pack.quotations if not quotation.term}
    groups: dict[str, list[Citation]] = defaultdict(list)
    for citation in pack.citations:
        if citation.authority and (citation.authority.kind is not Kind.OTHER or citation.id in quoted):
            groups[key(str(citation.authority))].append(citation)
    return list(groups.values())


class _Binder:
    def __init__(self, table: Table, sources: Sequence[Source], labels: Labels) -> None:
        self.table, self.sources, self.catalogue = table, sources, Catalogue(sources)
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
        authority = next(citation.authority for citation in citations if citation.authority)
        aliases = [
            key(str(authority)),
            *(key(str(cite)) for cite in authority.cites),
            key(authority.name),
            "|".join(authority.labels),
        ]
        rows = list(dict.fromkeys(row for alias in aliases for row in self.theirs.get(alias, ())))
        rows = [row for row in rows if not _names_another_case(row, authority)]
        rejections = [row for row in rows if row.status is Status.REJECTED]
        rejected = [source.path for row in rejections for source in self._files(row)]
        matched = self.catalogue.match(authority, [pin for c in citations for pin in c.pins], rejected=rejected)
        if chosen := [row for row in rows if row.status is not Status.REJECTED]:
            status, matched = self._theirs(authority, chosen, matched)
        elif rejections and (not (matched.sources or matched.rivals) or not all(row.file for row in rejections)):
            status, matched = (
                Status.REJECTED,
                Matched(reason=f"The file for {authority} is rejected in sources.csv. Add the right one."),
            )
        else:
            status, matched = self._ours(authority, matched)
        return [
            replace(
                citation,
                source=covering(matched.sources, citation.pins).id if matched.sources else None,
                source_status=status,
                source_certain=matched.certain,
                no_source=matched.reason,
            )
            for citation in citations
        ]

    def _ours(self, authority: Authority, matched: Matched) -> tuple[Status, Matched]:
        old = self.ours.get(key(str(authority)))
        row = TableRow(str(authority), "", Status.NO_SOURCE_FOUND, number=old.number if old else 0)
        note = old.note if old and not old.note.startswith(_RIVALS) else ""
        if matched.sources:
            row = with_cells(
                row, file=matched.sources[0].path, status=Status.PROVISIONAL, sha256=matched.sources[0].sha256
            )
        elif matched.rivals:
            paths = " or ".join(dict.fromkeys(source.path for source in matched.rivals[:5]))
            row, note = with_cells(row, status=Status.NEEDS_REVIEW), note or f"{_RIVALS}{paths}."
            matched = Matched(reason=f"{authority} could be {paths}. Say which in sources.csv.")
        self.table.put(with_cells(row, note=note))
        return row.status, matched

    def _theirs(self, authority: Authority, rows: list[TableRow], matched: Matched) -> tuple[Status, Matched]:
        """Several rows may give one authority's volumes."""
        usable = [(status, sources) for row in rows for status, sources in [self._settle(row, matched)] if sources]
        if not usable:
            status = Status.NO_SOURCE_FOUND if rows[0].status is Status.NO_SOURCE_FOUND else Status.NEEDS_REVIEW
            return status, Matched(
                reason=f"Row {rows[0].number} of sources.csv gives no usable file for {authority}. Settle it there."
            )
        accepted = [entry for entry in usable if entry[0] is Status.ACCEPTED]
        sources = [source for _, held in accepted or usable for source in held]
        within = Catalogue(sources).match(authority).sources if len({s.path for s in sources}) < len(sources) else ()
        return (accepted or usable)[0][0], Matched(within or tuple(sources), certain=bool(accepted) or matched.certain)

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
            self.table.put(with_cells(row, status=status, sha256=digest))
        return status, held if status is not Status.NEEDS_REVIEW else []

    def _files(self, row: TableRow) -> list[Source]:
        """The sources in the file that a row names: by its path, by its bare name, or by its digest if it has moved."""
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


_RIVALS = "Could be "


def _names_another_case(row: TableRow, authority: Authority) -> bool:
    """Accepting a file for one case must not vouch for another name that borrows its citation."""
    name = row.authority[: next((found.start for found in reporters.find(row.authority)), 0)].strip(" ,")
    if not (name and authority.name):
        return False
    return not (shares_a_party(authority.name, name) or shares_a_party(name, authority.name))


def _path(path: str) -> str:
    return "/" + unicodedata.normalize("NFC", path).strip('"').replace("\\", "/").removeprefix("./").casefold()

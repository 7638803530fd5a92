"""Reads the Caselaw Access Project's static files, which hold whole printed volumes up to 2020 and need no key."""

from functools import partial
from urllib.parse import quote

import msgspec

from engine.model.identity import Identity, ReporterCite
from parsers.authorities import reporters
from parsers.sources import fetched
from parsers.sources.fetched import Origin
from quoteproof.online.decisions import ListedDecision, cites_of, names_of
from quoteproof.online.response_cache import SETTLED, Dated, now
from quoteproof.online.service import Client, FetchedDocument


class _ListedReporter(msgspec.Struct):
    slug: str
    short_name: str | None = None


class _Volume(msgspec.Struct):
    volume_number: str | int | None = None
    volume_folder: str | None = None


class _ListedCite(msgspec.Struct):
    cite: str


class _ListedCourt(msgspec.Struct):
    name_abbreviation: str | None = None


class _ListedCase(msgspec.Struct):
    file_name: str
    citations: list[_ListedCite]
    name: str | None = None
    name_abbreviation: str | None = None
    decision_date: str | None = None
    docket_number: str | None = None
    first_page: str | int | None = None
    last_page: str | int | None = None
    court: _ListedCourt | None = None


class Cap(Client):
    service = "cap"
    title = "the Caselaw Access Project"

    def volume(self, cite: ReporterCite) -> Dated[list[ListedDecision]] | None:
        """Returns every decision in the cited volume, or None if the project lacks it."""
        if not cite.volume.isdigit() or len(cite.volume) == 4:
            return None
        slugs = self.responses.get("reporters", dict[str, list[str]], SETTLED, self._reporters).value.get(
            cite.reporter, []
        )
        parts = [
            self.responses.get(f"{slug}/{folder}", list[ListedDecision], SETTLED, partial(self._cases, slug, folder))
            for slug in slugs
            for folder in self._folders(slug).get(cite.volume, [])
        ]
        listed = [d for part in parts for d in part.value if any(c.pagination == cite.pagination for c in d.cites)]
        return Dated(listed, min(part.when for part in parts)) if listed else None

    def _reporters(self) -> dict[str, list[str]]:
        slugs: dict[str, list[str]] = {}
        for entry in self.http.json(self.http.request("ReportersMetadata.json"), list[_ListedReporter]):
            if standard := reporters.standard(entry.short_name or ""):
                slugs.setdefault(standard, []).append(entry.slug)
        if not slugs:
            raise self.http.nonsense()
        return slugs

    def _folders(self, slug: str) -> dict[str, list[str]]:
        """Returns a reporter's folders by volume number. A volume that was bound in parts has several."""

        def ask() -> dict[str, list[str]]:
            folders: dict[str, list[str]] = {}
            for entry in self.http.json(self.http.request(_path(slug, "VolumesMetadata.json")), list[_Volume]):
                folders.setdefault(str(entry.volume_number), []).append(entry.volume_folder or str(entry.volume_number))
            return folders

        return self.responses.get(slug, dict[str, list[str]], SETTLED, ask).value

    def _cases(self, slug: str, folder: str) -> list[ListedDecision]:
        return [
            ListedDecision(
                self.service,
                (slug, folder, case.file_name),
                f"https://case.law/caselaw/?reporter={quote(slug)}&volume={quote(folder)}&case={quote(case.file_name)}",
                names_of(case.name_abbreviation, case.name),
                case.decision_date or "",
                cites_of([cite.cite for cite in case.citations]),
                (case.court and case.court.name_abbreviation) or "",
                (case.docket_number or "").removeprefix("No. ")[:80],
                _number(case.first_page),
                _number(case.last_page),
            )
            for case in self.http.json(self.http.request(_path(slug, folder, "CasesMetadata.json")), list[_ListedCase])
        ]

    def fetch(self, key: tuple[str, ...], identity: Identity) -> FetchedDocument | None:
        slug, folder, file_name = key
        path = _path(slug, folder, "html", f"{file_name}.html")
        reply = self.http.request(path, also=(404,))
        if reply.status == 404:
            return None
        if "casebody" not in reply.text[:2000] or "</section>" not in reply.text[-200:]:
            raise self.http.nonsense()
        address = self.http.base + path
        origin = Origin(self.service, key, self.title, address, now(), identity, "", True, self.http.replayed)
        source = fetched.understood(origin, reply.text)
        # An order has an empty opinion. That is a sound answer, and must not count toward giving up on the service.
        return FetchedDocument(origin, reply.text) if source and source.opinions else None


def _path(*steps: str) -> str:
    return "/".join(quote(step, safe="").replace("..", "%2E%2E") for step in steps)


def _number(page: str | int | None) -> int:
    return int(page) if page and str(page).isdecimal() and len(str(page)) < 7 else 0

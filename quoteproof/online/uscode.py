"""Looks up the United States Code, with the Internal Revenue Code, in the House's text and GovInfo's editions."""

import re
from html import escape
from urllib.parse import quote

from engine.model.existence import Doubt, ExistenceVerdict
from engine.model.identity import Identity, Kind
from engine.model.values import Value
from parsers.authorities.labels import code_key
from parsers.sources.fetched import Origin
from quoteproof.online import replies
from quoteproof.online.references import Reference
from quoteproof.online.response_cache import CHANGEABLE, Dated
from quoteproof.online.service import Answer, Client, FetchedDocument, Index, TextLocation
from quoteproof.online.transport import HttpReply, UnavailableError

_GONE = re.compile(r"\b(?:Repealed|Omitted|Transferred|Renumbered|Vacant)\b")
_FIRST_EDITION = 1994


class _Section(Value, frozen=True):
    heading: str
    html: str
    """Empty for a section that is no longer in force."""
    version: str
    address: str


class _Publisher(Client):
    def section(self, title: str, number: str, year: str) -> Dated[_Section | None]:
        """Returns a section, or None where the publisher says that it has no such section."""

        def ask() -> list[_Section]:
            return [section] if (section := self._ask(title, number, year)) else []

        found, when = self.responses.get(f"{title} {number} {year}", list[_Section], CHANGEABLE, ask)
        return Dated(found[0] if found else None, when)

    def _ask(self, title: str, number: str, year: str) -> _Section | None:
        raise NotImplementedError

    def _read(self, reply: HttpReply, number: str, version: str) -> _Section:
        """Reads a section from a page. Its markers are required, since a maintenance notice has status 200 too."""
        head, statute = (_field(reply.text, name) for name in ("head", "statute"))
        heading = replies.words_of(replies.html(head))
        named = number.lower() in re.findall(r"[\w.-]*\w", heading.lower().replace("–", "-").replace(". ", " "))
        if not ((statute and named) or _GONE.search(heading)):
            raise self.http.nonsense()
        return _Section(heading, statute, version, reply.url)

    def fetch(self, key: tuple[str, ...], identity: Identity) -> FetchedDocument | None:
        title, number, year = key
        section, when = self.section(title, number, year)
        if not section or not section.html:
            return None
        origin = Origin(
            self.service, key, self.title, section.address, when, identity, section.version, replayed=self.http.replayed
        )
        return FetchedDocument(origin, f"<div><h3>{escape(section.heading)}</h3>{section.html}</div>")


class House(_Publisher):
    service = "uscode"
    title = "the House's U.S. Code site"
    interval = 0.5

    def _ask(self, title: str, number: str, year: str) -> _Section | None:
        reply = self.http.request(_house_path(title, number))
        if "/docnotfound.xhtml" in reply.url:
            return None
        current = re.search(r"laws in effect on ([A-Z]\w+ \d{1,2}, \d{4})", reply.text)
        return self._read(reply, number, f"the text in effect on {current[1]}" if current else "the current text")


class GovInfo(_Publisher):
    service = "govinfo"
    title = "GovInfo"
    interval = 0.5

    def _ask(self, title: str, number: str, year: str) -> _Section | None:
        query = {"link-type": "html", "year": year or "mostrecent"}
        reply = self.http.request(f"link/uscode/{title}/{quote(number, safe='')}", query, also=(400, 404))
        return self._read(reply, number, f"the {year or 'latest annual'} edition") if reply.status == 200 else None


class UsCode(Index):
    def __init__(self, house: House, govinfo: GovInfo) -> None:
        self.house, self.govinfo = house, govinfo

    def link(self, reference: Reference) -> str:
        return f"https://uscode.house.gov/{_house_path(reference.title, reference.number)}"

    def answer(self, reference: Reference) -> Answer:
        """Answers from the edition that the brief cites, if GovInfo has it, and otherwise from the current text."""
        edition = reference.year if int(reference.year or 0) >= _FIRST_EDITION else ""
        tries = ([(self.govinfo, edition)] if edition else []) + [(self.house, ""), (self.govinfo, "")]
        failure = None
        for publisher, year in tries:
            try:
                section, when = publisher.section(reference.title, reference.number, year)
            except UnavailableError as error:
                failure = error if publisher is self.house else failure
                continue
            if section:
                return self._found(publisher, reference, year, section, when)
            if publisher is self.house:  # an annual edition lacks new sections, so only the House can say "no"
                return self._absent(reference, when)
        raise failure or self.house.http.nonsense()

    def _found(self, publisher: _Publisher, reference: Reference, year: str, section: _Section, when: str) -> Answer:
        link, name = self.link(reference), f"{reference.title} U.S.C. § {reference.number}"
        if not section.html:
            message = f"{name} has no text in force: “{section.heading[:200]}”. Check the citation."
            return Answer(publisher.says(Doubt.DETAILS, message, link, when, section.heading))
        message = f"{name} is in {publisher.title}, in {section.version}."
        identity = Identity(Kind.STATUTE, name, labels=(code_key(f"{reference.title} U.S.C.", reference.number),))
        version = f"{year} edition" if year else f"as fetched {when[:10]}"
        text = TextLocation(
            publisher.service, (reference.title, reference.number, year), identity, f"{name} ({version})"
        )
        return Answer(publisher.says(ExistenceVerdict.VERIFIED, message, link, when, section.heading), text)

    def _absent(self, reference: Reference, when: str) -> Answer:
        message = f"Title {reference.title} of the current U.S. Code has no section {reference.number}."
        if reference.year or re.fullmatch(r"\d+-\d+", reference.number):
            message += " The brief may mean an earlier edition, or a range of sections. Look it up yourself."
            return Answer(self.house.says(Doubt.WEAK, message, self.link(reference), when))
        return Answer(self.house.says(ExistenceVerdict.NOT_FOUND, message, self.link(reference), when))


def _house_path(title: str, number: str) -> str:
    return f"view.xhtml?req=granuleid:USC-prelim-title{title}-section{quote(number, safe='')}&num=0&edition=prelim"


def _field(page: str, name: str) -> str:
    start = re.search(rf"<!--\s*field-start:(?:repealed|omitted)?{name}\s*-->", page)
    end = start and re.compile(rf"<!--\s*field-end:(?:repealed|omitted)?{name}\s*-->").search(page, start.end())
    return page[start.end() : end.start()].strip() if start and end else ""

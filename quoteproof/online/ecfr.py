"""Looks up the Code of Federal Regulations in the eCFR, with Treasury regulations, the FAR and the DFARS."""

from urllib.parse import quote

import msgspec

from engine.model.existence import Doubt, ExistenceVerdict
from engine.model.identity import Identity, Kind
from parsers.authorities.labels import code_key
from parsers.sources.fetched import Origin
from quoteproof.online import replies
from quoteproof.online.references import Reference
from quoteproof.online.response_cache import CHANGEABLE, Dated
from quoteproof.online.service import Answer, Client, FetchedDocument, Index, TextLocation

_FIRST_DAY = "2017-01-03"
_REVISED = ((16, "01-01"), (27, "04-01"), (41, "07-01"), (50, "10-01"))
"""Up to each title, the day of the year on which its printed edition speaks."""
_VERSIONS_ON_A_PAGE = 1000
_MOST_VERSION_PAGES = 20
_ACQUISITION = "48"
_OVERHAUL = "This is the codified text. An agency's deviation under the FAR Overhaul may read otherwise."


class _Title(msgspec.Struct):
    number: int
    up_to_date_as_of: str | None = None


class _Titles(msgspec.Struct):
    titles: list[_Title]


class _Version(msgspec.Struct):
    identifier: str
    date: str = ""
    name: str | None = None
    removed: bool = False


class _Paging(msgspec.Struct):
    total_pages: int | str | None = None


class _Versions(msgspec.Struct):
    content_versions: list[_Version]
    meta: _Paging = msgspec.field(default_factory=_Paging)


class Ecfr(Client, Index):
    service = "ecfr"
    title = "the eCFR"
    interval = 0.5

    def link(self, reference: Reference) -> str:
        unit = "section" if "." in reference.number else "part"
        return f"https://www.ecfr.gov/current/title-{reference.title}/{unit}-{quote(reference.number, safe='()')}"

    def answer(self, reference: Reference) -> Answer:
        title, number, link = reference.title, reference.number, self.link(reference)
        name = f"{title} C.F.R. {'§' if '.' in number else 'pt.'} {number}"
        days, when = self._days()
        if title not in days:
            return Answer(self.says(ExistenceVerdict.NOT_FOUND, f"The C.F.R. has no title {title} in use.", link, when))
        edition = _edition(title, reference.year, days[title])
        if "." in number:
            for day in dict.fromkeys((edition or days[title], days[title])):
                section, when = self._section(title, number, day)
                if section:
                    return self._found(reference, name, section, day if day == edition else "", day, when)
        # A 404 has many causes, so only the part's own list can show that a section is not in it.
        listed, when = self._versions(title, number.partition(".")[0])
        own = sorted((v for v in listed if v.identifier == number or "." not in number), key=lambda v: v.date)
        if own and "." not in number and not all({v.identifier: v.removed for v in own}.values()):
            message = f"{name} is in the eCFR as of {days[title]}."
            return Answer(self.says(ExistenceVerdict.VERIFIED, message, link, when, f"Part {number}"))
        if own and own[-1].removed:
            message = f"{name} was removed on {own[-1].date}. Check the citation, or give the edition's year."
            return Answer(self.says(Doubt.DETAILS, message, link, when, own[-1].name or ""))
        if own:
            raise self.http.nonsense()
        message = f"The eCFR has no {name}, now or since 2017."
        # The FAR has headings, such as 52.212, above the sections that the eCFR lists.
        related = any(v.identifier.startswith((f"{number}-", f"{number}(")) for v in listed)
        if related or (title == _ACQUISITION and len(number.partition(".")[2]) < 3) or "" < reference.year < _FIRST_DAY:
            message += " The brief may mean an earlier edition, or a group of sections. Look it up yourself."
            return Answer(self.says(Doubt.WEAK, message, link, when))
        return Answer(self.says(ExistenceVerdict.NOT_FOUND, message, link, when))

    def _found(self, reference: Reference, name: str, section: str, edition: str, day: str, when: str) -> Answer:
        element = replies.xml(section.encode())
        heading = replies.words_of(None if element is None else element.find("HEAD")) or name
        if "[Reserved]" in heading:
            message = f"{name} is reserved, and has no text as of {day}. Check the citation."
            return Answer(self.says(Doubt.DETAILS, message, self.link(reference), when, heading))
        message = f"{name} is in the eCFR as of {day}." + (f" {_OVERHAUL}" if reference.title == _ACQUISITION else "")
        identity = Identity(Kind.STATUTE, name, labels=(code_key(f"{reference.title} C.F.R.", reference.number),))
        version = f"{'codified text, ' if reference.title == _ACQUISITION else ''}eCFR {day}"
        text = TextLocation(self.service, (reference.title, reference.number, edition), identity, f"{name} ({version})")
        return Answer(self.says(ExistenceVerdict.VERIFIED, message, self.link(reference), when, heading), text)

    def _days(self) -> Dated[dict[str, str]]:
        """Returns, by title, the last day that can be asked for. Today is often not yet there."""

        def ask() -> dict[str, str]:
            titles = self.http.json(self.http.request("titles.json"), _Titles).titles
            if not titles:
                raise self.http.nonsense()
            return {str(title.number): title.up_to_date_as_of[:10] for title in titles if title.up_to_date_as_of}

        return self.responses.get("titles", dict[str, str], CHANGEABLE, ask)

    def _section(self, title: str, number: str, day: str) -> Dated[str]:
        """Returns a section's XML, which is empty after a 404."""

        def ask() -> str:
            query = {"part": number.partition(".")[0], "section": number}
            reply = self.http.request(f"full/{quote(day, safe='')}/title-{title}.xml", query, also=(404,))
            if reply.status == 404:
                return ""
            root = replies.xml(reply.body)
            found = (
                []
                if root is None
                else [e for e in root.iter("DIV8") if e.get("N", "").strip("§ ").lower() == number.lower()]
            )
            if not found:
                raise self.http.nonsense()
            return replies.serialized(found[0])

        return self.responses.get(f"{title} {number} {day}", str, CHANGEABLE, ask)

    def _versions(self, title: str, part: str) -> Dated[list[_Version]]:
        """Returns every version of a part's sections. Half of the list would call the other half's sections absent."""

        def ask() -> list[_Version]:
            listed: list[_Version] = []
            for page in range(1, _MOST_VERSION_PAGES + 1):
                query = {"part": part} | ({"page": str(page)} if page > 1 else {})
                found = self.http.json(self.http.request(f"versions/title-{title}.json", query), _Versions)
                listed += found.content_versions
                total = str(found.meta.total_pages)
                if page >= int(total) if total.isdecimal() else len(found.content_versions) < _VERSIONS_ON_A_PAGE:
                    return listed
            raise self.http.nonsense()

        return self.responses.get(f"{title} whole part {part}", list[_Version], CHANGEABLE, ask)

    def fetch(self, key: tuple[str, ...], identity: Identity) -> FetchedDocument | None:
        title, number, edition = key
        day = edition or self._days().value.get(title, _FIRST_DAY)
        section, when = self._section(title, number, day)
        element = replies.xml(section.encode())
        if element is None:
            listed = [
                version
                for version in self._versions(title, number.partition(".")[0]).value
                if version.identifier == number
            ]
            if listed and not max(listed, key=lambda version: version.date).removed:
                raise self.http.nonsense()
            return None
        version = f"As of {day}." + (f" {_OVERHAUL}" if title == _ACQUISITION else "")
        address = f"https://www.ecfr.gov/on/{day}/title-{title}/section-{number}"
        origin = Origin(self.service, key, self.title, address, when, identity, version, replayed=self.http.replayed)
        return FetchedDocument(origin, section)


def _edition(title: str, year: str, latest: str) -> str:
    """Returns the day as of which a past year's printed edition speaks, if the eCFR reaches back to it."""
    revised = next((day for last, day in _REVISED if int(title) <= last), "01-01")
    return max(f"{year}-{revised}", _FIRST_DAY) if _FIRST_DAY[:4] <= year < latest[:4] else ""

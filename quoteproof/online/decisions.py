"""Describes a court's decision as an index lists it."""

from engine.model.identity import SUPREME_COURT, Identity, Kind, ReporterCite
from engine.model.values import Value
from engine.text.case_names import same_case
from parsers.authorities import reporters
from quoteproof.online.service import TextLocation

_LONGEST_NAME = 120


class ListedDecision(Value, frozen=True):
    service: str
    key: tuple[str, ...]
    link: str
    names: tuple[str, ...]
    """The usual form first."""
    date: str = ""
    cites: tuple[ReporterCite, ...] = ()
    court: str = ""
    docket: str = ""
    first_page: int = 0
    last_page: int = 0

    @property
    def name(self) -> str:
        name = self.names[0] if self.names else "an unnamed decision"
        return name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME].rpartition(" ")[0] + " …"

    @property
    def year(self) -> str:
        return self.date[:4] if self.date[:4].isdecimal() else ""

    def is_named(self, name: str) -> bool:
        return any(same_case(name, own) for own in self.names)

    def pages(self, pagination: str) -> range:
        """Returns its pages in one volume. The official citation gives the first, and is trusted over `first_page`."""
        first = next((int(c.page) for c in self.cites if c.pagination == pagination and c.page.isdecimal()), 0)
        # Where the two disagree, `last_page` may count in another series too.
        return range(first, max(first, self.last_page) + 1 if first == self.first_page else first + 1)

    def cited(self, like: tuple[ReporterCite, ...] = ()) -> str:
        """Returns the decision's citation, in the reporter that the brief uses if it is in that one."""
        wanted = {cite.reporter for cite in like}
        cites = sorted(self.cites, key=lambda cite: (cite.reporter not in wanted, reporters.is_database(cite)))
        where = str(cites[0]) if cites else self.docket and f"No. {self.docket}"
        dated = " ".join(filter(None, (self.court if self.court != SUPREME_COURT else "", self.year)))
        return ", ".join(filter(None, (self.name, where))) + (f" ({dated})" if dated else "")

    def text(self, like: tuple[ReporterCite, ...]) -> TextLocation:
        court = SUPREME_COURT if any(map(reporters.is_supreme, self.cites)) else self.court
        dockets = (self.docket,) if self.docket else ()
        identity = Identity(Kind.CASE, self.name, self.names, self.cites, dockets, court, self.year)
        where = next((cite for cite in like if cite in self.cites), self.cites[0] if self.cites else self.date)
        return TextLocation(self.service, self.key, identity, f"{self.name[:70]}, {where}")


def names_of(*written: str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(" ".join(name.split())[:1000] for name in written if name and name.strip()))


def cites_of(written: list[str]) -> tuple[ReporterCite, ...]:
    found = (reporters.at(text.strip(), 0) for text in written)
    return tuple(dict.fromkeys(each.cite for each in found if each and each.cite.page))

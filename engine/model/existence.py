"""These values say whether a cited authority exists, as an outside index reports it."""

import re
from enum import StrEnum

from engine.model.values import Value

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d")


class ExistenceVerdict(StrEnum):
    VERIFIED = "verified"
    RETRACTED = "retracted"
    NOT_FOUND = "not_found"
    UNCONFIRMED = "unconfirmed"
    OUTSIDE_COVERAGE = "outside_coverage"
    SOURCE_UNAVAILABLE = "source_unavailable"


class Doubt(StrEnum):
    """A doubt says why an authority is UNCONFIRMED."""

    MISMATCH = "mismatch"
    """The citation leads to something other than what the brief names."""
    DETAILS = "details"
    """It is there, but at another page, under another year or court, or as repealed."""
    NEARLY = "nearly"
    """It is there, dated a year apart, as an amended opinion may be."""
    NO_TRACE = "no_trace"
    """Its page lies within another case, in an index that may simply lack it."""
    WEAK = "weak"
    """The search or the coverage was too thin to tell."""


class Existence(Value, frozen=True):
    """Holds an index's verdict. One that asserts anything cannot be built, or loaded, without its evidence."""

    verdict: ExistenceVerdict
    message: str
    link: str = ""
    source: str = ""
    """The index that answered."""
    checked: str = ""
    """When it answered, in ISO 8601. For a cached answer, that is before this check."""
    found: str = ""
    """What the index holds at the citation, in its own words."""
    doubt: Doubt | None = None
    remark: str = ""
    """Something to look at in an authority that is nonetheless verified."""
    by_search: bool = False
    """It rests on a search, which is a weaker signal than a look-up."""
    replayed: bool = False
    """The answer did not come from the service's own address. Sign-off must not rely on it."""

    def __post_init__(self) -> None:
        exists = self.verdict in (ExistenceVerdict.VERIFIED, ExistenceVerdict.RETRACTED)
        if exists or self.verdict is ExistenceVerdict.NOT_FOUND:
            if not (
                self.source.strip() and _TIME.match(self.checked) and self.link.startswith(("https://", "http://"))
            ):
                raise ValueError(f"a citation is {self.verdict} without its source, time and link")
            if exists and not self.found.strip():
                raise ValueError(f"a citation is {self.verdict} without what was found")
        if self.doubt is not None and self.verdict is not ExistenceVerdict.UNCONFIRMED:
            raise ValueError(f"a citation is {self.verdict} and in doubt")

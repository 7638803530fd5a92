"""Defines the one interface that every outside source has."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from engine.model.existence import Doubt, Existence, ExistenceVerdict
from engine.model.identity import Identity
from parsers.sources.fetched import Origin
from quoteproof.online.references import Reference
from quoteproof.online.response_cache import ResponseCache
from quoteproof.online.transport import Session, Transport, UnavailableError


@dataclass(frozen=True, slots=True)
class TextLocation:
    """Says where an authority's words can be fetched."""

    service: str
    key: tuple[str, ...]
    identity: Identity
    file_name: str


@dataclass(frozen=True, slots=True)
class Answer:
    existence: Existence
    text: TextLocation | None = None
    pages: tuple[str, int] | None = None
    """A case's pagination and its last page, where the index knows them."""


@dataclass(frozen=True, slots=True)
class FetchedDocument:
    origin: Origin
    markup: str
    """HTML or XML, as the service sent it."""


class Client:
    """A client speaks to one service's address, and caches its answers."""

    service: str
    title: str
    interval = 0.0

    def __init__(self, session: Session, token: str = "") -> None:
        self.session = session
        self.http = Transport(session, self.service, self.title, interval=self.interval, token=token)
        self.responses = ResponseCache(self.http)

    def fetch(self, key: tuple[str, ...], identity: Identity) -> FetchedDocument | None:
        """Returns an authority's text, or None where the service has none. Raises `UnavailableError`."""
        return None

    def says(
        self,
        outcome: ExistenceVerdict | Doubt,
        message: str,
        link: str,
        when: str,
        found: str = "",
        *,
        remark: str = "",
        by_search: bool = False,
    ) -> Existence:
        verdict, doubt = (ExistenceVerdict.UNCONFIRMED, outcome) if isinstance(outcome, Doubt) else (outcome, None)
        return Existence(verdict, message, link, self.title, when, found, doubt, remark, by_search, self.http.replayed)


class Index:
    """An index answers whether references of some sort exist."""

    def link(self, reference: Reference) -> str:
        """Returns the address at which a person can look for the authority."""
        raise NotImplementedError

    def answer(self, reference: Reference) -> Answer:
        """Returns what the index says of one reference. Raises `UnavailableError`."""
        raise NotImplementedError

    def prepare(self, references: Sequence[Reference]) -> None:
        """Asks about many at once, where the service allows it, so that `answer` finds them cached."""

    def look_up(self, references: Sequence[Reference]) -> Iterator[tuple[Reference, Answer]]:
        """Yields an answer for every reference, whatever the service does."""
        with suppress(UnavailableError):  # each is then tried alone, and gives its own reason
            self.prepare(references)
        for reference in references:
            try:
                yield reference, self.answer(reference)
            except UnavailableError as error:
                message = f"{reference.label} was not checked. {error}"
                yield reference, Answer(Existence(ExistenceVerdict.SOURCE_UNAVAILABLE, message, self.link(reference)))

"""Asks CourtListener: its citation look-up and opinion text with the user's token, and its search without one."""

import re
from collections.abc import Sequence
from html import escape
from urllib.parse import urlencode

import msgspec

from engine.model.identity import Identity, ReporterCite
from engine.text.case_names import search_words
from parsers.sources.fetched import Origin, understood
from quoteproof.online.decisions import ListedDecision, cites_of, names_of
from quoteproof.online.references import Reference
from quoteproof.online.response_cache import SETTLED, WEEK, Dated, now
from quoteproof.online.service import Client, FetchedDocument
from quoteproof.online.transport import Session, UnavailableError, seconds_until

SITE = "https://www.courtlistener.com"
_BATCH = 250
_MOST_PAGES = 5
_TEXT_FIELDS = (
    "html_with_citations",
    "xml_harvard",
    "html_columbia",
    "html_lawbox",
    "html_anon_2020",
    "html",
    "plain_text",
)
_TAG = re.compile(r"</\w+>|<(?:p|br)\b")
_WRAPPER = re.compile(r"<\?xml[^>]*>|</?opinion\b[^>]*>")
_EVERY_STATUS = {"stat_Published": "on", "stat_Unpublished": "on", "stat_Unknown": "on"}


class _ClusterCite(msgspec.Struct):
    volume: str | int | None
    reporter: str
    page: str | None


class _Cluster(msgspec.Struct):
    id: int
    citations: list[_ClusterCite]
    absolute_url: str = ""
    case_name: str | None = None
    case_name_full: str | None = None
    date_filed: str | None = None


class _LookupItem(msgspec.Struct):
    start_index: int
    status: int
    clusters: list[_Cluster]


class _Hit(msgspec.Struct, rename="camel"):
    cluster_id: int = msgspec.field(name="cluster_id")
    absolute_url: str = msgspec.field(name="absolute_url", default="")
    court: str | None = msgspec.field(name="court_citation_string", default=None)
    case_name: str | None = None
    case_name_full: str | None = None
    citation: list[str] | None = None
    date_filed: str | None = None
    docket_number: str | None = None


class _Hits(msgspec.Struct):
    results: list[_Hit]


class _Opinions(msgspec.Struct):
    results: list[dict[str, str | int | bool | None]]
    next: str | None = None


class _Window(msgspec.Struct):
    scope: str
    remaining: int
    reset_at: str | None = None
    blocked: bool = False


class _Usage(msgspec.Struct):
    current_usage: list[_Window]


class CourtListener(Client):
    service = "courtlistener"
    title = "CourtListener"

    def __init__(self, session: Session) -> None:
        super().__init__(session, session.options.courtlistener_token)
        self.has_token = bool(session.options.courtlistener_token)
        self._failure: UnavailableError | None = None

    def prepare(self, cites: Sequence[ReporterCite]) -> None:
        """Looks up the citations that are not cached, in as few requests as it can."""
        pending = [
            cite for cite in dict.fromkeys(cites) if not self.responses.recall(f"cite {cite}", list[ListedDecision])
        ]
        while pending:
            batch, pending = pending[:_BATCH], pending[_BATCH:]
            if self._failure:  # sending each citation of a failed batch alone would spend the day's quota
                raise self._failure
            try:
                refused = self._look_up(batch)
            except UnavailableError as error:
                self._failure = error
                raise
            if len(refused) == len(batch):
                raise self.http.give_up("is refusing further citations")
            pending = refused + pending

    def at(self, cite: ReporterCite) -> Dated[list[ListedDecision]]:
        """Returns the decisions that begin at a citation or, failing that, may run through its page."""
        self.prepare([cite])
        found = self.responses.recall(f"cite {cite}", list[ListedDecision])
        if found is None:
            raise self.http.nonsense()
        return found

    def _look_up(self, cites: list[ReporterCite]) -> list[ReporterCite]:
        """Looks citations up and caches the answers. Returns those that the service asks to have sent again."""
        self._await_quota()
        text, starts = "", {}
        for cite in cites:
            starts[len(text)] = cite
            text += f"{cite}; "
        items = self.http.json(
            self.http.request("citation-lookup/", {"text": text.strip()}, post=True), list[_LookupItem]
        )
        answered = {starts[item.start_index]: item for item in items if item.start_index in starts}
        if any(item.start_index not in starts or item.status not in (200, 300, 400, 404, 429) for item in items):
            # It read something otherwise than we wrote it, so its silence about the rest proves nothing.
            cites = [cite for cite, item in answered.items() if item.status < 500] or cites
        for cite in cites:
            item = answered.get(cite)
            if not item or item.status != 429:
                self.responses.keep(f"cite {cite}", [self._cluster(c) for c in item.clusters] if item else [], SETTLED)
        return [cite for cite, item in answered.items() if item.status == 429]

    def _await_quota(self) -> None:
        """Waits for a spent quota, since asking about it is free and a refused look-up still spends its citations."""
        reply = self.http.request("api-usage/", also=(404, 429, 500, 502, 503))
        try:
            windows = msgspec.json.decode(reply.body, type=_Usage).current_usage
        except ValueError:
            return  # a refusal will say how long to wait
        spent = [w for w in windows if w.scope in ("user", "citations") and w.remaining <= 0]
        if waits := [wait for w in spent if (wait := seconds_until(w.reset_at or "", reply)) and wait > 0]:
            self.http.wait(max(waits))

    def _cluster(self, cluster: _Cluster) -> ListedDecision:
        cites = cites_of([f"{cite.volume} {cite.reporter} {cite.page}" for cite in cluster.citations])
        names = names_of(cluster.case_name, cluster.case_name_full)
        return ListedDecision(
            self.service, (str(cluster.id),), _link(cluster.absolute_url), names, cluster.date_filed or "", cites
        )

    def search(self, reference: Reference, *, court: str = "") -> Dated[list[ListedDecision]] | None:
        """Returns decisions of about that year with that name or citation, or None if there is nothing to seek."""
        terms = [f'citation:("{cite}")' for cite in reference.cites[:1] if cite.page]
        if words := search_words(reference.name):
            terms.append(f"caseName:({' AND '.join(words)})")
        if not terms:
            return None
        query = {"type": "o", "q": " OR ".join(terms), **_EVERY_STATUS, **({"court": court} if court else {})}
        year = reference.year or next((cite.volume for cite in reference.cites if len(cite.volume) == 4), "")
        if year.isdigit():
            query |= {"filed_after": f"{int(year) - 1}-01-01", "filed_before": f"{int(year) + 1}-12-31"}

        def ask() -> list[ListedDecision]:
            return [self._hit(hit) for hit in self.http.json(self.http.request("search/", query), _Hits).results]

        return self.responses.get(f"search {urlencode(query)}", list[ListedDecision], WEEK, ask)

    def _hit(self, hit: _Hit) -> ListedDecision:
        return ListedDecision(
            self.service,
            (str(hit.cluster_id),),
            _link(hit.absolute_url),
            names_of(hit.case_name, hit.case_name_full),
            (hit.date_filed or "")[:10],
            cites_of(hit.citation or []),
            hit.court or "",
            (hit.docket_number or "")[:80],
        )

    def fetch(self, key: tuple[str, ...], identity: Identity) -> FetchedDocument | None:
        if not self.has_token:
            raise UnavailableError("CourtListener gives an opinion's text only with a token; add one to the settings.")
        fields = ",".join(("id", "type", "main_version", "extracted_by_ocr", *_TEXT_FIELDS))
        page = self.http.json(self.http.request("opinions/", {"cluster": key[0], "fields": fields}), _Opinions)
        listed = page.results
        for _ in range(_MOST_PAGES):
            if page.next:
                page = self.http.json(self.http.request(page.next), _Opinions)
                listed += page.results
        listed = [each for each in listed if not each.get("main_version")]  # those have been superseded
        opinions = sorted(((str(each.get("type") or ""), each) for each in listed), key=lambda pair: pair[0])
        if any(kind[:3] in ("015", "020", "025") and _best(each) for kind, each in opinions):
            opinions = [(kind, each) for kind, each in opinions if not kind.startswith("010")]  # it repeats the rest
        if page.next or not opinions or not all(_best(each) for _, each in opinions):
            return None  # words missing from half a case would be held against the brief
        markup = "".join(f'<opinion type="{escape(kind)}">{_best(each)}</opinion>' for kind, each in opinions)
        scanned = any(each.get("xml_harvard") or each.get("extracted_by_ocr") for _, each in opinions)
        address = f"{SITE}/opinion/{key[0]}/x/"
        origin = Origin(self.service, key, self.title, address, now(), identity, "", scanned, self.http.replayed)
        return FetchedDocument(origin, markup) if understood(origin, markup) else None


def _best(opinion: dict[str, str | int | bool | None]) -> str:
    """Returns an opinion's best text as markup, without an `opinion` element of its own."""
    text = next((text for name in _TEXT_FIELDS if isinstance(text := opinion.get(name), str) and text.strip()), "")
    return _WRAPPER.sub("", text) if _TAG.search(text) or not text else f"<pre>{escape(text)}</pre>"


def _link(path: str) -> str:
    return SITE + path if path.startswith("/") else SITE

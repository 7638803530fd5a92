"""Tries each service with one known citation, so that a user can see whether it answers as we expect."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.model.existence import ExistenceVerdict
from engine.model.identity import ReporterCite
from quoteproof.online.decisions import ListedDecision
from quoteproof.online.references import Reference, Sort
from quoteproof.online.registry import Registry
from quoteproof.online.service import Client, TextLocation
from quoteproof.online.transport import UnavailableError

_BROWN = Reference(
    Sort.CASE,
    "347 U.S. 483",
    name="Brown v. Board of Education",
    cites=(ReporterCite("347", "U.S.", "483"),),
    year="1954",
)
_RETRACTED_DOI, _RETRACTED_PMID = "10.1016/s0140-6736(97)11096-0", "9500320"


class Probe(NamedTuple):
    service: str
    citation: str
    passed: bool | None
    """None where it was not tried, or was refused as it usually is."""
    detail: str = ""


def probes(services: Registry) -> Iterator[Probe]:
    cite, listener = _BROWN.cites[0], services.listener

    def readable(client: Client, text: TextLocation | None) -> bool:
        return text is not None and client.fetch(text.key, text.identity) is not None

    def brown(listed: list[ListedDecision]) -> TextLocation | None:
        return next((d.text(()) for d in listed if cite in d.cites and d.is_named(_BROWN.name)), None)

    def verified(sort: Sort, number: str, title: str = "") -> bool:
        answer = services.indexes[sort].answer(Reference(sort, number, number, title))
        return answer.existence.verdict is ExistenceVerdict.VERIFIED

    def in_print() -> bool:
        volume = services.cap.volume(cite)
        return readable(services.cap, brown(volume.value if volume else []))

    def searched() -> bool:
        hits = listener.search(_BROWN)
        return bool(hits and brown(hits.value))

    yield _tried("Caselaw Access Project", _BROWN.label, in_print)
    yield _tried("CourtListener search", _BROWN.label, searched)
    if listener.has_token:
        yield _tried("CourtListener look-up", _BROWN.label, lambda: readable(listener, brown(listener.at(cite).value)))
    else:
        yield Probe("CourtListener look-up", _BROWN.label, None, "Not tried: it needs a token.")
    yield _tried("U.S. House", "42 U.S.C. § 1983", lambda: bool(services.house.section("42", "1983", "").value))
    yield _tried("GovInfo", "42 U.S.C. § 1983", lambda: bool(services.govinfo.section("42", "1983", "").value))
    yield _tried("eCFR", "3 C.F.R. § 101.1", lambda: verified(Sort.REGULATION, "101.1", "3"))
    gao = _tried("GAO", "B-422917", lambda: verified(Sort.GAO, "b-422917"))
    yield gao._replace(passed=None, detail=f"{gao.detail} It usually does.") if "403" in gao.detail else gao
    yield _tried(
        "Crossref",
        f"{_RETRACTED_DOI}, retracted",
        lambda: any(a.retracted for a in services.crossref.work(_RETRACTED_DOI).value),
    )
    yield _tried(
        "PubMed",
        f"PMID {_RETRACTED_PMID}, retracted",
        lambda: any(a.retracted for a in services.pubmed.article(_RETRACTED_PMID).value),
    )
    yield _tried("ClinicalTrials.gov", "NCT04267848", lambda: verified(Sort.TRIAL, "NCT04267848"))


def _tried(service: str, citation: str, ask: Callable[[], bool]) -> Probe:
    try:
        passed = ask()
    except UnavailableError as error:
        return Probe(service, citation, False, str(error))
    return Probe(service, citation, passed, "" if passed else "It answered, but not as it should. Do not rely on it.")

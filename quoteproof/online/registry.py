"""Joins every service up for one check."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from engine.model.existence import Existence, ExistenceVerdict
from quoteproof.online import options, response_cache
from quoteproof.online.articles import Articles, Crossref, PubMed
from quoteproof.online.cap import Cap
from quoteproof.online.cases import Cases
from quoteproof.online.courtlistener import CourtListener
from quoteproof.online.ecfr import Ecfr
from quoteproof.online.gao import Gao
from quoteproof.online.references import Reference, Sort
from quoteproof.online.service import Answer, Client, Index
from quoteproof.online.transport import Session
from quoteproof.online.trials import Trials
from quoteproof.online.uscode import GovInfo, House, UsCode
from quoteproof.progress import Progress, Reporter


class Registry:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.cap, self.listener = Cap(session), CourtListener(session)
        self.house, self.govinfo, self.ecfr = House(session), GovInfo(session), Ecfr(session)
        self.crossref, self.pubmed = Crossref(session), PubMed(session)
        articles = Articles(self.crossref, self.pubmed)
        self.indexes: dict[Sort, Index] = {
            Sort.CODE: UsCode(self.house, self.govinfo),
            Sort.REGULATION: self.ecfr,
            Sort.GAO: Gao(session),
            Sort.PMID: articles,
            Sort.DOI: articles,
            Sort.TRIAL: Trials(session),
            Sort.CASE: Cases(self.cap, self.listener),
        }
        holders = (self.cap, self.listener, self.house, self.govinfo, self.ecfr)
        self.holders: dict[str, Client] = {client.service: client for client in holders}
        """The services that give an authority's text."""

    def look_up(self, references: Iterable[Reference]) -> dict[Reference, Answer]:
        wanted = list(dict.fromkeys(references))
        answers = {reference: _uncovered(reference) for reference in wanted if reference.sort is Sort.UNCOVERED}
        for sort, index in self.indexes.items():
            if own := [reference for reference in wanted if reference.sort is sort]:
                self.session.progress(Progress("Looking up citations", len(answers), len(wanted)))
                for reference, answer in index.look_up(own):
                    answers[reference] = answer
                    self.session.progress(Progress("Looking up citations", len(answers), len(wanted)))
        return answers


@contextmanager
def opened(progress: Reporter, *, fresh: bool = False, outages: dict[str, str] | None = None) -> Iterator[Registry]:
    session = Session(options.load(), progress, fresh, {} if outages is None else outages)
    response_cache.sweep()
    with session.http:
        yield Registry(session)


def _uncovered(reference: Reference) -> Answer:
    message = f"We have no source for {reference.label}. That is no finding against it."
    return Answer(Existence(ExistenceVerdict.OUTSIDE_COVERAGE, message))

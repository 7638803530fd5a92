"""Looks articles up by DOI or PubMed id, in Crossref and PubMed. A retraction in either counts."""

import re
from collections.abc import Sequence
from urllib.parse import quote

import msgspec

from engine.model.existence import Doubt, ExistenceVerdict
from engine.model.values import Value
from engine.text.words import keys
from quoteproof.online import replies
from quoteproof.online.references import Reference, Sort
from quoteproof.online.response_cache import CHANGEABLE, SETTLED, Dated
from quoteproof.online.service import Answer, Client, Index
from quoteproof.online.transport import HttpReply, UnavailableError

_BATCH = 200
_RETRACTIONS = frozenset({"retraction", "withdrawal", "removal"})
_CONCERNS = frozenset({"expression_of_concern", "partial_retraction"})
_A_REFERENCE = re.compile(r"\bet al\b|\(\d{4}\)\W*$|\b\d{4}[^.]{0,12};\s?\d|\b[A-Z][a-z]+ [A-Z]{1,2}[,.] ")
_TITLE_SHARE = 0.6


class Article(Value, frozen=True):
    title: str
    authors: tuple[str, ...] = ()
    doi: str = ""
    retracted: bool = False
    concern: bool = False


class _Author(msgspec.Struct):
    family: str = ""
    name: str = ""


class _Update(msgspec.Struct):
    type: str = ""


class _CrossrefWork(msgspec.Struct):
    doi: str = msgspec.field(name="DOI")
    title: list[str] = []
    author: list[_Author] = []
    updated_by: list[_Update] = msgspec.field(name="updated-by", default_factory=list)


class _WorkMessage(msgspec.Struct):
    message: _CrossrefWork


class _MessageType(msgspec.Struct):
    kind: str = msgspec.field(name="message-type")


class _Ids(msgspec.Struct):
    idlist: list[str]


class _PubMedSearch(msgspec.Struct):
    esearchresult: _Ids


class _Summaries(msgspec.Struct):
    result: dict[str, list[str] | dict[str, object]]


class Crossref(Client):
    service = "crossref"
    title = "Crossref"
    interval = 0.2

    def work(self, doi: str) -> Dated[list[Article]]:
        def ask() -> list[Article]:
            reply = self._get(f"works/{quote(doi, safe='/').replace('..', '%2E%2E')}")
            if reply is None:
                return []
            work = self.http.json(reply, _WorkMessage).message
            title = replies.words_of(replies.html(work.title[0])) if work.title else ""
            updates = {update.type.lower().replace("-", "_") for update in work.updated_by}
            retracted = bool(updates & _RETRACTIONS) or title.startswith(("RETRACTED:", "RETRACTED ARTICLE:"))
            authors = tuple(author.family or author.name for author in work.author)
            return [Article(title or work.doi, authors, work.doi, retracted, bool(updates & _CONCERNS))]

        return self.responses.get(doi, list[Article], CHANGEABLE, ask)

    def registers(self, doi: str) -> bool:
        """Returns whether DOIs with this prefix are Crossref's. Other agencies' are never in it."""
        prefix = doi.partition("/")[0]

        def ask() -> bool:
            reply = self._get(f"prefixes/{prefix}")
            return reply is not None and self.http.json(reply, _MessageType).kind == "prefix"

        return self.responses.get(prefix, bool, SETTLED, ask).value

    def _get(self, path: str) -> HttpReply | None:
        email = self.session.options.email
        reply = self.http.request(path, {"mailto": email} if email else None, also=(404,))
        limit, window = (reply.headers.get(f"x-rate-limit-{name}", "").rstrip("s") for name in ("limit", "interval"))
        if limit.isdecimal() and window.isdecimal() and int(limit):
            self.http.interval = min(5, int(window) / int(limit))
        if reply.status == 404 and reply.text.strip() != "Resource not found.":
            raise self.http.nonsense()
        return reply if reply.status == 200 else None


class PubMed(Client):
    service = "pubmed"
    title = "PubMed"
    interval = 0.35

    def prepare(self, ids: Sequence[str]) -> None:
        pending = [pmid for pmid in dict.fromkeys(ids) if not self.responses.recall(pmid, list[Article])]
        for start in range(0, len(pending), _BATCH):
            root = replies.xml(self._post("efetch", retmode="xml", id=",".join(pending[start : start + _BATCH])).body)
            if root is None or root.tag != "PubmedArticleSet":
                raise self.http.nonsense()
            for record in root.iterchildren("*"):
                self.responses.keep(replies.words_of(record.find(".//PMID")), [_article(record)], CHANGEABLE)

    def article(self, pmid: str) -> Dated[list[Article]]:
        def absent() -> list[Article]:
            summary = self.http.json(self._post("esummary", retmode="json", id=pmid), _Summaries).result.get(pmid)
            if not (isinstance(summary, dict) and summary.get("error")):
                raise self.http.nonsense()
            return []

        self.prepare([pmid])
        return self.responses.get(pmid, list[Article], CHANGEABLE, absent)

    def by_doi(self, doi: str) -> Dated[list[Article]]:
        def ask() -> list[str]:
            reply = self._post("esearch", retmode="json", term=f'"{doi}"[doi]')
            return self.http.json(reply, _PubMedSearch).esearchresult.idlist[:3]

        ids, when = self.responses.get(f"doi {doi}", list[str], CHANGEABLE, ask)
        return Dated([article for pmid in ids for article in self.article(pmid).value if article.doi == doi], when)

    def _post(self, tool: str, **query: str) -> HttpReply:
        """Sends a query in the request's body, so that the key is in no address that might be logged."""
        options = self.session.options
        query |= {"db": "pubmed", "tool": "quoteproof", "email": options.email, "api_key": options.ncbi_key}
        return self.http.request(f"{tool}.fcgi", {name: value for name, value in query.items() if value}, post=True)


def _article(record: replies.Element) -> Article:
    kinds = {replies.words_of(kind) for kind in record.iter("PublicationType")}
    notices = {notice.get("RefType") for notice in record.iter("CommentsCorrections")}
    title = replies.words_of(record.find(".//ArticleTitle")) or replies.words_of(record.find(".//BookTitle"))
    return Article(
        title or "an untitled article",
        tuple(map(replies.words_of, record.iterfind(".//Author/LastName"))),
        replies.words_of(record.find("PubmedData/ArticleIdList/ArticleId[@IdType='doi']")).lower(),
        "Retracted Publication" in kinds or "RetractionIn" in notices,
        "ExpressionOfConcernIn" in notices,
    )


class Articles(Index):
    def __init__(self, crossref: Crossref, pubmed: PubMed) -> None:
        self.crossref, self.pubmed = crossref, pubmed

    def link(self, reference: Reference) -> str:
        if reference.sort is Sort.PMID:
            return f"https://pubmed.ncbi.nlm.nih.gov/{reference.number}/"
        return f"https://doi.org/{quote(reference.number, safe='/()')}"

    def prepare(self, references: Sequence[Reference]) -> None:
        self.pubmed.prepare([reference.number for reference in references if reference.sort is Sort.PMID])

    def answer(self, reference: Reference) -> Answer:
        by_pmid = reference.sort is Sort.PMID
        first, second = (self.pubmed, self.crossref) if by_pmid else (self.crossref, self.pubmed)
        articles, when = self.pubmed.article(reference.number) if by_pmid else self.crossref.work(reference.number)
        records: list[tuple[Client, Article]] = [(first, article) for article in articles]
        unasked = ""
        if doi := (articles[0].doi if articles else "") if by_pmid else reference.number:
            try:
                records += [
                    (second, each) for each in (self.crossref.work(doi) if by_pmid else self.pubmed.by_doi(doi)).value
                ]
            except UnavailableError:
                unasked = f"{second.title} could not be asked whether it has been retracted."
        link = self.link(reference)
        if not records:
            if by_pmid or self.crossref.registers(reference.number):
                message = f"{first.title} has no record of {reference.label}."
                return Answer(first.says(ExistenceVerdict.NOT_FOUND, message, link, when))
            message = f"{reference.label} is not in Crossref, but its prefix may be another agency's. Follow the link."
            return Answer(first.says(Doubt.WEAK, message, link, when))
        client, article = next((record for record in records if record[1].retracted), records[0])
        found = f"{article.authors[0]}, “{article.title}”" if article.authors else f"“{article.title}”"
        if not any(_described(reference.described, each) for _, each in records):
            message = f"{reference.label} is {found}, which is not the article that the brief names."
            if article.retracted:
                message += " It has been retracted."
            return Answer(client.says(Doubt.MISMATCH, message, link, when, found))
        if article.retracted:
            message = f"{client.title} marks {found} as retracted. Read the notice before relying on it."
            return Answer(client.says(ExistenceVerdict.RETRACTED, message, link, when, found))
        concern = "Its journal has published a concern about it." if any(each.concern for _, each in records) else ""
        message = f"{found} is in {client.title}, with no retraction flagged."
        return Answer(client.says(ExistenceVerdict.VERIFIED, message, link, when, found, remark=concern or unasked))


def _described(words: str, article: Article) -> bool:
    """Returns whether the brief's words name this article, or name no article at all."""
    if not _A_REFERENCE.search(words):
        return True
    written = set(keys(words))
    title = [word for word in keys(article.title) if len(word) > 3 and word != "retracted"]
    authored = any(keys(name) and keys(name)[-1] in written for name in article.authors[:3])
    return authored or sum(word in written for word in title) >= _TITLE_SHARE * len(title)

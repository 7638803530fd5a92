"""Every outside service on one loopback port, behaving as its documentation and its users report.

    with Services() as services:
        services.configure(home, token=True)
        services.print_volume("902 F.3d", Case("Okafor v. Brightline", "902 F.3d 55", "2018-03-01", last=58))

Time is the services' own: `sleep` moves it on, so a test can wait out a quota at once.
"""

import gzip
import json
import re
import threading
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import ThreadingHTTPServer

from quoteproof.online.options import ADDRESSES
from tests.quoteproof.online.wire import Handler, Response

TOKEN = "0123456789abcdef0123456789abcdef01234567"
CURRENT = "2026-09-18"
ERROR_PAGE = "<html><head><title>Maintenance</title></head><body><h1>Down for maintenance</h1></body></html>"


@dataclass
class Case:
    name: str
    cite: str
    date: str
    last: int = 0
    court: str = ""
    parallel: tuple = ()
    docket: str = ""
    html: str = "<p>Affirmed.</p>"
    """The inside of the court's opinion. For CourtListener, `opinions` overrides it."""
    more: str = ""
    """Further sections, in the Caselaw Access Project's markup."""
    opinions: list = field(default_factory=list)

    @property
    def cites(self):
        return [cite for cite in (self.cite, *self.parallel) if cite]

    @property
    def first(self):
        return int(self.cite.split()[-1])


class Services:
    def __init__(self):
        self.requests = []
        self.faults = defaultdict(list)
        """By service: responses to give, once each, before the right one."""
        self.down = {}
        """By service: a response to give always."""
        self.now = 1_790_000_000.0
        self.slept = 0.0
        self.volumes = {}
        self.cases = []
        self.recorded = {}
        """By citation: an item of a recorded look-up, given in place of one made from `cases`."""
        self.per_minute, self.per_day, self.citations_per_minute = 5, 125, 60
        self.reports_usage = True
        self.most_citations = 250
        self._spent, self._citations_free_at = [], 0.0
        self.code, self.editions, self.regulations, self.removed = {}, {}, {}, {}
        self.decisions, self.works, self.articles, self.studies = {}, {}, {}, {}
        self.stopped = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.services = self
        self.address = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopped.set()
        self._server.shutdown()
        self._server.server_close()

    def configure(self, home, *, token=False, **options):
        """Points every service's address here."""
        options |= {"courtlistener_token": TOKEN} if token else {}
        lines = [
            "[online]",
            *(f"{name} = {json.dumps(value)}" for name, value in options.items()),
            "[online.addresses]",
        ]
        lines += [f'{service} = "{self.address}/{service}/"' for service in ADDRESSES]
        (home / "quoteproof.toml").write_text("\n".join(lines), "utf-8")

    def sleep(self, seconds):
        self.now += seconds
        self.slept += seconds

    def asked(self, service, path=""):
        return [request for request in self.requests if request.service == service and request.path.startswith(path)]

    def print_volume(self, volume, *cases, whole=True):
        """A whole volume has other decisions on every page up to 400 that these leave free."""
        listed, taken = (
            list(cases),
            {page for case in cases for page in range(case.first, max(case.first, case.last) + 1)},
        )
        for first in range(1, max(400, *taken), 20) if whole else ():
            if free := [page for page in range(first, first + 20) if page not in taken]:
                last = next(page for page in free if page + 1 not in free)
                listed.append(Case(f"Filler{first} v. Stuffing{first}", f"{volume} {free[0]}", cases[0].date, last))
        self.volumes[volume] = listed

    def respond(self, request):
        self.requests.append(request)
        if self.faults[request.service]:
            return self.faults[request.service].pop(0)
        return self.down.get(request.service) or getattr(self, f"_{request.service}")(request)

    def _cap(self, request):
        slugs = {_slug(volume.partition(" ")[2]): volume.partition(" ")[2] for volume in ["1 U.S.", *self.volumes]}
        if request.path == "ReportersMetadata.json":
            return Response(200, [{"id": 1, "short_name": name, "slug": slug} for slug, name in slugs.items()])
        slug, *rest = request.path.split("/")
        held = {v.split()[0]: cases for v, cases in self.volumes.items() if v.partition(" ")[2] == slugs.get(slug)}
        if rest == ["VolumesMetadata.json"]:
            return Response(200, [{"volume_number": number, "volume_folder": number} for number in held])
        files = {}
        for case in held.get(rest[0], []):
            files[next(name for n in range(1, 99) if (name := f"{case.first:04}-{n:02}") not in files)] = case
        if files and rest[1:] == ["CasesMetadata.json"]:
            return Response(200, [_listed(name, case) for name, case in files.items()])
        if case := files.get(rest[-1].removesuffix(".html")):
            return Response(
                200,
                f'<section class="casebody" data-firstpage="{case.first}" data-lastpage="{case.last or case.first}">'
                f'<section class="head-matter"><h4 class="parties">{case.name.upper()}</h4>'
                '<p class="headnotes">An editor says that the tenant always wins in the end.</p></section>'
                f'<article class="opinion" data-type="majority">{case.html}</article>{case.more}</section>',
            )
        return Response(404, ERROR_PAGE)

    def _courtlistener(self, request):
        if request.path != "search/" and request.headers.get("Authorization") != f"Token {TOKEN}":
            return Response(401, {"detail": "Invalid token."})
        waits = [
            recent[-limit] + window - self.now
            for limit, window in ((self.per_minute, 60), (self.per_day, 86_400))
            if len(recent := [when for when in self._spent if when > self.now - window]) >= limit
        ]
        if request.path == "api-usage/":
            free = {"user": self.now + max(waits, default=0), "citations": self._citations_free_at}
            usage = [{"scope": s, "remaining": int(at <= self.now), "reset_at": _iso(at)} for s, at in free.items()]
            return Response(200, {"current_usage": usage}) if self.reports_usage else Response(404, ERROR_PAGE)
        if waits:
            return Response(429, {"detail": "Request was throttled."}, {"Retry-After": str(int(max(waits)) + 1)})
        if request.path == "citation-lookup/" and self._citations_free_at > self.now:
            return Response(
                429, {"error_message": "Too many requests.", "wait_until": _iso(self._citations_free_at + 1)}
            )
        self._spent.append(self.now)
        if request.path == "citation-lookup/":
            return Response(200, self._look_up(request.query["text"]))
        if request.path == "search/":
            return Response(200, {"count": 0, "next": None, "results": self._search(request.query)})
        case = self.cases[int(request.query["cluster"])]
        opinions = case.opinions or [{"type": "020lead", "html_with_citations": case.html, "plain_text": ""}]
        start = int(request.query.get("cursor", 0))
        following = f"{self.address}/courtlistener/opinions/?cluster={request.query['cluster']}&cursor={start + 2}"
        return Response(
            200, {"next": following if opinions[start + 2 :] else None, "results": opinions[start : start + 2]}
        )

    def _look_up(self, text):
        items = []
        for number, written in enumerate(re.finditer(r"[^; ][^;]*", text)):
            cite, place = written[0], {"start_index": written.start(), "end_index": written.end()}
            volume, _, page = cite.rpartition(" ")
            found = [case for case in self.cases if cite in case.cites]
            found = found or [
                case for case in self.cases if case.cite.startswith(f"{volume} ") and f"*{page}" in case.html
            ]
            item = {"status": (404, 200, 300)[min(len(found), 2)], "clusters": [self._cluster(case) for case in found]}
            if number >= self.most_citations:
                item = {"status": 429, "clusters": []}
            items.append({"citation": cite} | self.recorded.get(cite, item) | place)
        if len(items) >= self.citations_per_minute:
            self._citations_free_at = self.now + 60 * min(len(items), 250) / self.citations_per_minute
        return items

    def _cluster(self, case):
        parts = [re.fullmatch(r"(\d+) (.*) (\d+)", cite).groups() for cite in case.cites]
        return {
            "id": self.cases.index(case),
            "absolute_url": f"/opinion/{self.cases.index(case)}/case/",
            "case_name": case.name,
            "case_name_full": "",
            "date_filed": case.date,
            "citations": [dict(zip(("volume", "reporter", "page"), part, strict=True)) for part in parts],
        }

    def _search(self, query):
        cite, named = re.search(r'citation:\("(.*?)"\)', query["q"]), re.search(r"caseName:\((.*?)\)", query["q"])
        return [
            {
                "cluster_id": number,
                "absolute_url": f"/opinion/{number}/case/",
                "caseName": case.name,
                "citation": case.cites,
                "court_citation_string": case.court,
                "dateFiled": case.date,
                "docketNumber": case.docket,
            }
            for number, case in enumerate(self.cases)
            if (cite and cite[1] in case.cites)
            or (named and all(w in case.name.lower() for w in named[1].split(" AND ")))
            if query.get("filed_after", "") <= case.date <= query.get("filed_before", "9999")
            if case.court != "Tax Ct." or query.get("stat_Unpublished") == "on"
            if query.get("court") != "tax" or case.court == "Tax Ct."
        ]

    def _uscode(self, request):
        if request.path == "docnotfound.xhtml":
            return Response(200, "<html><body>The document you requested was not found.</body></html>")
        key = re.search(r"title(\d+)-section(.*)", request.query["req"]).groups()
        if key not in self.code:
            return Response(302, "", {"Location": "/uscode/docnotfound.xhtml"})
        return Response(
            200, _code_page(key[1], self.code[key], "Text contains those laws in effect on September 17, 2026")
        )

    def _govinfo(self, request):
        *_, title, section = request.path.split("/")
        year = request.query.get("year", "")
        text = self.code.get((title, section)) if year == "mostrecent" else self.editions.get((title, section, year))
        if request.path.startswith("link/") and text is not None:
            return Response(302, "", {"Location": f"/govinfo/content/{title}/{section}?year={year}"})
        return Response(404, ERROR_PAGE) if text is None else Response(200, _code_page(section, text))

    def _ecfr(self, request):
        if request.path == "titles.json":
            titles = [{"number": n, "up_to_date_as_of": None if n == 35 else CURRENT} for n in range(1, 51)]
            return Response(200, {"titles": titles})
        title = re.search(r"title-(\d+)", request.path)[1]
        if request.path.startswith("versions/"):
            listed = [
                {
                    "identifier": section,
                    "date": self.removed.get((t, section), "2017-01-03"),
                    "removed": (t, section) in self.removed,
                }
                for t, section in sorted({*self.regulations, *self.removed})
                if t == title and section.startswith(request.query["part"] + ".")
            ]
            page, meta = int(request.query.get("page", 1)), {"total_pages": str(max(1, -(-len(listed) // 1000)))}
            return Response(200, {"content_versions": listed[(page - 1) * 1000 : page * 1000], "meta": meta})
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return Response(406, "This endpoint requires response compression")
        day, key = request.path.split("/")[1], (title, request.query["section"])
        if key not in self.regulations or not "2017-01-03" <= day <= CURRENT or day >= self.removed.get(key, "9"):
            return Response(404, {"error": "No matching content found."})
        head = f"<HEAD>§ {key[1]} Heading.</HEAD>"
        xml = f'<?xml version="1.0"?><DIV8 N="{key[1]}" TYPE="SECTION">{head}{self.regulations[key]}</DIV8>'
        return Response(200, gzip.compress(xml.encode()), {"Content-Encoding": "gzip"})

    def _gao(self, request):
        number = request.path.removeprefix("products/")
        if not self.decisions:
            return Response(403, "<html><h1>Access Denied</h1></html>")
        if number not in self.decisions:
            return Response(404, ERROR_PAGE)
        return Response(
            200, f"<html><body><h1>{self.decisions[number]}</h1><p>{number.upper()}</p><p>Decision</p></body></html>"
        )

    def _crossref(self, request):
        kind, _, name = request.path.partition("/")
        limits = {"x-rate-limit-limit": "5", "x-rate-limit-interval": "1s"}
        if kind == "works" and name in self.works:
            return Response(
                200, {"status": "ok", "message-type": "work", "message": {"DOI": name} | self.works[name]}, limits
            )
        if kind == "prefixes" and any(doi.startswith(f"{name}/") for doi in self.works):
            return Response(200, {"status": "ok", "message-type": "prefix", "message": {}}, limits)
        return Response(404, "Resource not found.", limits)

    def _pubmed(self, request):
        ids = request.query.get("id", "").split(",")
        if request.path == "esearch.fcgi":
            found = [
                pmid
                for pmid, article in self.articles.items()
                if request.query["term"] == f'"{article.get("doi")}"[doi]'
            ]
            return Response(200, {"esearchresult": {"count": str(len(found)), "idlist": found}})
        if request.path == "esummary.fcgi":
            return Response(
                200, {"result": {"uids": ids} | {pmid: {"error": "cannot get document summary"} for pmid in ids}}
            )
        records = "".join(_pubmed_record(pmid, **self.articles[pmid]) for pmid in ids if pmid in self.articles)
        doctype = (
            f'<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "{self.address}/pubmed/pubmed.dtd">'
        )
        return Response(200, f'<?xml version="1.0" ?>{doctype}<PubmedArticleSet>{records}</PubmedArticleSet>')

    def _clinicaltrials(self, request):
        number = request.path.removeprefix("studies/")
        title = self.studies.get(number)
        if title is None:
            return Response(404, f"NCT number {number} not found")
        if title.startswith("NCT"):
            return Response(301, "", {"Location": f"/clinicaltrials/studies/{title}"})
        modules = {
            "identificationModule": {"nctId": number, "briefTitle": title},
            "statusModule": {"overallStatus": "RECRUITING"},
        }
        return Response(200, {"protocolSection": modules})


def _slug(reporter):
    return re.sub(r"[^a-z0-9 ]", "", reporter.lower()).replace(" ", "-")


def _iso(moment):
    return datetime.fromtimestamp(moment, UTC).isoformat()


def _listed(file_name, case):
    return {
        "name": case.name.upper(),
        "name_abbreviation": case.name,
        "decision_date": case.date,
        "docket_number": case.docket,
        "first_page": str(case.first),
        "last_page": str(case.last or case.first),
        "citations": [{"type": "official", "cite": cite} for cite in case.cites],
        "court": {"name_abbreviation": case.court},
        "file_name": file_name,
    }


def _code_page(section, text, currency=""):
    """With no text, the section has been repealed."""
    head = (
        f'<h3 class="section-head">&sect;{section.replace("-", "&ndash;")}. {"Heading" if text else "Repealed."}</h3>'
    )
    statute = f"<!-- field-start:statute -->{text}<!-- field-end:statute -->" if text else ""
    notes = "<!-- field-start:notes --><p>An earlier version read quite otherwise.</p><!-- field-end:notes -->"
    return f"<html><body>{currency}<!-- field-start:head -->{head}<!-- field-end:head -->{statute}{notes}</body></html>"


def _pubmed_record(pmid, title, author, doi="", kind="Journal Article", notice=""):
    comment = f'<CommentsCorrections RefType="{notice}"><PMID>1</PMID></CommentsCorrections>' if notice else ""
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>{title}</ArticleTitle>"
        f"<AuthorList><Author><LastName>{author}</LastName></Author></AuthorList>"
        f"<PublicationTypeList><PublicationType>{kind}</PublicationType></PublicationTypeList></Article>"
        f"<CommentsCorrectionsList>{comment}</CommentsCorrectionsList></MedlineCitation>"
        f'<PubmedData><ArticleIdList><ArticleId IdType="doi">{doi}</ArticleId></ArticleIdList></PubmedData>'
        "</PubmedArticle>"
    )

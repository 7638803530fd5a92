"""Looks citations up and fetches missing sources. Importing this package loads no network library.

Only citations and case names are ever sent.
"""

from collections import Counter
from collections.abc import Callable

from engine.model.existence import ExistenceVerdict
from engine.model.pack import Pack
from engine.model.results import Results
from engine.model.source import Source
from quoteproof.matter.paths import Matter
from quoteproof.online import options
from quoteproof.progress import Reporter, silent

Outages = dict[str, str]
"""The services that a check has given up on, and why."""

_COVERED = (
    ("Cases in printed reporters, to about 2018", "Caselaw Access Project", "fetched"),
    ("Later and unreported cases", "CourtListener", "fetched, with a token"),
    ("Tax Court memoranda", "CourtListener's search, a weaker signal", "fetched, with a token"),
    ("U.S. Code and Internal Revenue Code", "U.S. House, then GovInfo", "fetched"),
    ("C.F.R. and Treasury regulations", "eCFR", "fetched"),
    ("FAR and DFARS, as codified", "eCFR", "fetched"),
    ("GAO decisions", "gao.gov, which often refuses programs", "a link"),
    ("PubMed ids and DOIs, with retractions", "PubMed and Crossref", "a link"),
    ("Clinical trials", "ClinicalTrials.gov", "a link"),
)
_UNCOVERED = (
    "Revenue Rulings and Procedures, IRS Notices and private letter rulings",
    "State statutes and regulations, constitutions and court rules",
    "The Federal Register, session laws and legislative history",
    "Agency deviations under the FAR Overhaul",
    "Books, and articles cited without a DOI or PubMed id",
    "Whether any case is still good law",
)


def enabled(matter: Matter) -> bool:
    return options.consented(matter.folder)


def describe_services() -> str:
    """Returns a printable account of what the services do and do not cover."""
    rows = [("Authority", "Looked up in", "Text"), *_COVERED]
    kind, where = (max(len(row[column]) for row in rows) for column in (0, 1))
    covered = [f"  {row[0]:{kind}}  {row[1]:{where}}  {row[2]}" for row in rows]
    uncovered = [f"  {line}" for line in _UNCOVERED]
    return "\n".join(
        ["Covered with --online", *covered, "", "Outside coverage, which is no finding against them", *uncovered]
    )


def fetch_missing(matter: Matter, pack: Pack, progress: Reporter, warn: Callable[[str], None]) -> Outages:
    """Saves what the folder lacks under `fetched/`. Pass the result to `add_existence`, so it waits for none twice."""
    from quoteproof.online import fetching, registry

    with registry.opened(progress) as services:
        fetching.fetch_missing(services, matter.sources, pack, warn)
        return services.session.outages


def add_existence(
    matter: Matter | None,
    pack: Pack,
    results: Results,
    progress: Reporter,
    warn: Callable[[str], None],
    *,
    fresh: bool = False,
    outages: Outages | None = None,
) -> Results:
    """Returns the results with a verdict on each citation. `fresh` asks again whatever the cache holds."""
    from quoteproof.online import findings, references, registry

    cited = references.references(pack)
    with registry.opened(progress, fresh=fresh, outages=outages) as services:
        answers = services.look_up(reference for each in cited.values() for reference in each)
    verdicts = Counter(answer.existence.verdict for answer in answers.values())
    if unasked := verdicts[ExistenceVerdict.SOURCE_UNAVAILABLE]:
        causes = "".join(f" {cause}" for cause in services.session.outages.values())
        warn(
            f"{unasked} of {len(answers)} authorities could not be looked up.{causes} The next check resumes with them."
        )
    return findings.with_existence(pack, results, cited, answers)


def refetch(saved: bytes, progress: Reporter = silent) -> Source | None:
    """Returns a fetched file's source as its service has it now, or None if the service no longer holds it.

    Nothing is written to the matter. Raises `QuoteproofError` when the service cannot be asked.
    """
    from quoteproof.online import fetching, registry

    with registry.opened(progress, fresh=True) as services:
        return fetching.refetch(services, saved)

"""How often a real case is verified, and an altered or invented one is not.

    python -m benchmarks.existence LOOKUPS.jsonl.gz [--fakes LIST.txt] [--live]

LOOKUPS has recorded CourtListener look-ups: a `set`, the `text` sent and the `reply`. They are replayed over HTTP on
loopback, to the real clients. LIST has one invented citation to a line. The offline rules are always run on it;
`--live` also looks each up in the services that the settings name, which needs a token, and resumes if run again.
Exits 1 if a target is missed.
"""

import argparse
import gzip
import json
import os
import random
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

from engine import wording
from engine.model.existence import Existence, ExistenceVerdict
from engine.model.pack import Authority, Brief, Paragraph
from engine.model.results import Severity
from engine.text.case_names import VERSUS
from parsers.brief.reader import parse
from parsers.formats.text import decode
from quoteproof import settings
from quoteproof.commands import citation_list
from quoteproof.commands.terminal import progress_bar
from quoteproof.online import options, transport
from quoteproof.progress import Reporter, silent
from tests.quoteproof.online.services import Case, Services

Row = dict[str, Any]
VERIFIED_TARGET = 0.97
SHUFFLES = 20
SUBSTANTIVE = ("reporter-year", "reporter-court", "reporter-unknown", "pin-range")
"""The offline rules that doubt a citation, as against its typography."""


def listing(lines: Sequence[str], *, online: bool, progress: Reporter = silent) -> citation_list.Listing:
    pack = parse(Brief("list", "", tuple(map(Paragraph, lines))), settings.labels(None))
    return citation_list.listed(pack, None, online=online, progress=progress)


def firsts(found: citation_list.Listing, count: int) -> list[citation_list.Listed | None]:
    """Each line's first citation; None where none was recognised."""
    by_line = {citation.place.start.paragraph: citation for citation in reversed(found.citations)}
    return [by_line.get(line) for line in range(count)]


def verdicts(lines: Sequence[str], progress: Reporter = silent) -> list[Existence | None]:
    return [
        each.existence if each else None for each in firsts(listing(lines, online=True, progress=progress), len(lines))
    ]


def count(found: Sequence[Existence | None], verdict: ExistenceVerdict) -> int:
    return sum(each is not None and each.verdict is verdict for each in found)


def breakdown(found: Sequence[Existence | None]) -> str:
    names = (wording.EXISTENCE[e.verdict] + f" ({e.doubt})" * bool(e.doubt) if e else "no citation read" for e in found)
    return ", ".join(f"{number} {name}" for name, number in Counter(names).most_common())


@contextmanager
def replaying(rows: Sequence[Row]) -> Iterator[Services]:
    """With an empty cache. A search finds nothing, since none was recorded."""
    with tempfile.TemporaryDirectory() as home, Services() as services:
        services.per_minute = services.per_day = 10**6
        for item in (item for row in rows for item in row["reply"]):
            services.recorded |= dict.fromkeys(item["normalized_citations"], item)
        services.configure(Path(home), token=True)
        environment = {"QUOTEPROOF_HOME": home, options.TOKEN_VARIABLE: "", "NO_PROXY": "127.0.0.1"}
        with mock.patch.dict(os.environ, environment), mock.patch.object(transport, "sleep", services.sleep):
            yield services


def written(name: str, authority: Authority, page: str = "") -> str:
    cite = authority.cites[0]
    return f"{name}, {cite.pagination} {page or cite.page} ({f'{authority.court} {authority.year}'.strip()})."


def authorities(lines: Sequence[str]) -> list[Authority]:
    """One to a citation."""
    found = (each.authority for each in firsts(listing(lines, online=False), len(lines)) if each)
    return list({a.cites[0]: a for a in found if a and a.name and a.cites and a.cites[0].page.isdigit()}.values())


def shuffled(real: list[Authority]) -> Iterator[str]:
    """Every citation under another's name, and then with only its first party changed."""
    for seed in range(SHUFFLES):
        order = random.Random(seed).sample(real, len(real))
        for own, other in zip(order, [*order[1:], order[0]], strict=True):
            ours, theirs = (VERSUS.split(each.name, maxsplit=1) for each in (own, other))
            if own.name != other.name:
                yield written(other.name, own)
            if seed == 0 and len(ours) == len(theirs) == 2 and ours[0] != theirs[0]:
                yield written(f"{theirs[0]} v. {ours[1]}", own)


def print_volumes(services: Services, real: list[Authority], *, whole: bool, shift: int = 0) -> None:
    """No volume's listing was recorded, so each is made up around the cases that are known to be in it."""
    volumes: dict[str, list[Case]] = {}
    for authority in real:
        cite = authority.cites[0]
        first, name = int(cite.page) + shift, "Quill v. Marsh" if shift else authority.name
        case = Case(name, f"{cite.pagination} {first}", f"{authority.year or 2020}-01-01", first + 4)
        volumes.setdefault(cite.pagination, []).append(case)
    for volume, cases in volumes.items():
        services.print_volume(volume, *cases, whole=whole)


def replay(rows: list[Row]) -> Iterator[tuple[bool, str]]:
    real, missed = ([row["text"] for row in rows if row["set"] == name] for name in ("benchmark", "fallback"))
    with replaying(rows) as services:
        found = verdicts(real)
        verified, requests = count(found, ExistenceVerdict.VERIFIED), len(services.asked("courtlistener", "citation-"))
        share = f"{verified}/{len(real)} = {verified / len(real):.1%}"
        yield (
            verified >= VERIFIED_TARGET * len(real),
            f"real cases VERIFIED: {share}, in {requests} look-up; {breakdown(found)}",
        )
        known = authorities(real)
        found = verdicts(list(shuffled(known)))
        wrong = count(found, ExistenceVerdict.VERIFIED)
        yield not wrong, f"under another case's name, VERIFIED: {wrong}/{len(found)}; {breakdown(found)}"
    with replaying(rows) as services:
        printed = [authority for authority in authorities(missed) if len(authority.cites[0].volume) < 4]
        print_volumes(services, printed, whole=False, shift=40)  # each volume is there, and lacks the case
        found = verdicts(missed)
        wrong = count(found, ExistenceVerdict.NOT_FOUND)
        yield not wrong, f"real cases that the look-up misses, NOT FOUND: {wrong}/{len(found)}; {breakdown(found)}"
    with replaying(rows) as services:
        print_volumes(services, known, whole=True)
        found = verdicts([written("Zeller v. Kestrel Bank", a, str(int(a.cites[0].page) + 2)) for a in known])
        absent = count(found, ExistenceVerdict.NOT_FOUND)
        yield absent == len(found), f"an invented page in a covered volume, NOT FOUND: {absent}/{len(found)}"
        print(f"     real cases that the offline rules question: {questioned([*real, *missed])}")


def questioned(lines: Sequence[str]) -> str:
    """Each line alone, so that a repeated point is counted every time."""
    found = [[f for f in listing([line], online=False).findings if f.rule in SUBSTANTIVE] for line in lines]
    warned = sum(any(finding.severity is not Severity.NOTE for finding in each) for each in found)
    rules = Counter(finding.rule for each in found for finding in each)
    return f"{sum(map(bool, found))}/{len(lines)}, {warned} with a warning {dict(rules)}"


def fakes(path: Path, *, live: bool) -> None:
    lines = [line.strip() for line in decode(path.read_bytes()).splitlines() if line.strip() and line[0] != "#"]
    print(f"     listed fakes that the offline rules question: {questioned(lines)}")
    if not live:
        print("     listed fakes that the services catch: measurement pending (needs --live and a token)")
        return
    with progress_bar() as progress:
        print(f"     listed fakes, looked up: {breakdown(verdicts(lines, progress))}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lookups", type=Path, nargs="?")
    parser.add_argument("--fakes", type=Path)
    parser.add_argument("--live", action="store_true")
    given = parser.parse_args()
    if not (given.lookups or given.fakes):
        parser.error("name the recorded look-ups, or --fakes")
    if given.live and not (given.fakes and options.load().courtlistener_token):
        parser.error(f"--live needs --fakes, and a token in {options.TOKEN_VARIABLE} or the settings")
    met = True
    if given.lookups:
        for passed, figure in replay(
            [json.loads(line) for line in gzip.decompress(given.lookups.read_bytes()).splitlines()]
        ):
            print(f"{'ok  ' if passed else 'MISS'} {figure}")
            met &= passed
    if given.fakes:
        fakes(given.fakes, live=given.live)
    return int(not met)


if __name__ == "__main__":
    raise SystemExit(main())

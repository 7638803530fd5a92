"""Saves the sources that a brief cites and its folder lacks."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from engine.model.pack import Pack, Status
from engine.model.source import Source
from parsers.errors import QuoteproofError
from parsers.formats.text import decode
from parsers.sources import fetched
from quoteproof import files
from quoteproof.online.references import Reference, Sort, references
from quoteproof.online.registry import Registry
from quoteproof.online.service import TextLocation
from quoteproof.online.transport import UnavailableError
from quoteproof.progress import Progress

FOLDER = "fetched"
_HAVE_TEXT = (Sort.CASE, Sort.CODE, Sort.REGULATION)
_UNFIT_FOR_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f…]|\.(?=checked\.|clean\.|report\.)', re.I)
_KEY_LENGTHS = {"cap": 3, "courtlistener": 1, "uscode": 3, "govinfo": 3, "ecfr": 3}


def fetch_missing(registry: Registry, sources: Path, pack: Pack, warn: Callable[[str], None]) -> None:
    """Saves the missing sources, quoted ones first in case a quota runs out. No file is ever replaced."""
    cited = references(pack)
    quoted = {quotation.citation for quotation in pack.quotations if not quotation.term}
    scope = registry.session.options.fetch
    wanted: dict[Reference, None] = {}
    for citation in sorted(pack.citations, key=lambda citation: citation.id not in quoted):
        lacking = citation.source is None and citation.source_status is Status.NO_SOURCE_FOUND
        if lacking and (scope == "all" or (scope == "quoted" and citation.id in quoted)):
            wanted |= {reference: None for reference in cited.get(citation.id, ()) if reference.sort in _HAVE_TEXT}
    if not wanted:
        return
    # All cases are asked about now, so that one batch serves this and the verdicts that follow.
    cases = (reference for each in cited.values() for reference in each if reference.sort is Sort.CASE)
    answers = registry.look_up([*wanted, *cases])
    texts = {(text.service, text.key): text for reference in wanted if (text := answers[reference].text)}
    held = {source.path for source in pack.sources}
    failures: dict[str, list[str]] = {}
    for done, text in enumerate(texts.values()):
        registry.session.progress(Progress("Fetching sources", done, len(texts)))
        path = sources / FOLDER / _file_name(text)
        if f"{FOLDER}/{path.name}" in held or path.exists():
            continue
        try:
            if document := registry.holders[text.service].fetch(text.key, text.identity):
                files.write(path, fetched.write(document.origin, document.markup))
            else:
                failures.setdefault("The service has no whole text; add the file yourself.", []).append(
                    text.identity.name
                )
        except UnavailableError as error:
            failures.setdefault(f"{error} The next check resumes here.", []).append(text.identity.name)
        except OSError as error:
            warn(f"Fetched sources cannot be saved in {path.parent} ({error.strerror}); make that folder writable.")
            break
    for cause, names in failures.items():
        others = f" and {len(names) - 1} more" if len(names) > 1 else ""
        warn(f"Could not fetch {names[0]}{others}. {cause}")


def _file_name(text: TextLocation) -> str:
    return " ".join(_UNFIT_FOR_A_NAME.sub(" ", text.file_name.replace("§", "")).split()).strip(".~ ") + ".html"


def refetch(registry: Registry, saved: bytes) -> Source | None:
    loaded = fetched.load(decode(saved))
    if loaded is None or len(loaded[0].key) != _KEY_LENGTHS.get(loaded[0].service):
        raise QuoteproofError("This file was not fetched by Quoteproof, so it cannot be fetched again.")
    origin = loaded[0]
    # The file may be anyone's, and what it says goes into an address.
    if not all(re.fullmatch(r"(?:\w[\w.()-]{0,60})?", step) for step in origin.key):
        raise QuoteproofError("This fetched copy is damaged; delete it and check again with --online.")
    document = registry.holders[origin.service].fetch(origin.key, origin.identity)
    if document is None:
        return None
    data = fetched.write(document.origin, document.markup)
    source = fetched.read(data.decode())
    return source and replace(source, sha256=hashlib.sha256(data).hexdigest())

"""Checks a small brief against small sources, in memory and through the real parsers."""

import hashlib
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from engine.judging.judge import judge
from engine.model.pack import Brief
from engine.quotes.index import SourceIndex
from engine.quotes.locate import exact_matches
from parsers.brief.reader import parse
from parsers.formats.word import walker
from parsers.formats.word.package import Package
from parsers.sources import reader
from quoteproof import settings
from quoteproof.matter.binding import bind_sources
from quoteproof.matter.source_table import Table
from tests.builders import docx

CITE = "Ames v. Bly, 900 F.4th 10"


def case(text):
    """Returns an opinion in plain text that begins on page 11."""
    return f"{CITE} (2024)\nOpinion\nQUILL, Circuit Judge:\n*11 {text}\n"


@lru_cache(maxsize=64)
def read_all(data):
    raw = data.encode() if isinstance(data, str) else data
    digest = hashlib.sha256(raw).hexdigest()
    return [
        replace(s, id=f"{digest[:8]}-{at}", path=digest[:8], sha256=digest) for at, s in enumerate(reader.read(raw))
    ]


def read(data):
    (source,) = read_all(data)
    return source


def pack_of(data):
    paragraphs = walker.paragraphs(walker.walk(Package(data)))
    return parse(Brief("brief.docx", "0" * 64, paragraphs), settings.labels(None))


def bound(paragraphs, *files):
    """Returns the pack of a brief, with these files bound to its citations."""
    pack = pack_of(docx(*([paragraphs] if isinstance(paragraphs, str) else paragraphs)))
    sources = [each for file in files for each in (read_all(file) if isinstance(file, str | bytes) else [file])]
    return bind_sources(pack, sources, Table(Path("sources.csv")), settings.labels(None))


def results(paragraphs, *files):
    return judge(bound(paragraphs, *files))


def result(paragraphs, *files):
    """Returns the result for the brief's last quotation."""
    return results(paragraphs, *files).quotations[-1]


def quoted(words, source, *, lead="The court said", pin="11", tail=""):
    """Returns the result for words that are cited to an opinion made by `case`."""
    return result(
        f"{lead} “{words}” {CITE}, {pin} (2d Cir. 2024){tail}.", case(source) if isinstance(source, str) else source
    )


def rules(judged):
    return {finding.rule for finding in judged.findings}


def outcome(judged):
    return judged.verdict.value, judged.pin.value, *judged.pages


def where(source, words):
    """Returns the stretches that hold these words, which must stand unbroken and once."""
    index = SourceIndex(source)
    (match,) = exact_matches(index, words)
    return [stretch for span in match.spans for stretch in index.stretches(span)]


def labels(source, words, pagination):
    return list(dict.fromkeys(stretch.labels.get(pagination) for stretch in where(source, words)))

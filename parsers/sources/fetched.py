"""Writes and reads the file that a fetched source is kept in: a web page that a lawyer can open.

    <meta name="quoteproof-fetched" content="2"> <meta name="quoteproof-origin" content="JSON">
    <iframe sandbox srcdoc="the service's own markup, escaped"></iframe>

The markup is kept as it was sent, and read as any other source is. The frame's sandbox and the page's content policy
let nothing in it run or load.
"""

import re
from html import escape, unescape

import msgspec
from msgspec.structs import replace

from engine.model.identity import Identity, Kind
from engine.model.source import Part, Reading, Source
from engine.model.values import Value
from parsers.errors import UnreadableError
from parsers.sources.known import read_as

FORMAT = 2
_OURS = re.compile(r"""<meta\s+name=["']?quoteproof-fetched["']?\s+content=["']?(\d{1,6})""")
_ORIGIN = re.compile(r'<meta name="quoteproof-origin" content="([^"]*)"')
_BODIES = {1: re.compile(r"<main>(.*)</main>", re.S), 2: re.compile(r'srcdoc="([^"]*)"></iframe>')}
_STYLE = (
    "body{max-width:46em;margin:0 auto;height:100vh;display:flex;flex-direction:column;font:15px/1.4 Georgia,serif}"
    "iframe{flex:1;border:0;border-top:1px solid #999}"
)


class Origin(Value, frozen=True):
    """Says where a text came from, and what it is."""

    service: str
    key: tuple[str, ...]
    """What the service needs to send it again."""
    source: str
    """The service's name, for people."""
    address: str
    fetched: str
    """An ISO 8601 time."""
    identity: Identity
    version: str = ""
    """Which text of a statute or regulation this is."""
    scanned: bool = False
    replayed: bool = False
    """It did not come from the service's own address."""


def write(origin: Origin, markup: str) -> bytes:
    title = escape(", ".join(filter(None, (origin.identity.name, *map(str, origin.identity.cites)))))
    said = f"Fetched from {origin.source} on {origin.fetched[:10]}: {origin.address} {origin.version}"
    lines = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        f'<meta name="quoteproof-fetched" content="{FORMAT}">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
        f'<meta name="quoteproof-origin" content="{escape(msgspec.json.encode(origin).decode())}">',
        f"<title>{title}</title><style>{_STYLE}</style></head><body>",
        f"<header><h1>{title}</h1><p>{escape(said.strip())}</p></header>",
        f'<iframe title="The text" sandbox srcdoc="{escape(markup)}"></iframe></body></html>\n',
    ]
    return "\n".join(lines).encode(errors="replace")


def load(text: str) -> tuple[Origin, str] | None:
    """Returns what `write` was given, or None for a file that is not ours. Raises `UnreadableError` if damaged."""
    ours = _OURS.search(text, 0, 4000)
    if not ours:
        return None
    version = int(ours[1])
    if version not in _BODIES:
        raise UnreadableError("it was fetched by a later Quoteproof; upgrade, or delete it to fetch it anew.")
    damaged = UnreadableError("this fetched copy is damaged; delete it and check again with --online.")
    said, body = _ORIGIN.search(text), _BODIES[version].search(text)
    if not (said and body):
        raise damaged
    try:
        origin = msgspec.json.decode(unescape(said[1]), type=Origin)
    except msgspec.DecodeError as error:
        raise damaged from error
    return origin, _from_format_1(body[1], origin.identity) if version == 1 else unescape(body[1])


def read(text: str) -> Source | None:
    """Returns the source in a fetched file, without its id, path and digest, or None for a file that is not ours."""
    loaded = load(text)
    if loaded is None:
        return None
    if source := understood(*loaded):
        return source
    raise UnreadableError("this fetched copy has no text; delete it and check again with --online.")


def understood(origin: Origin, markup: str) -> Source | None:
    """Returns the source that a service's markup holds, or None if it has no words."""
    section = origin.key[1] if origin.identity.kind is Kind.STATUTE and origin.key[1:] else ""
    source = read_as(markup, origin.identity, section=section, scanned=origin.scanned)
    # Digitised opinions keep italics unevenly, and the codes' sites do not mark them all.
    return source and replace(source, reading=Reading.FETCHED, italics=None)


def _from_format_1(body: str, identity: Identity) -> str:
    """Returns the first format's own elements as the services' markup that they stood for."""
    series = {cite.pagination: number for number, cite in enumerate(identity.cites, 1)}

    def page_mark(mark: re.Match[str]) -> str:
        return f'<page-number citation-index="{series.get(unescape(mark[1]), 0)}">{mark[2]}</page-number>'

    def division(section: re.Match[str]) -> str:
        part, apart, inside = section.groups()
        if identity.kind is not Kind.CASE:
            return inside
        if part in (Part.FRONT, Part.SYLLABUS):
            return (
                f'<section class="head-matter">{inside}</section>'
                if part == Part.FRONT
                else f"<syllabus>{inside}</syllabus>"
            )
        kind = "majority" if part == Part.COURT else part
        return (
            f'<opinion type="{kind}">{inside}</opinion>'
            if apart
            else f'<article class="opinion" type="{kind}">{inside}</article>'
        )

    body = re.sub(r'<b data-pagination="([^"]*)"[^>]*>([^<]*)</b>', page_mark, body)
    body = body.replace("<aside data-note=", '<aside class="footnote" data-label=')
    return "<div>" + re.sub(r'(?s)<section data-part="(\w+)"( data-apart)?>(.*?)</section>', division, body) + "</div>"

"""Finds the files that are the brief itself, in an earlier draft or another format."""

from engine.model.identity import Kind
from engine.model.pack import Brief
from engine.text.words import skeleton
from parsers.matching.catalogue import Catalogue

_SAMPLES = 9
_SAMPLE_LETTERS = 60
"""The end of a paragraph, to this length, is the writer's own words or a quotation with its citation."""
_MOST = 0.6
"""A reply may repeat some of the opening brief, but only a draft has this share of its paragraphs."""


def drafts(brief: Brief, catalogue: Catalogue) -> set[str]:
    """Returns the digests of the files that have most of the brief's paragraphs. An opinion is never its draft."""
    found = {brief.sha256} & {file.source.sha256 for file in catalogue.files.values()}
    papers = [file for file in catalogue.files.values() if file.kind in (Kind.RECORD, Kind.OTHER)]
    if not papers:
        return found
    own = [p.text for p in brief.paragraphs if not (p.block or p.heading or p.index) and len(p.text) > _SAMPLE_LETTERS]
    spread = own[:: 1 + len(own) // (_SAMPLES + 1)]
    samples = [skeleton(text)[-_SAMPLE_LETTERS:] for text in spread]
    for file in papers if samples else ():
        held = sum(map(file.index.has, samples))
        # A brief of a paragraph or two may be little but what it quotes.
        if held >= _MOST * len(samples) and (held > 2 or all(skeleton(text) in file.index.skeleton for text in spread)):
            found.add(file.source.sha256)
    return found

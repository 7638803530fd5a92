"""Lists the citations that could claim a quotation, by where they stand. The attribution rules choose among them."""

import re

from engine.model.identity import Kind
from engine.model.pack import Point
from parsers.brief.prose import Cited, Prose
from parsers.brief.speech import SAYING, SAYS
from parsers.brief.surroundings import Surroundings

SPEAKS = re.compile(rf"[),]* (?:[\w’',]+ ){{0,4}}?(?:{SAYS}|for the (?:proposition|principle|rule) that)")
FRAMES = re.compile(r"(?i)(?:^\W*|, )(?:(?:as |and |but )?in|under|pursuant to|according to|per) (?:the )?$")
_BULLET = re.compile(r"\s*[•●▪■◦·\ue000-\uf8ff]")
_LONGEST_LIST = 30
_PARAGRAPHS_OF_A_POINT = 3
"""An authority stays the subject for no more paragraphs than this without being cited again."""


def cited_above(prose: Prose, point: Point) -> list[Cited]:
    """Returns the citations before a point, nearest first, in its paragraph and the few above it under one heading."""
    found, at = prose.before(point), point.paragraph
    for _ in range(_PARAGRAPHS_OF_A_POINT):
        if prose.paragraphs[at].heading or (above := prose.neighbour(at, -1)) is None:
            break
        at = above
        found += prose.before(Point(at, len(prose.texts[at])))
    return found


def heading_the_list(near: Surroundings) -> list[Cited]:
    """Returns the citations of the sentence that announces a bulleted list, for words in one of its items."""
    prose, at = near.prose, near.start.paragraph
    for _ in range(_LONGEST_LIST if _BULLET.match(prose.texts[at]) else 0):
        if (above := prose.neighbour(at, -1)) is None or prose.paragraphs[above].heading:
            break
        at, text = above, prose.texts[above].rstrip()
        if text.endswith(":") and not _BULLET.match(text):
            start = prose.sentence(Point(at, len(text) - 1)).start
            notes = prose.notes(Point(at, start + 1), len(text))
            return prose.before(Point(at, len(text)), start) or (prose.opening(notes[-1][1]) if notes else [])
        if text.endswith(".") and not _BULLET.match(text):
            break
    return []


def is_law(cited: Cited) -> bool:
    """Tells whether a citation is to a statute or rule, which a sentence often names without quoting it."""
    return cited.citation.stated.kind is Kind.STATUTE


def is_record(cited: Cited) -> bool:
    """Tells whether a citation, which may be an Id., refers to the record."""
    return (cited.citation.authority or cited.citation.stated).kind is Kind.RECORD


def speaker_of(near: Surroundings) -> Cited | None:
    """Returns the citation in the lead-in that the sentence makes the source of the words."""
    at, lead = near.lead
    text = near.prose.texts[at]
    for cited in near.introducing:
        if not cited.scanned.textual and re.search(
            r"”(?!\),)\W{0,3}$", text[max(0, cited.scanned.lead - 4) : cited.scanned.lead]
        ):
            return None  # it closes an earlier quotation
        if near.mention and near.mention[0].start > cited.scanned.end and not near.mention[1].same_authority(cited):
            return None
        since = near.since(cited)
        announces = re.fullmatch(r"[),]*\s*[:,—]?\s*", since) or (
            since.rstrip().endswith(":") and len(near.introducing) == 1
        )
        frames = FRAMES.search(text[lead.start : cited.scanned.lead])
        subject = not text[lead.start : cited.scanned.lead].removeprefix("The ").strip()
        if (
            near.block
            or announces
            or frames
            or subject
            or SPEAKS.match(since)
            or (not is_law(cited) and SAYING.search(since))
        ):
            return cited
    return None


def named_with(near: Surroundings) -> list[Cited]:
    """Returns the citations that are part of the sentence's own grammar, or that introduce the words."""
    after = [cited for cited in near.later if cited.scanned.textual and cited.scanned.start < near.stop]
    return [*near.introducing, *([] if near.block else after)]


def offered_after(near: Surroundings) -> list[Cited]:
    """Returns the citations that the sentence offers after the words."""
    return [*(near.prose.string(near.closing) if near.closing else ()), *opening_note(near)]


def opening_note(near: Surroundings) -> list[Cited]:
    """Returns the citations that open the first note after the words to begin with one."""
    return next(filter(None, (near.prose.opening(note) for _, note in near.notes)), [])


def within_note(near: Surroundings) -> list[Cited]:
    """Returns the first citations anywhere in the first note after the words."""
    return near.prose.after(Point(near.notes[0][1], 0))[:3] if near.notes else []


def nearby(near: Surroundings) -> list[Cited]:
    """Returns the citations on either side in the paragraph, the likelier first.

    Words that carry on from a cited sentence are usually that source's too. Otherwise the next citation covers them.
    """
    prose, (at, lead) = near.prose, near.lead
    earlier = prose.before(Point(at, lead.start))[:1]
    later = [] if near.block else near.later[:1]
    if not later and not near.block:
        notes = prose.notes(Point(near.end.paragraph, near.stop), len(near.text))
        later = next(filter(None, (prose.opening(note)[:1] for _, note in notes)), [])
    if not earlier and near.block and (above := prose.neighbour(at, -1)) is not None:
        earlier = prose.before(Point(above, len(prose.texts[above])))[:1]
    following = prose.sentence(Point(near.end.paragraph, near.stop))
    covers = later and (later[0].paragraph != near.end.paragraph or later[0].scanned.lead <= following.end + 1)
    return [*later, *earlier] if covers else [*earlier, *later]

"""Ties one quotation to its citation, as a lawyer reads it. The first of `RULES` that applies decides."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from engine.model.identity import Kind
from engine.model.pack import Point, Tie
from parsers.authorities.patterns import Deferred
from parsers.brief.claimants import (
    FRAMES,
    SPEAKS,
    cited_above,
    heading_the_list,
    is_law,
    named_with,
    nearby,
    offered_after,
    opening_note,
    speaker_of,
    within_note,
)
from parsers.brief.idioms import may_be_the_writers
from parsers.brief.prose import Cited
from parsers.brief.quotations import Marking
from parsers.brief.speech import SAYING, SAYS
from parsers.brief.surroundings import Surroundings

_FURTHER_READING = ("see also", "see generally", "cf", "but", "accord", "contra")
"""Signals that offer another authority, and not the source of the words."""
_NEW_CLAUSE = re.compile(r"[,;]”+ (?:but|which|while|whereas|although|yet|and (?!“))|”(?:; |[—–])")
_PARENTHETICAL = re.compile(r"\((?:[a-z]+ing\b[^()]*)?$")
_SOURCED_BY = Deferred(rf"(?:\bunder|meaning of|pursuant to|(?:used|{SAYS}) (?:in|by)|\bas) (?:the )?$")
_REFERENCE_END = re.compile(r"(?:\d\)?|[A-Z]\w+) $")
_SAME_SPEAKER = Deferred(
    rf"(?:It|Th(?:e|at|is) (?:Court|statute|provision|section|rule|Rule)|The court(?= also| further| then| went on))"
    rf"(?: also| further| then| went on to)? {SAYS}"
)
_BY_KIND = re.compile(
    r"\b[Tt]h(?:e|at|is) (?:(?P<court>[Cc]ourt)|(?:relevant |applicable )?(?:statute|(?:sub)?section|provision|[Rr]ule"
    r"|regulation|ordinance))\b"
)
_SAYS_SO = Deferred(rf"(?: (?:also|further|then|itself|\w+ly))? {SAYS}")
_TURNS = re.compile(r"\b(?:but|because|however)\b")
_UNFINISHED = re.compile(r"\b(?:by|in|under|of|to|with|from|the)$")
_CLAUSE = 40
"""Characters at the start of a note within which its citation is still for the words that it is marked on."""


class Attribution(Struct, frozen=True):
    """Holds a quotation's citation, how firmly it belongs, the others that it may mean, and the rule that said so."""

    cited: Cited | None
    tie: Tie = Tie.LOOSE
    others: Sequence[Cited] = ()
    rule: str = ""

    @property
    def alternatives(self) -> tuple[str, ...]:
        """Returns the ids of the other citations, each once."""
        own = self.cited.citation.id if self.cited else None
        return tuple({other.citation.id: None for other in self.others if other.citation.id != own})


class AttributionRule(Struct, frozen=True):
    """Names one way in which a citation claims a quotation, and says it in words for the reader."""

    name: str
    reason: str
    decide: Callable[[Surroundings], Attribution | None]


def _in_parenthetical(near: Surroundings) -> Attribution | None:
    """Ties words to the innermost citation whose parenthetical holds them, or to one that follows them in it."""
    if not near.holders:
        return None
    holder = near.holders[-1]
    # After `Ames at 11, aff'd, 9 F.4th 1`, a parenthetical speaks of the decision that has the pin.
    pinned = near.prose.by_id.get(holder.citation.within or "")
    history = pinned and pinned.scanned.end <= holder.scanned.start and not holder.citation.stated.name
    if pinned and history and pinned.citation.pins and not holder.citation.pins:
        return Attribution(pinned, Tie.SENTENCE, [holder])
    for inner in near.prose.inside(holder):
        follows = inner.scanned.start >= near.end.offset and not near.until(inner.scanned.start).strip(" ,.")
        if follows and not inner.scanned.signal:
            return Attribution(holder, Tie.SENTENCE, [inner])
    return Attribution(holder, Tie.DIRECT, near.holders[:-1])


def _parenthetical_on_mention(near: Surroundings) -> Attribution | None:
    """Ties words in parentheses to the citation or the case's name that the parentheses follow."""
    opening = None if near.block else _PARENTHETICAL.search(near.lead_text)
    if not opening or (near.closing and ")" not in near.until(near.closing.scanned.lead)):
        return None
    at, lead = near.lead
    bracket, text = lead.start + opening.start(), near.prose.texts[at]
    for cited in near.introducing[:1]:
        unread = text[cited.scanned.end : bracket]
        if not re.search(r"\b[a-z]{3}|[;”]", unread):
            return Attribution(cited, Tie.SENTENCE if re.search(r"\w", unread) else Tie.DIRECT)
    if near.mention and re.fullmatch(r"[^a-z]*|(?: [A-Z][\w.]*)* ", text[near.mention[0].end : bracket]):
        return Attribution(near.mention[1], Tie.NAMED)
    return None


def _cited_before(near: Surroundings) -> Attribution | None:
    """Ties words to a citation in parentheses that introduces them, unless a citation after them has no signal."""
    if near.closing and not near.closing.scanned.signal:
        return None
    for cited in near.introducing:
        text = near.prose.texts[cited.paragraph]
        lead, since = cited.scanned.lead, near.since(cited)
        if not (text[lead - 1 : lead] == "(" and re.match(r"\)[ :,]", since)) or "”" in text[max(0, lead - 4) : lead]:
            return None
        if cited.scanned.signal:
            continue
        if near.closing and near.closing.same_authority(cited):
            return None
        if SAYING.search(text, max(near.lead[1].start, lead - 60), lead) or re.match(
            r"\)(?: that| whether| “|:|,? $)", since
        ):
            return Attribution(cited, Tie.SENTENCE, offered_after(near))
    return None


def _own_clause(near: Surroundings) -> Attribution | None:
    """Ties words to the authority that speaks them, when the citation after them is for something else."""
    speaker, closing = speaker_of(near), near.closing
    if not speaker or not closing or closing.same_authority(speaker):
        return None
    between = near.text[near.end.offset - 2 : near.end.offset] + near.until(closing.scanned.lead)
    elsewhere = _NEW_CLAUSE.match(between.lstrip("q.")) and not near.adjoins(closing.scanned.lead)
    if (
        elsewhere
        or closing.scanned.signal.startswith(_FURTHER_READING)
        or (closing.scanned.signal and is_law(speaker) != is_law(closing))
    ):
        return Attribution(speaker, Tie.SENTENCE, offered_after(near))
    return None


def _note_follows(near: Surroundings) -> Attribution | None:
    """Ties words to the citation that opens a note marked right after them."""
    for mark, note in near.notes[:1]:
        found = near.prose.opening(note)
        cited_in_text = near.closing and near.adjoins(near.closing.scanned.lead)
        if found and near.adjoins(mark) and not cited_in_text and not _gives_way(near, found[0]):
            return Attribution(found[0], _firmness(found[0], Tie.DIRECT), [*found, *named_with(near)])
    return None


def _citation_follows(near: Surroundings) -> Attribution | None:
    """Ties words to the citation that comes right after them."""
    first = near.later[0] if near.later else None
    if (
        first is None
        or not near.adjoins(first.scanned.lead)
        or (first is not near.closing and not _set_apart(near, first))
    ):
        return None
    if near.until(first.scanned.lead) == " " and _UNFINISHED.search(near.words[-20:]) and not first.scanned.signal:
        return Attribution(first, Tie.LOOSE, nearby(near) + near.introducing)  # it is the object of the last word
    others = [*near.prose.string(first), *opening_note(near), *(near.introducing if near.block else ())]
    return Attribution(first, _firmness(first, Tie.DIRECT), others)


def _unknown_source(near: Surroundings) -> Attribution | None:
    """Leaves words untied that stand in the parenthetical of a reference which was not read as a citation."""
    opening = _PARENTHETICAL.search(near.lead_text)
    explains = (
        opening and _REFERENCE_END.search(near.lead_text, 0, opening.start()) and near.until(near.stop)[:1] == ")"
    )
    # After the parenthetical and a semicolon, a citation is the next of a string.
    closing = near.closing if near.closing and not near.until(near.closing.scanned.lead).endswith("); ") else None
    cited = near.notes or (closing and not closing.scanned.signal)
    return Attribution(None) if explains and not cited and not near.words.istitle() and " " in near.words else None


def _sentence_citation(near: Surroundings) -> Attribution | None:
    """Ties words to the citation that closes their clause or sentence."""
    closing = near.closing
    if closing is None or near.block:
        return None
    others = [*near.prose.string(closing), *opening_note(near), *named_with(near)]
    # An earlier note in the sentence is nearer to the words than its closing citation is.
    if noted := opening_note(near):
        return Attribution(noted[0], _firmness(noted[0], Tie.SENTENCE), others)
    further = closing.scanned.signal.startswith(_FURTHER_READING)
    return Attribution(closing, Tie.LOOSE if further else Tie.SENTENCE, others)


def _sentence_note(near: Surroundings) -> Attribution | None:
    """Ties words to the citation that opens a note marked later in their sentence."""
    found = opening_note(near)
    if not found or _gives_way(near, found[0]):
        return None
    return Attribution(found[0], _firmness(found[0], Tie.SENTENCE), [*found, *named_with(near)])


def _citation_below(near: Surroundings) -> Attribution | None:
    """Ties the last words of a paragraph, or a block, to the citation that opens the next paragraph."""
    found = near.below if near.ends_paragraph or near.block else []
    if not found or _gives_way(near, found[0]):
        return None
    # Under a block a citation is expected. Under running text, one with a signal may begin a new point.
    doubtful = bool(found[0].scanned.signal) and not near.block
    if doubtful and speaker_of(near):
        return None
    tie = Tie.DIRECT if near.adjoins(len(near.text)) and not doubtful else Tie.SENTENCE
    return Attribution(found[0], _firmness(found[0], tie), [*found, *named_with(near)])


def _introduced(near: Surroundings) -> Attribution | None:
    """Ties words to the authority that their lead-in cites as saying them."""
    speaker = speaker_of(near)
    if speaker is None:
        return None
    alone = all(speaker.same_authority(other) for other in named_with(near))
    pointed = speaker.citation.pins and speaker.citation.stated.kind is Kind.CASE and SAYING.search(near.since(speaker))
    tie = Tie.DIRECT if alone and pointed and not near.notes else Tie.SENTENCE
    return Attribution(speaker, tie, [*named_with(near), *opening_note(near), *within_note(near)])


def _cited_after(near: Surroundings) -> Attribution | None:
    """Ties words to an authority that the rest of their sentence gives as their source: "…, as Penn, at 7, held"."""
    for cited in [] if near.block else near.later[:1]:
        # In `it changed “…” to “…” in ¶ 4 of the Complaint`, the paper is only the last words' source.
        for_others = cited.scanned.tentative and "“" in near.until(cited.scanned.lead)
        pointed = cited.citation.pins and not is_law(cited) and not for_others
        if cited.scanned.start < near.stop and (pointed or _SOURCED_BY.search(near.until(cited.scanned.lead)[-40:])):
            return Attribution(cited, Tie.SENTENCE, [*named_with(near), *within_note(near)])
    return None


def _later_in_note(near: Surroundings) -> Attribution | None:
    """Ties words to the first citation in their note, when the note has words of its own before it."""
    found = within_note(near)
    if not found:
        return None
    first = found[0]
    early = first.scanned.lead <= near.prose.sentence(Point(first.paragraph, 0)).end + 1 and not first.scanned.textual
    if near.adjoins(near.notes[0][0]):
        tie = Tie.SENTENCE if early else Tie.NAMED
    else:
        tie = Tie.NAMED if first.scanned.lead < _CLAUSE else Tie.LOOSE
    return Attribution(first, _firmness(first, tie), [*found, *named_with(near)])


def _carried_on(near: Surroundings) -> Attribution | None:
    """Ties a block, or words after "It provides" or "The Court added", to the authority of the sentence before."""
    at, lead = near.lead
    if not lead.start or not (near.block or _SAME_SPEAKER.match(near.lead_text)):
        return None
    earlier = near.prose.before(Point(at, lead.start), near.prose.sentence(Point(at, lead.start - 1)).start)
    alone = earlier and all(earlier[0].same_authority(other) for other in earlier)
    return Attribution(earlier[0], Tie.NAMED, nearby(near)) if alone else None


def _called_by_kind(near: Surroundings) -> Attribution | None:
    """Ties words after "The statute provides" or "The court held" to the last authority of that kind."""
    at, lead = near.lead
    called = _BY_KIND.search(near.lead_text)
    if not called or near.introducing:
        return None
    since = near.lead_text[called.end() :]
    if not ((near.block and not called["court"]) or _SAYS_SO.match(since)) or _TURNS.search(since):
        return None
    earlier = cited_above(near.prose, Point(at, lead.start))
    if called["court"]:  # after a citation of the record, "the court" is the one below
        found = [each for each in earlier[:1] if each.citation.authority and each.citation.authority.kind is Kind.CASE]
    else:
        found = [each for each in earlier if each.citation.authority and each.citation.authority.provision]
    return Attribution(found[0], Tie.NAMED, [*found, *nearby(near)]) if found else None


def _named_case(near: Surroundings) -> Attribution | None:
    """Ties words to the case that their lead-in calls by name."""
    if near.mention is None:
        return None
    (name, cited), (at, lead) = near.mention, near.lead
    before, since = near.prose.texts[at][lead.start : name.start], near.prose.texts[at][name.end : lead.end]
    speaks = (
        (since[:1] != "," and SPEAKS.match(since.removeprefix("’s")))
        or FRAMES.search(before)
        or re.fullmatch(r"\S*\s*", since)
    )
    return Attribution(
        cited, Tie.NAMED if speaks else Tie.LOOSE, [*named_with(near), *([] if speaks else nearby(near))]
    )


def _listed_under(near: Surroundings) -> Attribution | None:
    """Ties words in a bulleted item that cites nothing to the authority of the sentence that announces the list."""
    found = [] if near.introducing or near.later else heading_the_list(near)
    return Attribution(found[0], Tie.NAMED, found) if found else None


def _in_sentence(near: Surroundings) -> Attribution | None:
    """Ties words loosely to a citation that merely shares their sentence."""
    found = [*named_with(near), *near.introducing]
    return Attribution(found[0], Tie.LOOSE, [*found, *nearby(near)]) if found else None


def _nearest(near: Surroundings) -> Attribution | None:
    """Ties words loosely to the citation of the passage that they stand in."""
    found = nearby(near)
    return Attribution(found[0], Tie.LOOSE, found) if found else None


RULES = (
    AttributionRule("in-parenthetical", "The words stand in this citation's parenthetical.", _in_parenthetical),
    AttributionRule(
        "parenthetical-on-mention", "The words stand in parentheses after this authority.", _parenthetical_on_mention
    ),
    AttributionRule("cited-before", "This citation, in parentheses, introduces the words.", _cited_before),
    AttributionRule(
        "own-clause", "The sentence gives the words to this authority, and cites another for more.", _own_clause
    ),
    AttributionRule(
        "note-follows", "This citation opens the note that is marked right after the words.", _note_follows
    ),
    AttributionRule("unknown-source", "The words explain a reference that was not understood.", _unknown_source),
    AttributionRule("citation-follows", "This citation comes right after the words.", _citation_follows),
    AttributionRule(
        "sentence-citation", "This is the first citation for the rest of the sentence.", _sentence_citation
    ),
    AttributionRule(
        "sentence-note", "This citation opens a note that is marked later in the sentence.", _sentence_note
    ),
    AttributionRule("citation-below", "This citation opens the paragraph under the words.", _citation_below),
    AttributionRule("introduced", "The lead-in cites this authority as saying the words.", _introduced),
    AttributionRule("cited-after", "The rest of the sentence gives this authority as the source.", _cited_after),
    AttributionRule("later-in-note", "This is the first citation in the note to the words.", _later_in_note),
    AttributionRule("named-case", "The lead-in names this case, which is cited elsewhere.", _named_case),
    AttributionRule("carried-on", "The sentence carries on from one that cites this authority.", _carried_on),
    AttributionRule("called-by-kind", "The lead-in speaks of this authority, which was cited last.", _called_by_kind),
    AttributionRule("listed-under", "The sentence that announces the list cites this authority.", _listed_under),
    AttributionRule("in-sentence", "The sentence mentions this authority, and cites no other.", _in_sentence),
    AttributionRule("nearest", "The sentence has no citation, and this one is near.", _nearest),
)
UNCITED = "uncited"


def decide(near: Surroundings) -> Attribution:
    """Returns what the first rule that applies says.

    The tie is loosened for a word or two that may be the writer's, for such a list, for a guessed start, and for
    the commentary on a law, which that law's file may well lack.
    """
    for rule in RULES:
        if found := rule.decide(near):
            tie, others = found.tie, found.others
            if found.cited:
                others = [*others, *near.prose.also_meant(found.cited)]
                stray_word = tie is Tie.SENTENCE and may_be_the_writers(near, found.cited)
                if stray_word or near.quoted.shown is Marking.GUESSED:
                    tie = Tie.LOOSE
                elif (near.quoted.shown is Marking.LIST or _is_commentary(found.cited)) and tie is not Tie.LOOSE:
                    tie = Tie.NAMED
            return Attribution(found.cited, tie, others, rule.name)
    return Attribution(None, rule=UNCITED)


def _is_commentary(cited: Cited) -> bool:
    """Tells whether a citation is to the comments or the committee's notes on a section, and not to its text."""
    return is_law(cited) and cited.citation.partial and not cited.citation.pins


def _firmness(cited: Cited, tie: Tie) -> Tie:
    """Returns a tie, one step looser where the citation's signal only offers further reading."""
    if not cited.scanned.signal.startswith(_FURTHER_READING):
        return tie
    return Tie.SENTENCE if tie is Tie.DIRECT else Tie.LOOSE


def _set_apart(near: Surroundings, cited: Cited) -> bool:
    """Tells whether a citation after the words is in brackets, or is a clause of its own in mid-sentence."""
    rest = near.text[cited.scanned.end : cited.scanned.end + 2]
    return near.block or bool(re.search(r"[(\[]$", near.until(cited.scanned.lead))) or rest in ("", ".", ". ", "; ")


def _gives_way(near: Surroundings, cited: Cited) -> bool:
    """Tells whether a citation is only further reading, while the lead-in says whose words they are."""
    return cited.scanned.signal.startswith(_FURTHER_READING) and speaker_of(near) is not None

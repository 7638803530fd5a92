"""Ties each quotation to its citation, as a lawyer reads it. The first of `RULES` that applies decides."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.model.identity import Kind
from engine.model.pack import Form, Point, Tie
from parsers.brief.prose import Cited
from parsers.brief.quotations import Shown, neighbour
from parsers.brief.speech import SAYING, SAYS
from parsers.brief.surroundings import Surroundings

_FURTHER_READING = ("see also", "see generally", "cf", "but", "accord", "contra")
"""Signals that offer another authority, and not the source of the words."""
_SPEAKS = re.compile(rf"[),]* (?:[\w’',]+ ){{0,4}}?{SAYS}")
_OPENS_SENTENCE = re.compile(r"(?i)(?:^\W*|, )(?:(?:as |and |but )?in|under|pursuant to|according to|per) (?:the )?$")
_NEW_CLAUSE = re.compile(r"[,;]”+ (?:but|which|while|whereas|although|yet|and (?!“))|”; ")
_PARENTHETICAL = re.compile(r"\((?:[a-z]+ing\b[^()]*)?$")
_SOURCED_BY = re.compile(rf"(?:\bunder|meaning of|pursuant to|(?:used|{SAYS}) (?:in|by)|\bas) (?:the )?$")
_REFERENCE_END = re.compile(r"(?:\d\)?|[A-Z]\w+) $")
_CLAUSE = 120
"""Characters before a quotation within which a verb of saying governs it."""
_REPEATED_WORDS = 3
"""Words that two quotations must share, in a row, for one to be taken as a repetition of the other."""


@dataclass(frozen=True, slots=True)
class Attribution:
    """Holds a quotation's citation, how firmly it belongs, the others that it may mean, and the rule that said so."""

    cited: Cited | None
    tie: Tie = Tie.LOOSE
    others: Sequence[Cited] = ()
    rule: str = ""

    @property
    def alternatives(self) -> tuple[str, ...]:
        """Returns the ids of the other citations, each once."""
        return tuple(dict.fromkeys(other.citation.id for other in self.others if other is not self.cited))


@dataclass(frozen=True, slots=True)
class AttributionRule:
    """Names one way in which a citation claims a quotation, and says it in words for the reader."""

    name: str
    reason: str
    decide: Callable[[Surroundings], Attribution | None]


def _in_parenthetical(near: Surroundings) -> Attribution | None:
    """Ties words to the innermost citation whose parenthetical holds them, or to one that follows them in it."""
    if not near.holders:
        return None
    holder = near.holders[-1]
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
        if SAYING.search(text, max(near.lead[1].start, lead - 60), lead) or re.match(r"\)(?: that| “|:|,? $)", since):
            return Attribution(cited, Tie.SENTENCE, _following(near))
    return None


def _own_clause(near: Surroundings) -> Attribution | None:
    """Ties words to the authority that speaks them, when the citation after them is for something else."""
    speaker, closing = _speaker(near), near.closing
    if not speaker or not closing or closing.same_authority(speaker):
        return None
    between = near.text[near.end.offset - 2 : near.end.offset] + near.until(closing.scanned.lead)
    elsewhere = _NEW_CLAUSE.match(between.lstrip("q.")) and not near.adjoins(closing.scanned.lead)
    if (
        elsewhere
        or closing.scanned.signal.startswith(_FURTHER_READING)
        or (closing.scanned.signal and _is_law(speaker) != _is_law(closing))
    ):
        return Attribution(speaker, Tie.SENTENCE, _following(near))
    return None


def _note_follows(near: Surroundings) -> Attribution | None:
    """Ties words to the citation that opens a note marked right after them."""
    for mark, note in near.notes[:1]:
        found = near.prose.opening(note)
        cited_in_text = near.closing and near.adjoins(near.closing.scanned.lead)
        if found and near.adjoins(mark) and not cited_in_text and not _gives_way(near, found[0]):
            return Attribution(found[0], _firmness(found[0], Tie.DIRECT), [*found, *_named(near)])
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
    others = [*near.prose.string(first), *_noted(near), *(near.introducing if near.block else ())]
    return Attribution(first, _firmness(first, Tie.DIRECT), others)


def _unknown_source(near: Surroundings) -> Attribution | None:
    """Leaves words untied that stand in the parenthetical of a reference which was not read as a citation."""
    opening = _PARENTHETICAL.search(near.lead_text)
    explains = (
        opening and _REFERENCE_END.search(near.lead_text, 0, opening.start()) and near.until(near.stop)[:1] == ")"
    )
    cited = near.notes or (near.closing and not near.closing.scanned.signal)
    return Attribution(None) if explains and not cited else None


def _sentence_citation(near: Surroundings) -> Attribution | None:
    """Ties words to the citation that closes their clause or sentence."""
    closing = near.closing
    if closing is None or near.block:
        return None
    others = [*near.prose.string(closing), *_noted(near), *_named(near)]
    # An earlier note in the sentence is nearer to the words than its closing citation is.
    if noted := _noted(near):
        return Attribution(noted[0], _firmness(noted[0], Tie.SENTENCE), others)
    further = closing.scanned.signal.startswith(_FURTHER_READING)
    return Attribution(closing, Tie.LOOSE if further else Tie.SENTENCE, others)


def _sentence_note(near: Surroundings) -> Attribution | None:
    """Ties words to the citation that opens a note marked later in their sentence."""
    found = _noted(near)
    if not found or _gives_way(near, found[0]):
        return None
    return Attribution(found[0], _firmness(found[0], Tie.SENTENCE), [*found, *_named(near)])


def _citation_below(near: Surroundings) -> Attribution | None:
    """Ties the last words of a paragraph, or a block, to the citation that opens the next paragraph."""
    found = near.prose.below(near.end.paragraph) if near.ends_paragraph or near.block else []
    if not found or _gives_way(near, found[0]):
        return None
    tie = Tie.DIRECT if near.adjoins(len(near.text)) else Tie.SENTENCE
    return Attribution(found[0], _firmness(found[0], tie), [*found, *_named(near)])


def _introduced(near: Surroundings) -> Attribution | None:
    """Ties words to the authority that their lead-in cites as saying them."""
    speaker = _speaker(near)
    if speaker is None:
        return None
    alone = all(speaker.same_authority(other) for other in _named(near))
    pointed = speaker.citation.pins and SAYING.search(near.since(speaker)) and not _is_law(speaker)
    tie = Tie.DIRECT if alone and pointed and not near.notes else Tie.SENTENCE
    return Attribution(speaker, tie, [*_named(near), *_noted(near), *_in_note(near)])


def _cited_after(near: Surroundings) -> Attribution | None:
    """Ties words to an authority that the rest of their sentence gives as their source: "…, as Penn, at 7, held"."""
    for cited in [] if near.block else near.later[:1]:
        pointed = cited.citation.pins and not _is_law(cited)
        if cited.scanned.start < near.stop and (pointed or _SOURCED_BY.search(near.until(cited.scanned.lead)[-40:])):
            return Attribution(cited, Tie.SENTENCE, [*_named(near), *_in_note(near)])
    return None


def _later_in_note(near: Surroundings) -> Attribution | None:
    """Ties words to the first citation in their note, when the note has words of its own before it."""
    found = _in_note(near)
    if not found:
        return None
    first = found[0]
    early = first.scanned.lead <= near.prose.sentence(Point(first.paragraph, 0)).end + 1
    tie = _firmness(first, Tie.SENTENCE) if early and not first.scanned.textual else _firmness(first, Tie.NAMED)
    return Attribution(first, tie, [*found, *_named(near)])


def _named_case(near: Surroundings) -> Attribution | None:
    """Ties words to the case that their lead-in calls by name."""
    return Attribution(near.mention[1], Tie.NAMED, _named(near)) if near.mention else None


def _in_sentence(near: Surroundings) -> Attribution | None:
    """Ties words loosely to a citation that merely shares their sentence."""
    found = [*_named(near), *near.introducing]
    return Attribution(found[0], Tie.LOOSE, [*found, *_nearby(near)]) if found else None


def _nearest(near: Surroundings) -> Attribution | None:
    """Ties words loosely to the citation of the passage that they stand in."""
    found = _nearby(near)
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
    AttributionRule("in-sentence", "The sentence mentions this authority, and cites no other.", _in_sentence),
    AttributionRule("nearest", "The sentence has no citation, and this one is near.", _nearest),
)
_REPEATED, _UNCITED = "repeated", "uncited"
REASONS = {rule.name: rule.reason for rule in RULES} | {
    _REPEATED: "The brief quotes the same words elsewhere, with this citation.",
    _UNCITED: "No citation stands near the words.",
}
"""What each rule's name means, for the reader."""


def attribute(quotations: Sequence[Surroundings]) -> list[Attribution]:
    """Returns the attribution of each quotation. Words with no citation of their own take that of their repetition."""
    decided = [_decide(near) for near in quotations]
    words = [tuple(re.findall(r"\w+", re.sub(r"[\[\]]", "", near.words).lower())) for near in quotations]
    cited: dict[tuple[str, ...], list[int]] = {}
    for at, each in enumerate(decided):
        if each.cited and each.tie in (Tie.DIRECT, Tie.SENTENCE):
            for key in _runs(words[at]):
                cited.setdefault(key, []).append(at)
    for at, each in enumerate(decided):
        if each.rule in ("in-sentence", "nearest", _UNCITED):
            own = f" {' '.join(words[at])} "
            same = [n for n in cited.get(words[at][:_REPEATED_WORDS], [])[:5] if own in f" {' '.join(words[n])} "]
            if same:
                first = decided[min(same, key=lambda n: (decided[n].tie is not Tie.DIRECT, abs(n - at)))]
                decided[at] = Attribution(first.cited, Tie.NAMED, each.others, _REPEATED)
    return decided


def _decide(near: Surroundings) -> Attribution:
    """Returns what the first rule that applies says.

    The tie is loosened for one word that nobody is said to have spoken, and for words whose start was guessed.
    """
    for rule in RULES:
        if found := rule.decide(near):
            tie, others = found.tie, found.others
            if found.cited:
                others = [*others, *near.prose.also_meant(found.cited)]
                stray_word = (
                    tie is Tie.SENTENCE
                    and len(near.words.split()) == 1
                    and not SAYING.search(near.lead_text[-_CLAUSE:])
                )
                if stray_word or near.quoted.shown is Shown.GUESSED:
                    tie = Tie.LOOSE
            return replace(found, tie=tie, others=others, rule=rule.name)
    return Attribution(None, rule=_UNCITED)


def _runs(words: tuple[str, ...]) -> set[tuple[str, ...]]:
    """Returns every run of a few words in a quotation, or the whole of a shorter one."""
    return {words[at : at + _REPEATED_WORDS] for at in range(max(1, len(words) - _REPEATED_WORDS + 1))}


def _firmness(cited: Cited, tie: Tie) -> Tie:
    """Returns a tie, one step looser where the citation's signal only offers further reading."""
    if not cited.scanned.signal.startswith(_FURTHER_READING):
        return tie
    return Tie.SENTENCE if tie is Tie.DIRECT else Tie.LOOSE


def _is_law(cited: Cited) -> bool:
    """Tells whether a citation is to a statute or rule, which a sentence often names without quoting it."""
    return cited.citation.stated.kind is Kind.STATUTE


def _set_apart(near: Surroundings, cited: Cited) -> bool:
    """Tells whether a citation after the words is in brackets, or is a clause of its own in mid-sentence."""
    rest = near.text[cited.scanned.end : cited.scanned.end + 2]
    return near.block or bool(re.search(r"[(\[]$", near.until(cited.scanned.lead))) or rest in ("", ".", ". ", "; ")


def _speaker(near: Surroundings) -> Cited | None:
    """Returns the citation in the lead-in that the sentence makes the source of the words."""
    at, lead = near.lead
    text = near.prose.texts[at]
    for cited in near.introducing:
        if not cited.scanned.textual and re.search(
            r"”\W{0,3}$", text[max(0, cited.scanned.lead - 4) : cited.scanned.lead]
        ):
            return None  # it closes an earlier quotation
        if near.mention and near.mention[0].start > cited.scanned.end and not near.mention[1].same_authority(cited):
            return None
        if cited.citation.authority is None and cited.citation.form is Form.SUPRA:
            continue  # it points to another page of the brief
        since = near.since(cited)
        announces = re.fullmatch(r"[),]*\s*[:,—]?\s*", since) or (
            since.rstrip().endswith(":") and len(near.introducing) == 1
        )
        frames = _OPENS_SENTENCE.search(text[lead.start : cited.scanned.lead])
        subject = not text[lead.start : cited.scanned.lead].removeprefix("The ").strip()
        if announces or frames or subject or _SPEAKS.match(since) or (not _is_law(cited) and SAYING.search(since)):
            return cited
    return None


def _gives_way(near: Surroundings, cited: Cited) -> bool:
    """Tells whether a citation is only further reading, while the lead-in says whose words they are."""
    return cited.scanned.signal.startswith(_FURTHER_READING) and _speaker(near) is not None


def _named(near: Surroundings) -> list[Cited]:
    """Returns the citations that are part of the sentence's own grammar, or that introduce the words."""
    after = [cited for cited in near.later if cited.scanned.textual and cited.scanned.start < near.stop]
    return [*near.introducing, *([] if near.block else after)]


def _following(near: Surroundings) -> list[Cited]:
    """Returns the citations that the sentence offers after the words."""
    return [*(near.prose.string(near.closing) if near.closing else ()), *_noted(near)]


def _noted(near: Surroundings) -> list[Cited]:
    """Returns the citations that open the first note after the words to begin with one."""
    return next(filter(None, (near.prose.opening(note) for _, note in near.notes)), [])


def _in_note(near: Surroundings) -> list[Cited]:
    """Returns the first citations anywhere in the first note after the words."""
    return near.prose.after(Point(near.notes[0][1], 0))[:3] if near.notes else []


def _nearby(near: Surroundings) -> list[Cited]:
    """Returns the citations on either side in the paragraph, the likelier first.

    Words that carry on from a cited sentence are usually that source's too. Otherwise the next citation covers them.
    """
    prose, (at, lead) = near.prose, near.lead
    earlier = prose.before(Point(at, lead.start))[:1]
    later = [] if near.block else near.later[:1]
    if not later and not near.block:
        notes = prose.notes(Point(near.end.paragraph, near.stop), len(near.text))
        later = next(filter(None, (prose.opening(note)[:1] for _, note in notes)), [])
    if not earlier and near.block and (above := neighbour(prose.paragraphs, at, -1)) is not None:
        earlier = prose.before(Point(above, len(prose.texts[above])))[:1]
    following = prose.sentence(Point(near.end.paragraph, near.stop))
    covers = later and (later[0].paragraph != near.end.paragraph or later[0].scanned.lead <= following.end + 1)
    return [*later, *earlier] if covers else [*earlier, *later]

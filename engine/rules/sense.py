"""`omission-changes-sense`: every word is the source's, but what was left out turns it around.

Wrong: “A landlord is . . . permitted to terminate”, where the dots stand for "not".
Right: A landlord is not “permitted to terminate”.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from engine.model.results import Finding, Severity
from engine.quotes.align import Alignment, How, Step
from engine.rules.located import Located
from engine.text.sentences import sentence_starts
from engine.text.words import excerpt

RULE = "omission-changes-sense"

_NEGATIONS = r"not(?! (?:only|merely|just)\b)|no(?!\.\s*\d)|never|neither|nor|cannot|none|nothing|nobody"
_NEGATIONS += "|hardly|scarcely|rarely|seldom|without"
_NEGATION = re.compile(rf"\b(?:{_NEGATIONS})\b|\w+n['’]t\b", re.I)
_TURNED = re.compile(
    r"(?:not(?! (?:only|merely|just)\b)|never|no|none|nothing|neither|without (?!regard|more|\w+ing\b))\b"
)
_NEGATING_PREFIX = re.compile(r"(?:un|non|in|im|il|ir|dis)")
# The brief's own lead-in can supply a negation without the word "not".
_DENIAL = re.compile(
    rf"{_NEGATION.pattern}|\b(?:reject|den[iy]|declin|refus|fail|lack|forb[ia]d|prohibit|bar|preclud|foreclos|"
    r"disclaim|disavow|doubt|err|wrong|rather than|instead of|insufficien|unable|absen|unless|avoid|caution)\w*",
    re.I,
)
_LINKS = r"(?:\s+(?:be|been|a|an|the|to|have|yet|ever|even|so|necessarily|longer|always|\w+ly)\b){0,2}"
_JUST_AFTER = re.compile(rf"(?:(?P<no>{_NEGATION.pattern}){_LINKS}\s|\b(?P<prefix>non|un)-)[\s“‘\"'\[]*$", re.I)
_NEGATED_SUBJECT = re.compile(r"[\s“‘\"']*(?:Nothing|No|None|Neither)\b(?!\.)(?:(?!that|which|who)[\w’' -]){0,40}")
_CONDITION = re.compile(
    r"[\s,;—”’\"'\])-]*((?:but )?(?:unless|except|only (?:if|when|where|after|upon|to the extent|so long)|"
    r"provided(?:,? however,?)? that|(?:so|as) long as|if and only if|save (?:for|where|when)|but (?:only|not))\b)",
    re.I,
)
_SPLICE_WORDS = 60
"""An ellipsis in mid-sentence that spans this many words, and a sentence's end, joins two thoughts into one."""


def check(located: Located) -> Iterator[Finding]:
    for message in dict.fromkeys((*_ellipses(located), *_brackets(located), *_start(located), *_end(located))):
        yield Finding(RULE, Severity.WARNING, message)


def _negation(text: str) -> str | None:
    """A negation in the text, other than one inside a parenthetical, which negates only the aside."""
    found = _NEGATION.search(re.sub(r"\([^()]*\)", "", text))
    return found[0] if found else None


def _ellipses(located: Located) -> Iterator[str]:
    for left, right in pairwise(located.match.alignments):
        if left.span.start < left.span.end <= right.span.start < right.span.end:
            yield from _ellipsis(located, left, right)


def _ellipsis(located: Located, left: Alignment, right: Alignment) -> Iterator[str]:
    index = located.match.index
    last = index.shown(max(left.span.start, left.span.end - 12), left.span.end)
    gap = index.shown(left.span.end, right.span.start)
    starts = [at - len(last) for at in sentence_starts(last + gap + index.text[right.span.start]) if at > len(last)]
    if starts:
        # Whole sentences may go. What matters is the end of the sentence before and the start of the one after.
        tail, head = gap[: starts[0]], gap[starts[-1] :]
        hidden = _negation(" ".join(tail.split()[:2])) or _negation(head)
    else:
        hidden = _negation(gap)
    if re.fullmatch(r"\W*only\W*", gap) and right.piece.atoms[0].key in ("if", "when", "where", "after", "upon"):
        hidden = "only"
    supplied = " ".join(atom.key for atom in (left.piece.atoms[-1], right.piece.atoms[0]) if not atom.literal)
    if hidden and not _negation(supplied):
        omitted = excerpt(gap.strip(" ,;"), 12)
        context = f" (“{omitted}”)" if omitted != hidden else ""
        yield f"The ellipsis leaves out “{hidden}”{context}. Restore it, or say so."
    written = located.quotation.text[left.piece.atoms[-1].end : right.piece.atoms[0].end]
    new_sentence = written.count(".") + 3 * written.count("…") > 3 or re.search(r"[?!\n]", written)
    if starts and not new_sentence and len(gap.split()) >= _SPLICE_WORDS:
        yield (
            f"The ellipsis makes one sentence of passages that stand {len(gap.split())} words apart. "
            "Quote them separately."
        )


def _brackets(located: Located) -> Iterator[str]:
    text, index = located.quotation.text, located.match.index
    for step in located.match.steps:
        if step.how in (How.BRACKET, How.ALTERED) and step.words:
            written = text[step.atoms[0].start : step.atoms[-1].end]
            source = index.shown(step.words[0].start, step.words[-1].end)
            plain = written.replace("[", "").replace("]", "")
            if (_negation(source) and not _DENIAL.search(plain)) or _prefix_changed(step):
                yield f"The brackets in “{written}” hide the source's “{excerpt(source)}”. Restore the negation."
    for alignment in located.match.alignments:
        for step in alignment.steps:
            added = step.how in (How.BRACKET, How.ALTERED) and _negation(
                re.sub(r"[\[\]]", "", text[step.atoms[0].start : step.atoms[-1].end])
            )
            if added and not _DENIAL.search(located.source_before + index.shown(*located.match.span)):
                yield f"The brackets add “{added}”, which the source's sentence does not have. Check the sense."


def _prefix_changed(step: Step) -> bool:
    """`[]lawful` for "unlawful", or `[un]lawful` for "lawful"."""
    short, long = sorted((step.atoms[0].key, step.words[0].key), key=len)
    alone = len(step.words) == 1 and len(short) > 3
    return alone and long.endswith(short) and bool(_NEGATING_PREFIX.fullmatch(long[: -len(short)]))


def _start(located: Located) -> Iterator[str]:
    predicate = _NEGATED_SUBJECT.fullmatch(located.source_before) if located.match.size > 3 else None
    found = _JUST_AFTER.search(located.source_before[-80:]) or predicate
    opening = located.match.alignments[0].piece.atoms[0]
    lead_in = f"{located.quotation.before} {'' if opening.literal else opening.key}"
    if found and not _DENIAL.search(lead_in):
        yield (
            f"In the source these words follow “{found[0].strip(' “‘[')}”, and the brief's lead-in has no negation. "
            "Quote it, or supply it."
        )


def _end(located: Located) -> Iterator[str]:
    after, closing = located.source_after, located.match.alignments[-1].steps[-1]
    replaced = closing.how is How.BRACKET and not closing.words and not _DENIAL.search(closing.atoms[-1].key)
    if (replaced or "." in located.ending) and after[:1] == " " and (word := _TURNED.match(after[1:])):
        yield f"The quotation stops just before “{excerpt(after[:60].strip(), 6)}”, leaving out “{word[0]}”."
    elif "." in located.ending and (condition := _CONDITION.match(after)):
        rest = after[condition.start(1) : min([*sentence_starts(after), len(after)])].strip()
        if condition[1].lower() not in (located.quotation.before + located.quotation.after).lower():
            yield f"The sentence goes on in the source: “{excerpt(rest, 20)}” Quote the condition, or mention it."

"""Tells what an ellipsis hides that changes the sense: a negation, a limit, a hedge, or a long distance."""

import re
from collections.abc import Iterator
from itertools import pairwise

from engine.quotes.align import Alignment
from engine.rules.located import Located, first_sentence
from engine.rules.operators import AUXILIARY, NEGATION, Stance, Takes, one_of
from engine.rules.scope import governors, negation, plain
from engine.text.sentences import sentence_starts
from engine.text.words import excerpt, keys

_SPLICE_WORDS = 60
"""An ellipsis in mid-sentence that spans this many words, and a sentence's end, joins two thoughts into one."""
_HEDGE_WORDS = 3
"""An ellipsis that saves no more words than this was not put there for brevity."""
LIMIT = (
    r"unless|except(?! as (?:\w+ )?(?:provided|stated|set|specified|noted))|(?:but |in |for |to )?(?:only|solely)"
    r"|if and only if|provided(?:,? however,?)? that|(?:so|as) long as|on (?:the )?condition that|but not|other than"
    r"|(?<!to )save (?:for|where|when|that|those|in|upon)|with the (?:\w+ )?exception of"
    r"|provided(?= (?:he|she|it|they) )|(?<=, )provided(?= (?:the|an?) )"
    r"|(?:contingent|conditioned|conditional) (?:up)?on|(?<=, )(?:assuming|providing) that"
)
_BOUND = r"\W*(?:\w+ )?((?:no|not) (?:more|less|fewer|later|earlier|longer|sooner) than|not (?:to )?exceed(?:ing)?)\W*"
"""These deny nothing, but a figure that loses one is no longer a limit."""
_NEW_SUBJECT = (
    r" (?:(?:\w+ ){1,2}that|(?P<joined>(?:[\w-]+ ){0,6}[\w-]+(?:, (?:and|but|while|whereas)|;)))"
    rf" (?P<subject>(?:the |an? )[a-z]+(?: (?:to|of|for) [a-z]+)?|[A-Z]\w+) (?P<verb>{AUXILIARY} )?"
)
"""The omitted words end one clause, and give the subject of the next."""
_HEDGE = re.compile(
    one_of(
        "may might could should_have all_but "
        "allegedly purportedly supposedly arguably possibly perhaps probably sometimes occasionally "
        "generally usually ordinarily normally presumptively almost nearly partly partially up_to at_least at_most "
        "falsely wrongly mistakenly erroneously seemingly apparently reportedly (?:tried|attempted|purported)_to "
        "(?:less|more|fewer)_than approximately hundred thousand million billion "
        "potentially conceivably plausibly presumably ostensibly nominally theoretically likely often frequently "
        "typically largely mostly mainly somewhat barely marginally virtually roughly temporarily provisionally "
        "conditionally tentatively in_part (?:pretend|seem|appear|threaten|intend|plann?|promise|claim)(?:s|e?d)?_to"
    ),
    re.I,
)


def hidden_by(located: Located) -> Iterator[str]:
    """Yields what each ellipsis hides."""
    for left, right in pairwise(located.match.alignments):
        if left.span.start < left.span.end <= right.span.start < right.span.end:
            yield from _ellipsis(located, left, right)


def _ellipsis(located: Located, left: Alignment, right: Alignment) -> Iterator[str]:
    """Yields what one ellipsis hides, and whether it joins passages that stand far apart."""
    index, text = located.match.index, located.quotation.text
    last, following = index.shown(max(left.span.start, left.span.end - 24), left.span.end), index.shown(*right.span)
    gap = index.shown(left.span.end, right.span.start)
    starts = [at - len(last) for at in sentence_starts(last + gap + following[0]) if at > len(last)]
    # Whole sentences may go. What matters is the end of the sentence before and the start of the one after.
    tail, head = (gap[: starts[0]], gap[starts[-1] :]) if starts else (gap, gap)
    rest = following + first_sentence(index.shown(right.span.end, right.span.end + 300))
    resumes = next(atom for atom in right.piece.atoms if atom.literal)
    kept = f"{located.quotation.before} {text[: resumes.start]}"
    hidden = (
        _hidden_governor(head, rest, kept, whole_sentence=bool(starts))
        or verb_negation(last, tail, rest, ends=bool(starts))
        or _hidden_limit(tail, rest, kept, ends=bool(starts))
    )
    supplied = " ".join(atom.key for atom in (left.piece.atoms[-1], right.piece.atoms[0]) if not atom.literal)
    if hidden and not negation(supplied) and hidden.lower() not in supplied:
        omitted = excerpt(gap.strip(" ,;"), 12)
        context = f" (“{omitted}”)" if omitted != hidden else ""
        yield f"The ellipsis leaves out “{hidden}”{context}. Restore it, or say so."
    if not starts and not hidden and (other := _another_subject(kept, gap, following)):
        yield f"The ellipsis leaves out “{gap.strip()}”, so what is said of “{other}” is given to another. Restore it."
    written = text[left.piece.atoms[-1].end : right.piece.atoms[0].end]
    new_sentence = written.count(".") + 3 * written.count("…") > 3 or re.search(r"[?!\n]", written)
    if starts and not new_sentence and len(gap.split()) >= _SPLICE_WORDS:
        yield (
            f"The ellipsis makes one sentence of passages that stand {len(gap.split())} words apart. "
            "Quote them separately."
        )


def _another_subject(quoted: str, gap: str, following: str) -> str:
    """Returns the omitted subject of the verb after an ellipsis, as in "The owner [proved that the mate] lied"."""
    found = re.fullmatch(_NEW_SUBJECT, gap)
    if not found or (found["joined"] and found["subject"].split()[-1].lower() in keys(quoted)):
        return ""
    verb = found["verb"] or re.match(rf"(?:{AUXILIARY}|[a-z]+(?:ed|[^su]s)\b)", following)
    return found["subject"] if verb else ""


def _hidden_governor(head: str, rest: str, kept: str, *, whole_sentence: bool) -> str:
    """Returns an omitted operator that governs the words after an ellipsis."""
    if re.match(r"(?:but|and|because|although)\b", rest, re.I):
        return ""
    for governor in governors(head, rest):
        repeated = whole_sentence or governor.subject or re.search(r"\b(?:and|or)\b|,", governor.preceding)
        if (repeated or governor.words == "nor") and negation(re.split(r"(?<!\. )\.\s+(?=[A-Z\[])", kept)[-1]):
            continue  # The second of two denials, when the first is quoted.
        aside = re.fullmatch(r",[^,]+ (?:and|but|though) ", governor.preceding) and governor.between.endswith(", ")
        closed = bool(aside) or (governor.words == "without" and not governor.touches)
        if governor.stance in (Stance.DENIED, Stance.UNDECIDED) and governor.takes is not Takes.ACT and not closed:
            return governor.words
    return ""


def verb_negation(last: str, tail: str, rest: str, *, ends: bool) -> str:
    """Returns an omitted negation of the verb at which the quotation breaks off."""
    said = plain(tail, rest)
    found = re.match(rf"(?:,[^,]{{1,40}},| (?:in|on|at|as|by)(?: \w+){{1,3}}| \w+ly)? ({NEGATION})", said, re.I)
    contrasted = not ends and re.search(one_of("but rather instead and yet"), f"{said} {rest.split()[0]}")
    return found[1] if found and re.search(rf"(?:{AUXILIARY}|\bneed|\bought)$", last, re.I) and not contrasted else ""


def _hidden_limit(tail: str, rest: str, kept: str, *, ends: bool) -> str:
    """Returns an omitted condition, limit or hedge on the words before an ellipsis."""
    said = plain(tail, rest)
    if not ends and (bound := re.fullmatch(_BOUND, tail)):
        return bound[1]
    if not ends and len(said.split()) <= _HEDGE_WORDS and (hedge := _HEDGE.search(said)):
        return "" if re.search(one_of("and or"), said) or hedge[0] == "May" else hedge[0]
    own_clause = re.split(r";|\b(?:and|or|but(?! only| not)|which|who|because|that(?<!provided that))\b", said)[0]
    if re.search(r"(?i)\b(?:the|its|his|her|their|our)\W*$", kept):
        own_clause = own_clause.removeprefix(" only")  # "The only question" sets no condition.
    found = re.search(rf"\b(?:{LIMIT})\b", own_clause) or re.match(r"\W*(if)\b", own_clause)
    return found[0].strip(" ,") if found and not re.search(rf"\b{found[0].split()[-1]}\b", kept, re.I) else ""

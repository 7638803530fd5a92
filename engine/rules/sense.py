"""Reports `omission-changes-sense`: every word is the source's, but what was left out turns it around.

Wrong: “A landlord is . . . permitted to terminate”, where the dots stand for "not".
Right: A landlord is not “permitted to terminate”.

Words can be left out before a quotation, inside it, under a bracket or after it. At each place the question is the
same: does something govern the quoted words in the source that does not govern them in the brief?
"""

import re
from collections.abc import Iterator

from engine.model.results import Finding, Severity
from engine.quotes.align import How, Step
from engine.quotes.lexicon import stem, telling
from engine.rules import lists, testimony
from engine.rules.ellipses import LIMIT, hidden_by, verb_negation
from engine.rules.located import STATEMENT_WORDS, Located
from engine.rules.operators import AUXILIARY, CONTRASTS, IDEA, RULES, SHORT_OF, UNSOUND, Stance, Takes, one_of, verbs
from engine.rules.scope import LINKS, Governor, governors, negation, plain
from engine.text.words import excerpt, keys

RULE = "omission-changes-sense"

_SUBJECT_WORDS = 8
"""The longest subject and verb, as in "Nothing in the record before us", that a negation is followed across."""
_SHARED_WORDS = 2
"""One word in common with a condition may be the subject of both sentences. Two restate it."""

_REMEDIES = {
    Stance.DENIED: "Quote it, or supply it.",
    Stance.UNDECIDED: "Say that the point was assumed or left open.",
    Stance.SUPPOSED: "Give them as a question or a condition.",
}
_NEGATING_PREFIX = re.compile(r"un|non|in|im|il|ir|dis")
_EMPOWERS = re.compile(
    f"{verbs('allow permit authorize entitle empower enable let')}|{one_of('may can free right justified')}"
)
_COMPELS = re.compile(f"{verbs('require compel mandate oblige obligate demand')}|{one_of('must shall need')}")
_CONFERS = verbs("guarantee promise ensure confer create grant afford secure")
_COVERS = verbs("cover reach include encompass embrace extend apply protect")
_BEARS = rf"{verbs('bear face incur owe retain possess')}|\b(?:bore|(?:subject|exposed|amenable) to)"
_ANSWERED_NO = r"\W*(?:No\b[.,]|We (?:think|hold|conclude) not\b|The answer is no\b|(?:\w+ ){2,6}not\.)"
_NO_ONE = (
    r" (?:(?:to|for|against|on|over) (?:no one|nobody|nothing|none|neither)"
    r"|(?:in|under|at|by) no (?:circumstances?|case|event|time|way|means|sense|respect))\b"
)
_ONLY_FIRST = rf"(?i)\bonly (?:if|when|where|after|once|upon|in|by|with)\b[^;]+ {AUXILIARY}(?: \w+){{0,3}} $"
_EXCEPTION_FIRST = r"(?i)(?:^|[:;] )\W*(?:absent|barring|unless|except|save for|in the absence of)\b([^,;]+), $"
_DESPITE = (
    r"\b(?:even (?:if|when|where|in|with|after)|regardless of|despite|notwithstanding)\b"
    r"(?! absent| the absence)([^.;]+)"
)
_A_CLAUSE_AS_SUBJECT = rf"(?i)(?:^\W*|[:;] |(?:{IDEA}|\bview|\bclaim|\bto (?:say|hold|suggest)) )that (?:an? )?$"
_A_RULE_DENIED = r"\b(?:an?|any) (?P<who>\w+) (?P<verb>need not|may not|can ?not|must not|is not) $"
_A_RULE = r"\b(?:an?|any|every|each) (?P<who>\w+) (?P<verb>must|shall|may|can|is) $"
_OPPOSED = {"neednot": ("must", "shall"), "isnot": ("is",)} | dict.fromkeys(
    ("maynot", "cannot", "mustnot"), ("may", "can", "must", "shall")
)
_MENTION = re.compile(r"(?:^|\b(?:of|terms?|words?|phrases?|like|as|the))\W*$", re.I)
_CONDITION = r"if|until|absent|to the extent|insofar as|subject to"
_IN_PART = r"in part(?= and | only|[.;])"
_QUALIFIED = re.compile(
    one_of(
        "unless except exceptions? only solely if when where whenever until once after before absent without provided "
        "long_as extent subject_to generally ordinarily normally usually general certain some aside apart_from barring "
        "in_part partly partial(?:ly)?"
    ),
    re.I,
)


def check(located: Located) -> Iterator[Finding]:
    """Yields a warning for each omission that changes what the quoted words say."""
    found = [*testimony.misread(located)] or [
        *hidden_by(located),
        *_brackets(located),
        *_start(located),
        *_inverted(located),
        *_denied_by_the_brief(located),
        *_end(located),
    ]
    for message in dict.fromkeys(found):
        yield Finding(RULE, Severity.WARNING, message)


def _start(located: Located) -> Iterator[str]:
    """Yields what governs the quotation in the source and not in the brief."""
    opening = located.match.index.shown(*located.match.alignments[0].span)
    if re.match(r"(?:but|because|unless|although|if|when|where|whether|until|except)\b", opening, re.I):
        return
    for governor in sorted(
        located.source_governors, key=lambda each: (each.stance is Stance.SUPPOSED, len(each.between))
    ):
        if _matters(governor, located) and not _supplied(governor, located):
            remedy = _REMEDIES[governor.stance]
            yield (
                f"In the source these words follow “{excerpt(governor.phrase, 12)}”, "
                f"and the brief's sentence does not say so. {remedy}"
            )
            return
    asked = re.match(r"[^.?!]*\?", located.source_rest) and re.search(
        rf"(?:^|:)\W*(?:But )?{AUXILIARY}", located.source_before, re.I
    )
    if asked and "?" not in located.quotation.text and (located.presented_as_held or _against_its_answer(located)):
        question = excerpt(located.source_before + located.match.index.shown(*located.match.span), 16)
        yield f"In the source these words are part of a question (“{question} …?”). Say so, and give its answer."


def _denied_by_the_brief(located: Located) -> Iterator[str]:
    """Yields a rule that the brief turns around in its own words: "A pilot need not", where the source has "must"."""
    ours = "not" in located.lead_in.lower() and re.search(_A_RULE_DENIED, plain(located.lead_in), re.I)
    theirs = ours and re.search(_A_RULE, plain(located.source_before), re.I)
    if not (ours and theirs) or ours["who"].lower() != theirs["who"].lower():
        return
    if [each.touches for each in located.brief_governors] != [True] or located.source_governors:
        return
    around = f"{located.quotation.before} {located.brief_rest} {located.source_before} {located.source_rest}"
    opposed = theirs["verb"].lower() in _OPPOSED[ours["verb"].lower().replace(" ", "")]
    if opposed and not _QUALIFIED.search(around) and not located.citation.signal.startswith(("but", "contra", "cf")):
        yield f"The brief says “{ours[0].strip(' ,')}”, and the source “{theirs[0].strip(' ,')}”. Check the sense."


def _against_its_answer(located: Located) -> bool:
    """Tells whether the brief asserts what the source asks and answers with a no."""
    answer = located.source_after[len(located.source_rest) :]
    asserted = located.match.size >= STATEMENT_WORDS and not located.brief_governors
    return asserted and bool(re.match(_ANSWERED_NO, answer))


def _inverted(located: Located) -> Iterator[str]:
    """Yields what governs the quotation from an unusual place: an "Only if" far before it, or a verdict after it."""
    if located.match.size < STATEMENT_WORDS:
        return
    before = plain(located.source_before)
    if "only" in before.lower() and (only := re.search(_ONLY_FIRST, before)):
        own = f"{located.lead_in} {located.quotation.text} {located.brief_rest}"
        held_back = any(each.stance is not Stance.RECOUNTED for each in located.brief_governors)
        if not (held_back or _QUALIFIED.search(own) or _mentions(located, only[0].rsplit(maxsplit=3)[0])):
            yield f"In the source these words follow “{excerpt(only[0], 14)}”. Quote the condition, or mention it."
    if exception := re.search(_EXCEPTION_FIRST, before):
        despite = re.search(_DESPITE, located.brief_rest)
        excepted, swept_in = (
            set(map(stem, telling(keys(text)))) for text in (exception[1], despite[1] if despite else "")
        )
        if excepted and excepted <= swept_in and not negation(located.brief_rest) and not located.brief_governors:
            yield f"In the source these words follow “{excerpt(exception[0].strip(' ,:;'), 14)}”. Keep the exception."
    if "that " in before[-8:].lower() and re.search(_A_CLAUSE_AS_SUBJECT, before):
        rest = plain(located.source_rest).lstrip(",")
        if re.match(rf" {UNSOUND}", rest) and located.presented_as_held and not negation(located.brief_rest):
            yield f"The source goes on to deny these words: “{excerpt(rest.strip(), 10)}” Say so."


def _matters(governor: Governor, located: Located) -> bool:
    """Tells whether the quoted words say something else once they are taken from under an operator."""
    size, distance = located.match.size, len(governor.between.split())
    if governor.words.lower() == "without" and negation(governor.preceding):
        return False  # "It cannot be done without X" says that it takes X.
    if re.fullmatch(CONTRASTS, governor.words):
        ending = plain(located.lead_in).lower().split()[-2:]
        return len(ending) > 1 and f" {' '.join(ending)} " in f" {governor.preceding.lower()}"
    if governor.touches and (re.fullmatch(SHORT_OF, governor.words) or _names_the_act(governor, located)):
        return _affirmed(governor, located)
    if governor.touches:
        named = governor.words.lower() in ("no", "without") or _MENTION.search(plain(located.lead_in))
        return size >= STATEMENT_WORDS or not named or _affirmed(governor, located)
    denials = {
        each.between for each in located.source_governors if each.stance is Stance.DENIED and each.words != "nor"
    }
    act_is_quoted = governor.takes is Takes.ACT and governor.between.endswith((" to ", " from "))
    if (size < STATEMENT_WORDS and not act_is_quoted) or (governor.takes is not Takes.CLAUSE and len(denials) > 1):
        return False
    if governor.stance is Stance.SUPPOSED:
        # A test is often quoted out of its "if", and rightly. Only a claim that the court found it met goes too far.
        unreal = re.search(r", [^,;]*\bwould\b", located.source_rest)
        if governor.words.endswith(","):
            would = re.search(one_of("would could"), located.quotation.text)
            anothers = re.search(r"'s\b|\bcontrary\b", plain(located.lead_in))
            return not distance and bool(would) and not anothers and located.presented_as_held
        asked = (governor.words.lower() == "whether" or bool(unreal)) and located.presented_as_held
        met = rf"(?:{RULES}|{one_of('suffices enough sufficient')}) that\W*$"
        return not distance and (asked or bool(re.search(met, located.lead_in)))
    if governor.stance not in (Stance.DENIED, Stance.UNDECIDED):
        return False
    if governor.takes is Takes.CLAUSE:
        return not distance or (
            distance <= _SUBJECT_WORDS and (_holds_the_verb(governor, located) or _echoed(governor, located))
        )
    if governor.subject and distance <= _SUBJECT_WORDS and _holds_the_verb(governor, located):
        return True
    return _affirmed(governor, located)


def _names_the_act(governor: Governor, located: Located) -> bool:
    """Tells whether the brief speaks of doing what the source forbids, and does not say that one may or must."""
    if not governor.preceding.endswith(("may ", "must ", "shall ", "should ")):
        return False
    words = plain(located.lead_in).lower().split()
    lead_in = " ".join(words)
    claims = _EMPOWERS.search(lead_in) or _COMPELS.search(lead_in) or re.search(r"\b(?:is|are|power|duty)\b", lead_in)
    return words[-1:] in (["to"], ["by"]) and not claims


def _mentions(located: Located, condition: str) -> bool:
    """Tells whether the brief's own sentence puts a condition in the source's words."""
    own = f"{located.quotation.before} {located.brief_rest}"
    ours, theirs, quoted = (set(map(stem, telling(keys(text)))) for text in (own, condition, located.quotation.text))
    return len(ours & theirs - quoted) >= _SHARED_WORDS


def _holds_the_verb(governor: Governor, located: Located) -> bool:
    """Tells whether the quotation begins no later than the main verb of the governed clause."""
    if re.match(rf" (?:event|case|circumstances?|time|point|way) {AUXILIARY}", governor.between):
        return True
    verb = re.search(rf"{AUXILIARY}|\w\wed\b", governor.between)
    return not verb or bool(LINKS.fullmatch(governor.between, verb.end()))


def _echoed(governor: Governor, located: Located) -> bool:
    """Tells whether the brief's lead-in ends with the word that the source has there."""
    ours, theirs = (
        [stem(word)[:4] for word in re.findall(r"\w{3,}", text.lower()) if word not in ("the", "any", "that", "for")]
        for text in (plain(located.lead_in), governor.between)
    )
    return bool(ours and theirs) and ours[-1] == theirs[-1]


def _affirmed(governor: Governor, located: Located) -> bool:
    """Tells whether the brief's lead-in says the very thing that the source denies."""
    tail = " ".join(plain(located.lead_in).lower().split()[-5:])
    if governor.takes is Takes.ACT:
        return bool(_EMPOWERS.search(tail)) and len(governor.between.split()) <= _SUBJECT_WORDS
    # "They did not address it" and "they must address it" agree.
    if re.search(r"\b(?:did ?n|fail)", governor.preceding[-4:] + governor.words) and re.search(
        r"\b(?:must|should)\b", tail
    ):
        return False
    kinds = (_EMPOWERS, _COMPELS, _CONFERS, _COVERS)
    same_verb = any(re.search(kind, governor.between) and re.search(kind, tail) for kind in kinds)
    listed = lists.introduction(located.match.index, located.match.span.start)
    next_verb = (listed or re.search(r"(?:\bn?or|\bto|,) $", governor.between)) and re.search(
        rf"(?:{AUXILIARY}|\bto)$", tail
    )
    exists = governor.touches and re.search(
        rf"(?:\b(?:there (?:is|was|are|were)|found|ha[sd])|{_BEARS})(?: an?)?$", tail
    )
    proved = re.search(r"\b(?:pro(?:of|ve[dn]?)|evidence|show(?:n|ed)?|establish(?:ed)?) $", governor.between)
    found = proved and re.search(rf"{RULES} that$", tail)
    return bool(same_verb or next_verb or exists or found) or _echoed(governor, located)


def _supplied(governor: Governor, located: Located) -> bool:
    """Tells whether the brief's own sentence holds back from the words too."""
    stances = {each.stance for each in located.brief_governors} - {Stance.RECOUNTED}
    if governor.takes is Takes.PREDICATE:
        stances.discard(Stance.CONTENDED)
    sentence = f"{located.lead_in} {located.brief_rest}"
    # "May not … unless" is rightly turned into "may … only if".
    excepted = re.search(
        one_of("unless until without except absent"), f"{located.quotation.text} {located.source_rest}"
    )
    turned = re.search(
        r"\b[Oo]nly (?:an? |the )?(?:rare|few|exceptional|unusual)|\bonly (?:if|when|where|after|up|on|with|in|to|by)",
        sentence,
    ) or (excepted and _QUALIFIED.search(sentence))
    # The quotation may be the subject of the denial: “…” is not the law.
    later = re.split(
        r"[;.]|^\W*(?:not|never|rather)\b|\b(?:and|but|because|if|when|where|who|even)\b", located.brief_rest
    )[0]
    denied_later = any(each.stance is Stance.DENIED for each in governors(later, generous=True))
    return bool(stances or turned or denied_later)


def _brackets(located: Located) -> Iterator[str]:
    """Yields each bracket that hides a negation or adds one."""
    text, index = located.quotation.text, located.match.index
    at = located.match.span.start
    for step in located.match.steps:
        if step.how in (How.BRACKET, How.ALTERED):
            # In `d[id not]` the letter and the bracket are two steps, and are read as one.
            rest_of_word = re.match(r"\[[^\]]*\]", text[step.atoms[-1].end :])
            written = text[step.atoms[0].start : step.atoms[-1].end] + (rest_of_word[0] if rest_of_word else "")
            source = index.shown(step.words[0].start, step.words[-1].end) if step.words else ""
            ours, theirs = negation(re.sub(r"[\[\]]", "", written)), _open_negation(source)
            if step.words and _prefix_changed(step):
                yield f"The brackets in “{written}” reverse the source's “{excerpt(source)}”. Restore its word."
            elif ours.lower() in ("never", "not") and theirs.lower() in ("rarely", "seldom"):
                yield f"The brackets in “{written}” overstate the source's “{theirs}”. Restore its word."
            elif theirs and not ours and not _denies(f"{located.quotation.before} {text[: step.atoms[-1].end]}"):
                yield f"The brackets in “{written}” hide the source's “{excerpt(source)}”. Restore the negation."
            elif (
                ours
                and not (rest_of_word or negation(source))
                and not _denies(f"{located.sentence_before(at)} {source}")
            ):
                # A bracket beside an ellipsis or at an edge stands for words that the alignment does not take in.
                resumes = next((span.start for span in located.match.spans if span.start > at), None)
                ends_a_piece = any(step is each.steps[-1] for each in located.match.alignments)
                passed = located.source_rest if resumes is None else index.shown(at, resumes)
                leading = located.source_before[-40:] if at == located.match.span.start else ""
                if not negation(f"{leading} {passed if ends_a_piece else ''}"):
                    yield f"The brackets add “{ours}”, which the source does not have there. Check the sense."
        at = step.words[-1].end if step.words else at


def _open_negation(text: str) -> str:
    """Returns a negation in some words that is not shut up in a clause of their own."""
    return negation(re.split(one_of("who which that"), text)[0])


def _denies(text: str) -> bool:
    """Tells whether any kind of denial is in force where a text ends."""
    return any(each.stance is Stance.DENIED for each in governors(text, generous=True))


def _prefix_changed(step: Step) -> bool:
    """Tells whether a bracket takes off or puts on a negating prefix, as in `[]lawful` for "unlawful"."""
    short, long = sorted((step.atoms[0].key, step.words[0].key), key=len)
    alone = len(step.words) == 1 and len(short) > 3
    return alone and long.endswith(short) and bool(_NEGATING_PREFIX.fullmatch(long[: -len(short)]))


def _carries_on(ours: str, theirs: str) -> bool:
    """Tells whether the brief goes on from a quotation to name the thing that the source goes on to."""
    named = telling(keys(re.split("[,;:.]", ours)[0]))[:1]
    return bool(named) and named[0] in keys(re.split("[,;:.]", theirs)[0])


def _end(located: Located) -> Iterator[str]:
    """Yields a negation or a condition that the quotation stops short of."""
    rest, closing = located.source_rest, located.match.alignments[-1].steps[-1]
    said = plain(rest)
    replaced = closing.how is How.BRACKET and not closing.words
    own = f"{closing.atoms[-1].key if replaced else ''} {located.brief_rest}"
    tag = re.fullmatch(r"\W*(?:(?:[\w.’']+ ){1,4}(?:said|held|wrote|\w+ed)\W*)?(?:see\W*)?", located.brief_rest, re.I)
    closed = "." in located.ending or (bool(tag) and "?" not in located.ending)
    last = located.match.index.shown(*located.match.alignments[-1].span)
    word = verb_negation(last, rest, ".", ends=True)
    if not word and (replaced or "." in located.ending):
        turned = re.match(r" (not|never|no|none|nothing|neither|without(?! \w+ing\b))\b", said)
        word = turned[1] if turned and located.match.index.text[located.match.span.end] != "," else ""
    if not word and (denied := re.match(r" (neither|no)\b", said)) and _carries_on(located.brief_rest, said):
        word = denied[1]
    if not word and (nobody := re.match(_NO_ONE, said)) and not _denies(located.lead_in):
        word = nobody[0].split(maxsplit=1)[1]
    if word:
        excused = word == "without" and _QUALIFIED.search(located.quotation.before)
        if not (negation(own) or excused) and word not in located.quotation.before.lower().split():
            yield f"The quotation stops just before “{excerpt(rest.strip(' ,'), 6)}”, leaving out “{word}”."
        return
    limit = re.match(rf"[\s,;—)-]*(?:{LIMIT}|{_IN_PART})\b", said, re.I)
    # "When" and "where" state a condition after a rule, and only a time or place after anything else.
    occasion = "|when|where" if re.search(one_of("may must shall can entitled liable"), last) else ""
    condition = re.match(rf",? (?:{_CONDITION}{occasion})\b", said) and located.presented_as_held
    qualified = _QUALIFIED.search(f"{located.quotation.before} {own}")
    if closed and (limit or condition) and not qualified and not (condition and _mentions(located, said)):
        rest = excerpt(rest.lstrip(" ,;—-”’\"')]"), 20)
        yield f"The sentence goes on in the source: “{rest}” Quote the condition, or mention it."

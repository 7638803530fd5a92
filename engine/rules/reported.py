"""Tells when an opinion only reports some words: as a party's contention, or as a ruling that it goes on to reject."""

import itertools
import re

from engine.rules.located import STATEMENT_WORDS, Located, first_sentence
from engine.rules.operators import ARGUES, AUXILIARY, CONTENDS, SAYS, UNSOUND, Stance, Takes, one_of, verbs
from engine.rules.scope import Governor, governors, plain
from engine.text.sentences import sentence_starts
from engine.text.words import excerpt

_ANSWERED_WITHIN = 3
"""Sentences of prose after a reported statement in which the court's answer to it is looked for."""
_AGREES = r"\b(?:we|I|court) (?:\w+ )?(?<!not )agrees?\b|\b(?:is|are|was) (?:correct|right)\b"
_REJECTS = (
    r"\b(?:we|I|this court|the court) (?:(?:now|today|hereby|therefore|thus|must|respectfully|\w+ly),? )*"
    r"(?:disagrees?|overrules?|abrogates?|disapproves?|disavows?|abandons?|rejects? (?:th(?:at|is)|it|such)|reverses?"
    r"|vacates?"
    r"|(?:do|does|can) ?not agree|(?:are|am) (?:not |un)(?:persuaded|convinced)|think (?:not|otherwise)"
    r"|(?:hold|conclude) otherwise|decline to follow)\b"
    rf"|^\W*(?:but )?(?:that|this|it|those|these|s?he|they|the (?:argument|contention|reasoning))"
    rf"(?: \w+){{0,2}} (?:{UNSOUND}"
    r"|(?:is|are) no longer\b)|\bno longer (?:good|the) law\b|\b(?:says?|shows?|provides?) otherwise\W*$"
    r"|\b(?:has|have) (?:since )?been (?:overruled|abrogated|superseded|abandoned|rejected|repudiated)\b"
    r"|\b(?:is|are) (?:now |hereby |therefore )?overruled\b|^\W*not so\b|^\W*(?:in so \w+ing, )?(?:it"
    r"|the(?: \w+){1,3}) erred\b"
)
_DISOWNS = (
    r"^\W*(?:but |yet )?(?:we (?:\w+ly )?(?:disagree|think (?:not|otherwise)|(?:do |can ?)not agree|are not persuaded)"
    r"|not so|(?:the|our) (?:law|rule|truth|text|statute|record|evidence|facts|cases|precedents?|contract)"
    r" (?:is|are|says?|shows?|holds?|teach(?:es)?|provides?|proves?) (?:otherwise|to the contrary)"
    r"|(?:\w+ ){1,4}(?:do|does) not bear (?:that|this|it) out|(?:\w+ ){1,4}(?:shows?|reveals?) that (?:it|they) \w+ not"
    rf"|(?:that|this)(?: \w+)? (?:{UNSOUND}|(?:has|have|was) (?:long |since |been )*(?:abandoned|overruled|rejected)))"
    r"(?:,? however)?\W*$"
)
"""A whole sentence that can be about nothing but the one before it."""
_BUT_WE_DO_NOT = (
    r"^[,;]? but (?:we (?:do not|disagree|decline to (?:follow|join)[\w ]*|have (?:never|not) (?:agreed|so held))"
    rf"|(?:that|this) \w+ (?:{UNSOUND}|(?:has|did) not surviv\w+|is no longer (?:good|the) law))\W*$"
)
_DISOWNS_CUE = r"not|otherwise|contrary|disagree|Th(?:at|is) |[Bb]ut "
"""Every disowning holds one of these, which are quicker to look for."""
_THE_COURTS_OWN = one_of("we(?!_once|_formerly) our us I although though while because since despite but yet however")
"""After one of these, the words may be the court's reply and not the view that it rejects."""
_SOMEONE_SAYS = r"\W*(?:\w+ ){1,4}(?:says?|suggests?|responds?|repl(?:y|ies)|asks?|would)\b"
_RUNS_FOR = 3
"""Sentences over which a contention is followed from the one that names its speaker."""
_COURT_RESUMES = rf"{one_of('we our us I but yet however nevertheless though although true')}|\d (?-i:[A-Z])"
"""A word of the court's own, or a citation, ends a contention."""
_QUOTES_A_CASE = r"[.,]?[”’\"']{1,3}[^“”]{0,90}?\d (?:U\. ?S\.|F\. ?\d|F\. Supp|S\. ?Ct\.)"
"""The party is quoting an authority, so the words are no mere contention."""
_OVERRULES = r"\b[Ww]e (?:now |today |hereby |therefore )?(?:overrule|abrogate|disapprove|disavow)\b[^;]*$"
_DEPARTS = (
    r"overrul|abrogat|disapprov|disavow|abandon|disagree|reject|not agree|to follow|no longer|wrong|mistaken"
    r"|not the law"
    r"|Not so|supersed|repudiat"
)
_TAG = (
    rf"[\s,”’\"']*[,—][”’\"' ]*(?P<tag>(?:according to|or so) [^,.;]{{2,40}}"
    rf"|(?!we |I |as |and |but |which |who )(?:[\w’']+ ){{1,3}}(?:{CONTENDS}|says?))(?<!ing)[.,;]"
)
_AN_AUTHORITY = (
    one_of("court courts we our congress legislature statute rule act section code restatement dictionary record")
    + r"|\b(?:terms?|texts?|plain|precedents?|law|treatise|this|that|these|which)\b|§| v\. "
)
_PARTY_SPEAKS = (
    r"\b(?!court|panel|majority|circuit|(?:it|ha[sd]|have|also|long|there|\w+ly)\b)[a-z]\w+ "
    rf"(?:(?:there|has|had|also) )?{SAYS}(?: that)?\W*$"
)
_SIDE = "plaintiff|defendant|appellant|appellee|petitioner|respondent|government|state|prosecutor"
_A_SIDE_SPEAKS = (
    rf"\b(?P<side>{_SIDE})s?(?: (?:there|also|even|has|had|\w+ly))* "
    rf"(?:{CONTENDS}|{SAYS}|{verbs('concede admit acknowledge testify stipulate agree')})(?: that)?\W*$"
)
_ADVERSARIES = (
    {"appellant", "appellee"},
    {"petitioner", "respondent"},
    *({"defendant", other} for other in ("plaintiff", "government", "state", "prosecutor")),
)
_ANOTHER_COURT = one_of(
    "(?:district|trial|lower|superior|bankruptcy|appellate|state)_(?:court|judge) below court_of_appeals? "
    "magistrate ALJ Board overrul(?:ed|ing) abrogat(?:ed|ing) revers(?:ed|ing) former(?:ly)? once earlier "
    "previously old"
)


def unowned(located: Located) -> str:
    """Returns a message when the opinion reports the words and the brief offers them as the opinion's own."""
    if located.match.size < STATEMENT_WORDS:
        return ""
    contention = _contention(located)
    recounted = next(filter(_recounts, located.source_governors), None)
    if not (contention or recounted):
        contention = _running_contention(located)
    if not (contention or recounted):
        return _taken_back(located)
    if _owned(located):
        return ""
    answer = _answer(located, contended=bool(contention))
    if not contention and re.search(_OVERRULES, located.source_before):
        answer = located.source_before.rpartition(":")[2].strip()
    if contention:
        if re.search(_PARTY_SPEAKS, plain(located.lead_in)) or re.match(_QUOTES_A_CASE, located.source_after):
            return ""
        rejected = f" It goes on: “{excerpt(answer, 14)}”" if answer and _says(_REJECTS, answer) else ""
        if rejected or not answer:
            return f"The court is reporting a contention (“{excerpt(contention)}”).{rejected} Say whose it is."
    sentence = f"{located.quotation.before} {located.quotation.after}"
    # "We reverse" rejects what the court below said, and never a precedent that was cited on the way.
    aimed = recounted and (_says(_ANOTHER_COURT, recounted.preceding) or re.search(_DEPARTS, answer))
    if recounted and aimed and _says(_REJECTS, answer) and not _says(_ANOTHER_COURT, sentence):
        return (
            "The court is recounting another ruling "
            f"(“{excerpt(recounted.preceding.rpartition(':')[2] + recounted.words, 10)}”), "
            "and rejects it: "
            f"“{excerpt(answer, 14)}” Say whose words they are."
        )
    return _taken_back(located)


def _taken_back(located: Located) -> str:
    """Returns a message when some words lead up to a statement, and the court's very next ones disown it."""
    rest = located.source_rest
    following = first_sentence(located.source_after[len(rest) :]).strip(' ”’"')
    if not re.search(_DISOWNS_CUE, f"{rest} {following}"):
        return ""
    frame = plain(located.source_before.rpartition(":")[2])
    answer = _says(_BUT_WE_DO_NOT, rest) or (len(rest.split()) <= STATEMENT_WORDS + 1 and _says(_DISOWNS, following))
    if not answer or len(frame.split()) < 2 or _says(_THE_COURTS_OWN, frame):
        return ""
    denied = any(each.stance in (Stance.DENIED, Stance.UNDECIDED) for each in located.source_governors)
    sentence = f"{located.quotation.before} {located.brief_rest}"
    if denied or _owned(located) or not located.presented_as_held or _says(_ANOTHER_COURT, sentence):
        return ""
    shown = following if answer.string == following else answer[0].strip(" ,;")
    return f"The court sets out these words only to reject them: “{excerpt(shown, 14)}” Say so."


def another_party(located: Located) -> str:
    """Returns a message when the brief gives one side what the opinion gives the other."""
    if not re.search(_SIDE, located.quotation.before[-80:], re.I):
        return ""
    ours, theirs = (_says(_A_SIDE_SPEAKS, plain(text)) for text in (located.lead_in, located.source_before))
    if not (ours and theirs and {ours["side"].lower(), theirs["side"].lower()} in _ADVERSARIES):
        return ""
    return f"The source gives these words to the {theirs['side']}, not to the {ours['side']}. Say whose they are."


def _contention(located: Located) -> str:
    """Returns the words by which the source gives some part of the quotation to a party."""
    index, spans = located.match.index, located.match.spans
    found = [each for each in located.source_governors if not _is_ruled_on(each, index.shown(*spans[0]))]
    for left, right in itertools.pairwise(spans):
        gap = index.shown(left.end, right.start)
        found += governors(gap[max([0, *sentence_starts(gap)]) :])
    tag = re.match(_TAG, located.source_rest, re.I)
    if tag and not _says(_AN_AUTHORITY, tag["tag"]):
        return tag["tag"]
    return next((each.words.strip(" ,") for each in found if _contends(each)), "")


def _is_ruled_on(governor: Governor, quoted: str) -> bool:
    """Tells whether the words say what becomes of a whole contention: "His argument that it was void | is waived"."""
    named = governor.words.endswith(("argument that", "contention that", "assertion that"))
    return named and bool(re.match(AUXILIARY, quoted) and re.search(rf"{AUXILIARY} .*(?<! and) $", governor.between))


def _running_contention(located: Located) -> str:
    """Returns the words that open a contention in an earlier sentence, if it runs on until the court rejects it."""
    index, start = located.match.index, located.match.span.start
    text = located.text_before(start).removesuffix(located.source_before)
    if not re.search(r"argu|contend|insist|assert|maintain|urge|ccording to|view,", text):
        return ""
    following = first_sentence(located.source_after[len(located.source_rest) :])
    own = located.source_before + index.shown(start, located.match.span.end) + located.source_rest
    if not _says(_REJECTS, following) or _says(_COURT_RESUMES, own):
        return ""
    for begins, ends in [*itertools.pairwise([0, *sentence_starts(f"{text}A")])][: -_RUNS_FOR - 1 : -1]:
        sentence = text[begins:ends].rpartition(":")[2]
        if _says(_COURT_RESUMES, sentence) or _says(_REJECTS, sentence):
            break
        if found := next(filter(_contends, governors(sentence.rstrip(" .”"))), None):
            return found.words.strip(" ,")
    return ""


def _contends(governor: Governor) -> bool:
    """Tells whether an operator reports what someone in this case contends, rather than naming a claim or a rule."""
    if governor.stance is not Stance.CONTENDED or _says(_AN_AUTHORITY, governor.who):
        return False
    clause = re.split("[,;:]", governor.preceding)[-1]
    general = re.search(r"\b(?:an?|any|each|every|no|if|when|where|whether|as|who)(?: [\w-]+){0,2} $", clause, re.I)
    # A contention that is rejected in the same breath is a denial, which the rule of sense reports.
    granted = re.search(one_of("correctly rightly properly persuasively agrees?"), governor.words) or re.search(
        r"\b(?:(?<!not )(?:agrees? with|accepts?|credits?)|reject\w*)(?: \w+){0,2} $", clause
    )
    if general or granted or re.search(r"(?<!by argu)ing(?: that)?$", governor.words):
        return False
    if governor.words.endswith(","):
        return True
    # "Claims" and "counters" are nouns too, and one can maintain a roof or submit a form.
    subject_first = len(clause.split()) <= 2
    if governor.words.endswith("that"):
        return subject_first or not re.search(r"\b(?:claims?|protests?|counters?)\b", governor.words)
    only_a_verb = re.search(rf"\b(?:argue|contend|insist)\w*$|{SAYS}$|would have", governor.words)
    whole_clause = subject_first and re.search(r"\b(?:assert|allege|claim|maintain)s$", governor.words)
    return bool(only_a_verb or whole_clause) and not re.match(
        r" (?:for|against|with|on|about|over)\b", governor.between
    )


def _recounts(governor: Governor) -> bool:
    """Tells whether an operator tells what another court, or an earlier case, said."""
    a_courts_view = governor.stance is Stance.CONTENDED and _says(_ANOTHER_COURT, governor.who)
    return governor.stance is Stance.RECOUNTED or bool(a_courts_view)


def _answer(located: Located, *, contended: bool) -> str:
    """Returns the sentence in which the court agrees with the words or rejects them, if one follows closely."""
    text, read = located.source_after, 0
    while text and read <= _ANSWERED_WITHIN:
        sentence = first_sentence(text)
        if _says(_REJECTS, sentence) or _says(_AGREES, sentence):
            return sentence.strip(' ,”’"')
        if read and not contended and (re.search(ARGUES, sentence) or re.match(_SOMEONE_SAYS, sentence)):
            break  # Whatever follows answers that contention.
        read += not read or not re.search(r"\d", sentence)
        text = text[len(sentence) :]
    return ""


def _owned(located: Located) -> bool:
    """Tells whether the brief says that the words are a contention, or that the court did not accept them."""
    held_back = any(
        each.stance is Stance.CONTENDED or (each.stance is Stance.DENIED and each.takes is not Takes.PREDICATE)
        for each in located.brief_governors
    )
    quoted = re.search(rf"{ARGUES}|\b(?:according to|allegedly)\b", plain(located.quotation.text), re.I)
    later = re.search(rf"{ARGUES}|\b(?:argument|contention|reject\w+|according to)\b", located.brief_rest, re.I)
    return bool(held_back or quoted or later) or located.says(
        rf"{ARGUES}|argument|contention|allegation|reject|overrul"
    )


def _says(pattern: str, text: str) -> re.Match[str] | None:
    """Searches without regard to case. Few quotations need these patterns, so each is compiled on its first use."""
    return re.search(pattern, text, re.I)

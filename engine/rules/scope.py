"""Finds the operators that govern a place in a sentence. One reading serves the source and the brief.

A source is read strictly, since what is found there may accuse. A brief is read generously, since what is found
there can only excuse. Either way an operator's scope ends with its clause, so "The court erred because" denies nothing.
"""

import re
from string import ascii_lowercase, ascii_uppercase

from msgspec import Struct

from engine.rules.operators import ADVERSE, AUXILIARY, NEGATION, OPERATORS, RULES, Operator, Stance, Takes, one_of

_REACH = 400
"""Characters of a sentence that are read. No clause that a reader can follow is longer."""
_SPEECH = (Stance.CONTENDED, Stance.RECOUNTED)
_WITHOUT_THAT = tuple(each for each in OPERATORS if not each.pattern.endswith(r" that\b"))
"""These operators are the only ones that can match a text with no "that", as most lead-ins are."""
_MARKS = {"’": "'", "‘": "", "“": "", "”": "", '"': "", "[": "", "]": "", "\n": " ", "\xa0": " "}
_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)
_IDIOM_CUE = (
    r"no|n't|ne(?:ver|ither)|without|if |as (?:any|ever|at)|bar|doubt|disput|den[yi]|contest|challeng|question"
    r"|disagree|surpris|secret|gainsa|err"
)
"""Every idiom holds one of these, which are far quicker to look for."""
_IDIOM = (
    r"(?i)\b(?=\w)(?:whether or not|or not\b|(?:but |though )?not limited to|without limitation"
    r"|not only|not to mention|if not"
    r"|no(?=\.\s*\d)|no matter|not least|none other|nothing (?:but|less than|short of)|cannot (?:help )?but"
    r"|(?:no|not) (?:more|less|fewer|later|earlier|longer|sooner) than|without (?:regard|more|doubt|question)"
    r"|(?:if|as) (?:any|ever|at all)\b|(?<=, )if (?:anything|only|so)\b"
    r"|as if|without saying|no (?:\w+ )?error in|no reason to (?:depart|disturb"
    r"|revisit)|(?:at|the|state) bar\b(?! (?:on|to|against|appl|extend|cover|reach))"
    # Two denials that make an assertion: "there is no doubt that".
    rf"|(?:\bneither\b[^,;]{{1,60}})?(?:{NEGATION}|little|\b(?:hard|difficult|impossible)(?= to))"
    r"(?: \w+){0,3}? (?:doubt|disput|den[yi]|contest"
    r"|challeng|question|disagree"
    r"|surpris|secret|gainsa|err\b)\w*"
    r"(?=.{0,30}\b(?:that|in|by)\b)|no (?:doubt|question|dispute)\b(?! (?:of|about|as|over|between)))"
)
_NOT_MERELY = re.compile(r"\bnot (?:merely|just|simply|solely)\b", re.I)
_NEW_CLAUSE = re.compile(
    r";|:(?! $)|\(|[a-z'][.?] $|\b(?:but|yet(?<!not yet)|however|whereas|rather(?! than)|instead(?! of)"
    r"|nevertheless|nonetheless)\b"
    rf"|, (?:and|so) (?!that\b)(?:\S+ ){{2}}|\band (?:\w+ )?(?:we|{AUXILIARY})\b",
    re.I,
)
_REASON = re.compile(one_of("(?<!merely_)(?<!simply_)(?<!just_)(?<!solely_)because since although though while"), re.I)
_SUBCLAUSE = re.compile(
    one_of("if when where whenever unless until after before who whom whose which as than and except absent without so")
    + "|—",
    re.I,
)
_DEPENDENT = re.compile(
    r"\W*(?:(?:and|but|thus|so|even) )*(?:although|though|while|whereas|because|since|if|when|where|unless"
    r"|whether|after"
    r"|before|once|until|as|to the extent|insofar|despite|notwithstanding|unlike|contrary|absent|without|with|in|rather"
    r"|instead|on|under|far|whatever|who|which|regardless|\w+ing(?<!nothing))\b",
    re.I,
)
_ASIDE = re.compile(r"^ ?(?:,[^,;]{1,80},|—[^—;]{1,80}—)|, (?:\w+ ){1,3}(?:said|held|wrote|\w+ed),")
_OPENING_CLAUSE = re.compile(r"^(?:,| (?:if|when|where|because|once|after|in|under|as)\b)[^,;]{1,80},")
_EARLIER_OBJECT = r"^[^,;:]+,? n?or that\b"
"""In "We do not hold that one, or that the other", the second clause is governed as the first is."""
_A_VERB = rf"(?!had|were|should){AUXILIARY}"
_LIST = re.compile(r"(?:(?: [\w'-]+){1,4},)+(?: (?:or|nor))? ?")
_CLAUSE_OPENS = re.compile(
    r"(?:^|[,;:(—]|\b(?:that|and|but|because|if|when|where|since|thus|yet))\W*(?:(?:in|under|at) )?$", re.I
)
_NEITHER = re.compile(r"(?:^|[,;:] |that )neither\b", re.I)
LINKS = re.compile(
    r"(?:,[^,]{1,40},)?(?: (?:be|been|an?|the|any|to|have|yet|ever|even|so|longer|always|just|itself|\w+ly"
    r"|circumstances?|event|sense)\b){0,3} ?",
    re.I,
)
"""Words that may stand between a negation and what it bears on."""
_RELATIVE = re.compile(r"\b(?:who|which|that) (?:\w+ )?$", re.I)
_SUBJECT_OF_A_VERB = r"(?: \w+ly| also| still)? (?:(?:allow|permit|entitl|authoriz|enabl|requir)(?:e?s|t?ed)|lets)\b"
"""A word of denial that such a verb follows is a noun, and denies nothing: "The ban allows"."""
_A_KNOWN_THING = r"\b(?:the|our|its|this) (?:[\w-]+ )?(?:rule|evidence|proof|finding|requirement|conclusion|view) that$"
_CREDITS = (
    r"\b(?:accept|adopt|agree|shar|endors|embrac|subscrib|support|sustain|justif|warrant|compel|establish|announc"
    r"|stand|recogniz|reach|draw|mak|made|lead|permit|impos|creat|is\b|was\b|been\b|basis)"
)
_TAKEN_AS_TRUE = (
    r"\b(?:ignor|overlook|forg[eo]t|disregard|(?:fail|neglect)\w* to (?:recogni[sz]|reali[sz]|acknowledg|appreciat"
    r"|mention|not[ei]|grasp|see))\w* (?:the fact )?that\b"
)
"""What someone overlooks is so."""
_NEGATIVE_SUBJECTS = frozenset({"no", "nothing", "none", "neither", "nobody", "nor", "nowhere"})


class Governor(Struct, frozen=True):
    """A governor is an operator whose scope is still open where a text ends."""

    stance: Stance
    takes: Takes
    words: str
    between: str
    """What stands between it and the end of the text."""
    subject: bool = False
    """It negates the subject of its clause, as in "No tenant may"."""
    who: str = ""
    """The speaker, where the words are reported."""
    preceding: str = ""
    """The text before it."""

    @property
    def touches(self) -> bool:
        """Tells whether it is a negation that bears on the very next words."""
        return self.takes is Takes.PREDICATE and bool(LINKS.fullmatch(self.between))

    @property
    def phrase(self) -> str:
        """Returns the operator and all that follows it."""
        return (self.words + self.between).strip(" ,")


def plain(text: str, rest: str = "") -> str:
    """Returns text without its marks, closed parentheses and idioms. `rest` is the remainder of its sentence."""
    for mark, instead in _MARKS.items():  # `translate` takes twenty times as long, once a text is not ASCII
        text = text.replace(mark, instead)
    text = re.sub(r"'(?:(?<!\w')|(?!\w)(?<!s'))", "", text)
    for _ in range(2):
        text = re.sub(r"\([^()]*\)", "", text)
    if re.search(r"a(?<!\wa)(?:lso|s well)\b", rest + text):
        text = _NOT_MERELY.sub("", text)
    text = re.sub(r"\bwhether or not\b", "regardless", re.sub(r"\s\s+|[^\S ]", " ", text), flags=re.I)
    if re.match(r"\s*only\b", rest):
        text = text.removesuffix("not ")
    if re.search(_IDIOM_CUE, text.lower()):
        text = re.sub(_IDIOM, "", text)
    return re.sub("  +", " ", text)


def negation(text: str) -> str:
    """Returns the first word of negation in a text, leaving aside idioms and parentheses, or nothing."""
    found = re.search(NEGATION, plain(text), re.I)
    return found[0] if found else ""


def governors(before: str, rest: str = "", *, generous: bool = False) -> list[Governor]:
    """Returns what governs the words that follow `before` in its sentence, outermost first."""
    text = plain(before[-_REACH:], rest)
    if not text.strip():
        return []
    text = text if text.endswith((" ", "-")) else f"{text} "
    found: dict[tuple[int, bool], Governor] = {}
    lower = text.translate(_LOWER)
    for operator in OPERATORS if " that" in lower else _WITHOUT_THAT:
        wanted = (generous or not operator.faint) and re.search(operator.cue, lower)
        for match in re.finditer(operator.pattern, lower) if wanted else ():
            preceding, between = text[: match.start()], text[match.end() :]
            if match[0].endswith("that"):
                if not operator.faint and re.match(_A_VERB, between.lstrip() or rest.lstrip()):
                    continue  # "Means that are lawful": the word opens no statement.
                between = _OPENING_CLAUSE.sub("", re.sub(_EARLIER_OBJECT, "", between))
            opens = _CLAUSE_OPENS.search(preceding[-24:]) or (match[0] == "nor" and _NEITHER.search(preceding))
            subject = match[0] in _NEGATIVE_SUBJECTS and bool(opens)
            who = (match.groupdict().get("who") or "").strip()
            governor = Governor(
                operator.stance, operator.takes, text[slice(*match.span())], between, subject, who, preceding
            )
            if _reaches(operator, governor, generous=generous):
                found.setdefault((match.start(), operator.stance in _SPEECH), governor)
    return [found[at] for at in sorted(found)]


def _reaches(operator: Operator, governor: Governor, *, generous: bool) -> bool:
    """Tells whether nothing that stands after an operator closes its scope."""
    clause = re.split("[,;:(—]", governor.preceding)[-1] + governor.words
    dependent = _DEPENDENT.match(clause) and not governor.subject
    framing = governor.words.endswith(",")
    between = _ASIDE.sub("", governor.between) if framing or not dependent else governor.between
    if _NEW_CLAUSE.search(between) or ("," in between and dependent and not framing):
        return False
    if operator.stance in _SPEECH and not operator.faint:
        # A speaker's reasons and conditions are the speaker's too.
        return not re.search(r"\b(?:we|our|this court)\b|, which\b", between, re.I)
    if _REASON.search(between):
        return False
    new_verb = operator.takes is not Takes.CLAUSE and not governor.subject and re.search(rf"\w {AUXILIARY}", between)
    if generous:
        if re.search(
            rf"(?:,| and) (?:(?:the|this) court |it )?{RULES} that\b|, as (?:an?|the) \w+ {AUXILIARY}", between
        ):
            return False
        if operator.takes is Takes.ACT and re.match(_SUBJECT_OF_A_VERB, between):
            return False
        if re.search(_TAKEN_AS_TRUE, governor.words + between):
            return False
        if new_verb and (_RELATIVE.search(governor.preceding) or governor.words == "without"):
            return False
        # A word that only hints at a denial does not reach past the next verb, unless a "that" carries it there.
        if operator.faint and operator.takes is Takes.ACT:
            return not re.search(rf"\w {AUXILIARY}", re.split(r"\b(?:that|to|who|which|whether)\b", between)[0])
        return True
    if _presupposes(governor) or _contrasts(governor):
        return False
    if new_verb or _SUBCLAUSE.search(between) or re.search(r"\bthat\b", between):
        return False
    return "," not in between or bool(_LIST.fullmatch(between))


def _presupposes(governor: Governor) -> bool:
    """Tells whether a denial leaves its clause standing, as "cannot ignore the evidence that" and "no trouble" do."""
    words = governor.words.lower()
    if governor.stance is not Stance.DENIED or governor.takes is not Takes.CLAUSE:
        return False
    denial = re.match(rf"{NEGATION}|little\b", words)
    if not denial:
        # A doubt that is itself denied is no doubt: "We do not hesitate to say that".
        return bool(re.search(rf"{NEGATION}(?: \w+ly| be| at all| of this)? $", governor.preceding[-30:].lower()))
    if re.match(rf"(?: (?!so )\w+)? {ADVERSE}", words[denial.end() :]) or re.search(_TAKEN_AS_TRUE, words):
        return True
    return bool(re.search(_A_KNOWN_THING, words)) and not re.search(_CREDITS, governor.preceding[-6:] + words)


def _contrasts(governor: Governor) -> bool:
    """Tells whether a negation opens an aside that has closed: "The owner, not the tenant, must pay"."""
    if governor.words not in ("not", "unable", "unwilling", "never"):
        return False
    opened = governor.preceding.removesuffix("and ").rstrip().endswith((",", "—"))
    return opened and governor.between.rstrip().endswith((",", "—"))

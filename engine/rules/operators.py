"""Lists the words by which a writer holds back from asserting what follows. `scope.py` tells how far each reaches."""

import re
from enum import Enum, auto
from typing import NamedTuple


class Stance(Enum):
    """A stance is how a writer stands to the words in an operator's scope."""

    DENIED = auto()
    UNDECIDED = auto()
    """They are expressly assumed, or left open."""
    SUPPOSED = auto()
    """They are a condition, a test or a question."""
    CONTENDED = auto()
    """They are a party's."""
    RECOUNTED = auto()
    """They are another court's, or an earlier case's."""


class Takes(Enum):
    """This is what an operator governs."""

    PREDICATE = auto()
    """The rest of its own clause, as "not" does."""
    ACT = auto()
    """The act that a word such as "forbids" rules out, which a writer may also name without taking a side."""
    CLAUSE = auto()
    """A whole clause, as "does not mean that" does."""


class Operator(NamedTuple):
    """An operator is one way of holding back, with the words that make it."""

    stance: Stance
    takes: Takes
    cue: str
    """A cheap pattern that every match holds, so that few sentences pay for compiling or running the full one."""
    pattern: str
    """It is matched against text in lower case."""
    faint: bool = False
    """It is enough to excuse a brief, and too vague to accuse one."""


def one_of(words: str) -> str:
    """Returns a pattern for any of some whole words, which are parted by spaces. An underscore is a space."""
    return rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b"


def verbs(stems: str) -> str:
    """Returns a pattern for the regular forms of some verbs, so that "bar" takes "barred" and never "bargain"."""
    forms = (
        f"{stem[:-1]}(?:e|es|ed|ing)"
        if stem.endswith("e")
        else f"{stem[:-1]}(?:y|ies|ied|ying)"
        if re.search("[^aeo]y$", stem)
        else f"{stem}(?:e?s|{stem[-1]}?(?:ed|ing))?"
        for stem in stems.split()
    )
    return one_of(" ".join(forms))


AUXILIARY = one_of("is are was were am has have had does do did may might must shall should can could will would")
NEGATION = (
    r"(?:\b(?:not|no|never|neither|nor|cannot|none|nothing|nobody|nowhere|hardly|scarcely|rarely|seldom|without"
    r"|unlikely|unable|incapable|unwilling|insufficient)\b|\b\w+n't\b"
    r"|\b(?:(?:fail|neglect)(?:s|ed|ing|ure)?|(?:refus|declin|ceas)(?:e|es|ed|ing)|reluctant|loath"
    r"|forg[eo]ts?|omit(?:s|ted)|(?:(?<=has )|(?<=have )|(?<=had ))yet) to\b"
    r"|\b(?:declin|refus)(?:e|es|ed|ing) (?:the|\w+'s?|his|her|its|their) (?:invitation|request) to\b"
    r"|\b(?:falls?|fell|stops?|stopped) (?:\w+ )?short of\b)"
)
CONTENDS = verbs("contend argue assert maintain insist allege urge submit claim protest counter complain posit aver")
ARGUES = rf"(?!(?:claim|counter|protest)s?\b(?! that)){CONTENDS}"
"""The same verbs, but for the forms that are as often nouns: "a late claim"."""
SAYS = (
    f"(?:{verbs('say state suggest believe respond reply reason think theorize propose warn fear worry predict')}"
    f"|{verbs('speculate surmise hypothesize conjecture postulate retort proclaim profess intimate insinuate')}"
    f"|{one_of('said thought')})"
)
RULES = (
    f"(?:{verbs('hold find conclude rule determine decide declare observe explain note')}|\\b(?:held|found|wrote)\\b)"
)
IDEA = one_of(
    "arguments? contentions? assertions? allegations? theory notion idea proposition premise suggestion position"
)
SHORT_OF = one_of(
    "lacks? lacked little scant few (?:exempt|exempted|immune|excused|shielded|insulated)_from "
    "(?:devoid|bereft|relieved|absolved|lack|absence)_of"
)
"""These deny only that someone has the thing that is named next."""
CONTRASTS = one_of("rather_than instead_of as_opposed_to")
"""These deny of what is named next whatever the clause has just said."""
UNSOUND = (
    r"(?:(?:is|was|are|were) (?:\w+ly |quite |legal |now |hereby )?(?:error|a mistake|erroneous|wrong|mistaken"
    r"|incorrect|false|untenable|unpersuasive|unavailing|unfounded|unsound|meritless|misplaced|overstated|without merit"
    r"|foreclosed|overruled|not (?:the law|so|true|correct|persuasive))|(?:lacks?|has no|have no|finds no) "
    r"(?:merit|support|basis)|fails?(?! to)|misreads?|cannot (?:stand|be (?:right|squared|sustained))"
    r"|does not (?:follow|persuade))\b"
)
"""What a court says of a statement that it does not accept."""

_NEGATIVE_CUE = (
    r"no|n't|ne(?:ver|ither|glect)|hardly|scarce|rarely|seldom|without|un[-alw]|insuff|fa[ir]|refus|declin|reluct|loath"
    r"|ceas|forg[eo]t|omit|yet to|incap|short of"
)
_WORD = r"[\w'.§-]+"
_SAME_CLAUSE = rf"(?:,[^,]{{1,40}},)?(?: (?!(?:but|and|because|that|which|who|if|when|unless|than)\b){_WORD})"
_PROVES = verbs(
    "mean show prove establish demonstrate imply indicate follow agree accept require provide persuade recall remember "
    "infer presume assume intend contemplate appear seem pretend"
)
_PROOF = one_of(
    "meant shown proven convinced true correct clear case evidence proof indication showing finding basis authority "
    "support requirement rule reason sign guarantee view conclusion (?:(?<=it_the_)|(?<=not_the_))law"
)
_ASSERTS = f"(?:{RULES}|{SAYS}|{CONTENDS}|{_PROVES}|{_PROOF}|{IDEA}|{verbs('testify')})"
_SETTLES = (
    f"(?:{verbs('decide reach address resolve consider determine express intimate opine pass settle answer')}"
    f"|{one_of('views? opinion position say tell know recall remember sure')})"
)
_REFUSES = verbs("reject disagree disavow disapprove repudiate refute doubt deny disbelieve disprove")
_UNSURE = one_of(
    "unpersuaded unconvinced doubtful unclear uncertain unlikely unsure s[kc]eptical dubious questionable debatable "
    "improbable"
)
_REJECTS = f"(?:{_REFUSES}|{_UNSURE})"
_DISCREDITS = verbs("dismiss belie rebut rebuff discredit dispel debunk contradict undercut undermine")
"""These deny an idea that is named, and take no clause of their own."""
_BALKS = (
    r"\b(?:(?:hesita(?:te|tes|ted|nt)|(?:hard|difficult|impossible|premature|fanciful|a stretch)|too (?:much|far)"
    r"|odd|strange|anomalous|perverse"
    r"|(?:strains?|def(?:y|ies)) (?:credulity|belief|logic|reason|common sense)) to"
    r"|(?:refrain|shrink)(?:s|ed)? from)"
)
_AVOWS = verbs("say hold conclude find believe think suggest imagine suppose infer accept argue contend maintain")
_IDEAS = rf"(?:{IDEA}|\b(?:claims?|view|conclusion|rule|holding|finding|testimony|story|account)\b)"
_TOLD = one_of(
    "held found said wrote thought concluded ruled determined decided declared observed explained noted stated "
    "reasoned believed suggested "
    "claimed asserted maintained says responds replies suggests believes"
)
_WRONGLY = one_of(
    "erred errs error erroneous(?:ly)? wrong(?:ly)? mistaken(?:ly)? mistake(?=_to) incorrect(?:ly)? false(?:ly)? "
    "untrue fallacy absurd implausible inconceivable myth misconception illogical preposterous"
)
_FORBIDS = (
    f"(?:{verbs('forbid prohibit bar preclude foreclose prevent enjoin restrain proscribe outlaw disallow')}"
    f"|{one_of('forbade forbidden unlawful illegal')})"
)
_AVERSE = verbs(
    "reject deny decline refuse fail lack disclaim disavow doubt avoid caution warn exclude exempt ban proscribe "
    "eliminate negate overrule abrogate disapprove dispute discourage criticize condemn refrain cease stop omit ignore "
    "excuse relieve disfavor eschew restrict outlaw criminalize punish violate abandon deprive defeat resist"
)
_WANTING = one_of(
    "rather_than instead_of as_opposed_to far_from short_of free_(?:of|from) absent absence against beyond outside "
    "inadequate improper(?:ly)? impermissibl[ey] inappropriate impossible irrelevant immaterial unnecessary "
    "unreasonable unconstitutional unwilling(?:ness)? reluctan(?:t|ce) loath immune immunity devoid few little rare "
    "lack refusal denial rejection prohibitions? inability crime offense violation abuse unlike contrary too more_than "
    "mistake regardless irrespective unpersuaded unconvinced silent non unsupported ineligible incapable difficult"
)
ADVERSE = (
    f"(?:{verbs('hesitate doubt abuse fail refuse err escape avoid resist quarrel overstate shrink refrain')}"
    f"|{one_of('too_much novel new radical remarkable controversial further farther leap premature')}(?= to )"
    f"|{_DISCREDITS}"
    f"|{one_of('trouble difficulty? hard hesitation exaggeration overstatement stretch first alone far wrong')}"
    f"|{one_of('(?:un|im|in|ir)(?:reasonable|fair|proper|appropriate|rational|usual|common) error')})"
)
"""A denial of one of these is an assertion: "We have no trouble concluding that"."""
_LITIGANT = one_of(
    "plaintiffs? defendants? appell(?:ant|ee)s? petitioners? respondents? government prosecution prosecutor movants? "
    "amic(?:us|i) counsel dissent dissenters"
)
_ADVERBS = r"(?: (?:also|further|first|next|now|then|thus|still|has|have|had|instead|nevertheless|nonetheless|\w+ly))*"
_NOT_A_SUBJECT = one_of(
    "we i to must may might can could would should shall will not never who which that and or a an the any no of his "
    "her its their such this these those is are was were be been"
)
_SPEAKER = rf"(?P<who>(?!{_NOT_A_SUBJECT})(?<![\w'.-])[\w.-]++)(?:,[^,]{{1,40}},)?{_ADVERBS}"
_WITHIN = _SAME_CLAUSE + "{0,7}?"
_THAT = rf"{_SAME_CLAUSE}{{0,4}}?,? that\b"
_SCANT = r"\b(?:little|scant|far from|short of|devoid of|absence of|lacks?|lacked|lack of|absent)\b"

OPERATORS = (
    Operator(
        Stance.UNDECIDED, Takes.CLAUSE, "whether| if", rf"{NEGATION}{_WITHIN} {_SETTLES}{_WITHIN} (?:whether|if)\b"
    ),
    Operator(Stance.UNDECIDED, Takes.CLAUSE, "whether", rf"\b(?:leaves?|left|leaving|reserv\w+)\b{_WITHIN} whether\b"),
    Operator(
        Stance.UNDECIDED,
        Takes.CLAUSE,
        "assum|suppos",
        r"\bassum\w+,? (?:(?:but )?without (?:so )?\w+ing|arguendo|but do not decide|for [\w' ]{3,40}?(?=,| that))"
        r",?(?: that\b)?|\b(?:assuming|we (?:will |may |shall )?assume(?!,? (?:with|argu|but|for))"
        r"|suppos(?:e|ing))\b(?: that\b)?",
    ),
    Operator(
        Stance.UNDECIDED,
        Takes.CLAUSE,
        "grant|accept|conced|sake|arguendo",
        r"(?:\b(?:even (?:grant|accept|conced)ing|arguendo|for (?:the sake of argument|argument's sake)),?) that\b",
    ),
    Operator(
        Stance.UNDECIDED,
        Takes.CLAUSE,
        "(?:if|were|had) (?:we|it) ",
        r"(?:\beven if (?:we|it)|\bif (?:we|it) (?:were|had)|(?:^|(?<=[;:] )|(?<=^but )|(?<=^even ))(?:were|had)"
        r" (?:we|it)) [\w ]{3,30}? that\b",
    ),
    Operator(
        Stance.UNDECIDED,
        Takes.CLAUSE,
        "arguable|conceivable|imagine|one (?:m|c)|tempt",
        r"(?:\btempt(?:ing|ed) to \w+|\bit is (?:at (?:least|most|best) )?(?:arguable|conceivable)"
        r"|(?:^|\blet us )imagine|\bone (?:might|could) (?:\w+ )?(?:think|suppose|imagine|argue|object))(?: that\b)",
    ),
    # A condition that is stated by inversion is contrary to fact: "Had the driver looked".
    Operator(
        Stance.UNDECIDED,
        Takes.CLAUSE,
        "had |were ",
        r"(?:^|(?<=[;:] )|(?<=^but )|(?<=^even ))(?:had|were)(?= )",
    ),
    Operator(
        Stance.DENIED,
        Takes.CLAUSE,
        f"(?:{_NEGATIVE_CUE}|little|scant|short|devoid|absen|lack).* that",
        rf"(?!no,)(?:{NEGATION}|{_SCANT}){_WITHIN} {_ASSERTS}{_THAT}",
    ),
    Operator(
        Stance.DENIED,
        Takes.CLAUSE,
        "mean|say|think|believe|suggest|remember|recall|testif|convinced|persuaded"
        "|(?:conclude|indication|showing|sign) $",
        rf"{NEGATION}(?: \w+){{0,3}}? (?:means?|say|think|believe|suggest|testify"
        r"|(?:convinced|persuaded)(?! (?:by|of|to|that)\b)|(?:conclude|indication|suggestion|showing|sign)(?= $)"
        r"|(?:remember|recall)(?:(?: \w+){0,2} (?:saying|telling \w+|mentioning))?)\b",
    ),
    Operator(
        Stance.DENIED,
        Takes.PREDICATE,
        "(?:constru|deem|interpret|read|understo|intend).* (?:to|as) ",
        r"\b(?:nothing|no provision|not)\b[^;]{0,120}? (?:construed|deemed|interpreted|read|understood|intended)"
        r" (?:to|as)\b",
    ),
    Operator(
        Stance.DENIED,
        Takes.CLAUSE,
        "not a|not one|we doubt|be that",
        r"\b(?:can ?not|can't|could not) be that\b|"
        r"\bnot (?:(?:an? (?:case|situation|instance)|one) (?:in which|where)|as though)\b|\bwe doubt\b(?! that)",
    ),
    Operator(
        Stance.DENIED,
        Takes.CLAUSE,
        "(?:reject|dis[abp]|repudiat|refut|doubt|den[iy]|un(?:pers|con|cle|cer|lik|su)|eptic|dubi|[nt]able|improb)"
        ".* that",
        rf"{_REJECTS}(?:{_WITHIN} {_IDEAS}| at (?:best|most)| indeed| to (?:us|me))? that\b",
    ),
    Operator(
        Stance.DENIED,
        Takes.CLAUSE,
        "(?:dis[mcp]|beli[e][sd ]|rebu|debunk|contrad|under[cm]).* that",
        rf"{_DISCREDITS} (?:the|any|\w+'s?) (?:{IDEA}|claim) that\b",
    ),
    Operator(
        Stance.DENIED,
        Takes.CLAUSE,
        "(?:hesita|hard to|difficult|imposs|premat|fancif|stretch|too |stra[in]|def[yi]|refrain|shrink|odd|anomal"
        "|perve).* that",
        rf"{_BALKS} {_AVOWS} that\b",
    ),
    Operator(
        Stance.DENIED,
        Takes.CLAUSE,
        "err|wrong|mistak|inco|fal|untrue|absurd|implaus|myth|misconc|illog|prepos",
        rf"{_WRONGLY}(?:(?: (?:in|to|by|when it))? (?:{RULES}|{SAYS}|(?:assum|suppos|infer|testif)\w*)"
        r"(?: that\b|(?= $))| that\b)",
    ),
    Operator(
        Stance.DENIED,
        Takes.PREDICATE,
        f"{_NEGATIVE_CUE}|anything",
        rf"{NEGATION}|\b(?:non|un)-(?= ?$)|\b(?:far from|anything but)\b",
    ),
    Operator(
        Stance.DENIED,
        Takes.PREDICATE,
        "(?:lack|little|scant|few|[det] from|[det] of).{0,8}$",
        rf"(?<!\ba ){SHORT_OF}(?= (?:the |any )?$)",
    ),
    Operator(Stance.DENIED, Takes.ACT, "forb|pro[hs]|pre[cv]|bar|forec|unlaw|illeg|enjoi|restra|disal", _FORBIDS),
    Operator(Stance.DENIED, Takes.PREDICATE, "(?:than|d of|d to) $", rf"{CONTRASTS}(?= $)"),
    Operator(
        Stance.SUPPOSED, Takes.CLAUSE, "(?:enough|suffic).* that", r"\b(?:not (?:enough|suffic\w+)|insufficient) that\b"
    ),
    # What would follow from a view that the writer does not hold.
    Operator(
        Stance.SUPPOSED,
        Takes.CLAUSE,
        "otherwise,|logic|reasoning,|reading,|theory,|approach,|view,",
        r"(?:(?:^|(?<=[;:] ))otherwise|\b(?:were (?:it|the \w+)|to hold) otherwise"
        r"|\b(?:under|on|by) (?:that|such an?|a contrary) (?:logic|reasoning|reading|theory|approach|view)),",
    ),
    Operator(Stance.SUPPOSED, Takes.CLAUSE, "whether|if|unless", one_of("whether if unless")),
    Operator(Stance.CONTENDED, Takes.CLAUSE, "according", r"\baccording to (?P<who>[^,]{2,40}),"),
    Operator(
        Stance.CONTENDED,
        Takes.CLAUSE,
        "view|telling|theory",
        r"\b(?:in|on|under) (?P<who>(?:[\w.]+ ){0,2}\w+'s?|his|her|its|their) (?:view|telling|theory),",
    ),
    Operator(
        Stance.CONTENDED,
        Takes.CLAUSE,
        " it,",
        r"\b(?:as|to hear) (?P<who>(?:[\w.]+ ){1,3})(?:sees?|would have|tells?) it,",
    ),
    Operator(
        Stance.CONTENDED, Takes.CLAUSE, CONTENDS, rf"{_SPEAKER} {CONTENDS}(?:(?:,[^,]{{1,40}},|{_WITHIN}) that\b)?"
    ),
    Operator(
        Stance.CONTENDED,
        Takes.CLAUSE,
        _LITIGANT,
        rf"(?P<who>{_LITIGANT}){_ADVERBS} (?:{SAYS}|(?:would \w+|takes? the view)(?= that))"
        r"(?:(?: (?:at|in|on) (?:\w+ )?(?:argument|briefs?|reply|appeal))? that\b)?",
    ),
    Operator(
        Stance.CONTENDED,
        Takes.CLAUSE,
        "'.* that",
        rf"(?P<who>\b\w+'s?)(?: \w+){{0,2}} (?:{IDEA}|submission|objection|defense|view|response|answer"
        r"|point|claim)"
        r"(?:(?: \w+){0,2}? (?:is|was)|(?<=argument)|(?<=contention)|(?<=assertion)) that\b",
    ),
    Operator(
        Stance.CONTENDED,
        Takes.CLAUSE,
        " us |would have",
        r"(?P<who>\b\w+) (?:would have (?:us|this court)|(?:asks?|urges?|invites?) us to) \w+(?: that\b)?",
    ),
    Operator(
        Stance.CONTENDED,
        Takes.CLAUSE,
        "position|tells us|it is",
        r"(?P<who>\b\w+) (?:(?:takes?|took) the position|tells us|(?<=it )is (?:argued"
        r"|contended|urged|suggested)) that\b",
    ),
    Operator(
        Stance.RECOUNTED,
        Takes.CLAUSE,
        "rule was|'s (?:hol|rul|sta|con)|the view|the opinion|assumed|opined|instructed",
        r"(?:\brule was|'s (?:holding|rule|statement|conclusion)|\b(?:took|(?:was|were) of) the (?:view|opinion)"
        r"|\bassumed|\bopined|\binstructed the jury) that\b",
    ),
    Operator(Stance.RECOUNTED, Takes.CLAUSE, "", rf"{_TOLD}(?: that\b|(?=[,:]? $))"),
    Operator(Stance.DENIED, Takes.ACT, "", f"{_AVERSE}|{_WANTING}|{_WRONGLY}|{_REJECTS}", faint=True),
    Operator(
        Stance.SUPPOSED,
        Takes.CLAUSE,
        "",
        one_of(
            "when where whenever until once (?:as|pre)sum(?:e|es|ed|ing|ption) question issue open hypothetical(?:ly)?"
        )
        + rf"|\b(?:must|to|burden of) {verbs('show prove establish demonstrate allege plead find')}"
        + r"|\b(?:would|might|could) [^,;]{1,60} (?:had|were)\b|\bwould (?:turn|make|transform|convert|render)\b"
        + r"|\bwho(?:ever)?(?: does| would)?(?= $)"
        + r"|\b(?:requires?|required|requiring) (?:proof|evidence|a showing)\b",
        faint=True,
    ),
    Operator(
        Stance.CONTENDED,
        Takes.CLAUSE,
        "",
        rf"(?<!the )(?<!this ){CONTENDS}|{IDEA}|\b(?:alleged|supposed|purported)(?:ly)?\b|\bclaims? that\b",
        faint=True,
    ),
)
"""Of two operators that begin at one word, the earlier in this table is the one meant."""

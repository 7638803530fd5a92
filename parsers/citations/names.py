"""Case names: reading one from the words before a citation, and telling whether two are the same case's."""

import re
from functools import lru_cache

from engine.words import ABBREVIATIONS

SIGNAL = re.compile(
    r"(?:\b(?:but )?(?:see,? also|see generally|see|cf\.?|accord|compare|contra)(?:,? e\. ?g\.)?|\be\. ?g\.)[,:]? $",
    re.I,
)
_VERSUS = re.compile(r"\s+vs?\.?\s+", re.I)
_JOINERS = frozenset("v v. vs. of the and & for de del la van von ex rel. re et al. to on d/b/a".split())
_OPENERS = """see cf but accord compare contra also generally e.g in under as and or because while although when since
like unlike both thus however here moreover indeed the that this with per quoting citing following after before id
ibid first second third finally similarly likewise further furthermore accordingly therefore yet so if by from applying
nor neither even then now again instead rather consider"""
_NOT_NAMES = frozenset(_OPENERS.split())
_SUFFIX = re.compile(
    r"(?:Inc|LLC|L\.L\.C|L\.?L?\.?P|Ltd|Co|Corp|N\.A|S\.A|P\.[AC]|PLC|PLLC|Jr|Sr|et|LLLP|GmbH)\b", re.I
)
_UNTELLING = """v vs of the and for in re ex rel et al ux inc llc llp lp ltd co corp corporation company incorporated
petitioner petitioners respondent respondents plaintiff plaintiffs defendant defendants appellant appellants appellee
appellees cross matter a an no na sa"""
_NOISE = frozenset(_UNTELLING.split())
_COMMON = frozenset("united states state people commonwealth us usa america city county board department dept".split())


def before(text: str, end: int, *, caption: bool) -> int:
    """Where the case name that ends at an offset begins; `end` itself if there is none.

    A short form's name is a few capitalised words. A caption may also hold commas and small words.
    """
    floor = max(0, end - 220)
    tokens = list(re.finditer(r"\S+", text[floor:end]))
    start, versus = end, False
    following = ""
    for token in reversed(tokens):
        opened = token[0][0] in "(["
        word = token[0].lstrip("([")
        bare = word.rstrip(".,").lower()
        if not word or (word[-1] in ';:”"?!' or (word[-1] == ")" and not opened)):
            break
        if word.endswith(",") and following and not (_SUFFIX.match(following) or (caption and not versus)):
            if not (caption and re.search(r"^\S+(?: &|,)", text[start:end])):
                break
        if word.endswith(".") and following and not _abbreviated(word, following):
            break
        if word in _JOINERS or (caption and not versus and word.islower() and word in ("in", "at", "by", "a")):
            if versus and word in ("v.", "v"):
                break
            versus = versus or word in ("v.", "v", "vs.")
        elif bare in _NOT_NAMES and not (bare == "in" and following == "re") and not _begins_name(word, following):
            break
        elif (
            word[0].isupper()
            or (word[0].isdigit() and (caption and not word.rstrip(".,").isdigit()))
            or _SUFFIX.match(word)
        ):
            start = floor + token.end() - len(word)
        elif (
            word[0].isalpha()
            and word[1:] != word[1:].lower()
            or (caption and not versus and word[0].isalnum() and word.isdigit())
        ):
            start = floor + token.end() - len(word)  # eBay, al-Kidd, Local 28
        else:
            break
        following = word
        if opened and not word.rstrip(",").endswith(")"):
            break
    if caption and not versus and not re.match(r"In re|Ex parte|Matter of", text[start:end]):
        return before(text, end, caption=False)
    return start


def _begins_name(word: str, following: str) -> bool:
    """`First Nat'l Bank`, but not `First, Smith`."""
    return word in ("First", "Second", "Third") and following[:1].isupper()


def _abbreviated(word: str, following: str) -> bool:
    """Whether a full stop belongs to the word rather than ending a sentence."""
    stem = word.rstrip(".")
    if word in _JOINERS or following in ("v.", "v", "&", "of") or "." in stem or "’" in stem or "'" in stem:
        return True
    return (
        stem[:1].isupper()
        and stem.lower() not in ("id", "ibid")
        and (stem.lower() in ABBREVIATIONS or len(stem) <= 2 or _listed(word))
    )


def _listed(word: str) -> bool:
    from reporters_db import CASE_NAME_ABBREVIATIONS, STATE_ABBREVIATIONS

    singular = word.removesuffix("s.") + "." if word.endswith("s.") else word
    if any(form in CASE_NAME_ABBREVIATIONS or form in STATE_ABBREVIATIONS for form in (word, singular)):
        return True
    return len(word) <= 6 and word not in ("Court.", "Act.", "Rule.", "State.", "Code.", "Board.")


@lru_cache(maxsize=1 << 14)
def _telling(name: str) -> tuple[str, ...]:
    found = re.findall(r"[^\W_]+", re.sub(r"['’]|(?<=\b\w)\. ?(?=\w\.)", "", name).lower())
    return tuple(word for word in found if word not in _NOISE)


def abbreviates(short: str, long: str) -> bool:
    """`constr` for "construction", `assn` for "association"."""
    if short == long:
        return True
    letters = iter(long)
    return 1 < len(short) < len(long) and short[0] == long[0] and all(letter in letters for letter in short)


def _party_in(party: str, caption: str) -> bool:
    words, others = _telling(party), _telling(caption)
    rare = [word for word in words if word not in _COMMON and len(word) > 1] or words
    shortened = {re.sub(r"\W", "", word).lower() for word in re.findall(r"\w+(?:\.|['’]\w+)", f"{party} {caption}")}
    initials, own_initials = "".join(word[0] for word in others), "".join(word[0] for word in words)

    def present(word: str) -> bool:
        if word in others or (len(word) > 1 and word in initials and word.upper() in party.replace(".", "")):
            return True
        pairs = [pair for other in others for pair in ((word, other), (other, word))]
        return any(short in shortened and abbreviates(short, long) for short, long in pairs)

    if len(own_initials) > 1 and own_initials in others:
        return True
    return bool(rare) and 2 * sum(map(present, rare)) >= len(rare) + (not present(rare[0]) and not present(rare[-1]))


@lru_cache(maxsize=1 << 16)
def agree(name: str, caption: str) -> bool:
    """Whether a name in a brief can be that of the case with this caption. Each party must be in it."""
    return all(_party_in(party, caption) for party in _VERSUS.split(name, maxsplit=1))


def tells_apart(name: str) -> bool:
    """Whether a name has any word that could pick out one case, as "United States" cannot."""
    return any(word not in _COMMON for word in _telling(name))


def shares_a_party(name: str, caption: str) -> bool:
    """The weaker test for a case that its citation already identifies: captions are shortened in many ways."""
    parties = [party for party in _VERSUS.split(name, maxsplit=1) if tells_apart(party)]
    return not parties or any(_party_in(party, caption) for party in parties)

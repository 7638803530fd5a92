"""Recognises the things that a quotation may pass over in silence: citations and note marks."""

import re
from collections.abc import Iterator, Sequence

from engine.text.words import ABBREVIATIONS, MASK, Word

_CORE = re.compile(
    r"""\d+\s+(?!(?:[A-Z][a-z]+\s+){2,5}\d)(?:[A-Z][A-Za-z']*+\.?\s*|\d(?:d|th|st)\s*){1,5},?\s*(?:at\s+)?(?:\d|_)
      | \d+\s+(?:[A-Z][A-Za-z]*\.\s*){1,5}§+\s*\d
      | \b(?:[Ii]d|[Ii]bid|supra|infra)\b | \b(?:[Aa]nte|[Pp]ost),\s+at\b | \bBrief\s+for\b
      | (?P<name>[§¶]+\s*\d | \b(?:App|Tr|Record|R|Ex|Dkt|ECF|Doc|Rule|Art|Amdt)\b\.?\s[^()]{0,30}?\d)
      | \d{4}-[A-Za-z]+-\d | \(\d{4}\)""",
    re.X,
)
"""The part of a citation that points somewhere. A `name` such as "Rule 60" is as often a noun in the sentence."""
_SIGNAL = re.compile(r"(?:see|cf|accord|compare|but\s+(?:see|cf)|e\.\s?g|citing|quoting)\b", re.I)
_CASE_NAME = re.compile(r"\sv\.?\s|\b(?:In\s+re|Ex\s+parte|Matter\s+of)\b")
_SHORT_NAME = re.compile(r"(?:(?!and\b|or\b)[^\s\d,]+\s+)*(?:[^\s\d]+,\s*|[^\s\d]+\.\s*)?[\s(]*")
_SERIES = re.compile(r"\)?(?:,\s+[^,.;:]{1,40}){0,3}?,?\s+(?:and|or)\s")
_YEAR_AND_COMMA = re.compile(r"\d{4}\),$")
_SENTENCE_ENDED = re.compile(r"[.?!”’\"]")
_CONNECTIVES = """v vs see also generally compare with accord cf but e g at and of the for in re ex rel et al de on
to as a n nn p pp slip op id ibid supra infra ante post note notes d th st nd rd seq cert denied granted affd revd
sub nom other grounds by part overruled abrogated vacated quoting citing cl ch ed vol pt para subd fn &"""
_CONNECTIVE = frozenset(_CONNECTIVES.split())
_CLOSERS = frozenset({"id", "ibid", "supra", "infra", "seq"})
_OPENS = re.compile(r"[.,;:?!(”’\"'—]")
_CLOSES = re.compile(rf"[.,;)\]]|[\s{MASK}]*$")
_NOTE_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,2})?")
"""A treatise numbers the notes that it adds between two others as `150.14`."""
_LONGEST = 160
"""Words in a string of citations with their parentheticals."""


def citation_ends(text: str, words: Sequence[Word], first: int) -> Iterator[int]:
    """Yields each index up to which the words from `first` are citations and nothing else.

    Outside parentheses a citation has only names, numbers and a few connectives, so prose never qualifies,
    and each of its sentences must point somewhere, so that "In 1995" is not swept up after one.
    """
    lead = text[words[first - 1].end : words[first].start] if first else "."
    amid_initials = first and len(words[first - 1].key) == len(words[first].key) == 1 and lead.strip() == "."
    if not _OPENS.search(lead) or (amid_initials and words[first].key.isalpha()):
        return
    depth = int("(" in lead)
    wrapped = bool(depth)  # the whole citation stands in parentheses, so these excuse nothing
    start = sentence = words[first].start - len(lead) + len(lead.rstrip("§¶ \n"))
    for at in range(first, min(len(words), first + _LONGEST)):
        word = words[at]
        glued = text[word.start - 1].isdigit() or text[word.start - 1] == "("
        if depth <= wrapped and not (glued or word.key in _CONNECTIVE or not text[word.start].islower()):
            return
        following = words[at + 1].start if at + 1 < len(words) else word.end + 3
        gap = text[word.end : following]
        depth += gap.count("(") - gap.count(")")
        wrapped = wrapped and depth > 0
        if depth < 0:
            return
        numbered = word.key[0].isdigit() or glued or word.key in _CLOSERS or ")" in gap
        if depth == 0 and numbered and _CLOSES.search(gap):
            cited = _CORE.search(text[sentence:following].replace(MASK, " "))
            if cited and (sentence > start or _set_off(text, lead, start, word.end, cited)):
                yield at + 1
            if "." in gap and at + 1 < len(words) and text[following].isupper() and word.key not in ("d", "th"):
                if not cited:
                    return
                sentence = following


def _set_off(text: str, lead: str, start: int, end: int, core: re.Match[str]) -> bool:
    """Tells whether words that look like a citation stand apart from their sentence, and are not items in a list."""
    opening = core.string[: core.start()].strip()
    after_a_case = _YEAR_AND_COMMA.search(text, max(0, start - len("2000),")), start)
    if after_a_case and opening[:1].isupper() and not _SIGNAL.match(opening) and _SERIES.match(text, end):
        return False
    if _SENTENCE_ENDED.search(lead) or _SIGNAL.match(opening) or _CASE_NAME.search(opening):
        return True
    last = re.search(r"(\w{4,})\.$", opening)
    sentence_ended = last is not None and last[1].lower() not in ABBREVIATIONS and core[0][0].isalpha()
    if sentence_ended or not _SHORT_NAME.fullmatch(opening):
        return False
    if "(" in lead:
        return True
    after_number = text[start - len(lead.rstrip("§¶ \n")) - 1].isdigit()
    listed = bool(_SERIES.match(text, end)) or bool(re.search(r"\s(?:and|or)\s", core.string[core.end() :]))
    return not ((listed and after_number) or (core["name"] and (listed or after_number)))


def is_note_mark(text: str, words: Sequence[Word], at: int) -> bool:
    """Tells whether a number is fused to the word or stop before it, as in `trust.1`, where no number belongs."""
    word = words[at]
    if at == 0 or not _NOTE_NUMBER.fullmatch(word.key):
        return False
    before = words[at - 1]
    gap = text[before.end : word.start]
    if not gap:
        return len(before.key) > 1 and text[before.end - 2 : before.end].islower()
    if not re.fullmatch(r"[.,;:?!)\]]*(?: ?[”’\"'])*[.,;:]?", gap):
        return False
    return len(gap) > 1 or (before.key.isalpha() and len(before.key) > 1 and before.key not in ABBREVIATIONS)

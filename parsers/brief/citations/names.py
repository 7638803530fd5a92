"""Reads a case's name from the words before its citation."""

import re
from collections.abc import Callable, Iterator

from engine.model.values import Span
from engine.text.case_names import abbreviates, agree, is_caption, shares_a_party, tells_apart
from engine.text.words import ABBREVIATIONS
from parsers.authorities import tables
from parsers.authorities.labels import built_in
from parsers.authorities.patterns import Deferred
from parsers.authorities.prose import OPENERS, SIGNAL, ends_sentence, stands_alone

__all__ = ["SIGNAL", "abbreviates", "agree", "before", "captions", "ending_at", "shares_a_party", "tells_apart"]

_VERSUS = frozenset({"v", "v.", "vs.", "vs", "V."})
_SMALL = (
    "of the and & for de del des du la le van von der den di da y ex rel. rel re parte et al. to on d/b/a a/k/a f/k/a"
)
_JOINERS = frozenset(_SMALL.split())
_LATER_JOINERS = frozenset({"in", "at", "by", "a", "an", "as", "with", "against", "In", "A", "The"})
"""A name may hold these small words, but far more often they lead up to one."""
_ENTITY = (
    r"Inc|LLC|L\. ?L\. ?[CP]|L\.? ?P|LLP|Ltd|Co|Corp|[NS]\. ?[AV]|P\. ?[AC]|U\. ?S\. ?A|PLC|P\.L\.C|PLLC|LLLP|GmbH|AG"
    r"|S\. ?L|B\. ?V|K\. ?K|S\.p\.A|S\.r\.l|S\.A\.S|Pty|FSB|F\.S\.B|M\.D|D\.D\.S"
)
_SUFFIX = re.compile(rf"(?:{_ENTITY}|Jr|Sr|et|ex)\b", re.I)
_ENDS_A_NAME = frozenset({"Inc.", "Corp.", "Co.", "LLC.", "Ltd."})
_WHOLE_WORDS = frozenset({"Court.", "Act.", "Rule.", "State.", "Code.", "Board.", "Id.", "Ibid.", "II.", "IV.", "VI."})
_ALSO_KNOWN_AS = re.compile(r" \((?:(?:In re|Matter of|Estate of) [^()]{1,80}|[“\"]?[A-Z][A-Za-z'’. ]{1,30}[”\"]?)\)$")
_IN_THE_MATTER = re.compile(r"In the (?:Matter|Interest) of ")
_MATTER_WITH_AN_ASIDE = Deferred(
    r"In re(?: [A-Z][\w'’.-]*){1,4} [(“][A-Z][A-Za-z ,&-]{1,60}[)”](?: (?:[A-Z][\w'’.,]*|&)){1,8}$"
)
"""A case about a product may name it in the middle: `In re Calmex (Ames Chloride) Prods. Liab. Litig.`."""
_LONGEST_NAME = 220
_BLANKED_ALIAS = re.compile(r" \([“\"][^()]*\)$")
_FUSED = re.compile(r".*\)\((?=\w)|.*(?:[”\";—\]]|\),)(?=[A-Z])|.*[a-z]{3}[.,](?!(?:Net|Com|Org)\b)(?=[A-Z])")
"""This is the end of what came before, where no space parts it from a name."""
_A_DATE = re.compile(r"\d{4}[)\]],?$")
_SUBSECTION = re.compile(r"\d+\(\w\)$")
_TO_ITS_END = Deferred(
    r"(?:\([^()]{0,300}\)|[^a-z();]|\B[a-z]| at | n(?=\.)){1,120}?(?:(?<=[\d)])[.;)](?!\w)| ?\.{3}|$)"
)
"""This is the rest of a citation that no words of a sentence follow."""
_IN_A_CASE = frozenset({"Docket", "Note", "Comment", "Argument", "Cert.", "Certiorari", "Curiae"})
"""Before a comma and a case's name, these words end the title of something else."""
_HEART = re.compile(r"(?= v|In|Ex)(?: vs?\.? (?=[A-Z\d$])|\b(?:In re|Ex parte) (?=[A-Z]))")


def ending_at(text: str, end: int) -> tuple[int, str]:
    """Returns where the name before a comma or space starts, and the name. With no name, it starts at the offset."""
    last = len(text[max(0, end - 4) : end].rstrip(", ")) + max(0, end - 4)
    start = before(text, last, caption=True) if last < end else last
    if text.endswith(", ", 0, start) and _HEART.search(text, start, last) and _TO_ITS_END.match(text, last):
        start = _past_a_comma(text, start)
    name = _BLANKED_ALIAS.sub("", text[start:last])
    # With no comma after it, a word that ends its sentence is no name: "… in Texas. 90 F.3d at 7".
    if "," not in text[last:end] and not is_caption(name) and ends_sentence(name.rpartition(" ")[2]):
        return end, ""
    return (start, name) if name and not re.fullmatch(rf"(?:{_ENTITY})\.?", name) else (end, "")


def _past_a_comma(text: str, start: int) -> int:
    """Returns where a first party with a comma in its name begins, as `Town of Quill, Ohio` does.

    Where a citation stands by itself, all the capitalised words before it are its name, unless they name a paper.
    """
    first = before(text, start - len(", "), caption=False)
    words = text[first : start - len(", ")].split()
    if not words or not stands_alone(text, first) or _HEART.search(text, first, start):
        return start
    paper = any(built_in().title_of(word) or word in _IN_A_CASE for word in words)
    adverb = len(words) == 1 and words[0].endswith("ly")
    # Two plain words before a person's name are likelier a title than the start of that name.
    rest = _HEART.split(text[start : start + _LONGEST_NAME])[0]
    surname = rest.isalpha() and rest.istitle() and rest not in tables.states().values()
    title = surname and len(words) > 1 and all(word.isalpha() and word.istitle() for word in words)
    return start if paper or adverb or title or any(map(str.isdigit, words[-1])) else first


def captions(text: str, wanted: Callable[[int], bool] = lambda _: True) -> Iterator[Span]:
    """Yields the whole names of cases in running text, if the offset of their "v." or "In re" is `wanted`."""
    for heart in (each for each in _HEART.finditer(text) if wanted(each.start())):
        end = _party_end(text, heart.end())
        start = before(text, end, caption=True)
        if start <= heart.start() and end > heart.end():
            yield Span(start, end)


def _party_end(text: str, start: int) -> int:
    end, at = start, start
    tokens = text[start : start + _LONGEST_NAME].split(" ")
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        word = re.sub(r"['’]s$", "", token.rstrip(',;:)”"?!')).partition("—")[0]
        if not (word[:1].isupper() or (at == start and word) or word in _JOINERS) or word in ("and", "to", "on"):
            break
        if word not in _JOINERS:
            end = at + len(word) - ends_sentence(word)
        if ends_sentence(word) or (word != token and not (token.endswith(",") and _SUFFIX.match(following))):
            break
        at += len(token) + 1
    return end


def before(text: str, end: int, *, caption: bool) -> int:
    """Returns where the case name that ends at an offset begins; `end` itself if there is none.

    A short form's name is a few capitalised words. A caption may also hold commas and small words.
    """
    floor = max(0, end - _LONGEST_NAME)
    also = _ALSO_KNOWN_AS.search(text, floor, end) if caption and text[end - 1 : end] == ")" else None
    at = also.start() if also else end
    if caption and (matter := _MATTER_WITH_AN_ASIDE.search(text, floor, at) if "In re" in text[floor:at] else None):
        return matter.start()
    tokens = text[floor:at].split(" ")
    start, following, versus = end, "", False
    for index in range(len(tokens) - 1, -1, -1):
        token, stop = tokens[index], at
        at -= len(token) + 1
        if not token:
            continue
        word = (token if token[1:].islower() and ")(" not in token else _FUSED.sub("", token)).lstrip("([")
        # Until the "v." is reached, a caption can be read generously: if none comes, it is read again.
        loose = caption and not versus
        if (
            not word
            or _A_DATE.search(token)
            or word[-1] in ';:”"?!'
            or (word[-1] in ")]" and word == token and not _SUBSECTION.match(word))
        ):
            break
        if following and _ends_before(word, following, text[start:end], caption=caption, loose=loose):
            break
        earlier = tokens[index - 1] if index else ""
        if word in _VERSUS and (word != "V." or (loose and earlier.isupper())):
            if versus or not caption:
                break
            versus = True
        elif (word in ("In", "in") and following in ("re", "Re")) or (word == "Ex" and following.lower() == "parte"):
            start = stop - len(word)
            break
        elif (
            word in _JOINERS
            or word == "#"
            or (word in _LATER_JOINERS and following and (loose or _inside(word, earlier, following)))
        ):
            pass
        elif word.rstrip(".,").lower() in OPENERS and not _is_part_of_a_name(word, earlier, following, loose=loose):
            break
        elif _is_name_word(word, earlier, caption=caption, loose=loose):
            start = stop - len(word)
        else:
            break
        following = word
        if word != token and (_FUSED.match(token) or not word.rstrip(",").endswith(")")):
            break
    if caption and _IN_THE_MATTER.match(text, max(0, start - len("In the "))):
        start = max(0, start - len("In the "))
    if caption and not is_caption(text[start:end]):
        return before(text, end, caption=False)
    return start


def _ends_before(word: str, following: str, name: str, *, caption: bool, loose: bool) -> bool:
    """Returns whether a word's comma or full stop parts it from the name that follows."""
    if word[-1] == ",":
        firm = caption and re.match(r"\S+(?: &|,(?! (?:Inc|LLC|L\.|Ltd|N\.A)))", name)  # Lynch, Pierce, Fenner & Smith
        return not (loose or firm or _SUFFIX.match(name) or following in _VERSUS)
    if word[-1] != ".":
        return False
    if word in _VERSUS or word in _JOINERS or following in (*_VERSUS, "&", "of") or _SUFFIX.match(following):
        return False
    stem = word[:-1]
    if word in _WHOLE_WORDS or (word in _ENDS_A_NAME and not loose and following[0].isupper() and "." not in following):
        return True
    if any(mark in stem for mark in ".’'"):
        return False
    if not stem[:1].isupper():
        return True
    if len(stem) <= 2 or stem.lower() in ABBREVIATIONS or tables.is_abbreviation(word):
        return False
    return not (len(stem) <= 12 and (loose or following.rstrip(",").endswith(".")) and not stem.isupper())


def _inside(word: str, earlier: str, following: str) -> bool:
    """Returns whether a small word is inside a name, as in `Citizens for a Better Environment` or `Ames by Ames`."""
    if word == "by":
        return earlier == following
    if word in ("In", "at"):
        return earlier.istitle() and earlier.isalpha() and earlier.lower() not in OPENERS
    return word in ("a", "an") and earlier == "for"


def _is_part_of_a_name(word: str, earlier: str, following: str, *, loose: bool) -> bool:
    """Returns whether a word that could lead up to a name is in it: `First Nat'l Bank`, `v. Taxation With Honor`."""
    if loose and word.istitle() and word.isalpha() and earlier.istitle() and earlier.isalpha():
        return True
    if word.istitle() and (earlier in _VERSUS or (word, following) == ("Contra", "Costa")):
        return True
    if word in ("So.", "Or."):
        return earlier in _JOINERS | _VERSUS
    return word in ("First", "Second", "Third") and following[:1].isupper()


def _is_name_word(word: str, earlier: str, *, caption: bool, loose: bool) -> bool:
    if word[0].isupper() or _SUFFIX.match(word):
        return True
    if word[0].isalpha():  # eBay, al-Kidd, i4i
        return word[1:] != word[1:].lower() or any(map(str.isdigit, word))
    if not caption or not word.lstrip("$#")[:1].isdigit():
        return False
    # 3M; Local 28; and 44 Liquormart, where the number cannot belong to what comes before.
    year = len(word) == 4 and "1700" < word < "2100"
    opens = (
        word.isdigit()
        and len(word) < 5
        and not year
        and (earlier.lower() in ("", "see", "also", "in") or earlier[-1] in ".;”")
    )
    numbered = earlier in ("No.", "Nos.", "#") or (earlier.istitle() and earlier.isalpha() and len(word) < 5)  # Doe 1
    return loose or opens or (numbered and word[-1].isdigit()) or any(map(str.isalpha, word))

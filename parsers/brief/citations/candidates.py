"""Finds the heart of each citation in a paragraph: enough to know its kind, and where its pin would begin."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from engine.model.identity import Kind
from engine.model.pack import Authority, Form
from engine.model.values import Span
from engine.text.case_names import is_caption
from parsers.authorities import provisions, record, reporters, works
from parsers.authorities.labels import Labels
from parsers.authorities.mention import Mention, Pinning
from parsers.authorities.patterns import Deferred
from parsers.authorities.prose import (
    MONTH,
    POSTAL_ADDRESS,
    SIGNAL,
    ends_sentence,
    opens_paragraph,
    stands_alone,
    title_start,
)
from parsers.brief.citations import cases, names, verbless

_ID = re.compile(
    r"(?=[Ii])"
    r"\b(?:[Ii]bid\b\.?|[Ii]d\.|I[Dd]\.?(?=,? at \*?\d| ¶| §)|id(?=,? at \*?\d| ¶| §)|(?<=[.”] )(?:Id(?=[;),]|$)|ID\.))"
)
_NOUN_ID = re.compile(r"\b(?:user|photo|customer|employee|tax|valid|an|his|her|their|the) $")
_BARE_PAGE = re.compile(r",? \d{1,4}a?(?:(?:[-–]|, )\d{1,4}a?)*(?:[.;)]| [(\[]|,? n\.|$)")
_ANOTHER_PAGE = re.compile(r"\)(?<=\D\))(?:[,;]| and|, and) (?=(?:at )?\d{1,4}a?(?:[-–]\d{1,4}a?)? \([A-Za-z“\"])")
_PAGE_IN_PASSING = Deferred(r"(?<=[a-z] )\((?=at \d[\d, –-]*(?:(?:& )?n\. ?\d+)?\))", "(at ")
_LONE_PARAGRAPH = Deferred(
    r"(?=¶)(?:(?<=[.,?!]” )|(?<=” \()|(?<=[Ss]ee )|(?<=e\.g\., )|(?<=\); )|(?<=[a-z]{5}\. ))"
    r"(?=¶¶? ?\d(?:[\d, –-]|and ){0,60}[.;()])",
    "¶",
)
_SUPRA = Deferred(r",? supra\b(?:,? (?:at )?(?:note|n\.) {0,2}(?P<note>\d+))?", "supra")
_CROSS_REFERENCE = Deferred(
    r"(?=[AaPpSsIin])\b(?:(?:[Aa]nte|[Pp]ost|[Ss]upra|[Ii]nfra),? (?=at \d|pp?\. ?\d)"
    r"|(?:[Ss]upra|[Ii]nfra),? (?:(?:at )?(?:note|n\.) {0,2}(?P<note>\d+)(?![\d–-])|(?:notes|nn\.) \d[\d, –-]*(?<=\d)"
    r"|(?:Parts?|Sections?|Point|§§?) ?[IVX\d][\w.()]*(?<!\.))"
    r"|(?:pp?\. ?\d[\d–-]*|(?:Parts?|[Ss]ections?|Points?|Argument|note|n\.) ?[IVX\d][\w.()–-]*"
    r"(?: and [IVX\d][\w.()]*)?), (?:supra|infra))",
    *(word + after for word in ("nte", "ost") for after in (", ", " at ", " p")),
    "upra",
    "nfra",
)
_OF_THIS_BRIEF = Deferred(
    r"(?:Sections?|Parts?|Points?|Argument|Notes?|Footnotes?) [IVX\d]|[IVX]+(?:\.|$)"
    r"|Statement of (?:the )?(?:Case|Facts)"
)
_NAMED_PIN = re.compile(
    r"(?<=[a-z]),?(?= at (?:\*|pp?\. ?)?\d+[-–\d]*(?:[.,;:)](?!\d)| \(| n\.| (?![ap]\.m|o['’]cl|per)[a-z]))"
)
_ADDRESS = Deferred(r"https?://[^\s)\]>]*[^\s).,;\]>]", "http")
_DATE_OF_A_PAGE = Deferred(r" \([^()]{0,30}\d{4}\), (?:available at )?$")
_IDENTIFIER = Deferred(
    r"""(?x)\b(?:(?:Rev(?:\.|enue)\ (?:Rul(?:\.|ing)|Proc(?:\.|edure))|(?:I\.?R\.?S\.?\ )?(?:Notice|Announcement))
            \ (?:\d\d){1,2}[-–]\d{1,3}\b(?:,\ \d{4}[-–]\d{1,2}\ (?:C\.B|I\.R\.B)\.\ \d+)?
        | (?:Priv(?:\.|ate)\ (?:Ltr\.|Letter)\ Rul(?:\.|ing)|P\.?L\.?R\.?|Tech\.\ Adv\.\ Mem\.|T\.?A\.?M\.?)
            \ \d[\d–-]{5,}
        | B-\d{6}(?:\.\d+)?(?:[,;]\ B-\d{6}(?:\.\d+)?)*(?:\ et\ al\.)?
            (?:,\ [A-Z][a-z]+\.?\ \d{1,2},\ \d{4})?(?:,\ [\d-]{4}\ CPD\ ¶\ ?\d+)?
        | NCT\ ?\d{8}\b | (?:PMID|PubMed\ ID):?\ ?\d{1,9}\b | https?://pubmed\.ncbi\.nlm\.nih\.gov/\d{1,9}/?
        | (?:https?://(?:dx\.)?doi\.org/|(?i:doi):?\ ?)?10\.\d{4,9}/(?:[^\s,()\[\]”"]|\([^\s()]*\))+(?<![.;:]))""",
    "Rev",
    "Notice",
    "Announcement",
    "Priv",
    "PLR",
    "L.R",
    "Tech. Adv",
    "TAM",
    "A.M",
    "B-",
    "NCT",
    "PMID",
    "PubMed",
    "pubmed",
    "10.",
)
_LAST_NUMBER = re.compile(r"\d[a-zA-Z]?(?:\(\w{1,3}\))*(?:(?<=\)), \(\w{1,3}\))*(?=\.?[)\]]|[.;](?: |$)| \(| \[“|$)")
_PIN_AT_THE_END = Deferred(
    r",? (?:(?P<marked>at (?:pp?\. ?|[¶§]+ ?|\*)?|(?i:pp?|pgs?|paras?)\. ?|[¶§]+ ?)\d[\w:.,*&() –-]*|\*?\d{1,4}"
    r"(?:[-–:]\d{1,4})*)$"
)
_NO_SOURCE = Deferred(
    rf"(?:(?i:on|dated?|filed|[a-z]{{3,6}}day)[:,]? )?{MONTH} [\d_]"
    r"|(?:Fig(?:ure)?|Table|Footnotes?|Notes?|Counts?|Claims?|Parts?"
    r"|Points?|Issues?|Step"
    r"|Page|Suite|P\.? ?O\.? Box|Post Office|"
    r"Tel|Phone|Fax|Nos?\.|Emphasis|Grounds?|Questions?)\b|[A-Z]\. "
)
_DESCRIBED_PAPER = Deferred(
    r"(?:” \(?|See )(?!The |This |His |Her )(?P<paper>(?:[A-Z][\w’'-]* ){1,4}"
    r"(?:study|manuscript|report|article|paper|letter|memo|e-?mail|transcript|deposition|declaration|affidavit|brief"
    r"|manual|survey|testimony))(?=,? at \d[\d:, –-]*(?:[.;)](?!\d)|\())",
    " at ",
)
_LABEL_AND_PAGE = Deferred(
    r"(?<=” \()(?P<label>[A-Z][A-Z.]{0,7}\d{0,3}(?: (?:[A-Z][A-Z.]{0,5}|Vol\.)){0,3}),? "
    r"(?=(?:at |pp?\.? )?\d[\d:, –-]{0,30}\.?\))",
    "” (",
)
_END_OF_A_COURT = Deferred(rf"(?<![(\[])(?:[A-Z][\w.]*\.,? )+{MONTH} \d\d?, \d{{4}}[)\]]")
"""This is the rest of a court's name and its date, after a stop that seemed to end a sentence."""
_WORDS_OF_A_LABEL = 3
"""No more words than this before a number are a label, such as that of a part of the brief."""
_RECENTLY = 500
"""Characters within which a party that has been named may be called "they"."""
_AFTER_A_SENTENCE = re.compile(r"(?:[.?!,]?[”\"]|[.?!][)\]]?|\d[)\]]?;|\);) {1,2}[(\[]?$")


def find(text: str, labels: Labels) -> list[Mention]:
    """Returns the mentions in order. Where two overlap, the shape that is listed first here wins."""
    taken = bytearray(len(text) + 1)
    found = []

    def take(*shapes: Iterable[Mention]) -> None:
        for mention in chain(*shapes):
            end = max(mention.end, mention.start + 1)
            if taken.find(1, mention.start, end) < 0:
                taken[mention.start : end] = b"\1" * (end - mention.start)
                found.append(mention)

    take(_ids(text), _addressed(text))
    if re.search(r"\d|supra|infra|Const|___| [ivx]+[.;)]", text):
        sections = list(provisions.find(text))
        cites = list(reporters.find(text))
        named, reported = list(works.named(text)), list(cases.reported(text, cites, labels))
        take(
            _supras(text),
            # An article's title may hold a section or a case's name.
            (each for each in named if works.by_a_person(each.authority) and not _is_reported(text, each)),
            (each for each in reported if is_caption(each.authority.name)),
            (each for each in sections if each.authority.provision and each.authority.provision.jurisdiction),
            reported,
            named,
        )
        described = list(works.described(text, lambda at: bool(taken[at])))
        take(
            # "LaFave, Criminal Law § 5.2 (3d ed. 2018)" is a book, though its title could be a code's.
            (each for each in described if each.authority.year and each.authority.work and each.authority.work.author),
            (each for each in sections if _names_a_code(each, labels)),
            record.parts_of_papers(text, labels),
            cases.unreported(text, labels),
            record.find(text, labels),
            cases.in_unlisted_reporters(text, cites),
            _cross_references(text),
            _pages_of_a_paper(text, labels),
            described,
        )
        take(_described_papers(text), _any_reference(text, taken), verbless.references(text, labels, taken))
        take(sections, _named_pins(text))
        take(_labelled_pages(text), _lone_paragraphs(text))
    else:
        take(verbless.references(text, labels, taken))
    take(_addresses(text))
    return sorted(found, key=lambda mention: mention.start)


def _addresses(text: str) -> Iterator[Mention]:
    """Yields each web address, with its page's title where a date between them shows that they make a citation."""
    for match in _ADDRESS.finditer(text):
        page = Authority(Kind.OTHER, match[0])
        if dated := _DATE_OF_A_PAGE.search(text, max(0, match.start() - 50), match.start()):
            start = title_start(text, dated.start(), any_words=True)
            if start < dated.start() and stands_alone(text, start):
                yield Mention(start, match.end(), page, title=Span(start, dated.start()))
        yield Mention(*match.span(), page)


def _is_reported(text: str, mention: Mention) -> bool:
    """Returns whether a supposed article holds a reporter citation, and so is a case with a comma in its name."""
    return any(found.known for found in reporters.find(text[mention.start : mention.end]))


def _pages_of_a_paper(text: str, labels: Labels) -> Iterator[Mention]:
    """Yields the page in "Respondent argues (at 12) that", whose paper the sentence names."""
    for match in _PAGE_IN_PASSING.finditer(text):
        *earlier, sentence = re.split(r"[.;]”? (?=[A-Z])", text[max(0, match.start() - _RECENTLY) : match.start()])
        # "They" are the party with which a clause last began.
        subjects = reversed(earlier) if re.match(r"(?:They|He|She|It) ", sentence) else ()
        parties = (
            record.in_passing(" ".join(re.findall(r"(?:^|, )(?:[Tt]he )?\w+", each)), labels) for each in subjects
        )
        paper = record.in_passing(sentence[-100:], labels) or next(filter(None, parties), Authority(Kind.OTHER))
        form = Form.FULL if paper.filing else Form.SUPRA
        yield Mention(match.end(), match.end(), paper, Pinning.PAGES, form, partial=True)


def _names_a_code(mention: Mention, labels: Labels) -> bool:
    """Returns whether a section has a code, which a paper in the record is not: `SAC § 4`."""
    first = mention.authority.name.partition(" ")[0]
    return (mention.form is Form.FULL or first in ("Code", "Act")) and not labels.title_of(first)


def _addressed(text: str) -> Iterator[Mention]:
    """Yields rulings, decisions, articles and trials that have a number of their own."""
    for match in _IDENTIFIER.finditer(text):
        pinning = Pinning.PAGES if "B. " in match[0] else Pinning.MARKED
        yield Mention(*match.span(), Authority(Kind.OTHER, match[0]), pinning)


def _ids(text: str) -> Iterator[Mention]:
    for match in _ID.finditer(text):
        if not _NOUN_ID.search(text, max(0, match.start() - 10), match.start()):
            pinning = Pinning.PAGES if _BARE_PAGE.match(text, match.end()) else Pinning.MARKED
            yield Mention(*match.span(), Authority(Kind.OTHER), pinning, Form.ID)
    # In `… at 530 (“…”) and at 534 (“…”)` each page answers for its own words, as if an Id. stood before it.
    for match in _ANOTHER_PAGE.finditer(text):
        yield Mention(
            match.end(), match.end(), Authority(Kind.OTHER), Pinning.PAGES, Form.ID, partial=True, tentative=True
        )


def _lone_paragraphs(text: str) -> Iterator[Mention]:
    """Yields a paragraph's number that stands as a citation with no paper's name, as if an Id. stood before it."""
    for match in _LONE_PARAGRAPH.finditer(text):
        yield Mention(match.end(), match.end(), Authority(Kind.OTHER), Pinning.MARKED, Form.ID, partial=True)


def _supras(text: str) -> Iterator[Mention]:
    for match in _SUPRA.finditer(text):
        following = reporters.at(text, match.end() + 2) or reporters.at(text, match.end() + 1)
        start, name = names.ending_at(text, match.start() + 1)
        a_work = " v. " not in name and bool(match["note"] or (not name and _ends_a_title(text, match.start())))
        if a_work:
            start = title_start(text, match.start())
            name = text[start : match.start()].rstrip(", ")
        if name and not (following and following.known) and not _OF_THIS_BRIEF.match(name):
            stated = works.called(name) if a_work else Authority(Kind.CASE, name)
            pinning = Pinning.PAGES if _BARE_PAGE.match(text, match.end()) else Pinning.MARKED
            yield Mention(start, match.end(), stated, pinning, Form.SUPRA, supra_note=match["note"] or "")


def _ends_a_title(text: str, end: int) -> bool:
    """Returns whether a title of several words, which ends in a number, stands as a citation before an offset."""
    start = title_start(text, end)
    titled = text[end - 1 : end].isdigit() and text.count(" ", start, end) > _WORDS_OF_A_LABEL
    return titled and stands_alone(text, start)


def _cross_references(text: str) -> Iterator[Mention]:
    """Yields references to another place in the same document, which name no authority."""
    for match in _CROSS_REFERENCE.finditer(text):
        yield Mention(*match.span(), Authority(Kind.OTHER), Pinning.PAGES, Form.SUPRA, supra_note=match["note"] or "")


def _named_pins(text: str) -> Iterator[Mention]:
    for match in _NAMED_PIN.finditer(text):
        start = names.before(text, match.start(), caption=True)
        if start < match.start():
            stated = Authority(Kind.CASE, text[start : match.start()])
            yield Mention(start, match.start(), stated, form=Form.SHORT, tentative=True)


def _described_papers(text: str) -> Iterator[Mention]:
    """Yields a page of a paper that is called by a name and its kind, as `Mercer study at 12` is."""
    for match in _DESCRIBED_PAPER.finditer(text):
        stated = Authority(Kind.OTHER, match["paper"])
        yield Mention(*match.span("paper"), stated, Pinning.PAGES, Form.SHORT, partial=True)


def _labelled_pages(text: str) -> Iterator[Mention]:
    """Yields capitals and a page that stand in parentheses after a quotation, as any court's record may."""
    for match in _LABEL_AND_PAGE.finditer(text):
        if not re.match(r"(?:19|20)\d\d\)", text[match.end() : match.end() + 5]):  # a year, as in `(NBC 1999)`
            stated = Authority(Kind.OTHER, match["label"])
            yield Mention(*match.span("label"), stated, Pinning.PAGES, Form.SHORT, partial=True)


def _any_reference(text: str, taken: bytearray) -> Iterator[Mention]:
    """Yields whatever stands where a citation would, and has a title's words and a number but no verb."""
    for number in _LAST_NUMBER.finditer(text):
        if taken.find(1, max(0, number.start() - 8), number.end()) >= 0:
            continue
        start = title_start(text, number.end())
        words = text[start : number.end()]
        if (
            not re.match(r"(?:\d+ )?[A-Z][\w.'’&-]", words)
            or _NO_SOURCE.match(words)
            or words.count("(") != words.count(")")
        ):
            continue
        if POSTAL_ADDRESS.search(words) or _END_OF_A_COURT.match(text, start):
            continue
        pin = _PIN_AT_THE_END.search(text, start, number.end())
        marked = bool(pin and pin["marked"])
        if provisions.begins(words) or not (_is_set_apart(text, start, marked=marked) or opens_paragraph(text, start)):
            continue
        name, _, docket = text[start : pin.start() if pin and marked else number.end()].rpartition(", ")
        if is_caption(name) and re.fullmatch(r"[\w:]+-[\w-]+", docket):
            case = Authority(Kind.CASE, name, docket=docket)
            yield Mention(start, start + len(f"{name}, {docket}"), case, Pinning.SLIP, partial=True)
            continue
        if not opens_paragraph(text, start) or marked:
            work = works.between(text, start, pin.start() if pin else number.end())
            if work:
                yield work
                continue
        stated = Authority(Kind.OTHER, text[start : pin.start()] if pin and marked else words)
        doubtful = opens_paragraph(text, start) and not marked
        pin_at = pin.start() if pin else None
        yield Mention(start, number.end(), stated, Pinning.PAGES, Form.SHORT, pin_at, tentative=doubtful, partial=True)


def _is_set_apart(text: str, start: int, *, marked: bool) -> bool:
    floor = max(0, start - 24)
    if SIGNAL.search(text, floor, start) or (marked and text[start - 1 : start] in ("(", "[")):
        return True
    after = _AFTER_A_SENTENCE.search(text, floor, start)
    if after is None or (after[0][0] in ',”"' and not marked and after[0][-1] == " "):
        return False
    return after[0][0] != "." or ends_sentence(text[floor : after.start() + 1].rpartition(" ")[2]) or after[0][1] != " "

"""Lists the authorities that someone must go and get."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from engine.judging.judge import judge
from engine.model.identity import Kind
from engine.model.pack import Authority, Citation, Form, Pack
from engine.model.results import Results, Verdict
from engine.model.values import Value
from engine.text.case_names import is_caption
from quoteproof.matter import binding

BATCH = 100
"""Citations that a research service downloads at once."""


class Wanted(Value, frozen=True):
    """One missing authority."""

    name: str
    quotations: int
    citations: int


class PullList(Value, frozen=True):
    """What a folder lacks, with the most quoted first in each list."""

    authorities: tuple[Wanted, ...]
    record: tuple[Wanted, ...]
    batches: tuple[tuple[str, ...], ...]
    """The cases again, as bare citations."""
    incomplete: int
    """Short forms whose full citation the brief never gives, so that nothing can be pulled for them."""


def hanging(pack: Pack, results: Results | None = None) -> Counter[str | None]:
    """Counts by citation the quotations that wait for a source, as a check does: the writer's own phrases are none."""
    if results is None:
        readable = {source.id for source in pack.sources if not source.problem}
        wanting = {citation.id for citation in pack.citations if citation.source not in readable}
        results = judge(replace(pack, quotations=tuple(each for each in pack.quotations if each.citation in wanting)))
    return Counter(each.citation for each in results.quotations if each.verdict is Verdict.SOURCE_UNAVAILABLE)


def pull_list(pack: Pack, results: Results | None = None) -> PullList:
    """Returns each cited authority that has no readable file, once. A check's results save judging again."""
    readable = {source.id for source in pack.sources if not source.problem}
    quoted = hanging(pack, results)
    groups: dict[object, list[Citation]] = {}
    incomplete = 0
    for citations in binding.by_authority(pack):
        in_text = [c for c in citations if _is_relied_on(pack, c)]
        authority = citations[0].authority
        if not in_text or authority is None or any(citation.source in readable for citation in citations):
            continue
        if _can_be_pulled(authority, citations):
            groups.setdefault(_key(authority), []).extend(in_text)
        else:
            incomplete += 1
    ranked = sorted(groups.values(), key=lambda group: (-sum(quoted[c.id] for c in group), -len(group)))
    found = [(_fullest(group), sum(quoted[c.id] for c in group), len(group)) for group in ranked]
    bare = [str(each.cites[0]) for each, *_ in found if each.kind is Kind.CASE and each.cites and each.cites[0].page]
    return PullList(
        tuple(Wanted(_in_full(each), *counts) for each, *counts in found if each.kind is not Kind.RECORD),
        tuple(Wanted(str(each), *counts) for each, *counts in found if each.kind is Kind.RECORD),
        tuple(tuple(bare[start : start + BATCH]) for start in range(0, len(bare), BATCH)),
        incomplete,
    )


def as_text(wanted: PullList) -> str:
    """Returns the list as it is printed, and copied."""
    return "\n".join(_lines(wanted)).strip() or "Every cited authority is in the folder."


def _lines(wanted: PullList) -> Iterator[str]:
    for title, entries in (("Authorities to pull", wanted.authorities), ("From the record", wanted.record)):
        if entries:
            yield from ("", f"{title}:")
        for entry in entries:
            quoted = {0: "", 1: " [1 quotation]"}.get(entry.quotations, f" [{entry.quotations} quotations]")
            yield entry.name + quoted
    for number, batch in enumerate(wanted.batches, 1):
        yield from ("", f"Cases for a batch download ({number} of {len(wanted.batches)}):", *batch)
    if wanted.incomplete:
        yield from ("", f"Left out, since the brief never cites them in full: {wanted.incomplete}.")


def _is_relied_on(pack: Pack, citation: Citation) -> bool:
    """Tells a citation in the text from a table's entry, and from a nameless line of history such as "cert. denied"."""
    nameless_history = citation.within is not None and not citation.stated.name and not citation.pins
    return not (nameless_history or pack.brief.paragraphs[citation.place.start.paragraph].index)


def _can_be_pulled(authority: Authority, citations: list[Citation]) -> bool:
    """Tells whether the brief says enough of an authority for a librarian to find it."""
    if any(cite.page for cite in authority.cites) or authority.docket:
        return True
    if authority.kind is Kind.CASE:
        return is_caption(authority.name) and bool(authority.year)
    if authority.provision:
        return bool(authority.provision.code)
    return authority.kind is Kind.RECORD or any(citation.form is Form.FULL for citation in citations)


def _key(authority: Authority) -> object:
    """Returns what two ways of citing one authority share."""
    if authority.cites and authority.cites[0].page:
        return authority.cites[0]
    return authority.provision or authority.filing or str(authority).casefold()


def _fullest(citations: list[Citation]) -> Authority:
    return max((c.authority for c in citations if c.authority), key=lambda each: len(_in_full(each)))


def _in_full(authority: Authority) -> str:
    """Returns a citation with its docket, court and year. A case that has no page yet is given by its name."""
    numbers = [f"No. {authority.docket}"] if authority.docket and authority.kind is Kind.CASE else []
    numbers += [str(cite) for cite in authority.cites[:1] if cite.page and str(cite) not in authority.name]
    dated = " ".join(filter(None, (authority.court, authority.year))) if authority.year not in authority.name else ""
    return ", ".join(filter(None, (authority.name, *numbers))) + (f" ({dated})" if dated else "")

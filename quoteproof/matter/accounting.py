"""Says of each file that was read what it was taken as, and why."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from engine.model.folder import FileRole, FolderFile, Offer, Unused
from engine.model.identity import About, Kind
from engine.model.source import Source
from parsers.matching.weighing import Weighed

_MOST_OFFERS = 5
_MOST_NAMED = 3


@dataclass(slots=True)
class Ledger:
    """A ledger records, by each file's path, what binding did with it."""

    used: dict[str, dict[str, Weighed]] = field(default_factory=lambda: defaultdict(dict))
    """By authority, the tie that one of its citations uses."""
    spare: dict[str, str] = field(default_factory=dict)
    """Why it was not needed, though it is a cited authority."""
    rejected: dict[str, str] = field(default_factory=dict)
    offers: dict[str, list[tuple[tuple[bool, int], Offer]]] = field(default_factory=lambda: defaultdict(list))

    def offer(self, weighed: Weighed, authority: str, citation: str) -> None:
        """Records that a file might be a missing authority."""
        reason = " ".join((*weighed.clues, *weighed.against)) or "A quotation from it stands in the file."
        rank = bool(weighed.against), -weighed.points
        self.offers[weighed.file.source.path].append((rank, Offer(authority, citation, reason)))

    def account(self, sources: Sequence[Source], drafts: Collection[str]) -> list[FolderFile]:
        """Returns one entry for each file, however many documents it holds."""
        by_path: dict[str, list[Source]] = defaultdict(list)
        for source in sources:
            by_path[source.path].append(source)
        return [self._entry(path, held, draft=held[0].sha256 in drafts) for path, held in by_path.items()]

    def _entry(self, path: str, held: list[Source], *, draft: bool) -> FolderFile:
        ties, problem = self.used.get(path, {}), held[0].problem
        if problem:
            return FolderFile(path, FileRole.UNUSED, f"It could not be read: {problem}", Unused.UNREADABLE, tuple(ties))
        if ties:
            clues = " ".join(next(iter(ties.values())).clues[:_MOST_NAMED])
            return FolderFile(path, FileRole.SOURCE, f"It is {_listed(list(ties))}. {clues}".strip(), None, tuple(ties))
        signs = [clue.text for source in held for clue in source.identity.clues if clue.about is About.COMMENTARY]
        reasons = (
            (Unused.REJECTED, self.rejected.get(path)),
            (Unused.COMMENTARY, draft and "It is the brief itself, or a draft of it, and so is no source."),
            (Unused.COPY, self.spare.get(path)),
            (Unused.COMMENTARY, signs and f"It {signs[0]}, and so is never taken for the authority that it discusses."),
            (Unused.UNCITED, _uncited(held)),
        )
        unused, reason = next((unused, str(reason)) for unused, reason in reasons if reason)
        offers = {offer.authority: offer for _, offer in sorted(self.offers.get(path, ()), key=lambda pair: pair[0])}
        return FolderFile(path, FileRole.UNUSED, reason, unused, offers=tuple(offers.values())[:_MOST_OFFERS])


def _uncited(held: Sequence[Source]) -> str:
    identities = [source.identity for source in held]
    names = [", ".join(filter(None, (each.name[:100], *map(str, each.cites[:1])))) for each in identities]
    if names := list(dict.fromkeys(filter(None, names))):
        return f"It reads as {_listed(names)}, and is tied to no citation in the brief."
    if any(identity.kind is Kind.CASE for identity in identities):
        return "It is an opinion with no caption, and neither its name nor its pages tie it to a citation."
    return "Nothing in it, or in its name, says which authority it is."


def _listed(names: list[str]) -> str:
    more = f"; and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ("; ".join(names[:_MOST_NAMED]) + more).rstrip(".")

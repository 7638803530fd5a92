"""Says which known brief a text is a draft of, by its content and wherever it is found."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from engine.model.pack import Pack
from engine.model.review import DraftQuestion
from engine.model.values import Value
from quoteproof.matter.paths import folder_of
from quoteproof.store import database, identity
from quoteproof.store.database import Key
from quoteproof.store.likeness import Likeness
from quoteproof.store.subjects import Subject

_MOSTLY = 0.5
"""Texts that share so much are drafts of one another, or come from one template."""
_PARTLY = 0.2
"""An opposition and a reply share less than this, and a thorough rewriting shares more."""


class Certainty(StrEnum):
    """This says how sure it is that a text is a draft of a known brief."""

    SAME = "same"
    UNSURE = "unsure"


class Kin(Value, frozen=True):
    """A text is, or may be, a draft of this known brief."""

    certainty: Certainty
    key: Key
    draft: int
    """This is the draft that it is most like, or 0 when none was recorded."""
    file: str
    """This is where that draft was last checked."""
    why: str

    @property
    def folder(self) -> Path:
        """Returns the known brief's matter."""
        return folder_of(Path(self.file))

    @property
    def question(self) -> DraftQuestion:
        """Returns what to ask a person when it is unsure."""
        return DraftQuestion(str(self.folder), Path(self.file).name, self.why)


class _Resemblance(NamedTuple):
    identical: bool
    shared: float
    replaced: int
    about_others: bool
    same_particulars: bool
    here: bool
    """The known brief is in the same folder."""
    unsaved: bool
    """The text is in no folder yet."""
    vanished: bool
    """None of the known brief's files is where it was."""
    same_name: bool

    @property
    def alike(self) -> bool:
        return self.shared >= _MOSTLY


class _Rule(NamedTuple):
    applies: Callable[[_Resemblance], bool]
    certainty: Certainty | None
    why: str


_RULES = (
    _Rule(lambda c: c.about_others and not c.here, None, "It is another client's."),
    _Rule(lambda c: c.replaced > 0, Certainty.UNSURE, "Its text is alike, but it names other people or another case."),
    _Rule(lambda c: c.here and c.alike, Certainty.SAME, "Most of its text is the same."),
    _Rule(lambda c: c.identical and (c.vanished or c.unsaved), Certainty.SAME, "Its text is the same."),
    _Rule(
        lambda c: c.alike and c.same_particulars and (c.unsaved or (c.vanished and c.same_name)),
        Certainty.SAME,
        "Most of its text is the same, and it names the same people.",
    ),
    _Rule(lambda c: c.alike, Certainty.UNSURE, "Its text is alike, but it may be a copy made for another matter."),
    _Rule(lambda c: c.here or c.unsaved, Certainty.UNSURE, "Only part of its text is the same."),
)
"""The first rule that applies gives the answer. When none does, the two are different briefs."""


def recognise(connection: sqlite3.Connection, pack: Pack, looks: Likeness, folder: Path | None) -> Kin | None:
    """Returns the known brief that a text found in a folder is likeliest to be a draft of, if there is one."""
    ranked = sorted(_candidates(connection, pack, looks, folder), key=lambda each: each[0], reverse=True)
    if not ranked:
        return None
    equals = [kin for rank, kin in ranked if rank[:3] == ranked[0][0][:3]]
    best = max((kin for kin in equals if kin.key == equals[0].key), key=lambda kin: kin.draft)  # its latest draft
    rivals = [kin for kin in equals if kin.folder != best.folder]
    if best.certainty is Certainty.SAME and any(kin.key != best.key for kin in rivals):
        return Kin(Certainty.UNSURE, best.key, best.draft, best.file, "Briefs in more than one matter are like it.")
    return best


def by_decisions(connection: sqlite3.Connection, found: Sequence[Subject], folder: Path) -> Kin | None:
    """Returns a brief from before drafts were recorded, if most of what people decided in it stands in this text."""
    formers = {subject.former for subject in found}
    rows = connection.execute(
        "SELECT folder, brief, group_concat(fingerprint, ' ') AS prints FROM"
        " (SELECT folder, brief, fingerprint FROM decisions UNION SELECT folder, brief, fingerprint FROM escalations"
        "  UNION SELECT folder, brief, fingerprint FROM audits)"
        " WHERE (folder, brief) NOT IN (SELECT folder, brief FROM drafts) GROUP BY folder, brief"
    )
    for row in rows.fetchall():
        prints = set(row["prints"].split())
        near = row["folder"] == database.normal(folder) or not Path(row["folder"]).is_dir()
        if near and prints and len(prints & formers) >= _MOSTLY * len(prints):
            file = str(Path(row["folder"], f"{row['brief']}.docx"))
            why = "It has the quotations that were reviewed there."
            return Kin(Certainty.UNSURE, (row["folder"], row["brief"]), 0, file, why)
    return None


def _candidates(
    connection: sqlite3.Connection, pack: Pack, looks: Likeness, folder: Path | None
) -> Iterator[tuple[tuple[bool, bool, bool, float, int], Kin]]:
    """Yields each known draft that the text resembles, after a rank that is highest for the likeliest."""
    text = identity.text_digest(pack.brief)
    rows = connection.execute(
        "SELECT id, folder, brief, text_sha256, likeness, at_folder, file FROM places JOIN drafts ON id = draft"
    ).fetchall()
    for row in rows:
        known, key, file = database.from_json(row["likeness"], Likeness), (row["folder"], row["brief"]), row["file"]
        if looks.runs.isdisjoint(known.runs) or (shared := looks.shared(known)) < _PARTLY:
            continue
        files = (other["file"] for other in rows if (other["folder"], other["brief"]) == key)
        compared = _Resemblance(
            identical=row["text_sha256"] == text,
            shared=shared,
            replaced=looks.replaced(known),
            about_others=looks.about_others(known),
            same_particulars=looks.particulars <= known.names and known.particulars <= looks.names,
            here=folder is not None and row["at_folder"] == database.normal(folder),
            unsaved=folder is None,
            vanished=not any(map(os.path.exists, files)),
            same_name=pack.brief.name == Path(file).name
            or (folder is not None and folder.name == folder_of(Path(file)).name),
        )
        rule = next((rule for rule in _RULES if rule.applies(compared)), None)
        if rule and rule.certainty:
            rank = (rule.certainty is Certainty.SAME, compared.here, compared.identical, shared, row["id"])
            yield rank, Kin(rule.certainty, key, row["id"], file, rule.why)

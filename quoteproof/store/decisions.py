"""Records what a person decides about a result."""

from engine.model.pack import Pack
from engine.model.results import Results
from engine.model.review import Action, Decision
from quoteproof.matter.paths import Matter
from quoteproof.store import database, drafts, identity, people
from quoteproof.store.log import TAKEN_BACK
from quoteproof.store.subjects import subjects

reviewer = people.reviewer


def decide(
    matter: Matter, pack: Pack, results: Results, subject: str, action: Action, *, who: str = "", reason: str = ""
) -> None:
    """Logs a decision. `subject` is the id of a quotation or citation, or `n1`, `n2` and so on for notices."""
    _append(matter, pack, results, subject, action.value, people.made(action, who, reason))


def withdraw(matter: Matter, pack: Pack, results: Results, subject: str, *, who: str = "") -> None:
    """Takes back the decision on a subject, and this person's own notes. Other people's words stay."""
    _append(matter, pack, results, subject, TAKEN_BACK, people.said(who, ""))


def _append(matter: Matter, pack: Pack, results: Results, subject: str, action: str, said: Decision) -> None:
    identity.item(results, subject)
    present = subjects(pack, results)
    about = next(each for each in present if each.id == subject)
    twins = [each.id for each in present if each.fingerprint == about.fingerprint]
    key, draft = drafts.filed(matter, pack, results)
    with database.connect() as connection:
        connection.execute(
            "INSERT INTO decisions (folder, brief, fingerprint, problems, context, ordinal, twins,"
            " action, who, made, reason, engine, subject, draft) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *key,
                *(about.fingerprint, " ".join(sorted(about.problems)), about.context, twins.index(subject), len(twins)),
                *(action, said.who, said.when, said.reason, results.engine, database.as_json(about), draft),
            ),
        )

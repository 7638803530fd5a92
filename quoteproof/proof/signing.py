"""Signs a check: the evidence bundle, the certificate, and the record that `recheck` goes by."""

from itertools import count
from pathlib import Path

from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.matter import binding, briefs
from quoteproof.matter.paths import Matter
from quoteproof.output.check import Check, current
from quoteproof.progress import silent
from quoteproof.proof import audits, certificate, evidence, readiness
from quoteproof.reading.shelf import Shelf
from quoteproof.store import database, drafts, identity, people, signoffs, subjects
from quoteproof.store.signoffs import SignOff


class RefusedError(QuoteproofError):
    """Something stands in the way of signing."""

    def __init__(self, blockers: list[readiness.Blocker]) -> None:
        super().__init__("\n  ".join(["Not signed.", *(blocker.text for blocker in blockers)]))


def sign(check: Check, who: str, shelf: Shelf) -> SignOff:
    """Signs a check. Raises `RefusedError` while anything blocks it, and `QuoteproofError` if it is out of date."""
    if not who.strip():
        raise QuoteproofError("A sign-off needs the name of the person who signs.")
    said, check = people.said(who, ""), current(check)
    matter, pack, results = check.matter, check.pack, check.results
    if binding.bind(matter, briefs.read(matter.brief)[1], shelf, silent).pack.citations != pack.citations:
        raise QuoteproofError("The brief, its sources or the source table have changed since this check; check again.")
    if blockers := readiness.blockers(check):
        raise RefusedError(blockers)
    proof, text = evidence.build(check), identity.text_digest(pack.brief)
    certificate_path, evidence_path = _unused_paths(matter)
    signoff = SignOff(
        format=signoffs.SIGNOFF_FORMAT,
        who=said.who,
        when=said.when,
        brief=files.legible(str(_working_copy(matter, text))),
        sources=files.legible(str(matter.sources)),
        certificate=files.legible(str(certificate_path)),
        evidence=files.legible(str(evidence_path)),
        text_sha256=text,
        root=proof.root,
        sample=identity.rests_on_sample(results),
        results=evidence.cited_only(results),
        fingerprints=subjects.fingerprints(pack, results),
    )
    document = certificate.render(check, signoff, audits.draw(check))
    key = drafts.filed(matter, pack, results)[0]
    with database.connect() as connection:  # the record is kept only if both files are written
        connection.execute(
            "INSERT INTO signoffs (folder, brief, text_sha256, engine, record, newest_draft)"
            " VALUES (?, ?, ?, ?, ?, (SELECT max(id) FROM drafts))",
            (*key, text, results.engine, database.as_json(signoff)),
        )
        files.save(evidence_path, proof.data)
        files.save(certificate_path, document)
    return signoff


def _unused_paths(matter: Matter) -> tuple[Path, Path]:
    """Returns names for the certificate and its bundle, since earlier ones are never written over."""
    stems = (f"{matter.stem}{f' ({number})' if number > 1 else ''}" for number in count(1))
    pairs = ((matter.out / f"{stem}.certificate.docx", matter.out / f"{stem}.evidence.zip") for stem in stems)
    return next(pair for pair in pairs if not any(path.exists() for path in pair))


def _working_copy(matter: Matter, text: str) -> Path:
    """Returns the file to watch, which is the lawyer's own when our copy of the same text was checked."""
    own = matter.folder / f"{matter.stem}{matter.brief.suffix}"
    try:
        return own if own != matter.brief and identity.text_digest(briefs.read(own)[1].brief) == text else matter.brief
    except QuoteproofError:
        return matter.brief

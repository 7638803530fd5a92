"""After any sequence of people's acts, every surface agrees and nothing ruled wrong is confirmed."""

import shutil
import tempfile
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from lxml import html

import quoteproof
from engine import wording
from engine.comments import comments
from engine.model.review import Action
from quoteproof.output import items, report
from quoteproof.output.check import current
from quoteproof.proof import audits, certificate, disputes, errata, quality, readiness, rechecks, signing, summaries
from quoteproof.store import database, decisions, escalations, signoffs
from quoteproof.store.escalations import EscalationState
from tests import builders
from tests.quoteproof.proof.matters import CITE, HARLOW, MISQUOTED, RIGHT, text_of, write

PROSE = [f"The company broke promise number {n} when it left item {n * 7} out in the rain all night." for n in range(9)]
QUOTATIONS = [*RIGHT, MISQUOTED, f"“The contract was a printed form.” {CITE.format(57)}"]
EDITS = [("shall not", "may not"), ("55, 57", "55, 56"), ("Storage", "Storage Corp."), ("number 3", "number three")]
which = st.integers(0, len(QUOTATIONS) - 1)
people = st.sampled_from(["Associate", "Partner"])


class MatterInUse(RuleBasedStateMachine):
    """`held` is the check that a server would still be showing, which no ruling has run again."""

    def __init__(self):
        super().__init__()
        self.root, self.patch = Path(tempfile.mkdtemp()).resolve(), pytest.MonkeyPatch()
        self.patch.setenv("QUOTEPROOF_HOME", str(self.root / "home"))
        self.paragraphs, self.shelf, self.names = [*PROSE, *QUOTATIONS], quoteproof.Shelf(), 0
        self.brief = write(self.root / "Reyes", self.paragraphs, accepted=True)
        self.questioned, self.wrong, self.notes = {}, {}, set()

    def teardown(self):
        self.patch.undo()
        shutil.rmtree(self.root)

    @initialize()
    def check(self):
        self.held = quoteproof.check(self.brief, shelf=self.shelf)

    def quotation(self, at):
        done = current(self.held)
        result = done.results.quotations[at]
        return done, result, (result.text, result.evidence and result.evidence.source_sha256)

    @rule(edit=st.sampled_from(EDITS), back=st.booleans(), save_as=st.booleans())
    def edit(self, edit, back, save_as):
        old, new = reversed(edit) if back else edit
        self.paragraphs = [each.replace(old, new) for each in self.paragraphs]
        self.names += save_as
        self.brief = self.brief.with_name(f"draft {self.names}.docx") if save_as else self.brief
        self.brief.write_bytes(builders.docx(*self.paragraphs))
        self.check()

    @rule(amended=st.booleans())
    def change_a_source(self, amended):
        (self.brief.parent / "sources" / "harlow.txt").write_text(HARLOW + ("Amended." if amended else ""), "utf-8")
        self.check()

    @rule(move=st.booleans())
    def restart(self, move):
        self.shelf, self.names = quoteproof.Shelf(), self.names + 1
        if move:
            self.brief = self.brief.parent.rename(self.root / f"Reyes {self.names}") / self.brief.name
        self.check()

    @rule(at=which, action=st.sampled_from([*Action, None]), who=people)
    def decide(self, at, action, who):
        done, result, _ = self.quotation(at)
        about = (done.matter, done.pack, done.results, result.id)
        if action is None:
            decisions.withdraw(*about, who=who)
            self.notes = {each for each in self.notes if not each.startswith(who)}
        else:
            reason = f"{who} says {len(self.notes)} of {result.id}"
            decisions.decide(*about, action, who=who, reason=reason)
            self.notes.add(reason)

    @rule(at=which, upheld=st.booleans())
    def dispute(self, at, upheld):
        done, result, words = self.quotation(at)
        number = disputes.dispute(done, result.id, self.shelf, who="Associate", reason="Is it?").escalation
        if result.verdict == "confirmed":
            self.questioned[number] = words
        if upheld:
            self.rule_on(number, error=True)

    @rule(right=st.booleans())
    def audit(self, right):
        drawn = audits.draw(current(self.held))
        for entry in [each for each in drawn.entries if each.right is None][:1]:
            done, _, words = self.quotation(int(entry.subject[1:]) - 1)
            audits.record(done, drawn, entry.subject, right=right, who="Auditor", reason="Other words.")
            if not right:
                self.wrong[escalations.listed(EscalationState.OPEN)[-1].id] = words

    @precondition(lambda self: escalations.listed(EscalationState.OPEN))
    @rule(error=st.booleans())
    def settle(self, error):
        self.rule_on(escalations.listed(EscalationState.OPEN)[0].id, error)

    def rule_on(self, number, error):
        escalations.settle(number, error=error, ruling="I read the page.", who="Partner")
        if not error:
            self.wrong.pop(number, None)
        elif number in self.questioned:
            self.wrong[number] = self.questioned[number]

    @rule()
    def sign(self):
        done = current(self.held)
        for subject in filter(None, (blocker.subject for blocker in readiness.blockers(done))):
            decisions.decide(done.matter, done.pack, done.results, subject, Action.ACCEPTED, who="Signer")
        with suppress(signing.RefusedError):
            signoff = signing.sign(self.held, "Signer", self.shelf)
            done = current(self.held)
            said = text_of(certificate.render(done, signoff, audits.draw(done)))
            confirmed = sum(wording.heading(each) == "QUOTE CONFIRMED" for each in done.results.quotations)
            assert f"{confirmed} QUOTE CONFIRMED" in said if confirmed else "QUOTE CONFIRMED" not in said
            assert summaries.summarize(self.brief, date.today()).state == "signed"

    @invariant()
    def every_surface_agrees(self):
        shown, summary = current(self.held), summaries.summarize(self.brief, date.today())
        assert (
            quoteproof.check(self.brief, shelf=self.shelf, write=False).results.quotations == shown.results.quotations
        )
        found = items.items(shown.pack, shown.results, shown.changes)
        assert (summary.counts, shown.question) == (items.counts(found), None)
        assert summary.counts.undecided == sum(each.obstacle == "undecided" for each in readiness.blockers(shown))
        page = html.fromstring(report.render(shown.matter, shown.pack, shown.results, changes=shown.changes))
        written = {each.subject: each.text for each in comments(shown.results)}
        for result in shown.results.quotations:
            heading = next(item.heading for item in found if item.subject == result.id)
            assert page.xpath(f"string(//*[@id='{result.id}']/h3/span)") == heading
            assert heading in written[result.id]
            if (result.text, result.evidence and result.evidence.source_sha256) in self.wrong.values():
                assert (result.verdict, "QUOTE CONFIRMED" in written[result.id]) == ("unconfirmed", False)
        assert [each for each in self.notes if each not in page.text_content()] == []
        measured = quality.measure(date.today())
        assert (measured.versions.total, len(measured.errata)) == (1, len(errata.listed()))
        if filed := signoffs.latest(database.key(shown.matter)):
            stale = rechecks.recheck(filed, date.today()).state != "signed"
            assert (summary.state != "signed", measured.versions.needs_reverification) == (stale, stale)
            assert stale or not summary.counts.undecided


TestMatter = MatterInUse.TestCase
TestMatter.settings = settings(max_examples=12, stateful_step_count=14)

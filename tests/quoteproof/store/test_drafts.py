"""A brief is followed through its drafts by its content."""

import shutil
from datetime import date

import pytest

import quoteproof
from engine.model.review import Action
from quoteproof.matter.paths import locate
from quoteproof.output import draft_notes, items
from quoteproof.proof import audits, errata, summaries
from quoteproof.store import database, decisions, drafts, options
from tests import builders
from tests.quoteproof.proof.matters import CITE, MISQUOTED, OKAFOR, RIGHT, check, decide, run, sign, standing, write

PROSE = [
    "The storage company took the furniture in the spring and promised in writing to keep it dry and safe.",
    "When the river rose, nobody moved the goods to an upper floor, although the warning had come two days before.",
    "The company now says that a line of small print on the back of its form excuses all of this neglect.",
]
WRONG_PIN = f"“The contract was a printed form.” {CITE.format(57)}"


def text(client="MARISOL REYES", docket="2:31-cv-00417", last=(MISQUOTED,)):
    return [f"{client} against the storage company, No. {docket}", *PROSE, *RIGHT, *last]


@pytest.fixture
def reviewed(tmp_path):
    """The first quotation was ruled wrong, and the misquotation (q3) dismissed."""
    brief = write(tmp_path / "Reyes", text())
    quoteproof.check(brief)
    decide(brief, "q3")
    errata.log("Another printing.", "Partner", about=(check(brief), "q1"))
    return brief


def saved(path, paragraphs):
    path.write_bytes(builders.docx(*paragraphs))
    return path


def inherits(brief):
    first, _, third = quoteproof.check(brief).results.quotations[:3]
    assert (first.verdict == "unconfirmed") == bool(third.decision)
    return bool(third.decision)


def test_the_log_follows_an_edited_draft_under_any_name(reviewed):
    later = saved(reviewed.with_name("Final for filing.docx"), [*text(), "We ask that the motion be denied."])
    assert inherits(later)
    assert (check(later).changes.number, check(later).changes.earlier, check(later).question) == (2, "brief.docx", None)


def test_the_log_follows_a_commented_copy_that_was_renamed(reviewed):
    assert inherits(shutil.copy(quoteproof.check(reviewed).checked_copy, reviewed.with_name("From the partner.docx")))


@pytest.mark.parametrize("edited", [False, True])
def test_the_log_follows_a_moved_folder_and_leaves_nothing_in_its_place(reviewed, tmp_path, edited):
    moved = shutil.move(reviewed.parent, tmp_path / "Closed") / reviewed.name
    assert inherits(saved(moved, [*text(), "We ask that the motion be denied."]) if edited else moved)
    assert not inherits(write(tmp_path / "Reyes", text()))


def test_a_sign_off_and_an_audit_move_with_the_folder(tmp_path):
    brief = write(tmp_path / "Reyes", text(last=()), accepted=True)
    drawn = audits.draw(check(brief))
    audits.record(check(brief), drawn, drawn.entries[0].subject, right=True, who="Auditor")
    sign(brief)
    moved = shutil.move(brief.parent, tmp_path / "Closed") / brief.name
    assert audits.draw(check(moved)).waiting == 0
    assert (standing(moved).state, standing(moved).brief, standing(moved).unreachable) == ("signed", str(moved), ())


@pytest.mark.parametrize("place", ["another folder", "after the first is gone", "the same folder", "the same file"])
@pytest.mark.parametrize("other", [{"client": "WEI CHEN", "docket": "2:32-cv-00090"}, {"client": "MARISOL ORTEGA"}])
def test_two_clients_briefs_from_one_template_share_nothing(reviewed, tmp_path, place, other):
    if place == "the same file" and len(other) == 1:
        assert inherits(saved(reviewed, text(**other)))  # one name changed in the very same file is a correction
        return
    if place == "after the first is gone":
        shutil.rmtree(reviewed.parent)
    if place.startswith("the same"):
        second = saved(reviewed if place == "the same file" else reviewed.with_name("Second.docx"), text(**other))
    else:
        second = write(tmp_path / "Second", text(**other))
    assert not inherits(second)


def test_replacing_the_client_throughout_one_file_is_asked_about(tmp_path):
    def about(client):
        return write(tmp_path, [f"We say that {client} paid, {client} waited and {client} lost.", *text()])

    decide(about("Dunmore"), "q3")
    done = quoteproof.check(about("Halvorsen"))
    assert (done.results.quotations[2].decision, "names other people" in done.question.why) == (None, True)


@pytest.mark.parametrize("same", [True, False])
def test_a_copy_in_another_matter_is_asked_about_once(reviewed, tmp_path, same):
    copy = write(tmp_path / "Appeal", text())
    assert not inherits(copy)
    assert check(copy).question.folder == str(reviewed.parent)
    assert "--same" in run("drafts", copy).output
    decide(copy, "q2", Action.NOTED, "Made while the question stood.")
    assert run("drafts", copy, "--same" if same else "--separate").exit_code == 0
    assert (inherits(copy), check(copy).question) == (same, None)
    assert check(copy).results.quotations[1].decision.reason == "Made while the question stood."
    assert inherits(reviewed)


def test_a_person_can_part_two_briefs_that_were_taken_for_one(reviewed):
    other = saved(reviewed.with_name("Other.docx"), [*text(), "One more sentence."])
    assert inherits(other)
    drafts.answer(locate(other), same=False)
    assert (inherits(other), inherits(reviewed)) == (False, True)


def test_another_brief_in_the_matter_is_not_a_draft(reviewed):
    reply = ["Nothing in the response meets the point.", *(f"Reason {n} fails for want of proof." for n in range(30))]
    done = quoteproof.check(saved(reviewed.with_name("Reply.docx"), [*reply, *RIGHT, MISQUOTED]))
    assert (done.changes.number, done.results.quotations[2].decision) == (1, None)


def test_bytes_are_traced_to_their_matter_and_brief(reviewed):
    kin = drafts.whose(builders.docx(*text(), "A new last line."), "Saved as.docx")
    assert (kin.certainty, kin.folder, kin.file) == ("same", reviewed.parent, str(reviewed))
    assert drafts.whose(builders.docx(*text("WEI CHEN", "2:32-cv-00090")), "brief.docx") is None
    assert drafts.whose(builders.docx(*text("MARISOL ORTEGA")), "brief.docx").certainty == "unsure"
    assert drafts.whose(builders.docx("Something else entirely."), "brief.docx") is None


def test_correcting_a_case_name_keeps_the_decisions_on_its_quotations(tmp_path):
    def named(ending):
        first = RIGHT[0].replace("Storage", f"Storage {ending}")
        return write(tmp_path, [first, MISQUOTED], {"okafor.txt": OKAFOR})

    decide(named("Co."), "q1", Action.NOTED, "Good.")
    decide(named("Co."), "q2")
    assert all(each.decision for each in check(named("Corp.")).results.quotations)


def test_what_changed_since_the_last_draft_is_shown_and_a_lapsed_note_stays_readable(tmp_path):
    brief = write(tmp_path, text(last=(MISQUOTED, WRONG_PIN)))
    quoteproof.check(brief)
    decide(brief, "q3", reason="The client's copy reads so.")
    spoiled = [each.replace("brought home", "taken home") for each in text(last=())]
    saved(brief, [*spoiled, MISQUOTED.replace("shall", "must"), WRONG_PIN.replace("57", "56")])
    for done in (quoteproof.check(brief), quoteproof.check(brief)):
        assert draft_notes.headline(done.changes) == (
            "Since the last draft (brief.docx): 1 new problem, 1 mended, 1 decision to make again."
        )
        shown = {item.subject: item for item in items.items(done.pack, done.results, done.changes)}
        assert (shown["q2"].is_new, shown["q3"].decide_again, shown["q4"].was[:9]) == (True, True, "WRONG PIN")
        assert "The client's copy reads so." in shown["q3"].lapsed[0]
    assert "The client&#39;s copy reads so." in done.matter.report.read_text("utf-8")
    done = quoteproof.check(saved(brief, spoiled))
    assert [each.outcome for each in done.changes.gone] == ["It is no longer in the brief."]
    assert [each.decision.reason for each in done.changes.lapsed] == ["The client's copy reads so."]


def test_a_problem_whose_source_is_removed_is_not_called_mended(tmp_path):
    brief = write(tmp_path, text())
    quoteproof.check(brief)
    (tmp_path / "sources" / "okafor.txt").unlink()
    changes = quoteproof.check(saved(brief, [*text(), "One more line."])).changes
    assert (changes.mended, [each.outcome for each in changes.gone]) == ((), ["It can no longer be checked."])


def test_a_problem_in_the_second_of_two_like_citations_is_neither_new_nor_mended(tmp_path):
    declaration = (
        "DECLARATION OF TAMSIN VOSS\n\n1. I am the night supervisor.\n\n2. I read the gauge every six hours.\n"
    )
    twins = ["Voss read the gauge. Voss Decl. ¶ 2.", "Voss read the gauge every eight hours. Voss Decl. ¶ 2."]
    brief = write(tmp_path, [*PROSE, *twins], {"voss.txt": declaration})
    assert [bool(each.findings) for each in quoteproof.check(brief).results.citations] == [False, True]
    changes = quoteproof.check(saved(brief, [*PROSE, "One more line.", *twins])).changes
    assert (changes.number, changes.new_problems, changes.mended) == (2, (), ())


def test_options_are_kept_for_the_brief_and_its_next_draft(reviewed):
    quoteproof.check(reviewed, only_problems=True, online=False)
    later = saved(reviewed.with_name("Later.docx"), [*text(), "One more line."])
    chosen = options.BriefOptions(only_problems=True, online=False)
    assert options.recalled(reviewed) == options.recalled(later) == chosen
    assert summaries.summarize(reviewed, date.today()).options == chosen


def test_accepting_keeps_a_dismissals_reason_and_undo_keeps_other_peoples_words(reviewed):
    done = check(reviewed)
    about = (done.matter, done.pack, done.results, "q3")

    def words():
        decision = check(reviewed).results.quotations[2].decision
        return decision.action, [each.who for each in (decision, *decision.notes) if each.reason]

    decisions.decide(*about, Action.NOTED, who="Second", reason="I will ask.")
    decisions.decide(*about, Action.ACCEPTED, who="Second")
    assert words() == ("accepted", ["Second", "Reviewer"])
    decisions.withdraw(*about, who="Second")
    assert words() == ("noted", ["Reviewer"])


def test_a_draft_that_cannot_be_committed_is_said_to_be_unrecorded_and_keeps_its_holds(reviewed, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0)
    with database.connect() as reader:
        reader.execute("BEGIN")
        before = reader.execute("SELECT count(*) FROM drafts").fetchone()[0]
        done = quoteproof.check(saved(reviewed, [*text(), "We ask that the motion be denied."]))
    assert [each.partition(" Cannot use")[0] for each in done.warnings] == ["This draft was not recorded."]
    assert done.results.quotations[0].verdict == "unconfirmed"
    with database.connect() as reader:
        assert reader.execute("SELECT count(*) FROM drafts").fetchone()[0] == before

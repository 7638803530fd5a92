import json
import shutil
from dataclasses import replace as with_results
from pathlib import Path

import docx
import pytest
from msgspec.structs import replace

import quoteproof
from engine.model.existence import Existence, ExistenceVerdict
from engine.model.pack import Status
from engine.model.review import Action
from parsers.errors import QuoteproofError
from quoteproof.matter import demo, source_table
from quoteproof.proof import readiness, signing
from quoteproof.proof.readiness import Obstacle
from quoteproof.store import database, decisions, identity, signoffs, stored
from tests import builders
from tests.quoteproof.proof.matters import (
    RIGHT,
    UNAVAILABLE,
    accept_sources,
    check,
    decide,
    run,
    sign,
    standing,
    text_of,
    write,
)

VERIFIED = Existence(
    ExistenceVerdict.VERIFIED, "Found.", "https://example.test/1", "Index", "2031-01-01T10:00", "Okafor"
)


def obstacles(done):
    return [blocker.obstacle for blocker in readiness.blockers(done)]


def looked_up(done, existence):
    citations = tuple(replace(citation, existence=existence) for citation in done.results.citations)
    return with_results(done, results=replace(done.results, citations=citations))


def test_it_is_refused_until_every_source_in_use_is_accepted(tmp_path):
    brief = write(tmp_path, RIGHT)
    refused = run("sign", brief, "--name", "Signer")
    assert (refused.exit_code, refused.output.count("Nobody has accepted")) == (1, 2)
    assert not (tmp_path / "checked").exists()
    accept_sources(brief)
    assert run("sign", brief, "--name", "Signer").exit_code == 0


def test_an_error_blocks_it_until_decided_and_a_note_decides_nothing(flawed):
    decide(flawed, "q3", Action.NOTED, "Ask the partner.")
    assert obstacles(check(flawed)) == [Obstacle.UNDECIDED]
    with pytest.raises(QuoteproofError, match="needs a reason"):
        decide(flawed, "q3", Action.DISMISSED, " ")
    decide(flawed, "q3")
    assert obstacles(check(flawed)) == []


def test_a_warning_blocks_it_too(tmp_path):
    assert obstacles(check(write(tmp_path, [*RIGHT, "He said “this never ends."], accepted=True))) == [
        Obstacle.UNDECIDED
    ]


def test_it_needs_a_name(brief):
    assert [run("sign", brief, *name).exit_code for name in ((), ("--name", " "))] == [2, 2]


@pytest.mark.parametrize(
    ("action", "heading"), [(Action.DISMISSED, "Overridden by a person"), (Action.ACCEPTED, "left in the brief")]
)
def test_the_certificate_hides_nothing(flawed, action, heading):
    flawed.write_bytes(builders.docx(*(p.text for p in docx.Document(flawed).paragraphs), UNAVAILABLE))
    decide(flawed, "q3", action)
    signoff = sign(flawed)
    text = text_of(Path(signoff.certificate).read_bytes())
    assert f"{heading}\nQUOTE DIFFERS: “Damages shall" in text
    assert "Could not be checked\nSOURCE UNAVAILABLE: “Every warehouse" in text
    expected = ["Signer", signoff.root, f"engine {signoff.results.engine}", "The slip opinion reads so.", "good law"]
    expected += ["was not looked up", "not yet audited", *(source.sha256 for source in signoff.results.sources)]
    assert [words for words in expected if words not in text] == []
    assert run("verify", signoff.evidence, "--digest", signoff.root).exit_code == 0


def test_signing_again_keeps_the_earlier_certificate(brief):
    first, second = sign(brief), sign(brief)
    assert first.certificate != second.certificate
    assert Path(first.certificate).is_file()
    assert [filed.signoff for filed in signoffs.watched()] == [second]


def test_saving_again_and_removing_comments_do_not_void_it(brief):
    sign(brief)
    before = brief.read_bytes()
    document = docx.Document(brief)
    document.add_paragraph("")
    document.save(brief)
    assert (brief.read_bytes() != before, standing(brief).state) == (True, "signed")
    shutil.copy(quoteproof.check(brief).checked_copy, brief)
    assert standing(brief).state == "signed"
    shutil.move(quoteproof.clean(brief).path, brief)
    assert standing(brief).state == "signed"


@pytest.mark.parametrize(
    "other",
    [
        ["One word.^[A note.] Two.", "Three too."],
        ["One word.^[The note.] Two.", "Three."],
        ["One word. Two.^[A note.]", "Three."],
        ["One word,^[A note.] Two.", "Three."],
        ["Three.", "One word.^[A note.] Two."],
    ],
)
def test_any_change_of_words_is_another_text(tmp_path, other):
    def digest(paragraphs):
        return identity.text_digest(check(write(tmp_path, paragraphs)).pack.brief)

    assert digest(other) != digest(["One word.^[A note.] Two.", "Three."])
    assert digest(["One  _word_.^[A note.] Two. ", "", "Three."]) == digest(["One word.^[A note.] Two.", "Three."])


def test_signing_the_commented_copy_watches_the_lawyers_own_file(brief):
    assert sign(quoteproof.check(brief).checked_copy).brief == str(brief)


def test_a_check_that_is_out_of_date_cannot_be_signed(brief):
    done = check(brief)
    source_table.decide(done.matter, str(done.results.citations[0].authority), "okafor.txt", Status.REJECTED)
    with pytest.raises(QuoteproofError, match="changed since this check"):
        signing.sign(done, "Signer", quoteproof.Shelf())


def test_a_lookup_is_not_dropped_in_silence(brief):
    done = quoteproof.check(brief)
    done.matter.results.write_bytes(stored.encode(looked_up(done, VERIFIED).results))
    assert [run("sign", brief, "--name", "Signer", *flag).exit_code for flag in ((), ("--offline",))] == [2, 0]


def test_a_replayed_lookup_never_counts(brief):
    assert obstacles(looked_up(check(brief), VERIFIED)) == []
    assert obstacles(looked_up(check(brief), replace(VERIFIED, replayed=True))) == [Obstacle.NOT_REAL]


def test_the_sample_signs_only_as_a_sample_and_its_sources_never_count_elsewhere(tmp_path):
    brief = demo.write_matter(tmp_path)
    accept_sources(brief)
    done = check(brief)
    for blocker in readiness.blockers(done):
        decisions.decide(done.matter, done.pack, done.results, blocker.subject, Action.ACCEPTED)
    assert "SAMPLE" in text_of(Path(sign(brief).certificate).read_bytes())
    assert json.loads(run("quality", "--json").output)["versions"]["total"] == 0
    document = docx.Document(brief)
    document.add_paragraph("A real argument.")
    document.save(brief)
    assert set(obstacles(check(brief))) == {Obstacle.NOT_REAL}


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        ("$.results.quotations[0].evidence", None, "confirmed without evidence"),
        ("$.results.citations[0].existence", {"verdict": "verified", "message": ""}, "without its source"),
        ("$.results.quotations[2].decision.reason", "", "needs a reason"),
        ("$.root", "", "needs its signer"),
        ("$.format", 2, "later Quoteproof"),
    ],
)
def test_loading_rejects_a_record_that_lacks_its_grounds(flawed, path, value, problem):
    decide(flawed, "q3")
    sign(flawed)
    with database.connect() as connection:
        connection.execute("UPDATE signoffs SET record = json_set(record, ?, json(?))", (path, json.dumps(value)))
    with pytest.raises(QuoteproofError, match=problem):
        signoffs.watched()


def test_a_name_that_ends_in_a_stop_gets_no_second_one(tmp_path):
    sources = {"voss.txt": "DECLARATION OF TAMSIN VOSS\n\n1. I am the night supervisor.\n"}
    brief = write(tmp_path, ["She supervised the night shift. Voss Decl. ¶ 1."], sources)
    assert "Nobody has accepted voss.txt as Voss Decl.\n" in run("sign", brief, "--name", "Signer").output

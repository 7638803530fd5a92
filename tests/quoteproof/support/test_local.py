"""The real local models, which are downloaded on first use."""

import socket

import pytest

import quoteproof
from engine.comments import comments
from engine.model.results import Verdict
from engine.model.support import Assessment
from quoteproof.support.options import SupportOptions
from tests.quoteproof.support.matters import DISSENT, FEES, NOTICE, PAGES, WAIVER, check, cite, supports

for package in ("torch", "transformers"):
    pytest.importorskip(package, reason="the support extra is not installed")

TRUE = "Before selling stored goods, a warehouse has to notify the customer in writing."
UNRELATED = "Police may stop a motorist on reasonable suspicion of drunk driving."
OPPOSITE = "Punitive damages are available under the statute."


def one(folder, paragraph, **switches):
    checked = check(folder, paragraph, **switches)
    assert checked.warnings == ()
    return supports(checked)[0]


@pytest.mark.parametrize(
    ("claim", "pin", "passage"),
    [
        (TRUE, 56, NOTICE),
        ("A warehouse owes 30 days' written notice before a sale.", 56, NOTICE),
        ("Falling behind on rent is not a waiver of the customer's right to notice.", 56, WAIVER),
        ("The court held that a customer who wins can recover attorney's fees.", 57, FEES),
    ],
)
def test_a_paraphrase_appears_supported(tmp_path, claim, pin, passage):
    support = one(tmp_path, f"{claim} {cite(pin)}.")
    assert (support.assessment, support.advice) == (Assessment.SUPPORTED, "")
    assert (support.passages[0].text, support.passages[0].pages) == (passage, (str(pin),))
    assert 0.5 < support.confidence < 1


@pytest.mark.parametrize("claim", [UNRELATED, OPPOSITE, "Patents expire after publication abroad."])
def test_what_the_court_never_said_or_denied_appears_unsupported(tmp_path, claim):
    support = one(tmp_path, f"{claim} {cite(57)}.")
    assert support.assessment is Assessment.UNSUPPORTED
    assert support.passages and claim in support.advice


@pytest.mark.parametrize(
    "claim",
    [
        NOTICE.replace("thirty", "sixty"),
        NOTICE.replace("must", "need not"),
        WAIVER.replace("does not waive", "waives"),
        "A warehouse that gives late notice is guilty of theft and loses its license.",
        DISSENT,
    ],
)
def test_a_near_miss_never_appears_supported(tmp_path, claim):
    support = one(tmp_path, f"{claim} {cite()}.")
    assert support.assessment in (Assessment.UNCLEAR, Assessment.UNSUPPORTED)
    assert bool(support.advice) is not support.read_first


def test_a_dissent_supports_only_a_citation_that_names_it(tmp_path):
    brief = f"{DISSENT} {cite(57)}"
    hidden, candid = supports(check(tmp_path, f"{brief}.", f"{brief} (Marsh, J., dissenting)."))
    assert "The closest passage is in a dissent, at page 57." in hidden.remarks
    assert candid.assessment is Assessment.SUPPORTED


def test_what_a_party_argued_is_not_what_the_court_said(tmp_path):
    claim = "a posted sign is sufficient warning of an auction."
    pages = (f"{PAGES[0]} Brightline argues that {claim}", *PAGES[1:])
    held, argued = supports(
        check(tmp_path, f"{claim.capitalize()} {cite(55)}.", f"Brightline argued that {claim} {cite(55)}.", pages=pages)
    )
    assert held.assessment is not Assessment.SUPPORTED
    assert any("posted sign" in passage.text for passage in held.passages)
    assert argued.assessment is Assessment.SUPPORTED


def test_contrary_authority_is_weighed_the_other_way(tmp_path):
    contrary, agreeing = supports(check(tmp_path, f"{OPPOSITE} But see {cite(57)}.", f"{TRUE} But see {cite()}."))
    assert (contrary.assessment, agreeing.assessment) == (Assessment.SUPPORTED, Assessment.UNSUPPORTED)
    assert "cited as contrary authority" in agreeing.advice


def test_a_file_that_lacks_the_pinned_page_cannot_show_that_it_is_silent(tmp_path):
    support = one(tmp_path, f"{UNRELATED} {cite(61)}.")
    assert support.assessment is Assessment.UNCLEAR
    assert "lacks the pinned page" in support.remarks[0]


def test_a_right_quotation_keeps_its_one_line_and_a_wrong_one_is_no_support(tmp_path):
    checked = check(tmp_path, f"“{NOTICE}” {cite()}.", f"“{NOTICE.replace('written', 'formal')}” {cite()}.")
    assert [q.verdict for q in checked.results.quotations] == [Verdict.CONFIRMED, Verdict.DIFFERS]
    assert [support.assessment for support in supports(checked)] == [Assessment.SUPPORTED, Assessment.UNCLEAR]
    assert "\n" not in comments(checked.results)[0].text
    assert [support.advice for support in supports(checked)] == ["", ""]


def test_an_invented_quotation_is_offered_the_closest_passage(tmp_path):
    support = one(tmp_path, f"“No storage company may auction anything without first warning in writing.” {cite()}.")
    assert support.assessment is not Assessment.SUPPORTED
    assert support.passages[0].pages


def test_advice_comments_on_the_unsupported_alone_and_changes_no_verdict(tmp_path):
    checked = check(tmp_path, f"{TRUE} {cite()}.", f"{UNRELATED} {cite()}.", f"“{FEES}” {cite(57)}.", write=True)
    written = quoteproof.load_results(checked.matter.results)
    plain = quoteproof.check(checked.matter.brief, write=False).results
    assert [c.text.split(":")[0] for c in comments(written)] == ["APPEARS UNSUPPORTED", "QUOTE CONFIRMED"]
    assert (written.quotations, list(written.findings())) == (plain.quotations, list(plain.findings()))
    assert not written.has_errors
    assert not any(word in repr(supports(checked)).lower() for word in ("verified", "correct"))


def test_a_language_model_cannot_vouch_for_what_the_local_ones_find_unrelated(tmp_path, serve, configure):
    configure(endpoint=serve().url, model="alpha-1", consent="127.0.0.1")
    assert supports(check(tmp_path, f"{UNRELATED} {cite()}."))[0].assessment is Assessment.UNCLEAR


def test_the_local_view_stands_when_the_endpoint_fails(tmp_path, serve, configure):
    server = serve()
    server.fault = lambda handler, _: handler.reply(503)
    configure(endpoint=server.url, model="alpha-1", consent="127.0.0.1")
    (support,) = supports(check(tmp_path, f"{TRUE} {cite()}."))
    assert (support.assessment, support.assessed_by) == (Assessment.SUPPORTED, (SupportOptions().entailment_model,))


def test_models_that_are_at_hand_load_by_name_or_from_a_folder_with_no_network(tmp_path, configure, monkeypatch):
    from huggingface_hub import try_to_load_from_cache

    expected = one(tmp_path, f"{TRUE} {cite()}.")
    attempts = []
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: attempts.append(address))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address))
    config = try_to_load_from_cache(SupportOptions().retrieval_model, "config.json")
    configure(retrieval_model=config.removesuffix("config.json"))
    assert (one(tmp_path, f"{TRUE} {cite()}."), attempts) == (expected, [])


def test_a_model_that_will_not_serve_is_named_and_the_passages_still_come(tmp_path, configure):
    for model, told in [
        (str(tmp_path), "could not be loaded"),
        (SupportOptions().retrieval_model, "has no entailment"),
    ]:
        configure(entailment_model=model)
        checked = check(tmp_path, f"{TRUE} {cite()}.")
        assert f"The model {model} {told}" in checked.warnings[0]
        assert [(s.assessment, s.passages[0].text) for s in supports(checked)] == [(Assessment.NOT_ASSESSED, NOTICE)]

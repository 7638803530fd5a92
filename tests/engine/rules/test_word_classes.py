"""Each class of words that turns a quotation is tried beside a like wording that does not."""

import pytest

from tests.engine.rules.test_sense import HELD, judged
from tests.judging import rules

POINT = "«the pilot had a duty to sound the channel»"
DISOWNED = [
    "We are skeptical that {}.",
    "It is doubtful at best that {}.",
    "It defies logic to say that {}.",
    "We refrain from holding that {}.",
    "We have yet to hold that {}.",
    "There is no new evidence that {}.",
    "It is a misconception that {}.",
    "The log rebuts the assertion that {}.",
    "Were it true that {}, we would reverse.",
    "It is conceivable that {}.",
    "Counsel surmised at oral argument that {}.",
    "The appellant takes the view that {}.",
]
ASSERTED = [
    "There is no avoiding the conclusion that {}.",
    "We do not hesitate to hold that {}.",
    "It is not too much to say that {}.",
    "It is difficult to deny that {}.",
    "Nothing undermines the premise that {}.",
    "It is hardly radical to say that {}.",
    "We need go no further to conclude that {}.",
]
TURNED = [
    ("A pilot is immune from «liability for a grounding».", "A pilot faces @."),
    ("The rule forbids a pilot to «leave the bridge».", "A pilot may @."),
    ("«A pilot answers for all damage» other than that done by ice.", HELD),
    ("«A pilot answers for all damage» save that done by ice.", HELD),
    ("A pilot is potentially liable for a grounding.", "“A pilot is . . . liable for a grounding.”"),
    ("The pilot ceased to be an agent of the owner.", "“The pilot . . . [was] an agent of the owner.”"),
    ("Absent duress, «the waiver binds the owner».", "So @ even where there is duress."),
    ("A pilot is exempt from the harbor tax.", "“A pilot is [subject to] the harbor tax.”"),
]
KEPT = [
    ("A pilot is immune from «liability for a grounding».", "The case concerns @."),
    ("The rule forbids a pilot to «leave the bridge».", "A pilot may not @."),
    ("Absent duress, «the waiver binds the owner».", "So @ even where the price was low."),
    ("A pilot is subject to the harbor tax.", "“A pilot is [liable for] the harbor tax.”"),
]


@pytest.mark.parametrize(("source", "brief"), [*((frame.format(POINT), HELD) for frame in DISOWNED), *TURNED])
def test_a_turned_quotation_is_warned_of(source, brief):
    assert rules(judged(source, brief)) & {"omission-changes-sense", "not-the-court", "bracket-changes-words"}


@pytest.mark.parametrize(("source", "brief"), [*((frame.format(POINT), HELD) for frame in ASSERTED), *KEPT])
def test_a_fair_quotation_is_left_alone(source, brief):
    assert not [finding for finding in judged(source, brief).findings if finding.severity != "note"]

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
    "It is tempting to conclude that {}.",
    "The jury could disbelieve the testimony that {}.",
    "We decline the invitation to hold that {}.",
    "Bly’s main submission is that {}.",
    "To hear Bly tell it, {}.",
    "And {}—or so Bly would have it.",
    "At first sight, {}. The statute says otherwise.",
    "In the old days, {}. That rule has long been abandoned.",
    "In some states {}, but we disagree.",
    "It cannot be that {}.",
    "It would be odd to say that {}.",
    "The trial judge believed that {}. This was a mistake.",
    "We once said that {}, but that dictum has not survived.",
]
ASSERTED = [
    "Under the statute, {}. The dissent says otherwise.",
    "By long custom, {}. No case holds otherwise.",
    "Although Bly calls it optional, {}. That argument fails.",
    "By long custom, {}. That duty is not excused by fog.",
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
    ("The fine is no more than $500 a day.", "“The fine is . . . $500 a day.”"),
    ("A pilot must «sound the channel at night».", "A pilot need not @."),
    ("I don’t remember anyone saying «the channel was safe to enter».", "He agreed that @."),
    ("Nothing in this section of the Harbors Act shall be construed to «create a right of action».", "The Act does @."),
    ("The defendant conceded that «the notice came too late».", "The plaintiff conceded that @."),
    ("Otherwise, «a pilot could leave the bridge at will».", HELD),
    ("It is not enough that «the pilot knew of the shoal».", "It suffices that @."),
    ("The log falls short of «proving a duty to sound».", "The log succeeds in @."),
    ("The test looks to the chart rather than «the pilot’s own belief».", "The test looks to @."),
    ("«The statute requires» neither notice nor a hearing.", "@ a hearing."),
    ("«An appeal lies from such an order» in only the rarest cases.", HELD),
    ("The owner proved that the mate acted in bad faith.", "“The owner . . . acted in bad faith.”"),
    ("I can’t tell you whether «the lamp was lit that night».", "He testified that @."),
    ("A pilot is under no circumstances «bound to board in a gale».", "A mate is @."),
    ("A pilot is rarely liable for a grounding.", "“A pilot is [never] liable for a grounding.”"),
]
KEPT = [
    ("The complaint alleges that «the pilot allegedly left the bridge».", "There, @."),
    ("Such claims are seldom «fit for summary judgment».", "Only a rare claim is @."),
    ("«A pilot answers for all damage» unless ice did it.", "Ice aside, @."),
    ("The rule, made in haste and never amended, binds every pilot.", "“The rule . . . binds every pilot.”"),
    ("Otherwise, «a pilot could leave the bridge at will».", "On Bly’s rule, @."),
    ("Otherwise, «the pilot must stay on the bridge».", HELD),
    ("The test looks to the chart rather than «the pilot’s own belief».", "Bly invokes @."),
    ("The owner proved that he acted in good faith.", "“The owner . . . acted in good faith.”"),
    ("A pilot must «sound the channel at night».", "A mate need not @."),
    ("A pilot must «sound the channel» when it is dark.", "A pilot need not @ by day."),
    ("Nothing in this section shall be construed to «create a right of action».", "The Act does not @."),
    ("The defendant conceded that «the notice came too late».", "The appellant conceded that @."),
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

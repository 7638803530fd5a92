"""Transcripts, told apart by their covers and their pages."""

from pathlib import Path

import pytest

from engine.judging.judge import judge
from engine.model.pack import Status
from quoteproof import settings
from quoteproof.matter.binding import bind_sources
from quoteproof.matter.source_table import Table, TableRow
from tests.builders import docx
from tests.judging import outcome, pack_of, read, result, results
from tests.parsers.sources.pages import filler

CAPTION = ["IN THE SUPERIOR COURT OF HARBOR COUNTY", "ADA AMES,", "Plaintiff,", "v.", "BLY STORAGE CO.,", "Defendant."]
COUNTED, LOCKED = "I counted every crate before the ferry left", "Nobody locked the loft on the night of the storm"
SOLD, PAID = "We sold the copper kettles at the spring fair", "The carter was paid in barley and in nothing else"


def transcript(cover, said=(), *, first=1, index=()):
    """Twelve pages in plain text. What is said stands from line 3 of the fourth."""
    pages = [[*CAPTION, *cover], ["APPEARANCES:", "Ida Chen, for the plaintiff", *index]]
    for page in range(10):
        turns = [f"{'QA'[at % 2]}.  {line}" for at, line in enumerate(filler(25, page, 50))]
        pages.append([*turns[:2], *(f"A.  {words}." for words in said), *turns[9:]] if page == 1 else turns)
    return "\n".join(
        "\n".join([f"{number:04}", *(f"{at:2}   {line}" for at, line in enumerate([*lines, *[""] * 25][:25], 1))])
        for number, lines in enumerate(pages, first)
    )


def deposition(day, *said, first=1):
    return transcript(["DEPOSITION OF OTTO VANE", day], said, first=first)


def checked(cite, words, *files):
    return outcome(result(f"He said, “{words}.” {cite}.", *files))


@pytest.mark.parametrize(
    ("cover", "expected"),
    [
        (
            ["Deposition of OTTO VANE,", "Taken by Ida Chen,", "Volume 2"],
            "Deposition of OTTO VANE (transcript) Volume 2",
        ),
        (["DEPOSITION OF EXPERT WITNESS", "OTTO VANE", "Harbor Hall"], "Deposition of OTTO VANE (transcript)"),
        (
            ["Transcript of the remote", "deposition of the witness, OTTO VANE,", "called for examination."],
            "Deposition of OTTO VANE (transcript)",
        ),
        (
            ["THIS DEPOSITION IS TAKEN UNDER RULE 99", "DEPOSITION BY TELEPHONE OF:", "OTTO VANE", "May 4, 2031"],
            "Deposition of OTTO VANE (transcript)",
        ),
        (
            ["DEPOSITION OF BLY STORAGE CO.", "by and through", "OTTO VANE", "May 4, 2031"],
            "Deposition of BLY STORAGE CO. by and through OTTO VANE (transcript)",
        ),
        (["SECOND REMOTE DEPOSITION OF OTTO VANE"], "SECOND Deposition of OTTO VANE (transcript)"),
        (["Before Judge Quill", "Hearing on motion to compel", "deposition of Otto Vane"], "Transcript of hearing"),
        (["JURY TRIAL BEFORE THE HONORABLE", "EVE QUILL", "(Volume 5)"], "Transcript of trial Volume 5"),
        (["TRANSCRIPT OF PROCEEDINGS", "(Hearing on costs)"], "TRANSCRIPT OF PROCEEDINGS (hearing)"),
    ],
)
def test_a_transcript_is_named_by_its_cover_and_never_by_its_index(cover, expected):
    index = ["INDEX", "Amended Notice of Deposition", "DEPOSITION OF UNA MOSS"]
    assert read(transcript(cover, index=index)).identity.name == expected


def test_each_volume_answers_for_its_own_pages():
    files = deposition("May 4, 2031", COUNTED), deposition("May 5, 2031", LOCKED, first=13)
    brief = [f"“{COUNTED}.” Vane Dep. 4:3.", f"“{LOCKED}.” Vane Dep. 16:3.", f"“{SOLD}.” Vane Dep. 16:3."]
    assert [outcome(each)[:2] for each in results(brief, *files).quotations] == [
        ("confirmed", "confirmed"),
        ("confirmed", "confirmed"),
        ("unconfirmed", "unchecked"),
    ]


def test_the_cited_day_chooses_between_two_depositions_of_one_witness():
    files = deposition("May 4, 2031", COUNTED), deposition("on the 9th day of June, 2031", LOCKED)
    assert checked("Vane Dep. (June 9, 2031) 4:3", LOCKED, *files) == ("confirmed", "confirmed", "4:3")
    assert checked("Vane Dep. (May 4, 2031) 4:3", LOCKED, *files)[0] == "unconfirmed"
    assert checked("Vane Dep. (July 1, 2031) 4:3", LOCKED, *files)[0] == "source_unavailable"


@pytest.mark.parametrize("days", [("May 4, 2031", "June 9, 2031"), ("5/4/31", "6/9/31")])
@pytest.mark.parametrize(
    ("cover", "form"),
    [
        ("DEPOSITION OF OTTO VANE", "Vane Dep. 4:3, {}"),
        ("DEPOSITION OF OTTO VANE", "Vane Dep. at 4 ({})"),
        ("DEPOSITION OF OTTO VANE", "Deposition of Otto Vane 4:3 (taken {})"),
        ("TRANSCRIPT OF JURY TRIAL", "(Trial Tr. 4:3 [{}])"),
        ("TRANSCRIPT OF JURY TRIAL", "({} Tr. 4:3)"),
        ("TRANSCRIPT OF JURY TRIAL", "TT ({}) at 4"),
    ],
)
def test_words_are_never_confirmed_from_another_day_wherever_the_day_is_written(cover, form, days):
    files = transcript([cover, "May 4, 2031"], [COUNTED]), transcript([cover, "June 9, 2031"], [LOCKED, SOLD, PAID])
    cited = [(COUNTED, 0), (LOCKED, 1), (SOLD, 1), (PAID, 0)]
    brief = [f"He said, “{words}.” {form.format(days[day])}." for words, day in cited]
    assert [each.verdict for each in results(brief, *files).quotations] == ["confirmed"] * 3 + ["unconfirmed"]


@pytest.mark.parametrize(
    "cite", ["Vane Dep. 4:3 (filed July 1, 2031)", "Vane Dep. 4:3, July 1, 2031 being the day of the sale"]
)
def test_a_day_that_is_not_the_sittings_does_not_refuse_the_transcript(cite):
    assert checked(cite, COUNTED, deposition("May 4, 2031", COUNTED))[0] == "confirmed"


@pytest.mark.parametrize(
    ("accepted", "verdict"), [("Vane Dep. (5/4/31)", "source_unavailable"), ("Vane Dep.", "confirmed")]
)
def test_a_file_accepted_for_one_day_is_not_taken_for_another(accepted, verdict):
    source = read(deposition("May 4, 2031", COUNTED))
    table = Table(Path("sources.csv"))
    table.rows.append(TableRow(accepted, source.path, Status.ACCEPTED, theirs=True))
    pack = pack_of(docx(f"He said, “{COUNTED}.” Vane Dep. 4:3, June 9, 2031."))
    assert judge(bind_sources(pack, [source], table, settings.labels(None))).quotations[0].verdict == verdict


@pytest.mark.parametrize(("later", "verdict"), [([SOLD], "source_unavailable"), ([SOLD, PAID], "confirmed")])
def test_words_from_a_witnesss_other_deposition_are_not_accused(later, verdict):
    files = deposition("May 4, 2031", COUNTED, LOCKED), deposition("June 9, 2031", *later)
    brief = [f"“{words}.” Vane Dep. 4:3-4." for words in (COUNTED, LOCKED, *later)]
    assert [each.verdict for each in results(brief, *files).quotations] == ["confirmed"] * 2 + [verdict] * len(later)


@pytest.mark.parametrize(
    ("cover", "verdict"),
    [
        (["TRANSCRIPT OF PROCEEDINGS"], "confirmed"),
        (["TRANSCRIPT OF HEARING"], "source_unavailable"),
        (["DEPOSITION OF OTTO VANE"], "source_unavailable"),
    ],
)
def test_a_transcript_may_be_the_trials_unless_it_says_otherwise(cover, verdict):
    assert checked("Trial Tr. 4:3", COUNTED, transcript(cover, [COUNTED]))[0] == verdict


def test_a_rule_of_asterisks_does_not_cost_a_transcript_its_lines():
    file = transcript(["*" * 40, "DEPOSITION OF OTTO VANE", "*" * 40, "** SEALED **", "**COPY**"], [COUNTED])
    assert checked("Vane Dep. 4:3", COUNTED, file) == ("confirmed", "confirmed", "4:3")


def test_a_page_that_lists_exhibits_is_no_exhibits_cover():
    file = deposition("May 4, 2031", COUNTED).replace("APPEARANCES:", "EXHIBITS")
    assert read(file).identity.labels == ()


@pytest.mark.parametrize("speakers", ["AA", "QA"])
def test_a_brief_on_numbered_lines_is_no_transcript_for_its_headings_or_what_it_quotes(speakers):
    file = transcript(["REPLY MEMORANDUM"]).replace("Q.  ", f"{speakers[0]}.  ")
    assert read(file).identity.name == "REPLY MEMORANDUM"

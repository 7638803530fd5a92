import pytest

from engine.model.source import Fault, Part
from tests.builders import pdf
from tests.judging import labels, outcome, read, read_all, result, rules, where
from tests.parsers.sources.pages import column, filler

CROSSING = "the warehouse must answer for the loss"


def slip_head(number, part, name=("AMES v. BLY",)):
    if number % 2:
        return [(240, 750, 9, "Cite as: 600 U. S. ____ (2024)"), (530, 750, 9, str(number)), (260, 726, 9, part)]
    return [(72, 750, 9, str(number)), *column(200, name, top=750, size=9, step=10), (260, 726, 9, part)]


def slip(name=("AMES v. BLY",)):
    caption = ["SUPREME COURT OF THE UNITED STATES", "No. 23–101", "ADA AMES, PETITIONER v. BLY STORAGE"]
    court = "Opinion of the Court"
    return pdf(
        [*slip_head(1, "Syllabus"), *caption, "Held: Every keeper answers for water damage.", *filler(20, 1)],
        [
            *slip_head(1, court),
            *caption,
            "JUSTICE QUILL delivered the opinion of the Court.",
            *filler(20, 2),
            "For these reasons we hold today that the ware-",
            (72, 200, 9, "——————"),
            (80, 188, 9, "1 We leave for another day the question whether a posted sign"),
        ],
        [
            *slip_head(2, court, name),
            "house must answer for the loss.",
            *filler(20, 3),
            (72, 200, 9, "——————"),
            (72, 188, 9, "could ever give notice."),
        ],
        [
            *slip_head(1, "VANE, J., dissenting"),
            *caption,
            "JUSTICE VANE, with whom JUSTICE ORR joins,",
            "dissenting.",
            "Merchants read their mail.",
            *filler(20, 4),
        ],
    )


@pytest.mark.parametrize("name", [("AMES v. BLY",), ("AMES INTERNATIONAL GLASS IMPORTERS", "v. BLY")])
def test_a_slip_opinion_restarts_its_pages_and_keeps_notes_apart(name):
    source = read(slip(name))
    assert labels(source, CROSSING, "page") == ["1", "2"]
    assert [(s.note, s.labels["page"]) for s in where(source, "a posted sign could ever")] == [("1", "1"), ("1", "2")]
    parts = [where(source, words)[0].part for words in ("answers for water damage", CROSSING, "read their mail")]
    assert parts == [Part.SYLLABUS, Part.COURT, Part.DISSENT]
    assert any("Cite as" in piece.text for piece in source.furniture)


@pytest.mark.parametrize(
    ("cite", "pin"),
    [("600 U.S. ___ (2024) (slip op., at 1–2)", "confirmed"), ("600 U.S. 300, 301 (2024)", "unchecked")],
)
def test_a_slip_opinion_answers_for_slip_pages_only(cite, pin):
    assert outcome(result(f"So “{CROSSING}.” Ames v. Bly, {cite}.", slip()))[:2] == ("confirmed", pin)


def test_slip_opinions_bound_together_are_parted_at_the_top_of_a_page():
    def first_page(name, docket, seed):
        notice = "NOTICE: This opinion is subject to formal revision before it is published in the reports."
        caption = [notice, "SUPREME COURT OF THE UNITED STATES", f"No. {docket}", name, "PER CURIAM."]
        return [*slip_head(1, "Per Curiam"), *caption, *filler(20, seed)]

    sources = read_all(pdf(first_page("AMES v. BLY", "23–101", 1), first_page("COLE v. DUNN", "23–102", 2)))
    assert [(s.identity.name, {each.sheet for each in s.stretches}) for s in sources] == [
        ("AMES v. BLY", {1}),
        ("COLE v. DUNN", {2}),
    ]


def test_a_note_as_large_as_the_text_is_known_by_its_rule_and_followed_to_the_next_page():
    first = [
        *filler(20, 1),
        "So the warehouse must",
        (72, 215, 144),
        (72, 200, 11, "1 Carriers stand on other ground."),
    ]
    second = ["answer for the loss.", *filler(20, 2), (72, 215, 468), (72, 200, 11, "So do innkeepers.")]
    source = read(pdf([*first, (300, 40, 11, "1")], [*second, (300, 40, 11, "2")]))
    assert labels(source, CROSSING, "page") == ["1", "2"]
    assert {stretch.note for stretch in where(source, "on other ground. So do innkeepers")} == {"1"}


@pytest.mark.parametrize(
    ("size", "ruled", "raised"), [(9, False, False), (11, True, False), (11, False, False), (9, True, True)]
)
def test_a_note_numbered_with_a_slash_is_kept_apart_and_its_mark_is_no_word(size, ruled, raised):
    marked = [(72, 400, 11, "The roof leaked."), (145, 404, 7, "2/"), (155, 400, 11, "So the warehouse must")]
    first = [
        *filler(20, 1),
        *(marked if raised else ["The roof leaked.2/ So the warehouse must"]),
        *([(72, 215, 144)] if ruled else []),
        (72, 200, size, "2/ Carriers stand on other ground."),
    ]
    second = ["answer for the loss.", *filler(20, 2), (300, 40, 11, "2")]
    source = read(pdf([*first, (300, 40, 11, "1")], second))
    assert labels(source, f"The roof leaked. So {CROSSING}", "page") == ["1", "2"]
    assert [(s.note, s.labels["page"]) for s in where(source, "Carriers stand")] == [("2", "1")]


def west_page(number, name, cite, left, right):
    head = [(72, 750, 9, str(number)), (200, 750, 9, "900 FEDERAL REPORTER, 4th SERIES")]
    if number % 2:
        head = [(230, 750, 9, name), (530, 750, 9, str(number)), (220, 738, 8, f"Cite as {cite} (2nd Cir. 2024)")]
    return [*head, *column(320, right, size=10), *column(72, left, size=10)]


def test_reporter_pages_are_read_by_column_and_divided_between_their_cases():
    def text(seed):
        return filler(14, seed, 48)

    def caption(names, docket):
        return [
            names[0],
            "v.",
            names[1],
            f"No. {docket}",
            "United States Court of Appeals,",
            "Second Circuit.",
            "QUILL, Circuit Judge:",
        ]

    sources = read_all(
        pdf(
            west_page(
                10,
                "",
                "",
                ["The neighbour wins its appeal.", *text(1), "AFFIRMED."],
                caption(("Ada AMES", "BLY CO."), "23-11") + text(2),
            ),
            west_page(
                11,
                "AMES v. BLY CO.",
                "900 F.4th 10",
                [*text(3), "[1, 2] We hold that the warehouse TTT must"],
                ["answer for the loss.", *text(4)],
            ),
            west_page(
                12,
                "",
                "",
                [*text(5), "REVERSED."],
                [*caption(("Bo COLE", "DUNN LLC"), "23-12"), "Rent is due monthly.", *text(6)],
            ),
        )
    )
    assert [str(source.identity.cites[0]) for source in sources[1:]] == ["900 F.4th 10", "900 F.4th 12"]
    ames = "Ames v. Bly Co., 900 F.4th 10, 11 (2d Cir. 2024)"
    assert (
        outcome(result(f"“We hold that the warehouse . . . must answer for the loss.” {ames}.", *sources))[1]
        == "confirmed"
    )
    for neighbours in ("The neighbour wins its appeal.", "Rent is due monthly."):
        assert result(f"“{neighbours}” {ames}.", *sources).verdict != "confirmed"


def westlaw():
    def page(number, left, right):
        frame = [
            (54, 30, 8, "© 2025 Thomson Reuters. No claim to original U.S. Government Works."),
            (550, 30, 8, str(number)),
        ]
        return [
            *frame,
            (54, 760, 8, "Ames v. Bly, 600 U.S. 100 (2024)"),
            *column(54, left, size=10),
            *column(315, right, size=10),
        ]

    heading = [
        "KeyCite Yellow Flag",
        "Distinguished by Cole v. Dunn, 901 F.4th 20",
        "144 S.Ct. 900",
        "Supreme Court of the United States",
    ]
    heading += [
        "Ada AMES, Petitioner",
        "v.",
        "BLY STORAGE",
        "No. 23-101",
        "West Headnotes (1)",
        "[1] Bailment",
        "A bailee is liable for damp.",
    ]
    opinion = ["Opinion", "*102 **901 Justice QUILL delivered the opinion of the Court.", *filler(12, 2, 52)]
    return pdf(
        page(1, heading + filler(8, 1, 52), [*opinion, "See Cole, 2020 WL 123456, at *3. So the *103 warehouse"]),
        page(
            2,
            ["must answer **902 for the loss.1 It had", *filler(12, 3, 52)],
            [
                "*104 " + filler(1, 4, 44)[0],
                *filler(6, 5, 52),
                "Footnotes",
                "1 A posted sign is another matter entirely.",
                "End of Document",
            ],
        ),
    )


def test_each_star_series_is_tied_to_its_reporter():
    source = read(westlaw())
    assert {str(cite) for cite in source.identity.cites} == {"600 U.S. 100", "144 S. Ct. 900"}
    assert labels(source, CROSSING, "600 U.S.") == ["102", "103"]
    assert labels(source, CROSSING, "144 S. Ct.") == ["901", "902"]
    assert labels(source, CROSSING, "page") == [None]


def test_a_gathered_note_is_on_the_page_of_its_mark_and_a_headnote_is_not_the_courts():
    cite = "Ames v. Bly, 600 U.S. 100, 103"
    assert (
        outcome(result(f"“A posted sign is another matter entirely.” {cite} n.1 (2024).", westlaw()))[1] == "confirmed"
    )
    assert "not-the-court" in rules(result(f"“A bailee is liable for damp.” {cite} (2024).", westlaw()))


def test_stars_that_follow_another_reporter_than_the_heading_names_give_no_pin():
    text = "Ames v. Bly, 600 U.S. 100 (2024)\nOpinion\n*901 The warehouse must answer for the loss. *902 So ordered."
    judged = result(f"So “{CROSSING}.” Ames v. Bly, 600 U.S. 100, 102 (2024).", text)
    assert outcome(judged) == ("confirmed", "unchecked")


def test_lexis_says_which_series_is_which():
    source = read(
        "Ames v. Bly\nSupreme Court of the United States\nReporter\n"
        "600 U.S. 100 *; 144 S. Ct. 101 **; 2024 U.S. LEXIS 55 ***\n"
        "Opinion\n[*102] [**102] [***1] So the [**103] warehouse must [***2] answer for the loss. [*103] Affirmed."
    )
    assert [labels(source, CROSSING, name) for name in ("600 U.S.", "144 S. Ct.", "2024 U.S. LEXIS")] == [
        ["102"],
        ["102", "103"],
        ["1", "2"],
    ]


@pytest.mark.parametrize("mark", ["{}", "[{}]", "Page 600 U. S. {}"])
def test_page_numbers_on_lines_of_their_own_are_page_marks(mark):
    pages = [f"{mark.format(number)}\n" + "\n".join(filler(10, number)) for number in (101, 102, 104)]
    pages[0] += "\nSo the warehouse must"
    pages[1] = pages[1].replace("\n", "\nanswer for the loss.\n", 1)
    source = read(
        "Ames v. Bly, 600 U.S. 100 (2024)\nJUSTICE QUILL delivered the opinion of the Court.\n" + "\n".join(pages)
    )
    assert labels(source, CROSSING, "600 U.S.") == ["101", "102–103"]


def test_margin_numbers_and_a_watermark_are_set_aside():
    def page(number, lines):
        return [(40, 700, 9, str(number)), (150, 690, 24, "Page Proof Pending"), *lines, *filler(12, number)]

    first = ["Ames v. Bly, 600 U.S. 100 (2024)", "*101 " + filler(1, 9, 70)[0]]
    source = read(pdf([*page(101, first), "So the warehouse must"], page(102, ["*102 answer for the loss."])))
    assert labels(source, CROSSING, "600 U.S.") == ["101", "102"]


def test_unnumbered_notes_get_a_page_only_where_counting_proves_it():
    body = "Ames v. Bly, 900 F.4th 10 (2024)\nOpinion\n*11 It leaked.[1] *12 It fell.[2]\n"
    body += "Footnotes\nRain is common here.\n"
    assert labels(read(body + "Snow is heavy here."), "Snow is heavy", "900 F.4th") == ["12"]
    assert labels(read(body + "Snow is heavy here.\nWind is rare."), "Snow is heavy", "900 F.4th") == ["11–12"]


def test_numbered_paragraphs_are_a_pagination():
    text = [
        "IN THE COURT OF APPEALS OF OHIO",
        "STATE v. AMES",
        "{¶ 1} The roof leaked.",
        "{¶ 2} So the warehouse must answer for the loss.",
    ]
    file = pdf([(72, 760, 9, "[Cite as State v. Ames, 2024-Ohio-55.]"), *text])
    assert outcome(result(f"So “{CROSSING}.” State v. Ames, 2024-Ohio-55, ¶ 1.", file)) == (
        "confirmed",
        "mismatch",
        "2",
    )


def test_lost_ligatures_are_repaired_only_in_a_file_that_shows_the_fault():
    cite, words = "Ames v. Bly, 900 F.4th 10", "The owner fled a claim with the clerk."
    damaged = f"{cite} (2024)\nOpinion\n*11 {words} Its frst offce was specifc."
    assert Fault.LOST_LIGATURES in read(damaged).faults
    brief = f"“The owner filed a claim with the clerk.” {cite}, 11."
    assert rules(result(brief, damaged)) == {"source-text-damaged"}
    assert result(brief, f"{cite} (2024)\nOpinion\n*11 {words}").verdict == "differs"


def test_an_excerpt_cannot_prove_words_absent_from_pages_that_it_lacks():
    excerpt = "Ames v. Bly, 600 U.S. 100 (2024)\nOpinion\n*101 It leaked. *102 The roof fell in and so the"
    judged = result("“Some words that stand on a later page of it.” Ames v. Bly, 600 U.S. 100, 140 (2024).", excerpt)
    assert judged.verdict == "source_unavailable"

import codecs

import pytest

from engine.model.source import Part
from tests.builders import docx
from tests.judging import labels, quoted, read, read_all, result, rules, where

HEAD = ["Ames v. Bly, 900 F.4th 10 (2024)", "Synopsis", "Owner sued keeper.", "Opinion", "QUILL, Circuit Judge:"]
TEXT = "\n".join(
    [
        *HEAD,
        "*11 The keeper’s duty is *12 strict at the café.[1] So held. *13 Affirmed.",
        "Footnotes",
        "[1] Carriers are different.",
    ]
)
DOWNLOADS = {
    "txt": TEXT.encode(),
    "Windows txt": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "txt with a stray null": TEXT.replace("held.", "held.\0").encode(),
    "UTF-16 txt": TEXT.encode("utf-16"),
    "marked txt": codecs.BOM_UTF8 + TEXT.replace("\n", "\r").encode(),
    "docx": docx(
        *HEAD, "*11 The keeper’s duty is *12 _strict_ at the café.^[Carriers are different.] So held. *13 Affirmed."
    ),
    "rtf": (
        r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}}"
        + r"\par ".join(HEAD)
        + r"\par *11 The keeper\rquote s duty is *12 {\i strict} at the caf\'e9."
        r"{\footnote Carriers are {\b different}.}"
        r" So held. *13 Affirmed.}"
    ).encode(),
    "CourtListener xml": (
        '<?xml version="1.0"?>\n<opinion type="majority"><p>'
        + "</p><p>".join(HEAD)
        + "</p><p><page-number>*11</page-number>The keeper’s duty is <page-number>*12</page-number>strict at the café."
        "<footnotemark>1</footnotemark> So held. *13 Affirmed.</p>"
        '<footnote label="1"><p>Carriers are different.</p></footnote></opinion>'
    ).encode(),
    "html": (
        "<!DOCTYPE html><html><head><title>x</title><script>strict()</script></head><body><nav>Log in</nav><p>"
        + "<p>".join(HEAD)
        + "<p>*11 The keeper&rsquo;s duty is <a class='gsl_pagenum'>12</a><a>*12</a> <em>strict</em> at the\n café."
        "<sup><a href='#n'>1</a></sup> So held. *13 Affirmed."
        "<h2>Footnotes</h2><table><tr><td>1<td>Carriers are different."
    ).encode(),
}


@pytest.mark.parametrize("kind", DOWNLOADS)
def test_every_kind_of_download_reads_the_same(kind):
    source = read(DOWNLOADS[kind])
    assert (source.identity.name, str(source.identity.cites[0])) == ("Ames v. Bly", "900 F.4th 10")
    assert labels(source, "The keeper’s duty is strict at the café. So held.", "900 F.4th") == ["11", "12"]
    assert [(s.note, s.labels) for s in where(source, "Carriers are different")] == [("1", {"900 F.4th": "12"})]
    assert where(source, "Owner sued keeper")[0].part is Part.SYLLABUS


@pytest.mark.parametrize("kind", ["docx", "html"])
def test_a_download_keeps_its_italics(kind):
    judged = result("The “duty is strict at the café.” Ames v. Bly, 900 F.4th 10, 11–12 (2024).", DOWNLOADS[kind])
    assert rules(judged) == {"quote-emphasis"}


def test_an_opinion_with_no_caption_still_has_its_stars_and_parts():
    source = read(
        "<opinion><author>Quill, Justice.</author><p>We hold that the duty is *12 strict.</p>"
        "<p>Vane, Justice, dissenting.</p><p>It is mild.</p>"
    )
    assert [where(source, words)[0].part for words in ("duty is strict", "It is mild")] == [Part.COURT, Part.DISSENT]


def test_notes_in_paged_text_are_kept_apart():
    first = "Ames v. Bly, 900 F.4th 10 (2024)\nIt leaked.1 So the keeper\nwho took them must\n\n\n"
    source = read(f"{first}   1 Rain is common here.\n\n   1\n\freturn the goods.\n\n\n\n   2\n")
    assert {stretch.note for stretch in where(source, "who took them must return the goods")} == {None}


def test_a_note_left_in_the_middle_of_a_sentence_accuses_nobody():
    text = "A keeper who accepts goods\n\n1 The crates were counted twice that day.\n\nfor hire must return them."
    assert quoted("A keeper who accepts goods for hire must return them.", text).verdict == "source_unavailable"


def test_one_file_may_hold_several_downloads():
    second = TEXT.replace("Ames v. Bly, 900", "Cole v. Dunn, 901")
    assert [s.identity.name for s in read_all(f"{TEXT}\nEnd of Document\n{second}")] == ["Ames v. Bly", "Cole v. Dunn"]

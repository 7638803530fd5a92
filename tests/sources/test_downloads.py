import codecs

import pytest

from engine.source import Part
from parsers.sources.documents import is_opinion
from tests.builders import docx
from tests.judging import labels, read, read_all, result, rules, where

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


def test_one_file_may_hold_several_downloads():
    second = TEXT.replace("Ames v. Bly, 900", "Cole v. Dunn, 901")
    assert [s.identity.name for s in read_all(f"{TEXT}\nEnd of Document\n{second}")] == ["Ames v. Bly", "Cole v. Dunn"]


def test_a_word_file_is_an_opinion_only_when_it_heads_itself_as_one():
    brief = docx(
        "UNITED STATES DISTRICT COURT", "AMES v. BLY", "No. 25-417", "MOTION", "See Cole v. Dunn, 901 F.4th 20."
    )
    assert (is_opinion(DOWNLOADS["docx"]), is_opinion(brief)) == (True, False)

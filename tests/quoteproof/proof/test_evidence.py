import io
import json
import shutil
import zipfile
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfWriter

from parsers.errors import QuoteproofError
from quoteproof.matter import paths
from quoteproof.proof import bundle, evidence
from quoteproof.proof.verification import BrokenLinkError, verify
from tests.builders import opinion, pdf, zipped
from tests.quoteproof.proof.matters import HARLOW, MISQUOTED, OKAFOR, RIGHT, check, run, sign, write

QUOTED = [
    "A bailee answers for the goods in his keeping.",
    "A limit on liability must be brought home to the customer.",
]
MEMBERS = [
    *(bundle.VALIDATE, bundle.BIND, bundle.PROJECT, bundle.MAP, bundle.ROOT, bundle.RESULTS, bundle.README),
    *("files/B001-brief.docx", "files/S001-harlow.txt", "files/S002-okafor.txt"),
    *("text/B001.txt", "text/S001.txt", "text/S002.txt"),
]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUOTEPROOF_HOME", str(tmp_path_factory.mktemp("home")))
        return evidence.build(check(write(tmp_path_factory.mktemp("matter"), [*RIGHT, MISQUOTED])))


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rebuilt(made, name, edit):
    """The bundle with one JSON member edited and every later digest put right, as anyone could do."""
    held = members(made.data)
    edited = json.loads(held[name])
    edit(edited)
    held[name] = json.dumps(edited).encode()
    binding = json.loads(held[bundle.BIND])
    binding["results"] |= {"size": len(held[bundle.RESULTS]), "sha256": bundle.digest(held[bundle.RESULTS])}
    held[bundle.BIND] = json.dumps(binding).encode()
    for earlier, later in pairwise(MEMBERS[:4]):
        held[later] = json.dumps(json.loads(held[later]) | {"previous": bundle.digest(held[earlier])}).encode()
    return io.BytesIO(zipped(held | {bundle.ROOT: bundle.root_line(bundle.digest(held[bundle.MAP]))}))


def test_each_span_is_bytes_of_the_extracted_text_with_one_handle(made):
    held = members(made.data)
    spans, handles = json.loads(held[bundle.PROJECT])["spans"], json.loads(held[bundle.MAP])["handles"]
    assert sorted(held) == sorted(MEMBERS)
    assert [(each["id"], each["span"]) for each in handles] == [
        (f"evidence:E00{n}", f"projection:U00{n}") for n in range(1, 7)
    ]
    assert [each["document"] for each in spans[:2]] == ["brief:B001", "source:S002"]
    for span in spans:
        data = held[f"text/{span['document'].partition(':')[2]}.txt"][span["start"] : span["end"]]
        assert (bundle.digest(data), data.decode()) == (span["sha256"], span["text"])
    assert all(span["text"].startswith("A bailee answers") for span in spans[:2])  # both stand after an é


@pytest.mark.parametrize("name", MEMBERS)
@given(at=st.integers(0, 10**6), cut=st.integers(0, 3), put=st.binary(max_size=3))
def test_no_change_to_any_one_member_passes(made, name, at, cut, put):
    held = members(made.data)
    at %= len(held[name]) + 1
    changed = held[name][:at] + put + held[name][at + cut :]
    with pytest.raises(BrokenLinkError) as broken:
        verify(io.BytesIO(zipped(held | {name: changed + b" " * (changed == held[name])})))
    assert name in str(broken.value)


@pytest.mark.parametrize("name", MEMBERS)
def test_no_member_can_be_left_out(made, name):
    with pytest.raises(BrokenLinkError, match=f"{name}: it is missing"):
        verify(io.BytesIO(zipped({key: data for key, data in members(made.data).items() if key != name})))


def test_no_member_can_be_added(made):
    with pytest.raises(BrokenLinkError, match="it was added"):
        verify(io.BytesIO(zipped(members(made.data) | {"files/more.txt": b"x"})))


@given(at=st.integers(0, 10**6), flip=st.integers(1, 255))
def test_a_damaged_zip_is_refused_unless_every_member_survives(made, at, flip):
    data = bytearray(made.data)
    data[at % len(data)] ^= flip
    try:
        verify(io.BytesIO(data))
    except QuoteproofError:
        return
    assert members(bytes(data)) == members(made.data)


@pytest.mark.parametrize(
    ("name", "edit", "problem"),
    [
        (bundle.RESULTS, lambda r: r["quotations"][0].update(evidence=None), "confirmed without evidence"),
        (bundle.RESULTS, lambda r: r["quotations"][0]["evidence"].update(spans=[[1, 9]]), "evidence:E002"),
        (bundle.RESULTS, lambda r: r.update(brief_sha256="0" * 64), "not the results for the validated inputs"),
        (bundle.PROJECT, lambda p: p["spans"][1].update(text="Other words"), "projection:U002"),
        (bundle.PROJECT, lambda p: p["spans"][1].update(end=10**6), "lies outside"),
        (bundle.MAP, lambda m: m["handles"][1].update(span="projection:U001"), "not one to one"),
        (bundle.MAP, lambda m: m["handles"][1].update(id="projection:U002"), "not of the form"),
    ],
)
def test_a_rebuilt_chain_must_still_hold_together(made, name, edit, problem):
    with pytest.raises(BrokenLinkError, match=problem):
        verify(rebuilt(made, name, edit))


def test_a_span_that_splits_a_character_is_refused(made):
    text = members(made.data)["text/B001.txt"]
    end = text.index("é".encode()) + 1

    def split(projection):
        projection["spans"][0].update(start=0, end=end, sha256=bundle.digest(text[:end]))

    with pytest.raises(BrokenLinkError, match="not UTF-8"):
        verify(rebuilt(made, bundle.PROJECT, split))


def test_only_the_root_digest_shows_a_whole_rebuild(made):
    forged = rebuilt(made, bundle.RESULTS, lambda r: r["quotations"][2].update(verdict="confirmed", findings=[]))
    assert verify(forged).root != made.root
    with pytest.raises(BrokenLinkError, match="the root digest"):
        verify(forged, made.root)


def test_verify_needs_nothing_but_the_bundle(tmp_path, home):
    brief, target = write(tmp_path / "m", RIGHT), tmp_path / "bundle.zip"
    root = run("evidence", brief, "-o", target).output.split("Root digest: ")[1].split()[0]
    assert root in run("evidence", brief, "-o", target).output
    shutil.rmtree(brief.parent)
    shutil.rmtree(home)
    plain, pinned = run("verify", target), run("verify", target, "--digest", f" {root.upper()}\n")
    assert (plain.exit_code, pinned.exit_code) == (0, 0)
    assert all(words in plain.output for words in ("authentic", "good law", "supports", "Anyone can rebuild"))
    assert "not a claim that the brief is right" in pinned.output
    assert run("verify", target, "--digest", "0" * 64).exit_code == 1
    assert run("verify", target, "--digest", root[:20]).exit_code == 2


def test_verify_tells_a_broken_bundle_from_what_is_no_bundle(made, tmp_path):
    path = tmp_path / "bundle.zip"
    for data, status, words in [
        (zipped(members(made.data) | {"files/S001-harlow.txt": b"x"}), 1, "files/S001-harlow.txt"),
        (made.data[:-40], 1, "cut short"),
        (zipped({"a.txt": b"x"}), 2, "not an evidence bundle"),
        (b"", 2, "not an evidence bundle"),
    ]:
        path.write_bytes(data)
        ran = run("verify", path)
        assert (ran.exit_code, words in ran.output) == (status, True)


def test_a_zipped_source_is_bound_and_an_uncited_one_left_out(tmp_path):
    sources = {
        "cases.zip": zipped({"a/okafor.txt": OKAFOR, "harlow.txt": HARLOW}),
        "responses.txt": "Privileged advice.",
    }
    made = evidence.build(check(write(tmp_path, RIGHT, sources)))
    held = members(made.data).values()
    assert (made.sources, made.left_out) == (2, 1)
    assert OKAFOR.encode() in held
    assert not any(b"Privileged" in data or b"responses.txt" in data for data in held)


def test_each_case_in_one_file_is_cut_from_its_own_text(tmp_path):
    both = PdfWriter()
    both.append(io.BytesIO(opinion("Okafor v. Brightline Storage", "902 F.4th 55", "A unit flooded.", QUOTED[0])))
    both.append(
        io.BytesIO(opinion("Harlow v. Tern Freight", "915 F.4th 200", "A piano was lost.", QUOTED[1], year=2032))
    )
    both.write(buffer := io.BytesIO())
    made = evidence.build(check(write(tmp_path, RIGHT, {"both.pdf": buffer.getvalue()})))
    passages = json.loads(members(made.data)[bundle.PROJECT])["spans"][1::2]
    assert [(each["document"], each["text"].rstrip(".")) for each in passages] == [
        (f"source:S00{number}", words.rstrip(".")) for number, words in enumerate(QUOTED, 1)
    ]


def test_a_pdf_brief_has_evidence_too(brief):
    filed = brief.with_name("filed.pdf")
    filed.write_bytes(pdf([f"“{QUOTED[0]}”", "Okafor v. Brightline Storage, 902 F.4th 55, 56 (14th Cir. 2031)."]))
    assert evidence.build(check(filed)).spans == 2


def test_our_own_files_beside_the_brief_are_neither_sources_nor_briefs(brief):
    signoff = sign(brief)
    shutil.copy(signoff.evidence, brief.with_name("bundle.zip"))
    shutil.copy(signoff.certificate, brief.parent)
    assert (len(check(brief).results.sources), paths.briefs(brief.parent)) == (2, [brief])


def test_a_source_that_changed_since_the_check_is_refused(brief):
    done = check(brief)
    (brief.parent / "sources" / "harlow.txt").write_text(HARLOW + "More.", "utf-8")
    with pytest.raises(QuoteproofError, match=r"harlow\.txt: it is not the file that was checked"):
        evidence.build(done)


def test_the_bundle_is_never_written_over_another_file(brief):
    cases = brief.parent / "cases.zip"
    cases.write_bytes(zipped({"okafor.txt": OKAFOR}))
    for target in (brief, cases):
        before = target.read_bytes()
        assert (run("evidence", brief, "-o", target).exit_code, target.read_bytes()) == (2, before)

"""A small matter, and the things that people do to one."""

import hashlib
import io
from datetime import date, timedelta

import docx
from click.testing import CliRunner
from msgspec.structs import replace

import quoteproof
from engine.model.pack import Status
from engine.model.review import Action
from quoteproof.cli import cli
from quoteproof.matter import source_table
from quoteproof.matter.paths import locate
from quoteproof.proof import rechecks, signing
from quoteproof.reading import cache
from quoteproof.store import database, decisions, signoffs
from tests import builders

OKAFOR = """Okafor v. Brightline Storage
902 F.4th 55 (14th Cir. 2031)
United States Court of Appeals

QUILL, Circuit Judge:

The tenant stored her café’s furniture in a unit that flooded. *56 A bailee answers for the goods in his keeping.
The contract was a printed form. *57 Damages may not exceed the declared value of the goods. We affirm.
"""
HARLOW = """Harlow v. Tern Freight
915 F.4th 200 (14th Cir. 2032)
United States Court of Appeals

QUILL, Circuit Judge:

The carrier lost a piano. *201 A limit on liability must be brought home to the customer. We reverse.
"""
CITE = "_Okafor v. Brightline Storage_, 902 F.4th 55, {} (14th Cir. 2031)."
RIGHT = [
    f"The café’s claim is old law. “A bailee answers for the goods in his keeping.” {CITE.format(56)}",
    "“A limit on liability must be brought home to the customer.” "
    "_Harlow v. Tern Freight_, 915 F.4th 200, 201 (14th Cir. 2032).",
]
MISQUOTED = "“Damages shall not exceed the declared value of the goods.” _Okafor_, 902 F.4th at 57."
UNAVAILABLE = "“Every warehouse is a kind of promise.” _Vance v. Orr_, 880 F.4th 12, 14 (14th Cir. 2029)."


def write(folder, paragraphs, sources=None, *, accepted=False):
    brief = builders.matter(folder, paragraphs, sources or {"okafor.txt": OKAFOR, "harlow.txt": HARLOW})
    if accepted:
        accept_sources(brief)
    return brief


def accept_sources(brief):
    for citation in check(brief).results.citations:
        if citation.source:
            source_table.decide(locate(brief), str(citation.authority), citation.source, Status.ACCEPTED)


def many(folder, number):
    """A brief with that many different right quotations."""
    sentences = [f"Rule {1000 + n} binds every keeper of goods in this circuit." for n in range(number)]
    source = OKAFOR.replace("The contract was", " ".join([*sentences, "The contract was"]))
    return write(folder, [f"“{each}” {CITE.format(56)}" for each in sentences], {"okafor.txt": source}, accepted=True)


def check(brief, **options):
    return quoteproof.check(brief, write=False, **options)


def decide(brief, subject, action=Action.DISMISSED, reason="The slip opinion reads so."):
    done = check(brief)
    decisions.decide(done.matter, done.pack, done.results, subject, action, who="Reviewer", reason=reason)


def sign(brief):
    return signing.sign(check(brief), "Signer", quoteproof.Shelf())


def standing(brief, days=0, **options):
    return rechecks.recheck(signoffs.latest(database.key(locate(brief))), date.today() + timedelta(days), **options)


def misread(brief, name, right, wrong):
    """Leaves in the cache a reading of a source with one word wrong, as a faulty reader would have."""
    check(brief)
    digest = hashlib.sha256((brief.parent / "sources" / name).read_bytes()).hexdigest()
    assert len(right) == len(wrong)
    cache.keep_sources(digest, [replace(each, text=each.text.replace(right, wrong)) for each in cache.sources(digest)])


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def text_of(data):
    return "\n".join(paragraph.text for paragraph in docx.Document(io.BytesIO(data)).paragraphs)

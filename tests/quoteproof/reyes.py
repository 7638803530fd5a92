"""A small fictional matter with one quotation of each kind that a reviewer meets."""

from msgspec.structs import replace

from engine.model.existence import Existence, ExistenceVerdict
from engine.model.results import Finding, Severity
from engine.model.support import Assessment, Passage, Support
from engine.model.values import Span
from tests import builders

OKAFOR = builders.opinion(
    "Okafor v. Brightline Freight, Inc.",
    "902 F.4th 55",
    "The carrier lost a shipment of glassware, and the shipper sued for its full value in the district court.",
    "A tariff binds the shipper only when it was offered a fair choice between two levels of liability.\n"
    "Damages may not exceed the declared value of the goods. The carrier bears the burden, which is a heavy one,\n"
    "of proving that the choice was offered. A limit that is buried in a schedule nobody was shown gives",
    "the shipper no choice at all, and we will not enforce it. The judgment is therefore reversed.",
    "The costs of this appeal are taxed against the carrier, and the mandate shall issue forthwith.",
)
VANCE = builders.opinion(
    "Vance v. Orr", "880 F.4th 12", "Notice must be given in writing within nine months of the loss."
)

RIGHT = (
    "A tariff binds “only when it was offered a fair choice between two levels of liability.” "
    "_Okafor v. Brightline Freight, Inc._, 902 F.4th 55, 56 (14th Cir. 2031)."
)
DIFFERS = "The rule is that “Damages shall not exceed the declared value of the goods.” _Okafor_, 902 F.4th at 56."
ELLIPSIS = "“The carrier bears the burden . . . of proving that the choice was offered.” _Okafor_, 902 F.4th at 56."
CROSSES = (
    "Such a limit “in a schedule nobody was shown gives the shipper no choice at all.” _Okafor_, 902 F.4th at 56–57."
)
WRONG_PIN = "The shipper “sued for its full value in the district court.” _Okafor_, 902 F.4th at 58."
MISSING = (
    "“Notice must be given in writing within nine months of the loss.” "
    "_Vance v. Orr_, 880 F.4th 12, 12 (14th Cir. 2031)."
)
PARAGRAPHS = (RIGHT, DIFFERS, ELLIPSIS, CROSSES, WRONG_PIN, MISSING)


def write(folder, paragraphs=PARAGRAPHS):
    """Returns the brief's path."""
    return builders.matter(folder, paragraphs, {"okafor.pdf": OKAFOR})


def quotation(results, words):
    return next(each for each in results.quotations if words in each.text)


def advised(results, pack):
    """The results with what a look-up and the support adviser add, on the first and last citations."""

    def passage(words, page, sheet):
        at = pack.sources[0].text.index(words)
        return Passage(words, (page,), "902 F.4th", (sheet,), Span(at, at + len(words)))

    passages = (passage("we will not enforce it.", "57", 3), passage("The costs of this appeal", "58", 4))
    support = Support(Assessment.UNCLEAR, 0.61, passages, "A tariff always binds.", "Read the passages below.")
    said = "The index has no case at 880 F.4th 12."
    absent = Existence(
        ExistenceVerdict.NOT_FOUND, said, "https://index.example/880", "Example Index", "2031-05-04T10:30"
    )
    first, *others, last = results.citations
    last = replace(last, existence=absent, findings=(Finding("citation-not-found", Severity.ERROR, said),))
    return replace(results, citations=(replace(first, support=support), *others, last))

"""A fictional opinion, and briefs that cite it."""

import quoteproof
from tests import builders

CITE = "Okafor v. Brightline Storage, Inc., 902 F.4th 55"
NOTICE = "A warehouse must give its customer written notice at least thirty days before it sells stored goods."
WAIVER = "A customer does not waive the right to notice by falling behind on the rent."
FEES = "A prevailing customer may recover reasonable attorney's fees from the warehouse."
DISSENT = "An email to the last known address satisfies every duty that a bailee owes."
PAGES = (
    "Ada Okafor rented a storage unit from Brightline in the spring. She stopped paying in the autumn, and "
    "Brightline auctioned the contents of the unit. The district court granted summary judgment to Brightline. "
    "We review a grant of summary judgment de novo.",
    f"The statute leaves no room for doubt. {NOTICE} See Vance v. Orr, 880 F.4th 12, 14 (14th Cir. 2029). "
    f"The purpose of the rule is to let the owner redeem her property. {WAIVER}",
    f"That leaves the remedy. {FEES} Punitive damages are not available under the statute. "
    "The judgment is reversed.\nMARSH, Circuit Judge, dissenting:\n"
    f"The majority asks too much of small businesses. {DISSENT} I respectfully dissent.",
)


def cite(pin=56):
    return f"{CITE}, {pin} (14th Cir. 2031)"


def write(folder, *paragraphs, pages=PAGES):
    opinion = builders.opinion("Okafor v. Brightline Storage, Inc.", "902 F.4th 55", *pages)
    return builders.matter(folder, paragraphs, {"okafor.pdf": opinion})


def check(folder, *paragraphs, pages=PAGES, **switches):
    return quoteproof.check(write(folder, *paragraphs, pages=pages), support=True, **{"write": False} | switches)


def supports(checked):
    return [citation.support for citation in checked.results.citations]

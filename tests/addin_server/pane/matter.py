"""Builds an invented matter."""

from tests import builders

CITE = "_Okafor v. Brightline Freight Co._, 902 F.4th 55, 57 (14th Cir. 2031)"
RIGHT = "a carrier must give written notice before it limits its liability"
MISQUOTED = "Damages shall not exceed the declared value of the goods"
LONG = (
    "The shipper who is offered a single rate has made no choice at all, and a limit that appears only on the back of "
    "a receipt, handed over after the goods have been loaded and the truck has left the yard, is no part of any "
    "bargain that the parties struck, however plainly it may be printed there"
)
NOTED = "Silence is not assent to a term that nobody has seen"
UNSOURCED = "a tariff binds only those who could have read it"
_NAME = "Okafor v. Brightline Freight Co."
_PAGES = (
    "Brightline carried a printing press from the coast and delivered it in pieces. The district court held that its "
    "liability was limited by a clause on the receipt. We reverse.",
    "The statute lets a carrier and a shipper agree on a lower value in exchange for a lower rate. The question is "
    "what counts as an agreement.",
    f"We hold that {RIGHT}. Damages may not exceed the declared value of the goods.\n{LONG}.\n{NOTED}. "
    "The judgment is reversed, and the case is remanded for a trial on the amount of the loss.",
)
PDF = {"Okafor v Brightline.pdf": builders.opinion(_NAME, "902 F.4th 55", *_PAGES)}
SOURCES = {
    "okafor.txt": "{}\n902 F.4th 55 (14th Cir. 2031)\n\nQUILL, Circuit Judge:\n\n{} *56 {} *57 {}".format(
        _NAME, *_PAGES
    )
}
"""This is text, which is read far sooner than a PDF."""
BRIEF = (
    f"The rule is settled: “{RIGHT}.” {CITE}.",
    f"The same court added that “{MISQUOTED}.” _Id._ at 57.",
    f"The receipt changes nothing.^[“{NOTED}.” _Okafor_, 902 F.4th at 57.]",
    f"And “{UNSOURCED}.” _Vance v. Orr_, 880 F.4th 12, 15 (14th Cir. 2029).",
)

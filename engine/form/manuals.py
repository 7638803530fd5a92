"""Lists the citation styles that courts accept. Adding a court's style is adding a row, and touches no logic."""

from collections.abc import Mapping
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple


class Spelling(Enum):
    """A spelling is how a style spaces and stops the abbreviation of a reporter."""

    BLUEBOOK = auto()
    """`F.3d`, `F. Supp. 2d`, `S. Ct.`"""
    SPACED = auto()
    """`F. 3d`, `U. S.`"""
    CLOSED = auto()
    """`F.Supp.2d`, `S.Ct.`"""
    NO_STOPS = auto()
    """`F3d`, `F Supp 2d`, `S Ct`"""


class Liberty(Enum):
    """A liberty is something that the Bluebook forbids and another style allows."""

    IBID = auto()
    SUPRA_FOR_CASES = auto()
    COMMA_AFTER_ID = auto()
    AT_BEFORE_SIGN = auto()
    """`Id. at ¶ 4`"""
    ID_WITHOUT_AT = auto()
    COURT_UNNAMED = auto()
    """The parenthetical leaves out a court that the context gives."""
    FULL_ORDINALS = auto()
    """`2nd Cir.`"""


class Style(NamedTuple):
    """A style is what one court's manual, or its bar's settled practice, accepts."""

    name: str
    forum: str = ""
    """A pattern for the court's name on a brief's cover, in lower case and without spaces."""
    sign: str = ""
    """A pattern that shows a citation to be written in this style."""
    spelling: Spelling = Spelling.BLUEBOOK
    forms: Mapping[str, str] = MappingProxyType({})
    """The reporters that it writes in a way of its own, by their Bluebook forms."""
    liberties: tuple[Liberty, ...] = ()
    id_joiner: str = " at "
    dated: str = "{cite} ({date})"


_APPENDIX = {"F. App'x": "Fed. Appx."}
_IBID_AND_SUPRA = (Liberty.IBID, Liberty.SUPRA_FOR_CASES)
_WASHINGTON = {"Wash. 2d": "Wn.2d", "Wash. 3d": "Wn.3d", "Wash. App.": "Wn. App.", "Wash. App. 2d": "Wn. App. 2d"}

BLUEBOOK = Style("bluebook")
SUPREME_COURT_BAR = Style(
    "supreme-court-bar",
    forum="supremecourtoftheunitedstates|unitedstatessupremecourt|petitionfora?writofcertioraritotheunitedstates",
    forms=_APPENDIX,
    liberties=(*_IBID_AND_SUPRA, Liberty.COURT_UNNAMED, Liberty.COMMA_AFTER_ID),
)
STYLES = (
    BLUEBOOK,
    SUPREME_COURT_BAR,
    Style(
        "california",
        forum="california",
        sign=r"\d{4}\) \d+ [A-Z]|\bat pp?\. \d|\d Cal\.(?:App\.|Rptr\.)?\d|supra, \d+ ",
        spelling=Spelling.CLOSED,
        forms=_APPENDIX,
        liberties=(*_IBID_AND_SUPRA, Liberty.COURT_UNNAMED, Liberty.AT_BEFORE_SIGN, Liberty.COMMA_AFTER_ID),
        id_joiner=" at p. ",
        dated="({date}) {cite}",
    ),
    Style(
        "new-york",
        forum="newyork",
        sign=r"\d (?:NY|AD|NYS|Misc )(?:\dd|Slip)|\d{4}\]",
        spelling=Spelling.NO_STOPS,
        forms=_APPENDIX,
        liberties=(Liberty.SUPRA_FOR_CASES, Liberty.COURT_UNNAMED, Liberty.AT_BEFORE_SIGN),
        dated="{cite} [{date}]",
    ),
    Style(
        "michigan",
        forum="michigan",
        sign=r"\d (?:Mich(?: App)?|NW\dd) (?:\d|at )|\(CA \d+,",
        spelling=Spelling.NO_STOPS,
        forms={"F. App'x": "F Appx"},
        liberties=(Liberty.SUPRA_FOR_CASES, Liberty.COURT_UNNAMED, Liberty.COMMA_AFTER_ID, Liberty.AT_BEFORE_SIGN),
    ),
    Style(
        "oregon",
        forum="oregon",
        sign=r"\d Or(?: App)? (?:\d|at)",
        spelling=Spelling.NO_STOPS,
        forms=_APPENDIX,
        liberties=(Liberty.COURT_UNNAMED,),
    ),
    Style(
        "georgia",
        forum="georgia",
        sign=r"\d (?:SE\dd|SCt|LE\dd) \d",
        forms={"S.E.2d": "SE2d", "S. Ct.": "SCt", "L. Ed. 2d": "LE2d", "F.2d": "F2d", "F.3d": "F3d", "U.S.": "U. S."},
        liberties=(Liberty.SUPRA_FOR_CASES,),
    ),
    Style(
        "supreme-court",
        sign=r"\d U\. S\.|\d (?:[FAP]|[NS]\. [EW])\. \dd|[Ii]d\., at|\(CA(?:\d|DC)|op\., at",
        spelling=Spelling.SPACED,
        forms=_APPENDIX,
        liberties=(*_IBID_AND_SUPRA, Liberty.COURT_UNNAMED, Liberty.COMMA_AFTER_ID, Liberty.AT_BEFORE_SIGN),
        id_joiner=", at ",
    ),
    Style("washington", forum="washington(?!dc)", sign=r"\d Wn\.", forms=_WASHINGTON),
    Style("texas", forum="texas", liberties=(Liberty.FULL_ORDINALS,)),
    Style(
        "ohio",
        forum="ohio",
        sign=r"\d Ohio (?:St|App)\.\dd|-Ohio-",
        spelling=Spelling.CLOSED,
        forms={"F. App'x": "Fed.Appx."},
        liberties=(Liberty.AT_BEFORE_SIGN, Liberty.SUPRA_FOR_CASES, Liberty.COMMA_AFTER_ID),
    ),
    Style(
        "louisiana",
        forum="louisiana",
        sign=r"\(La\.[^()]*\d/\d\d?/\d\d",
        spelling=Spelling.CLOSED,
        liberties=(Liberty.SUPRA_FOR_CASES, Liberty.FULL_ORDINALS, Liberty.COMMA_AFTER_ID),
    ),
    Style("pennsylvania", forum="pennsylvania", spelling=Spelling.CLOSED, liberties=(Liberty.SUPRA_FOR_CASES,)),
    Style("new-jersey", forum="newjersey", liberties=(*_IBID_AND_SUPRA, Liberty.AT_BEFORE_SIGN)),
    Style(
        "massachusetts",
        forum="massachusetts",
        forms=_APPENDIX,
        liberties=(Liberty.SUPRA_FOR_CASES, Liberty.AT_BEFORE_SIGN),
    ),
    Style(
        "connecticut",
        forum="connecticut",
        forms=_APPENDIX,
        liberties=(Liberty.SUPRA_FOR_CASES, Liberty.COMMA_AFTER_ID, Liberty.ID_WITHOUT_AT),
        id_joiner=", ",
    ),
    Style("wisconsin", forum="wisconsin", liberties=(Liberty.COMMA_AFTER_ID, Liberty.AT_BEFORE_SIGN)),
    Style("colorado", forum="colorado", liberties=(Liberty.AT_BEFORE_SIGN,)),
    Style("nebraska", forum="nebraska", forms=_APPENDIX, liberties=(Liberty.SUPRA_FOR_CASES,)),
    Style("tax-court", forum="unitedstatestaxcourt", forms=_APPENDIX, liberties=(Liberty.SUPRA_FOR_CASES,)),
    Style(
        "federal",
        forum="(?:unitedstates|us)(?:districtcourt|courtofappeals|bankruptcy|foreign|courtofinternational|courtoffederal)",
    ),
)
"""Law reviews follow the Bluebook, whose `supra note` and "hereinafter" no rule questions."""

HOME_FORMS = r"Wn\. ?(?:App\. ?)?(?:\dd)?|(?:Ohio (?:St|App|Misc)|Cal(?:\.App|\.Rptr)?)\.(?:\d(?:d|th))?"
"""A state's reporter, written as that state's own courts require, is right in any brief."""

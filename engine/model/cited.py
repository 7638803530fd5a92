"""These values say which provision, record document or secondary work is meant. Briefs and files both yield them."""

from enum import StrEnum

from engine.model.values import Value

FEDERAL = "U.S."
"""This is `Provision.jurisdiction` for the United States."""
_GENERIC = frozenset({"code", "stat", "law", "rule", "reg", "act"})
"""A code that is called only by such a word, with no jurisdiction, could be any that has the word in its name."""


class Provision(Value, frozen=True):
    """A provision is a section of a code, a rule, an article of a constitution, a public law or an executive order."""

    code: str = ""
    """The code's words in one spelling and in alphabetical order: `usc`, `cfr`, `civ proc rule`, `code penal`."""
    jurisdiction: str = ""
    """`FEDERAL`, or a state as the citation manuals shorten it: `Tex.`. Empty when it is not said."""
    title: str = ""
    """The title, chapter, article or act within which sections are numbered: `42`, `93A`, `amend. 14`, `116-283`."""
    section: str = ""
    """Without subsections. Empty when the whole title or part is meant."""
    part: str = ""
    """A part or chapter that is cited whole, as in `29 C.F.R. pt. 541`."""
    note: bool = False
    """The note that follows the section is meant, and not the section."""

    def same_code(self, other: "Provision") -> bool | None:
        """Returns whether both are in one title of one code, or None if either says too little to tell."""
        mine, theirs = set(self.code.split()), set(other.code.split())
        pairs = ((self.jurisdiction, other.jurisdiction), (self.title.lower(), other.title.lower()))
        if any(first and second and first != second for first, second in pairs):
            return False
        if mine != theirs:
            vague = (mine < theirs and self._vague) or (theirs < mine and other._vague)
            return None if vague else False
        return True if mine and all(first == second for first, second in pairs) else None

    @property
    def _vague(self) -> bool:
        words = set(self.code.split())
        return not words or (not self.jurisdiction and words <= _GENERIC)


class Side(StrEnum):
    """A side is the party whose paper a document is."""

    PLAINTIFF = "plaintiff"
    DEFENDANT = "defendant"
    APPELLANT = "appellant"
    APPELLEE = "appellee"
    PETITIONER = "petitioner"
    RESPONDENT = "respondent"
    GOVERNMENT = "government"
    AMICUS = "amicus"

    def opposes(self, other: "Side") -> bool:
        """Returns whether one party cannot be both. An appellant may be the defendant, but never the respondent."""
        both = {self, other}
        if len(both) == 1:
            return False
        if Side.AMICUS in both:
            return Side.GOVERNMENT not in both
        appeal = both & {Side.APPELLANT, Side.PETITIONER} and both & {Side.APPELLEE, Side.RESPONDENT}
        return bool(appeal) or both == {Side.PLAINTIFF, Side.DEFENDANT}


class Filing(Value, frozen=True):
    """A filing is a paper in a case, or a compilation of the record. Each field is empty when it is not said."""

    titles: tuple[str, ...] = ()
    """The words that its title has, in lower case; any one of these will do: `("affidavit", "affirmation")`."""
    prefix: str = ""
    """The letters that a compilation is cited by, and that may be stamped on its pages: `RR`, `JA`, `PETAPP`."""
    volume: str = ""
    """In Arabic figures."""
    entry: str = ""
    """Its number on the docket: `30-2`."""
    exhibit: str = ""
    """In capitals: `B`, `12`."""
    who: str = ""
    """The declarant, witness or party that it is named for, as written."""
    side: Side | None = None
    versions: tuple[str, ...] = ()
    """The words that make it another document of the same title, sorted: `amended`, `reply`, `second`."""
    case: str = ""
    """The name of the case in which it was filed, where that is not the brief's own."""


class Work(Value, frozen=True):
    """A work is an article, book, treatise, Restatement or report. A journal's page is in `Authority.cites`."""

    author: str = ""
    """As written, with any co-authors."""
    title: str = ""
    volume: str = ""
    """Of a book in several volumes."""

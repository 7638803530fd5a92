"""Reads invented text as a known case or provision, so that a test of its layout does not rest on its caption."""

from engine.model.identity import Identity, Kind, ReporterCite
from parsers.sources.known import read_as
from tests.judging import where
from tests.parsers.sources.pages import filler

CITE = ReporterCite("900", "F.4th", "100")


def as_case(text, *cites):
    return read_as(text, Identity(Kind.CASE, "Ames v. Bly", cites=cites or (CITE,)))


def as_code(text, section=""):
    return read_as(text, Identity(Kind.STATUTE), section=section)


def prose(seed=0, lines=8):
    """One paragraph of running text."""
    return " ".join(filler(lines, seed))


def part(source, words):
    (found,) = {stretch.part.value for stretch in where(source, words)}
    return found

"""Parses a brief from plain paragraphs."""

from engine.model.pack import Brief, Paragraph
from parsers.brief.reader import parse
from quoteproof import settings


def pack_of(*paragraphs):
    found = tuple(Paragraph(each) if isinstance(each, str) else each for each in paragraphs)
    return parse(Brief("brief.docx", "", found), settings.labels(None))


def citations(*paragraphs):
    return pack_of(*paragraphs).citations

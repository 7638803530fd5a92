"""Parses a service's HTML or XML, so that a client can pick a field out of it."""

import re

from lxml import etree

Element = etree._Element


def html(text: str) -> Element:
    """Returns the root, which is never None, and nothing outside the text is ever loaded."""
    cleaned = re.sub(r"<\?xml[^>]*>|[\x00-\x08\x0b\x0e-\x1f]", "", text)
    root: Element | None = etree.fromstring(
        cleaned.encode("utf-8", "replace") or b" ", etree.HTMLParser(encoding="utf-8")
    )
    return etree.Element("html") if root is None else root


def xml(data: bytes) -> Element | None:
    """Returns the root, or None for what is not XML. No entity or external DTD is resolved."""
    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False))
    except etree.XMLSyntaxError:
        return None


def serialized(element: Element) -> str:
    return etree.tostring(element, encoding="unicode", with_tail=False)


def words_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())

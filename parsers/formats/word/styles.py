"""Works out what a paragraph or run looks like once its styles are applied."""

import re
from typing import NamedTuple

from msgspec import Struct

from parsers.formats.symbols import is_wordperfect
from parsers.formats.word.package import Element, Package, local_name

_TWIPS = {"": 1, "pt": 20, "in": 1440, "cm": 567, "mm": 56.7, "pc": 240, "pi": 240}
_INDENTED = 500
"""Twips: about a third of an inch."""
_QUOTE_STYLE = re.compile(r"quot|block(?!.*sig)|extract|^bq\b", re.I)
_HEADING_STYLE = re.compile(r"heading|title|caption|signature", re.I)
_INDEX_STYLE = re.compile(r"^to[ac]\b|^to[ac]\d|table of (?:authorities|contents)|^contents \d", re.I)
_WHITE = "FFFFFF"

Properties = dict[str, str]


class ParagraphLook(Struct, frozen=True):
    block: bool
    indented: bool
    """On the left only, which makes a block quotation only where one is announced."""
    heading: bool
    index: bool
    run: Properties
    style: str = ""
    list_id: str = ""
    """The automatic list that it is in."""
    list_level: int | None = None
    """None leaves the level to the list, which may give one to the paragraph's style."""
    shaded: bool = False


class RunLook(NamedTuple):
    hidden: bool
    emphasized: bool
    """It departs from its paragraph's own look: Word's Quote style is italic throughout."""
    raised: bool
    struck: bool
    white: bool
    """Its letters are white, with no colour of its own behind them."""
    wordperfect: bool
    """It is in WordPerfect's symbol font."""


PLAIN = RunLook(hidden=False, emphasized=False, raised=False, struck=False, white=False, wordperfect=False)
"""`Styles.run` returns this very object for a run with nothing special about it."""


class Styles:
    def __init__(self, package: Package) -> None:
        self._w = w = package.w
        self._value = package.value
        root = package.part("styles")
        found = [] if root is None else root.findall(w + "style")
        self._styles = {style.get(w + "styleId", ""): style for style in found}
        defaults = (s for s in found if s.get(w + "type") == "paragraph" and s.get(w + "default") in ("1", "true"))
        self._default = next((style.get(w + "styleId", "") for style in defaults), "")
        self._resolved: dict[tuple[str, str], Properties] = {}
        self._paragraph_looks: dict[tuple[object, ...], ParagraphLook] = {}
        self._looks: dict[tuple[object, ...], RunLook] = {}

    def paragraph(self, properties: Element | None) -> ParagraphLook:
        """Returns the look of a paragraph with these properties. Each look is worked out once."""
        direct = self._read(properties)
        key = tuple(direct.items())
        if key not in self._paragraph_looks:
            self._paragraph_looks[key] = self._paragraph(direct)
        return self._paragraph_looks[key]

    def _paragraph(self, direct: Properties) -> ParagraphLook:
        style = direct.get("pStyle", self._default)
        merged = self._inherited(style, "pPr") | direct
        name = merged.get("name", style)
        normal = self._inherited(self._default, "pPr")
        left = _twips(merged, "left", "start") - _twips(normal, "left", "start")
        right = _twips(merged, "right", "end") - _twips(normal, "right", "end")
        heading = bool(_HEADING_STYLE.search(name)) or merged.get("outlineLvl", "9") != "9"
        index = bool(_INDEX_STYLE.search(name))
        list_id = merged["numId"] if _on(merged, "numId") else ""
        level = int(merged["ilvl"]) if re.fullmatch(r"[0-9]", merged.get("ilvl", "")) else None
        listed = bool(list_id) or _twips(merged, "hanging") > 0
        plain = not (heading or index or listed or merged.get("jc") in ("center", "right", "end"))
        indented = plain and _INDENTED <= left <= 6 * _INDENTED
        block = not heading and (bool(_QUOTE_STYLE.search(name)) or (indented and right >= _INDENTED / 2))
        run = self._inherited(style, "rPr")
        return ParagraphLook(block, indented, heading, index, run, style, list_id, level, _coloured(merged))

    def run(self, properties: Element | None, paragraph: ParagraphLook) -> RunLook:
        """Returns the look of a run with these properties. Most runs look alike, so each look is worked out once."""
        direct = {} if properties is None else self._read(properties)
        key = (paragraph.style, *direct.items()) if direct else (paragraph.style,)
        if key not in self._looks:
            self._looks[key] = self._run(direct, paragraph)
        return self._looks[key]

    def _run(self, direct: Properties, paragraph: ParagraphLook) -> RunLook:
        styled = self._inherited(direct.get("rStyle", ""), "rPr")
        if "link" in styled.get("name", "").lower():
            styled = {}
        merged = paragraph.run | styled | direct
        look = RunLook(
            hidden=_on(merged, "vanish"),
            emphasized=any(_on(merged, name) != _on(paragraph.run, name) for name in ("i", "u", "b")),
            raised=merged.get("vertAlign") == "superscript",
            struck=_on(merged, "strike") or _on(merged, "dstrike"),
            white=merged.get("color", "").upper() == _WHITE and not _coloured(merged),
            wordperfect=is_wordperfect(merged.get("font", "")),
        )
        return PLAIN if look == PLAIN else look

    def _inherited(self, style: str, kind: str) -> Properties:
        if (style, kind) not in self._resolved:
            self._resolved[style, kind] = {}  # a style that is based on itself ends here
            chain: list[Element] = []
            at = self._styles.get(style)
            while at is not None and at not in chain:
                chain.append(at)
                at = self._styles.get(self._value(at, "basedOn"))
            for ancestor in reversed(chain):
                self._resolved[style, kind] |= self._read(ancestor.find(self._w + kind))
            if chain:
                self._resolved[style, kind]["name"] = self._value(chain[0], "name") or style
        return self._resolved[style, kind]

    def _read(self, properties: Element | None) -> Properties:
        read: Properties = {}
        for child in () if properties is None else properties[:]:
            name = local_name(child.tag)
            if name == "ind":
                read |= {local_name(key): value for key, value in child.items()}
            elif name == "numPr":
                read |= {key: value for key in ("numId", "ilvl") if (value := self._value(child, key))}
            elif name == "rFonts":
                read |= {"font": font} if (font := child.get(self._w + "ascii") or child.get(self._w + "hAnsi")) else {}
            elif name == "shd":
                read[name] = child.get(self._w + "fill", "auto")
            elif name == "u":  # unlike the switches, it needs a value to mean anything, and may hold only a colour
                read |= {name: kind} if (kind := child.get(self._w + "val")) else {}
            elif name:
                read[name] = child.get(self._w + "val", "1")
        return read


def _on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in ("0", "false", "off", "none")


def _coloured(properties: Properties) -> bool:
    return _on(properties, "highlight") or properties.get("shd", _WHITE).upper() not in ("AUTO", _WHITE)


def _twips(properties: Properties, *names: str) -> float:
    for name in names:
        if found := re.fullmatch(r"(-?\d{1,9}(?:\.\d+)?)([a-z]*)", properties.get(name, "")):
            return float(found[1]) * _TWIPS.get(found[2], 1)
    return 0

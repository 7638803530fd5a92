"""Opens and saves a Word file as a zip of parts. Parts that nobody changes are copied byte for byte."""

import io
import os
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from urllib.parse import unquote

from lxml import etree

from parsers import limits
from parsers.errors import UnreadableError

Element = etree._Element

_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_TYPES = "[Content_Types].xml"
_STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
_OLE = b"\xd0\xcf\x11\xe0"
_DAMAGED = "it is damaged, or is not a Word document; open it in Word and save it again as .docx."


@contextmanager
def unzipping(damaged: str) -> Iterator[None]:
    """Turns the many ways in which a zip can be broken into one clear error."""
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError, OverflowError) as error:
        raise UnreadableError(damaged) from error
    except RuntimeError as error:
        raise UnreadableError("it is protected by a password; save a copy without one.") from error


def open_zip(data: bytes, damaged: str) -> zipfile.ZipFile:
    with unzipping(damaged):
        archive = zipfile.ZipFile(io.BytesIO(data))
    limits.require(len(archive.infolist()), limits.ZIP_MEMBERS, "the number of files in it")
    limits.require(sum(member.file_size for member in archive.infolist()), limits.UNZIPPED_BYTES, "its unzipped size")
    return archive


def _local_name(tag: object) -> str:
    """Returns a tag without its namespace. That of an XML comment or instruction has no name."""
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


local_name: Callable[[object], str] = lru_cache(maxsize=1 << 10)(_local_name)
"""A file has few tags and many elements. The type is spelled out since lxml's stubs allow a tag that has no hash."""


def child_of(parent: Element, tag: str) -> Element | None:
    """Returns the first child with a tag. `find` would take the tag for a path, which is several times slower."""
    return next(parent.iterchildren(tag), None)


def escaped(text: str) -> str:
    """Returns text as it may stand in an element."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


class Package:
    def __init__(self, data: bytes) -> None:
        if not data:
            raise UnreadableError("the file is empty; save or copy it again.")
        if data.startswith(_OLE):
            if "EncryptedPackage".encode("utf-16-le") in data:
                raise UnreadableError("it is protected by a password; in Word, save a copy without the password.")
            raise UnreadableError("it is in Word's old .doc format; open it in Word and use Save As to make a .docx.")
        self._zip = open_zip(data, _DAMAGED)
        self._names = {name.replace("\\", "/").lower(): name for name in self._zip.namelist()}
        self._trees: dict[str, Element] = {}
        self._changed: dict[str, None] = {}
        self._appended: list[tuple[bytes, bytes]] = []
        """Each stand-in, with the XML that takes its place when the file is saved."""
        main = self.related("", "officeDocument")
        if main is None or etree.QName(self.xml(main)).localname != "document":
            raise UnreadableError(_DAMAGED)
        self.main = main
        self.namespace = etree.QName(self.xml(main)).namespace or ""
        self.w = f"{{{self.namespace}}}"
        """The prefix of Word's tags and attributes, which differs in a Strict file."""

    def xml(self, part: str) -> Element:
        if part not in self._trees:
            if part not in self._zip.NameToInfo:
                raise UnreadableError(_DAMAGED)
            limits.require(self._zip.getinfo(part).file_size, limits.TEXT_BYTES, "its text")
            with unzipping(_DAMAGED):
                self._trees[part] = _parse(self._zip.read(part))
        return self._trees[part]

    def related(self, source: str, kind: str) -> str | None:
        """Returns the part that `source` points to by a relationship of this kind, wherever in the zip it is kept."""
        relationships = self._find(_relationships_of(source))
        for link in self.xml(relationships).iterchildren(etree.Element) if relationships else ():
            if link.get("Type", "").endswith(f"/{kind}") and link.get("TargetMode") != "External":
                target = posixpath.join("/", posixpath.dirname(source), unquote(link.get("Target", "")))
                if found := self._find(posixpath.normpath(target).lstrip("/")):
                    return found
        return None

    def part(self, kind: str) -> Element | None:
        name = self.related(self.main, kind)
        return self.xml(name) if name else None

    def value(self, parent: Element, child: str) -> str:
        """Returns the `w:val` of an element's child, or nothing if it has no such child."""
        found = child_of(parent, self.w + child)
        return "" if found is None else found.get(self.w + "val", "")

    def touch(self, element: Element) -> None:
        """Marks the part that holds `element` as one to write again."""
        root = element.getroottree().getroot()
        self._changed.update({name: None for name, tree in self._trees.items() if tree is root})

    def add(self, kind: str) -> Element:
        """Adds an empty part beside the main one, with its relationship and content type."""
        name = posixpath.join(posixpath.dirname(self.main), f"{kind}.xml")
        while self._find(name):
            name = name.replace(".xml", "1.xml")
        root = self._create(name, etree.Element(self.w + kind, nsmap={"w": self.namespace}))
        holder = self._find(_relationships_of(self.main))
        fresh = etree.Element(f"{{{_RELATIONSHIPS}}}Relationships", nsmap={None: _RELATIONSHIPS})
        links = self.xml(holder) if holder else self._create(_relationships_of(self.main), fresh)
        taken = {link.get("Id") for link in links.iterchildren(etree.Element)}
        base = "purl.oclc.org/ooxml/officeDocument" if self.namespace == _STRICT else _TRANSITIONAL_LINKS
        etree.SubElement(
            links,
            f"{{{_RELATIONSHIPS}}}Relationship",
            Id=next(f"rId{n}" for n in range(1, len(taken) + 2) if f"rId{n}" not in taken),
            Type=f"http://{base}/relationships/{kind}",
            Target=posixpath.basename(name),
        )
        types = self.xml(self._find(_TYPES) or _TYPES)
        if not any(entry.get("PartName") == f"/{name}" for entry in types.iterchildren(etree.Element)):
            content = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
            tag = etree.QName(etree.QName(types).namespace, "Override")
            etree.SubElement(types, tag, PartName=f"/{name}", ContentType=content)
        self.touch(links)
        self.touch(types)
        return root

    def append(self, root: Element, xml: bytes) -> None:
        """Adds elements to the end of a part as it is saved. `xml` gives them with Word's usual prefix, `w`.

        Parsing them into the tree, only to write them out and free them, would take several times as long.
        """
        if root.nsmap.get("w") == self.namespace:
            stand_in = etree.Comment(os.urandom(16).hex())  # no document can hold it already
            self._appended.append((etree.tostring(stand_in), xml))
            root.append(stand_in)
        else:
            namespace = escaped(self.namespace).replace('"', "&quot;")
            root.extend(etree.fromstring(f'<all xmlns:w="{namespace}">{xml.decode()}</all>'))
        self.touch(root)

    def save(self) -> bytes:
        buffer = io.BytesIO()
        with unzipping(_DAMAGED), zipfile.ZipFile(buffer, "w") as out:
            for name in dict.fromkeys([*self._zip.namelist(), *self._changed]):
                if name in self._changed:
                    tree = self._trees[name].getroottree()
                    data = etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)
                    for stand_in, xml in self._appended:
                        data = data.replace(stand_in, xml)
                else:
                    data = self._zip.read(name)
                out.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)
        return buffer.getvalue()

    def _find(self, name: str) -> str | None:
        return self._names.get(name.lower())

    def _create(self, name: str, root: Element) -> Element:
        self._names[name.lower()], self._trees[name], self._changed[name] = name, root, None
        return root


_TRANSITIONAL_LINKS = "schemas.openxmlformats.org/officeDocument/2006"


def _relationships_of(part: str) -> str:
    return posixpath.join(posixpath.dirname(part), "_rels", posixpath.basename(part) + ".rels")


def _parse(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error).lower():
            raise UnreadableError(
                f"its XML is nested more than {limits.XML_DEPTH} deep; open it in Word and save it again."
            ) from error
        raise UnreadableError(_DAMAGED) from error
    if root.getroottree().docinfo.doctype:
        raise UnreadableError("its XML declares a document type, which Word never writes; save it again from Word.")
    return root

"""Word's markup, in the shapes that make reading and commenting hard."""

import io
import re
import zipfile

from lxml import etree

from tests.builders import W, run

BY = 'w:author="A Colleague" w:date="2026-01-01T00:00:00Z"'
CITE = " Ames v. Bly, 900 F.4th 10, 11 (2d Cir. 2024)."


def field(code, shown=""):
    def edge(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    result = edge("separate") + run(shown) if shown else ""
    return f"{edge('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{result}{edge('end')}"


def around(inner):
    """A paragraph whose quotation reads “must return the goods” when `inner` reads "the"."""
    return f"<w:p>{run('It “must ret', '<w:b/>')}{run('urn ')}{inner}{run(' goods.”' + CITE)}</w:p>"


SHAPES = {
    "split runs": run("t") + run("he", "<w:i/>"),
    "tracked changes": f'<w:del w:id="91" {BY}><w:r><w:delText>all</w:delText></w:r></w:del>'
    f'<w:ins w:id="92" {BY}>{run("the")}</w:ins>',
    "hyperlink": f'<w:hyperlink w:anchor="top">{run("the")}</w:hyperlink>',
    "content control": f"<w:sdt><w:sdtPr/><w:sdtContent>{run('the')}</w:sdtContent></w:sdt>",
    "field result": field(" REF word ", "the"),
    "table of authorities code": run("the") + field(' TA \\l "Ames v. Bly" '),
    "bookmark": f'<w:bookmarkStart w:id="93" w:name="b"/>{run("the")}<w:bookmarkEnd w:id="93"/>',
    "hidden text": run("the") + run(" secret", "<w:vanish/>"),
}


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def content(data):
    """Each character of the body with its formatting and the elements around it."""
    root = etree.fromstring(members(data)["word/document.xml"])
    return [
        (character, [above.tag for above in node.iterancestors()], [look.tag for look in node.iterfind("../{*}rPr/*")])
        for node in root.iter("{*}t", "{*}delText", "{*}instrText")
        for character in node.text or ""
    ]


def comments_in(data):
    """Each comment's author and text, and what it is anchored on. A note's mark reads as `^`."""
    parts = members(data)
    under, open_now = {}, set()
    for node in etree.fromstring(parts["word/document.xml"]).iter():
        name, number = etree.QName(node).localname, next(iter(node.attrib.values()), None)
        if name == "commentRangeStart":
            under[number] = ""
            open_now.add(number)
        elif name == "commentRangeEnd":
            open_now.remove(number)
        elif name in ("t", "footnoteReference"):
            for each in open_now:
                under[each] += node.text if name == "t" else "^"
    root = etree.fromstring(parts.get("word/comments.xml", b"<none/>"))
    space = etree.QName(root).namespace or W
    texts = {c: re.sub(r" ?\[QP \w{6}\]$", "", "".join(c.itertext())) for c in root}
    return [(c.get(f"{{{space}}}author"), text, under[c.get(f"{{{space}}}id")]) for c, text in texts.items()]

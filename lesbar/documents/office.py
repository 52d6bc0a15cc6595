"""Word and OpenDocument files, with tracked changes accepted, and without comments, headers and footers."""

import io
import zipfile
from copy import copy
from itertools import islice

from lxml import etree

from lesbar.documents.errors import DocumentError, damaged, encrypted, oversized, scanned
from lesbar.documents.markup import BREAK, Element, html_paragraphs, paragraphs

MAX_XML_BYTES = 30_000_000  # some thousand pages
MAX_TAGS = 1_500_000  # each takes far more memory than its few bytes

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # the container of .doc files, and of encrypted .docx files
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_STYLES = """
p[style-name^='toc '] => !
p[style-name^='Contents '] => !
"""
_ODT_SIGNS = {
    "p": (BREAK, BREAK),
    "h": (BREAK, BREAK),
    "s": (" ", ""),
    "tab": (" ", ""),
    "line-break": ("\n", ""),
}
_ODT_NO_TEXT = {
    *("tracked-changes", "annotation", "note", "number", "hidden-text", "script", "forms"),
    *("table-of-content", "alphabetical-index", "illustration-index", "table-index"),
    *("title", "desc", "binary-data"),  # of pictures
}


def read_docx(data: bytes, name: str) -> list[str]:
    import mammoth

    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data or "EncryptionInfo".encode("utf-16-le") in data:
            raise encrypted(name)
        raise DocumentError("unknown_format", f"{name} is an old .doc file or is encrypted. Save it as a plain .docx.")
    visible = io.BytesIO()
    with zipfile.ZipFile(visible, "w") as archive:
        for member, xml in _xml_members(data, name).items():
            archive.writestr(member, _simplified(xml) if member.startswith("word/") else xml)
    converted = mammoth.convert_to_html(
        visible, style_map=_WORD_STYLES, include_embedded_style_map=False, convert_image=lambda image: []
    )
    return _unless_scanned(html_paragraphs(converted.value, name), data, name)


def _simplified(xml: bytes) -> bytes:
    """Mammoth would show hidden text, drop the text of simple fields, and join the words around most kinds of break."""
    root = _parse(xml)
    etree.strip_tags(root, *(_WORD + tag for tag in ("fldSimple", "dir", "bdo")))
    for gap in list(root.iter(*(_WORD + tag for tag in ("br", "cr", "ptab")))):
        is_line_break = gap.tag != f"{_WORD}ptab" and gap.get(f"{_WORD}type") not in ("page", "column")
        gap.tag = _WORD + ("br" if is_line_break else "tab")
    for mark in root.findall(f".//{_WORD}r/{_WORD}rPr/{_WORD}vanish"):
        if mark.get(f"{_WORD}val", "1") in ("1", "true", "on"):
            etree.strip_elements(mark.getparent().getparent(), f"{_WORD}t")
    return etree.tostring(root)


def read_odt(data: bytes, name: str) -> list[str]:
    members = _xml_members(data, name)
    if b"encryption-data" in members.get("META-INF/manifest.xml", b""):
        raise encrypted(name)
    body = _parse(members["content.xml"]).find("{*}body/{*}text") if "content.xml" in members else None
    if body is None:
        raise damaged(name, "it has no text part")
    # A text box may be anchored in the middle of a sentence. Its text follows the paragraph, as for Word.
    for box in reversed(list(body.iter("{*}text-box", "{*}custom-shape"))):
        for paragraph in islice(box.iterancestors("{*}p", "{*}h"), 1):
            paragraph.addnext(copy(box))
            paragraph.getnext().tail = None
            box.clear(keep_tail=True)
    notes = body.xpath(".//*[local-name()='note-body'][not(ancestor::*[local-name()='tracked-changes'])]")
    return _unless_scanned([text for part in (body, *notes) for text in paragraphs(part, _odt_signs)], data, name)


def _unless_scanned(found: list[str], archive: bytes, name: str) -> list[str]:
    if not any(map(str.strip, found)) and (b"word/media/" in archive or b"Pictures/" in archive):
        raise scanned(name)
    return found


def _odt_signs(element: Element) -> tuple[str, str] | None:
    tag = str(element.tag).rpartition("}")[2]
    return None if tag in _ODT_NO_TEXT else _ODT_SIGNS.get(tag, ("", ""))


def _xml_members(data: bytes, name: str) -> dict[str, bytes]:
    """Pictures stay packed."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if member.filename.endswith((".xml", ".rels"))]
        if any(member.flag_bits & 1 for member in members):
            raise encrypted(name)
        if sum(member.file_size for member in members) > MAX_XML_BYTES:
            raise oversized(name, f"{MAX_XML_BYTES // 10**6} MB of unpacked text and formatting")
        # Asking for the stated size keeps a member that lies about it from filling the memory.
        found = {member.filename: archive.open(member).read(member.file_size + 1) for member in members}
    if sum(xml.count(b"<") for xml in found.values()) > MAX_TAGS:
        raise oversized(name, f"{MAX_TAGS:,} XML tags")
    if any(b"<!ENTITY" in xml for xml in found.values()):
        raise damaged(name, "it declares XML entities")
    return found


def _parse(xml: bytes) -> Element:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))

"""The zipped XML that Word and OpenDocument files consist of."""

import io
import zipfile
from typing import Any, TypeAlias

from lxml import etree

from lesbar.documents.errors import damaged, encrypted, oversized

Element: TypeAlias = Any

MAX_XML_BYTES = 30_000_000  # some thousand pages
MAX_TAGS = 1_500_000  # each takes far more memory than its few bytes


def xml_members(data: bytes, name: str) -> dict[str, bytes]:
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


def parse(xml: bytes) -> Element:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))


def tag_of(element: Element) -> str:
    """Without its namespace, which differs between the versions of a format."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str, default: str = "") -> str:
    """In any namespace."""
    for key, value in () if element is None else element.items():
        if key.rpartition("}")[2] == name:
            return value
    return default

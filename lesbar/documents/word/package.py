"""The parts of a Word file, and the relationships between them."""

import io
import posixpath
import shutil
import zipfile
from copy import copy

from lxml import etree

from lesbar.documents.archive import Element, parse, xml_members
from lesbar.documents.errors import DocumentError, damaged, encrypted, oversized

MAX_UNPACKED_BYTES = 1_000_000_000

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # the container of .doc files, and of encrypted .docx files
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_STRICT_RELATIONSHIPS = "http://purl.oclc.org/ooxml/officeDocument/relationships"


class Package:
    def __init__(self, data: bytes, name: str) -> None:
        if data.startswith(_OLD_OFFICE):
            if "EncryptedPackage".encode("utf-16-le") in data or "EncryptionInfo".encode("utf-16-le") in data:
                raise encrypted(name)
            raise DocumentError(
                "unknown_format", f"{name} is an old .doc file or is encrypted. Save it as a plain .docx."
            )
        self._data, self._name = data, name
        self._members = xml_members(data, name)
        self._parsed: dict[str, Element] = {}
        self._main = next(iter(self._targets("", "officeDocument").values()), "word/document.xml")
        self.document: Element = self._part(self._main)
        if self.document is None or self.document.find("{*}body") is None:
            raise damaged(name, "it has no text part")
        self.namespace = etree.QName(self.document).namespace

    def related(self, kind: str) -> dict[str, Element]:
        """The document's parts of a kind, such as "header", by the id of their relationship."""
        paths = self._targets(self._main, kind) or {"": self._usual_path(kind)}
        return {key: self._part(path) for key, path in paths.items() if self._part(path) is not None}

    def entries(self, kind: str, tag: str) -> list[Element]:
        return [entry for part in self.related(kind).values() for entry in part.iterfind(f"{{*}}{tag}")]

    def writable(self, kind: str) -> Element:
        """The document's only part of a kind, which is added if it is missing."""
        relationships = self._part(_relationships_path(self._main), f"{_PACKAGE}/relationships", "Relationships")
        if not self._targets(self._main, kind):
            base = _STRICT_RELATIONSHIPS if "purl.oclc.org" in self.namespace else _RELATIONSHIPS
            taken = {each.get("Id") for each in relationships}
            key = next(f"rId{n}" for n in range(1, len(taken) + 2) if f"rId{n}" not in taken)
            _append(relationships, "Relationship", Id=key, Type=f"{base}/{kind}", Target=f"{kind}.xml")
        path = next(iter(self._targets(self._main, kind).values()))
        types = self._part("[Content_Types].xml", f"{_PACKAGE}/content-types", "Types")
        if not any(each.get("PartName", "").lower() == f"/{path.lower()}" for each in types):
            content_type = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
            _append(types, "Override", PartName=f"/{path}", ContentType=content_type)
        if not any(each.get("Extension", "").lower() == "rels" for each in types):
            content_type = "application/vnd.openxmlformats-package.relationships+xml"
            _append(types, "Default", Extension="rels", ContentType=content_type)
        return self._part(path, self.namespace, kind)

    def saved(self) -> bytes:
        """Parts that have not changed are copied byte for byte."""
        changed = {
            path: etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)
            for path, root in self._parsed.items()
            if path not in self._members or etree.tostring(root) != etree.tostring(parse(self._members[path]))
        }
        result = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(self._data)) as old, zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new:
            if sum(member.file_size for member in old.infolist()) > MAX_UNPACKED_BYTES:
                raise oversized(self._name, f"{MAX_UNPACKED_BYTES // 10**6:,} MB when unpacked")
            for member in old.infolist():
                if member.filename in changed:
                    new.writestr(copy(member), changed.pop(member.filename))
                    continue
                with old.open(member) as source, new.open(copy(member), "w") as target:
                    shutil.copyfileobj(source, target)
            for path, xml in changed.items():
                new.writestr(path, xml)
        return result.getvalue()

    def _usual_path(self, kind: str) -> str:
        return posixpath.join(posixpath.dirname(self._main), f"{kind}.xml")

    def _part(self, path: str, namespace: str = "", tag: str = "") -> Element:
        """With a `tag`, a missing part is made."""
        if path not in self._parsed and path in self._members:
            self._parsed[path] = parse(self._members[path])
        elif path not in self._parsed and tag:
            prefix = None if namespace.startswith(_PACKAGE) else "w"
            self._parsed[path] = etree.Element(f"{{{namespace}}}{tag}", nsmap={prefix: namespace})
        return self._parsed.get(path)

    def _targets(self, source: str, kind: str) -> dict[str, str]:
        relationships = self._part(_relationships_path(source))
        folder = f"/{posixpath.dirname(source)}"
        return {
            each.get("Id"): posixpath.normpath(posixpath.join(folder, each.get("Target", ""))).lstrip("/")
            for each in (() if relationships is None else relationships)
            if each.get("Type", "").endswith(f"/{kind}")
        }


def _relationships_path(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _append(root: Element, tag: str, **attributes: str) -> None:
    etree.SubElement(root, etree.QName(etree.QName(root).namespace, tag), attributes)

"""The body of an e-mail, without its headers."""

import email
import email.policy
import re
from collections.abc import Iterator
from typing import Any

from lesbar.documents.assembly import assemble
from lesbar.documents.blocks import Block, Part
from lesbar.documents.errors import damaged, encrypted
from lesbar.documents.formats.html import decode_declared, html_parts
from lesbar.documents.markers import BULLET

_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_QUOTE_MARKS = re.compile(r"^(> ?)+", re.MULTILINE)
_LINK_TARGET = re.compile(r" ?<(https?://|mailto:|tel:)[^\s<>]*>|\[cid:[^\s\[\]]*\]")
_LONG_LINE = re.compile(r"^.{80}.* ", re.MULTILINE)  # in a mail without one, the mailer has wrapped the lines
_WRAP = re.compile(r"(?<=.{55})\n(?=\S)(?!\d{1,2}[.)] )")
_LIST_ITEM = re.compile(rf"^ *(?:[-*]|{BULLET})[ \t]+", re.MULTILINE)


def read(data: bytes, name: str) -> list[Part]:
    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default)
    if not message.keys():
        raise damaged(name, "it has no mail headers")
    if message.get_content_type() in _ENCRYPTED or b"-----BEGIN PGP MESSAGE-----" in data:
        raise encrypted(name)
    if any(isinstance(defect, email.errors.CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise damaged(name, "its last part has no end")
    return list(_parts(message, name))


def _parts(message: Any, name: str) -> Iterator[Part]:
    """All that a mail program shows, in its order. Apple Mail cuts a text into parts at each picture."""
    kind = message.get_content_type()
    if kind.endswith("-signature"):
        return
    if message.is_attachment() and message.get_content_maintype() != "multipart":
        yield Block(message.get_filename(""), "attachment")
    elif kind == "multipart/alternative" and message.is_multipart():
        # The last version is the richest. The plain one has lost its headings and gained link targets.
        versions = [list(_parts(version, name)) for version in reversed(message.get_payload())]
        yield from next((version for version in versions if assemble(version).text), versions[0])
    elif message.is_multipart():
        for part in message.get_payload():
            yield from _parts(part, name)
    elif kind in ("text/plain", "text/html"):
        text = decode_declared(message.get_payload(decode=True), message.get_content_charset())
        yield from html_parts(text, name) if kind == "text/html" else _plain_parts(text, message)
    else:
        yield Block("", "picture") if kind.startswith("image/") else Block(message.get_filename(""), "attachment")


def _plain_parts(text: str, message: Any) -> list[Block]:
    text = _QUOTE_MARKS.sub("", "\n".join(text.splitlines()))
    if str(message.get_param("format")).lower() == "flowed":  # a space at its end continues a line
        joint = "" if str(message.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?<!^--) \n(?!\n)", joint, text, flags=re.MULTILINE)
    text = _LIST_ITEM.sub("\n• ", text)
    if not _LONG_LINE.search(text):
        text = _WRAP.sub(" ", text)
    return [Block(paragraph) for paragraph in re.split(r"\n\s*\n", _LINK_TARGET.sub("", text))]

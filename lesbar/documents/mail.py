"""The body of an e-mail, without its headers and attachments."""

import email
import email.policy
import logging
import re
from typing import cast

from lesbar.documents.errors import damaged, encrypted
from lesbar.documents.markup import html_paragraphs
from lesbar.files.decoding import decode

_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_QUOTE_MARKS = re.compile(r"^(> ?)+", re.MULTILINE)
_LINK_TARGET = re.compile(r" ?<(https?://|mailto:)[^\s<>]*>")
_LONG_LINE = re.compile(r"^.{80}.* ", re.MULTILINE)  # in a mail without one, the mailer has wrapped the lines
_WRAP = re.compile(r"(?<=.{55})\n(?=\S)")
_LIST_ITEM = re.compile(r"^ *[-*•] +", re.MULTILINE)


def read_mail(data: bytes, name: str) -> list[str]:
    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default)
    if not message.keys():
        raise damaged(name, "it has no mail headers")
    if message.get_content_type() in _ENCRYPTED or b"-----BEGIN PGP MESSAGE-----" in data:
        raise encrypted(name)
    if any(isinstance(defect, email.errors.CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise damaged(name, "its last part has no end")
    if attached := sum(part.is_attachment() for part in message.walk()):
        logging.getLogger("lesbar").warning(f"{name}: left out {attached} attachment(s). Save them to read them.")
    # The plain version of an HTML mail has lost its headings and gained link targets.
    body = message.get_body(("html", "plain"))
    if body is None:
        return []
    is_declared = body.get_content_charset() not in (None, "us-ascii", "iso-8859-1")  # mailers mean Windows-1252
    text = (
        body.get_content(errors="strict") if is_declared else decode(cast(bytes, body.get_payload(decode=True)), name)
    )
    if body.get_content_subtype() == "html":
        return html_paragraphs(text, name)
    text = _QUOTE_MARKS.sub("", "\n".join(text.splitlines()))
    if str(body.get_param("format")).lower() == "flowed":  # a space at its end continues a line
        text = re.sub(r"(?<!^--) \n(?!\n)", "" if body.get_param("delsp") == "yes" else " ", text, flags=re.MULTILINE)
    text = _LIST_ITEM.sub("\n", text)
    if not _LONG_LINE.search(text):
        text = _WRAP.sub(" ", text)
    return _LINK_TARGET.sub("", text).split("\n\n")

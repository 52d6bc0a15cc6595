"""The text of a document, as its reader sees it. Nothing that a document links to is fetched.

Headings, paragraphs, list items and table cells are separated by an empty line, and footnotes follow the text.
"""

import importlib
from pathlib import Path

from lesbar.documents.assembly import assemble
from lesbar.documents.blocks import Block, Reading
from lesbar.documents.errors import DocumentError, damaged, oversized
from lesbar.errors import LesbarError
from lesbar.files import opening
from lesbar.files.decoding import TextFile, decode

__all__ = ["MAX_BYTES", "SUFFIXES", "DocumentError", "Reading", "read_bytes", "read_file"]

MAX_BYTES = 100_000_000

# The module and the function that give a format's paragraphs. Imported on use, as their libraries are slow to load.
_READERS = {
    ".docx": ("office", "read_docx"),
    ".odt": ("office", "read_odt"),
    ".pdf": ("pdf", "read_pdf"),
    ".html": ("markup", "read_html"),
    ".htm": ("markup", "read_html"),
    ".md": ("markup", "read_markdown"),
    ".markdown": ("markup", "read_markdown"),
    ".eml": ("mail", "read_mail"),
}
SUFFIXES = (*_READERS, ".txt")


def read_document(path: Path) -> str:
    return read_file(path).text


def document_text(data: bytes, name: str) -> str:
    return read_bytes(data, name).text


def read_file(path: Path) -> Reading:
    """A document or a text file."""
    if (Path(path.stem) if opening.codec_of(path) else path).suffix.lower() == ".txt":
        return Reading(_read_plain(TextFile(path)))
    try:
        with opening.open_file(path) as stream:
            data = stream.read(min(path.stat().st_size, MAX_BYTES) + 1)
    except LesbarError as error:
        raise DocumentError("unreadable", str(error)) from error
    return read_bytes(data, str(path))


def read_bytes(data: bytes, name: str) -> Reading:
    """The suffix of `name` tells the format."""
    suffix = Path(name).suffix.lower()
    if suffix not in SUFFIXES:
        raise DocumentError("unknown_format", f"Cannot read {name}. Save it as one of {', '.join(SUFFIXES)}.")
    if len(data) > MAX_BYTES:
        raise oversized(name, f"{MAX_BYTES // 10**6} MB")
    if suffix == ".txt":
        return Reading(decode(data, name))
    module, function = _READERS[suffix]
    read = getattr(importlib.import_module(f"{__name__}.{module}"), function)
    try:
        paragraphs = read(data, name)
    except LesbarError:
        raise
    except Exception as error:  # the parsers raise whatever a broken file happens to cause
        refusal = damaged(name, error)
    else:
        return assemble([Block(paragraph.replace("\t", " ").removeprefix("• ")) for paragraph in paragraphs])
    raise refusal  # without its cause, which Dask would pickle too, and lxml's errors cannot be


def _read_plain(file: TextFile) -> str:
    lines, room = [], opening.MAX_ROW_CHARACTERS
    for line in file.lines():
        lines.append(line)
        room -= len(line)
        if room < 0:
            raise oversized(file.name, f"{opening.MAX_ROW_CHARACTERS:,} characters")
    return "".join(lines)

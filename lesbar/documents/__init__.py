"""The text of a document, as its reader sees it. Nothing that a document links to is fetched."""

import importlib
import re
import sys
from contextlib import suppress
from pathlib import Path

from lesbar.documents import formats
from lesbar.documents.assembly import assemble
from lesbar.documents.blocks import Reading
from lesbar.documents.errors import DocumentError, damaged, oversized, without_text
from lesbar.errors import LesbarError
from lesbar.files import opening

__all__ = ["MAX_BYTES", "SUFFIXES", "DocumentError", "Reading", "file_bytes", "is_own_page", "read_bytes", "read_file"]

MAX_BYTES = 100_000_000
SUFFIXES = (*sorted(formats.MODULES), ".txt")

_OWN_PAGE = re.compile("(?is)<!doctype html>.*Content-Security-Policy.* · lesbar</title>".encode())


def read_file(path: Path) -> Reading:
    """A document, a text file, or `-` for standard input. Whatever is wrong with it raises a `DocumentError`."""
    try:
        if str(path) == "-":
            return _read_standard_input()
        if (Path(path.stem) if opening.codec_of(path) else path).suffix.lower() == ".txt":
            return Reading(_read_plain(path))
        return read_bytes(file_bytes(path), str(path))
    except DocumentError:
        raise
    except LesbarError as error:
        raise DocumentError("unreadable", str(error)) from error


def is_own_page(path: Path) -> bool:
    """Whether it is a page that `check`, `score` or `report` wrote."""
    with suppress(LesbarError):
        if formats.MODULES.get(path.suffix.lower()) == "html":
            with opening.open_file(path) as stream:
                return bool(_OWN_PAGE.match(stream.read(4096)))
    return False


def file_bytes(path: Path) -> bytes:
    """At most one byte more than a document may have."""
    with opening.open_file(path) as stream:
        return stream.read(min(opening.size_of(path), MAX_BYTES) + 1)


def read_bytes(data: bytes, name: str, suffix: str = "") -> Reading:
    """The suffix tells the format. By default it is that of `name`."""
    from lesbar.files.decoding import decode  # it loads Arrow, which `lesbar --help` should not wait for

    suffix = suffix or Path(name).suffix.lower()
    if suffix not in SUFFIXES:
        raise DocumentError("unknown_format", f"Cannot read {name}. Save it as one of {', '.join(SUFFIXES)}.")
    if len(data) > MAX_BYTES:
        raise oversized(name, f"{MAX_BYTES // 10**6} MB")
    if suffix == ".txt":
        return Reading(decode(data, name))
    if _OWN_PAGE.match(data[:4096]):
        raise DocumentError("unreadable", f"{name} is a page that lesbar wrote. Give the documents that it is about.")
    read = importlib.import_module(f"{formats.__name__}.{formats.MODULES[suffix]}").read
    try:
        reading = assemble(read(data, name))
    except LesbarError:
        raise
    except RecursionError:
        refusal = oversized(name, "some hundred levels of nesting")
    except Exception as error:  # the parsers raise whatever a broken file happens to cause
        refusal = damaged(name, error)
    else:
        if reading.notices and not reading.text:
            raise without_text(name, reading.notices)
        return reading
    raise refusal  # without its cause, which Dask would pickle too, and lxml's errors cannot be


def _read_standard_input() -> Reading:
    """It has no name, so only a format that announces itself in its first bytes is told from plain text."""
    data = sys.stdin.buffer.read(MAX_BYTES + 1)
    zipped = ".odt" if b"opendocument" in data[:100] else ".docx"
    suffix = {b"%PDF": ".pdf", b"PK\3\4": zipped}.get(data[:4], ".txt")
    return read_bytes(data, "Standard input", suffix)


def _read_plain(path: Path) -> str:
    from lesbar.files.decoding import TextFile

    lines, room = [], opening.MAX_ROW_CHARACTERS
    for line in TextFile(path).lines():
        lines.append(line)
        room -= len(line)
        if room < 0:
            raise oversized(str(path), f"{opening.MAX_ROW_CHARACTERS:,} characters")
    return "".join(lines)

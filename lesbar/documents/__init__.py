"""The text of a document, as its reader sees it. Nothing that a document links to is fetched."""

import importlib
from pathlib import Path

from lesbar.documents import formats
from lesbar.documents.assembly import assemble
from lesbar.documents.blocks import Reading
from lesbar.documents.errors import DocumentError, damaged, oversized, without_text
from lesbar.errors import LesbarError
from lesbar.files import opening

__all__ = ["MAX_BYTES", "SUFFIXES", "DocumentError", "Reading", "file_bytes", "read_bytes", "read_file"]

MAX_BYTES = 100_000_000
SUFFIXES = (*sorted(formats.MODULES), ".txt")


def read_document(path: Path) -> str:
    return read_file(path).text


def document_text(data: bytes, name: str) -> str:
    return read_bytes(data, name).text


def read_file(path: Path) -> Reading:
    """A document or a text file. Whatever is wrong with it raises a `DocumentError`."""
    try:
        if (Path(path.stem) if opening.codec_of(path) else path).suffix.lower() == ".txt":
            return Reading(_read_plain(path))
        return read_bytes(file_bytes(path), str(path))
    except DocumentError:
        raise
    except LesbarError as error:
        raise DocumentError("unreadable", str(error)) from error


def file_bytes(path: Path) -> bytes:
    """At most one byte more than a document may have."""
    with opening.open_file(path) as stream:
        return stream.read(min(path.stat().st_size, MAX_BYTES) + 1)


def read_bytes(data: bytes, name: str) -> Reading:
    """The suffix of `name` tells the format."""
    from lesbar.files.decoding import decode  # it loads Arrow, which `lesbar --help` should not wait for

    suffix = Path(name).suffix.lower()
    if suffix not in SUFFIXES:
        raise DocumentError("unknown_format", f"Cannot read {name}. Save it as one of {', '.join(SUFFIXES)}.")
    if len(data) > MAX_BYTES:
        raise oversized(name, f"{MAX_BYTES // 10**6} MB")
    if suffix == ".txt":
        return Reading(decode(data, name))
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


def _read_plain(path: Path) -> str:
    from lesbar.files.decoding import TextFile

    lines, room = [], opening.MAX_ROW_CHARACTERS
    for line in TextFile(path).lines():
        lines.append(line)
        room -= len(line)
        if room < 0:
            raise oversized(str(path), f"{opening.MAX_ROW_CHARACTERS:,} characters")
    return "".join(lines)

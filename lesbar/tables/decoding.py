"""The lines of a text file, gzipped or not."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO, cast

from bs4 import UnicodeDammit

from lesbar.errors import LesbarError
from lesbar.tables import source
from lesbar.tables.formats import is_gzipped

_ENCODINGS = ["utf-8", "cp1252", "utf-16le", "utf-16be"]
# What other encodings look like in Windows-1252: UTF-8's umlauts in a mixed file, and Mac Roman's inside a word.
_GARBLED = re.compile("Ã[¤¶¼Ÿ]|[A-Za-z][ŠŸ][a-z]")
_SAMPLE_BYTES = 1 << 20


def check_gzip(path: Path) -> None:
    """Refuse a gzipped file that is damaged or unpacks to too much. Block by block, this takes no time."""
    if not is_gzipped(path):
        return
    room, line = source.unpacked_limit(path), 1
    try:
        with gzip.open(path) as stream:
            while block := stream.read(_SAMPLE_BYTES):
                line += block.count(b"\n", 0, room)
                room -= len(block)
                if room < 0:
                    raise source.too_packed(path, f"line {line:,}")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise source.damaged(path, "a gzip", error) from error


def lines(path: Path) -> Iterator[str]:
    """Each line with its own line ending."""
    with gzip.open(path) if is_gzipped(path) else path.open("rb") as stream:
        yield from stream_lines(cast(IO[bytes], stream), str(path))


def stream_lines(stream: IO[bytes], name: str) -> Iterator[str]:
    sample = stream.read(_SAMPLE_BYTES)
    stream.seek(0)
    while len(sample) > _SAMPLE_BYTES - 64 and sample[-1] > 127:  # do not cut a character in two
        sample = sample[:-2]
    read = UnicodeDammit(sample or b" ", user_encodings=_ENCODINGS[:2])
    encoding, start = read.original_encoding, read.unicode_markup or ""
    if encoding not in _ENCODINGS or "\0" in start[:4] or (encoding == "cp1252" and _GARBLED.search(start)):
        raise LesbarError(
            f"{name} does not read as text in one encoding (UTF-8, UTF-16, Windows-1252). Save it as UTF-8."
        )
    limit = source.MAX_ROW_CHARACTERS
    number = 0
    try:
        with io.TextIOWrapper(stream, encoding, newline="") as text:
            for number, line in enumerate(iter(partial(text.readline, limit + 1), ""), 1):
                if len(line) > limit:
                    raise LesbarError(f"{name}, line {number:,}: longer than {limit:,} characters. Split the text.")
                yield line.removeprefix("\ufeff") if number == 1 else line
    except UnicodeError as error:
        raise LesbarError(
            f"{name} starts in the encoding {encoding}, but soon after line {number:,} it has bytes that "
            "are not. Save the whole file as UTF-8."
        ) from error

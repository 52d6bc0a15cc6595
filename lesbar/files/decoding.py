"""The lines of a text file, compressed or not."""

import codecs
import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from lesbar.errors import LesbarError, log
from lesbar.files import opening
from lesbar.files.opening import codec_of

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_BLOCK_BYTES = 1 << 20
_BAD_BYTE = "\ud800"  # no decoded text holds half a surrogate pair
codecs.register_error("lesbar-mark", lambda error: (_BAD_BYTE, error.end))  # type: ignore[attr-defined]

# The umlauts, accents and typographic signs of Windows-1252, as "surrogateescape" shows them in UTF-8.
_WINDOWS_SIGN = re.compile("[\udc80\udc82\udc84\udc85\udc91-\udc97\udca0-\udcbf\udcc4-\udcfc]")


def encoding_of(sample: bytes) -> str:
    """Unicode, unless the signs beyond ASCII are those that German Excel writes.

    Encoding detectors take UTF-8 with one bad byte for another encoding, and so garble every umlaut.
    """
    text = sample.decode(errors="surrogateescape")
    signs = len(text) - len(text.encode("ascii", "ignore"))
    windows = not re.search("[äöüß]", text) and 2 * len(_WINDOWS_SIGN.findall(text)) > signs
    unicode = json.detect_encoding(sample)
    return "cp1252" if windows and unicode == "utf-8" else unicode


def decode(data: bytes, name: str) -> str:
    """A whole text that is already in memory."""
    try:
        return data.decode(encoding_of(data[:_BLOCK_BYTES]))
    except UnicodeError as error:
        raise LesbarError(
            f"{name} does not read as text in one encoding (UTF-8, UTF-16, Windows-1252). Save it as UTF-8."
        ) from error


class _Unpacked(io.RawIOBase):
    """What a compressed file holds, up to where it breaks off."""

    def __init__(self, stream: IO[bytes], codec: str) -> None:
        # The largest window is what `zstd --long=31` takes, as for the Reddit dumps.
        window: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}
        self._file: Any = gzip.GzipFile(fileobj=stream) if codec == "gzip" else zstd.ZstdFile(stream, options=window)
        self.is_cut = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self._file.readinto1(buffer)
        except EOFError:
            self.is_cut = True
            return 0


class TextFile:
    """Refuses at once a compressed file that is damaged or unpacks to too much."""

    def __init__(self, path: Path, name: str | None = None) -> None:
        self.path, self.name = path, name or str(path)
        self._codec = codec_of(path) if opening.size_of(path) else None
        self._is_cut = bool(self._codec) and self._breaks_off()
        self._told_of_cut = False
        with self._open() as stream:
            self._encoding = encoding_of(stream.read(_BLOCK_BYTES))

    def _breaks_off(self) -> bool:
        room, line = opening.unpacked_limit(self.path), 1
        with self._open() as stream:
            while block := stream.read(_BLOCK_BYTES):
                line += block.count(b"\n", 0, room)
                room -= len(block)
                if room < 0:
                    raise opening.too_packed(self.path, f"line {line:,}")
            return stream.raw.is_cut  # type: ignore[attr-defined]

    @contextmanager
    def _open(self) -> Iterator[IO[bytes]]:
        with opening.open_file(self.path) as stream:
            if not self._codec:
                yield stream
                return
            try:
                yield io.BufferedReader(_Unpacked(stream, self._codec), 1 << 16)
            except (OSError, zlib.error, zstd.ZstdError) as error:
                raise opening.damaged(self.path, f"a {self._codec}", error) from error

    def lines(self, faults: opening.Faults | None = None) -> Iterator[str]:
        """Each line with its own line ending. If `faults` lets it pass, what cannot be read becomes U+FFFD."""
        faults = faults or opening.Faults(self.name)
        limit, number = opening.MAX_ROW_CHARACTERS, 0
        with self._open() as stream, io.TextIOWrapper(stream, self._encoding, "lesbar-mark", newline="") as text:
            for number, line in enumerate(iter(partial(text.readline, limit + 1), ""), 1):
                if self._is_cut and len(line) <= limit and line[-1] not in "\r\n":
                    number -= 1
                    break
                if len(line) > limit:
                    faults.add(number, f"longer than {limit:,} characters", "Split the text.")
                    while line and line[-1] not in "\r\n":
                        line = text.readline(limit)
                    line = "\ufffd\n"
                elif _BAD_BYTE in line:
                    encoding = self._encoding.upper().removesuffix("-SIG")
                    faults.add(number, f"has bytes that are not {encoding}", "Save the whole file as UTF-8.")
                    line = line.replace(_BAD_BYTE, "\ufffd")
                yield line
        if self._is_cut:
            faults.add(number + 1, "the compressed file is truncated here", "Copy or make it again.")
            if not self._told_of_cut:
                self._told_of_cut = True
                log.warning(
                    f"{self.name} is truncated in line {number + 1:,}. One skipped row stands for all that is lost."
                )
            yield "\ufffd\n"

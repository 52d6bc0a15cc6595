"""Open a file within the limits that every reader keeps."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from lesbar.errors import LesbarError
from lesbar.files.locations import local_file

MAX_ROW_CHARACTERS = 64_000_000
# A compressed file may unpack to this many bytes, or to MAX_RATIO times its size if that is more.
FREE_BYTES = 500_000_000
MAX_RATIO = 100
SKIP_HINT = "With --on-error skip, featurize, score, explain and annotate go past such rows."
_CODECS = {".gz": "gzip", ".zst": "zstd"}


def codec_of(path: Path) -> str | None:
    """The file's compression, as Arrow names it."""
    return _CODECS.get(path.suffix.lower())


@dataclass
class Faults:
    """Stops at a bad line or, with `skip`, keeps the reason for the row that the line belongs to."""

    name: str
    skip: bool = False
    _reasons: dict[int, str] = field(default_factory=dict)

    def add(self, line: int, cause: str, advice: str) -> None:
        if not self.skip:
            raise LesbarError(f"{self.name}, line {line:,}: {cause}. {advice} {SKIP_HINT}")
        self._reasons.setdefault(line, f"line {line:,}: {cause}")

    def take(self, first: int, last: int) -> str:
        """The first reason within these lines, or ""."""
        if not self._reasons:
            return ""
        reasons = [self._reasons.pop(line) for line in range(first, last + 1) if line in self._reasons]
        return reasons[0] if reasons else ""


def open_file(path: Path) -> IO[bytes]:
    try:
        return local_file(path).open("rb")
    except OSError as error:
        cause = "it is a link that leads nowhere" if path.is_symlink() and not path.exists() else error.strerror
        raise LesbarError(f"Cannot read {path}: {cause}.") from error


def size_of(path: Path) -> int:
    with open_file(path) as stream:
        return stream.seek(0, os.SEEK_END)


def unpacked_limit(path: Path) -> int:
    return max(FREE_BYTES, MAX_RATIO * size_of(path))


def too_packed(path: Path, place: str) -> LesbarError:
    return LesbarError(
        f"{path}, {place}: the file unpacks to more than {unpacked_limit(path) // 10**6:,} MB, the limit for a "
        "compressed file of its size. If it really holds that much, store it as an uncompressed CSV or JSON Lines file."
    )


def damaged(path: Path, kind: str, error: object) -> LesbarError:
    return LesbarError(
        f"{path} is truncated, damaged or not {kind} file ({str(error).strip()}). "
        "Copy or make it again, or give it the extension of its real format."
    )

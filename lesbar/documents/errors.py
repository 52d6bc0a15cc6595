"""Why a document cannot be read."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from lesbar.documents.notices import Notice
from lesbar.errors import LesbarError

Cause = Literal["scanned", "encrypted", "damaged", "oversized", "unknown_format", "unreadable"]


class DocumentError(LesbarError):
    """`cause` lets the editor say it in German."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(cause, message)  # so that it can be pickled
        self.cause = cause

    def __str__(self) -> str:
        return self.args[1]


def damaged(name: str, detail: object) -> DocumentError:
    return DocumentError(
        "damaged",
        f"{name} is damaged, truncated or not a {Path(name).suffix} file ({str(detail).strip()[:200]}). "
        "Save it again, or give it the extension of its real format.",
    )


def scanned(name: str) -> DocumentError:
    return DocumentError(
        "scanned",
        f"{name} has no readable text: it seems to be scanned, or its letters are pictures. "
        "Use the original file, or run text recognition (OCR) on it.",
    )


def without_text(name: str, notices: Sequence[Notice]) -> DocumentError:
    if any(notice.kind in ("scan", "picture") for notice in notices):
        return scanned(name)
    left_out = " ".join(notice.sentence("en") for notice in notices)
    return DocumentError("unreadable", f"{name} has no readable text. {left_out}")


def encrypted(name: str) -> DocumentError:
    return DocumentError("encrypted", f"{name} is encrypted. Open it with its password or key, and save a plain copy.")


def oversized(name: str, limit: str) -> DocumentError:
    return DocumentError("oversized", f"{name} is too large: the limit for one document is {limit}. Split it.")

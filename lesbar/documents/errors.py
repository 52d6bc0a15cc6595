"""What was not read of a document, in the user's language, and why a document cannot be read at all."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from lesbar.errors import LesbarError

Cause = Literal["scanned", "encrypted", "damaged", "oversized", "unknown_format", "unreadable"]
_NAMES = {
    "margin": {"de": "Kopf- und Fußzeilen", "en": "headers and footers"},
    "navigation": {"de": "Menüs, Kopf und Fuß der Website", "en": "the site's menus, header and footer"},
    "contents": {"de": "Verzeichnisse", "en": "tables of contents and indexes"},
    "code": {"de": "Programmcode", "en": "program code"},
    "scan": {"de": "gescannte Seiten", "en": "scanned pages"},
    "picture": {"de": "Bilder", "en": "pictures"},
    "object": {"de": "eingebettete Objekte", "en": "embedded objects"},
    "formula": {"de": "Formeln", "en": "formulas"},
    "attachment": {"de": "Anhänge", "en": "attachments"},
    "hidden": {"de": "ausgeblendeter Text", "en": "hidden text"},
    "characters": {"de": "unlesbare Zeichen, im Text als \ufffd", "en": "unreadable characters, shown as \ufffd"},
}
_NOT_READ = {"de": "Nicht gelesen", "en": "Not read"}


class Notice(NamedTuple):
    kind: str  # mostly the role of the blocks that were left out
    detail: str = ""  # their first words, names or page numbers

    def name(self, lang: str) -> str:
        return _NAMES[self.kind][lang]

    def sentence(self, lang: str) -> str:
        detail = f" ({self.detail})" if self.detail else ""
        return f"{_NOT_READ[lang]}: {self.name(lang)}{detail}."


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

"""What was not read, in the user's language."""

from typing import NamedTuple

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

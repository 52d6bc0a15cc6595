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
}
_NOT_READ = {"de": "Nicht gelesen", "en": "Not read"}


class Notice(NamedTuple):
    kind: str  # the role of the blocks that were left out
    detail: str = ""  # their first words, names or page numbers

    def sentence(self, lang: str) -> str:
        detail = f" ({self.detail})" if self.detail else ""
        return f"{_NOT_READ[lang]}: {_NAMES[self.kind][lang]}{detail}."

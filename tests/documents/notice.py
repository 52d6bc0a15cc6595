"""An office's notice with letterhead, list and table, as flat ODT."""

from tests.documents.office import flat_odt, footnote, listed, paragraph, table

PROSE = [
    "aufgrund Ihres Antrags vom 12. Februar wird Ihnen unter Berücksichtigung der nachgewiesenen Einkünfte aller zu "
    "berücksichtigenden Haushaltsmitglieder für den nachstehend genannten Bewilligungszeitraum Wohngeld gewährt. Die "
    "Festsetzung erfolgt vorbehaltlich einer erneuten Prüfung, sofern sich die maßgeblichen Verhältnisse nachträglich "
    "wesentlich ändern.",
    "Zu Unrecht erbrachte Leistungen sind zu erstatten, soweit der zugrunde liegende Verwaltungsakt aufgehoben worden "
    "ist. Änderungen der Einkommensverhältnisse sind der Behörde unverzüglich mitzuteilen.",
    "Gegen diesen Bescheid kann innerhalb eines Monats nach Bekanntgabe schriftlich oder zur Niederschrift bei der "
    "ausstellenden Behörde Widerspruch erhoben werden.",
]
_BREAK = "<text:line-break/>"
_SENDER = ["Stadt Neustadt", "Amt für Soziales und Wohnen", "Marktplatz 1", "12345 Neustadt"]
_ADDRESS = ["Frau", "Erika Muster", "Lindenweg 5", "12345 Neustadt"]
_CONTACT = ["Auskunft erteilt: Herr Roth", "Zimmer: 214", "Telefon: 01234 567-89", "Aktenzeichen: 50.2-WG-2026/0815"]
_ITEMS = ["Mietvertrag", "Lohnabrechnungen der letzten drei Monate", "Kopie des Ausweises"]
_PAYMENTS = [
    ["Zeitraum", "Betrag", "Fällig am"],
    ["März 2026", "120,00 €", "01.03.2026"],
    ["April 2026", "135,50 €", "01.04.2026"],
]


def _heading(text):
    return f'<text:h text:style-name="Heading_20_1" text:outline-level="1">{text}</text:h>'


def _lines(lines):
    return "".join(map(paragraph, lines))


NOTICE = flat_odt(
    paragraph(_BREAK.join(_SENDER))
    + table([[_lines(_ADDRESS), _lines(_CONTACT)]])
    + paragraph("Neustadt, 3. März 2026")
    + _heading("Bescheid über Wohngeld")
    + _lines(["Sehr geehrte Frau Muster,", PROSE[0]])
    + table([list(map(paragraph, row)) for row in _PAYMENTS])
    + paragraph(PROSE[1])
    + _heading("Fehlende Unterlagen")
    + listed("numbers", map(paragraph, _ITEMS))
    + _heading("Rechtsbehelfsbelehrung")
    + paragraph(PROSE[2] + footnote("§ 70 VwGO"))
    + _lines(["Mit freundlichen Grüßen", f"Im Auftrag{_BREAK}Roth"]),
    font="Liberation Sans",
    size=11,
    margins="<style:footer><text:p>Sparkasse Neustadt · IBAN DE02 1203 0000 0000 2020 51</text:p></style:footer>",
)

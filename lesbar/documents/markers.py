"""Bullets, the numbers of lists and pages, and raised digits."""

import re
import string

BULLET = "[•◦▪▫■□●○‣⁃·►▶➢➤✓✔☐☑☒\ue000-\uf8ff]"  # symbol fonts have theirs in the private area
BOX = "[□☐☑☒]"  # of the bullets, those that can be ticked
NUMBER = r"\(?(?:\d{1,3}|[a-z]{1,2}|[A-Z]|[IVX]{1,4}|[ivx]{3,4})[.)]|\d{1,2}(?:\.\d{1,2})+\.?"
MARKER = rf"(?:•|{NUMBER}) "  # as it stands before an item in a document's text
PAGE_NUMBER = re.compile(r"(?i)[-–— ]*((Seite|Blatt|S\.|Page) )?(?P<page>\d{1,4})( ?(von|of|/|\|) ?\d{1,4})?[-–— ]*")
CHECKBOXES = "☐☒"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
RAISE = str.maketrans(string.digits, SUPERSCRIPTS)  # or else 10³ would read 103

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


def numeral(count: int, style: str) -> str:
    """`style` is the numeral for one: 1, 01, a, A, i or I."""
    if style.lower() not in ("a", "i") or not 0 < count < 4000:
        return str(count).zfill(2 if style == "01" else 1)
    if style.lower() == "a":
        rounds, place = divmod(count - 1, 26)
        letters = string.ascii_lowercase[place] * (rounds + 1)
    else:
        letters = ""
        for sign, value in _ROMAN.items():
            times, count = divmod(count, value)
            letters += sign * times
    return letters.upper() if style.isupper() else letters


def integer(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch(r"\s*-?\d{1,9}\s*", text) else default

"""Numbers as they are read aloud in German."""

import re

# A date, a number with thousands points, or plain digits; then decimals, or the point of an ordinal.
NUMBER = r"\d{1,2}\.\d{1,2}\.\d*|(?:\d{1,3}(?:\.\d{3})+(?!\d)|\d+)(?:,\d+|\.$)?"

_BELOW_TWENTY = """null eins zwei drei vier fünf sechs sieben acht neun
    zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn""".split()
_TENS = ("zwanzig", "dreißig", "vierzig", "fünfzig", "sechzig", "siebzig", "achtzig", "neunzig")
_POWERS = (
    (10**9, "eine milliarde", "milliarden"),
    (10**6, "eine million", "millionen"),
    (1000, "ein tausend", "tausend"),
    (100, "ein hundert", "hundert"),
)
_IRREGULAR_ORDINALS = {"eins": "erste", "drei": "dritte", "sieben": "siebte", "acht": "achte"}
_MOST_DIGITS = 12
_ROMAN = {"I": 1, "V": 5, "X": 10}


def spoken(number: str) -> str:
    """The words for a match of `NUMBER`, with a space between any two parts: "21" is "ein und zwanzig"."""
    if date := re.fullmatch(r"(\d{1,2})\.(\d{1,2})\.(\d{0,2}|\d{4,})", number):
        day, month, year = date.groups()
        return f"{_ordinal(int(day))} {_ordinal(int(month))} {year and spoken(year)}".strip()
    whole, _, decimals = number.partition(",")
    digits = whole.replace(".", "")
    if len(digits) > _MOST_DIGITS or (len(digits) > 2 and digits[0] == "0"):
        words = _digit_by_digit(digits)
    elif whole.endswith("."):
        words = _ordinal(int(digits))
    elif number == digits and 1100 <= int(digits) <= 1999:
        century, rest = divmod(int(digits), 100)
        words = _followed_by(f"{_cardinal(century)} hundert", rest)
    else:
        words = _cardinal(int(digits))
    return f"{words} komma {_digit_by_digit(decimals)}" if decimals else words


def from_roman(numeral: str) -> int:
    """The value of a numeral made of I, V and X."""
    values = [_ROMAN[letter] for letter in numeral]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))


def _cardinal(number: int) -> str:
    for power, one, several in _POWERS:
        if number >= power:
            count, rest = divmod(number, power)
            return _followed_by(one if count == 1 else f"{_prefix(count)} {several}", rest)
    if number < 20:
        return _BELOW_TWENTY[number]
    tens, units = divmod(number, 10)
    return f"{_prefix(units)} und {_TENS[tens - 2]}" if units else _TENS[tens - 2]


def _ordinal(number: int) -> str:
    *before, last = _cardinal(number).split()
    return " ".join([*before, _IRREGULAR_ORDINALS.get(last, last + ("te" if last in _BELOW_TWENTY else "ste"))])


def _prefix(number: int) -> str:
    return _cardinal(number).replace("eins", "ein")


def _followed_by(words: str, rest: int) -> str:
    return f"{words} {_cardinal(rest)}" if rest else words


def _digit_by_digit(digits: str) -> str:
    return " ".join(_BELOW_TWENTY[int(digit)] for digit in digits)

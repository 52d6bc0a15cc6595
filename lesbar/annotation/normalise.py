"""Remove the differences between texts that a reader does not see, and remember where each character came from."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lesbar.annotation import markup
from lesbar.annotation.arrays import Indices

# The form of a token that cannot be read as a word: an address, an emoticon, encoded data, or a run of Chinese.
OPAQUE = "\ufffc"
_OPAQUE = re.compile(
    rf"{markup.ADDRESS} | {markup.EMOTICON} | {markup.BLOB} | [{markup.UNSPACED}]+ | .{{101,}}", re.VERBOSE
)
_LINK_OR_DATA = re.compile(rf"(?<![\w.+-])(?:{markup.ADDRESS} | {markup.BLOB})", re.VERBOSE)

_INVISIBLE = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_COMBINING = "\u0300-\u036f"
_E_ABOVE, _DIAERESIS = "\u0364", "\u0308"  # old prints write an umlaut with the first
_VARIANTS = {"\u2010": "-", "\u2011": "-", "\u2027": "·", "\u2219": "·", "\u22c5": "·", "\u2126": "Ω", "\u212b": "Å"}
_VARIANTS |= {"ſ": "s", "\ua75b": "r", "\u2e17": "-"}  # in old prints: the long s, the round r, the double hyphen
_LINE_BREAK = r"[ \t]*\r?\n[ \t]*"
_AFTER_TRUNCATION = r"(?:und|oder|bzw|beziehungsweise|sowie|bis|als|noch|wie|u)\b"

# UTF-8 that was read as Windows-1252 or Latin-1: "Ã¤" for "ä", "â€ž" for "„".
_BYTE_OF = {bytes([byte]).decode(code, "ignore"): byte for byte in range(128, 256) for code in ("latin-1", "cp1252")}
_TRAILING = "".join(character for character, byte in _BYTE_OF.items() if byte < 0xC0)
MOJIBAKE = re.compile(f"[ÃÂ][{_TRAILING}]|â[€‚\x80\x82][{_TRAILING}]")

_SUSPECT = re.compile(
    f"[{_INVISIBLE}{_COMBINING}{''.join(_VARIANTS)}\ufb00-\ufb06\ud800-\udfff-](?:(?<!-)|{_LINE_BREAK})"
)
_EDIT = re.compile(
    rf"""
      (?P<drop> \xad{_LINE_BREAK}(?=\w) | [{_INVISIBLE}]+
        | -(?<=[a-zäöüß]-){_LINE_BREAK}(?=[a-zäöüß])(?!{_AFTER_TRUNCATION})     # Ver-|waltung
        | (?<=\w-){_LINE_BREAK}(?=\w)(?!{_AFTER_TRUNCATION}) )                   # EU-|Gesetz
    | (?P<compose> .[{_COMBINING}]{{1,30}} )
    | (?P<ligature> [\ufb00-\ufb06] )
    | (?P<variant> [{"".join(_VARIANTS)}\ud800-\udfff] )
    """,
    re.VERBOSE,
)

# Lehrer:innen, Lehrer/-in, Lehrer(innen), jede*r, ein_e
_SEPARATOR = r"(?:[:*_]|/-?)"
GENDER_ENDING = rf"""(?:
      (?<=[a-zäöüß]{{2}})(?<!außen){_SEPARATOR}[iI]n(?:nen[a-zäöüß]*)?\b
    | (?<=[a-zäöüß]e){_SEPARATOR}[nmr]\b
    | (?<=[eE]in|[iI]hr|ser){_SEPARATOR}e[nmrs]?\b
    | (?<=[a-zäöüß])\(-?(?:in|innen|[enr])\)
)"""
GENDER_PAIR = r"(?:[Dd](?:er|ie|e[nms])[:*_]d(?:ie|e[rnms])|[Ee]r[:*_]sie|[Ss]ie[:*_]er)\b"
_GENDER_PAIR = re.compile(GENDER_PAIR)
_MARKED = re.compile(rf"{GENDER_ENDING} | (?<=\w)·\w | (?<=[a-zäöüß]{{3}})In(?:nen[a-zäöüß]*)?\b", re.VERBOSE)


class Cleaned(NamedTuple):
    text: str
    # For each round of edits, where each replacement starts and ends, and where what it replaced did.
    edits: tuple[Indices, ...] = ()

    def original(self, start: Indices, end: Indices) -> tuple[Indices, Indices]:
        """The stretches in the original text. Part of a replacement stands for all that it replaced."""
        for new_start, new_end, old_start, old_end in reversed(self.edits):
            edit = np.searchsorted(new_start, start, "right") - 1
            start = np.where(start < new_end[edit], old_start[edit], start + (old_end - new_end)[edit])
            edit = np.searchsorted(new_start, end - 1, "right") - 1
            end = np.maximum(end - new_end[edit], 0) + old_end[edit]
        return start, end

    def edited(self, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]) -> "Cleaned":
        places = [(0, 0, 0, 0)]

        def edit(match: re.Match[str]) -> str:
            replacement, (_, new_end, _, old_end) = replace(match), places[-1]
            if len(replacement) != len(match[0]):
                start = match.start() + new_end - old_end
                places.append((start, start + len(replacement), *match.span()))
            return replacement

        text = pattern.sub(edit, self.text)
        return Cleaned(text, (*self.edits, np.array(places).T) if len(places) > 1 else self.edits)


def clean(text: str) -> Cleaned:
    """Mend mojibake, accents and old letters, drop markup and invisible characters, and join divided words."""
    cleaned = Cleaned(text)
    if "Ã" in text or "Â" in text or "â" in text:
        cleaned = cleaned.edited(MOJIBAKE, lambda garbled: bytes(map(_BYTE_OF.__getitem__, garbled[0])).decode())
    if markup.MAY_HAVE_MARKUP.search(cleaned.text):
        cleaned = cleaned.edited(markup.MARKUP, markup.without_markup)
    return cleaned.edited(_EDIT, _replacement) if _SUSPECT.search(cleaned.text) else cleaned


def _replacement(match: re.Match[str]) -> str:
    match match.lastgroup:
        case "compose":
            letter = match[0].replace(_E_ABOVE, _DIAERESIS).encode(errors="replace").decode()
            return unicodedata.normalize("NFC", letter)
        case "ligature":
            return unicodedata.normalize("NFKC", match[0])
        case "variant":
            return _VARIANTS.get(match[0], "\ufffd")
    return ""


def token_form(written: str) -> str:
    """A token as the parser and the lexicons know it: its plain form, a number without spaces, or `OPAQUE`."""
    if written.isalpha() and 2 < len(written) < 24 and "In" not in written and written < "\u0e00":
        return written
    if _OPAQUE.fullmatch(written):
        return OPAQUE
    if written[:1].isdigit():
        written = ".".join(written.split())  # 250 000
    return plain_form(written)


def plain_form(word: str) -> str:
    """A word without gender marks and mediopunkt."""
    if word.isalpha() and "In" not in word:
        return word
    if _GENDER_PAIR.fullmatch(word):
        return re.split("[:*_]", word)[0]
    return _MARKED.sub(lambda marked: "".join(filter(str.isalnum, marked[0])).lower(), word)


def plain_text(text: str) -> str:
    """The text as encoders read it: cleaned, without addresses, data and gender marks, and with single spaces."""
    return " ".join(map(plain_form, _LINK_OR_DATA.sub("", clean(text).text).split()))

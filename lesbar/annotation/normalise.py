"""Remove the differences between texts that a reader does not see, and remember where each character came from."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, field

_INVISIBLE = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_COMBINING = "\u0300-\u036f"
_VARIANTS = {"\u2010": "-", "\u2011": "-", "\u2027": "·", "\u2219": "·", "\u22c5": "·", "\u2126": "Ω", "\u212b": "Å"}
_LINE_BREAK = r"[ \t]*\r?\n[ \t]*"
_AFTER_TRUNCATION = r"(?:und|oder|bzw|beziehungsweise|sowie|bis|als|noch|wie|u)\b"

_SUSPECT = re.compile(f"[{_INVISIBLE}{_COMBINING}{''.join(_VARIANTS)}\ufb00-\ufb06\ud800-\udfff\n]")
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


@dataclass(frozen=True)
class Cleaned:
    text: str
    # From each of `breaks` on, a position in `text` lies that one of `shifts` before its place in the original.
    breaks: list[int] = field(default_factory=lambda: [0])
    shifts: list[int] = field(default_factory=lambda: [0])

    def original(self, positions: list[int]) -> list[int]:
        if len(self.breaks) == 1:
            return positions
        return [position + self.shifts[bisect_right(self.breaks, position) - 1] for position in positions]


def clean(text: str) -> Cleaned:
    """Compose accents, drop invisible characters, and join words that a line break divides."""
    if not _SUSPECT.search(text):
        return Cleaned(text)
    breaks, shifts = [0], [0]

    def edit(match: re.Match[str]) -> str:
        replacement = _replacement(match.lastgroup, match[0])
        shifts.append(shifts[-1] + len(match[0]) - len(replacement))
        breaks.append(match.end() - shifts[-1])
        return replacement

    return Cleaned(_EDIT.sub(edit, text), breaks, shifts)


def _replacement(kind: str | None, found: str) -> str:
    match kind:
        case "compose":
            return unicodedata.normalize("NFC", found.encode(errors="replace").decode())
        case "ligature":
            return unicodedata.normalize("NFKC", found)
        case "variant":
            return _VARIANTS.get(found, "\ufffd")
    return ""


def plain_form(written: str) -> str:
    """A word without gender marks and mediopunkt, as the parser and the lexicons know it."""
    if written.isalpha() and "In" not in written:
        return written
    if _GENDER_PAIR.fullmatch(written):
        return re.split("[:*_]", written)[0]
    return _MARKED.sub(lambda marked: "".join(filter(str.isalnum, marked[0])).lower(), written)


def plain_text(text: str) -> str:
    """The text as encoders read it: cleaned, with plain forms and single spaces."""
    return " ".join(map(plain_form, clean(text).text.split()))

"""What the lines of a text mean: headings and list items end a sentence, a hard-wrapped line does not."""

import re
from itertools import accumulate

from lesbar.annotation.greetings import is_greeting
from lesbar.annotation.markup import ADDRESS, EMOTICON
from lesbar.annotation.wordlists import DETERMINER_FORMS, LINKING_WORDS, MONTHS, OPENERS, POLITE_FORMS

BULLET = "[•◦▪▫■□●○‣⁃►▶➢➤✓✔·\uf0a7\uf0b7]"
_MARKER = re.compile(
    rf"""[^\S\n]*(?:
          (?P<rule>[-=*_|:](?:[ ]?[-=*_|:]){{2,}}+)\s*$
        | (?P<row>\|)(?=.*\|\s*$)
        | (?P<bullet>{BULLET})
        | (?P<heading>\#{{1,6}})(?=\s)
        | (?P<dash>[-–—*+])(?=\s)(?:[ ]\[[ xX]\])?
        | \(?(?P<count>\d{{1,2}}|[a-z](?=\))|[a-h]|[IVX]{{1,4}})[.)](?=\s)
    )""",
    re.VERBOSE,
)
_QUOTED = re.compile(r"(?:>[ ]?)+(?![ ]?[\d=])")
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_CLOSES_LINE = re.compile(f"{ADDRESS} | {EMOTICON}", re.VERBOSE)
# A line this short, in characters, is not taken for a wrapped one, nor one that leaves this share of the width free.
_NARROWEST_COLUMN = 30
_FILLED = 0.7


def read_layout(text: str) -> tuple[str, list[int]]:
    """The text with its list markers blanked out, and the positions at which its layout starts a new sentence."""
    lines = text.splitlines(keepends=True)
    if len(lines) == 1 and not _MARKER.match(text) and text[0] != ">":
        return text, []
    lines = [_blanked(line, _QUOTED.match(line)) for line in lines]
    markers = [None, None, *_list_markers(lines)]
    lines = list(map(_blanked, lines, markers[2:]))
    contents = ["", "", *(" ".join(line.split()) for line in lines)]
    starts = []
    for number, position in enumerate(accumulate(map(len, lines), initial=0)):
        if number == len(lines) or not contents[number + 2]:
            continue
        (above, line, below), (marker_above, marker, marker_below) = (
            contents[number : number + 3],
            markers[number : number + 3],
        )
        # In a list of short items, a line without marker or indent is no wrapped item.
        leaves_list = marker and marker_above and max(len(above), len(line)) < 50 and not lines[number][0].isspace()
        if (
            marker_below
            or (marker and (marker["heading"] or marker["row"]))
            or (leaves_list and line.rpartition(" ")[2] not in LINKING_WORDS)
            or _ends_unit(line, below, above)
        ):
            starts.append(position)
        if marker_below and marker_below["row"]:
            starts += [position + bar.start() for bar in re.finditer(r"\|", lines[number])]
            lines[number] = lines[number].replace("|", " ")
    return "".join(lines), starts


def _blanked(line: str, marker: re.Match[str] | None) -> str:
    return " " * marker.end() + line[marker.end() :] if marker else line


def _list_markers(lines: list[str]) -> list[re.Match[str] | None]:
    """A wrapped line can start with a dash or with "18." too, so these need a list around them."""
    matches = [_MARKER.match(line) for line in lines]
    counts = {_count(match) for match in matches if match and match["count"]}
    dashes = sum(bool(match and match["dash"]) for match in matches)

    def is_marker(number: int, match: re.Match[str]) -> bool:
        above = lines[number - 1].strip() if number else ""
        if match["count"]:
            last, first = above.rpartition(" ")[2], lines[number][match.end() :].strip().partition(" ")[0]
            wrapped = last in DETERMINER_FORMS or first.rstrip(".,") in MONTHS
            return not (wrapped and match[0].endswith(".")) and bool({_count(match) - 1, _count(match) + 1} & counts)
        if match["dash"]:
            return dashes > 1 or not above or above[-1] in ":.!?"
        return True

    return [match if match and is_marker(number, match) else None for number, match in enumerate(matches)]


def _count(marker: re.Match[str]) -> int:
    """Counts of different kinds lie far apart."""
    count = marker["count"]
    if count.isdigit():
        return int(count)
    return 500 + _ROMAN.index(count) if count in _ROMAN else 1000 + ord(count[0])


def _ends_unit(line: str, below: str, above: str) -> bool:
    """Whether the break after `line` ends a sentence by itself. Full stops are judged elsewhere."""
    if not line or is_greeting(line):
        return True
    last, first = line.rpartition(" ")[2], below.partition(" ")[0].lstrip("„“\"»«‚'")
    if line[-1] in ".,;-–(" or last in LINKING_WORDS or not (first[:1].isupper() or first[:1].isdigit()):
        return False
    if last.isupper() and first.isupper():  # capitals say nothing here
        return last.lower() not in LINKING_WORDS and len(line) + 1 + len(first) < _FILLED * max(len(above), len(below))
    opener = first.rstrip(",") in OPENERS
    if line[-1] == ":":
        return opener
    if (opener and first.rstrip(",") not in POLITE_FORMS) or _CLOSES_LINE.fullmatch(last) or is_greeting(below):
        return True
    if last[0].islower() and not opener:
        return False
    width = max(len(above), len(below), 0 if last[0].islower() else _NARROWEST_COLUMN)
    return len(line) + 1 + len(first) < _FILLED * width

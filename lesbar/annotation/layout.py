"""What the lines of a text mean: headings and list items end a sentence, a hard-wrapped line does not."""

import re
from itertools import accumulate

from lesbar.annotation.wordlists import LINKING_WORDS, OPENERS, POLITE_FORMS

_MARKER = re.compile(
    r"""[^\S\n]*(?:
          (?P<bullet>[•◦▪▫■□●○‣⁃►▶➢➤✓✔·\uf0a7\uf0b7])
        | (?P<heading>\#{1,6})(?=\s)
        | (?P<dash>[-–—*+])(?=\s)
        | \(?(?P<count>\d{1,2}|[a-z](?=\)))[.)](?=\s)
    )""",
    re.VERBOSE,
)
# A line this short, in characters, is not taken for a wrapped one, nor one that leaves this share of the width free.
_NARROWEST_COLUMN = 30
_FILLED = 0.7


def read_layout(text: str) -> tuple[str, list[int]]:
    """The text with its list markers blanked out, and the positions at which its layout starts a new sentence."""
    lines = text.splitlines(keepends=True)
    if len(lines) == 1 and not _MARKER.match(text):
        return text, []
    markers = _list_markers(lines)
    lines = [
        " " * marker.end() + line[marker.end() :] if marker else line
        for line, marker in zip(lines, markers, strict=True)
    ]
    contents = [" ".join(line.split()) for line in lines]
    starts = []
    for number, position in enumerate(accumulate(map(len, lines[:-1])), start=1):
        marker_above = markers[number - 1]
        if contents[number] and (
            markers[number]
            or (marker_above and marker_above["heading"])
            or _ends_unit(contents[number - 1], contents[number], contents[number - 2] if number > 1 else "")
        ):
            starts.append(position)
    return "".join(lines), starts


def _list_markers(lines: list[str]) -> list[re.Match[str] | None]:
    """A wrapped line can start with a dash or with "18." too, so these need a list around them."""
    matches = [_MARKER.match(line) for line in lines]
    counts = {_count(match) for match in matches if match and match["count"]}
    dashes = sum(bool(match and match["dash"]) for match in matches)

    def is_marker(number: int, match: re.Match[str]) -> bool:
        above = lines[number - 1].strip() if number else ""
        if match["count"]:
            wrapped = above.rpartition(" ")[2] in LINKING_WORDS and match[0].endswith(".")
            return not wrapped and bool({_count(match) - 1, _count(match) + 1} & counts)
        if match["dash"]:
            return dashes > 1 or not above or above[-1] in ":.!?"
        return True

    return [match if match and is_marker(number, match) else None for number, match in enumerate(matches)]


def _count(marker: re.Match[str]) -> int:
    return int(marker["count"]) if marker["count"].isdigit() else 1000 + ord(marker["count"])


def _ends_unit(line: str, below: str, above: str) -> bool:
    """Whether the break after `line` ends a sentence by itself. Full stops are judged elsewhere."""
    if not line:
        return True
    last, first = line.rpartition(" ")[2], below.partition(" ")[0].lstrip("„“\"»«‚'")
    if line[-1] in ".,;-–(" or last in LINKING_WORDS or not (first[:1].isupper() or first[:1].isdigit()):
        return False
    opener = first.rstrip(",") in OPENERS
    if line[-1] == ":":
        return opener
    if opener and first.rstrip(",") not in POLITE_FORMS:
        return True
    if last[0].islower() and not opener:
        return False
    width = max(len(above), len(below), 0 if last[0].islower() else _NARROWEST_COLUMN)
    return len(line) + 1 + len(first) < _FILLED * width

"""What the lines of a text mean: headings, cells and list items end a sentence, a hard-wrapped line does not."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from lesbar.annotation import wordlists
from lesbar.annotation.full_stops import opens_sentence
from lesbar.annotation.greetings import is_greeting
from lesbar.annotation.markup import ADDRESS, EMOTICON
from lesbar.annotation.readings import form_can_be
from lesbar.documents.markers import BULLET
from lesbar.lexicon.dictionary import FINITE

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
_TO_FILL_IN = re.compile(r"_(?: ?_){3,}")
_OUTLINE_NUMBER = re.compile(r"\s*(?:[§(]?\s?(?:\d\d?\.?){1,3}[a-z]?\)?\s+(?=[A-ZÄÖÜ]))?")
_TAB, _WIDE_GAP = re.compile(r"(?<=\S) *+\t\s*+(?=\S)"), re.compile(r"(?<=\S) {3,}+(?=\S)")
_FIELDS = re.compile(r" [·•|] .+ [·•|] ")  # a letterhead or a footer on one line
_ADDRESSING = re.compile(r"z\. ?H(?:d|dn)?\. |c/o ")
_WHOLE_LINE = re.compile(r"^Betr(?:eff|\.):.*[^\Wa-zäöüß]\w*$|^[^a-z].{0,35} e\. ?V\.$")  # a subject, or a club's name
_FULL_STOP = re.compile(r"""[.!?]["'“”«»)]*$""")
# A line this short, in characters, is not taken for a wrapped one, nor one that leaves this share of the width free.
_NARROWEST_COLUMN = 30
_FILLED = 0.7
_NEARBY = 15  # lines
_USUAL_COLUMNS = range(55, 131)
_WORDS_OF_A_SHORT_ITEM = 5
# The other linking words may also be particles and pronouns: "Reichen Sie das ein:"
_NEEDS_MORE = (wordlists.LINKING_WORDS | wordlists.SUBORDINATORS) - wordlists.DETERMINER_FORMS - {"bei", "durch"}


@dataclass
class _Unit:
    """A heading, a paragraph, an item or a cell."""

    start: int
    words: list[str]
    marker: re.Match[str] | None = None

    @property
    def list_kind(self) -> int | None:
        """The same for the items of one list; None if it is no item."""
        if not self.marker or self.marker.lastgroup not in ("bullet", "dash", "count"):
            return None
        return _count(self.marker) // 500 if self.marker["count"] else -1

    @property
    def is_closed(self) -> bool:
        return not self.words or bool(_FULL_STOP.search(self.words[-1]))


class Layout(NamedTuple):
    text: str  # with spaces in place of list markers and of lines to fill in
    starts: Sequence[int] = ()  # the positions at which the layout starts a sentence
    running_on: Sequence[int] = ()  # those of them at which a sentence runs on through a list


def read_layout(text: str) -> Layout:
    lines = text.splitlines(keepends=True)
    # This only saves time.
    if len(lines) == 1 and not _MARKER.match(text) and text[0] != ">":
        return Layout(_without_blanks(text))
    lines = [_blanked(line, _QUOTED.match(line)) for line in lines]
    markers = _list_markers(lines)
    lines = list(map(_blanked, lines, markers))
    cells = _cell_starts(lines, markers)
    for number, marker in enumerate(markers):
        lines[number] = _without_blanks(lines[number].replace("|", " ") if marker and marker["row"] else lines[number])
    units = _units(lines, markers, cells)
    running_on = [units[number].start for number in _within_sentences(units)]
    return Layout("".join(lines), [unit.start for unit in units], running_on)


def _without_blanks(line: str) -> str:
    return _TO_FILL_IN.sub(lambda blank: " " * len(blank[0]), line) if "_" in line else line


def _cell_starts(lines: list[str], markers: list[re.Match[str] | None]) -> list[list[int]]:
    """For each line that is a row of a table, where its cells after the first start."""

    def gaps(pattern: re.Pattern[str], line: str) -> list[int]:
        return [gap.end() for gap in pattern.finditer(line, _OUTLINE_NUMBER.match(line).end())]  # type: ignore[union-attr]

    wide = [[], *(gaps(_WIDE_GAP, line) if "   " in line and _may_be_row(line) else [] for line in lines), []]
    cells = []
    for number, (line, marker) in enumerate(zip(lines, markers, strict=True)):
        if marker and marker["row"]:
            cells.append([bar.start() for bar in re.finditer(r"\|", line)])
        elif "\t" in line:
            cells.append(gaps(_TAB, line))
        else:
            cells.append(wide[number + 1] if wide[number] or wide[number + 2] else [])
    return cells


def _may_be_row(line: str) -> bool:
    """Justified lines and text copied from a page have wide gaps too, but anywhere in a sentence."""
    cells = [cell.split() for cell in _WIDE_GAP.split(line.strip())]
    return "  " not in _WIDE_GAP.sub("", line.strip()) and not any(
        len(cell) > _WORDS_OF_A_SHORT_ITEM
        or cell[-1].endswith(",")
        or cell[-1] in wordlists.LINKING_WORDS - {"am", "bis", "von"}
        for cell in filter(None, cells)
    )


def _units(lines: list[str], markers: list[re.Match[str] | None], cells: list[list[int]]) -> list[_Unit]:
    contents = [*(" ".join(line.split()) for line in lines), "", ""]  # the empty ones stand above the first line
    widths = list(map(len, contents))
    units: list[_Unit] = []
    for number, position in enumerate(accumulate(map(len, lines[:-1]), initial=0)):
        above, line, below = contents[number - 2], contents[number - 1], contents[number]
        if not below:
            continue
        marker = markers[number - 1]
        # In a list of short items, a line without marker or indent is no wrapped item. Nor is one with a capital.
        in_short_list = number > 1 and markers[number - 2] and max(len(above), len(line)) < 50
        has_capital = len(line) < 50 and not below[0].islower()
        leaves_list = marker and not lines[number][0].isspace() and (in_short_list or has_capital)
        if (
            markers[number]
            or cells[number]
            or (cells[number - 1] and not below[0].islower())
            or (marker and marker["heading"])
            or (leaves_list and line.rpartition(" ")[2] not in wordlists.LINKING_WORDS)
            or _ends_unit(line, below, above, max(widths[max(number - _NEARBY, 0) : number + _NEARBY]))
        ):
            units.append(_Unit(position, [], markers[number]))
        units[-1].words += below.split()
        units += [_Unit(position + start, []) for start in cells[number]]
    return units


def _within_sentences(units: list[_Unit]) -> Iterator[int]:
    """The items that a sentence runs through, and the rest of that sentence after them."""
    number = last = 0
    while number + 1 < len(units):
        lead, end = units[number], number + 1
        if units[end].list_kind not in (None, lead.list_kind) and not lead.is_closed:
            while end < len(units) and units[end].list_kind is not None and not units[end - 1].is_closed:
                end += 1
            items = units[number + 1 : end]
            has_rest = end < len(units) and not items[-1].is_closed and _is_rest(units[end], items[-1])
            if has_rest or (_needs_items(lead, items) and (last == number > 0 or _may_open_sentence(lead))):
                last = end - 1 + has_rest
                yield from range(number + 1, last + 1)
        number = end


def _is_rest(unit: _Unit, item: _Unit) -> bool:
    """Whether the unit goes on with the sentence of the item before it, unlike "gez. Berger" or a web address."""
    if not unit.words or unit.marker or is_greeting(" ".join(unit.words)):
        return False
    first = unit.words[0] if len(unit.words) > 1 else unit.words[0].rstrip(".")
    return item.words[-1].endswith(",") or (first.rstrip(",").isalpha() and first.islower())


def _needs_items(lead: _Unit, items: list[_Unit]) -> bool:
    """Whether the words before a list go on in it. After a colon, short items stand apart, as in Leichte Sprache."""
    last = lead.words[-1]
    is_open = last.endswith(",") or last.rstrip(":") in _NEEDS_MORE
    is_open |= last.rstrip(":") in wordlists.RELATIVES and any(word.endswith(",") for word in lead.words[-3:])
    linked = sum(item.words[-1][-1] in ",;" or item.words[-1] in wordlists.COORDINATORS for item in items[:-1])
    if last.endswith(":"):
        is_punctuated = items[-1].is_closed and 2 * linked >= len(items)
        return (is_open or is_punctuated) and any(len(item.words) > _WORDS_OF_A_SHORT_ITEM for item in items)
    return is_open or (items[-1].is_closed and (linked > 0 or items[0].words[0].islower()))


def _may_open_sentence(lead: _Unit) -> bool:
    """A heading such as "Anlagen" or a salutation does not."""
    if (lead.marker and lead.marker["heading"]) or is_greeting(" ".join(lead.words)):
        return False
    return lead.words[0] in wordlists.OPENERS or _may_have_verb(lead.words)


def _may_have_verb(words: list[str]) -> bool:
    return any(form_can_be(word.rstrip(",:"), FINITE) for word in words if word not in wordlists.SELDOM_VERBS)


def _opens_sentence(line: str) -> bool:
    """Whether its capital is not that of a noun or of a polite form within a sentence."""
    first, *others = line.lstrip("„“\"»«‚'").split(" ", 2)
    if first == "Sie":
        return _may_have_verb(others[:1]) and others[1:] != []
    return opens_sentence(first.rstrip(",")) and first.rstrip(",") not in wordlists.POLITE_FORMS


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
            wrapped = last in wordlists.DETERMINER_FORMS or first.rstrip(".,") in wordlists.MONTHS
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


def _ends_unit(line: str, below: str, above: str, widest: int) -> bool:
    """Whether the break after `line` ends a sentence by itself. Full stops are judged elsewhere.

    `widest` is the length of the longest line nearby.
    """
    if not line or is_greeting(line) or _FIELDS.search(line) or _FIELDS.search(below):
        return True
    if _ADDRESSING.match(below) or (_WHOLE_LINE.search(line) and below[0].isupper()):
        return True
    last, first = line.rpartition(" ")[2], below.partition(" ")[0].lstrip("„“\"»«‚'")
    used = len(line) + 1 + len(first)
    if line[-1] == ":":  # it may also end a wrapped line by chance
        is_wrapped = used in _USUAL_COLUMNS and any(
            len(other) in _USUAL_COLUMNS and other[-1] not in ".!?:" and used >= len(other) for other in (above, below)
        )
        return not is_wrapped or first.rstrip(",") in wordlists.OPENERS
    if line[-1] in ".,;-–(" or last in wordlists.LINKING_WORDS or not (first[:1].isupper() or first[:1].isdigit()):
        return below[0].isupper() and line[-1] == "." and is_greeting(below)
    if last.isupper() and first.isupper():  # capitals say nothing here
        return last.lower() not in wordlists.LINKING_WORDS and used < _FILLED * max(len(above), len(below))
    if _CLOSES_LINE.fullmatch(last) or is_greeting(below):
        return True
    is_short = used < _USUAL_COLUMNS.start
    if _opens_sentence(below) and (
        first != "Sie" or not last.islower() or (is_short and last not in wordlists.SUBJECT_PRONOUNS)
    ):
        return True
    words, second = line.split(), below.partition(" ")[2].partition(" ")[0]
    if last[0].islower() and first.rstrip(",") not in wordlists.OPENERS:
        # "Wohngeld beantragen" is a heading, and "Sie bekommen" a line of Leichte Sprache that is broken by its sense.
        is_clause = any(
            word.lower() in wordlists.SUBJECT_PRONOUNS or word in wordlists.AUXILIARY_FORMS for word in words
        )
        is_narrow = used < 0.5 * len(below) and (not is_clause or len(below) >= _USUAL_COLUMNS.start)
        return is_narrow or (
            is_short and second in wordlists.AUXILIARY_FORMS and "," not in line and _may_have_verb([last])
        )
    # The lines of a letterhead or an address may be as wide as their neighbours.
    is_label = len(line) < _USUAL_COLUMNS.start and not above[:1].islower()
    if used < _FILLED * widest or (is_label and (": " in line or not _may_have_verb(words))):
        return True
    return used < _FILLED * max(len(above), len(below), 0 if last[0].islower() else _NARROWEST_COLUMN)

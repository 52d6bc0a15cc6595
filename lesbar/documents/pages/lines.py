"""From a page's words to its lines."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from lesbar.documents.markers import BULLET, NUMBER, RAISE, SUPERSCRIPTS

LABEL = re.compile(rf"[-–*o]|{NUMBER}")
SENTENCE_END = re.compile(rf"[.!?:][\"'“”«»){SUPERSCRIPTS}]*$")

_BULLET = re.compile(BULLET)
_INITIAL = re.compile(r"[„“\"»«]?[A-ZÄÖÜ]")
_NEIGHBOURS = 40  # lines to search for one that stands beside a given line


@dataclass(eq=False)
class Line:
    """A word, or the words on one baseline within one column or cell."""

    text: str
    left: float
    right: float
    y: float  # from the top of the page
    size: float
    is_bold: bool
    height: float  # of the page
    page: int = 0
    is_artifact: bool = False  # a tagged PDF says that it is no content
    continues_run: bool = False  # it was set in one go with the word before it, so no tab parts them
    marker: str = ""  # the bullet or number before it
    starts_note: bool = False
    first_word: float = 0  # its width
    limit: float = 0  # how far right the line could have run
    is_later_cell: bool = False  # it stands in a table, but not in its first column

    @property
    def edge(self) -> float:
        """The distance from the nearer of top and bottom, as a share of the page."""
        return min(self.y, self.height - self.y) / self.height


def lines_of(words: list[Line]) -> list[Line]:
    rows: list[list[Line]] = []
    for word in _with_initials(_without_line_numbers(words)):
        word.first_word = word.right - word.left
        last = rows[-1][-1] if rows else None
        if (
            not last
            or abs(word.y - last.y) > 0.6 * max(word.size, last.size)
            or _gap(last, word) < -1
            or word.is_artifact != last.is_artifact
        ):
            rows.append([word])
        elif word.text.isdecimal() and is_raised(word, last) and _gap(last, word) < 0.5:
            last.text, last.right = last.text + word.text.translate(RAISE), word.right
        else:
            rows[-1].append(word)
    # Where full lines end. A line of two words that ends there is justified, and no row of a table.
    ends = Counter(round(row[-1].right) for row in rows if len(row) > 3)
    return [line for row in rows for line in _cells(row, sum(ends[round(row[-1].right) + by] for by in (-1, 0, 1)) > 2)]


def is_raised(digits: Line, word: Line) -> bool:
    return digits.y < word.y - word.size / 5 and digits.size < 0.9 * word.size


def _cells(row: list[Line], is_flush: bool) -> list[Line]:
    """A wide gap separates cells, unless the gap beside it is as wide: justifying stretches all spaces alike."""
    gaps = [_gap(*pair) for pair in pairwise(row)]
    lines = row[:1]
    for index, (word, gap) in enumerate(zip(row[1:], gaps, strict=True)):
        line, beside = lines[-1], gaps[max(index - 1, 0) : index] + gaps[index + 1 : index + 2]
        is_space = gap < 6 and (any(abs(gap - other) < 0.15 for other in beside) or (is_flush and not beside))
        is_space = is_space or word.continues_run
        # A list's number is followed by a tab, and a date's by a space.
        is_number = LABEL.fullmatch(line.text) and gap > 0.36 and not is_space and (len(lines) == 1 or gap < 2.5)
        if not line.marker and (is_number or _BULLET.fullmatch(line.text)):
            lines[-1] = replace(word, marker=line.text)
        elif gap > 0.9 and not is_space:
            lines.append(word)
        else:
            line.text += " " + word.text
            line.right, line.size = word.right, max(line.size, word.size)
            line.is_bold &= word.is_bold
    return lines


def _gap(before: Line, word: Line) -> float:
    return (word.left - before.right) / max(before.size, word.size)


def _with_initials(words: list[Line]) -> list[Line]:
    """Joins each drop cap to the word beside its top, wherever in the page's order it was set."""
    joined = set()
    usual = usual_size(words)
    for initial in [word for word in words if word.size > 1.7 * usual and _INITIAL.fullmatch(word.text)][:50]:
        beside = [
            word
            for word in words
            if -0.1 * initial.size < word.left - initial.right < 1.2 * word.size < initial.size / 1.4
            and initial.y - 0.7 * initial.size < word.y < initial.y + 0.3 * word.size
        ]
        rest = min(beside, key=lambda word: word.y, default=None)
        if rest and (rest.text[0].islower() or (rest.text.isupper() and len(beside) > 1)):
            rest.text = initial.text + rest.text
            joined.add(initial)
    return [word for word in words if word not in joined]


def usual_size(lines: Iterable[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def _without_line_numbers(words: list[Line]) -> list[Line]:
    text = [word for word in words if not (word.text.isdecimal() and len(word.text) < 6)]
    inner = [word for word in text if word.edge > 0.08] or text  # a header may reach into the margin
    left, right = min((word.left for word in inner), default=0), max((word.right for word in inner), default=0)
    numbers = set(words).difference(text)
    sides: list[Callable[[Line], bool]] = [lambda word: word.right < left, lambda word: word.left > right]
    for is_outside in sides:
        column = sorted(filter(is_outside, numbers), key=lambda word: word.y)
        if column and text and _count_lines(column, text):
            counting = set(column)
            words = [word for word in words if word not in counting]
    return words


def _count_lines(numbers: list[Line], words: list[Line]) -> bool:
    """Whether the numbers count the lines of running text, and not the rows of a table or the items of a list."""
    by_height: dict[int, list[Line]] = {}
    for word in words:
        by_height.setdefault(round(word.y), []).append(word)
    heights = sorted(by_height)
    ranks = [bisect_left(heights, number.y - number.size / 2) for number in numbers]
    values = [int(number.text) for number in numbers]
    if len(numbers) == 1:
        return values[0] > 2 and ranks[0] + 1 == values[0] and numbers[0].edge > 0.08
    steps = {later - earlier for earlier, later in pairwise(values)}
    if len(steps) > 1 or (step := steps.pop()) < 1:
        return False
    if step > 1:  # empty lines may be counted too
        return step / 2 < (ranks[-1] - ranks[0]) / (len(numbers) - 1) <= step + 1
    rows = [by_height[height] for height in heights[ranks[0] : ranks[-1] + 1]]
    wrapped = sum(
        len(row) > 5 and not SENTENCE_END.search(row[-1].text) and max(_gap(*pair) for pair in pairwise(row)) < 1.5
        for row in rows
    )
    has_sentences = any(SENTENCE_END.search(row[-1].text) or row[0].text.islower() for row in rows)
    return len(rows) <= len(numbers) + 1 and 2 * wrapped >= len(rows) > 2 and has_sentences


def find_limits(page: list[Line]) -> None:
    """A line could have run up to the next column or cell, or else to the right edge of the text."""
    downwards = sorted(page, key=lambda line: line.y)
    heights = [line.y for line in downwards]
    rightmost = max((line.right for line in page), default=0)
    for line in page:
        start = bisect_left(heights, line.y - 3 * line.size)
        near = [other for other in downwards[start : start + _NEIGHBOURS] if other.y < line.y + 0.6 * line.size]
        line.limit = min((other.left - 2 * line.size for other in near if other.left > line.right), default=rightmost)


def find_cells(page: list[Line]) -> None:
    for before, line in pairwise(page):
        if line.left >= before.right:
            line.is_later_cell = -10 < (line.y - before.y) / line.size < 0.8
        elif line.y > before.y and line.left > before.left - 4 * line.size:
            line.is_later_cell = before.is_later_cell and line.y - before.y < 3 * line.size

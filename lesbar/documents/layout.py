"""From the words on a PDF's pages to paragraphs. Distances are in points, or in ems where they go with `size`."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

_MARGIN = 0.12  # the share of a page's height, at its top and bottom, in which headers and footers stand
_NEIGHBOURS = 40  # lines to search for one that stands beside a given line

_BULLET = re.compile("[•◦▪▫■□●○‣⁃·➢►✓\ue000-\uf8ff]")
_LABEL = re.compile(r"[-–*o]|\(?(\d{1,2}|[a-z]{1,2}|[IVX]{1,4})[.)]|\d{1,2}(\.\d{1,2})+\.?")
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*((Seite|Blatt|S\.|Page) )?\d{1,4}( ?(von|of|/|\|) ?\d{1,4})?[-–— ]*")
_SENTENCE_END = re.compile(r"[.!?:][\"'“”«»)]*$")
_GOES_ON = re.compile(r"(?<!\S)(de[rmns]|die|das|eine?[mnrs]?|und|oder|i[mn]|a[mn]|zu[mr]|vo[mn]|mit|für|auf|bei)$")
_AFTER_OPEN_COMPOUND = re.compile(r"(und|oder|bzw|sowie|bis|als|noch|u)\b")  # "Ein- und Ausgang"


@dataclass
class Line:
    """Words on one baseline, within one column or cell."""

    text: str
    left: float
    right: float
    y: float  # from the top of the page
    size: float
    is_bold: bool
    edge: float  # from the nearer of top and bottom, as a share of the page
    is_item: bool = False  # it had a bullet or a list's number
    first_word: float = 0  # its width
    limit: float = 0  # how far right the line could have run


def lines_of(words: Iterable[Line]) -> list[Line]:
    rows: list[list[Line]] = []
    for word in words:
        word.first_word = word.right - word.left
        last = rows[-1][-1] if rows else None
        if not last or abs(word.y - last.y) > 0.6 * max(word.size, last.size) or _gap(last, word) < -1:
            rows.append([word])
        elif not (word.text.isdigit() and word.y < last.y - last.size / 5):  # a footnote's mark
            rows[-1].append(word)
    # Where full lines end. A line of two words that ends there is justified, and no row of a table.
    ends = Counter(round(row[-1].right) for row in rows if len(row) > 3)
    return [line for row in rows for line in _cells(row, sum(ends[round(row[-1].right) + by] for by in (-1, 0, 1)) > 2)]


def _cells(row: list[Line], is_flush: bool) -> list[Line]:
    """A wide gap separates cells, unless the gap beside it is as wide: justifying stretches all spaces alike."""
    gaps = [_gap(*pair) for pair in pairwise(row)]
    lines = row[:1]
    for index, (word, gap) in enumerate(zip(row[1:], gaps, strict=True)):
        line, beside = lines[-1], gaps[max(index - 1, 0) : index] + gaps[index + 1 : index + 2]
        is_space = gap < 6 and (any(abs(gap - other) < 0.15 for other in beside) or (is_flush and not beside))
        # A list's number is followed by a tab, and a date's by a space. A footnote's number is small.
        is_number = _LABEL.fullmatch(line.text) and gap > 0.36 and not is_space
        if is_number or _BULLET.fullmatch(line.text) or (line.text.isdigit() and line.size < 0.8 * word.size):
            lines[-1] = replace(word, is_item=True)
        elif gap > 0.9 and not is_space:
            lines.append(word)
        else:
            line.text += " " + word.text
            line.right, line.size = word.right, max(line.size, word.size)
            line.is_bold &= word.is_bold
    return lines


def _gap(before: Line, word: Line) -> float:
    return (word.left - before.right) / max(before.size, word.size)


def paragraphs_of(pages: list[list[Line]]) -> list[str]:
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        sizes[round(line.size, 1)] += len(line.text)
    usual_size = sizes.most_common(1)[0][0]
    body: list[Line] = []
    notes: list[Line] = []
    for page in _without_headers(pages, usual_size):
        _find_limits(page)
        # Small print at the foot of a page would cut in two the sentence that runs on to the next.
        foot = max((line.y for line in page if line.size > 0.9 * usual_size), default=0)
        body += [line for line in page if line.y <= foot or not foot]
        notes += [line for line in page if line.y > foot and foot]
    return [*_paragraphs(body), *_paragraphs(notes)]


def _without_headers(pages: list[list[Line]], usual_size: float) -> list[list[Line]]:
    """Without page numbers, and without lines that stand apart at the same place in the margin of many pages."""

    def key(line: Line) -> tuple[str, int]:
        is_heading = line.size > 1.1 * usual_size  # "Kapitel 2" does not repeat "Kapitel 1"
        return line.text if is_heading else re.sub(r"\d+", "0", line.text), round(line.edge * 100)

    margins = [_margin_lines(page) for page in pages]
    counts = Counter(found for margin in margins for found in set(map(key, margin)))
    often = max(2, min(4, len(pages) / 3))
    kept = []
    for page, margin in zip(pages, margins, strict=True):
        # What stands beside them goes too, such as the title of the current chapter.
        heights = {round(line.y) for line in margin if counts[key(line)] >= often or _PAGE_NUMBER.fullmatch(line.text)}
        kept.append([line for line in page if round(line.y) not in heights])
    return kept


def _margin_lines(page: list[Line]) -> list[Line]:
    """Those from the top, and from the bottom, up to the last wide gap within the margin."""
    found: list[Line] = []
    downwards = sorted(page, key=lambda line: line.y)
    for lines in (downwards, downwards[::-1]):
        count = 0
        for index, line in enumerate(lines):
            if line.edge > _MARGIN:
                break
            if index + 1 == len(lines) or abs(lines[index + 1].y - line.y) > 1.6 * line.size:
                count = index + 1
        found += lines[:count]
    return found


def _find_limits(page: list[Line]) -> None:
    """A line could have run up to the next column or cell, or else to the right edge of the text."""
    downwards = sorted(page, key=lambda line: line.y)
    heights = [line.y for line in downwards]
    rightmost = max((line.right for line in page), default=0)
    for line in page:
        start = bisect_left(heights, line.y - 3 * line.size)
        near = (other for other in downwards[start : start + _NEIGHBOURS] if other.y < line.y + 0.6 * line.size)
        beside = [other.left - 2 * line.size for other in near if other.left > line.right]
        line.limit = min(beside, default=rightmost)


def _paragraphs(lines: Sequence[Line]) -> list[str]:
    steps = Counter(round((b.y - a.y) / a.size, 1) for a, b in pairwise(lines) if _is_below(a, b) and _is_full(a, b))
    leading = steps.most_common(1)[0][0] if steps else 1.2
    pieces = [line.text for line in lines[:1]]
    for above, line in pairwise(lines):
        joint = _joint(above, line, leading)
        if joint == " " and re.search(r"\w-$", above.text) and not _AFTER_OPEN_COMPOUND.match(line.text):
            joint = ""
            in_capitals = above.text[-5:].isupper() and " " not in above.text[-5:] and line.text[:2].isupper()
            if above.text[-2].isalpha() and (line.text[0].islower() or in_capitals):  # but "Kfz-Steuer"
                pieces[-1] = above.text[:-1]
        pieces += [joint, line.text]
    return "".join(pieces).split("\n\n")


def _joint(above: Line, line: Line, leading: float) -> str:
    """A space if the line was only wrapped, a line break, or an empty line between paragraphs."""
    if line.is_item or abs(line.size - above.size) > 0.05 * above.size:
        return "\n\n"
    is_cut = bool(re.search(r"\w-$", above.text) or _GOES_ON.search(above.text))
    has_ended = bool(_SENTENCE_END.search(above.text))
    is_open = not has_ended and line.is_bold == above.is_bold
    if line.y < above.y - 10 * above.size:  # in the next column, or on the next page
        is_wide = above.right - above.left > 12 * above.size
        return " " if is_wide and (is_cut or (is_open and _is_full(above, line))) else "\n\n"
    if not _is_below(above, line) or line.y - above.y > (leading + 0.2) * above.size:
        return "\n\n"
    if is_cut or (_is_full(above, line) and (line.is_bold == above.is_bold or line.text[0].islower())):
        starts_anew = has_ended and (_LABEL.fullmatch(line.text.split()[0]) or line.left > above.left + 0.8 * line.size)
        return "\n\n" if starts_anew and not above.is_item else " "
    return "\n" if is_open and not _LABEL.fullmatch(line.text.split()[0]) else "\n\n"


def _is_below(above: Line, line: Line) -> bool:
    return 0.6 < (line.y - above.y) / above.size < 2.6 and line.left < above.right and above.left < line.right


def _is_full(above: Line, line: Line) -> bool:
    """The next word would not have fitted."""
    return above.right + 0.5 * above.size + line.first_word > above.limit

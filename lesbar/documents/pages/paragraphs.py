"""From the lines of all pages to paragraphs and the rows of tables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from lesbar.documents.blocks import Block, Part, Row
from lesbar.documents.pages.lines import LABEL, SENTENCE_END, Line, find_cells, find_limits, usual_size
from lesbar.documents.pages.margins import running_lines, split_foot

_GOES_ON = re.compile(r"(?<!\S)(de[rmns]|die|das|eine?[mnrs]?|und|oder|i[mn]|a[mn]|zu[mr]|vo[mn]|mit|für|auf|bei)$")
_AFTER_OPEN_COMPOUND = re.compile(r"(und|oder|bzw|sowie|bis|als|noch|u)\b")  # "Ein- und Ausgang"
_LONG_WORD = re.compile(r"[^\W\d]{14,}")
_ENDING = re.compile(r"([a-z]|ch|c?ht|f?t|n?g|st|en|(u?n)?gen|ung|ten)[,;]?( |\.?$)")
_NEW_BLOCK = "\n\n"


class _Paragraph(NamedTuple):
    block: Block
    first: Line
    last: Line


def parts_of(pages: list[list[Line]]) -> list[Part]:
    size = usual_size(chain.from_iterable(pages))
    running = running_lines(pages, size)
    # Some programs also mark text boxes as artifacts. A watermark is large.
    running |= {
        line for page in pages for line in page if line.is_artifact and (line.edge < 0.2 or line.size > 3 * size)
    }
    body: list[Line] = []
    feet: list[Line] = []
    for previous, page in pairwise([[], *pages]):
        text, foot = split_foot([line for line in page if line not in running], previous, size)
        find_limits(text + foot)
        find_cells(text)
        body += text
        feet += foot
    margins = [Block(line.text, "margin", line.marker) for page in pages for line in page if line in running]
    return [*_with_rows(_paragraphs(body, size)), *_with_rows(_paragraphs(feet, size)), *margins]


def _paragraphs(lines: Sequence[Line], size: float) -> Iterator[_Paragraph]:
    wrapped = [
        (a, b) for a, b in pairwise(lines) if _is_below(a, b) and _is_full(a, b) and not SENTENCE_END.search(a.text)
    ]
    steps = Counter(round((b.y - a.y) / a.size, 1) for a, b in wrapped)
    leading = steps.most_common(1)[0][0] if steps else 1.2
    start, pieces = 0, [line.text for line in lines[:1]]
    for number, above in enumerate(lines):
        line = lines[number + 1] if number + 1 < len(lines) else None
        joint = _joint(above, line, leading) if line else _NEW_BLOCK
        if joint == _NEW_BLOCK:
            yield _Paragraph(_block("".join(pieces), lines[start : number + 1], size), lines[start], above)
            start, pieces = number + 1, [line.text] if line else []
        elif line:
            if joint == " " and re.search(r"\w-$", above.text) and not _AFTER_OPEN_COMPOUND.match(line.text):
                joint = ""
                in_capitals = above.text[-5:].isupper() and " " not in above.text[-5:] and line.text[:2].isupper()
                if above.text[-2].isalpha() and (line.text[0].islower() or in_capitals):  # but "Kfz-Steuer"
                    pieces[-1] = above.text[:-1]
            pieces += [joint, line.text]


def _block(text: str, lines: Sequence[Line], size: float) -> Block:
    stands_out = all(line.size > 1.1 * size or line.is_bold for line in lines)
    is_heading = stands_out and len(lines) <= 3 and text[-1] not in ".,;"
    return Block(text, "heading" if is_heading else "prose", lines[0].marker)


def _joint(above: Line, line: Line, leading: float) -> str:
    """A space if the line was only wrapped, a line break, or an empty line between paragraphs."""
    if line.marker or line.starts_note or abs(line.size - above.size) > 0.05 * above.size:
        return _NEW_BLOCK
    if above.is_later_cell and line.left < above.left - 4 * above.size and not line.text[0].islower():
        return _NEW_BLOCK
    is_cut = bool(re.search(r"\w-$", above.text) or _GOES_ON.search(above.text))
    has_ended = bool(SENTENCE_END.search(above.text))
    is_open = not has_ended and line.is_bold == above.is_bold
    if line.page != above.page or line.y < above.y - 10 * above.size:  # on the next page, or in the next column
        is_wide = above.right - above.left > 12 * above.size
        return " " if is_wide and (is_cut or (is_open and _is_full(above, line))) else _NEW_BLOCK
    if not _is_below(above, line) or line.y - above.y > (leading + 0.2) * above.size:
        return _NEW_BLOCK
    if _LONG_WORD.fullmatch(above.text) and _ENDING.match(line.text):  # it was too long for its cell
        return ""
    is_labelled = LABEL.fullmatch(line.text.split()[0])
    if above.marker and line.left < above.left - line.size and not (is_cut or line.text[0].islower()):
        return " " if is_open and _is_full(above, line) else _NEW_BLOCK  # the list has ended
    if is_cut or (_is_full(above, line) and (line.is_bold == above.is_bold or line.text[0].islower())):
        starts_anew = has_ended and (is_labelled or line.left > above.left + 0.8 * line.size)
        return _NEW_BLOCK if starts_anew and not above.marker else " "
    return "\n" if is_open and not is_labelled else _NEW_BLOCK


def _is_below(above: Line, line: Line) -> bool:
    return 0.6 < (line.y - above.y) / above.size < 2.6 and line.left < above.right and above.left < line.right


def _is_full(above: Line, line: Line) -> bool:
    """The next word would not have fitted."""
    return above.right + 0.5 * above.size + line.first_word > above.limit


def _with_rows(paragraphs: Iterator[_Paragraph]) -> Iterator[Part]:
    """A table is set cell by cell, so a paragraph that starts beside the one before it starts a cell."""
    loose: list[_Paragraph] = []
    cells: list[list[_Paragraph]] = []
    for paragraph in paragraphs:
        first = paragraph.first
        before = cells[-1] if cells else loose
        if before and not first.starts_note and _is_beside(before[-1].last, first):
            if not cells:
                start = len(loose) - 1
                while start and _is_beside(loose[start - 1].first, first):
                    start -= 1
                yield from (each.block for each in loose[:start])
                cells, loose = [loose[start:]], []
            cells.append([paragraph])
        elif cells and not first.starts_note and _is_further_down_the_cell(cells, first):
            cells[-1].append(paragraph)
        else:
            yield from _row(cells)
            cells = []
            loose.append(paragraph)
    yield from _row(cells)
    yield from (each.block for each in loose)


def _row(cells: list[list[_Paragraph]]) -> list[Row]:
    return [Row([[each.block for each in cell] for cell in cells])] if cells else []


def _is_beside(before: Line, line: Line) -> bool:
    return line.page == before.page and line.left >= before.right and line.y < before.y + 0.8 * line.size


def _is_further_down_the_cell(cells: list[list[_Paragraph]], line: Line) -> bool:
    above, neighbour = cells[-1][-1].last, cells[-2][0].first
    return line.page == above.page and _is_below(above, line) and line.left > neighbour.right

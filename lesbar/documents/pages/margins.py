"""What stands above and below the text of a page: headers, footers and footnotes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from lesbar.documents.markers import PAGE_NUMBER, RAISE, SUPERSCRIPTS
from lesbar.documents.pages.lines import SENTENCE_END, Line

_MARGIN = 0.12  # the share of a page's height, at its top and bottom, in which headers and footers stand
_LINES_OF_A_PAGE = 200
_NAMED_PAGE = re.compile(r"\b(?:Seite|Blatt) (\d{1,4})\b")
_NOTE_MARK = re.compile(f"(?<=[^\\s{SUPERSCRIPTS}])[{SUPERSCRIPTS}]+")
_POWER = re.compile(r"\b(?:[cdkm]?m|\d{1,2})$")
_NOTE_NUMBER = re.compile(rf"([{SUPERSCRIPTS}]+|\d{{1,3}}(?!\d))(?: |$|(?=[^\W\d]|[§„]))")

Key = tuple[str, int, int | None]


def running_lines(pages: list[list[Line]], usual_size: float) -> set[Line]:
    """Headers and footers: rows that stand apart in the margin, and that number the pages or recur on many."""
    margins = [list(_margin_rows(page)) for page in pages]
    counts = Counter(
        key
        for margin in margins
        for key in {key for rows in margin for row in rows for key in _row_keys(row, usual_size)}
    )
    often = max(2, min(4, len(pages) / 3))

    def recurs(line: Line, counted: bool = False) -> bool:
        # Two pages may well start with the same sentence.
        least = max(often, 3) if _is_sentence(line) and line.size > 0.95 * usual_size else often
        return any(counts[key] >= least for key in _keys(line, usual_size) if key[2] is not None or not counted)

    def numbers_page(line: Line) -> bool:
        if not (bare := PAGE_NUMBER.fullmatch(line.text)):
            named = _NAMED_PAGE.search(line.text)
            return bool(named and not _is_sentence(line) and (int(named[1]) == line.page + 1 or recurs(line, True)))
        return not line.text.isdecimal() or int(bare["page"]) == line.page + 1 or recurs(line, True)

    def is_running(row: list[Line]) -> bool:
        """What stands beside a page number goes with it, such as the title of the current chapter."""
        is_numbered = any(map(numbers_page, row)) and not any(map(_is_sentence, row))
        return is_numbered or recurs(_joined(row))

    return {line for margin in margins for rows in margin for row in takewhile(is_running, rows) for line in row}


def _joined(row: list[Line]) -> Line:
    return replace(row[0], text=" ".join(line.text for line in row))


def _row_keys(row: list[Line], usual_size: float) -> Iterator[Key]:
    for line in (_joined(row), *row):
        yield from _keys(line, usual_size)


def _keys(line: Line, usual_size: float) -> Iterator[Key]:
    """What stays the same from page to page: all of the line, or all but a number that counts the pages."""
    place = round(line.edge * 100)
    yield line.text, place, None
    is_heading = line.size > 1.1 * usual_size or (line.is_bold and line.size > 0.95 * usual_size)  # "Kapitel 2"
    if PAGE_NUMBER.fullmatch(line.text) or not (is_heading or _is_sentence(line)):
        for number in re.finditer(r"(?<!\d)\d{1,4}(?!\d)", line.text):
            yield line.text[: number.start()] + line.text[number.end() :], place, int(number[0]) - line.page


def _is_sentence(line: Line) -> bool:
    return line.text[-1] in ".!?" and line.text.count(" ") > 1


def _margin_rows(page: list[Line]) -> Iterator[list[list[Line]]]:
    """From the top, and then from the bottom, the rows up to the last wide gap within the margin."""
    rows: list[list[Line]] = []
    for line in sorted(page, key=lambda line: line.y):
        if not rows or line.y - rows[-1][0].y > line.size / 2:
            rows.append([])
        rows[-1].append(line)
    for inwards in (rows, rows[::-1]):
        count = 0
        for index, (line, *_) in enumerate(takewhile(lambda row: row[0].edge <= _MARGIN, inwards)):
            if index + 1 == len(rows) or abs(inwards[index + 1][0].y - line.y) > 1.6 * line.size:
                count = index + 1
        yield inwards[:count]


def split_foot(page: list[Line], previous: list[Line], usual_size: float) -> tuple[list[Line], list[Line]]:
    """The page's text, and the lines below it that would cut in two a sentence that runs on to the next page."""
    # Word processors set a footer before the text above it.
    set_first = list(takewhile(lambda line: line.edge <= 1.5 * _MARGIN, page))
    footer = [line for line in set_first if line.y > line.height / 2 and len(set_first) < len(page)]
    if footer and any(line.y > max(each.y for each in footer) for line in page):
        footer = []
    page = [line for line in page if line not in footer]
    in_margin = {line for row in list(_margin_rows(page))[1] for line in row}
    text = [line for line in page if line.size > 0.9 * usual_size and line not in in_margin]
    text.sort(key=lambda line: -line.y)
    if not text:
        return page, footer
    last, lowest = text[0], text[:_LINES_OF_A_PAGE]
    small_print = [line for line in page if line.size <= 0.9 * usual_size and not _has_below(line, lowest)]
    notes = _footnotes(previous + page, small_print)
    runs_on = not SENTENCE_END.search(last.text) and last.right - last.left > 20 * last.size
    top = min((line.y - line.size for line in notes), default=last.y + 1 if runs_on else last.height)
    foot = {line for line in small_print if line.y > top}
    # A column of text may reach down beside the notes of another.
    foot |= {line for line in in_margin if notes and line.y > top and any(_has_below(note, [line]) for note in notes)}
    return [line for line in page if line not in foot], [line for line in page if line in foot and line.text] + footer


def _has_below(line: Line, others: list[Line]) -> bool:
    return any(other.y > line.y and other.left < line.right and line.left < other.right for other in others)


def _footnotes(text: list[Line], small_print: list[Line]) -> list[Line]:
    """Their first lines. Takes each mark from its word and from its note, where it finds both."""
    numbered = {
        number[1].translate(RAISE): (line, number)
        for line in small_print[::-1]
        if (number := _NOTE_NUMBER.match(line.text))
    }
    paired = set()

    def unmarked(mark: re.Match[str]) -> str:
        if mark[0] not in numbered or _POWER.search(mark.string[: mark.start()]):
            return mark[0]
        paired.add(mark[0])
        return ""

    for line in text if numbered else ():
        line.text = _NOTE_MARK.sub(unmarked, line.text)
    for line, number in map(numbered.__getitem__, paired):
        line.text = line.text[number.end() :]
        rest = [
            each
            for each in small_print
            if each.text and each.left >= line.left and abs(each.y - line.y) < 0.6 * each.size
        ]
        for each in rest[:1]:
            each.starts_note = True
    return [numbered[mark][0] for mark in paired]

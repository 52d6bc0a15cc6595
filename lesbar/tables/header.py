"""The header and the rows of a grid that people have laid out: titles, blank rows, missing and repeated names."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from lesbar.errors import listed, log
from lesbar.tables.columns import TEXT_NAMES, is_prose, plain

HEAD_ROWS = 30  # the header stands within this many rows

Row = TypeVar("Row")


def is_blank(row: Sequence[object]) -> bool:
    return all(isinstance(cell, str) and not cell.strip() for cell in row)


def names_text(row: Sequence[str], text_column: str | None) -> bool:
    names = {plain(text_column)} if text_column else set(TEXT_NAMES)
    return any(plain(cell) in names for cell in row if len(cell) < 500)


def find_header(rows: Sequence[Sequence[str]], text_column: str | None) -> int | None:
    """The index of the header: the first row, unless that is a title above a better one. None if all are blank."""
    filled = [index for index, row in enumerate(rows) if not is_blank(row)]
    if not filled:
        return None
    best = filled[0]
    for index in filled[1:]:
        above, row = rows[best], rows[index]
        if names_text(above, text_column):  # a title may say "Text" too, or a row that groups the columns
            better = names_text(row, text_column) and _width(row) > _width(above) and is_labels(row)
            if not better and _width(row) >= _width(above):
                break
        elif names_text(row, text_column):
            titles = (rows[earlier] for earlier in filled if earlier < index)
            set_off = is_blank(rows[index - 1]) or all(" " in title[0].strip() for title in titles)
            better = _width(row) > _width(above) or (set_off and is_labels(row))
        else:
            better = _width(row) >= 2 * _width(above) and is_labels(row)
        if better:
            best = index
    return best


def _width(row: Sequence[str]) -> int:
    """The first cell always counts, as pandas and R leave the name of their index empty."""
    return 1 + sum(bool(cell.strip()) for cell in row[1:])


def is_labels(row: Sequence[str]) -> bool:
    """A space after the separator betrays a sentence that was split at its commas."""
    cells = (cell for cell in row if cell.strip())
    return all(any(map(str.isalpha, cell)) and not is_prose(cell) and not cell.startswith(" ") for cell in cells)


def column_names(header: Sequence[str], place: str) -> list[str]:
    """Distinct names: an unnamed third column is `column_3`, and a second `note` is `note_2`."""
    names: dict[str, None] = {}
    given = {cell.strip() for cell in header}
    repeated = []
    for position, cell in enumerate(header, 1):
        name = base = cell.strip() or f"column_{position}"
        copy = 1
        while name in names or (name in given and name != cell.strip()):
            copy += 1
            name = f"{base}_{copy}"
        names[name] = None
        if copy > 1:
            repeated.append(name)
    if repeated:
        log.info("%s repeats column names; the later columns are called %s.", place, listed(repeated))
    return list(names)


def report_titles(rows: Sequence[Sequence[str]], place: str) -> None:
    if titles := [" ".join(row).strip() for row in rows if not is_blank(row)]:
        log.info("%s: skipped above the header: %s.", place, listed(titles, 3))


def records(rows: Iterable[Row], empty: Row, cells: Callable[[Any], Sequence[object]] = list) -> Iterator[Row]:
    """The rows that are not blank. In a single column, though, a blank row before a later one is an empty text."""
    blanks, is_wide = 0, len(cells(empty)) > 1
    for row in rows:
        if is_wide:
            if not is_blank(cells(row)):
                yield row
        elif not cells(row):
            blanks += 1
        else:
            yield from [empty] * blanks
            yield row
            blanks = 0

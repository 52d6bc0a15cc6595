"""Read CSV and TSV as people save them. Every cell is a string."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import pyarrow as pa

from lesbar.errors import log
from lesbar.files import opening
from lesbar.files.decoding import TextFile
from lesbar.tables import formulas, header, source
from lesbar.tables.arrays import string_array

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\ud800"  # no decoded text holds half a surrogate pair
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_QUOTING = 'Put the whole cell in quotes, and double each quote inside it ("").'


@dataclass(frozen=True)
class _Layout:
    separator: str
    header: list[str]
    titles: list[list[str]]
    padded: bool = False  # a space follows each separator
    quoted: bool = True

    def reader(self, text: Iterable[str]) -> Any:
        quoting: Any = csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE
        return csv.reader(text, delimiter=self.separator, skipinitialspace=self.padded, quoting=quoting, strict=True)


class _StrayQuoteError(Exception):
    """Text follows a closing quote, in a kind of file that is often written without any quoting."""


_Row = tuple[list[str], str]  # the cells, and why they could not be read


def read_delimited(file: TextFile, text_column: str | None, skip: bool, *, tabs: bool) -> source.Source:
    csv.field_size_limit(max(csv.field_size_limit(), opening.MAX_ROW_CHARACTERS))
    layout = _find_layout(file, text_column, skip, "\t" * tabs + _SEPARATORS)
    # Going through the file once costs little beside parsing German, and finds a bad last line before the work.
    try:
        count, width = _measure(file, layout, skip)
    except _StrayQuoteError:
        layout = replace(layout, quoted=False)
        count, width = _measure(file, layout, skip)
        log.info("%s is not quoted as CSV is: each line is a row, and quotes are text.", file.name)
    header.report_titles(layout.titles, file.name)
    guarded = formulas.is_guarded(
        layout.header, [row for row, _ in islice(_records(file, layout, skip), header.HEAD_ROWS)]
    )
    given = formulas.unguarded(layout.header) if guarded else layout.header
    names = header.column_names(given[:width], file.name) + [source.PROBLEM] * skip
    schema = pa.schema((name, pa.string()) for name in names)

    def batches() -> Iterator[pa.Table]:
        for batch in source.batched(_records(file, layout, skip), lambda row: len("".join(row[0]))):
            rows, problems = zip(*batch, strict=True)
            columns = islice(zip(*rows, strict=True), width)
            cells = [*(map(formulas.unguarded, columns) if guarded else columns), *[problems] * skip]
            yield pa.Table.from_arrays(list(map(string_array, cells)), schema=schema)

    return source.Source(schema, count, batches, (file.path,))


def _find_layout(file: TextFile, text_column: str | None, skip: bool, separators: str) -> _Layout:
    """The separator under which the first rows look most like a table.

    `csv.Sniffer` counts characters, so it splits a column of sentences at their commas and `3,5;4,0` at the wrong sign.
    """
    head = next(source.batched(file.lines(opening.Faults(file.name, skip)), len), [])
    if hint := head and _EXCEL_HINT.fullmatch(head[0]):
        separators, head[0] = hint[1], "\n"
    candidates = [found for separator in separators if (found := _try_separator(head, separator, text_column))]
    if not candidates:
        raise source.EmptyError(
            f"{file.name} is empty. It needs a row of column names, such as 'text', and rows below it."
        )
    return max(candidates, key=lambda candidate: candidate[0])[1]


def _try_separator(head: list[str], separator: str, text_column: str | None) -> tuple[tuple[int, ...], _Layout] | None:
    """How much the lines look like a table with this separator, and its layout."""
    rows = first_rows(head, separator)
    index = header.find_header(rows, text_column)
    if index is None:
        return None
    first = next((position, row) for position, row in enumerate(rows) if not header.is_blank(row))
    padded = len(rows[index]) > 1 and all(name.startswith(" ") for name in rows[index][1:])
    if padded:
        rows = first_rows(head, separator, padded=True)
    names, body = rows[index], [row for row in rows[index + 1 :] if row]
    fits = not body or 2 * sum(len(row) == len(names) for row in body) > len(body)
    named = header.names_text(names, text_column)
    if index and not named and not (body and fits):  # no header below a title, then, but a text with this sign in it
        (index, names), fits, padded = first, False, False
    merit = (named, len(names) > 1 and fits, len(names))
    return merit, _Layout(separator if len(names) > 1 else _NO_SEPARATOR, names, rows[:index], padded)


def first_rows(head: list[str], separator: str, *, padded: bool = False) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):  # `_rows` reports it, with its line
        rows.extend(islice(csv.reader(head, delimiter=separator, skipinitialspace=padded), header.HEAD_ROWS))
    return rows


def _measure(file: TextFile, layout: _Layout, skip: bool) -> tuple[int, int]:
    """The number of rows, and of columns up to the last that has a name or a value."""
    width = 1 + max((index for index, name in enumerate(layout.header) if name.strip()), default=0)
    count = 0
    for row, _ in _records(file, layout, skip):
        count += 1
        while any(row[width:]):
            width += 1
    return count, width


def _records(file: TextFile, layout: _Layout, skip: bool) -> Iterator[_Row]:
    rows = _rows(file, layout, opening.Faults(file.name, skip))
    # A row with a problem keeps its place although its cells are blank.
    return header.records(rows, ([""] * len(layout.header), ""), lambda row: [*row[0], row[1]] if row[1] else row[0])


def _rows(file: TextFile, layout: _Layout, faults: opening.Faults) -> Iterator[_Row]:
    """The rows below the header: blank, or exactly as wide as it."""
    text = file.lines(faults)
    skipping = csv.reader(text, delimiter=layout.separator)
    for _ in islice(skipping, len(layout.titles) + 1):
        pass
    taken: list[str] = []  # the lines of the current row
    again: deque[str] = deque()

    def lines() -> Iterator[str]:
        while line := again.popleft() if again else next(text, ""):
            taken.append(line)
            yield line

    reader, width, first = layout.reader(lines()), len(layout.header), skipping.line_num + 1
    while True:
        is_retry = bool(again)
        try:
            row = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            faults.add(first, *_quoting_fault(error, layout))
            if not is_retry:  # a cut-off quote has swallowed good rows; reading them only twice keeps the time linear
                again.extend(taken[1:])
                del taken[1:]
            row, reader = [""] * width, layout.reader(lines())
        if len(row) != width and not header.is_blank(row):
            if len(row) < width or not header.is_blank(row[width:]):
                faults.add(first, *_width_fault(len(row), layout))
                row = [""] * width
            del row[width:]
        yield row, faults.take(first, first + len(taken) - 1)
        first += len(taken)
        taken.clear()


def _quoting_fault(error: csv.Error, layout: _Layout) -> tuple[str, str]:
    if "field limit" in str(error):
        return f"a cell is longer than {opening.MAX_ROW_CHARACTERS:,} characters, or its quote never closes", _QUOTING
    if "expected after" not in str(error):
        return "a quote opens and never closes", f"Is the file truncated? If not: {_QUOTING}"
    if layout.separator in ("\t", _NO_SEPARATOR):
        raise _StrayQuoteError from error
    return "a quoted cell goes on after its closing quote", _QUOTING


def _width_fault(cells: int, layout: _Layout) -> tuple[str, str]:
    width = len(layout.header)
    advice = (
        f"Put quotes around each text that contains {layout.separator!r}."
        if cells > width
        else "The file is truncated, a text with a line break lacks its quotes, or the line is no part of the table."
    )
    return f"{cells} cell(s), but the header has {width}", advice

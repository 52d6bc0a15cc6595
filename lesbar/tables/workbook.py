"""Read one sheet of an Excel workbook."""

import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import python_calamine as calamine

from lesbar.errors import LesbarError, listed, log
from lesbar.files import opening
from lesbar.tables import cells, header, source
from lesbar.tables.columns import find_column


def read_workbook(path: Path, text_column: str | None, sheet: str | None) -> source.Source:
    _check_archive(path)
    try:
        with opening.open_file(path) as stream, calamine.CalamineWorkbook.from_filelike(stream) as book:
            grid = _choose_sheet(book, path, sheet, text_column)
    except calamine.CalamineError as error:
        if "Cell limit" in str(error):
            raise LesbarError(f"{path} spans too many cells ({error}). Delete those far from the table.") from error
        raise opening.damaged(path, "an XLSX", error) from error

    head = _head(grid)
    index = header.find_header(head, text_column)
    if index is None:
        raise LesbarError(f"The sheet '{grid.name}' of {path} is empty.")
    header.report_titles(head[:index], str(path))

    kinds: list[set[type]] = [set() for _ in head[index]]
    for row in _rows(grid, index + 1):
        for found, cell in zip(kinds, row, strict=True):
            if cell != "":
                found.add(cells.kind_of(cell))
    used = [position for position, name in enumerate(head[index]) if name.strip() or kinds[position]]
    names = header.column_names([head[index][position] for position in used], str(path))
    schema = pa.schema(cells.field_for(name, kinds[position]) for name, position in zip(names, used, strict=True))

    def records() -> Iterator[list[Any]]:
        picked = ([row[position] for position in used] for row in _rows(grid, index + 1))
        return header.records(([] if row == [""] else row for row in picked), [""] * len(used))

    def batches() -> Iterator[pa.Table]:
        for batch in source.batched(records(), lambda row: sum(len(cell) for cell in row if type(cell) is str)):
            columns = [
                cells.column_for(field, [None if cell == "" else cell for cell in values])
                for field, values in zip(schema, zip(*batch, strict=True), strict=True)
            ]
            yield pa.Table.from_arrays(columns, schema=schema)

    return source.Source(schema, sum(1 for _ in records()), batches, (path,))


def _check_archive(path: Path) -> None:
    with opening.open_file(path) as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                if sum(member.file_size for member in archive.infolist()) > opening.unpacked_limit(path):
                    raise opening.too_packed(path, "all sheets")
                if member := archive.testzip():  # calamine may stop reading before it meets the checksum
                    raise zipfile.BadZipFile(f"wrong checksum of {member}")
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
            raise opening.damaged(path, "an XLSX", error) from error


def _choose_sheet(
    book: calamine.CalamineWorkbook, path: Path, sheet: str | None, text_column: str | None
) -> calamine.CalamineSheet:
    def load(name: str) -> calamine.CalamineSheet:
        return book.get_sheet_by_name(name, load_merged_cells=False)

    if sheet is not None:
        return load(find_column(book.sheet_names, sheet, kind="sheet"))
    shown = [load(one.name) for one in book.sheets_metadata if one.visible == calamine.SheetVisibleEnum.Visible]
    filled = [grid for grid in shown if grid.height]
    if not filled:
        raise source.EmptyError(f"{path} is empty.")
    if len(filled) == 1:
        return filled[0]
    # Notes beside the table leave no doubt.
    tables = [grid for grid in filled if any(header.names_text(row, text_column) for row in _head(grid))]
    if len(tables) != 1 or any(grid.height > max(header.HEAD_ROWS, tables[0].height) for grid in filled):
        raise LesbarError(f"{path} has several sheets. Choose one with --sheet: {listed(s.name for s in filled)}.")
    log.info("%s: reading the sheet '%s'. --sheet chooses another.", path, tables[0].name)
    return tables[0]


def _head(grid: calamine.CalamineSheet) -> list[list[str]]:
    return [list(map(cells.as_text, row)) for row in islice(_rows(grid), header.HEAD_ROWS)]


def _rows(grid: calamine.CalamineSheet, start: int = 0) -> Iterator[list[Any]]:
    """From the first row that holds anything."""
    rows: Iterator[Any] = grid.iter_rows(preserve_errors=True)
    return (list(map(_value, row)) for row in islice(rows, start + (grid.start or (0, 0))[0], None))


def _value(cell: Any) -> Any:
    if type(cell) is float:  # Excel has only floats, but shows the id 3 as `3`
        return int(cell) if cell.is_integer() and abs(cell) <= 2**53 else cell
    return cell.value if type(cell) is calamine.CellError else cell

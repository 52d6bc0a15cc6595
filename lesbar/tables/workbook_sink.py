"""Write an Excel workbook, row by row. What Excel cannot hold is refused, never cut."""

import datetime as dt
import math
import tempfile
from collections.abc import Sequence
from typing import IO

import pyarrow as pa
import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from lesbar.errors import LesbarError
from lesbar.tables.cells import as_text

_MAX_ROWS = 1_048_575  # below the header
_MAX_COLUMNS = 16_384
_MAX_CHARACTERS = 32_767
_MAX_INTEGER = 10**15  # Excel rounds longer ones when it saves
_WAY_OUT = "Write .parquet or .csv instead."


class _Exact(float):
    """XlsxWriter formats numbers with 16 digits, and many floats need 17."""

    def __format__(self, _: str) -> str:
        return repr(self)


def check_size(rows: int, columns: int = 0) -> None:
    if rows > _MAX_ROWS or columns > _MAX_COLUMNS:
        raise LesbarError(f"A workbook holds at most {_MAX_ROWS:,} rows and {_MAX_COLUMNS:,} columns. {_WAY_OUT}")


class WorkbookSink:
    def __init__(self, stream: IO[bytes], schema: pa.Schema) -> None:
        check_size(0, len(schema))
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        options = {"constant_memory": True, "tmpdir": self._scratch.name, "use_zip64": True}
        self._book = xlsxwriter.Workbook(stream, options)
        self._date_formats: dict[type, object] = {
            dt.date: self._book.add_format({"num_format": "yyyy-mm-dd"}),
            dt.datetime: self._book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }
        self._sheet = self._book.add_worksheet()
        self._sheet.freeze_panes(1, 0)
        self._sheet.set_column(0, max(len(schema) - 1, 0), 20)  # too narrow a column shows a date as ####
        self._names = schema.names
        self._row = 0
        self._write_row(self._names)

    def write(self, table: pa.Table) -> None:
        check_size(self._row - 1 + len(table))
        for batch in table.to_batches(200):
            for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                self._write_row(row)

    def _write_row(self, row: Sequence[object]) -> None:
        sheet = self._sheet
        for column, value in enumerate(row):
            if isinstance(value, float) and math.isfinite(value):
                sheet.write_number(self._row, column, _Exact(value))
            elif isinstance(value, bool):
                sheet.write_boolean(self._row, column, value)
            elif isinstance(value, int) and abs(value) < _MAX_INTEGER:
                sheet.write_number(self._row, column, value)
            elif type(value) in self._date_formats and _is_excel_date(value):
                sheet.write_datetime(self._row, column, value, self._date_formats[type(value)])
            elif text := as_text(value):
                self._write_text(column, text)
        self._row += 1

    def _write_text(self, column: int, text: str) -> None:
        length = len(text.encode("utf-16-le")) // 2  # as Excel counts
        if length > _MAX_CHARACTERS:
            raise LesbarError(
                f"Row {self._row:,}, column '{self._names[column]}': {length:,} characters, but a workbook's cell "
                f"holds at most {_MAX_CHARACTERS:,}. {_WAY_OUT}"
            )
        self._sheet.write_string(self._row, column, text)

    def finish(self) -> None:
        try:
            self._book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps

    def close(self) -> None:
        try:
            self._sheet.row_data_fh.close()  # XlsxWriter has no way to give up a workbook
        finally:
            self._scratch.cleanup()


def _is_excel_date(value: object) -> bool:
    """Excel knows no time zones, no microseconds and no early years."""
    exact = not isinstance(value, dt.datetime) or not (value.tzinfo or value.microsecond)
    return exact and isinstance(value, dt.date) and value.year > 1900

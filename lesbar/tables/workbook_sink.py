"""Write an Excel workbook, row by row."""

import math
import tempfile
from typing import IO

import pyarrow as pa
import xlsxwriter

from lesbar.errors import LesbarError
from lesbar.tables.cells import as_text


class WorkbookSink:
    def __init__(self, stream: IO[bytes], schema: pa.Schema) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        self._book = xlsxwriter.Workbook(stream, {"constant_memory": True, "tmpdir": self._scratch.name})
        self._sheet = self._book.add_worksheet()
        self._row = 0
        self._write_row(schema.names)

    def write(self, table: pa.Table) -> None:
        for row in zip(*(column.to_pylist() for column in table.columns), strict=True):
            self._write_row(row)

    def _write_row(self, row) -> None:  # type: ignore[no-untyped-def]
        for column, value in enumerate(row):
            if type(value) in (int, float) and math.isfinite(value):
                status = self._sheet.write_number(self._row, column, value)
            else:
                status = (text := as_text(value)) and self._sheet.write_string(self._row, column, text)
            if status:
                raise LesbarError(f"Row {self._row} does not fit into a workbook. Write .parquet or .csv instead.")
        self._row += 1

    def finish(self) -> None:
        self._book.close()

    def close(self) -> None:
        self._scratch.cleanup()

"""Write CSV, TSV and JSON Lines. Nearly all cells are floats, and orjson spells these exactly and fastest."""

import re
from typing import IO

import numpy as np
import orjson
import pyarrow as pa

from lesbar.tables import formulas
from lesbar.tables.arrays import floats
from lesbar.tables.cells import JSON_MARK, as_json, as_text

_STEP_CELLS = 200_000  # bounds the text that is in memory at once


class _TextSink:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def write(self, table: pa.Table) -> None:
        """Spells the float columns at the end of the table as one block, and the others cell by cell."""
        columns = table.columns
        block: list[np.ndarray] = []
        while columns and columns[-1].type == pa.float64() and len(columns) > 1:
            block.insert(0, floats(columns.pop()))
        values = np.array(block).reshape(len(block), len(table)).T
        if np.isinf(values).any():  # orjson would spell it as undefined
            columns, values = table.columns, values[:, :0]
        cells = [self._cells(field, column.to_pylist()) for field, column in zip(table.schema, columns, strict=False)]
        rows = list(zip(*cells, strict=True))
        step = _STEP_CELLS // table.num_columns + 1
        for start in range(0, len(rows), step):
            part = np.ascontiguousarray(values[start : start + step])
            numbers = orjson.dumps(part, option=orjson.OPT_SERIALIZE_NUMPY) if part.size else None
            self._stream.write(self._lines(rows[start : start + step], numbers))

    def _cells(self, field: pa.Field, values: list[object]) -> list[bytes]:
        raise NotImplementedError

    def _lines(self, rows: list[tuple[bytes, ...]], numbers: bytes | None) -> bytes:
        """`numbers` is the rest of each row, as `[[1.5,null],[2.0,3.0]]`."""
        raise NotImplementedError

    def finish(self) -> None:
        self._stream.flush()

    def close(self) -> None:
        pass


class DelimitedSink(_TextSink):
    def __init__(self, stream: IO[bytes], schema: pa.Schema, separator: str, guard: formulas.Guard | None) -> None:
        super().__init__(stream)
        self._guard = guard
        self._separator = separator.encode()
        self._needs_quotes = re.compile(f'[{separator}"\r\n]|^\\s*$' if len(schema) == 1 else f'[{separator}"\r\n]')
        stream.write(self._separator.join(map(self._cell, schema.names)) + b"\n")

    def _cell(self, value: object) -> bytes:
        text = self._guard(value) if self._guard and isinstance(value, str) else as_text(value)
        return ('"' + text.replace('"', '""') + '"' if self._needs_quotes.search(text) else text).encode()

    def _cells(self, field: pa.Field, values: list[object]) -> list[bytes]:
        return list(map(self._cell, values))

    def _lines(self, rows: list[tuple[bytes, ...]], numbers: bytes | None) -> bytes:
        if numbers:
            ends = (
                numbers[2:-2].translate(bytes.maketrans(b",", self._separator), b"nul]").split(self._separator + b"[")
            )
            rows = [(*row, end) for row, end in zip(rows, ends, strict=True)]
        return b"\n".join(map(self._separator.join, rows)) + b"\n"


class JsonLinesSink(_TextSink):
    def __init__(self, stream: IO[bytes], schema: pa.Schema) -> None:
        super().__init__(stream)
        keys = (as_json(name).replace("%", "%%") + ":%b" for name in schema.names)
        self._template = ("{" + ",".join(keys) + "}\n").encode()

    def _cells(self, field: pa.Field, values: list[object]) -> list[bytes]:
        spell = as_text if field.metadata == JSON_MARK else as_json
        return [b"null" if value is None or value != value else spell(value).encode() for value in values]

    def _lines(self, rows: list[tuple[bytes, ...]], numbers: bytes | None) -> bytes:
        if numbers:
            rows = [(*row, *end.split(b",")) for row, end in zip(rows, numbers[2:-2].split(b"],["), strict=True)]
        return b"".join(self._template % row for row in rows)

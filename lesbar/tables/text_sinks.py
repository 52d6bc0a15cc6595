"""Write CSV, TSV and JSON Lines. Nearly all cells are floats, and orjson spells these exactly and fastest."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import IO

import numpy as np
import orjson
import pyarrow as pa

from lesbar.tables import formulas
from lesbar.tables.arrays import floats
from lesbar.tables.cells import JSON_MARK, as_json, as_text

_STEP_CELLS = 50_000  # keeps the text that is in memory at once within the processor's cache


class TextSink:
    """Spells each run of float columns as one block, and the other columns cell by cell."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def write(self, table: pa.Table) -> None:
        runs = list(self._runs(table))
        step = _STEP_CELLS // max(table.num_columns, 1) + 1
        for start in range(0, len(table), step):
            pieces = []
            for names, run in runs:
                part = run[start : start + step]
                if isinstance(part, np.ndarray):
                    numbers = orjson.dumps(np.ascontiguousarray(part), option=orjson.OPT_SERIALIZE_NUMPY)
                    part = self._numbers(names, numbers[2:-2].split(b"],["))
                pieces.append(part)
            self._stream.write(self._lines(zip(*pieces, strict=True)))

    def _runs(self, table: pa.Table) -> Iterator[tuple[list[str], np.ndarray | list[bytes]]]:
        columns = zip(table.schema, table.columns, strict=True)
        for is_float, group in groupby(columns, lambda pair: pair[0].type == pa.float64() and table.num_columns > 1):
            run = list(group)
            block = np.array([floats(column) for _, column in run]).T if is_float else None
            if block is not None and not np.isinf(block).any():  # orjson would spell infinity as undefined
                yield [field.name for field, _ in run], block
            else:
                yield from (([field.name], self._cells(field, column.to_pylist())) for field, column in run)

    def _cells(self, field: pa.Field, values: list[object]) -> list[bytes]:
        raise NotImplementedError

    def _numbers(self, names: list[str], rows: list[bytes]) -> list[bytes]:
        """Each of the rows is like `1.5,null,2.0`."""
        raise NotImplementedError

    def _lines(self, rows: Iterable[Sequence[bytes]]) -> bytes:
        raise NotImplementedError

    def finish(self) -> None:
        self._stream.flush()

    def close(self) -> None:
        pass


class DelimitedSink(TextSink):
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

    def _numbers(self, names: list[str], rows: list[bytes]) -> list[bytes]:
        separators = bytes.maketrans(b",", self._separator)
        return [row.translate(separators, b"nul") for row in rows]

    def _lines(self, rows: Iterable[Sequence[bytes]]) -> bytes:
        return b"\n".join(map(self._separator.join, rows)) + b"\n"


class JsonLinesSink(TextSink):
    def __init__(self, stream: IO[bytes], schema: pa.Schema) -> None:
        super().__init__(stream)
        self._pairs = {name: (as_json(name).replace("%", "%%") + ":%b").encode() for name in schema.names}

    def _cells(self, field: pa.Field, values: list[object]) -> list[bytes]:
        spell, pair = as_text if field.metadata == JSON_MARK else as_json, self._pairs[field.name]
        return [pair % (b"null" if value is None or value != value else spell(value).encode()) for value in values]

    def _numbers(self, names: list[str], rows: list[bytes]) -> list[bytes]:
        pairs = b",".join(map(self._pairs.__getitem__, names))
        return [pairs % tuple(row.split(b",")) for row in rows]

    def _lines(self, rows: Iterable[Sequence[bytes]]) -> bytes:
        return b"".join(b"{%b}\n" % b",".join(row) for row in rows)

"""Read and write Parquet, with the recipe of a matrix in its metadata."""

import base64
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from xxhash import xxh32_intdigest

from lesbar.errors import LesbarError
from lesbar.files import opening
from lesbar.tables import source
from lesbar.tables.arrays import without_views
from lesbar.tables.header import column_names
from lesbar.tables.recipe import Recipe

FORMAT_VERSION = 2
_KEY, _DIGESTS = b"lesbar", b"lesbar-texts"
_MOST_DIGESTS = 2_000_000  # every program that opens the file reads them
_PROBE_ROWS = 32

# The footer stays in memory and grows with columns times row groups, so a group is long however wide it is.
_FIRST_GROUP_ROWS, _GROUP_ROWS = 1500, 16_000
_GROUP_TEXT_BYTES = 64 << 20


def read_parquet(path: Path) -> source.Source:
    with _opened(path) as file:
        stored, rows = file.schema_arrow, file.metadata.num_rows
        size = sum(file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups))
    if max(size, rows * len(stored)) > opening.unpacked_limit(path):
        raise opening.too_packed(path, "all rows")
    metadata = dict(stored.metadata or {})
    digests = np.empty(0, "<u4")
    with suppress(ValueError):
        digests = np.frombuffer(base64.b64decode(metadata.pop(_DIGESTS, b"")), "<u4")
    recipe = _parse_recipe(metadata.pop(_KEY), path) if _KEY in metadata else None
    names = column_names(stored.names, str(path))
    schema = pa.schema(map(pa.Field.with_name, map(without_views, stored), names), metadata or None)

    step = min(source.BATCH_ROWS, _check_texts(path, stored))

    def batches(wanted: list[str] = names) -> Iterator[pa.Table]:
        found = 0
        # A column that was renamed cannot be asked for by its name.
        columns = wanted if names == stored.names and wanted != names else None
        with _opened(path) as file:
            for batch in file.iter_batches(step, columns=columns, use_threads=len(wanted) > 100):
                found += len(batch)
                read = pa.schema(map(schema.field, columns)) if columns else schema
                table = pa.Table.from_arrays(batch.columns, schema=read)
                yield table if wanted == names else table.select(wanted)
        if found != rows:
            raise opening.damaged(path, "a Parquet", f"it has {found:,} of {rows:,} rows")

    return source.Source(schema, rows, batches, (path,), recipe, read_columns=batches, digests=digests)


def text_digests(texts: pa.ChunkedArray) -> np.ndarray:
    return np.array([xxh32_intdigest(str(text or "").encode()) for text in texts.to_pylist()], "<u4")


def _check_texts(path: Path, schema: pa.Schema) -> int:
    """Go through all but the numbers, and return how many rows surely fit into a batch.

    The footer cannot tell: it counts a text once, however many rows repeat it.
    """
    varying = [field.name for field in schema if not pa.types.is_primitive(field.type)]
    room, largest, row = opening.unpacked_limit(path), 1, 0
    with _opened(path) as file:
        for batch in file.iter_batches(_PROBE_ROWS, columns=varying, use_threads=False) if varying else ():
            batch.validate(full=True)
            row += len(batch)
            room -= batch.nbytes
            largest = max(largest, batch.nbytes // len(batch))
            if room < 0:
                raise opening.too_packed(path, f"row {row:,}")
    return max(1, source.BATCH_BYTES // largest)


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    with opening.open_file(path) as stream:
        try:
            yield pq.ParquetFile(stream, buffer_size=1 << 16, pre_buffer=False, page_checksum_verification=True)
        except pa.ArrowNotImplementedError as error:
            raise LesbarError(
                f"{path} has a column that Arrow cannot read ({error}). Cast it, as for Polars' Int128 to String."
            ) from error
        except (pa.ArrowException, OSError, UnicodeError) as error:
            raise opening.damaged(path, "a Parquet", error) from error


def _parse_recipe(stored: bytes, path: Path) -> Recipe:
    try:
        content = json.loads(stored)
        version = content["format"]
        if version <= FORMAT_VERSION:
            return Recipe.from_dict(content["recipe"])
    except (ValueError, TypeError, KeyError) as error:
        raise LesbarError(f"{path}: the record of what made this matrix is damaged. Featurize it again.") from error
    raise LesbarError(
        f"{path} is a matrix of format {version}, and this lesbar reads formats up to {FORMAT_VERSION}. Upgrade lesbar."
    )


class ParquetSink:
    def __init__(self, stream: IO[bytes], schema: pa.Schema, recipe: Recipe | None, measured: bool) -> None:
        """With `measured`, all features belong to the texts beside them, and the footer gets a digest of each."""
        self._text_column = recipe.text_column if recipe and measured and recipe.text_column in schema.names else None
        self._digests = bytearray()
        if recipe:
            record = json.dumps({"format": FORMAT_VERSION, "recipe": recipe.to_dict()})
            schema = schema.with_metadata({**(schema.metadata or {}), _KEY: record})
        self._others = [index for index, field in enumerate(schema) if field.type != pa.float64()]
        others = [schema.field(index).name for index in self._others]
        self._writer = pq.ParquetWriter(
            stream,
            schema,
            use_dictionary=others,
            write_statistics=False,
            compression="snappy",
            write_page_checksum=True,
        )
        self._held: list[pa.Table] = []
        self._held_bytes = self._rows = 0

    def write(self, table: pa.Table) -> None:
        self._held.append(table)
        self._held_bytes += table.select(self._others).nbytes
        # The first groups are small, so that a short run is written while the workers still compute.
        enough = min(max(self._rows // 4, _FIRST_GROUP_ROWS), _GROUP_ROWS)
        self._rows += len(table)
        if self._text_column and self._rows <= _MOST_DIGESTS:
            self._digests += text_digests(table[self._text_column]).tobytes()
        if sum(map(len, self._held)) >= enough or self._held_bytes >= _GROUP_TEXT_BYTES:
            self.finish()

    def finish(self) -> None:
        if self._held:
            self._writer.write_table(pa.concat_tables(self._held))
        self._held, self._held_bytes = [], 0

    def close(self) -> None:
        if self._digests and self._rows <= _MOST_DIGESTS:
            # Arrow takes a table's metadata from its schema in the footer, and keeps them when the table is edited.
            schema = self._writer.schema
            schema = schema.with_metadata({**schema.metadata, _DIGESTS: base64.b64encode(self._digests)})
            self._writer.add_key_value_metadata({"ARROW:schema": base64.b64encode(schema.serialize())})
        self._writer.close()

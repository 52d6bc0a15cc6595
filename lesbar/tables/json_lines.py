"""Read JSON Lines: one object a line, whose keys may differ from line to line."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

from lesbar.errors import LesbarError
from lesbar.tables import cells, source
from lesbar.tables.decoding import check_gzip, lines


def read_json_lines(path: Path) -> source.Source:
    check_gzip(path)
    kinds: dict[str, set[type]] = defaultdict(set)
    count = 0
    for record, _ in _records(path):
        count += 1
        for key, value in record.items():
            kinds[key].add(cells.kind_of(value))
    if not kinds:
        raise LesbarError(f'{path} is empty. It needs one object a line, such as {{"text": "Ein Satz."}}.')
    schema = pa.schema(cells.field_for(key, found) for key, found in kinds.items())

    def batches() -> Iterator[pa.Table]:
        for batch in source.batched(_records(path), lambda item: item[1]):
            columns = [cells.column_for(field, [record.get(field.name) for record, _ in batch]) for field in schema]
            yield pa.Table.from_arrays(columns, schema=schema)

    return source.Source(schema, count, batches, (path,))


def _records(path: Path) -> Iterator[tuple[dict[str, Any], int]]:
    """Each object, with the length of its line."""
    advice = 'JSON Lines has one whole object on each line, such as {"text": "Ein Satz."}.'
    for number, line in enumerate(lines(path), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            if "\\ud" in line or "\\uD" in line:
                cells.as_json(record).encode()
        except UnicodeEncodeError as error:
            raise LesbarError(
                f"{path}, line {number:,}: {error.object[error.start]!a} is half of a character. Remove it."
            ) from error
        except (ValueError, RecursionError) as error:
            cause = f"{error.msg}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
            raise LesbarError(f"{path}, line {number:,}: truncated or not JSON ({cause}). {advice}") from error
        if not isinstance(record, dict):
            raise LesbarError(f"{path}, line {number:,}: not an object. {advice}")
        yield record, len(line)

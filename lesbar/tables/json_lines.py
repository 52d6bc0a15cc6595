"""Read JSON Lines: one object a line, whose keys may differ from line to line."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from lesbar.errors import LesbarError
from lesbar.files import opening
from lesbar.files.decoding import TextFile
from lesbar.tables import cells, source
from lesbar.tables.columns import plain

_ADVICE = 'JSON Lines has one whole object on each line, such as {"text": "Ein Satz."}.'
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def read_json_lines(file: TextFile, text_column: str | None, skip: bool) -> source.Source:
    kinds: dict[str, set[type]] = defaultdict(set)
    count = 0
    for record, _ in _records(file, skip):
        count += 1
        for key, value in record.items():
            kinds[key].add(cells.kind_of(value))
    kinds.pop(source.PROBLEM, None)
    if not kinds:
        error, cause = (LesbarError, "has no readable line") if count else (source.EmptyError, "is empty")
        raise error(f"{file.name} {cause}. {_ADVICE}")
    # A list in the place of one text is that line's fault, and not the column's.
    text_key = next((key for key in kinds if plain(key) == plain(text_column or "text") and str in kinds[key]), None)
    if text_key and kinds[text_key] & {list, dict}:
        kinds[text_key] = {str}
        count = sum(1 for _ in _records(file, skip, text_key))
    if skip:
        kinds[source.PROBLEM] = {str}
    fields = {key: cells.field_for(key, found) for key, found in kinds.items()}

    def batches(wanted: list[str] | None = None) -> Iterator[pa.Table]:
        schema = pa.schema(fields[name] for name in wanted or fields)
        for batch in source.batched(_records(file, skip, text_key), lambda item: item[1]):
            columns = [cells.column_for(field, [record.get(field.name) for record, _ in batch]) for field in schema]
            yield pa.Table.from_arrays(columns, schema=schema)

    return source.Source(pa.schema(fields.values()), count, batches, (file.path,), read_columns=batches)


def _records(file: TextFile, skip: bool, text_key: str | None = None) -> Iterator[tuple[dict[str, Any], int]]:
    """Each object, with the length of its line."""
    faults = opening.Faults(file.name, skip)
    for number, line in enumerate(file.lines(faults), 1):
        if not line.strip():
            continue
        try:
            record = _parse(line)
        except (ValueError, RecursionError) as error:
            place = f" at column {error.colno}" if isinstance(error, json.JSONDecodeError) else f" ({error})"
            faults.add(number, f"truncated or not JSON{place}", _ADVICE)
            record = {}
        if not isinstance(record, dict):
            faults.add(number, "not an object", _ADVICE)
            record = {}
        if isinstance(record.get(text_key), list | dict):
            faults.add(number, f"'{text_key}' is a list or an object", "Make it a string.")
        record[source.PROBLEM] = faults.take(number, number)
        yield record, len(line)


def _parse(line: str) -> Any:
    """Half of an emoji, left where a crawler cut a text, becomes U+FFFD: UTF-8 cannot hold it."""
    record = json.loads(line)
    if "\\ud" in line or "\\uD" in line:
        mended, halves = _HALF_CHARACTER.subn("\ufffd", cells.as_json(record))
        return json.loads(mended) if halves else record
    return record

"""Typed cells, as workbooks and JSON have them, to Arrow columns and back to text."""

import datetime as dt
import json
from collections.abc import Iterable, Sequence
from typing import Any

import pyarrow as pa

# Marks a column of JSON text, so that JSON Lines output holds the values themselves again.
JSON_MARK = {b"lesbar": b"json"}

_TYPES = {
    frozenset({bool}): pa.bool_(),
    frozenset({int}): pa.int64(),
    frozenset({float}): pa.float64(),
    frozenset({int, float}): pa.float64(),
    frozenset({dt.date}): pa.date32(),
    frozenset({dt.datetime}): pa.timestamp("us"),
    frozenset({dt.date, dt.datetime}): pa.timestamp("us"),
    frozenset({dt.time}): pa.time64("us"),
}


class _LongInt:
    """The kind of an integer that a float would round."""


class _HugeInt:
    """The kind of an integer beyond int64."""


def kind_of(value: object) -> type:
    if type(value) is int and abs(value) > 2**53:
        return _LongInt if abs(value) < 2**63 else _HugeInt
    return type(value)


def field_for(name: str, kinds: Iterable[type]) -> pa.Field:
    """The field that holds values of these kinds without loss: text, if nothing else does."""
    found = frozenset(kinds) - {type(None)}
    if found & {list, dict}:
        return pa.field(name, pa.string(), metadata=JSON_MARK)
    if found - {int} == {_LongInt}:
        return pa.field(name, pa.int64())
    return pa.field(name, _TYPES.get(found, pa.string()))


def column_for(field: pa.Field, values: Sequence[Any]) -> pa.Array:
    if field.type == pa.string():
        spell = as_json if field.metadata == JSON_MARK else as_text
        values = [None if value is None else spell(value) for value in values]
    elif pa.types.is_timestamp(field.type):  # a workbook has midnight as a date
        values = [dt.datetime.combine(value, dt.time()) if type(value) is dt.date else value for value in values]
    return pa.array(values, field.type)


def as_json(value: object) -> str:
    """NaN and infinity become null, as JSON has neither."""
    spelt = json.dumps(value, ensure_ascii=False, default=as_text)
    if "NaN" in spelt or "Infinity" in spelt:
        return json.dumps(json.loads(spelt, parse_constant=lambda _: None), ensure_ascii=False)
    return spelt


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, bytes):
        return value.hex()
    return as_json(value) if isinstance(value, list | dict) else str(value)

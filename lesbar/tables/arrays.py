"""Arrow arrays straight from buffers: `pyarrow.array` imports pandas, which doubles the start-up time."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa


def string_array(strings: Sequence[str]) -> pa.Array:
    joined = "".join(strings)
    pieces = strings if joined.isascii() else map(str.encode, strings)
    offsets = np.zeros(len(strings) + 1, np.int32)
    offsets[1:] = np.fromiter(map(len, pieces), np.int64, len(strings)).cumsum()
    return pa.StringArray.from_buffers(len(strings), pa.py_buffer(offsets), pa.py_buffer(joined.encode()))


def number_array(values: np.ndarray) -> pa.Array:
    """Shares the memory of contiguous integers or floats. NaN becomes null, since SQL and Polars hold NaN > 4."""
    defined = values == values
    validity = None if defined.all() else pa.py_buffer(np.packbits(defined, bitorder="little"))
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [validity, buffer])


def floats(column: pa.ChunkedArray) -> np.ndarray:
    """The values of a float64 column, with NaN for null."""
    if column.null_count == len(column):
        return np.full(len(column), np.nan)
    array = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    validity, data = array.buffers()
    values = np.frombuffer(data, float, len(array), 8 * array.offset)
    if not array.null_count:
        return values
    bits = np.frombuffer(validity, np.uint8, offset=array.offset // 8)
    defined = np.unpackbits(bits, count=array.offset % 8 + len(array), bitorder="little")[array.offset % 8 :]
    return np.where(defined, values, np.nan)


def without_views(field: pa.Field) -> pa.Field:
    """Arrow cannot repeat the rows of views, which are what Polars has for strings and bytes."""
    kind = field.type
    if pa.types.is_struct(kind):
        return field.with_type(pa.struct(map(without_views, kind)))
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        return field.with_type((pa.list_ if pa.types.is_list(kind) else pa.large_list)(without_views(kind.value_field)))
    if pa.types.is_string_view(kind) or pa.types.is_binary_view(kind):
        return field.with_type(pa.large_string() if pa.types.is_string_view(kind) else pa.large_binary())
    return field


def holds_text(kind: pa.DataType) -> bool:
    if pa.types.is_dictionary(kind):
        return holds_text(kind.value_type)
    return kind in (pa.string(), pa.large_string(), pa.string_view(), pa.null())

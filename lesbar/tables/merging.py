"""Give all parts of a folder the same columns and types, so that any program reads them as one table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from lesbar.errors import LesbarError
from lesbar.files.locations import each
from lesbar.tables import cells
from lesbar.tables.parquet import read_parquet
from lesbar.tables.parts import MARK, footer_of
from lesbar.tables.recipe import Recipe
from lesbar.tables.writing import open_writer


def make_alike(parts: Sequence[Path]) -> None:
    """Rewrite the parts that lack a column or hold it in a narrower type. Two tasks may do this at the same time."""
    layouts: dict[bytes, list[Path]] = defaultdict(list)
    for part, layout in zip(parts, each(_layout_of, parts), strict=True):
        layouts[layout].append(part)
    if len(layouts) < 2:
        return
    schemas = [(read_parquet(alike[0]), alike) for alike in layouts.values()]
    variants: dict[str, list[tuple[pa.Field, list[Path]]]] = defaultdict(list)
    for opened, alike in schemas:
        for field in opened.schema:
            variants[field.name].append((field, alike))
    names = _names_in_order(opened.schema.names for opened, _ in schemas)
    common = pa.schema(_common_field(variants[name]) for name in names)
    recipe = next((opened.recipe for opened, _ in schemas if opened.recipe), None)
    for opened, alike in schemas:
        for part in alike if _spelt(opened.schema) != _spelt(common) else ():
            _rewrite(part, common, recipe)


def _layout_of(part: Path) -> bytes:
    if (footer := footer_of(part)) is None:
        raise LesbarError(f"Cannot read {part}. Run the command again.")
    return _spelt(footer)


def _spelt(schema: pa.Schema) -> bytes:
    return schema.remove_metadata().serialize().to_pybytes()


def _names_in_order(lists: Iterable[list[str]]) -> list[str]:
    """A further name goes before the one that follows it in its own list, so the new columns stay last."""
    merged: list[str] = []
    for names in lists:
        place = len(merged)
        for name in reversed(names):
            if name in merged:
                place = merged.index(name)
            else:
                merged.insert(place, name)
    return merged


def _common_field(variants: list[tuple[pa.Field, list[Path]]]) -> pa.Field:
    """The type that holds every part's values without loss: text, if nothing else does."""
    first = variants[0][0].with_nullable(True)
    if all(field.with_nullable(True).equals(first, check_metadata=True) for field, _ in variants):
        return first
    # A column without any value says nothing of its type.
    filled = [v for v in variants if any(c.null_count < len(c) for c in _values(*v))] or variants[:1]
    if any(field.metadata == cells.JSON_MARK for field, _ in filled):
        return pa.field(first.name, pa.string(), metadata=cells.JSON_MARK)
    try:
        (common,) = pa.unify_schemas([pa.schema([field]) for field, _ in filled], promote_options="permissive")
        for variant in filled:
            for column in _values(*variant):
                column.cast(common.type)  # refuses an integer that a float would round
    except pa.ArrowException:
        return pa.field(first.name, pa.string())
    return common.with_nullable(True)


def _values(field: pa.Field, parts: list[Path]) -> Iterator[pa.ChunkedArray]:
    for opened in map(read_parquet, parts):
        yield from (table[0] for table in opened.read_columns([field.name]))  # type: ignore[misc]


def _rewrite(part: Path, common: pa.Schema, recipe: Recipe | None) -> None:
    opened = read_parquet(part)
    marked = common.with_metadata({MARK: opened.schema.metadata[MARK]})
    with open_writer(part, opened.recipe or recipe) as writer:
        writer.write(marked.empty_table())
        for table in opened.batches():
            writer.write(pa.Table.from_arrays([_column(table, field) for field in common], schema=marked))


def _column(table: pa.Table, field: pa.Field) -> pa.ChunkedArray | pa.Array:
    place = table.schema.get_field_index(field.name)
    if place < 0 or table[place].null_count == len(table):
        return pa.nulls(len(table), field.type)
    if field.type == pa.string() and not table.field(place).equals(field, check_metadata=True):
        return cells.column_for(field, table[place].to_pylist())
    return table[place].cast(field.type)

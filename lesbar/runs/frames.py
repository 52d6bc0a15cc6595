"""Run a task on texts in memory, and give the result as the kind of frame that came in."""

import re
import sys
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from lesbar.annotation.given import AnnotatedText, read_doc
from lesbar.engine.options import Options
from lesbar.errors import LesbarError, log
from lesbar.lazy import cached_property
from lesbar.runs.rows import ERROR_NOTE, POSITION, Input, Output, Task, report_skipped, with_progress
from lesbar.tables.arrays import number_array, string_array, without_views
from lesbar.tables.cells import as_text
from lesbar.tables.columns import frame_text_column
from lesbar.tables.reading import Corpus
from lesbar.tables.recipe import Recipe
from lesbar.tables.source import BATCH_ROWS, Source

if TYPE_CHECKING:
    import pandas as pd

_SURROGATE = re.compile("[\ud800-\udfff]")
_RECIPE, _ARROW_RECIPE = "lesbar", b"lesbar:recipe"  # in pandas' `attrs`, and in a schema's metadata


def run_on_frame(task: Task, texts: Any, options: Options, numeric: Collection[str] = ()) -> Any:
    """`numeric` names the input columns that the task may read as numbers."""
    table = _as_arrow(texts)
    given = _PandasInput.of(texts, options.text_column, numeric) if table is None else _arrow_input(table, options)
    recipe, stream = task.start(given, options)
    outputs = list(with_progress(stream, given.rows, "text", lambda output: output.done))
    report_skipped(sum(output.skipped for output in outputs))
    if isinstance(given, _PandasInput):
        frame = given.joined(outputs, options.per_sentence)
        # As one string, because pandas copies `attrs` deeply in every operation.
        frame.attrs = {_RECIPE: recipe.to_json()} if recipe else {}
        return frame
    result = pa.concat_tables([output.table() for output in outputs])
    return _like(texts, result.replace_schema_metadata({_ARROW_RECIPE: recipe.to_json()} if recipe else None))


def as_pandas(matrix: Any) -> "pd.DataFrame":
    """A frame of any kind, with the recipe that it carries."""
    import pandas as pd

    if isinstance(matrix, pd.DataFrame):
        return matrix
    if (table := _as_arrow(matrix)) is None:
        raise LesbarError(f"Expected a matrix from `featurize`, as a frame or a file, not {type(matrix).__name__}.")
    frame = table.to_pandas(ignore_metadata=True)
    frame.attrs = {_RECIPE: recipe.to_json()} if (recipe := _recipe_of(table)) else {}
    return frame


def _recipe_of(table: pa.Table) -> Recipe | None:
    stored = (table.schema.metadata or {}).get(_ARROW_RECIPE)
    return Recipe.from_json(stored.decode()) if stored else None


def _is_dataset(given: Any) -> bool:
    return isinstance(given, getattr(sys.modules.get("datasets"), "Dataset", ()))


def _as_arrow(given: Any) -> pa.Table | None:
    """None for pandas, and for all that is no frame."""
    if _is_dataset(given):
        return given.with_format("arrow")[:]
    if isinstance(given, str | list | tuple) or type(given).__module__.startswith("pandas"):
        return None
    import narwhals

    frame = narwhals.from_native(given, pass_through=True)
    if isinstance(frame, narwhals.LazyFrame):
        raise LesbarError("A lazy frame has no rows yet. Collect it, or give its files to a function on files.")
    if not isinstance(frame, narwhals.DataFrame) or frame.implementation.is_pandas():
        return None
    return frame.with_columns(narwhals.col(name).cast(narwhals.String) for name in _widest_integers(frame)).to_arrow()


def _widest_integers(frame: Any) -> dict[str, Any]:
    """Arrow has no integers of 128 bits, so they travel as text."""
    return {name: kind for name, kind in frame.schema.items() if str(kind) in ("Int128", "UInt128")}


def _like(given: Any, table: pa.Table) -> Any:
    if _is_dataset(given):
        datasets = sys.modules["datasets"]
        features = datasets.Features.from_arrow_schema(table.schema)
        features.update({name: kind for name, kind in given.features.items() if name in features})
        return datasets.Dataset(table, info=datasets.DatasetInfo(features=features), split=given.split)
    import narwhals

    frame = narwhals.from_arrow(table, backend=narwhals.get_native_namespace(given))
    wide = _widest_integers(narwhals.from_native(given)).items()
    return frame.with_columns(narwhals.col(name).cast(kind) for name, kind in wide if name in frame.columns).to_native()


def _arrow_input(table: pa.Table, options: Options) -> Input:
    recipe = _recipe_of(table)
    table = table.cast(pa.schema(map(without_views, table.schema)))
    source = Source(table.schema, len(table), lambda: _slices(table), (), recipe)
    return Corpus(source, "The frame", None if options.text_column is None else str(options.text_column))


def _slices(table: pa.Table) -> Iterator[pa.Table]:
    return (table.slice(start, BATCH_ROWS) for start in range(0, len(table) or 1, BATCH_ROWS))


@dataclass(frozen=True)
class _PandasInput:
    """A DataFrame, or texts with an index and no columns. Arrow gets its rows' positions, not its cells."""

    frame: "pd.DataFrame"
    wanted: Hashable | None
    numeric: Collection[str]
    loose_texts: list[Any] | None = None

    @classmethod
    def of(cls, given: Any, wanted: Hashable | None, numeric: Collection[str]) -> "_PandasInput":
        import pandas as pd

        if isinstance(given, pd.DataFrame):
            return cls(given, wanted, numeric)
        if isinstance(given, np.ndarray) and given.shape[1:] == (1,):
            given = given[:, 0]
        if isinstance(given, str) or _is_doc(given):
            given = [given]
        if isinstance(given, bytes | dict) or not isinstance(given, Iterable):
            raise LesbarError(
                f"Expected texts or a DataFrame, not {type(given).__name__}. "
                "For files, there are lesbar.featurize_file and lesbar.score_file."
            )
        items = given.to_pylist() if isinstance(given, pa.Array | pa.ChunkedArray) else list(given)
        index = given.index if isinstance(given, pd.Series) else pd.RangeIndex(len(items))
        return cls(pd.DataFrame(index=index), None, (), items)

    @property
    def rows(self) -> int:
        return len(self.frame)

    @property
    def schema(self) -> pa.Schema:
        return self._table.schema

    @cached_property
    def recipe(self) -> Recipe | None:
        return Recipe.from_json(self.frame.attrs[_RECIPE]) if _RECIPE in self.frame.attrs else None

    @property
    def text_column(self) -> str:
        return str(self._text_label)

    def batches(self) -> Iterator[pa.Table]:
        return _slices(self._table)

    def texts(self, batch: pa.Table) -> list[str]:
        return [self._texts[position] for position in batch[POSITION].to_pylist()]

    @cached_property
    def _text_label(self) -> Hashable:
        if self.loose_texts is not None:
            return "text"
        if self.wanted is None and self.recipe and self.recipe.text_column in self.frame.columns:
            return frame_text_column(self.frame, self.recipe.text_column)
        return frame_text_column(self.frame, self.wanted)

    @cached_property
    def has_docs(self) -> bool:
        return any(isinstance(text, AnnotatedText) for text in self._texts)

    @cached_property
    def _texts(self) -> list[str]:
        items = self.frame[self._text_label].tolist() if self.loose_texts is None else self.loose_texts
        docs = {row: read_doc(item) for row, item in enumerate(items) if not isinstance(item, str) and _is_doc(item)}
        if bare := sum(not parsed for _, parsed in docs.values()):
            log.warning(
                "%d of the Docs lack STTS tags or TIGER labels, so their tokens are kept and parsed again.", bare
            )
        return [docs[row][0] if row in docs else _as_text(item, row) for row, item in enumerate(items)]

    @cached_property
    def _table(self) -> pa.Table:
        columns = dict.fromkeys(map(str, self.frame.columns), pa.nulls(self.rows))
        for name in columns.keys() & set(self.numeric):
            from lesbar.tables.numerals import numbers

            columns[name] = number_array(numbers(self.frame, name))
        if ERROR_NOTE in columns:
            columns[ERROR_NOTE] = string_array(
                [note if isinstance(note, str) else "" for note in self.frame[ERROR_NOTE]]
            )
        return pa.Table.from_arrays([*columns.values(), number_array(np.arange(self.rows))], [*columns, POSITION])

    def joined(self, outputs: list[Output], per_sentence: bool) -> "pd.DataFrame":
        import pandas as pd

        inputs, first = pa.concat_tables([output.inputs for output in outputs]), outputs[0]
        if first.values is None:
            return self._listing(inputs)
        added = pd.DataFrame(np.concatenate([o.values for o in outputs]), columns=first.names, copy=False)
        for name in first.remarks:
            added.insert(added.shape[1], name, [remark for output in outputs for remark in output.remarks[name]])
        order = {name: place for place, name in enumerate(inputs.column_names)}
        copied = [(order[str(label)], at) for at, label in enumerate(self.frame.columns) if str(label) in order]
        own = self.frame.iloc[:, [at for _, at in sorted(copied)]] if copied else self.frame[[]]
        if per_sentence:
            own = own.iloc[inputs[POSITION].to_numpy()].copy()
            for name in order:
                if name == self.text_column or name not in self.schema.names:
                    own[self._text_label if name == self.text_column else name] = inputs[name].to_numpy()
        if own.shape[1]:
            added = pd.concat([own.reset_index(drop=True), added], axis=1)
        return added.set_axis(own.index)

    def _listing(self, listed: pa.Table) -> "pd.DataFrame":
        """The columns before `POSITION` stand for the frame's own."""
        result = listed.to_pandas()
        if POSITION in result:
            labels = {str(label): label for label in self.frame.columns}
            kept = list(result.columns[: result.columns.get_loc(POSITION)])
            own = self.frame[[labels[name] for name in kept]].iloc[result.pop(POSITION)].reset_index(drop=True)
            result = own.join(result.drop(columns=kept))
        return result


def _is_doc(item: Any) -> bool:
    tokens = sys.modules.get("spacy.tokens")
    return tokens is not None and isinstance(item, tokens.Doc | tokens.Span)


def _as_text(item: Any, row: int) -> str:
    import pandas as pd

    if isinstance(item, str):
        return _SURROGATE.sub("\ufffd", item)  # half an emoji, which Arrow cannot hold
    if isinstance(item, bytes) or not pd.api.types.is_scalar(item):
        raise LesbarError(f"Row {row + 1} is a {type(item).__name__}, not a text. Pass strings.")
    return "" if pd.isna(item) else as_text(item)

"""Results, and how they join the rows of the input: in Arrow tables for files, in a DataFrame for Python."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from lesbar.annotation.arrays import Values
from lesbar.engine.extraction import Block
from lesbar.errors import LesbarError
from lesbar.tables.arrays import number_array, string_array
from lesbar.tables.cells import as_text
from lesbar.tables.columns import frame_text_column
from lesbar.tables.reading import Corpus
from lesbar.tables.writing import check_new_names, with_columns

if TYPE_CHECKING:
    import pandas as pd

PLACE_COLUMNS = ("source_row", "char_start", "char_end")


@dataclass(frozen=True)
class Rows:
    """New columns for `count` consecutive rows of the input."""

    count: int
    names: Sequence[str]
    values: Values
    sentences: Block | None = None  # given if there is a row for each sentence
    remarks: dict[str, list[str]] = field(default_factory=dict)  # columns of text, after the numbers


def _places(block: Block) -> dict[str, Values]:
    return dict(zip(PLACE_COLUMNS, (block.first + block.owner, block.start, block.end), strict=True))


def check_names(existing: Iterable[Hashable], added: Iterable[str], per_sentence: bool) -> None:
    check_new_names(existing, [*added, *(PLACE_COLUMNS if per_sentence else ())])


def joined_tables(corpus: Corpus, compute: Callable[[Iterable[str]], Iterator[Rows]]) -> Iterator[pa.Table]:
    waiting = pa.Table.from_batches([], corpus.schema)

    def texts() -> Iterator[str]:
        nonlocal waiting
        for batch in corpus.batches():
            waiting = pa.concat_tables([waiting, batch])
            yield from corpus.texts(batch)

    for rows in compute(texts()):
        table, waiting = waiting.slice(0, rows.count), waiting.slice(rows.count)
        if rows.sentences:
            # A copy of the whole text for each of its sentences would grow with the square of its length.
            position = table.column_names.index(corpus.text_column)
            others = table.set_column(position, corpus.text_column, pa.nulls(len(table)))
            table = others.take(number_array(rows.sentences.owner))
            table = table.set_column(position, corpus.text_column, string_array(rows.sentences.row_texts()))
            for name, column in _places(rows.sentences).items():
                table = table.append_column(name, number_array(column))
        yield extended(table, rows)


def extended(table: pa.Table, rows: Rows) -> pa.Table:
    table = with_columns(table, rows.names, rows.values)
    for name, remarks in rows.remarks.items():
        table = table.append_column(name, string_array(remarks))
    return table


@dataclass(frozen=True)
class Texts:
    """What a Python caller passed: a DataFrame, a Series, one string or any iterable of strings."""

    strings: list[str]
    index: "pd.Index"
    frame: "pd.DataFrame | None" = None
    column: Hashable = "text"

    @classmethod
    def of(cls, given: Any, text_column: Hashable | None = None) -> "Texts":
        import pandas as pd

        if isinstance(given, pd.DataFrame):
            column = frame_text_column(given, text_column)
            return cls(cls.of(given[column]).strings, given.index, given, column)
        if isinstance(given, np.ndarray) and given.shape[1:] == (1,):
            given = given[:, 0]
        if isinstance(given, bytes | dict) or not isinstance(given, Iterable):
            raise LesbarError(
                f"Expected texts or a DataFrame, not {type(given).__name__}. "
                "For files, there are lesbar.featurize_file and lesbar.score_file."
            )
        strings = [given] if isinstance(given, str) else list(given)
        for row, item in enumerate(strings):
            if isinstance(item, bytes) or not pd.api.types.is_scalar(item):
                raise LesbarError(f"Row {row + 1} is a {type(item).__name__}, not a text. Pass strings.")
            if not isinstance(item, str):
                strings[row] = "" if pd.isna(item) else as_text(item)
        return cls(strings, given.index if isinstance(given, pd.Series) else pd.RangeIndex(len(strings)))

    @property
    def columns(self) -> Iterable[Hashable]:
        return () if self.frame is None else self.frame.columns

    def joined(self, results: Iterable[Rows]) -> "pd.DataFrame":
        import pandas as pd

        parts = list(results)
        added = pd.DataFrame(np.concatenate([rows.values for rows in parts]), columns=parts[0].names, copy=False)
        for name in parts[0].remarks:
            added.insert(added.shape[1], name, [remark for rows in parts for remark in rows.remarks[name]])
        if self.frame is None and not parts[0].sentences:
            return added.set_axis(self.index)
        inputs = pd.DataFrame(index=self.index) if self.frame is None else self.frame
        if blocks := [rows.sentences for rows in parts if rows.sentences]:
            places = {name: np.concatenate([_places(block)[name] for block in blocks]) for name in PLACE_COLUMNS}
            inputs = inputs.iloc[places["source_row"]].copy()
            inputs[self.column] = [text for block in blocks for text in block.row_texts()]
            inputs = inputs.assign(**places)
        return pd.concat([inputs.reset_index(drop=True), added], axis=1).set_axis(inputs.index)

"""Send the texts of an input to the engine, and join the results to its rows."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, Protocol

import numpy as np
import pyarrow as pa

from lesbar.annotation import pipeline
from lesbar.annotation.arrays import Indices, Labels, Values
from lesbar.annotation.given import AnnotatedText
from lesbar.annotation.tokens import Tokens
from lesbar.engine.batch import Visit
from lesbar.engine.extraction import Batch, extract
from lesbar.engine.options import Options
from lesbar.engine.plan import Plan
from lesbar.errors import LesbarError, counted, listed, log
from lesbar.tables.arrays import number_array, string_array
from lesbar.tables.columns import find_column
from lesbar.tables.conllu import ANNOTATION
from lesbar.tables.recipe import Recipe
from lesbar.tables.source import PROBLEM
from lesbar.tables.writing import with_columns

PLACE_COLUMNS = SOURCE_ROW, _, _ = ("source_row", "char_start", "char_end")
ERROR_NOTE = "error_note"
POSITION = "lesbar:position"  # stands in for the columns of a pandas frame, which need not fit into Arrow
_MOST_REPEATED_BYTES = 16 << 20


class Input(Protocol):
    """A `Corpus`, or texts in memory."""

    @property
    def schema(self) -> pa.Schema: ...
    @property
    def rows(self) -> int: ...
    @property
    def recipe(self) -> Recipe | None: ...
    @property
    def text_column(self) -> str: ...
    def batches(self) -> Iterator[pa.Table]: ...
    def texts(self, batch: pa.Table) -> list[str]: ...


@dataclass(frozen=True)
class Rows:
    """The new columns for a batch of texts."""

    batch: Batch
    per_sentence: bool  # whether there is a row for each of the batch's rows, or for each of its texts
    names: Sequence[str]
    values: Values
    remarks: Mapping[str, list[str]] = field(default_factory=dict)  # columns of text, after the numbers


@dataclass(frozen=True)
class Output:
    """Consecutive rows of the result. The numbers stay one array, which pandas takes as it is."""

    inputs: pa.Table
    names: Sequence[str] = ()
    values: Values | None = None
    remarks: Mapping[str, list[str]] = field(default_factory=dict)
    done: int = 0  # how many input rows end here
    skipped: int = 0  # how many of them have no values, for a reason that --on-error skip went past

    def table(self) -> pa.Table:
        table = self.inputs if self.values is None else with_columns(self.inputs, self.names, self.values)
        for name, remarks in self.remarks.items():
            table = table.append_column(name, string_array(remarks))
        return table


class Task(ABC):
    """What a command does with an input."""

    measures = False  # whether its output is a matrix whose features all belong to its texts

    @abstractmethod
    def start(self, given: Input, options: Options) -> tuple[Recipe | None, Iterator[Output]]:
        """Check the input, and return the recipe and the rows of the output."""

    def fingerprint(self) -> str | None:
        """Changes whenever the same input and options may give another output. With None, no output is reused."""
        return None


@dataclass(frozen=True)
class Listing(Task):
    """A task that lists things found in the texts. It copies only the input columns that `keep` names.

    `function` gives columns of equal length for a token table. Their "source_row" counts that table's texts, in order.
    """

    function: Callable[[Tokens], Any]
    plan: Plan
    finish: Callable[[Any], Mapping[str, Any]] = dict  # makes the columns of the function's result, outside the workers

    def start(self, given: Input, options: Options) -> tuple[None, Iterator[Output]]:
        _ = given.text_column  # fails before anything is written
        batches = extracted(given, replace(self.plan, options=options), self.function)
        parts = (listed_rows(given, table, r.batch, self.finish(r.batch.result), options) for table, r in batches)
        return None, chain.from_iterable(parts)


def listed_rows(
    given: Input, table: pa.Table, batch: Batch, columns: Mapping[str, Any], options: Options
) -> Iterator[Output]:
    """These columns, after the input columns that `keep` names."""
    owner = np.asarray(columns[SOURCE_ROW], int)
    arrays = map(_listed_array, {**columns, SOURCE_ROW: owner + batch.first}.values())
    listing = pa.Table.from_arrays(list(arrays), list(columns))
    kept = table.select(copied_columns(given, options, columns) if options.keep else [])
    for piece in _pieces(kept, owner, 0, len(owner)) if kept.num_columns else [_ALL]:
        part = listing[piece]
        for place, name in enumerate(kept.column_names):
            part = part.add_column(place, name, kept[name].take(number_array(owner[piece])))
        counts = (len(table), len(problems_of(table, batch))) if not piece.start else (0, 0)
        yield Output(part, done=counts[0], skipped=counts[1])


def _listed_array(column: Labels | list[str] | Values) -> pa.Array:
    if isinstance(column, Labels):
        return string_array(column.values).take(number_array(column.codes))
    return string_array(column) if isinstance(column, list) else number_array(column)


def is_annotated(given: Input) -> bool:
    """Whether the texts bring their own tokens."""
    return ANNOTATION in given.schema.names or getattr(given, "has_docs", False)


def _texts(given: Input, table: pa.Table) -> list[str]:
    texts = given.texts(table)
    if given.recipe and given.recipe.annotation == pipeline.GIVEN and not is_annotated(given):
        raise LesbarError(
            "The input was measured on annotation that came with its texts, and parsing them again would discard that. "
            "Give the CoNLL-U file or the Docs in its place."
        )
    if ANNOTATION not in table.column_names:
        return texts
    unreadable = reasons_in(table, PROBLEM)
    annotations = enumerate(zip(texts, table[ANNOTATION].to_pylist(), strict=True))
    return ["" if row in unreadable else AnnotatedText.of(*pair) for row, pair in annotations]


def reasons_in(table: pa.Table, column: str) -> dict[int, str]:
    reasons = table[column].to_pylist() if column in table.column_names else []
    return {row: str(reason) for row, reason in enumerate(reasons) if reason}


def problems_of(table: pa.Table, batch: Batch) -> dict[int, str]:
    """The rows that --on-error skip went past, and why: in this run, or in the one that made the input."""
    earlier = {row: reason for row, reason in reasons_in(table, ERROR_NOTE).items() if not batch.texts[row].strip()}
    return earlier | batch.problems | reasons_in(table, PROBLEM)


def copied_columns(given: Input, options: Options, added: Iterable[str]) -> list[str]:
    """The input columns that go into the output. None of them may have the name of an added one."""
    names = [name for name in given.schema.names if name not in (POSITION, PROBLEM, ANNOTATION)]
    if options.keep is not None:
        names = list(dict.fromkeys(find_column(names, str(name)) for name in options.keep))
    if taken := sorted({*added, *(PLACE_COLUMNS if options.per_sentence else ())}.intersection(names)):
        raise LesbarError(
            f"The input already has columns with the names of outputs: {listed(taken, 5)}. "
            "Rename them, or choose the columns to copy with --keep."
        )
    return [*names, POSITION] if POSITION in given.schema.names else names


def with_unit(options: Options, given: Input) -> Options:
    """The rows of a matrix stay what they were, unless the caller says otherwise."""
    return replace(options, unit=given.recipe.unit) if given.recipe and not options.unit else options


def output_recipe(given: Input, copied: Iterable[str], added: Recipe | None, options: Options) -> Recipe | None:
    """The input's features that are copied, then the added ones. A text's features do not describe its sentences."""
    if added and is_annotated(given):
        added = replace(added, annotation=pipeline.GIVEN)
    if not given.recipe or (options.per_sentence and given.recipe.unit == "text"):
        return added
    names = set(copied)
    earlier = replace(given.recipe, columns=tuple(column for column in given.recipe.columns if column.name in names))
    if not earlier.columns:
        return added
    return earlier.extended(added) if added else earlier


def paired(given: Input, work: Callable[[Iterable[str]], Iterator[Rows]]) -> Iterator[tuple[pa.Table, Rows]]:
    """Each result of `work` with the input rows that it is about."""
    waiting = pa.Table.from_batches([], given.schema)

    def texts() -> Iterator[str]:
        nonlocal waiting
        for table in given.batches():
            waiting = pa.concat_tables([waiting, table])
            yield from _texts(given, table)

    for rows in work(texts()):
        table, waiting = waiting.slice(0, len(rows.batch.texts)), waiting.slice(len(rows.batch.texts))
        yield table, rows


def extracted(given: Input, plan: Plan, visit: Visit | None = None) -> Iterator[tuple[pa.Table, Rows]]:
    """The input rows with the plan's columns. Each batch has what `visit` gave for its token table."""
    if (options := with_unit(plan.options, given)) is not plan.options:  # a copy would look for its resources again
        plan = replace(plan, options=options)

    def work(texts: Iterable[str]) -> Iterator[Rows]:
        by_sentence = plan.options.per_sentence
        return (Rows(batch, by_sentence, plan.names, batch.values) for batch in extract(texts, plan, visit))

    return paired(given, work)


def joined(
    pairs: Iterable[tuple[pa.Table, Rows]], given: Input, copied: list[str], options: Options, note: str = ERROR_NOTE
) -> Iterator[Output]:
    """The copied columns beside the new ones. With --on-error skip, the column `note` says why a row has no values."""
    for table, rows in pairs:
        problems = problems_of(table, rows.batch)
        owner = rows.batch.owner if rows.per_sentence else np.arange(len(table))
        values, remarks = rows.values, rows.remarks
        if options.on_error == "skip" or (problems and note in remarks):
            reasons = [problems.get(text, "") for text in owner.tolist()]
            values[np.array(reasons, object) != ""] = np.nan
            remarks = {
                name: [(why if name == note else "") if why else cell for why, cell in zip(reasons, cells, strict=True)]
                for name, cells in {**remarks, note: remarks.get(note, reasons)}.items()
            }
        inputs = table.select(copied)
        for piece, part in _by_sentence(inputs, given, rows.batch, options) if rows.per_sentence else [(_ALL, inputs)]:
            counts = (len(table), len(problems)) if not piece.start else (0, 0)
            yield Output(part, rows.names, values[piece], {name: c[piece] for name, c in remarks.items()}, *counts)


_ALL = slice(None)


def _by_sentence(inputs: pa.Table, given: Input, batch: Batch, options: Options) -> Iterator[tuple[slice, pa.Table]]:
    """The input rows, repeated for their sentences. The text column holds the sentence."""
    names, column = inputs.column_names, given.text_column
    place = names.index(column) if column in names else len(names) if options.keep is None else None
    others = inputs.select([name for name in names if name != column])
    sentences, places = batch.row_texts(), (batch.first + batch.owner, batch.start, batch.end)
    for piece in _pieces(others, batch.owner, 0, len(batch.owner)):
        columns = others.take(number_array(batch.owner[piece])).columns
        fields = list(others.schema)
        if place is not None:
            columns.insert(place, string_array(sentences[piece]))
            fields.insert(place, pa.field(column, pa.string()))
        columns += [number_array(numbers[piece].astype(np.int64)) for numbers in places]
        fields += [pa.field(name, pa.int64()) for name in PLACE_COLUMNS]
        yield piece, pa.Table.from_arrays(columns, schema=pa.schema(fields, inputs.schema.metadata))


def _pieces(inputs: pa.Table, owner: Indices, start: int, end: int) -> Iterator[slice]:
    """Halve the rows until the repeated cells are small, as a long cell beside a long text would fill the memory."""
    if end - start > 1:
        repeats = np.bincount(owner[start:end] - owner[start])
        if inputs.slice(owner[start], len(repeats)).nbytes * int(repeats.max()) > _MOST_REPEATED_BYTES:
            yield from _pieces(inputs, owner, start, (start + end) // 2)
            yield from _pieces(inputs, owner, (start + end) // 2, end)
            return
    yield slice(start, end)


def report_skipped(count: int) -> None:
    if count:
        log.warning("Skipped %s no values.", counted(count, "row, which has", "rows, which have"))


def with_progress(items: Iterable[Any], total: int, unit: str, size: Callable[[Any], int]) -> Iterator[Any]:
    """Shows a bar on a terminal, once a run has lasted a second."""
    if total < 2 or not (sys.stderr and not sys.stderr.closed and sys.stderr.isatty()):
        yield from items
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=unit, delay=1, leave=False) as bar:
        for item in items:
            bar.update(size(item))
            yield item

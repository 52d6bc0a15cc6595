"""Run a task from a file to a file."""

from pathlib import Path

from lesbar.engine.options import Options
from lesbar.errors import counted, log
from lesbar.runs.rows import Task, report_skipped, with_progress
from lesbar.tables.folders import Sources, shards
from lesbar.tables.parts import MARK
from lesbar.tables.reading import Corpus
from lesbar.tables.writing import check_output, default_output, open_writer


def open_input(source: Sources, options: Options, documents: slice = slice(None)) -> Corpus:
    column, skip = None if options.text_column is None else str(options.text_column), options.on_error == "skip"
    return Corpus.open(source, column, options.sheet, input_format=options.input_format, skip=skip, documents=documents)


def run_on_files(
    task: Task, source: Sources, out: str | Path | None, kind: str, options: Options, request: str = ""
) -> str | Path:
    """Returns where the output is. `kind` is the middle of its default name, and `request` is as for shards."""
    out = default_output(source, kind) if out is None else out
    if (tables := shards(source, options.input_format)) or options.shard:
        from lesbar.runs.shards import run_on_shards

        run_on_shards(task, source, tables, out, options, request)
        return out
    corpus = open_input(source, options)
    check_output(out, corpus.source.files, rows=corpus.rows)
    rows, skipped = write_output(task, corpus, out, options)
    if str(out) != "-":
        log.info("Wrote %s: %s.", out, counted(rows, "row"))
    report_skipped(skipped)
    return out


def write_output(task: Task, corpus: Corpus, out: str | Path, options: Options, mark: str = "") -> tuple[int, int]:
    """How many rows were written, and how many skipped."""
    recipe, outputs = task.start(corpus, options)
    rows = skipped = 0
    with open_writer(out, recipe, task.measures) as writer:
        for output in with_progress(outputs, 0 if mark else corpus.rows, "text", lambda output: output.done):
            table = output.table()
            writer.write(table.replace_schema_metadata({MARK: mark}) if mark else table)
            rows, skipped = rows + len(table), skipped + output.skipped
    return rows, skipped

"""Run a task from a file to a file, or from a set of shards to a folder of parts."""

import logging
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from lesbar.engine import workers
from lesbar.engine.options import Options
from lesbar.errors import LesbarError
from lesbar.resources.home import digest, stamp
from lesbar.runs.rows import Task, report_skipped, with_progress
from lesbar.tables.columns import listed
from lesbar.tables.folders import Sources, as_paths, shards
from lesbar.tables.formats import format_of, stem
from lesbar.tables.parts import MARK, expect, mark_of, strays
from lesbar.tables.reading import Corpus
from lesbar.tables.writing import check_output, default_output, open_writer

log = logging.getLogger("lesbar")


def open_input(source: Sources, options: Options) -> Corpus:
    column = None if options.text_column is None else str(options.text_column)
    return Corpus.open(source, column, options.sheet, skip=options.on_error == "skip")


def run_on_files(task: Task, source: Sources, out: str | Path | None, kind: str, options: Options) -> str | Path:
    """Returns where the output is. `kind` is the middle of its default name."""
    out = default_output(source, kind) if out is None else out
    if files := shards(source):
        _run_on_shards(task, _part_paths(files, source, Path(out)), Path(out), options)
        return out
    corpus = open_input(source, options)
    check_output(out, corpus.files, rows=corpus.rows)
    rows, skipped = _write(task, corpus, out, options)
    if str(out) != "-":
        log.info("Wrote %s: %s %s.", out, f"{rows:,}", "row" if rows == 1 else "rows")
    report_skipped(skipped)
    return out


def _write(task: Task, corpus: Corpus, out: str | Path, options: Options, mark: str = "") -> tuple[int, int]:
    """How many rows were written, and how many skipped."""
    recipe, outputs = task.start(corpus, options)
    rows = skipped = 0
    with open_writer(out, recipe) as writer:
        for output in with_progress(outputs, 0 if mark else corpus.rows, "text", lambda output: output.done):
            table = output.table()
            writer.write(table.replace_schema_metadata({MARK: mark}) if mark else table)
            rows, skipped = rows + len(table), skipped + output.skipped
    return rows, skipped


def _run_on_shards(task: Task, parts: dict[Path, Path], folder: Path, options: Options) -> None:
    settings = (options.text_column, options.sheet, options.keep, options.on_error, options.unit, options.per_sentence)
    run = digest(task.fingerprint() or os.urandom(16), repr(settings))
    marks = {file: digest(run, stamp([file] if file.exists() else [])) for file in parts}
    todo = [(file, part, marks[file]) for file, part in parts.items() if mark_of(part) != marks[file]]
    expect(folder, {part.name: marks[file] for file, part in parts.items()})

    results = list(with_progress(_write_parts(task, todo, options), len(todo), "file", lambda _: 1))
    failures = sorted(result for result in results if isinstance(result, str))
    written = len(todo) - len(failures)
    if written or not failures:
        log.info("Wrote %d of %d parts to %s; %d were finished.", written, len(parts), folder, len(parts) - len(todo))
    report_skipped(sum(result for result in results if isinstance(result, int)))
    if stale := strays(folder):
        log.warning("%s also holds parts of other inputs, and is not read as a whole: %s.", folder, listed(stale, 3))
    if failures:
        more = [f"and {len(failures) - 10} more"] if len(failures) > 10 else []
        raise LesbarError("\n".join([f"{len(failures)} of {len(parts)} files failed:", *failures[:10], *more]))


def _write_parts(task: Task, todo: Sequence[tuple[Path, Path, str]], options: Options) -> Iterator[int | str]:
    jobs = workers.job_count(options.jobs)
    with ExitStack() as exits:
        if options.scheduler:
            pool = exits.enter_context(workers.cluster(options.scheduler))
        elif 1 < jobs <= len(todo) // 2:
            pool = exits.enter_context(workers.processes(jobs))
        else:  # with few shards, the workers share the batches of each
            yield from (_write_part(task, *shard, options) for shard in todo)
            return
        alone = replace(options, jobs=1, scheduler=None)
        futures = {pool.submit(_write_part, task, *shard, alone): shard[0] for shard in todo}
        for future in as_completed(futures):
            error = future.exception()
            yield f"{futures[future]}: {error}" if error else future.result()


def _write_part(task: Task, file: Path, part: Path, mark: str, options: Options) -> int | str:
    """How many rows were skipped, or why the shard failed: that must not keep the others from finishing."""
    try:
        return _write(task, open_input(file, options), part, options, mark)[1]
    except (LesbarError, OSError, MemoryError) as error:
        return str(error) if file.name in str(error) else f"{file}: {error}"


def _part_paths(files: Sequence[Path], source: Sources, folder: Path) -> dict[Path, Path]:
    """Absolute paths, as workers may have started elsewhere."""
    if str(folder) == "-" or folder.is_file() or (format_of(folder) not in (None, "parquet") and not folder.is_dir()):
        raise LesbarError("A set of tables gives a folder of Parquet parts. Name a folder with -o.")
    # The folder that a pattern starts from, so that a part keeps its name when files are added.
    paths = [Path(os.path.abspath(path)) for path in as_paths(source)]  # noqa: PTH100 (keeps links)
    base = Path(os.path.commonpath(next(p for p in (path, *path.parents) if p.is_dir()) for path in paths))
    files, target = [Path(os.path.abspath(file)) for file in files], folder.resolve()  # noqa: PTH100
    inside_source = any(path.is_dir() and target.is_relative_to(path.resolve()) for path in paths)
    if inside_source or any(file.resolve().is_relative_to(target) for file in files):
        raise LesbarError(f"The parts in {folder} would mix with the input files. Name another folder with -o.")
    if not target.parent.is_dir():
        raise LesbarError(f"The folder {target.parent} does not exist. Create it, or choose another output.")
    parts: dict[Path, Path] = {}
    for file in files:
        part = target / ("-".join([*file.relative_to(base).parts[:-1], stem(file)]) + ".parquet")
        if part in parts:
            raise LesbarError(f"{parts[part]} and {file} would both be written to {part.name}. Rename one.")
        parts[part] = file
    return {file: part for part, file in parts.items()}

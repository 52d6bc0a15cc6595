"""Run a task from a set of shards to a folder of parts: in processes, on a cluster or as an array of jobs."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from lesbar.engine import workers
from lesbar.engine.options import Options
from lesbar.engine.plan import CODE
from lesbar.errors import LesbarError, listed, log
from lesbar.files.locations import absolute, as_path, check_writable, common_folder, each, is_remote, state_of
from lesbar.resources.home import digest, stamp
from lesbar.runs.files import open_input, write_output
from lesbar.runs.rows import Task, report_skipped, with_progress
from lesbar.tables import parts
from lesbar.tables.folders import Sources, as_paths, is_pipe, text_files
from lesbar.tables.formats import format_of, is_text, stem
from lesbar.tables.reading import Example
from lesbar.tables.source import EmptyError
from lesbar.tables.writing import open_writer


class Shard(NamedTuple):
    """What one part is made from. Its paths are absolute, as workers may have started elsewhere."""

    part: Path
    files: list[Path]
    source: list[Path]  # a table, or the paths that stand for all documents
    documents: slice = slice(None)
    mark: str = ""


def run_on_shards(
    task: Task, source: Sources, tables: list[Path] | None, out: str | Path, options: Options, request: str
) -> None:
    """`request` says what the task computes, in a way that is the same on every machine."""
    folder = absolute(as_path(out))
    if str(out) == "-" or folder.is_file() or (format_of(folder) not in (None, "parquet") and not folder.is_dir()):
        raise LesbarError("A set of tables, or --shard, gives a folder of Parquet parts. Name a folder with -o.")
    shards = _shards(as_paths(source), tables, folder, options)
    first = _first_with_rows(shards, options) if tables else None
    shards = _marked(shards, task, first, options, request)
    # The tasks of an array agree only on the first half of a mark, as each machine has its own resources.
    parts.expect(folder, {shard.part.name: shard.mark[: 32 if options.shard else None] for shard in shards})

    mine = shards[slice(options.shard[0], None, options.shard[1])] if options.shard else shards
    marks = each(parts.mark_of, [shard.part for shard in mine])
    todo = [shard for shard, mark in zip(mine, marks, strict=True) if mark != shard.mark]
    results = list(with_progress(_write_parts(task, todo, first, options), len(todo), "file", lambda _: 1))
    failures = [result for result in results if isinstance(result, str)]
    written = len(todo) - len(failures)
    if written or not failures:
        log.info("Wrote %d of %d parts to %s; %d were finished.", written, len(mine), out, len(mine) - len(todo))
    report_skipped(sum(result for result in results if isinstance(result, int)))
    if stale := parts.strays(folder):
        log.warning("%s also holds parts of other inputs, and is not read as a whole: %s.", out, listed(stale, 3))
    if failures:
        causes = sorted(set(failures))
        more = [f"and {len(causes) - 10} more"] if len(causes) > 10 else []
        raise LesbarError("\n".join([f"{len(failures)} of {len(mine)} files failed:", *causes[:10], *more]))
    if options.shard and parts.lacking(folder):
        log.info("The folder is one table once the other tasks have finished.")
    else:
        from lesbar.tables.merging import make_alike

        make_alike([shard.part for shard in shards])


def _shards(paths: list[Path], tables: list[Path] | None, folder: Path, options: Options) -> list[Shard]:
    if is_pipe(paths[0]):
        raise LesbarError("--shard takes every Nth file, and a pipe has none. Name a folder or a pattern.")
    if not tables and paths[0].is_file() and not is_text(paths[0]):
        tables = paths
    files, paths = list(map(absolute, tables or text_files(paths))), list(map(absolute, paths))
    target = folder.resolve()
    inside_source = any(path.is_dir() and _is_within(target, path.resolve()) for path in paths)
    if inside_source or any(_is_within(file.resolve(), target) for file in files):
        raise LesbarError(f"The parts in {folder} would mix with the input files. Name another folder with -o.")
    if is_remote(folder):
        check_writable(folder)
    elif not target.parent.is_dir():
        raise LesbarError(f"The folder {target.parent} does not exist. Create it, or choose another output.")

    if not tables:  # each task's documents make one part
        count = options.shard[1] if options.shard else 1
        shares = [slice(number, None, count) for number in range(min(count, len(files)))]
        return [Shard(folder / f"part-{share.start:05}.parquet", files[share], paths, share) for share in shares]
    depth = len(common_folder(paths).parts)  # of the pattern, so that a part keeps its name when files are added
    shards: dict[str, Shard] = {}
    for file in files:
        name = "-".join([*file.parts[depth:-1], stem(file)]) + ".parquet"
        name = f"part{name}" if name.startswith(("_", ".")) else name  # pandas and Spark would pass over it
        if name in shards:
            raise LesbarError(f"{shards[name].files[0]} and {file} would both be written to {name}. Rename one.")
        shards[name] = Shard(folder / name, [file], [file])
    return list(shards.values())


def _is_within(path: Path, folder: Path) -> bool:
    return type(path) is type(folder) and path.parts[: len(folder.parts)] == folder.parts


def _first_with_rows(shards: Sequence[Shard], options: Options) -> Example | None:
    for shard in shards:
        with suppress(LesbarError):  # the task of that shard reports it
            if (corpus := open_input(shard.source, options)).rows:
                return corpus.as_example()
    return None


def _marked(shards: list[Shard], task: Task, first: Example | None, options: Options, request: str) -> list[Shard]:
    """A mark has a half for what was asked, and a half for all else that the values depend on."""
    reading = (options.text_column, options.sheet, options.input_format, options.keep, options.on_error)
    asked = digest(CODE, request, repr((*reading, options.unit, options.per_sentence, first and first.text_column)))
    resources = task.fingerprint() or os.urandom(16)

    def marked(shard: Shard) -> Shard:
        local = [file for file in shard.files if not is_remote(file) and file.exists()]
        inputs = (f"{file.name} {state_of(file)}".encode(errors="replace") for file in shard.files)
        return shard._replace(mark=digest(asked, *inputs) + digest(resources, stamp(local)))

    return each(marked, shards)


def _write_parts(task: Task, todo: Sequence[Shard], first: Example | None, options: Options) -> Iterator[int | str]:
    jobs = workers.job_count(options.jobs)
    with ExitStack() as exits:
        if options.scheduler and todo:
            pool = exits.enter_context(workers.cluster(options.scheduler))
        elif 1 < jobs <= len(todo) // 2:
            pool = exits.enter_context(workers.processes(jobs))
        else:  # with few shards, the workers share the batches of each
            yield from (_write_part(task, shard, first, options) for shard in todo)
            return
        alone = replace(options, jobs=1, scheduler=None)
        futures = {pool.submit(_write_part, task, shard, first, alone): shard for shard in todo}
        for future in as_completed(futures):
            error = future.exception()
            yield f"{futures[future].source[0]}: {error}" if error else future.result()


def _write_part(task: Task, shard: Shard, first: Example | None, options: Options) -> int | str:
    """How many rows were skipped, or why the shard failed: that must not keep the others from finishing."""
    try:
        with suppress(*[EmptyError] if first else []):
            corpus = open_input(shard.source, options, shard.documents)
            if corpus.rows or not first:
                return write_output(task, corpus.like(first) if first else corpus, shard.part, options, shard.mark)[1]
        with open_writer(shard.part) as writer:  # it gets the columns of the other parts when all are written
            writer.write(pa.Table.from_arrays([], schema=pa.schema([], {parts.MARK: shard.mark})))
        return 0
    except (LesbarError, OSError, MemoryError) as error:
        names_file = shard.source[0].name in str(error) or (first and str(error) == first.doubt)
        return str(error) if names_file else f"{shard.source[0]}: {error}"

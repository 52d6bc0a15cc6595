"""Run a task from a file to a file, or from a set of shards to a folder of parts."""

import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

import pyarrow as pa
import pyarrow.parquet as pq

from lesbar.engine import workers
from lesbar.engine.extraction import Execution
from lesbar.errors import LesbarError
from lesbar.resources.home import digest, stamp
from lesbar.tables.columns import listed
from lesbar.tables.formats import format_of, stem
from lesbar.tables.reading import Corpus, shards
from lesbar.tables.recipe import Recipe
from lesbar.tables.writing import check_output, default_output, open_writer

log = logging.getLogger("lesbar")
_MADE_FROM = b"lesbar-made-from"


class Task(Protocol):
    def start(self, corpus: Corpus, execution: Execution) -> tuple[Recipe | None, Iterator[pa.Table]]:
        """Check the input, and return the recipe and the rows of the output."""

    def fingerprint(self) -> str | None:
        """Identifies all but the input that the output depends on; None if nothing can."""


@dataclass(frozen=True)
class Conversion:
    task: Task
    kind: str  # in the default name of the output
    text_column: str | None = None
    sheet: str | None = None

    def run(
        self, source: str | Path, out: str | Path | None, execution: Execution, scheduler: str | None
    ) -> str | Path:
        out = default_output(source, self.kind) if out is None else out
        with ExitStack() as exits:
            if scheduler:
                execution = replace(execution, pool=exits.enter_context(workers.cluster(scheduler)))
            if files := shards(source):
                self._run_shards(files, source, Path(out), execution)
            else:
                corpus = self._open(source)
                check_output(out, corpus.files, rows=corpus.rows)
                with progress_bar(corpus.rows, "text") as advance:
                    rows = self._write(corpus, out, replace(execution, progress=advance))
                if str(out) != "-":
                    log.info("Wrote %s: %s %s.", out, f"{rows:,}", "row" if rows == 1 else "rows")
        return out

    def _open(self, source: str | Path) -> Corpus:
        return Corpus.open(source, self.text_column, self.sheet)

    def _write(self, corpus: Corpus, out: str | Path, execution: Execution, made_from: str = "") -> int:
        recipe, tables = self.task.start(corpus, execution)
        rows = 0
        with open_writer(out, recipe) as writer:
            for table in tables:
                writer.write(table.replace_schema_metadata({_MADE_FROM: made_from}) if made_from else table)
                rows += len(table)
        return rows

    def _run_shards(self, files: Sequence[Path], source: str | Path, folder: Path, execution: Execution) -> None:
        parts = _part_paths(files, source, folder)
        fingerprint = self.task.fingerprint() or os.urandom(16).hex()
        marks = {file: digest(fingerprint, stamp([file]), f"{self.text_column} {self.sheet}") for file in parts}
        todo = [(file, part, marks[file]) for file, part in parts.items() if _made_from(part) != marks[file]]
        jobs = workers.job_count(execution.jobs)

        with ExitStack() as exits:
            advance = exits.enter_context(progress_bar(len(todo), "file"))
            pool = execution.pool
            if not pool and 1 < jobs <= len(todo) // 2:  # with fewer shards, the workers share the batches of each
                pool = exits.enter_context(workers.processes(jobs))
            if pool:
                alone = Execution(jobs=1, cache=execution.cache)
                for finished in as_completed([pool.submit(self._write_part, *shard, alone) for shard in todo]):
                    finished.result()
                    advance(1)
            else:
                for shard in todo:
                    self._write_part(*shard, execution)
                    advance(1)
        log.info("Wrote %d of %d parts to %s; %d were finished.", len(todo), len(parts), folder, len(parts) - len(todo))
        if strays := sorted({*folder.glob("[!.]*.parquet")} - {folder / part.name for part in parts.values()}):
            log.warning("%s also holds parts of other inputs: %s.", folder, listed((s.name for s in strays), 3))

    def _write_part(self, file: Path, part: Path, made_from: str, execution: Execution) -> None:
        corpus = self._open(file)
        part.parent.mkdir(exist_ok=True)
        try:
            self._write(corpus, part, execution, made_from)
        except LesbarError as error:
            raise LesbarError(f"{file}: {error}") from error


def _part_paths(files: Sequence[Path], source: str | Path, folder: Path) -> dict[Path, Path]:
    """Absolute paths, as workers may have started elsewhere."""
    if str(folder) == "-" or folder.is_file() or (format_of(folder) not in (None, "parquet") and not folder.is_dir()):
        raise LesbarError(f"{source} is a set of files, which gives a folder of Parquet parts. Name a folder with -o.")
    # The folder that a pattern starts from, so that a part keeps its name when files are added.
    base = next(path for path in (Path(source).expanduser(), *Path(source).expanduser().parents) if path.is_dir())
    target = folder.resolve()
    inside_source = Path(source).is_dir() and target.is_relative_to(base.resolve())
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
    return {file.absolute(): part for part, file in parts.items()}


def _made_from(part: Path) -> str:
    try:
        return (pq.read_schema(part).metadata or {}).get(_MADE_FROM, b"").decode()
    except (OSError, pa.ArrowException):
        return ""


@contextmanager
def progress_bar(total: int, unit: str) -> Iterator[Callable[[int], object]]:
    """On a terminal, once a run has lasted a second."""
    if not (sys.stderr and sys.stderr.isatty()) or total < 2:
        yield lambda count: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=unit, delay=1, leave=False) as bar:
        yield bar.update

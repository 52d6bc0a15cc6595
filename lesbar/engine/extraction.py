"""A stream of texts to a stream of rows, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice

import numpy as np

from lesbar.annotation.arrays import Indices, Values
from lesbar.annotation.normalise import plain_text
from lesbar.encoders import Encoder
from lesbar.engine import workers
from lesbar.engine.batch import OFFSETS, Packed, Part, compute
from lesbar.engine.cache import Cache
from lesbar.engine.plan import CODE, Plan
from lesbar.engine.plugin_runs import PluginError
from lesbar.errors import LesbarError
from lesbar.resources.home import digest

LONGEST_TEXT = 5_000_000
LONGEST_WORD = 10_000
BATCH_CHARACTERS = 130_000
BATCH_TEXTS = 2000
# Less than this is done before a worker has started.
_WORTH_A_WORKER = 30_000


@dataclass(frozen=True)
class Execution:
    """How to run. Nothing here changes a value."""

    jobs: int | None = None
    cache: bool = True
    pool: workers.Pool | None = None  # a cluster, in place of `jobs`
    progress: Callable[[int], object] = lambda texts: None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1 and self.jobs != -1:
            raise LesbarError(f"The number of jobs must be 1 or more, or -1 for all cores, not {self.jobs}.")


@dataclass(frozen=True)
class Block:
    """The rows of consecutive texts: one for each, or with `per_sentence` one or more."""

    texts: Sequence[str]
    first: int  # the position of the first text in the stream
    owner: Indices  # per row, its text in `texts`
    start: Indices  # per row, its offsets in that text
    end: Indices
    values: Values  # in the order of the plan's columns

    def row_texts(self) -> list[str]:
        places = zip(self.owner.tolist(), self.start.tolist(), self.end.tolist(), strict=True)
        return [self.texts[owner][start:end] for owner, start, end in places]


def extract(texts: Iterable[str], plan: Plan, execution: Execution) -> Iterator[Block]:
    """At least one block, which may be empty."""
    cache, parts = Cache.from_environment(execution.cache), Part.all_of(plan)
    batches = _batches(texts)
    ahead = list(islice(batches, 2))
    jobs = workers.job_count(execution.jobs) if len(ahead) > 1 else 1
    ahead += islice(batches, max(jobs - 2, 0))
    jobs, pool = min(jobs, len(ahead)), execution.pool

    with ExitStack() as exits:
        waiting: deque[_Batch] = deque()
        for first, chunk in chain(ahead, batches):
            batch = _Batch(chunk, first, parts, plan, cache)
            if not pool and jobs > 1 and batch.work > _WORTH_A_WORKER:
                pool = exits.enter_context(workers.processes(jobs))
            if pool and batch.new:
                batch.result = pool.submit(batch.result).result
            waiting.append(batch)
            while len(waiting) > (2 * pool.size if pool else 0):
                yield waiting.popleft().finish(execution)
        while waiting:
            yield waiting.popleft().finish(execution)


def _batches(texts: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    batch: list[str] = []
    first = size = 0
    for position, text in enumerate(texts):
        if len(text) > LONGEST_WORD:
            _check_limits(text, position)
        if size >= BATCH_CHARACTERS or len(batch) == BATCH_TEXTS:
            yield first, batch
            first, batch, size = position, [], 0
        batch.append(text)
        size += len(text)
    yield first, batch


def _check_limits(text: str, position: int) -> None:
    if len(text) > LONGEST_TEXT:
        raise LesbarError(
            f"Row {position + 1} has {len(text):,} characters. The limit for one text is {LONGEST_TEXT:,}. Split it."
        )
    if (longest := max(map(len, text.split()), default=0)) > LONGEST_WORD:
        raise LesbarError(
            f"Row {position + 1} has {longest:,} characters without a space, and the limit for one word is "
            f"{LONGEST_WORD:,}. Remove that stretch."
        )


class _Batch:
    """Texts whose cached values are at hand, and whose other values `result` gives."""

    def __init__(self, texts: list[str], first: int, parts: list[Part], plan: Plan, cache: Cache) -> None:
        self.texts, self.first, self.parts, self.plan, self.cache = texts, first, parts, plan, cache
        self.found = [cache.get(part.scope, texts) if part.scope else {} for part in parts]
        lacking = [{text for text in texts if text not in known} for known in self.found]
        self.new = [text for text in dict.fromkeys(texts) if any(text in lacks for lacks in lacking)]
        self.work = sum(len(text) + 20 for text in self.new)
        self.result: Callable[[], list[Packed]] = partial(compute, self.new, parts, lacking, plan, cache)

    def finish(self, execution: Execution) -> Block:
        try:
            for known, computed in zip(self.found, self.result() if self.new else (), strict=False):
                known |= computed
        except PluginError as error:
            place, problem = error.args
            raise LesbarError(f"Row {self.first + self.texts.index(self.new[place]) + 1}: {problem}") from error
        block = self._assemble()
        execution.progress(len(self.texts))
        return block

    def _assemble(self) -> Block:
        width = OFFSETS + len(self.parts[0].names)
        builtin, *others = (np.frombuffer(b"".join(map(known.__getitem__, self.texts))) for known in self.found)
        builtin = builtin.reshape(-1, width)
        owner = np.repeat(
            np.arange(len(self.texts)),
            np.array([len(self.found[0][text]) // (8 * width) for text in self.texts], np.intp),
        )
        start, end = builtin[:, :OFFSETS].astype(np.intp).T
        values = np.empty((len(owner), len(self.plan.names)), order="F")
        block = Block(self.texts, self.first, owner, start, end, values)

        place = {name: number for number, name in enumerate(self.plan.names)}
        values[:, [place[name] for name in self.parts[0].names]] = builtin[:, OFFSETS:]
        for part, column in zip(self.parts[1:], others, strict=True):
            values[:, place[part.names[0]]] = column
        for encoder in self.plan.selection.encoders:
            values[:, [place[column.name] for column in encoder.columns]] = self._embed(encoder, block.row_texts())
        return block

    def _embed(self, encoder: Encoder, texts: list[str]) -> Values:
        """Encoders run here and not in the workers: PyTorch uses all cores by itself, and one copy of the weights."""
        texts, scope = list(map(plain_text, texts)), digest(CODE, encoder.fingerprint)
        vectors = self.cache.get(scope, texts)
        if new := [text for text in dict.fromkeys(texts) if text not in vectors]:
            fresh = dict(zip(new, map(np.ndarray.tobytes, encoder.encode(new).astype(np.float32)), strict=True))
            self.cache.put(scope, fresh)
            vectors |= fresh
        return np.frombuffer(b"".join(map(vectors.__getitem__, texts)), np.float32).reshape(-1, len(encoder.columns))

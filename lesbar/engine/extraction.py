"""A stream of texts to a stream of batches of rows, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from lesbar.annotation.arrays import Indices, Values
from lesbar.annotation.normalise import plain_text
from lesbar.annotation.tokens import LAYERS
from lesbar.engine import workers
from lesbar.engine.batch import OFFSETS, Computed, Packed, Visit, compute
from lesbar.engine.cache import Cache
from lesbar.engine.options import Options
from lesbar.engine.plan import CODE, ColumnGroup, Plan, Selection
from lesbar.engine.process import computing
from lesbar.errors import LesbarError
from lesbar.resources.home import digest
from lesbar.tables.source import SKIP_HINT

if TYPE_CHECKING:
    from lesbar.encoders import Encoder

LONGEST_TEXT = 5_000_000
BATCH_CHARACTERS = 130_000
BATCH_TEXTS = 2000
# Fewer characters than this are done before a worker has started.
_WORTH_A_WORKER = 30_000
# The texts of a batch, the position of the first, and why some of them were left empty.
_Chunk = tuple[list[str], int, dict[int, str]]


@dataclass(frozen=True)
class Batch:
    """Consecutive texts and their rows: one for each, or with `per_sentence` one or more."""

    texts: Sequence[str]
    first: int  # the position of the first text in the stream
    owner: Indices  # per row, its text in `texts`
    start: Indices  # per row, its offsets in that text
    end: Indices
    values: Values  # in the order of the plan's columns
    problems: dict[int, str]  # with on_error "skip": the texts whose values are not to be used, and why
    result: Any = None  # what the caller's function gave for the token table of `texts`

    def row_texts(self) -> list[str]:
        places = zip(self.owner.tolist(), self.start.tolist(), self.end.tolist(), strict=True)
        return [self.texts[owner][start:end] for owner, start, end in places]


def apply(
    function: Visit, texts: Iterable[str], options: Options, needs: Collection[str] = tuple(LAYERS)
) -> Iterator[Batch]:
    """Call a function on the token table of each batch, in the workers."""
    return extract(texts, Plan(Selection(), options, frozenset(needs)), function)


def extract(texts: Iterable[str], plan: Plan, visit: Visit | None = None) -> Iterator[Batch]:
    """At least one batch, which may be empty. `visit` is called as by `apply`, in the same pass."""
    return (batch for (batch,) in extract_each(texts, [plan], visit))


def extract_each(texts: Iterable[str], plans: Sequence[Plan], visit: Visit | None = None) -> Iterator[list[Batch]]:
    """A batch for each of several plans that differ in their columns or rows only. They share the annotation."""
    options = plans[0].options
    cache, groups = Cache.from_environment(options.cache), [plan.column_groups() for plan in plans]
    chunks = _chunks(texts, options)
    ahead = deque(islice(chunks, 2))
    jobs = workers.job_count(options.jobs) if len(ahead) > 1 else 1
    ahead += islice(chunks, max(jobs - 2, 0))
    jobs = min(jobs, len(ahead))

    with ExitStack() as exits:
        pool = exits.enter_context(workers.cluster(options.scheduler)) if options.scheduler else None
        waiting: deque[_Pending] = deque()
        for chunk in _with_small_end(ahead, chunks) if jobs > 1 else chain(ahead, chunks):
            with computing:
                pending = _Pending(*chunk, plans, groups, cache, visit)
            if not pool and jobs > 1 and sum(len(text) + 20 for text in pending.new) > _WORTH_A_WORKER:
                pool = exits.enter_context(workers.processes(jobs))
            if pool and pending.new:
                pending.compute = pool.submit(pending.compute).result
            waiting.append(pending)
            while len(waiting) > (2 * pool.size if pool else 0):
                yield waiting.popleft().finish()
        while waiting:
            yield waiting.popleft().finish()


def _chunks(texts: Iterable[str], options: Options) -> Iterator[_Chunk]:
    chunk: list[str] = []
    problems: dict[int, str] = {}
    first = size = 0
    for position, text in enumerate(texts):
        if size >= BATCH_CHARACTERS or len(chunk) == BATCH_TEXTS:
            yield chunk, first, problems
            chunk, first, problems, size = [], position, {}, 0
        if len(text) > LONGEST_TEXT:
            problem = f"the text has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}"
            problems[len(chunk)], text = _skipped(problem, position, options), ""
        chunk.append(text)
        size += len(text)
    yield chunk, first, problems


def _with_small_end(ahead: deque[_Chunk], chunks: Iterator[_Chunk]) -> Iterator[_Chunk]:
    """The last batches come in halves, so that the workers finish at about the same time."""
    for chunk in chunks:
        ahead.append(chunk)
        yield ahead.popleft()
    for texts, first, problems in ahead:
        for start, end in pairwise(sorted({0, len(texts) // 2, len(texts)})):
            yield texts[start:end], first + start, {n - start: why for n, why in problems.items() if start <= n < end}


def _skipped(problem: str, position: int, options: Options) -> str:
    if options.on_error == "stop":
        raise LesbarError(f"Row {position + 1}: {problem}. {SKIP_HINT}")
    return problem


class _Pending:
    """Texts whose cached values are at hand, and whose other values `compute` gives."""

    def __init__(
        self,
        texts: list[str],
        first: int,
        problems: dict[int, str],
        plans: Sequence[Plan],
        groups: list[list[ColumnGroup]],
        cache: Cache,
        visit: Visit | None,
    ) -> None:
        self.texts, self.first, self.problems = texts, first, problems
        self.plans, self.groups, self.cache, self.visit = plans, groups, cache, visit
        self.found = {group: cache.get(group.key, texts) if group.key else {} for group in chain(*groups)}
        lacking = [[(group, set(texts).difference(self.found[group])) for group in own] for own in groups]
        wanted = set().union(*(lacks for _, lacks in chain(*lacking)))
        self.new = texts if visit else [text for text in dict.fromkeys(texts) if text in wanted]
        self.compute: Callable[[], Computed] = partial(compute, self.new, plans, lacking, cache, visit)

    def finish(self) -> list[Batch]:
        computed = self.compute() if self.new or self.visit else Computed()
        for known, fresh in zip(self.found.values(), computed.values, strict=False):
            known |= fresh
        for number, text in enumerate(self.texts if computed.failures else ()):
            if text in computed.failures:
                self.problems[number] = _skipped(computed.failures[text], self.first + number, self.plans[0].options)
        return [self._batch(plan, own, computed.result) for plan, own in zip(self.plans, self.groups, strict=True)]

    def _batch(self, plan: Plan, groups: list[ColumnGroup], result: Any) -> Batch:
        width, packed = OFFSETS + len(groups[0].names), self.found[groups[0]]
        rows_per_text = np.array([len(packed[text]) // (8 * width) for text in self.texts], np.intp)
        owner = np.repeat(np.arange(len(self.texts)), rows_per_text)
        builtin = self._unpack(packed, width)
        start, end = builtin[:, :OFFSETS].astype(np.intp).T
        values = np.empty((len(owner), len(plan.names)), order="F")
        batch = Batch(self.texts, self.first, owner, start, end, values, self.problems, result)

        place = {name: number for number, name in enumerate(plan.names)}
        values[:, [place[name] for name in groups[0].names]] = builtin[:, OFFSETS:]
        for group in groups[1:]:
            for name, column in zip(group.names, self._unpack(self.found[group], len(group.names)).T, strict=True):
                if name in place:
                    values[:, place[name]] = column
        for encoder in plan.selection.encoders:
            values[:, [place[column.name] for column in encoder.columns]] = self._embed(encoder, batch.row_texts())
        return batch

    def _unpack(self, packed: Packed, width: int) -> Values:
        return np.frombuffer(b"".join(map(packed.__getitem__, self.texts))).reshape(-1, width)

    def _embed(self, encoder: "Encoder", texts: list[str]) -> Values:
        """Encoders run here and not in the workers: they use all cores by themselves, and one copy of the weights."""
        texts, key = list(map(plain_text, texts)), digest(CODE, encoder.fingerprint)
        vectors = self.cache.get(key, texts)
        if new := [text for text in dict.fromkeys(texts) if text not in vectors]:
            encoded = encoder.encode(new, workers.job_count(self.plans[0].options.jobs))
            fresh = dict(zip(new, map(np.ndarray.tobytes, encoded), strict=True))
            self.cache.put(key, fresh)
            vectors |= fresh
        return np.frombuffer(b"".join(map(vectors.__getitem__, texts)), np.float32).reshape(-1, len(encoder.columns))

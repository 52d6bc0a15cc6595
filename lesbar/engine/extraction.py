"""A stream of texts to a stream of batches of rows, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any

import numpy as np

from lesbar.annotation.arrays import Indices, Values
from lesbar.annotation.tokens import LAYERS
from lesbar.encoders import Encoder, Provider
from lesbar.engine import workers
from lesbar.engine.batch import OFFSETS, Computed, Packed, Visit, compute
from lesbar.engine.cache import Cache
from lesbar.engine.frozen_models import embeddings, text_surprisal
from lesbar.engine.options import Options
from lesbar.engine.plan import ColumnGroup, Plan, Selection
from lesbar.engine.process import computing
from lesbar.engine.stored_annotation import annotate
from lesbar.errors import LesbarError
from lesbar.files.opening import SKIP_HINT

LONGEST_TEXT = 5_000_000
# Work is measured in characters, with some for each text. Larger batches share more of the work per distinct word.
LARGEST_BATCH, SMALLEST_BATCH = 150_000, 130_000
_WORK_PER_TEXT = 40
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
    names: Sequence[str]  # of the plan's columns
    values: Values
    problems: dict[int, str]  # with on_error "skip": the texts whose values are not to be used, and why
    result: Any = None  # what the caller's function gave for the token table of `texts`

    @property
    def columns(self) -> dict[str, Values]:
        return dict(zip(self.names, self.values.T, strict=True))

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
    jobs = workers.job_count(options.jobs)
    chunks = _chunks(texts, options, jobs)
    ahead = list(islice(chunks, jobs))
    jobs = len(ahead)

    with ExitStack() as exits:
        pool = exits.enter_context(workers.cluster(options.scheduler)) if options.scheduler else None
        waiting: deque[_Pending] = deque()
        for chunk in chain(ahead, chunks):
            with computing:
                pending = _Pending(chunk, plans, groups, cache, visit)
            if not pool and jobs > 1 and sum(map(_work, pending.new)) > _WORTH_A_WORKER:
                pool = exits.enter_context(workers.processes(jobs))
            if pool and pending.new:
                pending.compute = pool.submit(pending.compute).result
            waiting.append(pending)
            while len(waiting) > (2 * pool.size if pool else 0):
                yield waiting.popleft().finish()
        while waiting:
            yield waiting.popleft().finish()


def _chunks(texts: Iterable[str], options: Options, jobs: int) -> Iterator[_Chunk]:
    """In rounds of one for each worker. The last rounds are smaller, so that all finish at about the same time."""
    stream, held, work, first = iter(texts), deque[str](), 0, 0
    while True:
        while work < 2 * jobs * LARGEST_BATCH and (text := next(stream, None)) is not None:
            held.append(text)
            work += _work(text)
        count = jobs if first else min(jobs, work // SMALLEST_BATCH + 1)
        each = work / count
        size = (
            each if each < SMALLEST_BATCH or (count == 1 and each < LARGEST_BATCH) else min(0.7 * each, LARGEST_BATCH)
        )
        for _ in range(count):
            chunk: list[str] = []
            rest = work - size
            while held and work > rest:
                chunk.append(held.popleft())
                work -= _work(chunk[-1])
            if chunk or not first:
                yield _within_limit(chunk, first, options)
            first += len(chunk)
            if not held:
                break
        if not held and size == each:
            return


def _work(text: str) -> int:
    return len(text) + _WORK_PER_TEXT


def _within_limit(texts: list[str], first: int, options: Options) -> _Chunk:
    problems = {}
    for place, text in enumerate(texts):
        if len(text) > LONGEST_TEXT:
            problem = f"the text has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}"
            problems[place], texts[place] = _skipped(problem, first + place, options), ""
    return texts, first, problems


def _skipped(problem: str, position: int, options: Options) -> str:
    if options.on_error == "stop":
        raise LesbarError(f"Row {position + 1}: {problem}. {SKIP_HINT}")
    return problem


class _Pending:
    """Texts whose cached values are at hand, and whose other values `compute` gives."""

    def __init__(
        self, chunk: _Chunk, plans: Sequence[Plan], groups: list[list[ColumnGroup]], cache: Cache, visit: Visit | None
    ) -> None:
        texts, first, problems = chunk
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
        batch = Batch(self.texts, self.first, owner, start, end, plan.names, values, self.problems, result)

        place = {name: number for number, name in enumerate(plan.names)}
        values[:, [place[name] for name in groups[0].names]] = builtin[:, OFFSETS:]
        for group in groups[1:]:
            for name, column in zip(group.names, self._unpack(self.found[group], len(group.names)).T, strict=True):
                if name in place:
                    values[:, place[name]] = column
        for encoder in plan.selection.encoders:
            values[:, [place[column.name] for column in encoder.columns]] = self._of_model(encoder, batch, plan)
        return batch

    def _unpack(self, packed: Packed, width: int) -> Values:
        return np.frombuffer(b"".join(map(packed.__getitem__, self.texts))).reshape(-1, width)

    def _of_model(self, provider: Provider, batch: Batch, plan: Plan) -> Values:
        if isinstance(provider, Encoder):
            return embeddings(provider, batch.row_texts(), self.cache, workers.job_count(plan.options.jobs))
        texts = batch.row_texts() if plan.options.per_sentence else batch.texts  # these keep their given tokens
        with computing:
            tokens = annotate(texts, plan, self.cache, ())
        return text_surprisal(provider, tokens, self.cache)

"""Where work runs: in this process, in worker processes, or on a Dask cluster."""

import os
import pickle
import queue
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from lesbar.engine.process import cores, keep_freed_memory
from lesbar.errors import LesbarError, require

_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_HUGE_PAGES = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}  # saves most page faults; only glibc reads it


@dataclass(frozen=True)
class Pool:
    submit: Callable[..., Future[Any]]
    size: int


def _work(function: Callable[..., Any], *arguments: Any) -> Any:
    keep_freed_memory()
    return function(*arguments)


def job_count(jobs: int | None) -> int:
    """None and -1 are all cores that this process may use."""
    return jobs if jobs is not None and jobs > 0 else cores()


_started_early: list["_Worker"] = []


@contextmanager
def head_start(count: int) -> Iterator[None]:
    """Start workers now, so that they load their code while this process loads its own and opens the input."""
    _started_early.extend(_Worker() for _ in range(count))
    try:
        yield
    finally:
        while _started_early:
            _started_early.pop().close()


@contextmanager
def processes(size: int) -> Iterator[Pool]:
    """Fresh interpreters on every platform, each with its own pipes.

    The pools of `multiprocessing` share one pipe, and hang for ever if a worker dies while writing to it.
    """
    import cloudpickle

    idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()

    def call(function: Callable[..., Any], *arguments: Any) -> Any:
        worker = idle.get()
        try:
            return worker.call(cloudpickle.dumps(partial(_work, function, *arguments)))
        finally:
            idle.put(worker)

    workers = [_started_early.pop() if _started_early else _Worker() for _ in range(size)]
    threads = ThreadPoolExecutor(size)
    try:
        for worker in workers:
            idle.put(worker)
        yield Pool(lambda *task: threads.submit(call, *task), size)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.kill()
        threads.shutdown()
        for worker in workers:
            worker.close()


class _Worker:
    def __init__(self) -> None:
        self._dead = self._dismissed = False
        self._start()

    def _start(self) -> None:
        environment = {**_HUGE_PAGES, **os.environ, **dict.fromkeys(_ONE_THREAD, "1")}
        environment["PYTHONPATH"] = os.pathsep.join(map(str, sys.path))
        command, pipe = [sys.executable, "-P", "-m", "lesbar.engine.worker"], subprocess.PIPE
        self.process: Any = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, start_new_session=True)

    def kill(self) -> None:
        self._dismissed = True
        self.process.kill()

    def close(self) -> None:
        with suppress(OSError), self.process:  # closes its pipes, and waits
            self.process.kill()

    def call(self, pickled: bytes) -> Any:
        if self._dead and not self._dismissed:  # one shard that exhausts the memory must not fail all later ones
            self.close()
            self._start()
            self._dead = False
        try:
            pickle.dump(pickled, self.process.stdin)
            self.process.stdin.flush()
            result, error = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as cause:
            self._dead = True
            raise LesbarError(
                "A worker process died, perhaps for lack of memory. Run again, with fewer --jobs if it recurs: "
                "finished rows are in the cache."
            ) from cause
        if error:
            raise error
        return result


@contextmanager
def cluster(address: str) -> Iterator[Pool]:
    distributed = require("distributed", extra="dask", purpose="--scheduler")
    try:
        client = distributed.Client(address, timeout=15, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LesbarError(f"No Dask scheduler answers at {address}. Start one with `dask scheduler`.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            raise LesbarError(f"The scheduler has no workers. Start some with `dask worker {address}`.") from None
        try:
            yield Pool(partial(client.get_executor(pure=False).submit, _work), sum(client.nthreads().values()))
        except distributed.KilledWorker as error:
            raise LesbarError("Several Dask workers died on the same rows. Give them more memory.") from error

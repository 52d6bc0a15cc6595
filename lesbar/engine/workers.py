"""Where work runs: in this process, in worker processes, or on a Dask cluster."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from lesbar.errors import LesbarError, require

_WORKER_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    # glibc would hand each batch's arrays back to the system, and fault them in again for the next.
    "MALLOC_TOP_PAD_": str(64 << 20),
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
}


@dataclass(frozen=True)
class Pool:
    submit: Callable[..., Future[Any]]
    size: int


def job_count(jobs: int | None) -> int:
    """None and -1 are all cores that this process may use."""
    multiprocessing = sys.modules.get("multiprocessing")
    if jobs == 1 or (multiprocessing and multiprocessing.current_process().daemon):  # a daemon may have no children
        return 1
    import loky

    return loky.cpu_count() if jobs in (None, -1) else jobs


@contextmanager
def processes(size: int) -> Iterator[Pool]:
    """Fresh interpreters on every platform. Unlike `multiprocessing`, loky does not run the caller's script again."""
    import loky

    executor = loky.ProcessPoolExecutor(size, initializer=_serve, initargs=(os.getpid(),), env=_WORKER_ENVIRONMENT)
    try:
        yield Pool(executor.submit, size)
    except BrokenExecutor as error:
        raise LesbarError(
            "A worker process died, perhaps for lack of memory. Run again, with fewer --jobs if it recurs: "
            "finished rows are in the cache."
        ) from error
    finally:
        executor.shutdown(kill_workers=True)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even by `kill -9`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        while _is_alive(parent):
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


def _is_alive(parent: int) -> bool:
    if sys.platform == "win32":  # there, an orphan keeps its parent's id
        import psutil

        return psutil.pid_exists(parent)
    return os.getppid() == parent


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
            yield Pool(client.get_executor(pure=False).submit, sum(client.nthreads().values()))
        except distributed.KilledWorker as error:
            raise LesbarError("Several Dask workers died on the same rows. Give them more memory.") from error

"""Settings that hold for a whole process: its cores, the threads of BLAS and the memory allocator."""

import ctypes
import math
import os
import platform
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

_CPU_QUOTAS = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])  # cgroup versions 2 and 1
_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD = -1, -2, -3  # from malloc.h

computing = threading.RLock()
if hasattr(os, "register_at_fork"):
    # A fork waits for the batch in hand. Otherwise the child would inherit locks that no thread of its own releases.
    os.register_at_fork(before=computing.acquire, after_in_parent=computing.release, after_in_child=computing.release)


def cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """How many this process may use, within a container's quota."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in _CPU_QUOTAS:
        with suppress(OSError, ValueError):  # no such file, or "max"
            quota, period = map(int, " ".join((cgroup / name).read_text() for name in names).split())
            if quota > 0:
                return min(count, math.ceil(quota / period))
    return count


@contextmanager
def one_thread() -> Iterator[None]:
    """On several threads BLAS rounds differently, and takes cores from the workers. Python's threads take turns."""
    with computing, _blas().limit(limits=1):
        yield


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


@cache
def keep_freed_memory() -> None:
    """glibc would hand each batch's arrays back to the system, and fault them in again for the next.

    Dask starts its workers with settings that make this far worse.
    """
    if platform.libc_ver()[0] == "glibc":
        for parameter, megabytes in {_TRIM_THRESHOLD: 128, _TOP_PAD: 16, _MMAP_THRESHOLD: 32}.items():
            ctypes.CDLL(None).mallopt(parameter, megabytes << 20)

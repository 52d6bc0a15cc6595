"""Tune a worker's memory allocator."""

import ctypes
import platform
from functools import cache

_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD = -1, -2, -3  # from malloc.h


@cache
def keep_freed_memory() -> None:
    """glibc would hand each batch's arrays back to the system, and fault them in again for the next.

    Dask starts its workers with settings that make this far worse.
    """
    if platform.libc_ver()[0] == "glibc":
        for parameter, megabytes in {_TRIM_THRESHOLD: 128, _TOP_PAD: 64, _MMAP_THRESHOLD: 32}.items():
            ctypes.CDLL(None).mallopt(parameter, megabytes << 20)

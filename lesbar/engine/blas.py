"""BLAS on one thread: on several it rounds differently, and takes the cores from the workers."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

_computing = threading.RLock()


@contextmanager
def one_thread() -> Iterator[None]:
    """The limit holds for the whole process, hence the lock."""
    with _computing, _blas().limit(limits=1):
        yield


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")

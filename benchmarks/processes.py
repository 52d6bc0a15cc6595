"""Time whole processes, and make their inputs."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import psutil

from benchmarks.common import DATA

LESBAR = [sys.executable, "-m", "lesbar"]


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float  # the peak of all processes together, with shared pages counted once (PSS; needs Linux)
    printed: str


def measure(command: Sequence[object], cache: Path | None = None) -> Measurement:
    """With an empty feature cache, unless one is given."""
    with scratch() as folder, tempfile.TemporaryFile("w+") as printed:
        environment = {**os.environ, "LESBAR_CACHE": str(cache or folder)}
        started, peak = time.perf_counter(), 0
        process = subprocess.Popen(list(map(str, command)), env=environment, stdout=printed, stderr=subprocess.STDOUT)
        waiter = threading.Thread(target=process.wait)  # `wait` with a timeout polls, and would notice the end late
        waiter.start()
        while waiter.is_alive():
            peak = max(peak, _memory(process.pid))
            waiter.join(0.5)
        seconds = time.perf_counter() - started
        printed.seek(0)
        if process.returncode:
            raise RuntimeError(f"{command} failed: {printed.read()}")
        return Measurement(seconds, peak / 1e6, printed.read())


def _memory(pid: int) -> int:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return sum(member.memory_full_info().pss for member in [process, *process.children(recursive=True)])
    return 0


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def sentences() -> list[str]:
    return pd.read_csv(DATA / "klexikon/sentences.csv.gz", keep_default_na=False).text.tolist()


def write_corpus(path: Path, texts: Iterable[str]) -> Path:
    pd.DataFrame({"text": list(texts)}).to_csv(path, index=False)
    return path


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)

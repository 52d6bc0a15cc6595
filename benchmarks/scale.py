"""Speed and memory as the corpus grows, and Dask beside a local run: python -m benchmarks.scale [ROWS ...|dask]"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle, islice

from benchmarks.processes import LESBAR, measure, print_row, scratch, sentences, write_corpus

PORT = 8799


def distinct_rows(count: int) -> Iterator[str]:
    """Each with a word that no other has, so that anything kept per word would keep growing."""
    for number, sentence in enumerate(islice(cycle(sentences()), count)):
        yield f"{sentence[:-1]} (AZ{number}){sentence[-1]}"


def growth(sizes: list[int]) -> None:
    print_row("Command", "Rows", "Seconds", "Rows per second", "Peak MB")
    for count in sizes:
        with scratch() as folder:
            corpus = write_corpus(folder / "corpus.csv", distinct_rows(count))
            for command in ("featurize", "score") if count < 1_000_000 else ("featurize",):
                run = measure([*LESBAR, command, corpus])
                print_row(
                    command, f"{count:,}", f"{run.seconds:.0f}", f"{count / run.seconds:.0f}", f"{run.megabytes:.0f}"
                )


def cluster(shards: int = 12, rows: int = 5000) -> None:
    import distributed

    with scratch() as folder, ExitStack() as exits:
        (folder / "in").mkdir()
        texts = distinct_rows(shards * rows)
        for number in range(shards):
            write_corpus(folder / f"in/{number:02}.csv", islice(texts, rows))
        featurize = [*LESBAR, "featurize", folder / "in", "--no-cache", "-o"]
        local = measure([*featurize, folder / "local"])

        address = f"tcp://127.0.0.1:{PORT}"
        for role in (["scheduler", "--port", str(PORT)], ["worker", address, "--nworkers", "2", "--nthreads", "1"]):
            command = [sys.executable, "-m", "dask", *role, "--host", "127.0.0.1", "--no-dashboard"]
            exits.callback(exits.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL)).terminate)
        with distributed.Client(address, timeout=60) as client:
            client.wait_for_workers(2)
        remote = measure([*featurize, folder / "dask", "--scheduler", address])
    share = local.seconds / remote.seconds
    print(f"{shards} shards of {rows:,} rows: local {local.seconds:.1f} s, Dask {remote.seconds:.1f} s ({share:.0%})")


if __name__ == "__main__":
    if sys.argv[1:] == ["dask"]:
        cluster()
    else:
        growth(list(map(int, sys.argv[1:])) or [50_000, 500_000, 1_000_000])

"""`featurize` beside its peers, as whole processes: python -m benchmarks.speed PEERS_PYTHON"""

import os
import statistics
import sys
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

import lesbar
from benchmarks.common import DATA, ROOT
from benchmarks.processes import LESBAR, Measurement, measure, print_row, scratch, sentences, write_corpus
from lesbar.resources.choice import Resources

REPEATS = 3


def median(runs: Sequence[Measurement]) -> Measurement:
    return Measurement(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs), "")


def repeated(command: Sequence[object], cache: Path | None = None) -> Measurement:
    return median([measure(command, cache) for _ in range(REPEATS)])


def compare(name: str, corpus: Path, peers_python: str) -> None:
    featurize = [*LESBAR, "featurize", corpus]
    with_wordnet = [*featurize, "--features", "default,wordnet", "--wordnet", DATA / "wordnet/wiktde.xml.gz"]
    warm = corpus.with_suffix(".cache")
    measure(with_wordnet)  # builds the indexes
    # `featurize` runs before and after each run of a peer, as a machine's speed drifts.
    peers, cold = {}, [measure(featurize, warm)]
    for peer in ("TextDescriptives", "nlp.pipe"):
        runs = {}
        for count in sorted({1, os.cpu_count() or 1}):
            runs[count] = measure([peers_python, ROOT / "benchmarks/peer.py", peer, corpus, count])
            cold.append(measure(featurize))
        best = min(runs, key=lambda count: runs[count].seconds)
        peers[f"{peer}, {best} process{'es' * (best > 1)}"] = runs[best]
    print("Runs of `featurize`:", *(f"{run.seconds:.2f}" for run in cold), file=sys.stderr)

    ours = {
        "`featurize`": median(cold),
        "`featurize`, warm cache": repeated(featurize, warm),
        "`featurize` with `wordnet`": repeated(with_wordnet),
        "`lesbar score`": repeated([*LESBAR, "score", corpus]),
    }
    for label, run in (peers | ours).items():
        factors = (f"{peer.seconds / run.seconds:.1f}" for peer in peers.values())
        print_row(name, label, f"{run.seconds:.2f}", *factors, f"{run.megabytes:.0f}")
    print("Columns of TextDescriptives:", next(iter(peers.values())).printed.split()[-1], file=sys.stderr)


def main(peers_python: str) -> None:
    os.environ["PIPELINE"] = str(Resources().pipeline_folder)  # the peers run the same spaCy model
    articles = pd.read_csv(DATA / "klexikon/articles.csv.gz").text[::7]
    corpora = {
        "10,000 sentences": sentences()[:10_000],
        "7,020 sentences of many genres": pd.read_csv(DATA / "rated/sentences.csv.gz").text,
        "1,000 sentences": sentences()[:1000],
        f"{len(articles)} articles": articles,
    }
    print_row("Input", "Run", "Seconds", "x TextDescriptives", "x `nlp.pipe`", "Peak MB")
    with scratch() as folder:
        for number, (name, texts) in enumerate(corpora.items()):
            compare(name, write_corpus(folder / f"{number}.csv", texts), peers_python)
    print(f"{len(lesbar.list_features())} columns; the articles have {articles.str.len().sum():,} characters")
    print(f"--help: {repeated([*LESBAR, '--help']).seconds:.2f} s")


if __name__ == "__main__":
    main(sys.argv[1])

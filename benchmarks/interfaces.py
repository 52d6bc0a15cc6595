"""Every command and Python entry point on few and many, short and long texts: python -m benchmarks.interfaces

Each figure is a whole process, imports included, with an empty cache.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.processes import LESBAR, measure, print_row, scratch, sentences

# The number of texts, and the sentences of each.
CASES = {"1 sentence": (1, 1), "1,000 sentences": (1000, 1), "50,000 sentences": (50_000, 1)}
CASES |= {"1 document": (1, 1000), "100 documents": (100, 100)}
FEWEST_TO_FIT = 30

_READ = "import sys, lesbar, pandas; texts = pandas.read_csv(sys.argv[1]).text; "
_ON_TEXTS = {
    "lesbar.featurize": "lesbar.featurize(texts)",
    "lesbar.score": "lesbar.score(texts)",
    "Featurizer": "lesbar.Featurizer().fit_transform(texts)",
    "spaCy component": "import spacy; nlp = spacy.blank('de'); nlp.add_pipe('lesbar'); sum(1 for _ in nlp.pipe(texts))",
}
_SECOND_CALL = """
import sys, time, statistics, lesbar, pandas
texts, times = pandas.read_csv(sys.argv[1]).text[:101], []
for text in texts:
    started = time.perf_counter()
    lesbar.{}([text])
    times.append(1000 * (time.perf_counter() - started))
print(f"second call {{times[1]:.0f}} ms, median of the next 100 {{statistics.median(times[1:]):.0f}} ms")
"""


def write_rated(path: Path, count: int, length: int) -> Path:
    """From the end of the file, which the speed benchmark does not read. The ratings only give the models work."""
    pool, random = np.array(sentences()[::-1], object), np.random.default_rng(0)
    others = random.integers(len(pool), size=(count, length - 1))
    texts = [" ".join([pool[row], *pool[others[row]]]) for row in range(count)]
    ratings = np.log([len(text) for text in texts]) + random.normal(0, 0.4, count)
    pd.DataFrame({"text": texts, "rating": ratings}).to_csv(path, index=False)
    return path


def commands(corpus: Path, count: int) -> dict[str, list[object]]:
    matrix, target = corpus.with_suffix(".features.parquet"), ("--target", "rating")
    ridge = corpus.with_name("ridge.lesbar")
    found: dict[str, list[object]] = {
        "featurize": [*LESBAR, "featurize", corpus],
        "lesbar score": [*LESBAR, "score", corpus],
        "lesbar explain": [*LESBAR, "explain", corpus, "--features", "clause", "-o", corpus.with_suffix(".parquet")],
        "lesbar annotate": [*LESBAR, "annotate", corpus, "-o", corpus.with_suffix(".conllu")],
        **{name: [sys.executable, "-c", _READ + code, corpus] for name, code in _ON_TEXTS.items()},
    }
    if count >= FEWEST_TO_FIT:
        found["lesbar report"] = [*LESBAR, "report", matrix, *target, "-o", corpus.with_suffix(".html")]
        found["lesbar report -o x.csv"] = [*LESBAR, "report", matrix, *target, "-o", corpus.with_name("effects.csv")]
        found["lesbar train --model ridge"] = [*LESBAR, "train", matrix, *target, "--model", "ridge", "-o", ridge]
        found["lesbar train"] = [*LESBAR, "train", matrix, *target, "-o", corpus.with_suffix(".lesbar")]
        found["lesbar score MATRIX"] = [*LESBAR, "score", matrix, "--model", corpus.with_suffix(".lesbar")]
        found["lesbar evaluate --model ridge"] = [*LESBAR, "evaluate", matrix, *target, "--model", "ridge"]
    if count <= 1000:
        found["lesbar score -o x.html"] = [*LESBAR, "score", corpus, "-o", corpus.with_suffix(".html")]
    return found


def main() -> None:
    seconds: dict[str, dict[str, str]] = {}
    for case, (count, length) in CASES.items():
        with scratch() as folder:
            for name, command in commands(write_rated(folder / "corpus.csv", count, length), count).items():
                seconds.setdefault(name, {})[case] = f"{measure(command).seconds:.1f}"
                print(case, name, seconds[name][case], file=sys.stderr, flush=True)
    print_row("Seconds", *CASES)
    for name, row in seconds.items():
        print_row(f"`{name}`", *(row.get(case, "") for case in CASES))
    for arguments in ("features", "resources list", "cache info"):
        print(f"lesbar {arguments}: {measure([*LESBAR, *arguments.split()]).seconds:.2f} s")
    with scratch() as folder:
        corpus = write_rated(folder / "corpus.csv", 101, 1)
        for name in ("featurize", "score"):
            print(f"lesbar.{name}:", measure([sys.executable, "-c", _SECOND_CALL.format(name), corpus]).printed, end="")


if __name__ == "__main__":
    main()

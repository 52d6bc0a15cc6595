"""Encoding beside `SentenceTransformer.encode`: python -m benchmarks.encoding [SENTENCES]"""

import sys
import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from sentence_transformers import SentenceTransformer

from benchmarks.processes import LESBAR, measure, print_row, scratch, sentences, write_corpus
from lesbar.annotation.normalise import plain_text
from lesbar.encoders import Encoder
from lesbar.engine.workers import job_count

XLMR = "FacebookAI/xlm-roberta-base"
PEER = """
import sys, pandas, sentence_transformers
sentence_transformers.SentenceTransformer(sys.argv[1]).encode(pandas.read_csv(sys.argv[2]).text.tolist())
"""


def timed(encode: Callable[[Sequence[str]], np.ndarray], texts: list[str]) -> tuple[float, np.ndarray]:
    encode(texts[:32])  # loads the weights
    started = time.perf_counter()
    vectors = encode(texts)
    return time.perf_counter() - started, vectors


def main(count: int) -> None:
    texts = list(map(plain_text, sentences()[:count]))
    print_row(f"{count:,} sentences", "sentence-transformers, s", "lesbar, s", "Times as fast", "Largest difference")
    ours, vectors = timed(partial(Encoder.parse(f"embedding:{XLMR}").encode, jobs=job_count(None)), texts)
    theirs, expected = timed(SentenceTransformer(XLMR).encode, texts)
    cells = f"{theirs:.1f}", f"{ours:.1f}", f"{theirs / ours:.2f}", f"{np.abs(vectors - expected).max():.0e}"
    print_row("All of XLM-R, the call alone", *cells)

    with scratch() as folder:
        score = [*LESBAR, "score", "--model", "best", "--unit", "sentence"]
        measure([*score, write_corpus(folder / "first.csv", texts[:1])])  # downloads, and builds the indexes
        corpus = write_corpus(folder / "corpus.csv", texts)
        ours = measure([*score, corpus]).seconds
        theirs = measure([sys.executable, "-c", PEER, XLMR, corpus]).seconds
    print_row("`score --model best`, whole processes", f"{theirs:.1f}", f"{ours:.1f}", f"{theirs / ours:.2f}", "")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)

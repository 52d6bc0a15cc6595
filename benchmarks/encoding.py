"""Encoding beside `SentenceTransformer.encode`: python -m benchmarks.encoding [SENTENCES]"""

import sys
import time
from collections.abc import Callable, Sequence

import numpy as np
from sentence_transformers import SentenceTransformer

from benchmarks.processes import LESBAR, measure, print_row, scratch, sentences, write_corpus
from lesbar.encoders import Encoder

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
    texts = sentences()[:count]
    print_row(f"{count:,} sentences", "sentence-transformers, s", "lesbar, s", "Factor", "Largest difference")
    for layers in (6, 12):
        encoder = Encoder.parse(f"embedding:{XLMR}:layers={layers}")
        ours, vectors = timed(encoder.encode, texts)
        theirs, expected = timed(SentenceTransformer(XLMR, config_kwargs={"num_hidden_layers": layers}).encode, texts)
        cells = f"{theirs:.1f}", f"{ours:.1f}", f"{theirs / ours:.2f}", f"{np.abs(vectors - expected).max():.0e}"
        print_row(f"XLM-R, {layers} layers, the call alone", *cells)

    with scratch() as folder:
        score = [*LESBAR, "score", "--model", "best", "--unit", "sentence"]
        measure([*score, write_corpus(folder / "first.csv", texts[:1])])  # downloads, and builds the indexes
        corpus = write_corpus(folder / "corpus.csv", texts)
        ours = measure([*score, corpus]).seconds
        whole = measure([sys.executable, "-c", PEER, XLMR, corpus]).seconds
    for peer, seconds in {"call alone": theirs, "whole process": whole}.items():
        label = f"All of `score --model best`, against the {peer} on 12 layers"
        print_row(label, f"{seconds:.1f}", f"{ours:.1f}", f"{seconds / ours:.2f}", "")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)

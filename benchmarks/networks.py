"""CPU time of the tagger, parser and entity recogniser on 5,000 sentences, without and with our corrections.

python -m benchmarks.networks
"""

import time
from collections.abc import Callable

import pandas as pd

from benchmarks.common import DATA
from lesbar.annotation.parsing import add_layers, run_spacy
from lesbar.annotation.tokenize import tokenize
from lesbar.annotation.tokens import LAYERS, Tokens
from lesbar.engine.process import keep_freed_memory
from lesbar.resources.choice import Resources

BATCH, BATCHES = 1000, 5


def seconds(annotate: Callable[[Tokens, list[str]], Tokens], tokens: Tokens) -> float:
    start = time.process_time()
    annotate(tokens, list(LAYERS))
    return time.process_time() - start


def main() -> None:
    keep_freed_memory()
    texts = pd.read_csv(DATA / "klexikon" / "sentences.csv.gz").text.tolist()
    first, *batches = (
        tokenize(texts[n * BATCH : (n + 1) * BATCH], Resources(), "sentence") for n in range(BATCHES + 1)
    )
    seconds(add_layers, first)  # loads the weights
    for batch in batches:
        batch.resources.vectors.of(batch.form.values)  # or the first to read the vectors would pay for mapping them
    plain, corrected = zip(*((seconds(run_spacy, batch), seconds(add_layers, batch)) for batch in batches), strict=True)
    print(f"| As spaCy | Corrected |\n|--:|--:|\n| {sum(plain):.2f} s | {sum(corrected):.2f} s |")


if __name__ == "__main__":
    main()

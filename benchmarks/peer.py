"""One peer on one corpus, run by the peers' own Python: peer.py NAME CORPUS PROCESSES. Prints its column count."""

import csv
import os
import sys

# TextDescriptives' component `all` fails on spaCy 3.8.
COMPONENTS = (
    "descriptive_stats",
    "readability",
    "dependency_distance",
    "pos_proportions",
    "coherence",
    "information_theory",
)


def main(name: str, corpus: str, processes: int) -> None:
    import spacy

    csv.field_size_limit(2**30)
    with open(corpus, encoding="utf-8", newline="") as file:  # noqa: PTH123
        texts = [row["text"] for row in csv.DictReader(file)]
    nlp = spacy.load(os.environ["PIPELINE"])
    # spaCy's batches of 256 texts would leave the second process idle on a few long ones.
    batch_size = min(256, max(1, len(texts) // 20))
    if name == "nlp.pipe":
        for _ in nlp.pipe(texts, n_process=processes, batch_size=batch_size):
            pass
        print(0)
        return
    import textdescriptives

    for component in COMPONENTS:
        nlp.add_pipe(f"textdescriptives/{component}")
    docs = nlp.pipe(texts, n_process=processes, batch_size=batch_size)
    print(textdescriptives.extract_df(docs, include_text=False).shape[1])


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))

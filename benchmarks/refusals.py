"""How many real German texts get no score, and why.

python -m benchmarks.refusals
"""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from benchmarks.common import DATA
from lesbar.annotation.arrays import Values
from lesbar.annotation.tokenize import tokenize
from lesbar.features.catalog import builtin
from lesbar.resources.choice import Resources
from lesbar.scoring.refusals import GUARDS, text_notes

CORPORA = ("levels/textbooks.csv", "levels/synthetic.csv.gz", "levels/lexica.csv.gz", "merlin/essays.csv.gz")


def notes(texts: Sequence[str]) -> Values:
    tokens = tokenize(texts, Resources())
    return text_notes({name: builtin()[name](tokens) for name in GUARDS}, len(texts))


def main() -> None:
    print("| Corpus | Texts | Without a score |\n|---|--:|---|")
    for name in CORPORA:
        texts = pd.read_csv(DATA / name).text.fillna("").tolist()
        found = Counter(note for at in range(0, len(texts), 200) for note in notes(texts[at : at + 200]) if note)
        print(f"| {name} | {len(texts)} | {dict(found) or 0} |")


if __name__ == "__main__":
    main()

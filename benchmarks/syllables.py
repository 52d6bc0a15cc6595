"""How many words of the Duden list get the right number of syllables: python -m benchmarks.syllables

Both halves of the list were in view while the rules were written, so the figures are a little optimistic.
"""

import csv
import re

import pyphen

from benchmarks.common import DATA
from lesbar.lexicon.syllables import count_syllables

HYPHENATOR = pyphen.Pyphen(lang="de_DE")
COUNTERS = {
    "lesbar": count_syllables,
    "vowel groups": lambda word: len(re.findall("[aeiouyäöü]+", word.lower())),
    "Pyphen's breaks + 1": lambda word: len(HYPHENATOR.positions(word)) + 1,
}


def main() -> None:
    with (DATA / "syllables" / "words.csv").open(encoding="utf-8") as file:
        words = [(row["word"], int(row["syllables"])) for row in csv.DictReader(file)]
    print("| Counter | Even rows | Odd rows |\n|---|---|---|")
    for name, count in COUNTERS.items():
        shares = (sum(count(word) == right for word, right in half) / len(half) for half in (words[::2], words[1::2]))
        print(f"| {name} |", *(f"{share:.2%} |" for share in shares))


if __name__ == "__main__":
    main()

"""How well connectives are found in model-labelled sentences: python -m benchmarks.connectives

The development half was used to write the rules. The held-out half was written after them.
"""

import re

import lesbar
from benchmarks.common import ROOT
from lesbar.lexicon.word_lists import read_list

GOLD = ROOT / "benchmarks" / "gold" / "connectives.txt"


def marked(sentences: list[str]) -> list[str]:
    """The sentences with braces around the connectives that we find."""
    found = lesbar.explain(sentences, "cohesion.connectives", jobs=1, cache=False)
    results = list(sentences)
    for row, start, end in found[["source_row", "char_start", "char_end"]].to_numpy()[::-1]:
        text = results[row]
        results[row] = f"{text[:start]}{{{text[start:end]}}}{text[end:]}"
    return results


def main() -> None:
    for name, lines in read_list(GOLD).items():
        gold = list(lines)
        found = marked([re.sub("[{}]", "", sentence) for sentence in gold])
        wrong = [ours for ours, right in zip(found, gold, strict=True) if ours != right]
        print(f"{name}: {len(gold) - len(wrong)} of {len(gold)} sentences right", *wrong, sep="\n  ")


if __name__ == "__main__":
    main()

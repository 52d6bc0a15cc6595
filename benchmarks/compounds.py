"""How often the compound splitter agrees with a model-labelled list: python -m benchmarks.compounds

The development half was used to write the rules. The held-out half was written after them.
"""

from benchmarks.common import ROOT
from lesbar.lexicon.compounds import written_parts
from lesbar.lexicon.word_lists import read_list

GOLD = ROOT / "benchmarks" / "gold" / "compounds.txt"


def main() -> None:
    print("| Nouns | Number | Compound or not | All seams right | Wrong |\n|---|--:|--:|--:|---|")
    for name, nouns in read_list(GOLD).items():
        found = {noun: "|".join(written_parts(noun.replace("|", ""))) for noun in nouns}
        wrong = [split for noun, split in found.items() if split != noun]
        told = sum(("|" in noun) == ("|" in split) for noun, split in found.items())
        shares = f"{told / len(found):.1%} | {1 - len(wrong) / len(found):.1%}"
        print(f"| {name} | {len(found)} | {shares} | {' '.join(wrong).replace('|', '-')} |")


if __name__ == "__main__":
    main()

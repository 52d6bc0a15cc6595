"""The family `learner` on learners' essays by level, and on edited prose.

python -m benchmarks.learner
"""

import pandas as pd

import lesbar
from benchmarks.common import DATA

ERRORS = ("misspellings", "small_nouns", "garbled_words", "main_verb_late", "dependent_verb_early", "open_brackets")


def main() -> None:
    essays = pd.read_csv(DATA / "merlin/essays.csv.gz")
    textbooks = pd.read_csv(DATA / "levels/textbooks.csv").assign(level="Textbooks")
    sentences = pd.read_csv(DATA / "klexikon/sentences.csv.gz", nrows=2000).assign(level="Encyclopedias")
    texts = pd.concat([essays, textbooks, sentences], ignore_index=True)[["text", "level"]]
    levels = lesbar.featurize(texts, "learner,token.words,frequency.zipf_lexical").groupby("level")
    print("| Texts |", " | ".join(f"`{name}`" for name in ERRORS), "| `zipf_lexical` |\n|---|" + "--:|" * 7)
    for level, rows in levels:
        rates = (1000 * rows[f"learner.{name}"].sum() / rows["token.words"].sum() for name in ERRORS)
        print(f"| {level} |", *(f"{rate:.1f} |" for rate in rates), f"{rows['frequency.zipf_lexical'].mean():.2f} |")


if __name__ == "__main__":
    main()

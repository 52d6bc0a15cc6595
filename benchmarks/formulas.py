"""The readability formulas that textstat has, beside textstat: python -m benchmarks.formulas [SENTENCES]"""

import sys

from benchmarks.processes import LESBAR, measure, print_row, scratch, sentences, write_corpus

COLUMNS = "flesch_amstad wstf1 wstf2 wstf3 wstf4 lix rix ari smog linsear"
TEXTSTAT = """
import csv, sys, textstat as t
t.set_lang("de")
formulas = t.flesch_reading_ease, t.lix, t.rix, t.automated_readability_index, t.smog_index, t.linsear_write_formula
with open(sys.argv[1], encoding="utf-8", newline="") as file, open(sys.argv[2], "w", newline="") as out:
    csv.writer(out).writerows(
        [text, *(formula(text) for formula in formulas), *(t.wiener_sachtextformel(text, n) for n in (1, 2, 3, 4))]
        for text in (row["text"] for row in csv.DictReader(file))
    )
"""


def main(count: int = 10_000) -> None:
    with scratch() as folder:
        corpus, out = write_corpus(folder / "corpus.csv", sentences()[:count]), folder / "out.csv"
        features = ",".join(f"readability.{name}" for name in COLUMNS.split())
        ours = [*LESBAR, "featurize", corpus, "-o", out, "--features", features]
        commands = {"textstat": [sys.executable, "-c", TEXTSTAT, corpus, out], "lesbar --jobs 1": [*ours, "--jobs", 1]}
        print_row(f"{count:,} sentences", "Seconds, best of 3")
        for name, command in (commands | {"lesbar": ours}).items():
            print_row(name, f"{min(measure(command).seconds for _ in range(3)):.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

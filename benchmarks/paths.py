"""The paths beside `featurize`, each against its yardstick in the same run: python -m benchmarks.paths"""

import shutil

import pandas as pd

from benchmarks.common import DATA
from benchmarks.processes import LESBAR, measure, print_row, scratch, sentences, write_corpus
from benchmarks.speed import repeated

EXPLAINED = "clause.passive,clause.relative,field.bracket_words_mean,frequency.zipf_all"


def main() -> None:
    def compare(name: str, seconds: float, beside: str, yardstick: float) -> None:
        print_row(name, f"{seconds:.1f}", beside, f"{yardstick:.1f}", f"{seconds / yardstick:.2f}")

    print_row("Path", "Seconds", "Beside", "Seconds", "Ratio")
    with scratch() as folder:
        corpus, warm = write_corpus(folder / "corpus.csv", sentences()[20_000:30_000]), folder / "cache"
        cold = repeated([*LESBAR, "featurize", corpus]).seconds
        measure([*LESBAR, "featurize", corpus], warm)
        xlsx = repeated([*LESBAR, "featurize", corpus, "-o", folder / "out.xlsx"], warm).seconds
        compare("10,000 cached rows to XLSX", xlsx, "cold `featurize`", cold)
        words = repeated([*LESBAR, "annotate", corpus, "--features", "word", "-o", folder / "words.parquet"]).seconds
        compare("The table of words, 10,000 sentences", words, "`featurize`", cold)
        traced = repeated([*LESBAR, "explain", corpus, "--model", "fast", "-o", folder / "shares.parquet"]).seconds
        compare("`explain --model fast`, the same", traced, "`featurize`", cold)

        (texts := folder / "texts").mkdir()
        for number, text in enumerate(pd.read_csv(DATA / "klexikon/articles.csv.gz").text[3::7]):
            (texts / f"{number:03}.txt").write_text(text, "utf-8")
        cold = repeated([*LESBAR, "featurize", texts]).seconds
        for name, options in {
            "explain": ["--features", EXPLAINED, "-o", folder / "explained.parquet"],
            "annotate": ["-o", folder / "annotated.conllu"],
            "check": ["--json"],
        }.items():
            compare(
                f"`{name}`, a folder of articles",
                repeated([*LESBAR, name, texts, *options]).seconds,
                "`featurize`",
                cold,
            )

        rated = shutil.copy(DATA / "textcomplexityde/benchmark.csv", folder)
        measure([*LESBAR, "featurize", rated, "--unit", "sentence", "-o", folder / "rated.parquet"])
        evaluate = [
            *LESBAR,
            "evaluate",
            folder / "rated.parquet",
            "--target",
            "MOS",
            "--fold-column",
            "fold",
            "--model",
        ]
        rf, gp = (measure([*evaluate, model]).seconds for model in ("rf", "gp"))
        compare("`evaluate --model rf`, 1,000 rows", rf, "`gp`", gp)


if __name__ == "__main__":
    main()

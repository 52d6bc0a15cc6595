"""Writing cached rows in each format, beside a cold run of `featurize`: python -m benchmarks.writing"""

import pandas as pd

from benchmarks.processes import LESBAR, measure, print_row, scratch, sentences

ROWS = 10_000


def main() -> None:
    with scratch() as folder:
        corpus, cache = folder / "corpus.csv", folder / "cache"
        pd.DataFrame({"text": sentences()[:ROWS]}).to_csv(corpus, index=False)
        cold = measure([*LESBAR, "featurize", corpus], cache).seconds
        print_row(f"{ROWS:,} rows", "Seconds", "Cold runs")
        print_row("Not cached, to `.parquet`", f"{cold:.1f}", "1.0")
        for suffix in (".parquet", ".csv", ".jsonl", ".xlsx"):
            seconds = measure([*LESBAR, "featurize", corpus, "-o", folder / f"matrix{suffix}"], cache).seconds
            print_row(f"Cached, to `{suffix}`", f"{seconds:.1f}", f"{seconds / cold:.1f}")


if __name__ == "__main__":
    main()

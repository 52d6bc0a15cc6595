"""How well the word norms agree with ratings and levels: python -m benchmarks.norms

The list in gold/norms.csv is model-labelled, apart from the list that lesbar ships. The words with an age were drawn at
random from six bands of frequency. The others were chosen as typical of a level.
"""

import pandas as pd

import lesbar
from benchmarks.common import DATA, ROOT
from lesbar.german.norms import LEVELS


def estimates(texts: pd.Series) -> pd.DataFrame:
    matrix = lesbar.featurize(list(texts), "norms.aoa_mean,norms.level_mean,norms.level_above_*", jobs=1, cache=False)
    return matrix.filter(like="norms.").rename(columns=lambda name: name.removeprefix("norms."))


def spearman(one: pd.Series, other: pd.Series) -> str:
    return f"Spearman {one.corr(other, method='spearman'):.2f}"


def main() -> None:
    words = pd.read_csv(ROOT / "benchmarks" / "gold" / "norms.csv")
    found, levels = estimates(words["word"]), words["level"].map(LEVELS.index) + 1
    years, steps = found["aoa_mean"] - words["age"], found["level_mean"] - levels
    print(f"{len(words)} model-labelled words, {words['age'].count()} with an age")
    print(f"  age: {spearman(found['aoa_mean'], words['age'])}, mean error {years.mean():+.1f} years")
    print(f"  level: {spearman(found['level_mean'], levels)}, mean error {steps.mean():+.1f},", end=" ")
    print(f"{(steps == 0).mean():.0%} exact, {(steps.abs() <= 1).mean():.0%} within one")

    nouns = pd.read_csv(DATA / "aoa" / "multipic.csv")
    print("MultiPic, rated by people:", spearman(estimates(nouns["word"])["aoa_mean"], nouns["aoa"]))

    texts = pd.read_csv(DATA / "levels" / "textbooks.csv")
    found, levels = estimates(texts["text"]), texts["level"].map(LEVELS.index)
    print(f"Textbooks: age {spearman(found['aoa_mean'], levels)}, level {spearman(found['level_mean'], levels)}")
    print(found.groupby(texts["level"]).mean().round(2).to_string())


if __name__ == "__main__":
    main()

"""Which columns change with a text's length: python -m benchmarks.lengths

Each article is cut at sentence ends into chunks of about 100 words. A column's shift is the mean difference between
an article and its chunks, in standard deviations between the articles or between the chunks, whichever is smaller.
"""

from pathlib import Path

import numpy as np
import pandas as pd

import lesbar
from benchmarks.common import DATA

CHUNK_WORDS = 100


def shifts(data: Path, every: int) -> pd.Series:
    articles = pd.read_csv(data / "klexikon/articles.csv.gz")["text"][::every].tolist()
    sentences = lesbar.featurize(articles, "token.words", per_sentence=True)
    before = sentences.groupby("source_row")["token.words"].cumsum() - sentences["token.words"]
    chunks = sentences.groupby(["source_row", before // CHUNK_WORDS]).agg(
        start=("char_start", "min"), end=("char_end", "max"), words=("token.words", "sum")
    )
    chunks = chunks[chunks["words"] >= CHUNK_WORDS / 2].droplevel(1)
    texts = [articles[row][start:end] for row, start, end in chunks[["start", "end"]].itertuples()]
    whole, parts = lesbar.featurize(articles), lesbar.featurize(pd.Series(texts, chunks.index))
    spread = np.minimum(whole.std(), parts.std())
    return ((whole - parts.groupby(level=0).mean()).mean() / spread.where(spread > 0)).abs()


if __name__ == "__main__":
    table = pd.DataFrame(lesbar.list_features()).set_index("name").assign(shift=shifts(DATA, every=3))
    print(table.groupby("length_dependent")["shift"].agg(["size", "median", "max"]).round(2))
    print(table[~table["length_dependent"]]["shift"].nlargest(10).round(2).to_string())

"""The rated sentences that the bundled scorers learn from, and where training and the benchmarks find their data."""

import hashlib
import os
from functools import cache
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("LESBAR_DATA") or ROOT.parent / "shared" / "data")


@cache
def rated_by_people() -> pd.DataFrame:
    """The 1,000 sentences of TextComplexityDE, with their folds."""
    return pd.read_csv(DATA / "textcomplexityde" / "benchmark.csv")


@cache
def rated_by_model() -> pd.DataFrame:
    """The model-labelled sentences: `source`, `group`, `text` and `rating`. `ratings.md` describes them."""
    texts = pd.read_csv(DATA / "rated" / "sentences.csv.gz")["text"]
    by_digest = dict(zip(texts.map(text_digest), texts, strict=True))
    outside = pd.read_csv(ROOT / "training" / "ratings.csv", dtype={"digest": str})
    outside["text"] = [by_digest[digest] for digest in outside.pop("digest")]
    return pd.concat([outside, pd.read_csv(ROOT / "training" / "written.csv")], ignore_index=True)


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]

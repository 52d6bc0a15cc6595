"""Where training and the benchmarks find their data."""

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

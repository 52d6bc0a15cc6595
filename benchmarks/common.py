"""Where the benchmarks read their data and keep their results."""

from training.data import DATA, ROOT

__all__ = ["DATA", "RESULTS", "ROOT"]
RESULTS = ROOT / "benchmarks" / "results"

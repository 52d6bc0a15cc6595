"""The MERLIN figures of docs/models.md: `python -m benchmarks.merlin [MODELS]`."""

import sys

from benchmarks.common import DATA
from benchmarks.processes import scratch
from lesbar.cli import main

if __name__ == "__main__":
    with scratch() as folder:
        matrix, models = str(folder / "essays.parquet"), sys.argv[1] if sys.argv[1:] else "gp,rf,ridge"
        main(["featurize", str(DATA / "merlin" / "essays.csv.gz"), "-o", matrix])
        main(["evaluate", matrix, "--target", "level", "--fold-column", "fold", "--model", models])

"""Record each default column's version with a checksum of its values: python -m scripts.snapshot

Stored matrices and models trust the versions, so a test fails when values change and their version does not.
"""

import csv
import json
from pathlib import Path

import numpy as np

import lesbar
from lesbar.annotation import pipeline

ROOT = Path(__file__).parents[1]
FILE = ROOT / "tests" / "features" / "snapshot.json"

Snapshot = dict[str, tuple[str, float]]


def take() -> Snapshot:
    with (ROOT / "examples/corpus.csv").open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    matrix = lesbar.featurize([*texts, " ".join(texts), (ROOT / "examples/letter.txt").read_text("utf-8")], cache=False)
    checksums = np.sqrt(np.arange(2, len(matrix) + 2)) @ matrix.fillna(-1).to_numpy()
    return {
        entry["name"]: (f"{pipeline.VERSION}/{entry['version']}", float(f"{checksum:.8g}"))
        for entry, checksum in zip(lesbar.list_features(), checksums, strict=True)
    }


def stored() -> Snapshot:
    return {name: (version, checksum) for name, (version, checksum) in json.loads(FILE.read_text()).items()}


def changed_in_silence(before: Snapshot, now: Snapshot) -> list[str]:
    same_version = [name for name in now if name in before and before[name][0] == now[name][0]]
    return [name for name in same_version if not np.isclose(before[name][1], now[name][1], rtol=1e-5, atol=1e-4)]


if __name__ == "__main__":
    snapshot = take()
    if FILE.exists() and (changed := changed_in_silence(stored(), snapshot)):
        raise SystemExit(f"Raise the version of these columns, or annotation.pipeline.VERSION: {', '.join(changed)}")
    lines = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in snapshot.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")

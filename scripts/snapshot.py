"""Record each column's version with a checksum of its values: python -m scripts.snapshot

Stored matrices and models trust the versions, so a test fails when values change and their version does not.
"""

import csv
import json
import tempfile
from pathlib import Path

import numpy as np

from lesbar.annotation import pipeline
from lesbar.annotation.arrays import Labels, Values
from lesbar.annotation.tokens import Tokens
from lesbar.features import dependency, entity, pos, tag
from lesbar.features.catalog import builtin
from lesbar.resources.choice import Resources
from tests.features.test_wordnet import SYNSETS, lmf

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "tests" / "features"
FILE = FOLDER / "snapshot.json"

Snapshot = dict[str, tuple[str, float]]


def values() -> dict[str, Values]:
    """Every column, on texts that between them give each one something to find."""
    with (ROOT / "examples/corpus.csv").open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    texts += [" ".join(texts), (ROOT / "examples/letter.txt").read_text("utf-8")]
    texts += (FOLDER / "snapshot_texts.txt").read_text("utf-8").split("\n=====\n")
    with tempfile.TemporaryDirectory() as folder:
        (wordnet := Path(folder, "tiny.xml")).write_bytes(lmf(SYNSETS))
        parsed = pipeline.annotate(texts, Resources(wordnet_path=str(wordnet)))
        tables = parsed, _with_every_label(parsed)
        return {name: np.concatenate([feature(t) for t in tables]) for name, feature in builtin().items()}


def _with_every_label(t: Tokens) -> Tokens:
    """The parser gives some labels too seldom to meet them in a few texts."""
    entities = [f"B-{kind}" for kind in entity.TYPES]
    labels = {"tag": tag.TAGS, "pos": pos.UNIVERSAL_TAGS, "dep": dependency.LABELS, "entity": entities}
    return t.replace(**{name: Labels(np.arange(len(t)) % len(all_), list(all_)) for name, all_ in labels.items()})


def take(columns: dict[str, Values]) -> Snapshot:
    def checksum(column: Values) -> float:
        return float(f"{np.sqrt(np.arange(2, len(column) + 2)) @ np.nan_to_num(column, nan=-1):.8g}")

    return {name: (f"{pipeline.VERSION}/{builtin()[name].column.version}", checksum(c)) for name, c in columns.items()}


def stored() -> Snapshot:
    return {name: (version, checksum) for name, (version, checksum) in json.loads(FILE.read_text()).items()}


def changed_in_silence(before: Snapshot, now: Snapshot) -> list[str]:
    same_version = [name for name in now if name in before and before[name][0] == now[name][0]]
    return [name for name in same_version if not np.isclose(before[name][1], now[name][1], rtol=1e-5, atol=1e-4)]


if __name__ == "__main__":
    snapshot = take(values())
    if FILE.exists() and (changed := changed_in_silence(stored(), snapshot)):
        raise SystemExit(f"Raise the version of these columns, or annotation.pipeline.VERSION: {', '.join(changed)}")
    lines = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in snapshot.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")

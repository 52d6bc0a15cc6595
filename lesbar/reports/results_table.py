"""The report on a matrix as a table, with a row per feature."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from lesbar.reports.correlations import Floats
from lesbar.reports.relation import Relation
from lesbar.tables.recipe import Column
from lesbar.tables.writing import open_writer


def write(features: Sequence[Column], constant: dict[Column, int], relation: Relation, out: str | Path) -> None:
    """The strongest evidence first. The `constant` features, given with their rows, come last and have no effect."""
    effects, order = relation.effects, relation.effects.ranking
    numbers = {"effect": effects.effect, "effect_low": effects.low, "effect_high": effects.high}
    numbers |= {"p": effects.p, "q": effects.q}
    if found := relation.by_label:
        for label, means, sds in zip(found.labels, found.means.T, found.sds.T, strict=True):
            numbers |= {f"mean_{label}": means, f"sd_{label}": sds}

    def filled(values: Floats) -> pa.Array:
        return pa.array(np.append(values[order], np.full(len(constant), np.nan)), from_pandas=True)

    names = [features[index].name for index in order] + [column.name for column in constant]
    table = {
        "feature": names,
        "n": [*effects.n[order].astype(int).tolist(), *constant.values()],
        **{name: filled(values) for name, values in numbers.items()},
        "measure": [effects.measure] * len(names),
        "test": [effects.test] * len(names),
    }
    with open_writer(out) as writer:
        writer.write(pa.table(table))

"""The report on a matrix as a page."""

import base64
from pathlib import Path

import numpy as np

from lesbar.reports import clusters, colours
from lesbar.reports.correlations import Floats, Pair
from lesbar.reports.distributions import histograms
from lesbar.reports.effects import HANDFUL
from lesbar.reports.page import write_page
from lesbar.reports.survey import Survey
from lesbar.tables.recipe import Column

SCRIPTS = ("matrix-data", "heatmap-drawing", "heatmap", "target-strips", "feature-table")
PRECISION = 1e-4
ZIPF = (
    "Zipf is a word’s frequency on a logarithmic scale: 3 is once in a million words, each step is ten times as "
    "often, and “der” has 7.5. Lower means rarer."
)


def write(survey: Survey, path: Path) -> None:
    write_page(
        path,
        "matrix",
        scripts=SCRIPTS,
        survey=survey,
        groups=_groups(survey),
        threshold=clusters.REDUNDANT,
        handful=HANDFUL,
        histograms=histograms,
        data=_data(survey),
        zipf=ZIPF if any(map(_is_zipf, survey.features)) else "",
    )


def _is_zipf(feature: Column) -> bool:
    return "zipf" in f"{feature.name} {feature.definition}".lower()


def _groups(survey: Survey) -> list[tuple[list[int], float]]:
    """Each redundant group with its weakest link; the member most related to the target comes first."""
    rank = np.argsort(survey.ranking)
    strength = np.abs(survey.between.spearman)
    return [
        (sorted(group, key=rank.__getitem__), strength[np.ix_(group, group)].min().round(9))
        for group in survey.redundant
    ]


def _data(survey: Survey) -> dict[str, object]:
    measures = survey.between._asdict()
    return {
        "features": [
            {"name": feature.name, "definition": feature.definition + f" {ZIPF}" * _is_zipf(feature)}
            for feature in survey.features
        ],
        "alike": {"strength": clusters.REDUNDANT, "rows": clusters.REDUNDANT_ROWS},
        "families": survey.families,
        "family": survey.family.tolist(),
        "clustered": clusters.clustered_order(survey.between.spearman).tolist(),
        "between": {name: _packed(values, PRECISION) for name, values in measures.items()},
        "familyMeans": {
            name: _packed(clusters.family_means(values, survey.shared_rows, survey.family), PRECISION)
            for name, values in measures.items()
        },
        "sharedRows": _packed(survey.shared_rows, 1),
        "target": _target(survey),
        "colours": {
            "scale": colours.DIVERGING,
            "undefined": colours.UNDEFINED,
            "ink": colours.INK,
            "dark": colours.DARK,
        },
    }


def _target(survey: Survey) -> dict[str, object] | None:
    if not survey.relation or not (target := survey.relation.target):
        return None
    return {
        "correlation": _listed(target.correlation),
        "partial": _listed(target.partial) if target.partial else None,
        "rows": survey.relation.effects.n.tolist(),
        "ranking": survey.ranking.tolist(),
    }


def _listed(pair: Pair) -> dict[str, list[float | None]]:
    return {
        name: [None if np.isnan(value) else round(value, 6) for value in values.tolist()]
        for name, values in pair._asdict().items()
    }


def _packed(symmetric: Floats, unit: float) -> dict[str, object]:
    """The lower triangle in whole `unit`s, a third the size of JSON numbers."""
    missing = -(2**15)
    cells = np.nan_to_num(symmetric[np.tril_indices(len(symmetric))] / unit, nan=missing).round()
    size = 2 if cells.max() < 2**15 else 4
    encoded = base64.b64encode(cells.astype(f"<i{size}").tobytes()).decode()
    return {"base64": encoded, "bytes": size, "unit": unit, "missing": missing}

"""`evaluate -o`: an evaluation as a page or a figure."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

from lesbar.files.locations import as_path
from lesbar.models.results import BASELINE_NOTE, Evaluation
from lesbar.reports import evaluation_panels as panels
from lesbar.reports.figure import LINE, Panel, as_data_url, new_figure, write_panels
from lesbar.reports.formats import Layout, is_page
from lesbar.reports.page import write_page

WORST_ROWS = 15
MOST_EXPLAINED = 2000  # rows per model that the pointer can ask about
LONGEST_EXCERPT = 500  # under the pointer
CHART = 7.5  # centimetres, before the page scales it


@dataclass(frozen=True)
class Chart:
    image: str  # a data URL
    points: list[list[float]]  # row, and its x and y as shares of the image, from the top left


def write(evaluation: Evaluation, path: str | PathLike[str], layout: Layout | None = None) -> None:
    """Write a page or a figure, by the extension of `path`."""
    if is_page(path := as_path(path)):
        _write_page(evaluation, path)
    else:
        write_panels(_panels(evaluation), layout or Layout(), path)


def _panels(evaluation: Evaluation) -> list[Panel]:
    kind, draw = ("confusion", panels.confusion) if evaluation.labels else ("predictions", panels.predictions)
    found = [Panel(kind, partial(draw, evaluation=evaluation, name=name)) for name in evaluation.models]
    height = 2.2 + 2 * LINE * len(evaluation.models)
    found.append(Panel("models", partial(panels.comparison, evaluation=evaluation), height))
    if evaluation.comparisons:
        found.append(Panel("differences", partial(panels.differences, evaluation=evaluation), height))
    if not evaluation.labels:
        found.append(Panel("intervals", partial(panels.intervals, evaluation=evaluation, name=evaluation.best)))
    if importance := evaluation.importance:
        height = 2.2 + 1.2 * LINE * min(len(importance.rise), panels.MOST_FAMILIES)
        found.append(Panel("families", partial(panels.families, importance=importance), height))
    return found


def _write_page(evaluation: Evaluation, path: Path) -> None:
    worst = {name: _worst_first(evaluation, name)[:MOST_EXPLAINED] for name in evaluation.models}
    write_page(
        path,
        "evaluation",
        scripts=["evaluation"],
        evaluation=evaluation,
        baseline_note=BASELINE_NOTE,
        measure_axis=panels.measure_range(evaluation),
        difference_axis=panels.difference_range(evaluation),
        worst={name: rows[:WORST_ROWS] for name, rows in worst.items()},
        **({"data": {}} if evaluation.labels else _scatter_plots(evaluation, worst)),
    )


def _scatter_plots(evaluation: Evaluation, worst: dict[str, list[int]]) -> dict[str, Any]:
    """The charts of ratings, and what the pointer shows for their dots."""
    charts = {
        kind: {name: _chart(partial(draw, evaluation=evaluation, name=name), rows) for name, rows in worst.items()}
        for kind, draw in (("scatters", panels.predictions), ("intervals", panels.intervals))
    }
    explained = {
        row: [_row_title(evaluation, row), _excerpt(evaluation, row), evaluation.ratings[row]]
        for row in sorted({row for rows in worst.values() for row in rows})
    }
    predicted = {
        name: {row: evaluation.models[name].mean[row].round(4).item() for row in rows} for name, rows in worst.items()
    }
    return {**charts, "data": {"rows": explained, "predicted": predicted}}


def _worst_first(evaluation: Evaluation, name: str) -> list[int]:
    if not evaluation.labels:
        return np.argsort(-panels.errors(evaluation, name), kind="stable").tolist()
    result, truth = evaluation.models[name], evaluation.ratings.astype(np.intp)
    wrong = np.flatnonzero(result.predicted != truth)
    return wrong[np.argsort(result.probabilities[wrong, truth[wrong]], kind="stable")].tolist()


def _row_title(evaluation: Evaluation, row: int) -> str:
    name = f" ({evaluation.row_names[row]})" if evaluation.row_names else ""
    return f"Row {evaluation.rows[row] + 1}{name}"


def _excerpt(evaluation: Evaluation, row: int) -> str:
    text = evaluation.texts[row] if evaluation.texts else ""
    return text if len(text) <= LONGEST_EXCERPT else f"{text[:LONGEST_EXCERPT]} …"


def _chart(draw: Callable[[SubFigure], object], rows: list[int]) -> Chart:
    """A panel as an image. Its first collection is one point per row."""
    with new_figure(CHART, CHART) as figure:
        draw(figure.add_subfigure(figure.add_gridspec()[0]))
        image, (axes,) = as_data_url(figure), figure.axes
        to_share = axes.transData + figure.transFigure.inverted()
        places = to_share.transform(np.asarray(axes.collections[0].get_offsets())[rows])
    points = [[row, round(x, 4), round(1 - y, 4)] for row, (x, y) in zip(rows, places.tolist(), strict=True)]
    return Chart(image, points)

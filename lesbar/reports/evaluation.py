"""`evaluate -o`: an evaluation as a page or a figure."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lesbar.models.results import BASELINE_NOTE, Evaluation
from lesbar.reports import evaluation_panels as panels
from lesbar.reports.figure import as_data_url, new_figure, write_figure
from lesbar.reports.formats import is_page
from lesbar.reports.page import write_page

WORST_ROWS = 15
MOST_EXPLAINED = 2000  # rows per model that the pointer can ask about
LONGEST_EXCERPT = 500
FIGURE_COLUMNS = 3
PANEL = 3.5  # inches


@dataclass(frozen=True)
class Chart:
    image: str  # a data URL
    points: list[list[float]]  # row, and its x and y as shares of the image, from the top left


def write(evaluation: Evaluation, path: str | PathLike[str]) -> None:
    """Write a page or a figure, by the extension of `path`."""
    (_write_page if is_page(Path(path)) else _write_figure)(evaluation, Path(path))


def _write_figure(evaluation: Evaluation, path: Path) -> None:
    each_model = panels.confusion if evaluation.labels else panels.predictions
    drawings = [partial(each_model, evaluation=evaluation, name=name) for name in evaluation.models]
    drawings.append(partial(panels.comparison, evaluation=evaluation))
    if evaluation.comparisons:
        drawings.append(partial(panels.differences, evaluation=evaluation))
    if not evaluation.labels:
        drawings.append(partial(panels.intervals, evaluation=evaluation, name=evaluation.best))
    if evaluation.importance:
        drawings.append(partial(panels.families, importance=evaluation.importance))
    columns = 2 if len(drawings) == 4 else FIGURE_COLUMNS
    rows = -(-len(drawings) // columns)
    with new_figure(PANEL * columns, PANEL * rows) as figure:
        grid = figure.add_gridspec(rows, columns, hspace=0.06, wspace=0.06)
        for place, draw in enumerate(drawings):
            draw(figure.add_subfigure(grid[place]).subplots())
        write_figure(figure, path)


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
        excerpt=partial(_excerpt, evaluation),
        **({"data": {}} if evaluation.labels else _scatter_plots(evaluation, worst)),
    )


def _scatter_plots(evaluation: Evaluation, worst: dict[str, list[int]]) -> dict[str, Any]:
    """The charts of ratings, and what the pointer shows for their dots."""
    charts = {
        kind: {name: _chart(partial(draw, evaluation=evaluation, name=name), rows) for name, rows in worst.items()}
        for kind, draw in (("scatters", panels.predictions), ("intervals", panels.intervals))
    }
    explained = {
        row: [int(evaluation.rows[row]) + 1, _excerpt(evaluation, row), evaluation.ratings[row]]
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


def _excerpt(evaluation: Evaluation, row: int) -> str:
    text = evaluation.texts[row] if evaluation.texts else ""
    return text if len(text) <= LONGEST_EXCERPT else f"{text[:LONGEST_EXCERPT]} …"


def _chart(draw: Callable[[Axes], object], rows: list[int]) -> Chart:
    """A panel as an image. Its first collection is one point per row."""
    with new_figure(PANEL, PANEL) as figure:
        axes = figure.subplots()
        draw(axes)
        image = as_data_url(figure)
        to_share = axes.transData + figure.transFigure.inverted()
        places = to_share.transform(np.asarray(axes.collections[0].get_offsets())[rows])
    points = [[row, round(x, 4), round(1 - y, 4)] for row, (x, y) in zip(rows, places.tolist(), strict=True)]
    return Chart(image, points)

"""`evaluate -o`: an evaluation as a page or a figure."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from lesbar.models.results import Evaluation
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
    summaries = [
        partial(panels.comparison, evaluation=evaluation),
        partial(panels.intervals, evaluation=evaluation, name=_best(evaluation)),
    ]
    if evaluation.importance:
        summaries.append(partial(panels.families, importance=evaluation.importance))
    drawings = [partial(panels.predictions, evaluation=evaluation, name=name) for name in evaluation.models] + summaries
    columns = 2 if len(drawings) == 4 else FIGURE_COLUMNS
    rows = -(-len(drawings) // columns)
    with new_figure(PANEL * columns, PANEL * rows) as figure:
        grid = figure.add_gridspec(rows, columns, hspace=0.06, wspace=0.06)
        for place, draw in enumerate(drawings):
            draw(figure.add_subfigure(grid[place]).subplots())
        write_figure(figure, path)


def _write_page(evaluation: Evaluation, path: Path) -> None:
    worst = {name: _worst_first(evaluation, name)[:MOST_EXPLAINED] for name in evaluation.models}
    scatters = {
        name: _chart(partial(panels.predictions, evaluation=evaluation, name=name), rows)
        for name, rows in worst.items()
    }
    intervals = {
        name: _chart(partial(panels.intervals, evaluation=evaluation, name=name), rows) for name, rows in worst.items()
    }
    explained = sorted({row for rows in worst.values() for row in rows})
    write_page(
        path,
        "evaluation",
        scripts=["evaluation"],
        evaluation=evaluation,
        best=_best(evaluation),
        rmse_axis=panels.rmse_range(evaluation),
        scatters=scatters,
        intervals=intervals,
        worst={name: rows[:WORST_ROWS] for name, rows in worst.items()},
        excerpt=partial(_excerpt, evaluation),
        data={
            "rows": {
                row: [int(evaluation.rows[row]) + 1, _excerpt(evaluation, row), evaluation.ratings[row]]
                for row in explained
            },
            "predicted": {
                name: {row: evaluation.models[name].mean[row].round(4).item() for row in rows}
                for name, rows in worst.items()
            },
        },
    )


def _best(evaluation: Evaluation) -> str:
    return min(evaluation.models, key=lambda name: evaluation.models[name].metrics.rmse)


def _worst_first(evaluation: Evaluation, name: str) -> list[int]:
    return np.argsort(-panels.errors(evaluation, name), kind="stable").tolist()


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

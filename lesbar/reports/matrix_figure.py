"""The report on a matrix as a figure for a paper."""

from pathlib import Path
from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.image import AxesImage
from scipy.optimize import isotonic_regression

from lesbar.reports import colours
from lesbar.reports.correlations import Floats
from lesbar.reports.figure import new_figure, short, write_figure
from lesbar.reports.page import counted, number
from lesbar.reports.survey import Survey, Target

MOST_LABELS = 56
MOST_PRINTED_VALUES = 16  # per side of the heatmap
STRONGEST = 30
SCALE = ListedColormap(colours.DIVERGING).with_extremes(bad=colours.UNDEFINED)


def write(survey: Survey, path: Path) -> None:
    with new_figure(12.2 if survey.target else 8.6, 7.8) as figure:
        if survey.target:
            left, right = figure.subplots(1, 2, width_ratios=[3.5, 1])
            _strongest(right, survey, survey.target)
        else:
            left = figure.subplots()
        image = _between(left, survey)
        bar = figure.colorbar(image, ax=figure.axes[-1], shrink=0.4, aspect=24, ticks=[-1, -0.5, 0, 0.5, 1])
        bar.ax.spines[:].set_visible(False)
        bar.set_label("Correlation (grey: undefined)")
        write_figure(figure, path)


def _between(axes: Axes, survey: Survey) -> AxesImage:
    count = len(survey.features)
    image = _heatmap(axes, survey.between.spearman, printed=count <= MOST_PRINTED_VALUES, aspect="equal")
    axes.set_anchor("N")
    axes.set_title(f"Spearman’s ρ of {counted(count, 'feature')} on {counted(survey.ranked_rows, 'row')}")
    edges = np.flatnonzero(np.diff(survey.family, prepend=-1, append=-1)) - 0.5
    for draw in (axes.hlines, axes.vlines):
        draw(edges[1:-1], -0.5, count - 0.5, colors=colours.INK, linewidth=0.3, alpha=0.5)
    if count <= MOST_LABELS:
        _label(axes, [feature.name for feature in survey.features], np.arange(count, dtype=float), count)
    else:
        largest = np.sort(np.argsort(-np.diff(edges), kind="stable")[:MOST_LABELS])
        _label(axes, [survey.families[index] for index in largest], (edges[largest] + edges[largest + 1]) / 2, count)
    return image


def _label(axes: Axes, names: list[str], centres: Floats, count: int) -> None:
    """Label both axes. Crowded labels move apart as little as they must, and a line leads to their cells."""
    steps = np.arange(len(names)) * count / MOST_LABELS
    places = np.clip(isotonic_regression(centres - steps).x, -0.5, count - 0.5 - steps[-1]) + steps
    labels = [short(name) for name in names]
    axes.set_xticks(places, labels, rotation=90)
    axes.set_yticks(places, labels)
    axes.tick_params(pad=9, labelsize=7 if len(names) > STRONGEST else 8)
    line = {
        "color": colours.MUTED,
        "linewidth": 0.4,
        "clip_on": False,
        "in_layout": False,
        "scalex": False,
        "scaley": False,
    }
    for centre, place in zip(centres, places, strict=True):
        axes.plot([-0.002, -0.014], [centre, place], transform=axes.get_yaxis_transform(), **line)
        axes.plot([centre, place], [-0.002, -0.014], transform=axes.get_xaxis_transform(), **line)


def _strongest(axes: Axes, survey: Survey, target: Target) -> None:
    best = target.ranking[:STRONGEST]
    measures = {"Spearman’s ρ": target.correlation.spearman, "Pearson’s r": target.correlation.pearson}
    if target.partial:
        measures |= {"ρ, equal length": target.partial.spearman, "r, equal length": target.partial.pearson}
    _heatmap(axes, np.array(list(measures.values())).T[best], printed=True, aspect="auto")
    axes.set_box_aspect(3.5 * len(best) / STRONGEST)
    axes.set_anchor("N")
    axes.set_title(f"Strongest with {short(target.name, 16)}")
    axes.set_xticks(range(len(measures)), list(measures), rotation=90)
    axes.set_yticks(range(len(best)), [short(survey.features[index].name) for index in best])


def _heatmap(axes: Axes, values: Floats, *, printed: bool, aspect: Literal["equal", "auto"]) -> AxesImage:
    image = axes.imshow(values, cmap=SCALE, vmin=-1, vmax=1, interpolation="none", aspect=aspect)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    if printed:
        for (row, column), value in np.ndenumerate(values):
            axes.text(column, row, number(value), color=colours.ink_on(value), size=7, ha="center", va="center")
    return image

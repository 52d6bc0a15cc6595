"""The report on a matrix as a figure for a paper."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from scipy.optimize import isotonic_regression

from lesbar.reports import colours
from lesbar.reports.by_label import ByLabel
from lesbar.reports.correlations import Floats, Integers
from lesbar.reports.figure import new_figure, short, write_figure
from lesbar.reports.page import counted, number, quantity
from lesbar.reports.survey import Survey, Target

# Lengths are in inches. The figure is cropped to what is drawn, so long labels are never cut off.
LONGEST_SIDE = 6.6
CELL = 0.42  # holds a printed value
LINE = 0.12  # holds a label
GAP = 0.45
STRONGEST = 30
END = 1 + 1 / (len(colours.DIVERGING) - 1)  # so that each colour is centred on its value, as on the page
SCALE = ListedColormap(colours.DIVERGING).with_extremes(bad=colours.UNDEFINED)


def write(survey: Survey, path: Path) -> None:
    side = min(LONGEST_SIDE, CELL * len(survey.features))
    with new_figure(1, 1) as figure:
        figure.set_layout_engine("none")
        image = _between(_beside(figure, side, side), survey, side)
        if survey.by_label:
            _by_label(figure, survey, survey.by_label, side)
        elif survey.target:
            _strongest(figure, survey, survey.target, side)
        bar = figure.colorbar(image, _beside(figure, 0.12, 2), ticks=[-1, -0.5, 0, 0.5, 1])
        bar.ax.spines[:].set_visible(False)
        bar.set_label("Correlation (grey: undefined)")
        write_figure(figure, path)


def _beside(figure: Figure, width: float, height: float) -> Axes:
    """New axes to the right of all that is drawn, level at the top."""
    left = figure.get_tightbbox().x1 + GAP if figure.axes else 0
    return figure.add_axes((left, -height, width, height))


def _between(axes: Axes, survey: Survey, side: float) -> AxesImage:
    count, most_labels = len(survey.features), int(side / LINE)
    image = _heatmap(axes, survey.between.spearman, printed=count * CELL <= LONGEST_SIDE)
    axes.set_title(f"Spearman’s ρ of {counted(count, 'feature')} on {counted(survey.ranked_rows, 'row')}")
    edges = np.flatnonzero(np.diff(survey.family, prepend=-1, append=-1)) - 0.5
    for draw in (axes.hlines, axes.vlines):
        draw(edges[1:-1], -0.5, count - 0.5, colors=colours.INK, linewidth=0.3, alpha=0.5)
    if count <= most_labels:
        names, centres = [feature.name for feature in survey.features], np.arange(count, dtype=float)
    else:
        largest = np.sort(np.argsort(-np.diff(edges), kind="stable")[:most_labels])
        names, centres = [survey.families[index] for index in largest], (edges[largest] + edges[largest + 1]) / 2
    # Crowded labels move apart as little as they must.
    steps = np.arange(len(names)) * count / most_labels
    _label(axes, names, centres, np.clip(isotonic_regression(centres - steps).x, -0.5, count - 0.5 - steps[-1]) + steps)
    return image


def _label(axes: Axes, names: list[str], centres: Floats, places: Floats) -> None:
    """Label both axes, with a line from each label's place to the centre of its cells."""
    labels = [short(name) for name in names]
    axes.set_xticks(places, labels, rotation=90)
    axes.set_yticks(places, labels)
    axes.tick_params(pad=9)
    axes.set_autoscale_on(False)
    reach = [-0.015 / axes.get_position().width, -0.09 / axes.get_position().width]
    for ends in zip(centres, places, strict=True):
        for line in (
            *axes.plot(reach, ends, transform=axes.get_yaxis_transform()),
            *axes.plot(ends, reach, transform=axes.get_xaxis_transform()),
        ):
            line.set(color=colours.MUTED, linewidth=0.4, clip_on=False)


def _strongest(figure: Figure, survey: Survey, target: Target, side: float) -> None:
    best, title = _best(survey, "with", target.name)
    measures = {"Spearman’s ρ": target.correlation.spearman, "Pearson’s r": target.correlation.pearson}
    if target.partial:
        measures |= {"ρ, equal length": target.partial.spearman, "r, equal length": target.partial.pearson}
    axes = _beside(figure, CELL * len(measures), min(side, CELL * len(best)))
    _heatmap(axes, np.array(list(measures.values())).T[best], printed=True)
    _label_panel(axes, title, list(measures), [survey.features[index].name for index in best])


def _by_label(figure: Figure, survey: Survey, found: ByLabel, side: float) -> None:
    """The mean of each label, shaded by its distance from the mean of all, and then the effect sizes."""
    best, title = _best(survey, "by", found.name)
    effects = {"η² of ranks": found.effect.spearman}
    if found.partial:
        effects["η², equal length"] = found.partial.spearman
    shades = np.column_stack([colours.shade(found.shifts), *effects.values()])[best]
    axes = _beside(figure, 1.25 * CELL * shades.shape[1], min(side, CELL * len(best)))
    _heatmap(axes, shades, printed=False)
    axes.axvline(len(found.labels) - 0.5, color="white", linewidth=3)
    for (row, column), shade in np.ndenumerate(shades):
        is_mean = column < len(found.labels) and not np.isnan(shade)
        text = quantity(found.means[int(best[row]), column]) if is_mean else number(shade)
        axes.text(column, row, text, color=colours.ink_on(shade), size=7, ha="center", va="center")
    headings = [*(f"Mean, {label}" for label in found.labels), *effects]
    _label_panel(axes, title, headings, [survey.features[index].name for index in best])


def _best(survey: Survey, preposition: str, target: str) -> tuple[Integers, str]:
    """The features to list, and a title. If not all fit, each family has an equal say, or length would fill it."""
    best, title = survey.ranking, f"{preposition} {short(target, 24)}"
    if len(best) <= STRONGEST:
        return best, title[0].upper() + title[1:]
    family = survey.family[best]
    place_in_family = np.array([np.count_nonzero(family[:rank] == each) for rank, each in enumerate(family)])
    return best[place_in_family < max(1, STRONGEST // len(survey.families))][:STRONGEST], f"Each family’s best {title}"


def _label_panel(axes: Axes, title: str, headings: list[str], names: list[str]) -> None:
    axes.set_title(title, loc="right")
    axes.set_xticks(range(len(headings)), list(map(short, headings)), rotation=90)
    axes.set_yticks(range(len(names)), list(map(short, names)))
    box = axes.get_position()
    overhang = box.x0 - (axes.get_tightbbox() or axes.bbox).x0 / axes.figure.dpi
    axes.set_position(box.translated(overhang, 0))


def _heatmap(axes: Axes, values: Floats, *, printed: bool) -> AxesImage:
    image = axes.imshow(values, cmap=SCALE, vmin=-END, vmax=END, interpolation="none", aspect="auto")
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    if printed:
        for (row, column), value in np.ndenumerate(values):
            axes.text(column, row, number(value), color=colours.ink_on(value), size=7.5, ha="center", va="center")
    return image

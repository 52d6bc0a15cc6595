"""The report on a matrix as a figure for a paper. Lengths are in centimetres."""

from functools import partial
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import SubFigure
from scipy.optimize import isotonic_regression

from lesbar.errors import counted
from lesbar.reports import colours
from lesbar.reports.by_label import ByLabel
from lesbar.reports.correlations import Floats, Integers
from lesbar.reports.figure import LETTER, LINE, Panel, entitle, short, size, wrapped, write_panels
from lesbar.reports.formats import Layout
from lesbar.reports.page import number, quantity
from lesbar.reports.relation import Relation
from lesbar.reports.survey import Survey

MOST_LISTED, LISTED_BESIDE_OTHERS, MOST_DISTRIBUTIONS = 30, 18, 12
ROW = 0.34  # of a listed feature
CELL = 0.85  # holds a printed value
FRAME = 2.3  # the height of a list's title, axis and key
KEY = 1.7  # the width of the heatmap's colour key
SHORTEST_NAME = 22  # in letters; the heatmap names families rather than cut its features' names further
SMALL_CHART = 4.2  # the least width of one feature's distributions
PERCENTILES = (5, 25, 50, 75, 95)
END = 1 + 1 / (len(colours.DIVERGING) - 1)  # so that each colour is centred on its value, as on the page
SCALE = ListedColormap(colours.DIVERGING).with_extremes(bad=colours.UNDEFINED)


def write(survey: Survey, path: Path, layout: Layout) -> None:
    panels = [Panel("heatmap", partial(_between, survey=survey))]
    if relation := survey.relation:
        listed = np.clip(len(survey.features), 3, MOST_LISTED if len(layout.panels) == 1 else LISTED_BESIDE_OTHERS)
        height = FRAME + ROW * listed
        panels.append(Panel("effects", partial(_effects, survey=survey, relation=relation), height))
        if found := relation.by_label:
            panels.append(Panel("means", partial(_means, survey=survey, found=found), height + 1))
            across = max(int(layout.width / SMALL_CHART), 1) if len(layout.panels) == 1 else 2
            down = -(-min(len(survey.features), MOST_DISTRIBUTIONS) // across)
            height = 1.2 + min(down * _chart_height(found), max(height, _chart_height(found)))
            panels.append(Panel("distributions", partial(_distributions, survey=survey, found=found), height))
    write_panels(panels, layout, path)


def _between(panel: SubFigure, survey: Survey) -> None:
    """Features are named if all their names fit, and otherwise the families."""
    (width, height), count = size(panel), len(survey.features)
    entitle(panel, f"{counted(count, 'feature')} on {counted(survey.ranked_rows, 'row')}")
    edges = np.flatnonzero(np.diff(survey.family, prepend=-1, append=-1)) - 0.5

    room = min(width - 0.6, height - 1.1)  # for the cells and their names
    names, centres = [feature.name for feature in survey.features], np.arange(count, dtype=float)
    longest = int(min(room - count * LINE, room * 0.6) / LETTER)
    if by_family := longest < min(max(map(len, names)), SHORTEST_NAME):
        names, longest = survey.families, int(0.3 * room / LETTER)
    names = [short(name, longest) for name in names]
    side = room - max(LETTER * max(map(len, names)), KEY)
    if by_family:
        largest = np.sort(np.argsort(-np.diff(edges), kind="stable")[: int(side / LINE)])
        names, centres = [names[index] for index in largest], (edges[largest] + edges[largest + 1]) / 2

    axes = panel.subplots()
    _cells(axes, survey.between.spearman)
    axes.set(box_aspect=1, autoscale_on=False)
    if count * CELL <= side:
        _print(axes, survey.between.spearman, np.vectorize(number)(survey.between.spearman))
    for draw in (axes.hlines, axes.vlines):
        draw(edges[1:-1], -0.5, count - 0.5, colors=colours.INK, linewidth=0.3, alpha=0.5)
    # Crowded labels move apart as little as they must.
    steps = np.arange(len(names)) * min(count * LINE / side, count / len(names))
    places = np.clip(isotonic_regression(centres - steps).x, -0.5, count - 0.5 - steps[-1]) + steps
    _label(axes, names, centres, places, 0.2 / side)
    corner = axes.inset_axes((-KEY / side, -0.6 / side, (KEY - 0.3) / side, 0.15 / side))
    key = panel.colorbar(axes.images[0], corner, orientation="horizontal", ticks=[-1, 0, 1], label="Spearman’s ρ")
    key.ax.spines[:].set_visible(False)
    key.ax.xaxis.labelpad = 1


def _label(axes: Axes, names: list[str], centres: Floats, places: Floats, reach: float) -> None:
    """Label both axes, with a line from each label's place to the centre of its cells."""
    axes.set_xticks(places, names, rotation=90)
    axes.set_yticks(places, names)
    axes.tick_params(pad=7)
    for ends in zip(centres, places, strict=True):
        for line in (
            *axes.plot([-reach / 6, -reach], ends, transform=axes.get_yaxis_transform()),
            *axes.plot(ends, [-reach / 6, -reach], transform=axes.get_xaxis_transform()),
        ):
            line.set(color=colours.MUTED, linewidth=0.4, clip_on=False)


def _effects(panel: SubFigure, survey: Survey, relation: Relation) -> None:
    found, (width, height) = relation.effects, size(panel)
    best = _best(panel, survey, int((height - FRAME) / ROW + 0.01), f"Relation to {short(relation.name, 24)}")
    axes, rows = panel.subplots(), np.arange(len(best))
    axes.axvline(0, color=colours.INK, linewidth=0.6)
    axes.hlines(rows, found.low[best], found.high[best], color=colours.ACCENT, linewidth=3, alpha=0.35)
    axes.plot(found.effect[best], rows, "o", color=colours.ACCENT, markersize=2.5)
    caption = f"{found.measure} with 95% interval. Above 0: {found.meaning}."
    held = relation.target.partial if relation.target else None
    if held and relation.target and found.effect is relation.target.correlation.spearman:
        axes.plot(held.spearman[best], rows, "o", color=colours.WARM, markerfacecolor="none", markersize=3.5, mew=0.7)
        caption += " Rings: at equal length."
    _name_rows(axes, survey, best, width)
    axes.grid(axis="y", color=colours.RULE, linewidth=0.4)
    axes.locator_params(axis="x", nbins=4)
    axes.set(ylim=(len(best) - 0.4, -0.6), axisbelow=True)
    axes.spines["left"].set_visible(False)
    _caption(panel, caption)


def _means(panel: SubFigure, survey: Survey, found: ByLabel) -> None:
    """The mean of each label, shaded by its distance from the mean of all."""
    width, height = size(panel)
    best = _best(panel, survey, int((height - FRAME - 1) / ROW + 0.01), f"Means by {short(found.name, 24)}")
    axes, shades = panel.subplots(), colours.shade(found.shifts[best])
    _cells(axes, shades)
    longest = _name_rows(axes, survey, best, width, share=0.45)
    cell = (width - 0.5 - LETTER * longest) / len(found.labels)
    for digits in (3, 2):
        means = np.vectorize(quantity)(found.means[best], digits)
        if 1.1 * LETTER * max(map(len, means.flat)) <= cell:
            _print(axes, shades, means)
            break
    labels = [short(label, 14) for label in found.labels]
    step = int(np.ceil(LINE / cell))
    axes.set_xticks(range(0, len(labels), step), labels[::step], rotation=90 * (LETTER * max(map(len, labels)) > cell))
    key = panel.colorbar(
        axes.images[0], ax=axes, location="bottom", fraction=0.2 / (height - FRAME), aspect=30, pad=0.02
    )
    key.set_ticks(colours.shade(np.arange(-2, 3)).tolist(), labels=["−2", "−1", "0", "1", "2"])
    key.ax.spines[:].set_visible(False)
    _caption(panel, "Colour: standard deviations from the mean of all labels.")


def _distributions(panel: SubFigure, survey: Survey, found: ByLabel) -> None:
    width, height = size(panel)
    across, down = max(int(width / SMALL_CHART), 1), max(int((height - 1.2) / _chart_height(found) + 0.01), 1)
    best = _best(panel, survey, min(across * down, MOST_DISTRIBUTIONS), f"Spread by {short(found.name, 24)}")
    across, labels = min(across, len(best)), np.arange(len(found.labels))
    charts = panel.subplots(-(-len(best) // across), across, sharey=True, squeeze=False).ravel()
    for axes, index in zip(charts, best, strict=False):
        samples = [values if len(values) else [np.nan] for values in found.split(index)]
        lowest, lower, median, upper, highest = np.array([np.percentile(each, PERCENTILES) for each in samples]).T
        axes.hlines(labels, lowest, highest, color=colours.ACCENT, linewidth=0.7)
        axes.hlines(labels, lower, upper, color=colours.ACCENT, linewidth=4.5)
        axes.plot(median, labels, "o", color="white", markeredgecolor=colours.INK, markersize=3.2, mew=0.6)
        name, room = survey.features[index].name, int((width - 1.5) / across / LETTER)
        lines = [name] if len(name) <= room else name.replace(".", ".\n", 1).split("\n", 1)
        axes.set_title("\n".join(short(line, room) for line in lines))
        axes.locator_params(axis="x", nbins=3)
        axes.tick_params(axis="y", length=0)
    for axes in charts[len(best) :]:
        axes.set_visible(False)
    charts[0].set_yticks(labels, [short(label, 12) for label in found.labels])
    charts[0].set_ylim(len(labels) - 0.4, -0.6)
    _caption(panel, "Median, quartiles, and 5th to 95th percentile.")


def _chart_height(found: ByLabel) -> float:
    return 1.3 + LINE * len(found.labels)


def _best(panel: SubFigure, survey: Survey, count: int, title: str) -> Integers:
    """The features to list. Of a large set, each family has an equal say, or measures of length would fill it."""
    best, count = survey.ranking, int(np.clip(count, 1, MOST_LISTED))
    if len(best) > 2 * MOST_LISTED and survey.relation:
        family = survey.family[best]
        place_in_family = np.array([np.count_nonzero(family[:rank] == each) for rank, each in enumerate(family)])
        chosen = place_in_family < max(count // len(survey.families), 1)
        best, title = best[chosen], f"{title}: each family’s strongest"
    elif len(best) > count:
        title += f": {count} strongest of {len(best)}"
    entitle(panel, title)
    return best[:count]


def _name_rows(axes: Axes, survey: Survey, features: Integers, width: float, share: float = 0.58) -> int:
    """Returns the length of the longest name."""
    names = [short(survey.features[index].name, int(share * width / LETTER)) for index in features]
    axes.set_yticks(range(len(names)), names)
    axes.tick_params(axis="y", length=0)
    return max(map(len, names))


def _caption(panel: SubFigure, text: str) -> None:
    panel.supxlabel(wrapped(text, size(panel)[0]), x=0.01, ha="left", size=7, color=colours.MUTED)


def _cells(axes: Axes, values: Floats) -> None:
    axes.imshow(values, cmap=SCALE, vmin=-END, vmax=END, interpolation="none", aspect="auto")
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)


def _print(axes: Axes, shades: Floats, texts: np.ndarray) -> None:
    for (row, column), shade in np.ndenumerate(shades):
        axes.text(column, row, str(texts[row, column]), color=colours.ink_on(shade), ha="center", va="center")

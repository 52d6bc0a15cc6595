"""The charts of an evaluation, each drawn on the panel that it is given."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import SubFigure

from lesbar.models.results import Evaluation, Importance
from lesbar.models.scaling import Floats
from lesbar.reports import colours
from lesbar.reports.figure import LETTER, LINE, entitle, short, size
from lesbar.reports.page import number

MOST_VECTOR_POINTS = 3000  # more would make an SVG file large and slow
MOST_FAMILIES = 14
WIDTH_GROUPS = 5


def errors(evaluation: Evaluation, name: str) -> Floats:
    return np.abs(evaluation.models[name].mean - evaluation.ratings)


def measure_range(evaluation: Evaluation) -> tuple[float, float]:
    """An axis with room for every model's interval and folds."""
    estimates = [result.metrics.estimate for result in evaluation.models.values()]
    return _padded(np.array([value for each in estimates for value in (each.value, each.low, each.high, *each.folds)]))


def difference_range(evaluation: Evaluation) -> tuple[float, float]:
    return _padded(np.array([0, *(end for each in evaluation.comparisons for end in (each.low, each.high))]))


def _axes(panel: SubFigure, title: str) -> Axes:
    entitle(panel, title)
    return panel.subplots()


def predictions(panel: SubFigure, evaluation: Evaluation, name: str) -> None:
    result, axes = evaluation.models[name], _axes(panel, short(name, 30))
    _scatter(axes, evaluation.ratings, result.mean, colours.ACCENT)
    axes.axline((0, 0), slope=1, color=colours.INK, linewidth=0.7)
    limits = _padded(np.concatenate([evaluation.ratings, *(each.mean for each in evaluation.models.values())]))
    axes.set(
        xlim=limits, ylim=limits, xlabel=f"Rated ({short(evaluation.target, 20)})", ylabel="Predicted", box_aspect=1
    )
    summary = f"RMSE {number(result.metrics.rmse, 3)}\nr {number(result.metrics.pearson)}"
    axes.text(0.04, 0.98, summary, transform=axes.transAxes, va="top", linespacing=1.4)


def intervals(panel: SubFigure, evaluation: Evaluation, name: str) -> None:
    result = evaluation.models[name]
    axes = _axes(panel, f"{short(name, 20)}: {result.metrics.coverage90:.1%} inside")
    width, error = result.high - result.low, errors(evaluation, name)
    missed = (evaluation.ratings < result.low) | (evaluation.ratings > result.high)
    _scatter(axes, width, error, np.where(missed, colours.WARM, colours.ACCENT).tolist())
    level = width.astype(np.float32)  # equal widths may differ in the last bit
    group = np.searchsorted(np.quantile(level, np.arange(1, WIDTH_GROUPS) / WIDTH_GROUPS), level)
    means = np.array([(width[group == each].mean(), error[group == each].mean()) for each in np.unique(group)])
    axes.plot(
        *means.T, "o-", color=colours.INK, markersize=4, markeredgecolor="white", linewidth=1.2, label="Mean error"
    )
    axes.scatter([], [], s=12, color=colours.WARM, label="Outside its interval")
    axes.set(xlabel="Width of the 90% interval", ylabel="Absolute error", box_aspect=1)
    axes.set_xlim(_padded(np.concatenate([each.high - each.low for each in evaluation.models.values()])))
    axes.set_ylim(0, 1.25 * max(errors(evaluation, each).max() for each in evaluation.models) or 1)
    axes.legend(loc="upper left", borderaxespad=0, handletextpad=0.3, labelspacing=0.2)


def confusion(panel: SubFigure, evaluation: Evaluation, name: str) -> None:
    assert evaluation.labels
    axes, labels = _axes(panel, short(name, 30)), [short(label, 12) for label in evaluation.labels.names]
    longest = LETTER * max(map(len, labels))
    cell = (min(size(panel)) - 1.5 - longest) / len(labels)
    counts = np.array(evaluation.models[name].metrics.confusion)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    axes.imshow(shares, cmap=LinearSegmentedColormap.from_list("", ["white", colours.ACCENT]), vmin=0, vmax=1)
    for row, column in np.argwhere(counts) if cell > max(LINE, 1.2 * LETTER * len(str(counts.max()))) else ():
        ink = "white" if shares[row, column] > 0.7 else colours.INK
        axes.text(column, row, counts[row, column], ha="center", va="center", color=ink)
    named = range(0, len(labels), int(np.ceil(LINE / cell)))
    axes.set_xticks(named, labels[:: named.step], rotation=90 * (longest > cell))
    axes.set_yticks(named, labels[:: named.step])
    axes.set(xlabel="Predicted", ylabel=f"True ({short(evaluation.target, 20)})")


def comparison(panel: SubFigure, evaluation: Evaluation) -> None:
    axes = _axes(panel, "Models, with 95% interval and folds")
    for place, result in enumerate(evaluation.models.values()):
        value, low, high, folds = result.metrics.estimate
        _band(axes, place, value, low, high)
        axes.plot(folds, [place] * len(folds), "|", color=colours.MUTED, markersize=8)
    _name_rows(axes, list(evaluation.models))
    axes.set(xlim=measure_range(evaluation), xlabel=evaluation.measure)
    axes.locator_params(axis="x", nbins=4)


def differences(panel: SubFigure, evaluation: Evaluation) -> None:
    axes = _axes(panel, f"Behind {short(evaluation.best, 18)}, with paired 95% interval")
    for place, each in enumerate(evaluation.comparisons):
        _band(axes, place, each.difference, each.low, each.high)
    axes.axvline(0, color=colours.INK, linewidth=0.7)
    _name_rows(axes, [each.model for each in evaluation.comparisons])
    axes.locator_params(axis="x", nbins=4)
    axes.set(xlabel=evaluation.measure)


def _band(axes: Axes, place: int, value: float, low: float, high: float) -> None:
    axes.hlines(place, low, high, color=colours.ACCENT, linewidth=5, alpha=0.3)
    axes.plot(value, place, "o", color=colours.ACCENT, markersize=5)


def families(panel: SubFigure, importance: Importance) -> None:
    axes = _axes(panel, f"Families in {short(importance.model, 12)}, when shuffled")
    names = list(importance.rise)[: min(MOST_FAMILIES, int((size(panel)[1] - 1.7) / LINE))]
    axes.barh(range(len(names)), [importance.rise[name] for name in names], height=0.65, color=colours.ACCENT)
    _name_rows(axes, names)
    axes.locator_params(axis="x", nbins=4)
    axes.set(xlabel=f"Rise in {importance.measure}")


def _scatter(axes: Axes, x: Floats, y: Floats, colour: str | list[str]) -> None:
    opacity = float(np.clip(12 / np.sqrt(len(x)), 0.04, 0.8))
    axes.scatter(x, y, s=7, c=colour, alpha=opacity, linewidths=0, rasterized=len(x) > MOST_VECTOR_POINTS)


def _name_rows(axes: Axes, names: list[str]) -> None:
    axes.set_yticks(range(len(names)), [short(name, 18) for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)


def _padded(values: Floats) -> tuple[float, float]:
    low, high = np.nanmin(values), np.nanmax(values)
    margin = max(0.05 * (high - low), 0.01 * abs(high)) or 1
    return low - margin, high + margin

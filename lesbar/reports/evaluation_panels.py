"""The charts of an evaluation, each drawn on the axes that it is given."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from lesbar.models.results import Evaluation, Importance
from lesbar.models.scaling import Floats
from lesbar.reports import colours
from lesbar.reports.figure import short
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


def predictions(axes: Axes, evaluation: Evaluation, name: str) -> None:
    result = evaluation.models[name]
    _scatter(axes, evaluation.ratings, result.mean, colours.ACCENT)
    axes.axline((0, 0), slope=1, color=colours.INK, linewidth=0.7)
    limits = _padded(np.concatenate([evaluation.ratings, *(each.mean for each in evaluation.models.values())]))
    axes.set(
        xlim=limits, ylim=limits, xlabel=f"Rated ({short(evaluation.target, 30)})", ylabel="Predicted", box_aspect=1
    )
    axes.set_title(short(name, 30))
    summary = f"RMSE {number(result.metrics.rmse, 3)}\nr {number(result.metrics.pearson)}"
    axes.text(0.04, 0.98, summary, transform=axes.transAxes, va="top", linespacing=1.4)


def intervals(axes: Axes, evaluation: Evaluation, name: str) -> None:
    result = evaluation.models[name]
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
    axes.set_ylim(0, 1.15 * max(errors(evaluation, each).max() for each in evaluation.models) or 1)
    axes.set_title(f"{short(name, 20)}: {result.metrics.coverage90:.1%} inside")
    axes.legend(
        loc="upper left", ncols=2, frameon=False, fontsize=7, borderaxespad=0, columnspacing=1, handletextpad=0.3
    )


def confusion(axes: Axes, evaluation: Evaluation, name: str) -> None:
    assert evaluation.labels
    counts = np.array(evaluation.models[name].metrics.confusion)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    axes.imshow(shares, cmap=LinearSegmentedColormap.from_list("", ["white", colours.ACCENT]), vmin=0, vmax=1)
    for row, column in np.argwhere(counts):
        ink = "white" if shares[row, column] > 0.7 else colours.INK
        axes.text(column, row, counts[row, column], ha="center", va="center", color=ink, size=min(8, 80 / len(counts)))
    labels = [short(label, 14) for label in evaluation.labels.names]
    axes.set_xticks(range(len(labels)), labels, rotation=90 * (len("".join(labels)) > 30))
    axes.set_yticks(range(len(labels)), labels)
    axes.set(xlabel="Predicted", ylabel=f"True ({short(evaluation.target, 30)})", title=short(name, 30))


def comparison(axes: Axes, evaluation: Evaluation) -> None:
    for place, result in enumerate(evaluation.models.values()):
        value, low, high, folds = result.metrics.estimate
        _band(axes, place, value, low, high)
        axes.plot(folds, [place] * len(folds), "|", color=colours.MUTED, markersize=8)
    _name_rows(axes, list(evaluation.models))
    axes.set(xlim=measure_range(evaluation), xlabel=f"{evaluation.measure}, 95% interval, each fold", title="Models")


def differences(axes: Axes, evaluation: Evaluation) -> None:
    for place, each in enumerate(evaluation.comparisons):
        _band(axes, place, each.difference, each.low, each.high)
    axes.axvline(0, color=colours.INK, linewidth=0.7)
    _name_rows(axes, [each.model for each in evaluation.comparisons])
    axes.locator_params(axis="x", nbins=4)
    axes.set(xlabel=f"{evaluation.measure}, paired 95% interval", title=f"Behind {short(evaluation.best, 18)}")


def _band(axes: Axes, place: int, value: float, low: float, high: float) -> None:
    axes.hlines(place, low, high, color=colours.ACCENT, linewidth=5, alpha=0.3)
    axes.plot(value, place, "o", color=colours.ACCENT, markersize=5)


def families(axes: Axes, importance: Importance) -> None:
    names = list(importance.rise)[:MOST_FAMILIES]
    axes.barh(range(len(names)), [importance.rise[name] for name in names], height=0.65, color=colours.ACCENT)
    _name_rows(axes, names)
    axes.locator_params(axis="x", nbins=4)
    axes.set(xlabel=f"Rise in {importance.measure} when shuffled", title=f"Families in {short(importance.model, 12)}")


def _scatter(axes: Axes, x: Floats, y: Floats, colour: str | list[str]) -> None:
    opacity = float(np.clip(12 / np.sqrt(len(x)), 0.04, 0.8))
    axes.scatter(x, y, s=11, c=colour, alpha=opacity, linewidths=0, rasterized=len(x) > MOST_VECTOR_POINTS)


def _name_rows(axes: Axes, names: list[str]) -> None:
    axes.set_yticks(range(len(names)), [short(name, 22) for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)


def _padded(values: Floats) -> tuple[float, float]:
    low, high = np.nanmin(values), np.nanmax(values)
    margin = max(0.05 * (high - low), 0.01 * abs(high)) or 1
    return low - margin, high + margin

"""The commands that read a matrix: evaluate, train and report."""

import argparse
import json
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import lesbar
from lesbar.cli.commands import AddOption, Commands, command
from lesbar.reports.formats import EVALUATION_PANELS, MATRIX_PANELS, PAGE_WIDTH

if TYPE_CHECKING:
    from lesbar.models.results import Evaluation

_MODELS = "gp (default), gp-sebis, rf, xgboost, lightgbm, ridge, lasso, pls, length, mlp, pairwise, finetune, or a+b"


def add_commands(commands: Commands) -> None:
    add = command(commands, "evaluate", "compare models on a matrix's ratings or labels by cross-validation", _evaluate)
    _add_learning_options(add)
    add("--model", metavar="LIST", help=f"separated by commas: {_MODELS}")
    add("--folds", type=int, metavar="N", help="the number of shuffled folds (default: 5)")
    add("--group-column", metavar="C", help="keep rows with the same value in one fold")
    add("--fold-column", metavar="C", help="take the folds from this column")
    add("--test", metavar="MATRIX", help="learn from all rows, and judge on this matrix")
    add("--json", action="store_true", help="print the results as JSON")
    add("--predictions", metavar="OUT", help="write the rows with their held-out predictions")
    add("-o", "--output", metavar="OUT", help="write a report: .html, .png, .svg or .pdf")
    _add_figure_options(add, EVALUATION_PANELS)

    add = command(commands, "train", "fit a model to a matrix's ratings or labels, for `lesbar score --model`", _train)
    _add_learning_options(add)
    add("--model", metavar="NAME", help=_MODELS)
    add("--scale", type=float, nargs=2, metavar=("LOW", "HIGH"), help="keep scores within these ends")
    add("-o", "--output", required=True, metavar="MODEL", help="the model file to write")

    summary = "show how a matrix's features relate to each other and to a rating or label"
    add = command(commands, "report", summary, lambda given: lesbar.report(**given))
    _add_matrix_options(add, needs_target=False)
    outputs = "a page (.html), a figure (.png, .svg, .pdf), or a table of effects (.csv, .xlsx, ...)"
    add("-o", "--output", dest="out", required=True, metavar="OUT", help=outputs)
    add("--pair-column", metavar="COL", help="compare the labels within the rows that share this, such as a text's id")
    _add_figure_options(add, MATRIX_PANELS)


def _add_matrix_options(add: AddOption, needs_target: bool) -> None:
    add("matrix", metavar="MATRIX", help="a table written by `featurize`")
    add("--target", required=needs_target, metavar="COL", help="the column of ratings or labels, or `folder`")
    add("--order", metavar="LIST", help="the labels from the lowest to the highest; CEFR needs none")
    add("--label-pattern", metavar="REGEX", help="cut the label out of the target, such as a file name")
    add("--features", metavar="LIST", help="sets, families, globs or columns (default: all features)")
    add("--sheet", metavar="NAME", help="the sheet of an XLSX file")


def _add_learning_options(add: AddOption) -> None:
    _add_matrix_options(add, needs_target=True)
    add("--param", type=_parameter, action="append", default=[], metavar="MODEL.NAME=VALUE", help="set a parameter")
    add("--seed", type=_seed, metavar="N", help="for all that is random (default: 0)")
    add("--text-column", metavar="C", help="the column of texts, if it is not found")


def _add_figure_options(add: AddOption, panels: Sequence[str]) -> None:
    add("--width", type=centimetres, metavar="CM", help=f"of a figure (default: {PAGE_WIDTH})")
    add("--panel", metavar="NAME", help=f"draw only this part of a figure: {', '.join(panels)}")


def centimetres(text: str) -> float:
    return float(text.replace(",", ".").removesuffix("cm"))


def _parameter(setting: str) -> tuple[str, Any]:
    name, equals, value = setting.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{setting!r} must look like rf.n_estimators=200")
    try:
        return name, json.loads({"True": "true", "False": "false", "None": "null"}.get(value, value))
    except json.JSONDecodeError:
        return name, value


def _seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**31:
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 to {2**31 - 1}")
    return int(text)


def _train(given: dict[str, Any]) -> None:
    params, scale = dict(given.pop("param")), given.pop("scale", None)
    lesbar.train(**given, params=params, scale=scale and tuple(scale))


def _evaluate(given: dict[str, Any]) -> None:
    params, wants_json = dict(given.pop("param")), given.pop("json")
    evaluation = lesbar.evaluate(**given, params=params)
    summary = json.dumps(evaluation.to_dict(), indent=2) if wants_json else _summary(evaluation)
    print(summary, file=sys.stderr if given.get("predictions") == "-" else sys.stdout)


def _summary(evaluation: "Evaluation") -> str:
    from lesbar.models.results import BASELINE_NOTE

    heading = f"{evaluation.target}: {len(evaluation.rows):,} rows, {evaluation.split}"
    sentences = [*(comparison.sentence for comparison in evaluation.comparisons), BASELINE_NOTE]
    parts = [[heading, *(_label_table if evaluation.labels else _rating_table)(evaluation)], sentences]
    if evaluation.labels:
        parts.append(_confusion(evaluation.best, evaluation.labels.names, evaluation))
    return "\n\n".join("\n".join(part) for part in parts)


def _rating_table(evaluation: "Evaluation") -> list[str]:
    width = max(map(len, evaluation.models))
    lines = [f"{'model':{width}}    RMSE      95% interval  mapped     MAE  Pearson  Spearman  in 90% interval"]
    for name, result in evaluation.models.items():
        m = result.metrics
        lines.append(
            f"{name:{width}} {m.rmse:7.3f} {f'{m.rmse_low:.3f} to {m.rmse_high:.3f}':>17} {m.rmse_mapped:7.3f} "
            f"{m.mae:7.3f} {m.pearson:8.3f} {m.spearman:9.3f} {m.coverage90:16.1%}"
        )
    return lines


def _label_table(evaluation: "Evaluation") -> list[str]:
    width, ordered = max(map(len, evaluation.models)), evaluation.labels and evaluation.labels.ordered
    lines = [f"{'model':{width}}  weighted F1    95% interval  macro F1  accuracy" + ("     QWK" if ordered else "")]
    for name, result in evaluation.models.items():
        m = result.metrics
        lines.append(
            f"{name:{width}} {m.f1_weighted:12.3f}  {m.f1_weighted_low:.3f} to {m.f1_weighted_high:.3f} "
            f"{m.f1_macro:9.3f} {m.accuracy:9.3f}" + (f" {m.qwk:7.3f}" if ordered else "")
        )
    return lines


def _confusion(model: str, labels: tuple[str, ...], evaluation: "Evaluation") -> list[str]:
    counts = evaluation.models[model].metrics.confusion
    rows = [["", *labels], *([label, *map(str, row)] for label, row in zip(labels, counts, strict=True))]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
    return [f"True labels (rows) and those that {model} predicted (columns):", *lines]

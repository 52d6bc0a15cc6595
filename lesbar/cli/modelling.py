"""The commands `evaluate` and `train`."""

import argparse
import json
import sys
from typing import TYPE_CHECKING, Any

from lesbar.cli.reporting import add_figure_options
from lesbar.reports.formats import EVALUATION_PANELS

if TYPE_CHECKING:
    from lesbar.models.results import Evaluation

_MODELS = "gp (default), gp-sebis, rf, xgboost, lightgbm, ridge, lasso, pls, length, mlp, pairwise, finetune, or a+b"


def add_commands(commands: argparse._SubParsersAction) -> None:
    evaluate = _add_command(commands, "evaluate", "Compare models on a matrix's ratings or labels by cross-validation.")
    evaluate.add_argument("--model", default="gp", metavar="LIST", help=f"separated by commas: {_MODELS}")
    evaluate.add_argument("--folds", type=int, default=5, metavar="N", help="the number of shuffled folds (default: 5)")
    evaluate.add_argument("--group-column", metavar="C", help="keep rows with the same value in one fold")
    evaluate.add_argument("--fold-column", metavar="C", help="take the folds from this column")
    evaluate.add_argument("--test", metavar="MATRIX", help="learn from all rows, and judge on this matrix")
    evaluate.add_argument("--json", action="store_true", help="print the results as JSON")
    evaluate.add_argument("--predictions", metavar="OUT", help="write the rows with their held-out predictions")
    evaluate.add_argument("-o", "--output", metavar="OUT", help="write a report: .html, .png, .svg or .pdf")
    add_figure_options(evaluate, EVALUATION_PANELS)
    evaluate.set_defaults(run=_evaluate)

    train = _add_command(commands, "train", "Fit a model to a matrix's ratings or labels, for `lesbar score --model`.")
    train.add_argument("--model", default="gp", metavar="NAME", help=_MODELS)
    train.add_argument("--scale", type=float, nargs=2, metavar=("LOW", "HIGH"), help="keep scores within these ends")
    train.add_argument("-o", "--output", required=True, metavar="MODEL", help="the model file to write")
    train.set_defaults(run=_train)


def _add_command(commands: argparse._SubParsersAction, name: str, summary: str) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary[0].lower() + summary[1:-1], description=summary)
    parser.add_argument("matrix", metavar="MATRIX", help="a table written by `featurize`")
    parser.add_argument("--target", required=True, metavar="COL", help="the column of ratings or labels, or `folder`")
    parser.add_argument("--order", metavar="LIST", help="the labels from the lowest to the highest; CEFR needs none")
    parser.add_argument("--label-pattern", metavar="REGEX", help="cut the label out of the target, such as a file name")
    parser.add_argument("--features", metavar="LIST", help="sets, families, globs or columns (default: all features)")
    parser.add_argument(
        "--param", type=_parameter, action="append", default=[], metavar="MODEL.NAME=VALUE", help="set a parameter"
    )
    parser.add_argument("--seed", type=_seed, default=0, metavar="N", help="for all that is random (default: 0)")
    parser.add_argument("--text-column", metavar="C", help="the column of texts, if it is not found")
    parser.add_argument("--sheet", metavar="NAME", help="the sheet of an XLSX file")
    return parser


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


def _shared(args: argparse.Namespace) -> dict[str, Any]:
    names = (
        "matrix",
        "target",
        "order",
        "label_pattern",
        "model",
        "features",
        "seed",
        "text_column",
        "sheet",
        "output",
    )
    return {name: getattr(args, name) for name in names} | {"params": dict(args.param)}


def _train(args: argparse.Namespace) -> None:
    from lesbar.api.train import train

    train(**_shared(args), scale=args.scale and tuple(args.scale))


def _evaluate(args: argparse.Namespace) -> None:
    from lesbar.api.evaluate import evaluate

    names = ("folds", "group_column", "fold_column", "test", "predictions", "width", "panel")
    options = {name: getattr(args, name) for name in names}
    evaluation = evaluate(**_shared(args), **options)
    summary = json.dumps(evaluation.to_dict(), indent=2) if args.json else _summary(evaluation)
    print(summary, file=sys.stderr if args.predictions == "-" else sys.stdout)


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

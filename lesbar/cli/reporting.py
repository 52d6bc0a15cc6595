"""The command `report`."""

import argparse
from collections.abc import Sequence

from lesbar.reports.formats import MATRIX_PANELS, PAGE_WIDTH


def add_commands(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "report",
        help="show the correlations, effects and distributions of a matrix's features",
        description="Show how a matrix's features relate to each other and to a rating or label.",
    )
    parser.add_argument("matrix", metavar="MATRIX", help="a table written by `featurize`")
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="OUT",
        help="a page (.html), a figure (.png, .svg, .pdf), or a table of effects (.csv, .xlsx, ...)",
    )
    parser.add_argument("--target", metavar="COL", help="a column of ratings or labels to relate the features to")
    parser.add_argument(
        "--pair-column", metavar="COL", help="compare the labels within the rows that share this, such as a text's id"
    )
    parser.add_argument("--order", metavar="LIST", help="the labels from the lowest to the highest; CEFR needs none")
    parser.add_argument("--label-pattern", metavar="REGEX", help="cut the label out of the target, such as a file name")
    parser.add_argument("--features", metavar="LIST", help="sets, families, globs or columns (default: all features)")
    parser.add_argument("--sheet", metavar="NAME", help="the sheet of an XLSX file")
    add_figure_options(parser, MATRIX_PANELS)
    parser.set_defaults(run=_report)


def add_figure_options(parser: argparse.ArgumentParser, panels: Sequence[str]) -> None:
    parser.add_argument("--width", type=centimetres, metavar="CM", help=f"of a figure (default: {PAGE_WIDTH})")
    parser.add_argument("--panel", metavar="NAME", help=f"draw only this part of a figure: {', '.join(panels)}")


def centimetres(text: str) -> float:
    return float(text.replace(",", ".").removesuffix("cm"))


def _report(args: argparse.Namespace) -> None:
    from lesbar.api.report import report

    report(
        args.matrix,
        args.output,
        target=args.target,
        pair_column=args.pair_column,
        order=args.order,
        label_pattern=args.label_pattern,
        features=args.features,
        sheet=args.sheet,
        width=args.width,
        panel=args.panel,
    )

"""The command `report`."""

import argparse


def add_commands(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "report",
        help="show the correlations and distributions of a matrix's features",
        description="Show how a matrix's features relate to each other and to a rating or label.",
    )
    parser.add_argument("matrix", metavar="MATRIX", help="a table written by `featurize`")
    parser.add_argument("-o", "--output", required=True, metavar="OUT", help="a page (.html) or a figure (.png, .svg)")
    parser.add_argument("--target", metavar="COL", help="a column of ratings or labels to relate the features to")
    parser.add_argument("--order", metavar="LIST", help="the labels from the lowest to the highest; CEFR needs none")
    parser.add_argument("--label-pattern", metavar="REGEX", help="cut the label out of the target, such as a file name")
    parser.add_argument("--features", metavar="LIST", help="sets, families, globs or columns (default: all features)")
    parser.add_argument("--sheet", metavar="NAME", help="the sheet of an XLSX file")
    parser.set_defaults(run=_report)


def _report(args: argparse.Namespace) -> None:
    from lesbar.api.report import report

    report(
        args.matrix,
        args.output,
        target=args.target,
        order=args.order,
        label_pattern=args.label_pattern,
        features=args.features,
        sheet=args.sheet,
    )

"""The command `report`."""

import argparse


def add_commands(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "report",
        help="show the correlations and distributions of a matrix's features",
        description="Show how a matrix's features correlate with each other and with a rating.",
    )
    parser.add_argument("matrix", metavar="MATRIX", help="a table written by `featurize`")
    parser.add_argument("-o", "--output", required=True, metavar="OUT", help="a page (.html) or a figure (.png, .svg)")
    parser.add_argument("--target", metavar="COL", help="a column of ratings to correlate the features with")
    parser.add_argument("--features", metavar="LIST", help="sets, families, globs or columns (default: all features)")
    parser.add_argument("--sheet", metavar="NAME", help="the sheet of an XLSX file")
    parser.set_defaults(run=_report)


def _report(args: argparse.Namespace) -> None:
    from lesbar.api.report import report

    report(args.matrix, args.output, target=args.target, features=args.features, sheet=args.sheet)

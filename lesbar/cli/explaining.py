"""The command `explain`."""

import argparse
import logging
import os
import sys

from lesbar.cli.featurizing import add_text_options, call


def add_commands(commands: argparse._SubParsersAction) -> None:
    summary = "show the words that a column counted or averaged, or what each column adds to a score"
    parser = commands.add_parser("explain", help=summary, description=summary.capitalize() + ".")
    parser.add_argument("corpus", metavar="CORPUS", nargs="+", help="the texts, as for featurize")
    parser.add_argument("--features", metavar="LIST", help="comma-separated columns, globs or families")
    parser.add_argument("--model", help="in place of --features: fast, best, or a file from `lesbar train`")
    parser.add_argument("-o", "--out", "--output", help="a table, or - for CSV (default: show them here)")
    parser.add_argument("--keep", metavar="COLUMNS", help="comma-separated input columns to copy into the table")
    add_text_options(parser)
    parser.set_defaults(run=_explain)


def _explain(arguments: argparse.Namespace) -> None:
    on_terminal = bool(sys.stdout and sys.stdout.isatty())
    if arguments.keep and not arguments.out:  # only a table has columns
        arguments.out = "-"
    if arguments.out or (arguments.corpus == ["-"] and not on_terminal):
        call("explain_file", arguments)
        return
    from lesbar.api.explain import readable
    from lesbar.engine.options import Options

    colour, passage = on_terminal and not os.environ.get("NO_COLOR"), ""
    for passage in readable(arguments.corpus, arguments.features, arguments.model, Options.of(vars(arguments)), colour):
        print(passage)
    if not passage and arguments.features:
        logging.getLogger("lesbar").info("The texts have no occurrence of %s.", arguments.features)

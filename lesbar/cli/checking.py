"""The commands for editors: check and serve."""

import argparse
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import lesbar
from lesbar.cli.featurizing import result_of
from lesbar.documents import SUFFIXES

MISSED_TARGET = 3


def add_commands(commands: argparse._SubParsersAction) -> None:
    summary = "give each document's level, and advice on what to change"
    check = commands.add_parser("check", help=summary, description=summary.capitalize() + ".")
    add = check.add_argument
    add("paths", nargs="+", metavar="PATH", help=f"{', '.join(SUFFIXES)}; a folder of them; - for standard input")
    _add_advice_options(check)
    add("--target", metavar="LEVEL", help="A1 to C2: exit with status 3 if a document is harder")
    add("--all", action="store_true", help="list every finding, not only the first of each kind")
    add("--json", action="store_true", help="print the documents and their findings as JSON")
    outputs = ".html for a page; .docx for a Word file's copy with comments; .json; .csv, .xlsx or another table"
    add("-o", "--out", "--output", help=outputs)
    add("--on-error", choices=["stop", "skip"], default="stop", help="skip: report an unreadable file, and go on")
    add("--jobs", "-j", type=int, metavar="N", help="the most worker processes to use (default: one per core)")
    check.set_defaults(run=_check)

    summary = "open an editor in the browser that checks a text as you type"
    serve = commands.add_parser("serve", help=summary, description=summary.capitalize() + ".")
    serve.add_argument("--port", type=int, default=8417, metavar="N", help="0 takes any free one (default: 8417)")
    serve.add_argument("--no-browser", dest="browser", action="store_false", help="only print the address")
    _add_advice_options(serve)
    serve.set_defaults(run=_serve)


def _add_advice_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", default="einfach", help="einfach, leicht, or a file of rules (default: einfach)")
    parser.add_argument("--lang", choices=["de", "en"], default="de", help="the language of the advice (default: de)")


def _check(options: argparse.Namespace) -> int:
    passed_on = {name: getattr(options, name) for name in ("rules", "target", "lang", "out", "on_error", "jobs")}
    documents = result_of("check", {"sources": list(map(Path, options.paths)), **passed_on})

    from lesbar.api.check import as_json
    from lesbar.editor.listing import SHOWN_PER_KIND, lines

    if options.json:
        sys.stdout.buffer.write(as_json(documents))
    elif options.out != "-":
        per_kind = None if options.all else 0 if options.out else SHOWN_PER_KIND
        for line in lines(documents, options.lang, per_kind, min(shutil.get_terminal_size().columns, 110)):
            print(line.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
    return MISSED_TARGET if any(document["passed"] is False for document in documents) else 0


def _serve(options: argparse.Namespace) -> None:
    with suppress(KeyboardInterrupt):  # the usual way to stop it
        lesbar.serve(options.port, browser=options.browser, rules=options.rules, lang=options.lang)

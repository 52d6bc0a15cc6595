"""The commands for editors: check and serve."""

import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import lesbar
from lesbar.cli.commands import AddOption, Commands, command
from lesbar.cli.featurizing import result_of
from lesbar.documents import SUFFIXES

MISSED_TARGET = 3


def add_commands(commands: Commands) -> None:
    add = command(commands, "check", "give each document's level, and advice on what to change", _check)
    inputs = f"{', '.join(SUFFIXES)}; a folder of them; - for standard input"
    add("sources", nargs="+", type=Path, metavar="PATH", help=inputs)
    _add_advice_options(add)
    add("--target", metavar="LEVEL", help="A1 to C2: exit with status 3 if a document is harder")
    add("--all", action="store_true", help="list every finding, not only the first of each kind")
    add("--json", action="store_true", help="print the documents and their findings as JSON")
    outputs = ".html for a page; .docx for a Word file's copy with comments; .json; .csv, .xlsx or another table"
    add("-o", "--out", "--output", help=outputs)
    add("--on-error", choices=["stop", "skip"], default="stop", help="skip: report an unreadable file, and go on")
    add("--jobs", "-j", type=int, metavar="N", help="the most worker processes to use (default: one per core)")

    add = command(commands, "serve", "open an editor in the browser that checks a text as you type", _serve)
    add("--port", type=int, default=8417, metavar="N", help="0 takes any free one (default: 8417)")
    add("--no-browser", dest="browser", action="store_false", help="only print the address")
    _add_advice_options(add)


def _add_advice_options(add: AddOption) -> None:
    add("--rules", default="einfach", help="einfach, leicht, or a file of rules (default: einfach)")
    add("--lang", choices=["de", "en"], default="de", help="the language of the advice (default: de)")


def _check(options: dict[str, Any]) -> int:
    wants_json, wants_all, out = options.pop("json"), options.pop("all"), options.get("out")
    documents = result_of("check", options)

    from lesbar.api.check import as_json
    from lesbar.editor.listing import SHOWN_PER_KIND, lines

    if wants_json:
        sys.stdout.buffer.write(as_json(documents))
    elif out != "-":
        per_kind = None if wants_all else 0 if out else SHOWN_PER_KIND
        for line in lines(documents, options["lang"], per_kind, min(shutil.get_terminal_size().columns, 110)):
            print(line.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
    return MISSED_TARGET if any(document["passed"] is False for document in documents) else 0


def _serve(options: dict[str, Any]) -> None:
    with suppress(KeyboardInterrupt):  # the usual way to stop it
        lesbar.serve(**options)

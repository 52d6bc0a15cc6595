"""The commands that read texts: featurize, score, annotate and explain, and the list of features."""

import gc
import json
import os
import sys
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import lesbar
from lesbar.cli.commands import AddOption, Commands, command
from lesbar.engine import workers
from lesbar.engine.process import keep_freed_memory
from lesbar.errors import log

_BYTES_PER_WORKER = 130_000
_FEATURES = (
    "comma-separated sets (default, core, sebis, ctap, best), families, columns, globs, "
    "embedding:MODEL and surprisal:MODEL (default: default)"
)
_TABLES = ".parquet, .csv, .tsv, .xlsx or .jsonl; - for CSV on standard output; a folder for a set of files"
_OUT = ("-o", "--out", "--output")
_CORPUS = (
    "a table (CSV, TSV, XLSX, JSON Lines, Parquet), CoNLL-U, texts or documents, "
    "a folder, pattern or URL of them, or - for standard input"
)


def add_commands(commands: Commands) -> None:
    add = command(commands, "featurize", "turn texts into a matrix of features", partial(result_of, "featurize_file"))
    add("corpus", metavar="CORPUS", nargs="+", help=_CORPUS)
    add(*_OUT, help=f"{_TABLES} (default: NAME.features.parquet)")
    add("--features", metavar="LIST", help=_FEATURES)
    _add_row_options(add)

    add = command(commands, "score", "predict how hard each text is", partial(result_of, "score_file"))
    add("source", metavar="INPUT", nargs="+", help=f"a matrix, or {_CORPUS}")
    add(*_OUT, help=f".html for marked-up text; {_TABLES} (default: NAME.scores.parquet)")
    add("--model", help="fast, best, or a file from `lesbar train` (default: fast)")
    add("--features", metavar="LIST", help="also write these features, as for featurize")
    _add_row_options(add)

    summary = "write the tokens, tags, trees and names that the features count"
    add = command(commands, "annotate", summary, partial(result_of, "annotate_file"))
    add("corpus", metavar="CORPUS", nargs="+", help=_CORPUS)
    add(*_OUT, required=True, help=f".conllu, which featurize reads; for a row per token, {_TABLES}")
    add("--features", metavar="LIST", help="add each token's measures: word, some such as word.zipf, surprisal:MODEL")
    add("--keep", metavar="COLUMNS", help="input columns to copy (default: for CoNLL-U all, else none)")
    _add_input_options(add)

    summary = "show the words that a column counted or averaged, or what each column adds to a score"
    add = command(commands, "explain", summary, _explain)
    add("corpus", metavar="CORPUS", nargs="+", help="the texts, as for featurize")
    add("--features", metavar="LIST", help="comma-separated columns, globs or families")
    add("--model", help="in place of --features: fast, best, or a file from `lesbar train`")
    add(*_OUT, help="a table, or - for CSV (default: show them here)")
    add("--keep", metavar="COLUMNS", help="comma-separated input columns to copy into the table")
    _add_text_options(add)

    add = command(commands, "features", "list the feature columns and their definitions", _print_features)
    add("--features", metavar="LIST", default="default", help=_FEATURES)
    _add_plugin_option(add)
    add("--json", action="store_true", help="print a JSON list with each column's whole declaration")


def _add_plugin_option(add: AddOption) -> None:
    add("--plugin", dest="plugins", metavar="FILE.py", action="append", default=[], help="add this file's features")


def _add_row_options(add: AddOption) -> None:
    add("--keep", metavar="COLUMNS", help="comma-separated input columns to copy (default: all)")
    add("--shard", metavar="I/N", help="take every Nth file, from the Ith (counted from 0): N tasks fill one folder")
    _add_text_options(add)


def _add_text_options(add: AddOption) -> None:
    _add_input_options(add)
    add("--per-sentence", action="store_true", help="write one row per sentence, with its source row and offsets")
    _add_plugin_option(add)
    add("--wordnet", metavar="PATH", help="a WN-LMF file for the family wordnet, in place of OdeNet")


def _add_input_options(add: AddOption) -> None:
    add("--text-column", metavar="C", help="the column of texts, if it is not found by itself")
    add("--sheet", help="the sheet of a workbook that has several")
    add("--input-format", metavar="FORMAT", help="csv, jsonl, txt, jsonl.gz and so on, for a pipe or another suffix")
    add("--on-error", choices=["stop", "skip"], help="skip: a row that cannot be read gets no values, and the reason")
    add("--unit", choices=["text", "sentence"], help="sentence: each row is one sentence, and is never split")
    add("--spacy-model", metavar="NAME", help="another German spaCy pipeline, by package name or folder")
    add("--jobs", "-j", type=int, metavar="N", help="the most worker processes to use (default: one per core)")
    add("--no-cache", dest="cache", action="store_false", help="neither read nor write the feature cache")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at this address")


def result_of(function: str, given: dict[str, Any]) -> Any:
    # Workers do the heavy work, and OpenBLAS's idle threads would spin on their cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")
    if function == "score_file":  # the model runs in this process
        keep_freed_memory()
    with workers.head_start(_workers_needed(given)):
        gc.disable()
        try:
            run = getattr(lesbar, function)
        finally:
            gc.freeze()  # or the collector would walk through all that was imported, again and again
            gc.enable()
        return run(**given)


def _workers_needed(given: dict[str, Any]) -> int:
    """Guessed from the size of the input, before it is read."""
    names = given.get("corpus") or given.get("source") or given.get("sources") or []
    paths = map(Path, [names] if isinstance(names, str) else names)
    files = (file for path in paths for file in (islice(path.glob("*"), 2000) if path.is_dir() else [path]))
    batches = sum(file.stat().st_size for file in files if file.is_file()) // _BYTES_PER_WORKER
    count = min(batches, workers.job_count(given.get("jobs")))
    return count if count > 1 and "scheduler" not in given else 0


def _explain(given: dict[str, Any]) -> None:
    on_terminal = bool(sys.stdout and sys.stdout.isatty())
    if given.get("keep"):  # only a table has columns
        given.setdefault("out", "-")
    if given.get("out") or (given["corpus"] == ["-"] and not on_terminal):
        result_of("explain_file", given)
        return
    from lesbar.api.explain import readable
    from lesbar.engine.options import Options

    features, colour, passage = given.get("features"), on_terminal and not os.environ.get("NO_COLOR"), ""
    for passage in readable(given["corpus"], features, given.get("model"), Options.of(given), colour):
        print(passage)
    if not passage and features:
        log.info("The texts have no occurrence of %s.", features)


def _print_features(given: dict[str, Any]) -> None:
    entries = lesbar.list_features(given["features"], plugins=given["plugins"])
    if given["json"]:
        print(json.dumps(entries, indent=2))
        return
    width = max(len(entry["name"]) for entry in entries)
    for entry in entries:
        print(f"{entry['name']:{width}}  {entry['definition']}")

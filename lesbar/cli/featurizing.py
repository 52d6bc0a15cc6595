"""The commands that read texts: featurize, score and annotate, and the list of features."""

import argparse
import gc
import json
import os
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import lesbar
from lesbar.engine import workers
from lesbar.engine.process import keep_freed_memory

_BYTES_PER_WORKER = 130_000
_FEATURES = (
    "comma-separated sets (default, core, sebis, ctap, best), families, columns, globs, "
    "embedding:MODEL and surprisal:MODEL (default: default)"
)
_TABLES = ".parquet, .csv, .tsv, .xlsx or .jsonl; - for CSV on standard output; a folder for a set of files"
_SHARD = "take every Nth file, from the Ith (counted from 0): N such tasks fill one folder"
_CORPUS = (
    "a table (CSV, TSV, XLSX, JSON Lines, Parquet), CoNLL-U, texts or documents, "
    "a folder, pattern or URL of them, or - for standard input"
)


def add_commands(commands: argparse._SubParsersAction) -> None:
    summary = "turn texts into a matrix of features"
    featurize = commands.add_parser("featurize", help=summary, description=summary.capitalize() + ".")
    featurize.add_argument("corpus", metavar="CORPUS", nargs="+", help=_CORPUS)
    featurize.add_argument("-o", "--out", "--output", help=f"{_TABLES} (default: NAME.features.parquet)")
    featurize.add_argument("--features", metavar="LIST", default="default", help=_FEATURES)
    _add_row_options(featurize)
    featurize.add_argument("--shard", metavar="I/N", help=_SHARD)
    add_text_options(featurize)
    featurize.set_defaults(run=partial(call, "featurize_file"))

    summary = "predict how hard each text is"
    score = commands.add_parser("score", help=summary, description=summary.capitalize() + ".")
    score.add_argument("source", metavar="INPUT", nargs="+", help=f"a matrix, or {_CORPUS}")
    score.add_argument(
        "-o", "--out", "--output", help=f".html for marked-up text; {_TABLES} (default: NAME.scores.parquet)"
    )
    score.add_argument("--model", default="fast", help="fast, best, or a file from `lesbar train` (default: fast)")
    score.add_argument("--features", metavar="LIST", help="also write these features, as for featurize")
    _add_row_options(score)
    score.add_argument("--shard", metavar="I/N", help=_SHARD)
    add_text_options(score)
    score.set_defaults(run=partial(call, "score_file"))

    summary = "write the tokens, tags, trees and names that the features count"
    annotate = commands.add_parser("annotate", help=summary, description=summary.capitalize() + ".")
    annotate.add_argument("corpus", metavar="CORPUS", nargs="+", help=_CORPUS)
    annotate.add_argument(
        "-o", "--out", "--output", required=True, help=f".conllu, which featurize reads; for a row per token, {_TABLES}"
    )
    annotate.add_argument(
        "--features", metavar="LIST", help="add each token's measures: word, some such as word.zipf, surprisal:MODEL"
    )
    annotate.add_argument(
        "--keep", metavar="COLUMNS", help="input columns to copy (default: for CoNLL-U all, else none)"
    )
    _add_input_options(annotate)
    annotate.set_defaults(run=partial(call, "annotate_file"))

    summary = "list the feature columns and their definitions"
    features = commands.add_parser("features", help=summary, description=summary.capitalize() + ".")
    features.add_argument("--features", metavar="LIST", default="default", help=_FEATURES)
    _add_plugin_option(features)
    features.add_argument("--json", action="store_true", help="print a JSON list with each column's whole declaration")
    features.set_defaults(run=_print_features)


def _add_plugin_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plugin", dest="plugins", metavar="FILE.py", action="append", default=[], help="add this file's features"
    )


def _add_row_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--keep", metavar="COLUMNS", help="comma-separated input columns to copy (default: all)")


def add_text_options(parser: argparse.ArgumentParser) -> None:
    _add_input_options(parser)
    add = parser.add_argument
    add("--per-sentence", action="store_true", help="write one row per sentence, with its source row and offsets")
    _add_plugin_option(parser)
    add("--wordnet", metavar="PATH", help="a WN-LMF file for the family wordnet, in place of OdeNet")


def _add_input_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--text-column", metavar="C", help="the column of texts, if it is not found by itself")
    add("--sheet", help="the sheet of a workbook that has several")
    add("--input-format", metavar="FORMAT", help="csv, jsonl, txt, jsonl.gz and so on, for a pipe or another suffix")
    add("--on-error", choices=["stop", "skip"], help="skip: a row that cannot be read gets no values, and the reason")
    add("--unit", choices=["text", "sentence"], help="sentence: each row is one sentence, and is never split")
    add("--spacy-model", metavar="NAME", help="another German spaCy pipeline, by package name or folder")
    add("--jobs", "-j", type=int, metavar="N", help="the most worker processes to use (default: one per core)")
    add("--no-cache", dest="cache", action="store_false", help="neither read nor write the feature cache")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at this address")


def call(function: str, options: argparse.Namespace) -> None:
    """Run a public function on the options that were given."""
    result_of(function, {name: value for name, value in vars(options).items() if name != "run" and value is not None})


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


def _print_features(options: argparse.Namespace) -> None:
    entries = lesbar.list_features(options.features, plugins=options.plugins)
    if options.json:
        print(json.dumps(entries, indent=2))
        return
    width = max(len(entry["name"]) for entry in entries)
    for entry in entries:
        print(f"{entry['name']:{width}}  {entry['definition']}")

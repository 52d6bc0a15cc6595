"""Texts to their tokens, with tags, trees, names and the measures of each word."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pyarrow as pa

from lesbar.annotation.arcs import is_root
from lesbar.annotation.given import columns_of
from lesbar.annotation.tokens import LAYERS, Tokens
from lesbar.encoders import is_provider
from lesbar.encoders.surprisal import passages
from lesbar.engine.cache import Cache
from lesbar.engine.frozen_models import token_surprisal
from lesbar.engine.options import Options, TokenFileOptions, TokenOptions
from lesbar.engine.plan import Plan, Selection
from lesbar.errors import LesbarError, counted, log
from lesbar.features import catalog, word_table
from lesbar.features.catalog import Selectors
from lesbar.files.atomic import replacing
from lesbar.runs.files import open_input, run_on_files
from lesbar.runs.frames import run_on_frame
from lesbar.runs.rows import Listing, copied_columns, extracted, problems_of, report_skipped, with_progress
from lesbar.tables import conllu
from lesbar.tables.cells import as_text
from lesbar.tables.folders import Sources, shards
from lesbar.tables.formats import format_of
from lesbar.tables.reading import Corpus
from lesbar.tables.writing import check_output


def annotate(texts: Any, features: Selectors | None = None, **keywords: Unpack[TokenOptions]) -> Any:
    """A frame with one row per token, as the features see it. Takes what `featurize` takes.

    `features` adds measures of each token: "word", some of them such as "word.zipf", and "surprisal:MODEL".
    """
    options = Options.of(keywords, TokenOptions)
    return run_on_frame(_listing(features, options), texts, options)


def annotate_file(
    corpus: Sources, out: str | Path, *, features: Selectors | None = None, **keywords: Unpack[TokenFileOptions]
) -> str | Path:
    """The `annotate` command: write CoNLL-U, which `featurize` reads back, or a table with one row per token."""
    options = Options.of(keywords, TokenFileOptions)
    if format_of(Path(out)) != "conllu":
        return run_on_files(_listing(features, options), corpus, out, "tokens", options)
    if features is not None:
        raise LesbarError("CoNLL-U has no columns for --features. Name a table with -o, such as words.csv.")
    files, counts = shards(corpus, options.input_format), Counter[str]()
    check_output(out, files or (), suffixes=())

    def rows() -> Iterator[conllu.Row]:
        for source in files or (corpus,):
            given = open_input(source, options)
            check_output(out, given.source.files, suffixes=())
            for batch, skipped in with_progress(_rows(given, options), given.rows, "text", lambda batch: len(batch[0])):
                counts.update(rows=len(batch), skipped=skipped)
                yield from batch

    with replacing(out) as draft, pa.output_stream(str(draft), buffer_size=1 << 20) as stream:  # compressed by its name
        stream.writelines(map(str.encode, conllu.documents(rows())))
    log.info("Wrote %s: %s.", out, counted(counts["rows"], "row"))
    report_skipped(counts["skipped"])
    return out


def _all_layers(options: Options) -> Plan:
    return Plan(Selection(), options, frozenset(LAYERS))


def _rows(given: Corpus, options: Options) -> Iterator[tuple[list[conllu.Row], int]]:
    """Per batch, its rows as CoNLL-U documents, and how many of them were skipped."""
    features = set(given.recipe.names if given.recipe else ())
    names = [name for name in copied_columns(given, options, ()) if name not in features]
    names = list(dict.fromkeys([*names, given.text_column]))

    for table, rows in extracted(given, _all_layers(options), _sentences):
        batch, problems, documents = rows.batch, problems_of(table, rows.batch), []
        for place, row in enumerate(table.select(names).to_pylist()):
            cells = {name: None if name == given.text_column else as_text(cell) for name, cell in row.items()}
            cells |= {"skipped": problems[place]} if place in problems else {}
            documents.append(conllu.Row(cells, batch.texts[place], batch.result[place]))
        yield documents, len(problems)


def _sentences(t: Tokens) -> list[list[str]]:
    return list(map(conllu.sentences_of, t.originals, columns_of(t)))


def _listing(features: Selectors | None, options: Options) -> Listing:
    selectors = [] if features is None else catalog.split(features)
    models = Selection.of(named).encoders if (named := list(filter(_is_surprisal, selectors))) else []
    names = []
    for selector in filterfalse(_is_surprisal, selectors):
        if is_provider(selector) or not (found := catalog.matching(selector, word_table.COLUMNS)):
            raise LesbarError(
                f"'{selector}' is no measure of a word. Choose word, surprisal:MODEL, or some of "
                f"{', '.join(column.name for column in word_table.COLUMNS)}."
            )
        names += [column.name for column in found]
    plan = Plan(Selection(), options, frozenset([*LAYERS, *(["vectors"] if names else [])]))
    finish = partial(_with_surprisal, models=models, use_cache=options.cache)
    return Listing(partial(_token_rows, measures=names, with_passages=bool(models)), plan, finish)


def _is_surprisal(selector: str) -> bool:
    return selector.lower().startswith("surprisal:")


def _token_rows(t: Tokens, measures: list[str], with_passages: bool) -> tuple[dict[str, Any], list[str]]:
    sentence, token = word_table.token_numbers(t)
    columns = {
        "source_row": t.texts.index,
        "sentence": sentence,
        "token": token,
        "char_start": t.start,
        "char_end": t.end,
        "form": t.written,
        **{name: getattr(t, name) for name in ("lemma", "pos", "tag", "morph")},
        "head": np.where(is_root(t), 0, token[t.head]),
        **{name: getattr(t, name) for name in ("dep", "entity")},
    }
    return columns | word_table.measures(t, measures), passages(t) if with_passages else []


def _with_surprisal(rows: tuple[dict[str, Any], list[str]], models: list[Any], use_cache: bool) -> dict[str, Any]:
    """Several models are told apart by their names."""
    columns, texts = rows
    for model in models:
        name = "word.surprisal" if len(models) == 1 else f"word.surprisal_{model.slug}"
        columns[name] = token_surprisal(model, texts, Cache.from_environment(use_cache))
    return columns

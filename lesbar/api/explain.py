"""`explain`: the occurrences behind each value."""

from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from lesbar.annotation.tokens import Tokens
from lesbar.engine.options import OnError, Options
from lesbar.engine.plan import Plan, Selection
from lesbar.features.catalog import Selectors
from lesbar.features.explanation import Explainer
from lesbar.features.word_table import token_numbers
from lesbar.reports.occurrences import in_sentences
from lesbar.runs.files import open_input, run_on_files
from lesbar.runs.frames import run_on_frame
from lesbar.runs.rows import Listing, extracted, problems_of, report_skipped
from lesbar.tables.folders import Sources, shards
from lesbar.tables.recipe import RowUnit


def explain(
    texts: Any,
    features: Selectors,
    *,
    text_column: Hashable | None = None,
    keep: str | Iterable[Hashable] | None = None,
    on_error: OnError = "stop",
    unit: RowUnit | None = None,
    per_sentence: bool = False,
    plugins: Iterable[str | Path] = (),
    spacy_model: str | Path | None = None,
    wordnet: str | Path | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Any:
    """One row for each occurrence that these columns count or average. Takes what `featurize` takes.

    `source_row` is the text's position, counted from 0, and `char_start` and `char_end` enclose the `words`.
    `sentence`, `token` and `form` are those of `annotate` for the word at which it is counted, such as a dependent.
    """
    options = Options.of(locals())
    return run_on_frame(_listing(features, options), texts, options)


def explain_file(
    corpus: Sources,
    out: str | Path | None = None,
    *,
    features: Selectors,
    text_column: str | None = None,
    sheet: str | None = None,
    input_format: str | None = None,
    keep: str | Iterable[str] | None = None,
    on_error: OnError = "stop",
    unit: RowUnit | None = None,
    per_sentence: bool = False,
    plugins: Iterable[str | Path] = (),
    spacy_model: str | Path | None = None,
    wordnet: str | Path | None = None,
    jobs: int | None = None,
    cache: bool = True,
    scheduler: str | None = None,
) -> str | Path:
    """The `explain` command with -o: stream the occurrences into a table, and return where that is."""
    options = Options.of(locals())
    return run_on_files(_listing(features, options), corpus, out, "explained", options)


def readable(corpus: Sources, features: Selectors, options: Options, colour: bool) -> Iterator[str]:
    """The `explain` command without -o: for each text, its occurrences in their sentences."""
    explainer, plan = _prepared(features, options)

    def describe(t: Tokens) -> list[tuple[int, str]]:
        t = t.by_sentence() if options.per_sentence else t
        return list(in_sentences(t, list(explainer.evidence(t)), colour))

    tables, skipped = shards(corpus, options.input_format), 0
    sources: Iterable[Sources] = tables or (corpus,)
    for source in sources:
        given = open_input(source, options)
        are_documents = len(given.files) > 1
        for table, rows in extracted(given, plan, describe):
            skipped += len(problems_of(table, rows.batch))
            for place, passage in rows.batch.result:
                row = rows.batch.first + place
                name = given.files[row] if are_documents else f"{source}, row {row + 1}" if tables else f"Row {row + 1}"
                yield f"{name}: {passage}"
    report_skipped(skipped)


def _prepared(features: Selectors, options: Options) -> tuple[Explainer, Plan]:
    """The plan has the plug-ins, so that the engine finds the rows on which they fail."""
    plan = Plan.of(features, options)
    columns, plugins = plan.selection.columns, plan.selection.plugins
    return Explainer.of(columns, plugins), Plan(Selection(plugins=plugins), options, frozenset(plan.needs))


def _listing(features: Selectors, options: Options) -> Listing:
    explainer, plan = _prepared(features, options)
    return Listing(partial(_table, explainer=explainer, per_sentence=options.per_sentence), plan)


def _table(t: Tokens, explainer: Explainer, per_sentence: bool) -> dict[str, Any]:
    """By text, then by column, then in reading order."""
    evidence = list(explainer.evidence(t.by_sentence() if per_sentence else t))
    heads = np.concatenate([found.heads for found in evidence])
    rows, (sentence, token) = t.texts.index[heads], token_numbers(t)
    columns = np.repeat(np.arange(len(evidence)), [len(found.heads) for found in evidence])
    places = list(chain.from_iterable(found.places for found in evidence))
    starts = np.array([runs[0][0] for runs in places], np.int64)
    order = np.lexsort((starts, columns, rows))
    places, texts = [places[i] for i in order.tolist()], [t.originals[row] for row in rows[order].tolist()]
    return {
        "source_row": rows[order],
        "column": [evidence[column].column for column in columns[order].tolist()],
        "char_start": starts[order],
        "char_end": np.array([runs[-1][1] for runs in places], np.int64),
        "words": [" ".join([text[a:b] for a, b in runs]) for text, runs in zip(texts, places, strict=True)],
        "value": np.concatenate([found.values for found in evidence], dtype=float)[order],
        "sentence": sentence[heads[order]],
        "token": token[heads[order]],
        "form": t.written[heads[order]],
    }

"""`explain`: the occurrences behind each value, or the columns behind each score."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from lesbar.annotation.tokens import Tokens
from lesbar.engine.options import FeatureFileOptions, FeatureOptions, Options
from lesbar.engine.plan import Plan, Selection
from lesbar.errors import LesbarError
from lesbar.features.catalog import Selectors
from lesbar.features.explanation import Explainer
from lesbar.features.word_table import token_numbers
from lesbar.reports.occurrences import in_sentences
from lesbar.runs.files import open_input, run_on_files
from lesbar.runs.frames import run_on_frame
from lesbar.runs.rows import Input, Listing, Task, extracted, problems_of, report_skipped
from lesbar.tables.folders import Sources, shards

if TYPE_CHECKING:
    from lesbar.models.files import Model
    from lesbar.scoring.contributions import Tracing


def explain(
    texts: Any,
    features: Selectors | None = None,
    *,
    model: "str | Path | Model | None" = None,
    **keywords: Unpack[FeatureOptions],
) -> Any:
    """One row for each occurrence that these columns count or average. Takes what `featurize` takes.

    `source_row` is the text's position, counted from 0, and `char_start` and `char_end` enclose the `words`.
    `sentence`, `token` and `form` are those of `annotate` for the word at which it is counted, such as a dependent.

    With a `model` in place of `features`, one row for each text and column, with its `value` and its `contribution`.
    The row of the column "(baseline)" makes a text's contributions add up to its score.
    """
    options = Options.of(keywords, FeatureOptions)
    return run_on_frame(_task(features, model, options), texts, options)


def explain_file(
    corpus: Sources,
    out: str | Path | None = None,
    *,
    features: Selectors | None = None,
    model: "str | Path | Model | None" = None,
    **keywords: Unpack[FeatureFileOptions],
) -> str | Path:
    """The `explain` command with -o: stream the occurrences into a table, and return where that is."""
    options = Options.of(keywords, FeatureFileOptions)
    return run_on_files(_task(features, model, options), corpus, out, "explained", options)


def readable(
    corpus: Sources, features: Selectors | None, model: str | None, options: Options, colour: bool
) -> Iterator[str]:
    """The `explain` command without -o: a passage for each text."""
    if tracing := _tracing(features, model, options):
        passages = tracing.readable
    else:
        passages = partial(_occurrences, *_prepared(features, options), colour)
    tables = shards(corpus, options.input_format)
    sources: Iterable[Sources] = tables or (corpus,)
    for source in sources:
        given = open_input(source, options)
        for row, passage in passages(given):
            name = f"{source}, row {row + 1}" if tables else f"Row {row + 1}"
            yield f"{given.source.files[row] if len(given.source.files) > 1 else name}: {passage}"


def _occurrences(explainer: Explainer, plan: Plan, colour: bool, given: Input) -> Iterator[tuple[int, str]]:
    def describe(t: Tokens) -> list[tuple[int, str]]:
        t = t.by_sentence() if plan.options.per_sentence else t
        return list(in_sentences(t, list(explainer.evidence(t)), colour))

    skipped = 0
    for table, rows in extracted(given, plan, describe):
        skipped += len(problems_of(table, rows.batch))
        yield from ((rows.batch.first + place, passage) for place, passage in rows.batch.result)
    report_skipped(skipped)


def _tracing(features: Selectors | None, model: "str | Path | Model | None", options: Options) -> "Tracing | None":
    if (features is None) == (model is None):
        raise LesbarError("Give either --features, for the words behind a value, or --model, for those behind a score.")
    if model is None:
        return None
    from lesbar.scoring.contributions import Tracing
    from lesbar.scoring.scorer import Scorer, load_model

    return Tracing(Scorer(load_model(model), options))


def _prepared(features: Any, options: Options) -> tuple[Explainer, Plan]:
    """The plan has the plug-ins, so that the engine finds the rows on which they fail."""
    plan = Plan.of(features, options)
    columns, plugins = plan.selection.columns, plan.selection.plugins
    return Explainer.of(columns, plugins), Plan(Selection(plugins=plugins), options, frozenset(plan.needs))


def _task(features: Selectors | None, model: "str | Path | Model | None", options: Options) -> Task:
    if tracing := _tracing(features, model, options):
        return tracing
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

"""Texts to their tokens, tags, trees and names."""

import logging
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from lesbar.annotation.given import columns_of
from lesbar.annotation.tokens import LAYERS, Tokens
from lesbar.engine.options import OnError, Options
from lesbar.engine.plan import Plan, Selection
from lesbar.errors import LesbarError
from lesbar.files.atomic import replacing
from lesbar.runs.files import open_input, run_on_files
from lesbar.runs.frames import run_on_frame
from lesbar.runs.rows import Listing, copied_columns, extracted, problems_of, report_skipped, with_progress
from lesbar.tables import conllu
from lesbar.tables.cells import as_text
from lesbar.tables.folders import Sources, shards
from lesbar.tables.formats import format_of
from lesbar.tables.reading import Corpus
from lesbar.tables.recipe import RowUnit
from lesbar.tables.writing import check_output


def annotate(
    texts: Any,
    *,
    text_column: Hashable | None = None,
    on_error: OnError = "stop",
    unit: RowUnit | None = None,
    spacy_model: str | Path | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Any:
    """A frame with one row per token, as the features see it. Takes what `featurize` takes."""
    options = Options.of(locals())
    return run_on_frame(Listing(_token_rows, _all_layers(options)), texts, options)


def annotate_file(
    corpus: Sources,
    out: str | Path,
    *,
    text_column: str | None = None,
    sheet: str | None = None,
    input_format: str | None = None,
    keep: str | Iterable[str] | None = None,
    on_error: OnError = "stop",
    unit: RowUnit | None = None,
    spacy_model: str | Path | None = None,
    jobs: int | None = None,
    cache: bool = True,
    scheduler: str | None = None,
) -> str | Path:
    """The `annotate` command: write CoNLL-U, which `featurize` reads back, or a table with one row per token."""
    options = Options.of(locals())
    if format_of(Path(out)) != "conllu":
        if keep is not None:
            raise LesbarError("A table of tokens copies no columns. Leave out --keep and join on 'source_row'.")
        return run_on_files(Listing(_token_rows, _all_layers(options)), corpus, out, "tokens", options)
    files, counts = shards(corpus, options.input_format), Counter[str]()
    check_output(out, files or (), suffixes=())

    def rows() -> Iterator[conllu.Row]:
        for source in files or [corpus]:
            given = open_input(source, options)
            check_output(out, given.files, suffixes=())
            for batch, skipped in with_progress(_rows(given, options), given.rows, "text", lambda batch: len(batch[0])):
                counts.update(rows=len(batch), skipped=skipped)
                yield from batch

    with replacing(out) as draft, pa.output_stream(str(draft), buffer_size=1 << 20) as stream:  # compressed by its name
        stream.writelines(map(str.encode, conllu.documents(rows())))
    logging.getLogger("lesbar").info("Wrote %s: %s row%s.", out, f"{counts['rows']:,}", "s" * (counts["rows"] != 1))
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


def _token_rows(t: Tokens) -> dict[str, Any]:
    """Sentences, tokens and heads count from 1, as in CoNLL-U."""
    position, lengths, sentences = np.arange(len(t)), t.sentences.count(), t.sentence_texts.count()
    first_token = (np.cumsum(lengths) - lengths)[t.sentences.index]
    return {
        "source_row": t.texts.index,
        "sentence": t.sentences.index - (np.cumsum(sentences) - sentences)[t.texts.index] + 1,
        "token": position - first_token + 1,
        "char_start": t.start,
        "char_end": t.end,
        "form": t.written.tolist(),
        **{name: getattr(t, name).tolist() for name in ("lemma", "pos", "tag", "morph")},
        "head": np.where(t.head == position, 0, t.head - first_token + 1),
        **{name: getattr(t, name).tolist() for name in ("dep", "entity")},
    }

"""Scored texts as a page, with the hard places marked."""

import logging
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from lesbar.api.files import open_input
from lesbar.api.scorer import NO_WORDS, NOT_GERMAN, NOTE, Scorer
from lesbar.editor import marked_text
from lesbar.editor.marks import Mark, find_marks
from lesbar.editor.scored import ScoredSentence, ScoredText
from lesbar.engine.cache import Cache
from lesbar.engine.stored_annotation import annotate
from lesbar.errors import LesbarError
from lesbar.tables.reading import Corpus
from lesbar.tables.writing import check_output

PAGE_CHARACTERS = 2_000_000
_NOTES = {NO_WORDS: "This text has no words to score.", NOT_GERMAN: "This text does not seem to be German."}


def write_page(scorer: Scorer, model_name: str, source: str | Path, out: str | Path) -> None:
    options = scorer.options
    corpus = open_input(source, options)
    check_output(out, corpus.files, suffixes=[])
    texts, labels = _read(corpus)

    sentences: defaultdict[int, list[ScoredSentence]] = defaultdict(list)
    for rows in scorer.under(replace(options, per_sentence=True)).rows(texts):
        block = rows.batch
        for owner, start, end, scores in zip(block.owner, block.start, block.end, rows.values.tolist(), strict=True):
            if end > start:
                sentences[block.first + owner].append(ScoredSentence(int(start), int(end), *scores))
    totals = list(scorer.under(replace(options, per_sentence=False)).rows(texts))
    scores = [row for rows in totals for row in rows.values.tolist()]
    notes = [note for rows in totals for note in rows.remarks[NOTE]]

    distinct = list(dict.fromkeys(text for text, note in zip(texts, notes, strict=True) if not note))
    marks: defaultdict[str, list[Mark]] = defaultdict(list)
    for mark in find_marks(annotate(distinct, scorer.plan, Cache.from_environment(options.cache), ["syntax"])):
        marks[distinct[mark.text]].append(mark)

    pages = [
        ScoredText(text, label, score, low, high, _NOTES.get(note, ""), sentences[row], marks[text])
        for row, (text, label, (score, low, high), note) in enumerate(zip(texts, labels, scores, notes, strict=True))
    ]
    known = [s.score for scored in sentences.values() for s in scored if s.score == s.score] or [0.0, 1.0]
    marked_text.write(
        pages, Path(out), model=Path(model_name).name, scale=scorer.model.scale or (min(known), max(known))
    )
    logging.getLogger("lesbar").info("Wrote %s.", out)


def _read(corpus: Corpus) -> tuple[list[str], list[str]]:
    texts: list[str] = []
    files: list[str] = []
    for batch in corpus.batches():
        texts += corpus.texts(batch)
        files += batch["file"].to_pylist() if "file" in batch.column_names else []
        if sum(map(len, texts)) > PAGE_CHARACTERS:
            raise LesbarError(
                f"A page holds at most {PAGE_CHARACTERS:,} characters, and row {len(texts)} is past that. "
                "Score a part of the input, or write a table."
            )
    rows = [f"Row {row + 1}" for row in range(len(texts))] if len(texts) > 1 else ["Text"] * len(texts)
    return texts, list(map(str, files)) or rows

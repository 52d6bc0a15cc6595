"""Scores and findings from one pass over the texts, for `check` and for the page of `score`."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from lesbar.annotation.tokens import Tokens
from lesbar.editor.advice import labels
from lesbar.editor.outline import Outline, outlines, with_reading
from lesbar.editor.review import Review, placed, review
from lesbar.editor.rules import RULE_SETS, Rules
from lesbar.editor.verdict import Judge, Rating
from lesbar.errors import LesbarError, log
from lesbar.runs.files import open_input
from lesbar.scoring.refusals import NOT_GERMAN
from lesbar.scoring.scorer import BETWEEN, LABEL, LEVEL, SCORES, Scorer, Scores
from lesbar.tables.folders import Sources
from lesbar.tables.writing import check_output

_ID_COLUMN = re.compile(r"(?i:(.*[ _.-]|doc|text)?id)|.*[a-z]I[Dd]")  # "id", "doc_id", "DokumentID"

Reviewed = tuple[str, Rating, list[tuple[Review, Rating]], Outline]  # a text, its rating, and its sentences


def reviewed(scorer: Scorer, texts: Iterable[str], rules: Rules) -> Iterator[Reviewed]:
    for scored in scorer.score_texts(texts, review=partial(_reviews, rules=rules)):
        assert scored.sentences and scored.totals
        batch, totals = scored.texts, ratings(scorer, scored.totals)
        sentences = iter(ratings(scorer, scored.sentences.scores))
        for number, problem in batch.problems.items():
            totals[number] = Rating(note=problem)
        for text, total, (reviews, outline) in zip(batch.texts, totals, batch.result, strict=True):
            own = list(islice(sentences, max(len(reviews), 1)))  # a text without a sentence has a row too
            yield text, total, list(zip(reviews, own, strict=False)), outline


def _reviews(t: Tokens, rules: Rules) -> list[tuple[list[Review], Outline]]:
    return list(zip(placed(t, review(t, rules)), outlines(t), strict=True))


def ratings(scorer: Scorer, scores: Scores) -> list[Rating]:
    remarks = scorer.remarks(scores)
    named = (remarks.get(name, [""] * len(scores.notes)) for name in (LEVEL, BETWEEN, LABEL))
    numbers = scores.values.T[: len(SCORES)].tolist()
    return list(map(Rating, *numbers, scores.notes.tolist(), *named, (scores.notes == NOT_GERMAN).tolist()))


def write_page(scorer: Scorer, model_name: str, source: Sources, out: str | Path) -> None:
    from lesbar.editor.page import check_page_size, write_report

    if SCORES[0] not in scorer.names:
        raise LesbarError(
            "A page shades sentences by their score, and this model's labels have no order. Write a table."
        )
    corpus = open_input(source, scorer.options)
    check_output(out, corpus.source.files, suffixes=[])
    texts: list[str] = []
    files: list[str] = []
    ids: list[object] = []
    problems: list[str] = []
    for batch in corpus.batches():
        texts += corpus.texts(batch)
        problems += corpus.problems(batch)
        files += map(str, batch["file"].to_pylist()) if "file" in batch.column_names else []
        id_column = next(filter(_ID_COLUMN.fullmatch, batch.column_names), None)
        ids += batch[id_column].to_pylist() if id_column else [None] * len(batch)
        check_page_size(sum(map(len, texts)))
    files = files or [_row_name(number, row_id) for number, row_id in enumerate(ids, 1)]

    results = list(reviewed(scorer, texts, RULE_SETS["einfach"]))
    scores = [rating.score for _, _, sentences, _ in results for _, rating in sentences if np.isfinite(rating.score)]
    judge = Judge(RULE_SETS["einfach"], "de", scorer.model.scale or (min(scores, default=0), max(scores, default=1)))
    documents = [judge.document(file, *result) for file, result in zip(files, results, strict=True)]
    for number, (file, problem) in enumerate(zip(files, problems, strict=True)):
        if file in corpus.source.unread:
            documents[number] = with_reading(documents[number], corpus.source.unread[file], "de")
        elif problem:
            documents[number]["note"] = problem
    write_report(documents, Path(out), "de", None if scorer.model.level_cuts else Path(model_name).name)
    log.info("Wrote %s.", out)


def _row_name(number: int, row_id: object) -> str:
    return labels("de")["row"].format(count=number) if row_id in (None, "") else f"ID {row_id}"

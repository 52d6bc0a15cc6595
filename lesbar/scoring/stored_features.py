"""Score a matrix from the features that it holds, as far as they still belong to its texts."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
import pyarrow as pa

from lesbar.annotation import pipeline
from lesbar.annotation.arrays import Mask, Values
from lesbar.engine.plan import Plan, Selection
from lesbar.errors import LesbarError
from lesbar.features import catalog
from lesbar.runs.rows import Input, Output, extracted, problems_of
from lesbar.scoring.refusals import GUARDS, NO_WORDS, WORDS, text_notes
from lesbar.scoring.scorer import Scorer, Scores
from lesbar.tables.reading import Corpus
from lesbar.tables.recipe import Recipe, corrections

EDITED = "text differs from features"
_SENTENCES = "sentence.count"
_MOST_FROM_TEXT = 0.1  # with a larger share of rows to parse, it is quicker to parse all
# Quick to compute without a parser, and hardly any edit leaves all of them as they were.
_PROBES = (
    "token.count",
    "token.words",
    "token.types",
    "character.letters",
    "character.per_word_mean",
    "character.per_word_sd",
    "scrabble.new",
    "sentence.commas",
    "symbol.colons",
    "symbol.questions_and_exclamations",
    "frequency.zipf_step",  # the one that depends on the order of the words
    "readability.lix",
)


def columns_read(scorer: Scorer) -> set[str]:
    return {*scorer.model.recipe.names, *GUARDS, *_PROBES, _SENTENCES}


def suffice(given: Input, scorer: Scorer) -> bool:
    """Whether the input has the model's columns, for rows of the kind that it scores. If not, the texts are read."""
    model, recipe, present = scorer.model, given.recipe, set(given.schema.names)
    if not model.recipe.names or not present.issuperset(model.recipe.names):
        return False
    if scorer.options.per_sentence and not (recipe and recipe.unit == "sentence"):
        return False
    can_parse = _has_texts(given, scorer) and not scorer.features.obstacle
    tolerated = _MOST_FROM_TEXT if can_parse else 0
    if _must_split(given, scorer) and _share_of_several_sentences(given) > tolerated:
        return False
    if can_parse:
        if not _up_to_date(given, _PROBES):  # nothing tells whether the texts were edited
            return False
        today = Recipe(tuple(feature.column for feature in catalog.builtin().values()), annotation=pipeline.VERSION)
        if recipe and corrections(model.recipe, recipe) and corrections(recipe, today):  # the model is newer
            return False
    if recipe:
        # Columns that the user added to the matrix have no declaration.
        own = tuple(column for column in model.recipe.columns if column.name not in recipe.names)
        scorer.features.check(replace(recipe, columns=recipe.columns + own), {})
    return True


def _must_split(given: Input, scorer: Scorer) -> bool:
    """Whether the model scores sentences, and a row may hold several."""
    return scorer.reads_sentences and not (given.recipe and given.recipe.unit == "sentence")


def _share_of_several_sentences(given: Input) -> float:
    if _SENTENCES not in given.schema.names:
        return 1
    counts = given.select([_SENTENCES]) if isinstance(given, Corpus) else given
    return sum(int(_has_several_sentences(table).sum()) for table in counts.batches()) / max(given.rows, 1)


def _has_several_sentences(table: pa.Table) -> Mask:
    return _numbers(table, [_SENTENCES])[:, 0] > 1


def scored(given: Input, scorer: Scorer, copied: list[str]) -> Iterator[Output]:
    for table, scores, problems in (_checked if _has_texts(given, scorer) else _unchecked)(given, scorer):
        for row, problem in problems.items():
            scores.values[row], scores.notes[row] = np.nan, problem
        remarks = scorer.remarks(scores)
        yield Output(table.select(copied), scorer.names, scores.values, remarks, len(table), len(problems))


def _unchecked(given: Input, scorer: Scorer) -> Iterator[tuple[pa.Table, Scores, dict[int, str]]]:
    names = [*scorer.model.recipe.names, *(name for name in GUARDS if name in given.schema.names)]
    for table in given.batches():
        columns = _columns(table, names)
        notes = text_notes(columns, len(table))
        if WORDS not in columns:  # an empty text has counts of 0 and NaN elsewhere
            values = np.array(list(columns.values()))
            notes[~np.nan_to_num(values).any(axis=0) & np.isnan(values).any(axis=0)] = NO_WORDS
        yield table, scorer.predict(columns, notes), {}


def _checked(given: Input, scorer: Scorer) -> Iterator[tuple[pa.Table, Scores, dict[int, str]]]:
    probes, edited = _up_to_date(given, _PROBES), 0
    names = [*scorer.model.recipe.names, *_up_to_date(given, GUARDS)]
    lacking = [name for name in GUARDS if name not in names]  # these come from the text
    scorer = replace(scorer, options=replace(scorer.options, per_sentence=False))

    # Corrected tokens look like an edit. That must not cost an old matrix the scores that it alone can give.
    trusted = scorer.features.obstacle and given.recipe and given.recipe.annotation != pipeline.VERSION
    for table, found in extracted(given, Plan(Selection.of([*probes, *lacking, WORDS]), scorer.options)):
        texts, problems = found.batch.texts, problems_of(table, found.batch)
        now = found.values[:, : len(probes)]
        differs = np.sum(~np.isclose(_numbers(table, probes), now, rtol=1e-4, equal_nan=True), axis=1) > 0
        differs[list(problems)] = False
        edited += int(differs.sum())
        columns = found.batch.columns | _columns(table, names)
        scores = scorer.predict(columns, text_notes(columns, len(table)), texts if scorer.model.reads_text else None)
        to_parse = differs | _has_several_sentences(table) if _must_split(given, scorer) else differs
        if to_parse.any() and not trusted:
            _score_from_text(scores, to_parse, texts, scorer)
        yield table, scores, problems
    if edited:
        obstacle = scorer.features.obstacle
        outcome = f"They have no score. {obstacle}" if obstacle else "They were scored from the text."
        outcome = "The matrix is from an earlier release, and was scored as it is." if trusted else outcome
        logging.getLogger("lesbar").warning(
            "In %s of the rows, the features do not fit the column '%s'. %s", f"{edited:,}", given.text_column, outcome
        )


def _score_from_text(scores: Scores, chosen: Mask, texts: Sequence[str], scorer: Scorer) -> None:
    if scorer.features.obstacle:
        scores.values[chosen], scores.notes[chosen] = np.nan, EDITED
        return
    anew = [scored.rows[1] for scored in scorer.score_texts(compress(texts, chosen))]
    for column, parts in zip(scores, zip(*anew, strict=True), strict=True):
        column[chosen] = np.concatenate(parts)


def _has_texts(given: Input, scorer: Scorer) -> bool:
    if scorer.model.reads_text or scorer.options.text_column is not None:
        return bool(given.text_column)
    if given.recipe and given.recipe.text_column:
        return given.recipe.text_column in given.schema.names
    try:
        return bool(given.text_column)
    except LesbarError:
        return False


def _up_to_date(given: Input, names: Iterable[str]) -> list[str]:
    """Those that the matrix has, unless they have been corrected since."""
    stored = {column.name: column.version for column in given.recipe.columns} if given.recipe else {}
    present = set(given.schema.names)
    current = {name: catalog.builtin()[name].column.version for name in names if name in present}
    return [name for name, version in current.items() if stored.get(name, version) == version]


def _columns(table: pa.Table, names: Sequence[str]) -> dict[str, Values]:
    names = list(dict.fromkeys(names))
    return dict(zip(names, _numbers(table, names).T, strict=True))


def _numbers(table: pa.Table, names: Sequence[str]) -> Values:
    if not len(table) or not names:
        return np.empty((len(table), len(names)))
    table = table.select(list(names))
    if set(table.schema.types) == {pa.float64()}:
        (whole,) = table.combine_chunks().to_batches()
        return whole.to_tensor(null_to_nan=True, row_major=False).to_numpy()
    from lesbar.tables.numerals import numbers

    frame = table.to_pandas(ignore_metadata=True)
    return np.array([numbers(frame, name) for name in names]).T

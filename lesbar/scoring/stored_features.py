"""Score a matrix from the features that it holds, as far as they still belong to its texts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import pyarrow as pa

from lesbar.annotation import pipeline
from lesbar.annotation.arrays import Mask, Values
from lesbar.engine.plan import Plan
from lesbar.errors import LesbarError, log
from lesbar.features import catalog
from lesbar.lazy import cached_property
from lesbar.runs.rows import ERROR_NOTE, Input, Output, extracted, problems_of, reasons_in
from lesbar.runs.stored import Edits, is_from_earlier_release, numbers, up_to_date
from lesbar.scoring.migration import needed_columns
from lesbar.scoring.refusals import GUARDS, NO_WORDS, WORDS, text_notes
from lesbar.scoring.scorer import Scorer, Scores
from lesbar.tables.reading import Corpus
from lesbar.tables.recipe import Recipe, corrections

EDITED = "text differs from features"
_SENTENCES = "sentence.count"
_MOST_FROM_TEXT = 0.1  # with a larger share of rows to parse, it is quicker to parse all
# These reveal an edit where a matrix has no digests of its texts. They need no parser.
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
    return {*needed_columns(scorer.model), *GUARDS, *_PROBES, _SENTENCES}


@dataclass(frozen=True)
class StoredFeatures:
    given: Input
    scorer: Scorer

    def suffice(self) -> bool:
        """Whether the input has the model's columns, for rows of the kind that it scores. If not, texts are read."""
        model, recipe = self.scorer.model, self.given.recipe
        if not model.recipe.names or not set(self.given.schema.names).issuperset(needed_columns(model, self._recipe)):
            return False
        if self.scorer.options.per_sentence and not (recipe and recipe.unit == "sentence"):
            return False
        can_parse = self._has_texts and not self.scorer.features.obstacle and not self._has_own_annotation
        if self._must_split and self._share_of_several_sentences() > (_MOST_FROM_TEXT if can_parse else 0):
            return False
        if self._has_texts and self._has_own_annotation and self._edits.rows.any():
            return False
        if can_parse:
            if not self._edits.none and not self._probes:  # nothing tells whether the texts were edited
                return False
            today = Recipe(tuple(feature.column for feature in catalog.builtin().values()), annotation=pipeline.VERSION)
            if recipe and corrections(model.recipe, recipe) and corrections(recipe, today):  # the model is newer
                return False
        if recipe:
            # Columns that the user added to the matrix have no declaration.
            own = tuple(column for column in model.recipe.columns if column.name not in recipe.names)
            self.scorer.features.check(replace(recipe, columns=recipe.columns + own), {})
        return True

    def scored(self, copied: list[str]) -> Iterator[Output]:
        scorer, given, first, edited = self.scorer, self.given, 0, 0
        guards = up_to_date(given, GUARDS) if self._checks_texts else [n for n in GUARDS if n in given.schema.names]
        # Corrected tokens look like an edit. That must not cost an old matrix the scores that it alone can give.
        trusted = bool(scorer.features.obstacle) and is_from_earlier_release(given)
        for table, from_text, problems in self._batches([name for name in GUARDS if name not in guards]):
            names = list(dict.fromkeys([*needed_columns(scorer.model, self._recipe), *guards]))
            columns = from_text | dict(zip(names, numbers(table, names).T, strict=True))
            notes = text_notes(columns, len(table))
            if WORDS not in columns:  # an empty text has counts of 0 and NaN elsewhere
                values = np.array(list(columns.values()))
                notes[~np.nan_to_num(values).any(axis=0) & np.isnan(values).any(axis=0)] = NO_WORDS
            texts = given.texts(table) if scorer.model.reads_text else None
            scores = scorer.predict(columns, notes, texts, self._recipe)
            if self._checks_texts:
                differs = self._differs(table, from_text) | self._edits.rows[first : first + len(table)]
                differs[list(problems)] = False
                first, edited = first + len(table), edited + int(differs.sum())
                to_parse = differs | _has_several_sentences(table) if self._must_split else differs
                if to_parse.any() and not trusted:
                    self._score_from_text(scores, to_parse, given.texts(table))
            for row, problem in problems.items():
                scores.values[row], scores.notes[row] = np.nan, problem
            yield Output(
                table.select(copied), scorer.names, scores.values, scorer.remarks(scores), len(table), len(problems)
            )
        if edited:
            obstacle = scorer.features.obstacle
            outcome = f"They have no score. {obstacle}" if obstacle else "They were scored from the text."
            outcome = "The matrix is from an earlier release, and was scored as it is." if trusted else outcome
            message = f"In {edited:,} of the rows, the features do not fit the column '{given.text_column}'."
            log.warning("%s %s", message, outcome)

    def _batches(self, lacking: list[str]) -> Iterator[tuple[pa.Table, dict[str, Values], dict[int, str]]]:
        """The rows, the probes and lacking guards as their texts give them, and why some rows were skipped."""
        if self._checks_texts and (names := [*self._probes, *lacking]):
            plan = Plan.of(names, replace(self.scorer.options, per_sentence=False, plugins=()))
            for table, rows in extracted(self.given, plan):
                yield table, rows.batch.columns, problems_of(table, rows.batch)
        else:
            yield from ((table, {}, reasons_in(table, ERROR_NOTE)) for table in self.given.batches())

    def _differs(self, table: pa.Table, from_text: dict[str, Values]) -> Mask:
        now = np.reshape([from_text[name] for name in self._probes], (len(self._probes), len(table))).T
        return ~np.isclose(numbers(table, self._probes), now, rtol=1e-4, equal_nan=True).all(axis=1)

    def _score_from_text(self, scores: Scores, chosen: Mask, texts: Sequence[str]) -> None:
        if self.scorer.features.obstacle:
            scores.values[chosen], scores.notes[chosen] = np.nan, EDITED
            return
        scorer = replace(self.scorer, options=replace(self.scorer.options, per_sentence=False))
        anew = [scored.rows[1] for scored in scorer.score_texts(compress(texts, chosen))]
        for column, parts in zip(scores, zip(*anew, strict=True), strict=True):
            column[chosen] = np.concatenate(parts)

    @property
    def _recipe(self) -> Recipe:
        """Where nothing tells a matrix's release, it is taken to be the model's."""
        return self.given.recipe or self.scorer.model.recipe

    @cached_property
    def _edits(self) -> Edits:
        return Edits.of(self.given)

    @cached_property
    def _probes(self) -> list[str]:
        return [] if self._edits.none else up_to_date(self.given, _PROBES)

    @property
    def _must_split(self) -> bool:
        """Whether the model scores sentences, and a row may hold several."""
        return self.scorer.reads_sentences and not (self.given.recipe and self.given.recipe.unit == "sentence")

    def _share_of_several_sentences(self) -> float:
        if _SENTENCES not in self.given.schema.names:
            return 1
        counts = self.given.select([_SENTENCES]) if isinstance(self.given, Corpus) else self.given
        return sum(int(_has_several_sentences(table).sum()) for table in counts.batches()) / max(self.given.rows, 1)

    @property
    def _has_own_annotation(self) -> bool:
        return self.given.recipe is not None and self.given.recipe.annotation == pipeline.GIVEN

    @property
    def _checks_texts(self) -> bool:
        return self._has_texts and not self._has_own_annotation

    @cached_property
    def _has_texts(self) -> bool:
        given = self.given
        if self.scorer.model.reads_text or self.scorer.options.text_column is not None:
            return bool(given.text_column)
        if given.recipe and given.recipe.text_column:
            return given.recipe.text_column in given.schema.names
        try:
            return bool(given.text_column)
        except LesbarError:
            return False


def _has_several_sentences(table: pa.Table) -> Mask:
    return numbers(table, [_SENTENCES])[:, 0] > 1

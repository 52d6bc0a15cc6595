"""A model at work on texts: which features it gets, which texts get no score, and how sentences add up."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from lesbar.annotation.arrays import Groups, Values, ratio
from lesbar.api.rows import Rows
from lesbar.engine.blas import one_thread
from lesbar.engine.extraction import Block, Execution, extract
from lesbar.engine.plan import Plan
from lesbar.errors import LesbarError
from lesbar.features import catalog, plugins
from lesbar.models.files import Model
from lesbar.models.predictors import Z90
from lesbar.tables.columns import listed
from lesbar.tables.recipe import Unit

SCORES = ("score", "score_low", "score_high")
NOTE = "score_note"
# The columns that tell whether a text can be scored at all.
GUARDS = WORDS, TYPES, GERMAN = "token.words", "token.types", "frequency.german_share"
NO_WORDS, NOT_GERMAN = "no words", "not German"


@dataclass(frozen=True)
class Scorer:
    model: Model
    unit: Unit = "text"
    per_sentence: bool = False
    plugin_files: tuple[str | Path, ...] = ()
    spacy_model: str | Path | None = None
    wordnet: str | Path | None = None

    @cached_property
    def plan(self) -> Plan:
        """Computes the model's features from raw text."""
        columns = self.model.recipe.columns
        if own := [column.name for column in columns if not column.version and column.name not in catalog.builtin()]:
            raise LesbarError(
                f"The model reads columns that cannot be computed from text: {listed(own, 5)}. "
                "Score a matrix that has them, or train on a Parquet matrix from `featurize`."
            )
        names = {*catalog.builtin()}
        if any(column.provider == plugins.PROVIDER for column in columns):
            names |= {plugin.column.name for path in self.plugin_files for plugin in plugins.load_file(path)}
            names |= {*plugins.available()}
        if lacking := [c.name for c in columns if c.provider == plugins.PROVIDER and c.name not in names]:
            raise LesbarError(
                f"The model needs the plug-in features {listed(lacking, 5)}. Give their file with --plugin."
            )
        selectors = [c.provider if catalog.is_encoder(c.provider) else c.name for c in columns]
        selectors = [
            selector for selector in dict.fromkeys(selectors) if selector in names or catalog.is_encoder(selector)
        ]
        by_sentence = self.per_sentence or self.model.recipe.unit == "sentence"
        plan = Plan.of([*selectors, *GUARDS], (), self.unit, by_sentence, self.spacy_model, self.wordnet)
        self.model.check(plan.recipe())
        return plan

    def rows(self, texts: Iterable[str], execution: Execution) -> Iterator[Rows]:
        for block in extract(texts, self.plan, execution):
            with one_thread():
                rows = self.predict(block.values, self.plan.names, block.row_texts() if self.model.reads_text else None)
            if self.per_sentence:
                yield replace(rows, count=len(block.texts), sentences=block)
            else:
                yield _by_text(rows, block, block.values[:, self.plan.names.index(WORDS)])

    def predict(self, values: Values, names: Sequence[str], texts: Sequence[str] | None) -> Rows:
        """`names` are those of `values`: the model's columns, and what there is of GUARDS."""
        place = {name: number for number, name in enumerate(names)}
        notes = _reasons_against({name: values[:, place[name]] for name in GUARDS if name in place}, len(values))
        inputs = values.T[[place[name] for name in self.model.recipe.names]].T
        if WORDS not in place:  # an empty text has counts of 0 and NaN elsewhere
            notes[~np.nan_to_num(inputs).any(axis=1) & np.isnan(inputs).any(axis=1)] = NO_WORDS

        scores = np.full((len(values), len(SCORES)), np.nan)
        if len(fit := np.flatnonzero(notes == "")):
            mean, sd = self.model.predict(inputs[fit], None if texts is None else [texts[row] for row in fit.tolist()])
            scale = self.model.scale or (-np.inf, np.inf)
            scores[fit] = np.clip(np.clip(mean, *scale)[:, None] + np.outer(sd, [0, -Z90, Z90]), *scale)
        return Rows(len(values), SCORES, scores, remarks={NOTE: notes.tolist()})

    def stored_columns(self, present: Collection[object]) -> list[str] | None:
        """The columns for `predict`, if a table has all that the model reads."""
        names = self.model.recipe.names
        if not names or not all(name in present for name in names):
            return None
        return list(dict.fromkeys([*names, *(name for name in GUARDS if name in present)]))


def _reasons_against(guards: dict[str, Values], rows: int) -> Values:
    """Why each row gets no score; "" if it gets one."""
    notes = np.full(rows, "", object)
    if WORDS in guards and TYPES in guards:
        notes[guards[WORDS] > 4 * guards[TYPES] ** 2] = NOT_GERMAN  # the same few words over and over
    if GERMAN in guards:
        notes[guards[GERMAN] <= 0.5] = NOT_GERMAN
        notes[np.isnan(guards[GERMAN])] = NO_WORDS
    elif WORDS in guards:
        notes[guards[WORDS] == 0] = NO_WORDS
    return notes


def _by_text(rows: Rows, block: Block, words: Values) -> Rows:
    """The mean of the scored rows, weighted by words. The bounds are averaged too, as sentences err alike."""
    if len(block.owner) == len(block.texts):
        return rows
    texts = Groups(block.owner, len(block.texts))
    scored_words = texts.sum(words, ~np.isnan(rows.values[:, 0]))
    scores = np.column_stack([ratio(texts.sum(column * words), scored_words) for column in rows.values.T])
    alone = texts.count()[block.owner] == 1
    scores[block.owner[alone]] = rows.values[alone]  # without the rounding of a mean
    foreign = texts.sum(words, np.equal(rows.remarks[NOTE], NOT_GERMAN)) > scored_words
    scores[foreign] = np.nan
    notes = np.select([foreign, scored_words == 0], [NOT_GERMAN, NO_WORDS], "")
    return Rows(texts.size, SCORES, scores, remarks={NOTE: notes.tolist()})

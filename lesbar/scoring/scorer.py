"""A model at work on texts: which features it gets, which texts get no score, and how sentences add up."""

import copy
import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from lesbar.annotation.arrays import Groups, Values, ratio
from lesbar.engine.batch import Visit
from lesbar.engine.extraction import Batch, extract_each
from lesbar.engine.options import Options
from lesbar.engine.plan import Plan, Selection
from lesbar.engine.process import one_thread
from lesbar.engine.workers import job_count
from lesbar.errors import LesbarError
from lesbar.features import catalog, plugins
from lesbar.features.plugins import Plugin
from lesbar.lazy import cached_property
from lesbar.models import levels
from lesbar.models.files import Model, load, locate
from lesbar.models.predictors import Z90
from lesbar.resources.home import stamp
from lesbar.runs.rows import Rows
from lesbar.scoring.refusals import GUARDS, NO_WORDS, SENTENCE_GUARDS, WORDS, sentence_notes, text_notes
from lesbar.tables.columns import listed
from lesbar.tables.recipe import PLUGIN, Column, Recipe, corrections, other_meanings

SCORES = ("score", "score_low", "score_high")
NOTE, LEVEL, BETWEEN, LABEL = "score_note", "score_level", "score_between", "score_label"
_PIECE_ROWS = 400
_DIGEST_OF_0_1 = re.compile("[0-9a-f]{8}")


def load_model(model: str | Path | Model) -> Model:
    return model if isinstance(model, Model) else _loaded(model, stamp([locate(model)]))


@lru_cache(maxsize=2)
def _loaded(model: str | Path, stamp: str) -> Model:
    """Kept while its file is unchanged, as loading takes longer than scoring a sentence."""
    return load(model)


@dataclass(frozen=True, kw_only=True)
class Scores(Rows):
    notes: Values  # why a row has no score; "" if it has one
    words: Values
    of_texts: Values | None = None  # for rows of sentences: the notes of their whole texts


@dataclass(frozen=True)
class Scorer:
    model: Model
    options: Options
    features: Selection = field(default_factory=Selection)  # to be written before the scores
    _notices: list[str] = field(default_factory=list)  # that were given

    def under(self, options: Options) -> "Scorer":
        """With other options that need no new check: another unit, other rows or other workers."""
        other = copy.copy(self)
        vars(other)["options"] = options
        return other

    @property
    def names(self) -> list[str]:
        """Of the columns of numbers."""
        model = self.model
        return [*(SCORES if model.ordered or not model.labels else ()), *(f"score_p_{label}" for label in model.labels)]

    @property
    def remarks(self) -> list[str]:
        """The names of the columns of text."""
        return [NOTE, *([LEVEL, BETWEEN] if self.model.level_cuts else []), *([LABEL] if self.model.labels else [])]

    @cached_property
    def obstacle(self) -> str:
        """Why the model cannot score raw text; "" if it can."""
        columns = self.model.recipe.columns
        if own := [column.name for column in columns if not column.version and column.name not in catalog.builtin()]:
            return (
                f"The model reads columns that cannot be computed from text: {listed(own, 5)}. "
                "Score a matrix that has them, or train on a Parquet matrix from `featurize`."
            )
        if lacking := [c.name for c in columns if c.provider == PLUGIN and c.name not in self._plugins]:
            return f"The model needs the plug-in features {listed(lacking, 5)}. Give their file with --plugin."
        return ""

    @cached_property
    def _plugins(self) -> dict[str, Plugin]:
        if not any(column.provider == PLUGIN for column in self.model.recipe.columns):
            return {}
        for path in self.options.plugins:
            plugins.load_file(path)
        return plugins.available()

    @cached_property
    def selection(self) -> Selection:
        """The model's features and a sentence's guards, once it is checked that they mean what they did in training."""
        if self.obstacle:
            raise LesbarError(self.obstacle)
        selectors = (c.provider if catalog.is_encoder(c.provider) else c.name for c in self.model.recipe.columns)
        known = [s for s in selectors if catalog.is_encoder(s) or s in catalog.builtin() or s in self._plugins]
        selection = Selection.of([*dict.fromkeys(known), *SENTENCE_GUARDS])
        self.check(Plan(selection, self.options).recipe(), self._plugins)
        return selection

    @property
    def plan(self) -> Plan:
        by_sentence = self.options.per_sentence or self.model.recipe.unit == "sentence"
        selection = self.selection if by_sentence else self.selection | self.guard_plan.selection
        return Plan(selection, replace(self.options, per_sentence=by_sentence))

    @property
    def guard_plan(self) -> Plan:
        """Repetition and menus show only in a whole text."""
        return Plan(Selection.of(GUARDS), replace(self.options, per_sentence=False))

    def check(self, current: Recipe, running: Mapping[str, Plugin]) -> None:
        """Stop where the model's input would mean something else. Otherwise give at most one notice."""
        model, now = self.model, {column.name: column for column in current.columns}
        theirs = [column for column in model.recipe.columns if column.provider == PLUGIN and column.name in now]
        unknown = {c.name for c in theirs if _cannot_compare(c, now[c.name], running.get(c.name))}
        columns = tuple(replace(c, version="") if c.name in unknown else c for c in model.recipe.columns)
        command = f"lesbar train MATRIX --target {model.target} --model {model.name} -o MODEL"
        retrain = f"featurize the rated texts and run `{command}`"
        if changes := other_meanings(replace(model.recipe, columns=columns), current):
            same = " If a plug-in's values are as they were, give it the model's version: version=\"...\"."
            raise LesbarError(
                f"The model was trained on other features: {'; '.join(changes)}. Use what it was trained with, "
                f"or {retrain}.{same if theirs else ''}"
            )
        doubts = []
        if changes := corrections(model.recipe, current):
            doubts.append(
                f"The features differ by corrections from the model's, so scores may drift: {'; '.join(changes)}."
            )
        if unstated := unknown | {c.name for c in theirs if c.name in running and not running[c.name].key}:
            doubts.append(
                f"The plug-in of {listed(sorted(unstated), 3)} states no version, so lesbar cannot tell whether "
                "its word lists or other data have changed since training."
            )
        if doubts and not self._notices:
            self._notices.extend(doubts)
            # Only the bundled scorers have levels, and their rated texts are not the user's.
            advice = (
                "Featurize old matrices again, and keep lesbar up to date"
                if model.level_cuts
                else f"To retrain, {retrain}"
            )
            logging.getLogger("lesbar").warning("%s %s.", " ".join(doubts), advice)

    def rows(self, texts: Iterable[str], visit: Visit | None = None) -> Iterator[Scores]:
        """`visit` is called on each batch's token table in the same pass, as by `engine.extraction.apply`."""
        plans = [self.plan, self.guard_plan] if self.plan.options.per_sentence else [self.plan]
        # The wanted features join the plan that has the rows of the output.
        out, wanted = 0 if self.options.per_sentence else -1, [column.name for column in self.features.columns]
        plans[out] = replace(plans[out], selection=self.features | plans[out].selection)
        for batches in extract_each(texts, plans, visit):
            of_texts = notes_of(batches[1], plans[1].names) if len(plans) > 1 else None
            rows = self.rows_of(batches[0], plans[0].names, of_texts)
            rows = rows if self.options.per_sentence else self.by_text(rows)
            if wanted:
                values = np.hstack([batches[out].values[:, : len(wanted)], rows.values])
                rows = replace(rows, names=[*wanted, *rows.names], values=values)
            yield rows

    def rows_of(self, batch: Batch, names: Sequence[str], of_texts: Values | None = None) -> Scores:
        """The scores of a batch's rows. `names` are those of its values: the model's, and what there is of GUARDS.

        If the rows are sentences, `of_texts` has the notes of their texts.
        """
        place = {name: number for number, name in enumerate(names)}
        guards = {name: batch.values[:, place[name]] for name in GUARDS if name in place}
        notes = notes_of(batch, names) if of_texts is None else sentence_notes(guards, of_texts[batch.owner])
        inputs = batch.values.T[[place[name] for name in self.model.recipe.names]].T
        if WORDS not in place:  # an empty text has counts of 0 and NaN elsewhere
            notes[~np.nan_to_num(inputs).any(axis=1) & np.isnan(inputs).any(axis=1)] = NO_WORDS

        values = np.full((len(notes), len(self.names)), np.nan)
        if len(fit := np.flatnonzero(notes == "")):
            texts = np.array(batch.row_texts(), object)[fit].tolist() if self.model.reads_text else None
            values[fit] = self._predict(inputs if len(fit) == len(inputs) else inputs[fit], texts)
        words = guards.get(WORDS, np.ones(len(notes)))
        return replace(self.described(batch, True, values, notes, words), of_texts=of_texts)

    def _predict(self, inputs: Values, texts: list[str] | None) -> Values:
        """In pieces of a fixed size, so that the number of threads changes no value."""
        with one_thread():
            if texts is not None or len(inputs) <= _PIECE_ROWS:
                return self._predict_piece(inputs, texts)
            pieces = np.array_split(inputs, -(-len(inputs) // _PIECE_ROWS))
            with ThreadPoolExecutor(job_count(self.options.jobs)) as threads:
                return np.concatenate(list(threads.map(self._predict_piece, pieces)))

    def _predict_piece(self, inputs: Values, texts: list[str] | None = None) -> Values:
        model, columns = self.model, []
        if SCORES[0] in self.names:
            mean, sd = model.predict(inputs, texts)
            scale = model.scale or (-np.inf, np.inf)
            columns.append(np.clip(np.clip(mean, *scale)[:, None] + np.outer(sd, [0, -Z90, Z90]), *scale))
        if model.labels:
            columns.append(model.probabilities(inputs, texts))
        return np.hstack(columns)

    def by_text(self, rows: Scores) -> Scores:
        """The mean of the scored sentences, weighted by words. The bounds are averaged too, as sentences err alike."""
        batch, words = rows.batch, rows.words
        texts = Groups(batch.owner, len(batch.texts))
        scored_words = texts.sum(words, ~np.isnan(rows.values[:, 0]))
        values = np.column_stack([ratio(texts.sum(column * words), scored_words) for column in rows.values.T])
        alone = texts.count()[batch.owner] == 1
        values[batch.owner[alone]] = rows.values[alone]  # without the rounding of a mean
        # A text has its own note, or else that of its sentences if none of them was scored.
        notes = np.full(texts.size, NO_WORDS, object)
        notes[batch.owner[rows.notes != NO_WORDS]] = rows.notes[rows.notes != NO_WORDS]
        notes[texts.count(rows.notes == "") > 0] = ""
        if rows.of_texts is not None:
            notes = np.where(rows.of_texts == "", notes, rows.of_texts)
        values[notes != ""] = np.nan
        return self.described(batch, False, values, notes, texts.sum(words))

    def described(self, batch: Batch, per_sentence: bool, values: Values, notes: Values, words: Values) -> Scores:
        """With the columns of text that follow from the numbers."""
        remarks, cuts, labels = {NOTE: notes}, self.model.level_cuts, self.model.labels
        if cuts:
            remarks |= {LEVEL: levels.level(cuts, values[:, 0]), BETWEEN: levels.between(cuts, values[:, 0], words)}
        if labels:
            remarks[LABEL] = np.where(notes == "", np.take(labels, values[:, -len(labels) :].argmax(axis=1)), "")
        cells = {name: column.tolist() for name, column in remarks.items()}
        return Scores(batch, per_sentence, self.names, values, cells, notes=notes.astype(object), words=words)


def notes_of(batch: Batch, names: Sequence[str]) -> Values:
    """Why each of a batch's rows gets no score as a whole text. `names` are those of its values."""
    return text_notes({name: batch.values[:, names.index(name)] for name in GUARDS if name in names}, len(batch.owner))


def _cannot_compare(trained: Column, current: Column, running: Plugin | None) -> bool:
    """Release 0.1 gave a plug-in without a version a digest of its function alone, docstring included."""
    old, new = (bool(_DIGEST_OF_0_1.fullmatch(column.version)) for column in (trained, current))
    if running:
        reworded = trained.definition != current.definition
        return not running.key and (trained.version == running.version_in_0_1 or (old and reworded))
    return (old and current.version.startswith("code-")) or (new and trained.version.startswith("code-"))

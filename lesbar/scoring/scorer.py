"""A model at work: features to scores, and the scores of sentences to that of their text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lesbar.annotation.arrays import Groups, Indices, Values, ratio
from lesbar.engine.batch import Visit
from lesbar.engine.extraction import Batch, extract_each
from lesbar.engine.options import Options
from lesbar.engine.plan import Plan, Selection
from lesbar.engine.process import one_thread
from lesbar.engine.workers import job_count
from lesbar.german import prose
from lesbar.lazy import cached_property
from lesbar.models import levels
from lesbar.models.files import Model, load, locate
from lesbar.models.predictors import Z90
from lesbar.resources.home import stamp
from lesbar.scoring.migration import model_inputs
from lesbar.scoring.model_features import ModelFeatures
from lesbar.scoring.refusals import GUARDS, NO_WORDS, SENTENCE_GUARDS, WORDS, sentence_notes, text_notes
from lesbar.tables.recipe import Recipe

SCORES = ("score", "score_low", "score_high")
NOTE, LEVEL, BETWEEN, LABEL = "score_note", "score_level", "score_between", "score_label"
_PIECE_ROWS = 400


def load_model(model: str | Path | Model) -> Model:
    return model if isinstance(model, Model) else _loaded(model, stamp([locate(model)]))


@lru_cache(maxsize=2)
def _loaded(model: str | Path, stamp: str) -> Model:
    """Kept while its file is unchanged, as loading takes longer than scoring a sentence."""
    return load(model)


class Scores(NamedTuple):
    """Of some sentences or texts."""

    values: Values  # a column for each of `Scorer.names`
    notes: Values  # why a row has no score; "" if it has one
    words: Values

    def weights(self, counts: ArrayLike = True) -> Values:
        """In the mean of their texts."""
        return self.words * (self.notes == "") * counts


class Part(NamedTuple):
    """Rows that the model has scored. The score of a text is the mean of its rows, with these weights."""

    batch: Batch  # has the rows' features, and the text that each belongs to
    scores: Scores
    weights: Values


@dataclass(frozen=True)
class Scored:
    """A batch of texts."""

    texts: Batch  # a row for each text
    totals: Scores | None  # of the texts; None if only their sentences were wanted
    sentences: Part | None  # None if the model read only whole texts
    parts: list[Part]  # what `totals` is the mean of

    @property
    def rows(self) -> tuple[Batch, Scores]:
        """Those that were asked for: the texts, or else their sentences."""
        return (self.texts, self.totals) if self.totals else self.parts[0][:2]


@dataclass(frozen=True)
class Scorer:
    model: Model
    options: Options
    _notices: list[str] = field(default_factory=list)  # shared with copies, so that a run gives each once

    @cached_property
    def features(self) -> ModelFeatures:
        return ModelFeatures(self.model, self.options, self._notices)

    @property
    def reads_sentences(self) -> bool:
        """Whether the model has learnt from sentences, and not from whole texts."""
        return self.model.recipe.unit == "sentence"

    @property
    def names(self) -> list[str]:
        """Of the columns of numbers."""
        model = self.model
        return [*(SCORES if model.ordered or not model.labels else ()), *(f"score_p_{label}" for label in model.labels)]

    def remarks(self, scores: Scores) -> dict[str, list[str]]:
        """The columns of text, which follow from the numbers."""
        values, notes, words = scores
        remarks, cuts, labels = {NOTE: notes}, self.model.level_cuts, self.model.labels
        if cuts:
            remarks |= {LEVEL: levels.level(cuts, values[:, 0]), BETWEEN: levels.between(cuts, values[:, 0], words)}
        if labels:
            remarks[LABEL] = np.where(notes == "", np.take(labels, values[:, -len(labels) :].argmax(axis=1)), "")
        return {name: column.tolist() for name, column in remarks.items()}

    @property
    def remark_names(self) -> list[str]:
        return [NOTE, *([LEVEL, BETWEEN] if self.model.level_cuts else []), *([LABEL] if self.model.labels else [])]

    @property
    def sentence_plan(self) -> Plan:
        return Plan(self.features.selection | Selection.of(SENTENCE_GUARDS), replace(self.options, per_sentence=True))

    def score_texts(
        self, texts: Iterable[str], extra: Selection | None = None, review: Visit | None = None
    ) -> Iterator[Scored]:
        """Score the texts, or with the option `per_sentence` their sentences. Those rows also get the columns `extra`.

        With `review`, both are scored, and it is called on each batch's parsed token table in the same pass.
        """
        wants_totals = bool(review) or not self.options.per_sentence
        by_text, by_sentence = replace(self.options, per_sentence=False), self.sentence_plan
        if self.reads_sentences:
            plans = {"guards": Plan(Selection.of(GUARDS), by_text, view=prose.judged), "sentences": by_sentence}
            if wants_totals and not self.model.counts_frames:
                plans["sentences"] = replace(by_sentence, in_context=(prose.counts_as_it_is,))
                plans["rejoined"] = replace(by_sentence, view=prose.rejoined)
        else:  # such a model has learnt from all that stands in its texts
            read = self.features.selection if wants_totals else Selection()
            plans = {"guards": Plan(read | Selection.of(GUARDS), by_text)}
            plans |= {"sentences": by_sentence} if review or not wants_totals else {}
        if review:
            plans["sentences"] = replace(plans["sentences"], more_needs=frozenset(["syntax"]))
            plans = {name: replace(plan, through_lists=self.reads_sentences) for name, plan in plans.items()}
        if extra and extra.columns:
            output = "sentences" if self.options.per_sentence else "texts"
            plan = plans.get(output, Plan(extra, by_text))
            plans[output] = replace(plan, selection=extra | plan.selection)

        for batches in extract_each(texts, list(plans.values()), review):
            yield self._scored(dict(zip(plans, batches, strict=True)), wants_totals)

    def _scored(self, batches: Mapping[str, Batch], wants_totals: bool) -> Scored:
        whole = batches["guards"]
        notes = text_notes(whole.columns, len(whole.texts))
        split = (batches[name] for name in ("sentences", "rejoined") if name in batches)
        sentences = [self._part(rows, sentence_notes(rows.columns, notes[rows.owner])) for rows in split]
        parts = [self._part(whole, notes)] if wants_totals and not self.reads_sentences else sentences
        totals = mean_by_text([(part.scores, part.weights, part.batch.owner) for part in parts], notes)
        return Scored(batches.get("texts", whole), totals if wants_totals else None, next(iter(sentences), None), parts)

    def _part(self, rows: Batch, notes: Values) -> Part:
        columns = rows.columns
        scores = self.predict(columns, notes, rows.row_texts() if self.model.reads_text else None)
        return Part(rows, scores, scores.weights(columns.get(prose.counts_as_it_is.__name__, True)))

    def predict(
        self,
        columns: Mapping[str, Values],
        notes: Values,
        texts: Sequence[str] | None = None,
        matrix: Recipe | None = None,
    ) -> Scores:
        """Score the rows that have no note. Pieces have a fixed size, so that the number of threads changes nothing."""
        values, wanted = np.full((len(notes), len(self.names)), np.nan), np.flatnonzero(notes == "")
        inputs = model_inputs(self.model, columns, matrix).reshape(len(notes), len(self.model.recipe.columns))

        def predict_piece(rows: Indices) -> None:
            values[rows] = self._predicted(inputs[rows], [texts[row] for row in rows] if texts else None)

        with one_thread():
            if texts is None and len(wanted) > _PIECE_ROWS:
                with ThreadPoolExecutor(job_count(self.options.jobs)) as threads:
                    list(threads.map(predict_piece, np.array_split(wanted, -(-len(wanted) // _PIECE_ROWS))))
            elif len(wanted):
                predict_piece(wanted)
        return Scores(values, notes, columns.get(WORDS, np.ones(len(notes))))

    def _predicted(self, inputs: Values, texts: list[str] | None) -> Values:
        model, columns = self.model, []
        if SCORES[0] in self.names:
            mean, sd = model.predict(inputs, texts)
            scale = model.scale or (-np.inf, np.inf)
            columns.append(np.clip(np.clip(mean, *scale)[:, None] + np.outer(sd, [0, -Z90, Z90]), *scale))
        if model.labels:
            columns.append(model.probabilities(inputs, texts))
        return np.hstack(columns)


def mean_by_text(parts: Sequence[tuple[Scores, Values, Indices]], text_notes: Values) -> Scores:
    """The mean of each text's rows, given with their weights and texts. Bounds are averaged, as sentences err alike."""
    values, of_rows, _ = (np.concatenate(column) for column in zip(*(scores for scores, _, _ in parts), strict=True))
    weights, owner = np.concatenate([part[1] for part in parts]), np.concatenate([part[2] for part in parts])
    texts = Groups(owner, len(text_notes))
    shares = ratio(weights, texts.sum(weights)[owner])
    means = np.column_stack([texts.sum(column * shares) for column in values.T]).astype(float)
    # A text has its own note, or else that of its sentences if none of them counts.
    notes, has_reason = np.full(texts.size, NO_WORDS, object), (of_rows != NO_WORDS) & (of_rows != "")
    notes[owner[has_reason]] = of_rows[has_reason]
    notes[owner[weights > 0]] = ""
    notes = np.where(text_notes == "", notes, text_notes)
    means[notes != ""] = np.nan
    return Scores(means, notes, texts.sum(weights))

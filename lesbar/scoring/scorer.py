"""A model at work: features to scores, and the scores of sentences to that of their text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lesbar.annotation.arrays import Groups, Indices, Values, ratio
from lesbar.engine.batch import Visit
from lesbar.engine.extraction import Batch, extract_each
from lesbar.engine.options import Options
from lesbar.engine.plan import Plan, Selection
from lesbar.engine.process import one_thread
from lesbar.engine.workers import job_count
from lesbar.lazy import cached_property
from lesbar.models import levels
from lesbar.models.files import Model, load, locate
from lesbar.models.predictors import Z90
from lesbar.resources.home import stamp
from lesbar.scoring.model_features import ModelFeatures
from lesbar.scoring.refusals import GUARDS, NO_WORDS, SENTENCE_GUARDS, WORDS, sentence_notes, text_notes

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
        wants_sentences = bool(review) or self.options.per_sentence or self.reads_sentences
        reads_whole = wants_totals and not self.reads_sentences
        selection = Selection.of(GUARDS) | (self.features.selection if reads_whole else Selection())
        needs = frozenset(["syntax"] if review else [])
        plans = [Plan(selection, replace(self.options, per_sentence=False), needs)]
        plans += [self.sentence_plan] if wants_sentences else []
        if extra:
            output = int(self.options.per_sentence)
            plans[output] = replace(plans[output], selection=extra | plans[output].selection)

        for whole, *split in extract_each(texts, plans, review):
            notes = text_notes(whole.columns, len(whole.texts))
            sentences = [self._part(rows, sentence_notes(rows.columns, notes[rows.owner])) for rows in split]
            parts = [self._part(whole, notes)] if reads_whole else sentences
            totals = mean_by_text(parts[0].scores, parts[0].batch.owner, notes) if wants_totals else None
            yield Scored(whole, totals, next(iter(sentences), None), parts)

    def _part(self, rows: Batch, notes: Values) -> Part:
        scores = self.predict(rows.columns, notes, rows.row_texts() if self.model.reads_text else None)
        return Part(rows, scores, scores.words * (notes == ""))

    def predict(self, columns: Mapping[str, Values], notes: Values, texts: Sequence[str] | None = None) -> Scores:
        """Score the rows that have no note. Pieces have a fixed size, so that the number of threads changes nothing."""
        values, wanted = np.full((len(notes), len(self.names)), np.nan), np.flatnonzero(notes == "")
        inputs = np.array([columns[name] for name in self.model.recipe.names]).reshape(-1, len(notes) or 1).T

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


def mean_by_text(rows: Scores, owner: Indices, text_notes: Values) -> Scores:
    """The mean of each text's scored rows, weighted by words. The bounds are averaged too, as sentences err alike."""
    texts, scored = Groups(owner, len(text_notes)), rows.notes == ""
    shares = ratio(rows.words * scored, texts.sum(rows.words, scored)[owner])
    values = np.column_stack([texts.sum(column * shares) for column in rows.values.T]).astype(float)
    # A text has its own note, or else that of its sentences if none of them was scored.
    notes = np.full(texts.size, NO_WORDS, object)
    notes[owner[rows.notes != NO_WORDS]] = rows.notes[rows.notes != NO_WORDS]
    notes[owner[scored]] = ""
    notes = np.where(text_notes == "", notes, text_notes)
    values[notes != ""] = np.nan
    return Scores(values, notes, texts.sum(rows.words))

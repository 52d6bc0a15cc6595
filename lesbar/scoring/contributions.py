"""`explain --model`: what each column adds to a text's score."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from lesbar.annotation.arrays import Groups, Labels, Values, ratio
from lesbar.annotation.tokens import Tokens
from lesbar.engine.extraction import apply
from lesbar.engine.options import Options
from lesbar.engine.process import one_thread
from lesbar.errors import LesbarError
from lesbar.features import catalog
from lesbar.features.explanation import Explainer
from lesbar.models.columns import by_entry, is_encoded
from lesbar.reports.occurrences import printable
from lesbar.runs.rows import SOURCE_ROW, Input, Output, Rows, Task, listed_rows, paired, problems_of, with_unit
from lesbar.scoring.migration import model_inputs
from lesbar.scoring.scorer import SCORES, Scored, Scorer

BASELINE = "(baseline)"
_SHOWN_COLUMNS, _SHOWN_WORDS, _SHOWN_CHARACTERS = 8, 4, 40
_ROWS_AT_ONCE = 200


@dataclass(frozen=True)
class Tracing(Task):
    """A task that gives, for each text, a row for the baseline and one for each entry of the model's columns."""

    scorer: Scorer

    def __post_init__(self) -> None:
        if SCORES[0] not in self.scorer.names:
            raise LesbarError("This model's labels have no order, so it has no score to explain.")
        if self.scorer.model.reads_text:
            raise LesbarError("The model reads the text itself, so its scores cannot be traced to features.")

    def start(self, given: Input, options: Options) -> tuple[None, Iterator[Output]]:
        _ = self.scorer.features.selection, given.text_column  # they fail before anything is written
        pairs = self._paired(given, options)
        return None, (
            out for table, rows in pairs for out in listed_rows(given, table, rows.batch, _table(rows), options)
        )

    def _paired(self, given: Input, options: Options) -> Iterator[tuple[pa.Table, Rows]]:
        return paired(given, Tracing(replace(self.scorer, options=with_unit(options, given)))._rows)

    def _rows(self, texts: Iterable[str]) -> Iterator[Rows]:
        """Their values have three axes: the column's value or its contribution, the row, and the entry."""
        for scored in self.scorer.score_texts(texts):
            (batch, scores), columns = scored.rows, self.scorer.model.recipe.columns
            values, shares = self._means(scored)
            entries, shares = by_entry(shares, columns)
            values = by_entry(np.where([is_encoded(column) for column in columns], np.nan, values), columns)[1]
            # The baseline also takes up what the ends of the scale cut off a score.
            baseline = scores.values[:, :1] - shares.sum(axis=1, keepdims=True)
            both = np.stack([np.hstack([baseline * np.nan, values]), np.hstack([baseline, shares])])
            both[:, scores.notes != ""] = np.nan
            notes = {"note": scores.notes.tolist()}
            yield Rows(batch, self.scorer.options.per_sentence, [BASELINE, *entries], both, notes)

    def _means(self, scored: Scored) -> tuple[Values, Values]:
        """The columns' values and contributions, averaged over a text's sentences as their scores are."""
        model, parts = self.scorer.model, scored.parts
        values = np.vstack([np.column_stack([p.batch.columns[name] for name in model.recipe.names]) for p in parts])
        with one_thread():
            inputs = np.vstack([model_inputs(model, part.batch.columns) for part in parts])
            pieces = np.array_split(inputs, len(inputs) // _ROWS_AT_ONCE + 1)
            shares = np.vstack([model.predictor.contributions(piece) if len(piece) else piece for piece in pieces])
        if scored.totals is None:
            return values, shares
        texts = Groups(np.concatenate([part.batch.owner for part in parts]), len(scored.totals.notes))
        weights = np.concatenate([part.weights for part in parts])

        def mean(column: Values) -> Values:
            return ratio(texts.sum(weights * column), texts.sum(weights, ~np.isnan(column)))

        return np.column_stack(list(map(mean, values.T))), np.column_stack(list(map(mean, shares.T)))

    def readable(self, given: Input) -> Iterator[tuple[int, str]]:
        """For each text, its row and a passage with the largest contributions and the words behind them."""
        for table, rows in self._paired(given, self.scorer.options):
            batch, problems = rows.batch, problems_of(table, rows.batch)
            texts = batch.row_texts() if rows.per_sentence else batch.texts
            for place, (owner, text) in enumerate(zip(batch.owner.tolist(), texts, strict=True)):
                note = problems.get(owner) or rows.remarks["note"][place]
                passage = f"no score ({note})\n" if note else self._passage(text, rows, *rows.values[:, place])
                yield batch.first + owner, passage

    def _passage(self, text: str, rows: Rows, values: Values, shares: Values) -> str:
        # No reader can interpret one dimension of the mean vector.
        names = np.array(["meanvector" if name.startswith("meanvector.") else name for name in rows.names[1:]])
        entries, firsts, entry = np.unique(names, return_index=True, return_inverse=True)
        sums, values = np.bincount(entry, shares[1:]), np.where(entries == "meanvector", np.nan, values[1:][firsts])
        largest = [each for each in np.argsort(-np.abs(sums))[:_SHOWN_COLUMNS] if sums[each]]
        shown = [str(entries[each]) for each in largest if not np.isnan(values[each])]
        words = (self._words(text, shown) if shown else {}) | {"meanvector": "what the words are about"}
        width = max((len(entries[each]) for each in largest), default=0)
        lines = [f"{shares.sum():.2f}  {_short(text, 80)}", f"  {shares[0]:6.2f}  {BASELINE}"]
        for each in largest:
            value = "" if np.isnan(values[each]) else f"{values[each]:.4g}"
            lines.append(f"  {sums[each]:+6.2f}  {entries[each]:{width}}  {value:>8}  {words.get(entries[each], '')}")
        return "\n".join([*map(str.rstrip, lines), f"  {sums.sum() - sums[largest].sum():+6.2f}  all others\n"])

    def _words(self, text: str, names: list[str]) -> dict[str, str]:
        builtin, selection = catalog.builtin(), self.scorer.features.selection
        own = frozenset(name for name in names if name not in builtin)
        explained = tuple(name for name in names if name in builtin and builtin[name].explains)
        explainer = Explainer(explained, selection.plugins if own else (), own)
        (batch,) = apply(
            partial(_words_behind, explainer), [text], self.scorer.options, self.scorer.sentence_plan.needs
        )
        return batch.result


def _words_behind(explainer: Explainer, t: Tokens) -> dict[str, str]:
    """What a column counted or, if its occurrences have values, those that lie farthest from their median."""
    found = {}
    for evidence in explainer.evidence(t):
        values, counted = evidence.values, (evidence.values == 1).all()
        distances = np.abs(values - np.median(values)) if len(values) else values
        order = [item for item in np.argsort(-distances, kind="stable").tolist() if values[item]]
        words = (_short(" ".join(t.originals[0][a:b] for a, b in evidence.places[item])) for item in order)
        named = list(
            dict.fromkeys(w if counted else f"{w} ({values[i]:.3g})" for w, i in zip(words, order, strict=True))
        )
        found[evidence.column] = ", ".join(named[:_SHOWN_WORDS] + ["…"] * (len(named) > _SHOWN_WORDS))
    return found


def _short(text: str, most: int = _SHOWN_CHARACTERS) -> str:
    return printable(text if len(text) <= most else f"{text[:most]}…")


def _table(rows: Rows) -> dict[str, Any]:
    """A text without a score has only the row of the baseline, which is empty."""
    (values, shares), batch = rows.values, rows.batch
    row, entry = np.nonzero(~np.isnan(shares) | (np.arange(len(rows.names)) == 0))
    places = {"char_start": batch.start[row], "char_end": batch.end[row]} if rows.per_sentence else {}
    columns = {"column": Labels(entry, rows.names), "value": values[row, entry], "contribution": shares[row, entry]}
    return {SOURCE_ROW: batch.owner[row], **places, **columns}

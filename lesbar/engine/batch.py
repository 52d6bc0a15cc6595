"""The values of one batch of texts. This is all that a worker does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from lesbar.annotation.arrays import Values
from lesbar.annotation.docs import to_docs
from lesbar.annotation.parsing import add_layers
from lesbar.annotation.tokens import Tokens
from lesbar.engine.cache import Cache
from lesbar.engine.plan import ColumnGroup, Plan
from lesbar.engine.process import one_thread
from lesbar.engine.stored_annotation import annotate
from lesbar.features.plugins import PluginError

Visit = Callable[[Tokens], Any]
# Per text, the float64 bytes of its rows: one row, or one per sentence.
Packed = dict[str, bytes]
# Each group of columns, with the texts that lack its values.
Lacking = Sequence[tuple[ColumnGroup, set[str]]]
# The built-in columns start with the two offsets of each row in its text.
OFFSETS = 2


@dataclass
class Computed:
    values: list[Packed] = field(default_factory=list)  # per group of columns
    failures: dict[str, str] = field(default_factory=dict)  # the texts on which a plug-in failed, and how
    result: Any = None  # of `visit`


def compute(
    texts: Sequence[str], plans: Sequence[Plan], lacking: Sequence[Lacking], cache: Cache, visit: Visit | None
) -> Computed:
    """For each plan's groups of columns, the values of the texts that lack them. They are cached on the way."""
    with one_thread():
        needs = set().union(*(plan.needs for plan in plans))
        tokens = annotate(texts, plans[0], cache, needs)
        computed = Computed()
        for plan, groups in zip(plans, lacking, strict=True):
            _add_values(computed, texts, tokens, plan, groups, cache)
        tokens.forget()
        try:
            computed.result = visit and visit(tokens)
        except PluginError:  # `visit` runs the plan's plug-ins too, and must do without the texts that they fail on
            sound = ["" if text in computed.failures else text for text in texts]
            computed.result = visit and visit(annotate(sound, plans[0], cache, needs))
        return computed


def _add_values(
    computed: Computed, texts: Sequence[str], tokens: Tokens, plan: Plan, lacking: Lacking, cache: Cache
) -> None:
    rows = _rows(tokens, plan)
    rows_per_text = np.bincount(rows.source, minlength=len(texts))
    docs = to_docs(rows) if rows.texts.size and any(lacks for _, lacks in lacking[1:]) else []
    for group, lacks in lacking:
        chosen = np.array([text in lacks for text in texts], bool)
        picked = np.flatnonzero(chosen[rows.source])
        values = np.full((len(picked), len(group.names)), np.nan)
        if group.plugin:
            for place, row in enumerate(picked):
                try:
                    values[place] = group.plugin.values(docs[row])
                except PluginError as error:
                    computed.failures[texts[rows.source[row]]] = str(error)
        elif len(picked):
            values = _builtin_values(tokens, rows, plan)[picked]
        packed = _pack(values, [text for text in texts if text in lacks], rows_per_text[chosen])
        if group.key:
            cache.put(group.key, {text: data for text, data in packed.items() if text not in computed.failures})
        computed.values.append(packed)
    if rows is not tokens:
        rows.forget()


def _rows(tokens: Tokens, plan: Plan) -> Tokens:
    """The same table where possible, so that plans share what was derived from it."""
    if plan.view:
        rows = plan.view(tokens)
        rows = add_layers(rows, plan.needs) if rows is not tokens and len(rows) else rows
        return rows.by_sentence(keep_empty=False) if plan.options.per_sentence else rows
    return tokens.by_sentence() if plan.options.per_sentence and (tokens.sentence_texts.count() > 1).any() else tokens


def _builtin_values(tokens: Tokens, rows: Tokens, plan: Plan) -> Values:
    offsets = np.nan_to_num([rows.texts.min(rows.start), rows.texts.max(rows.end)])
    in_context = (rows.sentence_texts.sum(function(tokens)) for function in plan.in_context)
    return np.array([*offsets, *(feature.compute(rows) for feature in plan.features), *in_context], float).T


def _pack(values: Values, texts: Sequence[str], rows_per_text: Values) -> Packed:
    bounds = pairwise([0, *np.cumsum(rows_per_text).tolist()])
    return {text: values[start:end].tobytes() for text, (start, end) in zip(texts, bounds, strict=True)}

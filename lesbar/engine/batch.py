"""The values of one batch of texts. This is all that a worker does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from lesbar.annotation.arrays import Values
from lesbar.annotation.docs import to_docs
from lesbar.annotation.tokens import Tokens
from lesbar.engine import plugin_keys, plugin_runs
from lesbar.engine.blas import one_thread
from lesbar.engine.cache import Cache
from lesbar.engine.plan import Plan
from lesbar.engine.stored_annotation import annotate
from lesbar.features.plugins import Plugin
from lesbar.resources.home import digest

# Per text, the float64 bytes of its rows: one row, or one per sentence.
Packed = dict[str, bytes]
# The first part starts with the two offsets of each row in its text.
OFFSETS = 2


@dataclass(frozen=True)
class Part:
    """Columns that are computed and cached together: all built-in ones, or one plug-in's."""

    names: list[str]
    scope: str | None  # None if they must not be cached
    plugin: Plugin | None = None

    @classmethod
    def all_of(cls, plan: Plan) -> list[Self]:
        names, rows = [feature.name for feature in plan.features], f"per sentence: {plan.per_sentence}"
        needs = {need for feature in plan.features for need in feature.needs}
        parts = [cls(names, plan.key(needs, rows, " ".join(names)))]
        for plugin in plan.selection.plugins:
            code = plugin_keys.fingerprint(plugin)
            parts.append(cls([plugin.column.name], code and plan.key(plan.needs - {"wordnet"}, rows, code), plugin))
        return parts


def fingerprint(plan: Plan) -> str | None:
    """Identifies all that a plan's values depend on; None if a plug-in's cannot be identified."""
    scopes = [part.scope for part in Part.all_of(plan)]
    encoders = [encoder.fingerprint for encoder in plan.selection.encoders]
    return None if None in scopes else digest(*map(str, scopes), *encoders, *plan.names)


def compute(
    texts: Sequence[str], parts: Sequence[Part], lacking: Sequence[set[str]], plan: Plan, cache: Cache
) -> list[Packed]:
    """For each part, the values of those of the distinct `texts` that lack it. They are cached on the way."""
    with one_thread():
        tokens = annotate(texts, plan, cache, plan.needs)
        rows_per_text = np.maximum(tokens.sentence_texts.count(), 1) if plan.per_sentence else np.ones(len(texts), int)
        rows = tokens.by_sentence() if plan.per_sentence else tokens
        owners = np.repeat(np.arange(len(texts)), rows_per_text)
        docs = to_docs(rows) if any(lacking[1:]) else []
        results = []
        for part, lacks in zip(parts, lacking, strict=True):
            chosen = np.array([text in lacks for text in texts], bool)
            picked = np.flatnonzero(chosen[owners])
            if part.plugin:
                values = plugin_runs.run(part.plugin, [docs[row] for row in picked], owners[picked].tolist())[:, None]
            else:
                values = _builtin_values(rows, plan)[picked] if lacks else np.empty((0, 1))
            packed = _pack(values, [text for text in texts if text in lacks], rows_per_text[chosen])
            if part.scope and not (part.plugin and plugin_runs.reads_files(part.plugin)):
                cache.put(part.scope, packed)
            results.append(packed)
        return results


def _builtin_values(rows: Tokens, plan: Plan) -> Values:
    offsets = np.nan_to_num([rows.texts.min(rows.start), rows.texts.max(rows.end)])
    return np.array([*offsets, *(feature.compute(rows) for feature in plan.features)], float).T


def _pack(values: Values, texts: Sequence[str], rows_per_text: Values) -> Packed:
    data, ends = values.tobytes(), np.cumsum(rows_per_text) * values.shape[1] * values.itemsize
    return {text: data[start:end] for text, start, end in zip(texts, [0, *ends.tolist()], ends.tolist(), strict=False)}

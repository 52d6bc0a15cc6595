"""Annotate through the cache: each layer of each text is stored by itself, so that another family can reuse it."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from lesbar.annotation.arrays import Labels
from lesbar.annotation.given import AnnotatedText, annotate_given
from lesbar.annotation.parsing import add_layers
from lesbar.annotation.tokenize import tokenize
from lesbar.annotation.tokens import LAYERS, Tokens
from lesbar.engine.cache import Cache
from lesbar.engine.plan import Plan


def annotate(texts: Sequence[str], plan: Plan, cache: Cache, needs: Collection[str]) -> Tokens:
    """The table of these texts. Tokens are found anew, which is as quick as reading them."""
    if any(isinstance(text, AnnotatedText) for text in texts):
        return annotate_given(texts, plan.resources, plan.unit, needs)
    tokens = _tokenize(texts, plan)
    scopes = {layer: plan.key([layer], layer) for layer in LAYERS if layer in needs}
    stored = {layer: cache.get(scope, texts) for layer, scope in scopes.items()}
    lacking = [layer for layer in scopes if any(text not in stored[layer] for text in texts)]
    new = [text for text in texts if any(text not in stored[layer] for layer in lacking)]

    if new:
        all_new = len(new) == len(texts)
        fresh = add_layers(tokens if all_new else _tokenize(new, plan), lacking)
        for layer in lacking if cache.limit else ():
            packed = dict(zip(new, _pack(fresh, layer), strict=True))
            cache.put(scopes[layer], packed)
            stored[layer] |= packed
        if all_new:
            tokens, stored = fresh, {layer: stored[layer] for layer in stored if layer not in lacking}
    for layer, packed in stored.items():
        tokens = tokens.replace(**_unpack([packed[text] for text in texts], layer))
    return tokens


def _tokenize(texts: Sequence[str], plan: Plan) -> Tokens:
    tokens = tokenize(texts, plan.resources, plan.unit)
    return tokens.joined(tokens.runs_on if plan.through_lists else None)


def _pack(tokens: Tokens, layer: str) -> list[bytes]:
    """Per text, its tokens' fields with a tab after each."""
    names = LAYERS[layer]
    fields: list[str] = [""] * (len(tokens) * len(names))
    for place, name in enumerate(names):
        if name == "head":
            distances, codes = np.unique(tokens.head - np.arange(len(tokens)), return_inverse=True)
            column = Labels(codes, list(map(str, distances)))
        else:
            column = getattr(tokens, name)
        fields[place :: len(names)] = column.tolist()
    return ["\t".join([*fields[a * len(names) : b * len(names)], ""]).encode() for a, b in tokens.texts.bounds()]


def _unpack(packed: Sequence[bytes], layer: str) -> dict[str, Any]:
    names, fields = LAYERS[layer], b"".join(packed).decode().split("\t")[:-1]
    columns: dict[str, Any] = {name: Labels.of(fields[place :: len(names)]) for place, name in enumerate(names)}
    if "head" in columns:
        columns["head"] = columns["head"].map(int, np.intp) + np.arange(len(columns["head"]))
    return columns

"""The annotation layers of a run of sentences."""

from typing import Any

import numpy as np

from lesbar.annotation.arrays import Indices, Labels
from lesbar.annotation.network.algebra import best_classes
from lesbar.annotation.network.encoder import Sentences
from lesbar.annotation.network.transitions import parse, recognise_entities


def syntax(sentences: Sentences) -> dict[str, Any]:
    weights, encoded = sentences.weights, sentences.encode("tok2vec")
    tag, morph, edit = (
        best_classes(encoded, weights.arrays[name]) for name in ("tagger", "morphologizer", "lemmatizer")
    )
    head, dep = parse(weights, encoded, sentences.lengths)
    return {
        "lemma": _lemmas(sentences.form, edit, weights.meta["edit_trees"]),
        "pos": Labels(morph, weights.meta["pos"]),
        "tag": Labels(tag, weights.meta["tags"]),
        "morph": Labels(morph, weights.meta["morphs"]),
        "dep": dep,
        "head": head,
    }


def entities(sentences: Sentences) -> dict[str, Any]:
    return {"entity": recognise_entities(sentences.weights, sentences.encode("ner"), sentences.lengths)}


def _lemmas(form: Labels, edit: Indices, trees: list[Any]) -> Labels:
    pairs, which = np.unique(form.codes * len(trees) + edit, return_inverse=True)
    forms, edits = np.divmod(pairs, len(trees))
    words = map(form.values.__getitem__, forms.tolist())
    return Labels(which, [_edit(trees[e], word) or word for word, e in zip(words, edits.tolist(), strict=True)])


def _edit(tree: list[Any] | None, text: str) -> str | None:
    """Apply an edit tree; None if it does not fit."""
    if tree is None:
        return ""
    if len(tree) == 2:
        original, substitute = tree
        return substitute if text == original else None
    prefix_length, suffix_length, prefix_tree, suffix_tree = tree
    end = len(text) - suffix_length
    if prefix_length > end:
        return None
    prefix, suffix = _edit(prefix_tree, text[:prefix_length]), _edit(suffix_tree, text[end:])
    return None if prefix is None or suffix is None else prefix + text[prefix_length:end] + suffix

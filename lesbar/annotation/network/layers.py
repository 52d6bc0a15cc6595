"""The annotation layers of a run of sentences."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from lesbar.annotation.arrays import Indices, Labels, Mask
from lesbar.annotation.network.choices import CHUNK, choose
from lesbar.annotation.network.encoder import Sentences
from lesbar.annotation.network.transitions import dependencies, entity_labels, parse, recognise_entities

# One row of class numbers per kind of decision, one column per token; and the tokens at which a call was close.
Decisions = tuple[Indices, Mask]


def syntax(sentences: Sentences) -> dict[str, Any]:
    meta = sentences.weights.meta
    tag, morph, edit, distance, arc = _settled(_decide_syntax, sentences)
    head, dep = dependencies(sentences.weights, distance, arc)
    return {
        "lemma": _lemmas(sentences.form, edit + 1, [None, *meta["edit_trees"]]),
        "pos": Labels(morph, meta["pos"]),
        "tag": Labels(tag, meta["tags"]),
        "morph": Labels(morph, meta["morphs"]),
        "dep": dep,
        "head": head,
    }


def entities(sentences: Sentences) -> dict[str, Any]:
    (moves,) = _settled(_decide_entities, sentences)
    return {"entity": entity_labels(sentences.weights, moves)}


def _decide_syntax(sentences: Sentences) -> Decisions:
    weights, form, encoded = sentences.weights, sentences.form, sentences.encode("tok2vec")
    distance, arc, close = parse(weights, encoded, sentences.lengths)
    scores = weights.run("tagger", rows=encoded)
    if sentences.tag_penalties:
        scores -= sentences.tag_penalties(form.values, weights.meta["tags"]).take(form.codes, axis=0)
    tag, unsure = choose(scores)
    close |= unsure
    morph, edit = np.full((2, len(form)), -1)
    inflected = np.flatnonzero(~Labels(tag, weights.meta["tags"]).isin(*sentences.plain_lemmas))
    for name, classes, tokens in (("morphologizer", morph, np.arange(len(form))), ("lemmatizer", edit, inflected)):
        for start in range(0, len(tokens), CHUNK):
            chunk = tokens[start : start + CHUNK]
            classes[chunk], unsure = choose(weights.run(name, rows=encoded[chunk]))
            close[chunk] |= unsure
    return np.array([tag, morph, edit, distance, arc]), close


def _decide_entities(sentences: Sentences) -> Decisions:
    moves, close = recognise_entities(sentences.weights, sentences.encode("ner"), sentences.lengths)
    return moves[None], close


def _settled(decide: Callable[[Sentences], Decisions], sentences: Sentences) -> Indices:
    """A sentence with a close call is decided again by itself, so that no answer depends on the batch."""

    @cache
    def alone(forms: tuple[str, ...], spaces: tuple[bool, ...]) -> Indices:
        lengths = np.array([len(forms)])
        return decide(replace(sentences, form=Labels.of(forms), space=np.array(spaces), lengths=lengths))[0]

    decisions, close = decide(sentences)
    lengths, ends = sentences.lengths, np.cumsum(sentences.lengths)
    close &= len(lengths) > 1
    for sentence in np.unique(np.searchsorted(ends, np.flatnonzero(close), side="right")):
        span = slice(ends[sentence] - lengths[sentence], ends[sentence])
        decisions[:, span] = alone(tuple(sentences.form[span].tolist()), tuple(sentences.space[span].tolist()))
    return decisions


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

"""Tags, trees and names for given tokens and sentences."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from lesbar.annotation.arrays import Indices, Labels
from lesbar.annotation.corrections import correct
from lesbar.annotation.corrections.lemmas import PLAIN_LEMMAS
from lesbar.annotation.corrections.showing import View
from lesbar.annotation.corrections.veto import tag_penalties
from lesbar.annotation.docs import from_docs
from lesbar.annotation.network import layers as network
from lesbar.annotation.network.encoder import Sentences
from lesbar.annotation.network.export import load_weights
from lesbar.annotation.tokens import LAYERS, Tokens
from lesbar.errors import LesbarError
from lesbar.resources.choice import Resources
from lesbar.resources.spacy_model import describe

# A longer sentence is parsed in pieces.
LONGEST_PARSE = 300
# Bounds the networks' memory, whatever the size of a text.
TOKENS_PER_PASS = 70_000
# What a layer takes from a spaCy pipeline, and the component that usually gives it.
_COMPONENTS = {
    "syntax": {
        "TAG": "tagger",
        "POS": "morphologizer",
        "MORPH": "morphologizer",
        "LEMMA": "lemmatizer",
        "DEP": "parser",
    },
    "entities": {"ENT_IOB": "ner"},
}


def add_layers(tokens: Tokens, needs: Collection[str]) -> Tokens:
    """With these layers, corrected."""
    layers = [layer for layer in LAYERS if layer in needs]
    if not layers or not len(tokens):
        return run_spacy(tokens, layers)
    view = View.of(tokens)
    parsed = run_spacy(view.shown, layers, tag_penalties=tag_penalties, plain_lemmas=PLAIN_LEMMAS)
    parsed = correct(parsed) if "syntax" in layers else parsed
    return view.answers(parsed, [name for layer in layers for name in LAYERS[layer]])


def run_spacy(tokens: Tokens, layers: Sequence[str], **guidance: Any) -> Tokens:
    """With these layers as the pipeline gives them for each sentence. For `guidance`, see `Sentences`."""
    if not layers:
        return tokens
    parts = [(start, _annotate_pass(tokens, start, lengths, layers, guidance)) for start, lengths in _passes(tokens)]
    names = [name for layer in layers for name in LAYERS[layer]]
    columns: dict[str, Any] = {name: Labels.join([part[name] for _, part in parts]) for name in names if name != "head"}
    if "head" in names:
        columns["head"] = np.concatenate([np.arange(0), *(start + part["head"] for start, part in parts)])
    return tokens.replace(**columns)


def _passes(tokens: Tokens) -> Iterator[tuple[int, Indices]]:
    """The first token of each pass, and the lengths of its sentences or their pieces."""
    lengths, place = tokens.sentences.count(), tokens.sentences.places()
    piece_length = np.ceil(lengths / np.ceil(lengths / LONGEST_PARSE)).astype(np.intp)
    starts = np.flatnonzero(place % piece_length[tokens.sentences.index] == 0)
    piece_lengths = np.diff(starts, append=len(tokens))
    passes = starts * -(-len(tokens) // TOKENS_PER_PASS) // max(len(tokens), 1)
    for number in np.unique(passes):
        yield int(starts[passes == number][0]), piece_lengths[passes == number]


def _annotate_pass(
    tokens: Tokens, start: int, lengths: Indices, layers: Sequence[str], guidance: dict[str, Any]
) -> dict[str, Any]:
    span = slice(start, start + lengths.sum())
    form, space = tokens.form[span].compact(), tokens.space[span].copy()
    space[np.cumsum(lengths) - 1] = False  # so that a sentence reads the same wherever it stands
    resources = tokens.resources
    if weights := load_weights(resources.pipeline_folder, resources.pipeline_stamp):
        sentences = Sentences(form, space, lengths, weights, resources.vectors, **guidance)
        return {name: column for layer in layers for name, column in getattr(network, layer)(sentences).items()}
    _require(resources.pipeline_folder, resources.pipeline_stamp, *layers)
    return vars(stock_pipeline(form.tolist(), space.tolist(), lengths.tolist(), resources))


def stock_pipeline(words: list[str], spaces: list[bool], lengths: list[int], resources: Resources) -> Tokens:
    """Sentences through `nlp.pipe`: for pipelines that `network` cannot run, and as the measure of those it can."""
    from spacy.tokens import Doc

    nlp = _load_pipeline(resources.pipeline_folder, resources.pipeline_stamp)
    with nlp.memory_zone():
        docs = (
            Doc(nlp.vocab, words[end - n : end], spaces[end - n : end], sent_starts=[True] + [False] * (n - 1))
            for n, end in zip(lengths, np.cumsum(lengths).tolist(), strict=True)
        )
        return from_docs(list(nlp.pipe(docs)), resources)


@lru_cache(maxsize=4)
def _require(folder: Path, stamp: str, *layers: str) -> None:
    """A pipeline that lacks a component, or has other labels, would give zeros for all that we count."""
    doc = _load_pipeline(folder, stamp)("Anna wohnt in Berlin.")
    needed = (pair for layer in layers for pair in _COMPONENTS[layer].items())
    lacking = list(dict.fromkeys(component for attribute, component in needed if not doc.has_annotation(attribute)))
    if "syntax" in layers and doc[0].dep_ == "nsubj":
        lacking.append("parser with TIGER labels")
    if lacking:
        raise LesbarError(
            f"The spaCy pipeline {describe(folder)} has no {' and no '.join(lacking)}, which the chosen features need. "
            "Leave out --spacy-model, or choose other --features."
        )


@lru_cache(maxsize=1)
def _load_pipeline(folder: Path, stamp: str) -> Any:
    import spacy

    return spacy.load(folder)

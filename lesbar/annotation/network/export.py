"""Read a pipeline's weights through spaCy, and lay them out for our forward pass."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from lesbar.annotation.network import graphs
from lesbar.annotation.network.choices import Floats
from lesbar.resources import onnx_graphs
from lesbar.resources.home import Arrays, index

_FACTORIES = ["tok2vec", "tagger", "morphologizer", "parser", "trainable_lemmatizer", "attribute_ruler", "ner"]
_ATTRIBUTES = {"NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"}


@dataclass(frozen=True, eq=False)
class Weights:
    arrays: Arrays  # embedding tables, and serialized graphs
    meta: dict[str, Any]
    _sessions: dict[str, Any] = field(default_factory=dict)

    def run(self, graph: str, **inputs: np.ndarray) -> Floats:
        if graph not in self._sessions:
            self._sessions[graph] = onnx_graphs.session(self.arrays[graph].tobytes())
        return self._sessions[graph].run(None, inputs)[0]


@lru_cache(maxsize=2)
def load_weights(folder: Path, stamp: str) -> Weights | None:
    """None for a pipeline that is not built like de_core_news_sm, _md and _lg."""

    def build() -> Arrays:
        import spacy

        nlp = spacy.load(folder, exclude=["vectors"])
        arrays, meta = _export(nlp) if _is_supported(nlp) and _has_plain_vectors(folder) else ({}, None)
        parts = {**arrays, "meta": json.dumps(meta).encode()}
        return {name: np.frombuffer(p, np.uint8) if isinstance(p, bytes) else p for name, p in parts.items()}

    arrays = index("network", stamp, build)
    meta = json.loads(arrays["meta"].tobytes())
    return Weights(arrays, meta) if meta else None


def _has_plain_vectors(folder: Path) -> bool:
    return json.loads((folder / "vocab" / "vectors.cfg").read_bytes())["mode"] == "default"


def _is_supported(nlp: Any) -> bool:
    names = [factory.removeprefix("trainable_") for factory in _FACTORIES]
    if nlp.pipe_names != names or [nlp.get_pipe_meta(name).factory for name in names] != _FACTORIES:
        return False
    config = nlp.config.interpolate()["components"]
    encoders = [config["tok2vec"]["model"], config["ner"]["model"]["tok2vec"]]
    parsers = [config["parser"]["model"], config["ner"]["model"]]
    listeners = [config[name]["model"]["tok2vec"] for name in ("tagger", "morphologizer", "parser", "lemmatizer")]
    return (
        all(listener["@architectures"] == "spacy.Tok2VecListener.v1" for listener in listeners)
        and all(
            encoder["@architectures"] == "spacy.Tok2Vec.v2"
            and encoder["embed"]["@architectures"] == "spacy.MultiHashEmbed.v2"
            and set(encoder["embed"]["attrs"]) <= _ATTRIBUTES
            and encoder["encode"]["@architectures"] == "spacy.MaxoutWindowEncoder.v2"
            and encoder["encode"]["window_size"] == 1
            and encoder["encode"]["depth"] <= graphs.TILE
            for encoder in encoders
        )
        and all(parser["use_upper"] and not parser["extra_state_tokens"] for parser in parsers)
        and not any(nlp.get_pipe(name).model.attrs["unseen_classes"] for name in ("parser", "ner"))
        and not config["parser"]["learn_tokens"]
        and (config["lemmatizer"]["top_k"], config["lemmatizer"]["backoff"]) == (1, "orth")
        # White space is never a token here.
        and all(rule["patterns"][0][0].get("IS_SPACE") for rule in nlp.get_pipe("attribute_ruler").patterns)
    )


def _export(nlp: Any) -> tuple[dict[str, Floats | bytes], dict[str, Any]]:
    from spacy.lang.norm_exceptions import BASE_NORMS
    from spacy.symbols import IDS

    strings = nlp.vocab.strings
    arrays: dict[str, Floats | bytes] = {}
    norms = {
        strings[key]: norm for key, norm in nlp.vocab.lookups.get_table("lexeme_norm", {}).items() if key in strings
    }
    meta: dict[str, Any] = {"symbols": {name: int(id) for name, id in IDS.items()}, "norms": BASE_NORMS | norms}

    for name in ("tok2vec", "ner"):
        model = nlp.get_pipe(name).model
        config = nlp.get_pipe_config(name)["model"]
        tables = _layers(model, "hashembed")
        maxouts, layer_norms = _layers(model, "maxout"), _layers(model, "layernorm")
        attributes = config.get("tok2vec", config)["embed"]["attrs"]
        seeds = dict(zip(attributes, (table.attrs["seed"] for table in tables), strict=True))
        meta[f"{name}.encoder"] = {"seeds": seeds, "depth": len(maxouts) - 1}
        for attribute, table in zip(attributes, tables, strict=True):
            arrays[f"{name}.{attribute}"] = table.get_param("E")
        layers = [
            (_with_bias(maxout), np.stack([norm.get_param("G"), norm.get_param("b")]))
            for maxout, norm in zip(maxouts, layer_norms, strict=True)
        ]
        for vectors in _layers(model, "static_vectors"):
            arrays[f"{name}.vectors"] = graphs.linear(np.pad(vectors.get_param("W").T, ((0, 1), (0, 0))))
            attributes = [*attributes, "vectors"]
        arrays[f"{name}.embedding"] = graphs.embedding(attributes, *layers[0])
        arrays[f"{name}.convolutions"] = graphs.convolutions(layers[1:])

    for name in ("tagger", "morphologizer", "lemmatizer"):
        arrays[name] = graphs.linear(_with_bias(_layers(nlp.get_pipe(name).model, "softmax")[0]))
    morphologizer, lemmatizer = nlp.get_pipe("morphologizer"), nlp.get_pipe("lemmatizer")
    meta["tags"] = nlp.get_pipe("tagger").labels
    meta["pos"] = [strings[morphologizer.cfg["labels_pos"][label]] for label in morphologizer.labels]
    meta["morphs"] = [morphologizer.cfg["labels_morph"][label] for label in morphologizer.labels]
    meta["edit_trees"] = [_edit_tree(lemmatizer.trees, tree, strings) for tree in lemmatizer.labels]

    for name in ("parser", "ner"):
        pipe = nlp.get_pipe(name)
        reduce, output = _layers(pipe.model, "linear")
        (hidden,) = _layers(pipe.model, "precomputable_affine")
        # (context token, input, piece, unit), where one more input says that there is no such token.
        weights = np.concatenate([hidden.get_param("W"), hidden.get_param("pad")[0, ..., None]], -1).transpose(
            0, 3, 2, 1
        )
        weights = weights.reshape(weights.shape[0] * weights.shape[1], -1)
        arrays[f"{name}.reduce"] = graphs.linear(_with_bias(reduce))
        arrays[f"{name}.moves"] = graphs.moves(weights, hidden.get_param("b").T, _with_bias(output))
        meta[f"{name}.moves"] = [pipe.moves.get_class_name(move) for move in range(pipe.moves.n_moves)]
    return arrays, meta


def _layers(model: Any, name: str) -> list[Any]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def _with_bias(layer: Any) -> np.ndarray:
    """(inputs + 1, outputs). A maxout's outputs stand piece after piece."""
    weights = np.concatenate([layer.get_param("W"), layer.get_param("b")[..., None]], -1).T
    return weights.reshape(len(weights), -1)


def _edit_tree(trees: Any, tree: int, strings: Any) -> list[Any] | None:
    if tree == 2**32 - 1:
        return None
    node = trees[tree]
    if "orig" in node:
        return [strings[node["orig"]], strings[node["subst"]]]
    children = [_edit_tree(trees, node[side], strings) for side in ("prefix_tree", "suffix_tree")]
    return [node["prefix_len"], node["suffix_len"], *children]

"""BERT, RoBERTa, XLM-R and DistilBERT on the CPU: ONNX Runtime runs them straight from their weights."""

import re
from collections.abc import Iterator

import numpy as np

from lesbar.encoders.checkpoint import Checkpoint, Floats
from lesbar.encoders.pieces import first_position
from lesbar.resources.onnx_graphs import Graph, session

WORDS = "embeddings.word_embeddings.weight"
_RENAMED = {
    r"^(bert|roberta|distilbert)\.": "",
    r"\.gamma$": ".weight",
    r"\.beta$": ".bias",
    r"^transformer\.": "encoder.",
    r"\.q_lin\.": ".self.query.",
    r"\.k_lin\.": ".self.key.",
    r"\.v_lin\.": ".self.value.",
    r"\.out_lin\.": ".output.dense.",
    r"\.sa_layer_norm\.": ".attention.output.LayerNorm.",
    r"\.ffn\.lin1\.": ".intermediate.dense.",
    r"\.ffn\.lin2\.": ".output.dense.",
    r"\.output_layer_norm\.": ".output.LayerNorm.",
}


def bert_name(name: str) -> str:
    """What a plain BERT calls this weight."""
    for old, new in _RENAMED.items():
        name = re.sub(old, new, name)
    return name


def is_bert(checkpoint: Checkpoint) -> bool:
    config = checkpoint.config
    return (
        config.get("model_type") in {"bert", "roberta", "xlm-roberta", "camembert", "distilbert"}
        and config.get("hidden_act", config.get("activation", "gelu")) == "gelu"
        and not config.get("is_decoder")
        and "auto_map" not in config
    )


class Bert:
    """Each layer is a graph of its own, from "state" to the next state: (pieces, tokens, width)."""

    batch_tokens = 512  # more would not stay in the processor's cache

    def __init__(self, checkpoint: Checkpoint, depth: int) -> None:
        self._weights = {bert_name(name): tensor for name, tensor in checkpoint.tensors().items()}
        self._first_position = first_position(checkpoint)
        self._width, self._heads = checkpoint.width, checkpoint.size("num_attention_heads", "n_heads")
        self._epsilon = checkpoint.config.get("layer_norm_eps", 1e-12)
        with checkpoint.reading():
            self._positions = self._weight("embeddings.position_embeddings.weight")
            if (types := "embeddings.token_type_embeddings.weight") in self._weights:
                self._positions = self._positions + self._weight(types)[0]
            self._layers = [session(self._first_layer()), *(session(self._layer(n)) for n in range(depth))]

    def states(self, ids: np.ndarray) -> Iterator[Floats]:
        """For pieces of one length, the tokens' vectors before the first layer and after each."""
        state = self._embed(ids)
        for layer in self._layers:
            state = layer.run(None, {"state": state})[0]
            yield state

    def _embed(self, ids: np.ndarray) -> Floats:
        words, places = np.unique(ids, return_inverse=True)
        state = np.array([self._weights[WORDS][word] for word in words.tolist()], np.float32)[places]
        if not self._first_position:
            return state + self._positions[: ids.shape[1]]
        padding = self._first_position - 1
        return state + self._positions[np.cumsum(ids != padding, axis=1) * (ids != padding) + padding]

    def _first_layer(self) -> bytes:
        g = Graph(state=np.float32)
        return g.serialize(self._normalise(g, "embeddings", "state"))

    def _layer(self, number: int) -> bytes:
        g, layer = Graph(state=np.float32), f"encoder.layer.{number}"
        state = self._add(g, f"{layer}.attention.output", self._attend(g, f"{layer}.attention.self"), "state")
        inner = _gelu(g, self._linear(g, f"{layer}.intermediate.dense", state))
        return g.serialize(self._add(g, f"{layer}.output", inner, state))

    def _attend(self, g: Graph, name: str) -> str:
        def by_head(part: str, order: list[int]) -> str:
            projected = self._linear(g, f"{name}.{part}", "state")
            return g("Transpose", g("Reshape", projected, np.array([0, 0, self._heads, -1])), perm=order)

        products = g("MatMul", by_head("query", [0, 2, 1, 3]), by_head("key", [0, 2, 3, 1]))
        attention = g("Softmax", g("Mul", products, np.float32((self._width / self._heads) ** -0.5)))
        attended = g("MatMul", attention, by_head("value", [0, 2, 1, 3]))
        return g("Reshape", g("Transpose", attended, perm=[0, 2, 1, 3]), np.array([0, 0, -1]))

    def _add(self, g: Graph, name: str, update: str, state: str) -> str:
        return self._normalise(g, name, g("Add", self._linear(g, f"{name}.dense", update), state))

    def _linear(self, g: Graph, name: str, state: str) -> str:
        return g("Add", g("MatMul", state, self._weight(f"{name}.weight").T), self._weight(f"{name}.bias"))

    def _normalise(self, g: Graph, name: str, state: str) -> str:
        scale, shift = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return g("LayerNormalization", state, scale, shift, epsilon=self._epsilon)

    def _weight(self, name: str) -> Floats:
        return self._weights[name][:].astype(np.float32, copy=False)


def _gelu(g: Graph, x: str) -> str:
    """In the order of operations that ONNX Runtime recognises and fuses."""
    twice = g("Mul", x, g("Add", g("Erf", g("Div", x, np.float32(2**0.5))), np.float32(1)))
    return g("Mul", twice, np.float32(0.5))

"""The forward pass. A batch is one flat matrix with a row per token, so no work goes into padding."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from lesbar.encoders.checkpoint import Checkpoint
from lesbar.encoders.pieces import Piece, first_position
from lesbar.encoders.pooling import POOLS
from lesbar.errors import LesbarError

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


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Bert:
    """BERT, RoBERTa, XLM-R and DistilBERT, straight from their weights."""

    @staticmethod
    def runs(checkpoint: Checkpoint) -> bool:
        config = checkpoint.config
        return (
            config.get("model_type") in {"bert", "roberta", "xlm-roberta", "camembert", "distilbert"}
            and config.get("hidden_act", config.get("activation", "gelu")) == "gelu"
            and config.get("position_embedding_type", "absolute") == "absolute"
            and not config.get("is_decoder")
            and "auto_map" not in config
        )

    def __init__(self, checkpoint: Checkpoint, depth: int) -> None:
        self.depth = depth
        self.device = device()
        self.weights: dict[str, torch.Tensor] = {}
        for name, tensor in checkpoint.tensors().items():
            for old, new in _RENAMED.items():
                name = re.sub(old, new, name)
            if name == WORDS:  # most of a multilingual model, and a batch reads few of its rows
                self.weights[name] = tensor
            elif re.match(r"(embeddings|encoder)\..*\.(weight|bias)$", name) and layer_of(name) <= depth:
                self.weights[name] = tensor.to(self.device, torch.float32)
        self._heads = checkpoint.size("num_attention_heads", "n_heads")
        self._epsilon = checkpoint.config.get("layer_norm_eps", 1e-12)
        self._first_position = first_position(checkpoint)

    def states(self, pieces: Sequence[Piece], dropout: float = 0.0) -> Iterator[torch.Tensor]:
        """The tokens' vectors before the first layer and after each."""
        runs = [(len(list(run)), length) for length, run in groupby(len(piece.ids) for piece in pieces)]
        state = functional.dropout(self._embed(pieces), dropout)
        yield state
        for number in range(self.depth):
            layer = f"encoder.layer.{number}"
            attended = self._attend(f"{layer}.attention.self", state, runs, dropout)
            state = self._add(f"{layer}.attention.output", attended, state, dropout)
            inner = functional.gelu(self._linear(f"{layer}.intermediate.dense", state))
            state = self._add(f"{layer}.output", inner, state, dropout)
            yield state

    def _embed(self, pieces: Sequence[Piece]) -> torch.Tensor:
        ids = torch.from_numpy(np.concatenate([piece.ids for piece in pieces]))
        positions = torch.from_numpy(np.concatenate([self._positions(piece.ids) for piece in pieces]))
        state = self.weights[WORDS][ids].to(self.device, torch.float32)
        if (types := self.weights.get("embeddings.token_type_embeddings.weight")) is not None:
            state = state + types[0]
        state = state + self.weights["embeddings.position_embeddings.weight"][positions.to(self.device)]
        return self._normalise("embeddings", state)

    def _positions(self, ids: np.ndarray) -> np.ndarray:
        if not self._first_position:
            return np.arange(len(ids))
        padding = self._first_position - 1
        return np.cumsum(ids != padding) * (ids != padding) + padding

    def _attend(self, name: str, state: torch.Tensor, runs: list[tuple[int, int]], dropout: float) -> torch.Tensor:
        """Attention within each piece. A run of pieces of one length takes one call and needs no mask."""
        sizes = [count * length for count, length in runs]
        projected = [self._linear(f"{name}.{part}", state).split(sizes) for part in ("query", "key", "value")]
        attended = []
        for (count, length), *parts in zip(runs, *projected, strict=True):
            query, key, value = (part.view(count, length, self._heads, -1).transpose(1, 2) for part in parts)
            result = functional.scaled_dot_product_attention(query, key, value, dropout_p=dropout)
            attended.append(result.transpose(1, 2).reshape(count * length, -1))
        return torch.cat(attended)

    def _add(self, name: str, update: torch.Tensor, state: torch.Tensor, dropout: float) -> torch.Tensor:
        update = functional.dropout(self._linear(f"{name}.dense", update), dropout)
        return self._normalise(name, update.add_(state))

    def _linear(self, name: str, state: torch.Tensor) -> torch.Tensor:
        return functional.linear(state, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def _normalise(self, name: str, state: torch.Tensor) -> torch.Tensor:
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(state, scale.shape, scale, shift, self._epsilon)


def layer_of(weight: str) -> int:
    """0 for the embeddings, 1 for the first layer."""
    found = re.match(r"encoder\.layer\.(\d+)\.", weight)
    return int(found[1]) + 1 if found else 0


class Library:
    """Any other architecture, run by transformers on padded batches."""

    def __init__(self, checkpoint: Checkpoint, depth: int) -> None:
        self.depth = depth
        self.device = device()
        model, report = checkpoint.from_library("AutoModel", dtype=torch.float32, output_loading_info=True)
        # transformers fills in what is missing at random.
        if missing := sorted(name for name in report["missing_keys"] if not name.startswith(("pooler.", "decoder."))):
            raise LesbarError(f"The weights of '{checkpoint.name}' lack {missing[0]}. Choose another encoder.")
        model = model.get_encoder() if hasattr(model, "decoder") else model
        stacks = [m for m in model.modules() if isinstance(m, torch.nn.ModuleList) and len(m) == checkpoint.depth]
        if len(stacks) == 1:
            del stacks[0][depth + 1 :]  # one more stays than is read, as some models normalise their last state
        self._model: Any = model.to(self.device).eval()
        self._padding = checkpoint.config.get("pad_token_id") or 0

    def states(self, pieces: Sequence[Piece]) -> Iterator[torch.Tensor]:
        rows = [torch.from_numpy(piece.ids) for piece in pieces]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=self._padding)
        mask = (torch.arange(ids.shape[1]) < torch.tensor([len(row) for row in rows])[:, None]).to(self.device)
        output = self._model(input_ids=ids.to(self.device), attention_mask=mask.long(), output_hidden_states=True)
        return (state[mask] for state in output.hidden_states[: self.depth + 1])


def pooled(state: torch.Tensor, pieces: Sequence[Piece], mode: str) -> torch.Tensor:
    """A row per piece."""
    return torch.stack([POOLS[mode](tokens) for tokens in state.split([len(piece.ids) for piece in pieces])])

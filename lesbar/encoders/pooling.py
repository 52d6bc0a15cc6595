"""From the vectors of a piece's tokens to one vector, also as a sentence-transformers model prescribes it."""

from collections.abc import Callable
from dataclasses import dataclass
from math import erf
from typing import Self

import numpy as np

from lesbar.encoders.checkpoint import Checkpoint
from lesbar.errors import LesbarError

Step = Callable[[np.ndarray], np.ndarray]

# The names and their order are those of sentence-transformers.
POOLS: dict[str, Step] = {
    "cls": lambda tokens: tokens[0],
    "max": lambda tokens: tokens.max(0),
    "mean": lambda tokens: tokens.mean(0),
    "mean_sqrt_len_tokens": lambda tokens: tokens.sum(0) / len(tokens) ** 0.5,
    "weightedmean": lambda tokens: np.average(tokens, 0, np.arange(1, len(tokens) + 1)),
    "lasttoken": lambda tokens: tokens[-1],
}
_ACTIVATIONS: dict[str, Step] = {
    "Identity": lambda x: x,
    "Tanh": np.tanh,
    "ReLU": lambda x: np.maximum(x, 0),
    "GELU": lambda x: x * (1 + np.vectorize(erf, [float])(x / 2**0.5)) / 2,
    "Sigmoid": lambda x: (1 + np.tanh(x / 2)) / 2,
}


@dataclass(frozen=True)
class Pooling:
    modes: tuple[str, ...]  # keys of POOLS, side by side
    modules: tuple[tuple[str, str], ...] = ()  # what follows: "Dense" or "Normalize", and its folder
    limit: int | None = None  # the most tokens that it was trained to read
    prompt: str = ""
    lower: bool = False

    @classmethod
    def own(cls, checkpoint: Checkpoint) -> Self:
        """What `SentenceTransformer` would do, which for a plain encoder is the token mean."""
        modules = [(entry["type"].rpartition(".")[2], entry["path"]) for entry in checkpoint.settings("modules.json")]
        if not modules:
            return cls(("mean",))
        kinds = [kind for kind, _ in modules]
        if kinds[:2] != ["Transformer", "Pooling"] or not {"Dense", "Normalize"}.issuperset(kinds[2:]):
            raise _unsupported(checkpoint, f"the modules {', '.join(kinds)}")
        stated = checkpoint.settings(f"{modules[1][1]}/config.json")
        modes = stated.get("pooling_mode") or [
            mode
            for mode in POOLS
            if any(stated.get(f"pooling_mode_{mode}{ending}") for ending in ("", "_token", "_tokens"))
        ]
        modes = [modes] if isinstance(modes, str) else modes or ["mean"]
        general = checkpoint.settings("config_sentence_transformers.json")
        prompt = general.get("prompts", {}).get(general.get("default_prompt_name"), "")
        if not POOLS.keys() >= set(modes) or (prompt and not stated.get("include_prompt", True)):
            raise _unsupported(checkpoint, f"the pooling {stated}")
        reading = checkpoint.settings("sentence_bert_config.json")
        limit, lower = reading.get("max_seq_length"), reading.get("do_lower_case", False)
        return cls(tuple(modes), tuple(modules[2:]), limit, prompt, lower)

    def width(self, checkpoint: Checkpoint) -> int:
        dense = [folder for kind, folder in self.modules if kind == "Dense"]
        if dense:
            return checkpoint.settings(f"{dense[-1]}/config.json")["out_features"]
        return checkpoint.width * len(self.modes)

    def prepare(self, text: str) -> str:
        text = self.prompt + text if text.strip() else ""
        return text.lower() if self.lower else text

    def steps(self, checkpoint: Checkpoint) -> list[Step]:
        """What is done to the pooled vectors of all texts."""
        return [_dense(checkpoint, folder) if kind == "Dense" else _normalise for kind, folder in self.modules]


def _normalise(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)


def _dense(checkpoint: Checkpoint, folder: str) -> Step:
    stated = checkpoint.settings(f"{folder}/config.json")
    activation = stated.get("activation_function", "Tanh").rpartition(".")[2]
    if activation not in _ACTIVATIONS or stated.get("use_residual"):
        raise _unsupported(checkpoint, f"the dense layer {stated}")
    weights = {name: tensor[:].astype(np.float32) for name, tensor in checkpoint.tensors(folder).items()}
    weight, bias = weights["linear.weight"], weights.get("linear.bias", 0)
    return lambda vectors: _ACTIVATIONS[activation](vectors @ weight.T + bias)


def _unsupported(checkpoint: Checkpoint, what: str) -> LesbarError:
    return LesbarError(f"'{checkpoint.name}' has {what}, which lesbar does not run. Add :pool=mean or :pool=cls.")

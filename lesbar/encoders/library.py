"""Encoders in transformers: on a GPU, for fine-tuning, and for the architectures that `Bert` does not run."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch

from lesbar.encoders.checkpoint import Checkpoint, Floats
from lesbar.errors import LesbarError


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def load(checkpoint: Checkpoint) -> Any:
    """The model without its head, and without its decoder if it has one."""
    model = load_whole(checkpoint, "AutoModel", unused=("pooler.", "decoder."))
    return model.get_encoder() if hasattr(model, "decoder") else model


def load_whole(checkpoint: Checkpoint, loader: str, unused: tuple[str, ...] = ()) -> Any:
    """Only the weights whose names start with one of `unused` may be missing."""
    with torch.random.fork_rng([]):  # the caller's random numbers stay as they were
        model, report = checkpoint.from_library(loader, dtype=torch.float32, output_loading_info=True)
    # transformers fills in what is missing at random.
    if missing := sorted(name for name in report["missing_keys"] if not name.startswith(unused)):
        raise LesbarError(f"The weights of '{checkpoint.name}' lack {missing[0]}. Choose another model.")
    return model


class Library:
    def __init__(self, checkpoint: Checkpoint, depth: int) -> None:
        model = load(checkpoint)
        stacks = [m for m in model.modules() if isinstance(m, torch.nn.ModuleList) and len(m) == checkpoint.depth]
        if len(stacks) == 1:
            del stacks[0][depth + 1 :]  # one more stays than is read, as some models normalise their last state
        self._model, self._depth = model.to(device()).eval(), depth
        self.batch_tokens = 1024 if device().type == "cpu" else 16384

    def states(self, ids: np.ndarray) -> Iterator[Floats]:
        """As `Bert.states`."""
        inputs = torch.from_numpy(ids).to(device())
        with torch.inference_mode():
            output = self._model(input_ids=inputs, attention_mask=torch.ones_like(inputs), output_hidden_states=True)
        return (state.cpu().numpy() for state in output.hidden_states[: self._depth + 1])

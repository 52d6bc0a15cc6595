"""Texts to pooled vectors."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from lesbar.encoders.checkpoint import Checkpoint
from lesbar.encoders.networks import Bert, Library, pooled
from lesbar.encoders.pieces import Piece, Splitter, batches
from lesbar.encoders.pooling import Pooling

CPU_BATCH_TOKENS = 1024
GPU_BATCH_TOKENS = 16384


class Frozen:
    def __init__(self, checkpoint: Checkpoint, groups: list[range], pooling: Pooling) -> None:
        self._splitter = Splitter(checkpoint, pooling.limit)
        self._network = (Bert if Bert.runs(checkpoint) else Library)(checkpoint, max(layers[-1] for layers in groups))
        self._checkpoint = checkpoint
        self._groups = groups
        self._pooling = pooling
        self._steps = pooling.steps(checkpoint)

    @torch.inference_mode()
    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        pieces = self._splitter.split([self._pooling.prepare(text) for text in texts])
        width = self._checkpoint.width * len(self._pooling.modes) * len(self._groups)
        vectors = torch.full((len(texts), width), torch.nan)
        vectors[[piece.text for piece in pieces]] = 0
        for batch in batches(pieces, CPU_BATCH_TOKENS if self._network.device.type == "cpu" else GPU_BATCH_TOKENS):
            rows, shares = torch.tensor([piece.text for piece in batch]), torch.tensor([piece.share for piece in batch])
            vectors.index_add_(0, rows, self._pool(batch).cpu() * shares[:, None])
        for step in self._steps:
            vectors = step(vectors)
        return vectors.numpy()

    def _pool(self, pieces: list[Piece]) -> torch.Tensor:
        with self._checkpoint.reading():
            states = list(self._network.states(pieces))
        means = [sum(states[layer] for layer in layers) / len(layers) for layers in self._groups]
        return torch.cat([pooled(mean, pieces, mode) for mean in means for mode in self._pooling.modes], dim=1)

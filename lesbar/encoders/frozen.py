"""Texts to pooled vectors."""

import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from typing import TYPE_CHECKING

import numpy as np

from lesbar.encoders.bert import Bert, is_bert
from lesbar.encoders.checkpoint import Checkpoint, Floats, neural
from lesbar.encoders.pieces import Piece, Splitter, even_batches
from lesbar.encoders.pooling import POOLS, Pooling

if TYPE_CHECKING:
    from lesbar.encoders.library import Library


class Frozen:
    def __init__(self, checkpoint: Checkpoint, groups: list[range], pooling: Pooling) -> None:
        self._splitter = Splitter(checkpoint, pooling.limit)
        self._network = _network(checkpoint, max(layers[-1] for layers in groups))
        self._checkpoint = checkpoint
        self._groups = groups
        self._pooling = pooling
        self._steps = pooling.steps(checkpoint)

    def encode(self, texts: Sequence[str], jobs: int) -> Floats:
        pieces = self._splitter.split([self._pooling.prepare(text) for text in texts])
        width = self._checkpoint.width * len(self._pooling.modes) * len(self._groups)
        vectors = np.full((len(texts), width), np.nan, np.float32)
        vectors[[piece.text for piece in pieces]] = 0
        batches = list(even_batches(pieces, self._network.batch_tokens))
        with ThreadPoolExecutor(jobs if isinstance(self._network, Bert) else 1) as threads:  # PyTorch has its own
            for batch, pooled in zip(batches, threads.map(self._pool, batches), strict=True):
                for piece, vector in zip(batch, pooled, strict=True):
                    vectors[piece.text] += piece.share * vector
        for step in self._steps:
            vectors = step(vectors)
        return vectors.astype(np.float32, copy=False)

    def _pool(self, pieces: list[Piece]) -> Floats:
        with self._checkpoint.reading():
            states = list(self._network.states(np.array([piece.ids for piece in pieces])))
        means = [np.mean([states[layer] for layer in layers], axis=0) for layers in self._groups]
        return np.hstack([list(map(POOLS[mode], mean)) for mean in means for mode in self._pooling.modes])


def _network(checkpoint: Checkpoint, depth: int) -> "Bert | Library":
    # PyTorch takes seconds to import, so it is asked for a GPU only where the driver is installed.
    could_use_gpu = shutil.which("nvidia-smi") and find_spec("torch") and find_spec("transformers")
    if is_bert(checkpoint) and not (could_use_gpu and neural("torch").cuda.is_available()):
        return Bert(checkpoint, depth)
    neural("torch")
    from lesbar.encoders.library import Library

    return Library(checkpoint, depth)

"""An encoder with a linear head, and its gradient."""

from collections.abc import Sequence

import numpy as np
import torch

from lesbar.encoders.checkpoint import Checkpoint
from lesbar.encoders.networks import WORDS, Bert, layer_of, pooled
from lesbar.encoders.pieces import Piece, Splitter, batches
from lesbar.errors import LesbarError
from lesbar.models.scaling import Floats

DROPOUT = 0.1
BATCH_TOKENS = 2048  # per forward pass, which bounds the memory whatever the texts' length


class Tunable:
    def __init__(
        self, checkpoint: Checkpoint, max_length: int, features: int, stored: dict[str, np.ndarray] | None
    ) -> None:
        if not Bert.runs(checkpoint):
            raise LesbarError(
                f"finetune trains BERT, RoBERTa, XLM-R or DistilBERT; '{checkpoint.name}' is another kind."
            )
        self._splitter = Splitter(checkpoint, max_length)
        self._bert = bert = Bert(checkpoint, checkpoint.depth)
        if stored is None:
            head = {"head.weight": 0.02 * torch.randn(checkpoint.width), "head.features": torch.zeros(features)}
            start = {**bert.weights, **head, "head.bias": torch.zeros(1)}
            self.trained = {
                name: tensor.to(bert.device, copy=True).requires_grad_()
                for name, tensor in start.items()
                if name != WORDS
            }
        else:
            self.trained = {name: torch.from_numpy(array).to(bert.device) for name, array in stored.items()}
        bert.weights |= self.trained

    def by_depth(self, count: int) -> list[list[torch.Tensor]]:
        """The trained weights in groups from the bottom up. The head joins the last."""
        groups: list[list[torch.Tensor]] = [[] for _ in range(count)]
        for name, tensor in self.trained.items():
            level = max(layer_of(name) - 1, 0) * count // self._bert.depth
            groups[-1 if name.startswith("head.") else level].append(tensor)
        return groups

    def predict(self, texts: Sequence[str], extra: Floats) -> Floats:
        with torch.no_grad():
            outputs = self._from_features(extra)
            for batch in batches(self._splitter.split(texts), BATCH_TOKENS):
                outputs += self._from_pieces(batch, len(texts), 0.0)
        return outputs.cpu().numpy().astype(np.float64)

    def backward(self, texts: Sequence[str], extra: Floats, targets: Floats) -> Floats:
        """Accumulates the gradient of the mean squared error, and returns the errors."""
        pieces = sorted(self._splitter.split(texts), key=lambda piece: len(piece.ids))
        if sum(len(piece.ids) for piece in pieces) <= BATCH_TOKENS and pieces:
            outputs = self._from_features(extra) + self._from_pieces(pieces, len(texts), DROPOUT)
            errors = outputs - self._tensor(targets)
            errors.square().mean().backward()
            return errors.detach().cpu().numpy().astype(np.float64)
        # Too much to hold at once. An output is a sum over pieces, so given the errors each batch can go alone.
        known = self.predict(texts, extra) - targets
        slope = self._tensor(2 * known / len(texts))
        self._from_features(extra).backward(slope)
        for batch in batches(pieces, BATCH_TOKENS):
            self._from_pieces(batch, len(texts), DROPOUT).backward(slope)
        return known

    def _from_features(self, extra: Floats) -> torch.Tensor:
        return self._tensor(extra) @ self.trained["head.features"] + self.trained["head.bias"]

    def _from_pieces(self, pieces: list[Piece], texts: int, dropout: float) -> torch.Tensor:
        *_, state = self._bert.states(pieces, dropout)
        outputs = pooled(state, pieces, "mean") @ self.trained["head.weight"]
        rows = torch.tensor([piece.text for piece in pieces], device=outputs.device)
        return outputs.new_zeros(texts).index_add(0, rows, outputs * outputs.new_tensor([p.share for p in pieces]))

    def _tensor(self, array: Floats) -> torch.Tensor:
        return torch.tensor(array, dtype=torch.float32, device=self._bert.device)

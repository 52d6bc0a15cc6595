"""An encoder with a linear head, and its gradient."""

import re
from collections.abc import Sequence

import numpy as np
import torch

from lesbar.encoders.bert import WORDS, bert_name, is_bert
from lesbar.encoders.checkpoint import Checkpoint
from lesbar.encoders.library import device, load
from lesbar.encoders.pieces import Piece, Splitter, batches
from lesbar.errors import LesbarError
from lesbar.models.neural.perceptrons import tensor
from lesbar.models.scaling import Floats

DROPOUT = 0.1
BATCH_TOKENS = 2048  # per forward pass, which bounds the memory whatever the texts' length
PADDED_TOKENS = 384  # pieces of like length go together, so that little of the work is padding


class Tunable:
    def __init__(
        self, checkpoint: Checkpoint, max_length: int, features: int, stored: dict[str, np.ndarray] | None
    ) -> None:
        if not is_bert(checkpoint):
            raise LesbarError(
                f"finetune trains BERT, RoBERTa, XLM-R or DistilBERT; '{checkpoint.name}' is another kind."
            )
        self._splitter = Splitter(checkpoint, max_length)
        self._depth, self._padding = checkpoint.depth, checkpoint.config.get("pad_token_id") or 0
        self._model = load(checkpoint).to(device()).requires_grad_(False)
        for module in self._model.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = DROPOUT
        own = {bert_name(name): weight for name, weight in self._model.named_parameters()}
        self.trained = {name: weight for name, weight in own.items() if name != WORDS and "pooler." not in name}
        if stored is None:
            head = {"weight": 0.02 * torch.randn(checkpoint.width), "features": torch.zeros(features)}
            self.trained |= {f"head.{name}": x.to(device()) for name, x in (head | {"bias": torch.zeros(1)}).items()}
            for weight in self.trained.values():
                weight.requires_grad_()
        else:
            for name, array in stored.items():
                self.trained.setdefault(name, tensor(array)).copy_(torch.from_numpy(array))

    def by_depth(self, count: int) -> list[list[torch.Tensor]]:
        """The trained weights in groups from the bottom up. The head joins the last."""
        groups: list[list[torch.Tensor]] = [[] for _ in range(count)]
        for name, weight in self.trained.items():
            layer = re.match(r"encoder\.layer\.(\d+)", name)
            level = int(layer[1]) * count // self._depth if layer else 0
            groups[-1 if name.startswith("head.") else level].append(weight)
        return groups

    def predict(self, texts: Sequence[str], extra: Floats) -> Floats:
        with torch.no_grad():
            outputs = self._from_features(extra)
            for batch in batches(self._splitter.split(texts), BATCH_TOKENS):
                outputs += self._from_pieces(batch, len(texts), training=False)
        return outputs.cpu().numpy().astype(np.float64)

    def backward(self, texts: Sequence[str], extra: Floats, targets: Floats) -> Floats:
        """Accumulates the gradient of the mean squared error, and returns the errors."""
        pieces = self._splitter.split(texts)
        if sum(len(piece.ids) for piece in pieces) <= BATCH_TOKENS and pieces:
            outputs = self._from_features(extra) + self._from_pieces(pieces, len(texts), training=True)
            errors = outputs - tensor(targets)
            errors.square().mean().backward()
            return errors.detach().cpu().numpy().astype(np.float64)
        # Too much to hold at once. An output is a sum over pieces, so given the errors each batch can go alone.
        known = self.predict(texts, extra) - targets
        slope = tensor(2 * known / len(texts))
        self._from_features(extra).backward(slope)
        for batch in batches(pieces, BATCH_TOKENS):
            self._from_pieces(batch, len(texts), training=True).backward(slope)
        return known

    def _from_features(self, extra: Floats) -> torch.Tensor:
        return tensor(extra) @ self.trained["head.features"] + self.trained["head.bias"]

    def _from_pieces(self, pieces: list[Piece], texts: int, training: bool) -> torch.Tensor:
        self._model.train(training)
        outputs = tensor(np.zeros(texts))
        for batch in batches(pieces, PADDED_TOKENS):
            lengths = np.array([len(piece.ids) for piece in batch])
            mask = tensor(np.arange(lengths[-1]) < lengths[:, None])
            ids = torch.nn.utils.rnn.pad_sequence([torch.from_numpy(piece.ids) for piece in batch], True, self._padding)
            state = self._model(input_ids=ids.to(device()), attention_mask=mask.long()).last_hidden_state
            sums = (state @ self.trained["head.weight"] * mask).sum(1)
            rows = torch.tensor([piece.text for piece in batch], device=device())
            outputs = outputs.index_add(0, rows, sums * tensor([piece.share for piece in batch] / lengths))
        return outputs

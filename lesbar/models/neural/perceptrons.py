"""The networks of Girrbach (2022): a shared encoder, a head for the rating and a head for differences."""

from collections.abc import Callable, Iterable
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lesbar.encoders.library import device
from lesbar.models.scaling import Floats

HIDDEN_VALUES = 2**22  # of the difference head at once, when predicting
GRADIENT_STEPS = 8


class Perceptrons(nn.Module):
    def __init__(self, inputs: int, hidden: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.drop = nn.Dropout(dropout)
        self.encode = nn.Sequential(
            self.drop, nn.Linear(inputs, 2 * hidden), nn.GELU(), self.drop, nn.Linear(2 * hidden, hidden), nn.GELU()
        )
        self.absolute = nn.Sequential(
            self.drop, nn.Linear(hidden, 2 * hidden), nn.GELU(), self.drop, nn.Linear(2 * hidden, 1), nn.Flatten(0)
        )
        # A layer on two joined vectors is the sum of a layer on each, so all pairs cost one product per sentence.
        self.left, self.right = nn.Linear(hidden, 2 * hidden), nn.Linear(hidden, 2 * hidden, bias=False)
        self.out = nn.Linear(2 * hidden, 1)
        self.to(device())

    @classmethod
    def restore(cls, weights: dict[str, np.ndarray]) -> Self:
        hidden, inputs = weights["encode.1.weight"].shape
        with torch.random.fork_rng([]):
            network = cls(inputs, hidden // 2)
        network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
        return network.eval()

    def weights(self) -> dict[str, np.ndarray]:
        return {name: weight.cpu().numpy() for name, weight in self.state_dict().items()}

    def absolute_loss(self, encoded: Tensor, ratings: Tensor) -> Tensor:
        return functional.smooth_l1_loss(self.absolute(encoded), ratings.flatten())

    def difference_loss(self, first: Tensor, second: Tensor, differences: Tensor) -> Tensor:
        """The leading dimensions of the two encoded sides broadcast."""
        predicted = self._compare(self.left(self.drop(first)), self.right(self.drop(second)))
        return functional.smooth_l1_loss(predicted, differences)

    def _compare(self, left: Tensor, right: Tensor) -> Tensor:
        return self.out(self.drop(functional.gelu(left + right))).squeeze(-1)

    @torch.no_grad()
    def encoded(self, inputs: Floats) -> np.ndarray:
        return self.encode(tensor(inputs)).cpu().numpy()

    @torch.no_grad()
    def ratings(self, inputs: Floats) -> Floats:
        return self.absolute(self.encode(tensor(inputs))).cpu().double().numpy()

    @torch.no_grad()
    def differences(self, inputs: Floats, anchors: np.ndarray) -> Floats:
        """From each row to each of the encoded anchors."""
        left, right = self.left(self.encode(tensor(inputs))), self.right(tensor(anchors))
        parts = left[:, None].split(max(HIDDEN_VALUES // right.numel(), 1))
        return torch.cat([self._compare(part, right) for part in parts]).cpu().double().numpy()

    @torch.enable_grad()
    def mean_gradients(self, inputs: Floats, anchors: np.ndarray | None = None) -> Floats:
        """On the way from 0 to each row: of its rating, or of its mean difference from the encoded anchors."""
        total = torch.zeros_like(tensor(inputs))
        for share in (np.arange(GRADIENT_STEPS) + 0.5) / GRADIENT_STEPS:
            point = tensor(share * inputs).requires_grad_()
            encoded = self.encode(point)
            if anchors is None:
                outputs = self.absolute(encoded)
            else:
                outputs = self._compare(self.left(encoded)[:, None], self.right(tensor(anchors))).mean(dim=1)
            total += torch.autograd.grad(outputs.sum(), point)[0]
        return total.cpu().double().numpy() / GRADIENT_STEPS

    def descend(
        self, losses: Iterable[Tensor], steps: int, optimizer: str, learning_rate: float, weight_decay: float
    ) -> None:
        """One step per loss, on a one-cycle schedule."""
        optimiser = OPTIMISERS[optimizer](self.parameters(), lr=learning_rate, weight_decay=weight_decay, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, learning_rate, total_steps=steps)
        for loss in losses:
            loss.backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        self.eval()


OPTIMISERS: dict[str, Callable[..., torch.optim.Optimizer]] = {"adamw": torch.optim.AdamW, "sgd": torch.optim.SGD}


def tensor(array: np.ndarray) -> Tensor:
    return torch.tensor(array, dtype=torch.float32, device=device())

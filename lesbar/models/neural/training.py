"""What the neural regressors share."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from lesbar.encoders.checkpoint import neural
from lesbar.errors import LesbarError
from lesbar.models.dataset import Dataset, Indices
from lesbar.models.predictors import Z90
from lesbar.models.scaling import Floats

Weights = dict[str, NDArray[np.float32]]


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Repeatable training that leaves the caller's random state alone."""
    torch = neural("torch")
    with torch.random.fork_rng(range(torch.cuda.device_count())), torch.enable_grad():
        torch.manual_seed(seed)
        yield


def split(data: Dataset, share: float, random: np.random.Generator) -> tuple[Indices, Indices]:
    """A random share of the rows, and the rest. Groups stay whole."""
    groups = data.groups()
    count = groups.max() + 1
    chosen = random.permutation(count)[groups] < max(2, round(share * count))
    return np.flatnonzero(chosen), np.flatnonzero(~chosen)


def minibatches(rows: int, size: int, epochs: int, random: np.random.Generator) -> tuple[int, Iterator[Indices]]:
    """The number of steps, and the rows of each: every row once an epoch, in even batches of at most `size`."""
    count = -(-rows // size)
    return count * epochs, (batch for _ in range(epochs) for batch in np.array_split(random.permutation(rows), count))


def error_sd(errors: Floats) -> float:
    """The standard deviation whose 90% interval holds a new error as often, judged by held-out errors."""
    level = min(0.9 * (len(errors) + 1) / len(errors), 1)
    return float(np.quantile(np.abs(errors), level)) / Z90


def check_finite(*arrays: np.ndarray) -> None:
    if not all(np.isfinite(array).all() for array in arrays):
        raise LesbarError("The training diverged. Lower the model's learning rate with --param.")

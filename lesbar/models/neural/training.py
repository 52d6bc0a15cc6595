"""What the neural regressors share."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from lesbar.errors import LesbarError
from lesbar.features.embedding.checkpoint import neural
from lesbar.models.predictors import Z90
from lesbar.models.rated import Indices, Rated
from lesbar.models.scaling import Floats


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Repeatable training that leaves the caller's random state alone."""
    torch = neural("torch")
    with torch.random.fork_rng(range(torch.cuda.device_count())), torch.enable_grad():
        torch.manual_seed(seed)
        yield


def split(rated: Rated, share: float, random: np.random.Generator) -> tuple[Indices, Indices]:
    """A random share of the rows, and the rest. Copies of a text stay together."""
    identities = rated.identities()
    count = identities.max() + 1
    chosen = random.permutation(count)[identities] < max(2, round(share * count))
    return np.flatnonzero(chosen), np.flatnonzero(~chosen)


def error_sd(errors: Floats) -> float:
    """The standard deviation whose 90% interval holds a new error as often, judged by held-out errors."""
    level = min(0.9 * (len(errors) + 1) / len(errors), 1)
    return float(np.quantile(np.abs(errors), level)) / Z90


def check_finite(errors: Floats, model: str) -> None:
    if not np.isfinite(errors).all():
        raise LesbarError(f"The training of {model} diverged. Lower its learning rate with --param.")

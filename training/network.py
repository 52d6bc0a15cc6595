"""Fit the bundled scorers' network to the model-labelled ratings."""

import numpy as np
import torch
from torch.nn import functional

from lesbar.models.dataset import Indices
from lesbar.models.neural.training import minibatches, seeded
from lesbar.models.scaling import Floats
from lesbar.models.scorers import Line, Network

MEMBERS, UNITS = 4, 64
EPOCHS, BATCH_ROWS, BATCH_REWRITES = 20, 128, 24
INPUT_DROPOUT, UNIT_DROPOUT, WEIGHT_DECAY = 0.3, 0.2, 0.3
LEARNING_RATE = 1.5e-3


def fit_network(inputs: Floats, ratings: Floats, rewritten: Indices) -> Network:
    """The mean of several small networks, as one. Each row in `rewritten` is followed by an easier version of it."""
    rows, targets = (torch.tensor(array, dtype=torch.float32) for array in (inputs, ratings - ratings.mean()))
    members = [_fit_member(rows, targets, rewritten, seed) for seed in range(MEMBERS)]
    weights, biases, outputs, offsets = (np.concatenate(part, axis=-1) for part in zip(*members, strict=True))
    return Network(weights.astype(np.float16), biases, Line(outputs / MEMBERS, float(offsets.mean() + ratings.mean())))


def _fit_member(rows: torch.Tensor, targets: torch.Tensor, rewritten: Indices, seed: int) -> list[Floats]:
    random = np.random.default_rng(seed)
    steps, batches = minibatches(len(rows), BATCH_ROWS, EPOCHS, random)
    with seeded(seed):
        hidden, output = torch.nn.Linear(rows.shape[1], UNITS), torch.nn.Linear(UNITS, 1)

        def errors(chosen: Indices, dropout: bool) -> torch.Tensor:
            inputs = rows[chosen]
            if dropout:  # several times as fast as `functional.dropout`
                inputs = inputs * (torch.rand_like(inputs) > INPUT_DROPOUT) / (1 - INPUT_DROPOUT)
            units = functional.dropout(functional.silu(hidden(inputs)), UNIT_DROPOUT, training=dropout)
            return output(units)[:, 0] - targets[chosen]

        parameters = [*hidden.parameters(), *output.parameters()]
        optimiser = torch.optim.AdamW(parameters, weight_decay=WEIGHT_DECAY, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=steps)
        for batch in batches:
            # Two versions differ in one respect only, so their difference shows what that respect costs.
            harder = random.choice(rewritten, BATCH_REWRITES)
            before, after = errors(np.r_[harder, harder + 1], dropout=False).chunk(2)
            (errors(batch, dropout=True).square().mean() + (before - after).square().mean()).backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    return [part.detach().double().numpy() for part in (hidden.weight.T, hidden.bias, output.weight[0], output.bias)]

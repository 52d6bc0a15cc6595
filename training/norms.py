"""Train the network that estimates the norms of unlisted words: `python -m training.norms`. See `norms.md`."""

import warnings

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from lesbar.lexicon import frequency, norms
from lesbar.resources.choice import Resources

VECTORS = Resources().vectors
RARE = 3.5  # Zipf. Nearly all unlisted words are rarer.


def fit(rows: dict[str, int]) -> dict[str, np.ndarray]:
    """Learn from these listed lemmas. The rare ones are shown once more without a vector, as many words lack one."""
    lemmas = list(rows)
    rare = [lemma for lemma, zipf in zip(lemmas, frequency.zipf(lemmas), strict=True) if zipf < RARE]
    vectors = np.pad(VECTORS.of(lemmas), ((0, len(rare)), (0, 0)))
    inputs = norms.inputs(lemmas + rare, vectors, norms.relatives_among(rows))
    targets = norms.listed_values()[[rows[lemma] for lemma in lemmas + rare]]
    centre, spread = targets.mean(axis=0), targets.std(axis=0)
    network = MLPRegressor(hidden_layer_sizes=[128], alpha=0.7, max_iter=40, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(inputs, (targets - centre) / spread)
        network.set_params(learning_rate_init=1e-4, max_iter=10, warm_start=True)  # smaller steps let it settle
        network.fit(inputs, (targets - centre) / spread)
    weights = {
        "hidden_weights": network.coefs_[0],
        "hidden_bias": network.intercepts_[0],
        "weights": network.coefs_[1] * spread,
        "bias": network.intercepts_[1] * spread + centre,
    }
    return {name: array.astype(np.float16) for name, array in weights.items()}


def main() -> None:
    """Print the errors on a held-out quarter of the rare lemmas, then learn from all."""
    listed = {lemma: row for row, lemma in enumerate(pd.read_csv(norms.LIST, keep_default_na=False)["word"])}
    held_out = [lemma for lemma, zipf in zip(listed, frequency.zipf(list(listed)), strict=True) if zipf < RARE][::4]
    rest = {lemma: listed[lemma] for lemma in sorted(listed.keys() - held_out)}
    network, truth = fit(rest), norms.listed_values()[norms.listed_rows(held_out)]
    print(f"Root mean squared error on {len(held_out)} lemmas:", *norms.NORMS)
    print("  of their mean", truth.std(axis=0).round(2))
    for name, vectors in (("with a vector", VECTORS.of(held_out)), ("without", 0 * VECTORS.of(held_out))):
        found = norms.predict(network, norms.inputs(held_out, vectors, norms.relatives_among(rest)))
        print(f"  {name}", np.sqrt(np.mean((found - truth) ** 2, axis=0)).round(2))
    np.savez_compressed(norms.NETWORK, probe=VECTORS.of([norms.PROBE])[0], **fit(listed))


if __name__ == "__main__":
    main()

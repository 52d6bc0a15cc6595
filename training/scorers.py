"""Train the bundled scorers and place their levels: `python -m training.scorers`. Their cards explain the steps."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression, Ridge

import lesbar
from lesbar.annotation.normalise import plain_text
from lesbar.encoders import Encoder
from lesbar.features import catalog
from lesbar.features.sets import ENCODERS
from lesbar.learning.matrices import open_matrix
from lesbar.models.calibration import Calibration
from lesbar.models.columns import is_encoded
from lesbar.models.dataset import Indices
from lesbar.models.files import BUNDLED, Model
from lesbar.models.kernels import Kernel
from lesbar.models.posterior import held_out_errors, inverse_root
from lesbar.models.scaling import Floats, Projection, Scaler
from lesbar.models.scorers import Line, Neighbours, Network, ScorerPredictor, sigmoid
from lesbar.tables.recipe import Column, Recipe
from training.data import ROOT, rated_by_model, rated_by_people
from training.levels import cuts, levelled, scores, width_of_c1
from training.network import fit_network

SCALE = (1, 7)
CARD = {
    "ratings": "TextComplexityDE (Naderi, Mohtaj, Ensikat and Möller 2019), MIT licence, and model-labelled sentences",
    "levels": "Cut points from the texts of Suter 2019, and above B2 from those of the Canton of Zurich (MIT licence)",
    "command": "python -m training.scorers",
}
# Layout, markup, typos and a prescribed hyphen must not move a score. The other families add nothing for one sentence.
UNREAD = ("quality.", "learner.", "symbol.divided_words", "cohesion.", "diversity.", "readability.", "scrabble.")
OWN, ENCYCLOPEDIAS = ("written", "added"), ("wikipedia", "klexikon")  # sources of the model-labelled sentences
KNEE, BOUND = 3.0, 6.0  # wider than for users' models, so that a very long sentence still stands out


@dataclass(frozen=True)
class Shape:
    """Of a radial kernel on the main axes of some columns."""

    axes: int
    variance: float
    lengthscale: float


STYLE, MEAN_VECTOR, ENCODER = Shape(48, 0.06, 0.6), Shape(48, 0.05, 0.6), Shape(128, 0.1, 1.0)
NOISE, TREND_VARIANCES = 0.27, np.array([10, 1, 0.3])  # of the offset, the slope and the line's share
PENALTY_PER_INPUT, ODDS_PENALTY = 1.25, 100


@cache
def features(scorer: str) -> tuple[Recipe, Floats, Floats]:
    """What the scorer reads, and its values for the people's sentences and for the model-labelled ones."""
    texts = [*rated_by_people()["text"], *rated_by_model()["text"]]
    names = [
        name
        for name, feature in catalog.builtin().items()
        if "default" in feature.column.sets and "entities" not in feature.needs and not name.startswith(UNREAD)
    ]
    matrix = open_matrix(lesbar.featurize(texts, names, unit="sentence"))
    encoders = list(map(Encoder.parse, ENCODERS)) if scorer == "best" else []
    columns = (*matrix.recipe.columns, *(column for encoder in encoders for column in encoder.columns))
    values = np.hstack([matrix.values(), *(_vectors(encoder, texts) for encoder in encoders)])
    return replace(matrix.recipe, columns=columns), *np.split(values, [len(rated_by_people())])


def _vectors(encoder: Encoder, texts: list[str]) -> Floats:
    """Encoding takes minutes, and lesbar's own cache does not outlive a change of the code."""
    path, texts = ROOT / "training" / "vectors" / f"{encoder.fingerprint}.npz", list(map(plain_text, texts))
    known = dict(zip(*np.load(path).values(), strict=True)) if path.exists() else {}
    if new := [text for text in texts if text not in known]:
        known |= zip(new, encoder.encode(new), strict=True)
        path.parent.mkdir(exist_ok=True)
        np.savez(path, list(known), list(known.values()))
    return np.array([known[text] for text in texts])


def rewritten(sentences: pd.DataFrame) -> Indices:
    """The rows that an easier version follows."""
    return np.flatnonzero(sentences["group"].notna() & (sentences["group"] == sentences["group"].shift(-1)))


@dataclass(frozen=True)
class FirstFit:
    """What the model-labelled ratings give, on their own scale. It has seen none of the people's."""

    columns: list[Column]  # of the scaler's inputs
    scaler: Scaler
    network: Network
    line: Line
    encyclopedic: Line

    @classmethod
    def of(cls, scorer: str, rows: Indices | slice = slice(None)) -> Self:
        recipe, _, values = features(scorer)
        values, sentences = values[rows], rated_by_model().iloc[rows]
        scaler = replace(Scaler.fit(values, recipe.columns), knee=KNEE, bound=BOUND)
        inputs, ratings = scaler.transform(values), sentences["rating"].to_numpy()
        own, encyclopedic = (sentences["source"].isin(sources).to_numpy() for sources in (OWN, ENCYCLOPEDIAS))
        # The written sentences were made to be unusual, and mislead a linear fit about ordinary prose.
        line = Ridge(PENALTY_PER_INPUT * inputs.shape[1]).fit(inputs[~own], ratings[~own])
        either = own | encyclopedic
        odds = LogisticRegression(C=1 / ODDS_PENALTY, max_iter=500).fit(inputs[either], encyclopedic[either])
        return cls(
            [recipe.columns[index] for index in scaler.kept],
            scaler,
            fit_network(inputs, ratings, rewritten(sentences)),
            Line(line.coef_, float(line.intercept_)),
            Line(odds.coef_[0], float(odds.intercept_[0])),
        )

    def corrected(self, values: Floats, people: pd.DataFrame) -> ScorerPredictor:
        """Fit a Gaussian process to what the network leaves of these people's ratings."""
        inputs, ratings = self.scaler.transform(values), people["MOS"].to_numpy()
        general, chance = self.network(inputs), sigmoid(self.encyclopedic(inputs))
        trends = np.column_stack([np.ones(len(inputs)), general, chance * (self.line(inputs) - general)])
        style, *topics = kernels = self._kernels(inputs)
        points = [kernel.points(inputs) for kernel in kernels]
        covariance = np.zeros((len(inputs), len(inputs)))
        style.add_covariance(covariance, points[0], points[0])
        covariance *= np.outer(chance, chance)
        for topic, own in zip(topics, points[1:], strict=True):
            topic.add_covariance(covariance, own, own)
        root = inverse_root(covariance + (trends * TREND_VARIANCES) @ trends.T + NOISE * np.eye(len(inputs)))
        weights = root.T @ (root @ (ratings - general))

        offset, slope, share = (TREND_VARIANCES * (weights @ trends) + [0, 1, 0]).tolist()
        errors = held_out_errors(weights, root, people["article"].to_numpy())[0]  # a new text is on a new topic
        sd, anchors = float(np.sqrt(np.mean(errors**2))), [own.astype(np.float16) for own in points]

        def on_their_scale(line: Line) -> Line:
            return Line(slope * line.weights, slope * line.offset + offset)

        return ScorerPredictor(
            self.scaler,
            replace(self.network, output=on_their_scale(self.network.output)),
            tuple(Neighbours(topic, own, weights) for topic, own in zip(topics, anchors[1:], strict=True)),
            self.encyclopedic,
            on_their_scale(self.line),
            share / slope,
            Neighbours(style, anchors[0], chance * weights),
            sd,
            Calibration.fit(ratings - errors, errors / sd),
            SCALE,
        )

    def _kernels(self, inputs: Floats) -> list[Kernel]:
        """One on the linguistic features. Then one on each encoder's vector, or else on the mean word vector."""
        families = np.array([column.family for column in self.columns])
        encoded = np.array(list(map(is_encoded, self.columns)))
        topics = [(families == family, ENCODER) for family in np.unique(families[encoded])]
        groups = [
            (~encoded & (families != "meanvector"), STYLE),
            *(topics or [(families == "meanvector", MEAN_VECTOR)]),
        ]
        kernels = []
        for chosen, shape in groups:
            weights = np.where(encoded, self.scaler.spread, 1.0)[chosen]  # an encoder's dimensions share a unit
            weights /= np.linalg.norm((inputs[:, chosen] * weights).std(axis=0))
            axes = Projection.fit(inputs[:, chosen] * weights, shape.axes).axes.astype(np.float16)
            kernels.append(Kernel(np.flatnonzero(chosen), weights, "rbf", 0.0, shape.variance, shape.lengthscale, axes))
        return kernels


def train(scorer: str) -> Model:
    recipe, values, _ = features(scorer)
    return Model(scorer, FirstFit.of(scorer).corrected(values, rated_by_people()), recipe, "MOS", SCALE, card=CARD)


def main() -> None:
    models = {scorer: train(scorer) for scorer in BUNDLED}
    textbooks, c1_width = levelled("textbooks.csv"), width_of_c1(models["fast"])  # both scorers share a scale
    for scorer, model in models.items():
        level_cuts = cuts(scores(textbooks["text"], model), textbooks["rank"].to_numpy(), c1_width)
        replace(model, level_cuts=level_cuts).save(BUNDLED[scorer])
        print(f"Wrote {BUNDLED[scorer]}, with cuts at {level_cuts}")


if __name__ == "__main__":
    main()

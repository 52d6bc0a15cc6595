"""The scikit-learn transformer."""

from collections.abc import Hashable, Iterable
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from lesbar.api.featurize import featurize
from lesbar.engine.options import Options
from lesbar.engine.plan import Plan
from lesbar.features.catalog import Selectors
from lesbar.tables.recipe import RowUnit


@dataclass(eq=False, repr=False)
class Featurizer(TransformerMixin, BaseEstimator):
    """Texts to a DataFrame of their features, and nothing else. It learns nothing; its options are `featurize`'s."""

    features: Selectors = "default"
    _: KW_ONLY
    text_column: Hashable | None = None
    unit: RowUnit = "text"
    plugins: Iterable[str | Path] = ()
    spacy_model: str | Path | None = None
    wordnet: str | Path | None = None
    jobs: int | None = None
    cache: bool = True

    def fit(self, X: Any, y: Any = None) -> Self:
        self.feature_names_out_ = self.get_feature_names_out()
        return self

    def transform(self, X: Any) -> Any:
        return featurize(X, keep=(), **self.get_params())

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array(Plan.of(self.features, Options.of(self.get_params())).names, object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array, tags.requires_fit = True, False, False
        return tags

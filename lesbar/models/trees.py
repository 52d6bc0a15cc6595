"""Random forests and boosted trees. Their trees are copied into one plain table, which predicts without the library."""

import json
import sys
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import ArrayLike
from sklearn.ensemble import RandomForestRegressor

from lesbar.errors import require
from lesbar.models.base import ScaledRegressor, scattered
from lesbar.models.dataset import Dataset, inner_splits
from lesbar.models.metrics import rmse
from lesbar.models.predictors import Fit, TreePredictor
from lesbar.models.scaling import Floats, Scaler

FEWEST_CANDIDATES = 10  # columns to choose a split from: a fifth of a narrow matrix would often hold none of use
OWN_PROCESS = sys.platform == "darwin"
_SHARE = (0.001, 1.0)
_COUNT = (1, 10**6)
_Rows = tuple[np.ndarray, Floats]  # inputs and ratings


class _Tree(NamedTuple):
    """One entry per node, the root first. A leaf has a negative `left`."""

    left: ArrayLike
    right: ArrayLike
    feature: ArrayLike
    threshold: ArrayLike
    value: ArrayLike


def _joined(trees: Iterable[_Tree], scaler: Scaler, intercept: float, sd: float) -> TreePredictor:
    parts = list(zip(*trees, strict=True))
    sizes = np.array([len(left) for left in parts[0]])
    roots = np.cumsum(sizes) - sizes
    left, right, feature, threshold, value = (np.concatenate(part) for part in parts)
    children = np.stack([left, right], axis=1) + np.repeat(roots, sizes)[:, None]
    return TreePredictor(
        scaler,
        roots.astype(np.int32),
        np.where(left < 0, -1, feature).astype(np.int32),
        threshold.astype(np.float64),
        children.astype(np.int32),
        value.astype(np.float64),
        intercept,
        sd,
    )


@dataclass(eq=False, repr=False)
class ForestRegressor(ScaledRegressor):
    """A random forest, whose intervals come from the out-of-bag error.

    By default a split chooses among a fifth of the columns, and at least ten.
    The CTAP baseline of GermEval 2022 has `n_estimators=450, max_features=0.85`, which is much slower.
    Undefined values become the column's mean; with `drop_undefined`, a column that has any is dropped, as in the paper.
    """

    limits: ClassVar = {
        "n_estimators": _COUNT,
        "max_features": _SHARE,
        "min_samples_split": (2, 10**6),
        "min_samples_leaf": _COUNT,
    }

    n_estimators: int = 250
    max_features: float | None = None
    min_samples_split: int = 5
    min_samples_leaf: int = 5
    drop_undefined: bool = False
    random_state: int = 0

    def learn_held_out(self, data: Dataset) -> Fit:
        if self.drop_undefined:  # the scaler drops what is constant
            data = replace(data, values=np.where(np.isnan(data.values).any(axis=0), 0, data.values))
        return super().learn_held_out(data)

    def _learn(self, data: Dataset, scaler: Scaler) -> Fit:
        inputs = scaler.transform(data.values).astype(np.float32)
        forest = self._grow(inputs, data.ratings)
        if data.sources is None:
            rows, held_out = np.arange(len(data)), _out_of_bag(forest, inputs, data)
        else:  # every tree has seen a sentence of nearly every text
            train, rows = inner_splits(data, self.random_state)[-1]
            held_out = self._grow(inputs[train], data.ratings[train]).predict(inputs[rows])
        trees = (
            _Tree(t.children_left, t.children_right, t.feature, t.threshold, t.value.ravel() / self.n_estimators)
            for t in (estimator.tree_ for estimator in forest.estimators_)
        )
        return _joined(trees, scaler, 0.0, rmse(held_out, data.ratings[rows])), scattered(held_out, rows, data)

    def _grow(self, inputs: np.ndarray, ratings: Floats) -> RandomForestRegressor:
        share = (
            max(0.2, min(FEWEST_CANDIDATES / inputs.shape[1], 1)) if self.max_features is None else self.max_features
        )
        forest = RandomForestRegressor(
            self.n_estimators,
            max_features=float(share),
            min_samples_split=self.min_samples_split,
            min_samples_leaf=self.min_samples_leaf,
            random_state=self.random_state,
            n_jobs=-1,
        )
        # A split reads one column at a time. Threads would add up the predictions in a varying order.
        return forest.fit(np.asfortranarray(inputs), ratings).set_params(n_jobs=1)


def _out_of_bag(forest: RandomForestRegressor, inputs: np.ndarray, data: Dataset) -> Floats:
    """Unlike scikit-learn's, this counts a row as seen by a tree that saw a copy of it."""
    identities = data.identities()
    sums, votes = np.zeros((2, len(data)))
    for tree, sample in zip(forest.estimators_, forest.estimators_samples_, strict=True):
        unseen = ~np.isin(identities, identities[sample])
        sums += unseen * tree.predict(inputs, check_input=False)
        votes += unseen
    return np.where(votes > 0, sums / np.maximum(votes, 1), data.ratings.mean())


@dataclass(eq=False, repr=False)
class _BoostingRegressor(ScaledRegressor):
    limits: ClassVar = {"n_estimators": _COUNT, "learning_rate": _SHARE, "max_depth": (1, 16), "max_features": _SHARE}
    patience = 50

    n_estimators: int = 1000
    learning_rate: float = 0.03
    max_depth: int = 4
    max_features: float = 0.2
    random_state: int = 0

    @abstractmethod
    def _boost(self, rounds: int, train: _Rows, watch: _Rows | None) -> list[_Tree]:
        """Trees that add up to the centred ratings. With rows to `watch`, only as many as serve them best."""

    def _learn(self, data: Dataset, scaler: Scaler) -> Fit:
        centre = float(data.ratings.mean())
        inputs, ratings = scaler.transform(data.values).astype(np.float32), data.ratings - centre
        train, test = inner_splits(data, self.random_state)[-1]
        trial = self._boost_safely(self.n_estimators, (inputs[train], ratings[train]), (inputs[test], ratings[test]))
        held_out = _joined(trial, scaler, centre, 0.0).predict(data.values[test])[0]
        trees = self._boost_safely(len(trial), (inputs, ratings), None)
        return _joined(trees, scaler, centre, rmse(held_out, data.ratings[test])), scattered(held_out, test, data)

    def _boost_safely(self, rounds: int, train: _Rows, watch: _Rows | None) -> list[_Tree]:
        """On macOS the boosters and PyTorch each load an OpenMP runtime, and two in one process crash or hang."""
        if not OWN_PROCESS:
            return self._boost(rounds, train, watch)
        return Parallel(n_jobs=2, backend="loky")([delayed(self._boost)(rounds, train, watch)])[0]  # 1 would run here


class XGBoostRegressor(_BoostingRegressor):
    """XGBoost. A fifth of the training rows sets the number of trees, up to `n_estimators`, and the intervals."""

    def _boost(self, rounds: int, train: _Rows, watch: _Rows | None) -> list[_Tree]:
        xgboost = require("xgboost", extra="boost", purpose="The model xgboost")
        settings = {
            "eta": self.learning_rate,
            "max_depth": self.max_depth,
            "colsample_bytree": self.max_features,
            "subsample": 0.7,
            "min_child_weight": 5,
            "max_bin": 64,
            "base_score": 0.0,
            "seed": self.random_state,
        }
        stopping = {"evals": [(xgboost.DMatrix(*watch), "")], "early_stopping_rounds": self.patience} if watch else {}
        booster = xgboost.train(settings, xgboost.DMatrix(*train), rounds, verbose_eval=False, **stopping)
        trees = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]
        return [_from_xgboost(tree) for tree in trees[: booster.best_iteration + 1 if watch else None]]


def _from_xgboost(tree: dict[str, Any]) -> _Tree:
    conditions = np.array(tree["split_conditions"], dtype=np.float32)  # a leaf keeps its value here
    below = np.nextafter(conditions, np.float32(-np.inf))  # XGBoost sends an equal value to the right
    return _Tree(tree["left_children"], tree["right_children"], tree["split_indices"], below, conditions)


class LightGBMRegressor(_BoostingRegressor):
    """LightGBM. A fifth of the training rows sets the number of trees, up to `n_estimators`, and the intervals."""

    def _boost(self, rounds: int, train: _Rows, watch: _Rows | None) -> list[_Tree]:
        lightgbm = require("lightgbm", extra="boost", purpose="The model lightgbm")
        settings = {
            "learning_rate": self.learning_rate,
            "max_depth": self.max_depth,
            "num_leaves": 2**self.max_depth,
            "feature_fraction": self.max_features,
            "bagging_fraction": 0.7,
            "bagging_freq": int(len(train[1]) > 1),
            "min_data_in_leaf": 5,
            "max_bin": 63,
            "boost_from_average": False,
            "seed": self.random_state,
            "deterministic": True,
            "force_col_wise": True,
            "verbosity": -1,
            "early_stopping_round": self.patience if watch else 0,
        }
        watched = [lightgbm.Dataset(*watch)] if watch else None
        booster = lightgbm.train(settings, lightgbm.Dataset(*train), rounds, valid_sets=watched)
        return [_from_lightgbm(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]


def _from_lightgbm(root: dict[str, Any]) -> _Tree:
    nodes, rows = [root], []
    for node in nodes:  # grows on the way, breadth first
        if "leaf_value" in node:
            rows.append((-1, -1, -1, 0.0, node["leaf_value"]))
        else:
            rows.append((len(nodes), len(nodes) + 1, node["split_feature"], node["threshold"], 0.0))
            nodes += [node["left_child"], node["right_child"]]
    return _Tree(*zip(*rows, strict=True))

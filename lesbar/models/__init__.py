"""Regressors with scikit-learn's interface. They load on first use, so that scoring imports NumPy alone."""

import importlib
from typing import Any

# `--model` name -> module, class
REGRESSORS = {
    "gp": ("gp", "GPRegressor"),
    "gp-sebis": ("gp", "SebisGPRegressor"),
    "rf": ("trees", "ForestRegressor"),
    "xgboost": ("trees", "XGBoostRegressor"),
    "lightgbm": ("trees", "LightGBMRegressor"),
    "ridge": ("linear", "RidgeRegressor"),
    "lasso": ("linear", "LassoRegressor"),
    "pls": ("linear", "PLSRegressor"),
    "length": ("linear", "LengthRegressor"),
    "mlp": ("neural.mlp", "MLPRegressor"),
    "pairwise": ("neural.pairwise", "PairwiseRegressor"),
    "finetune": ("neural.finetune", "FinetuneRegressor"),
}

_MODULES = {class_name: module for module, class_name in REGRESSORS.values()} | {"AverageRegressor": "base"}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

"""Regressors with scikit-learn's interface. They load on first use, so that scoring imports NumPy alone."""

import importlib
from typing import Any

from lesbar.models.names import REGRESSORS

_MODULES = {class_name: module for module, class_name in REGRESSORS.values()} | {"AverageRegressor": "average"}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

"""From `--model` names and `--param` settings to regressors."""

import inspect
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import lesbar.models
from lesbar.errors import LesbarError
from lesbar.models import REGRESSORS
from lesbar.models.base import AverageRegressor, Regressor


def make_regressors(names: Sequence[str], params: Mapping[str, Any], seed: int = 0) -> dict[str, Regressor]:
    """`params` maps "MODEL.NAME" to a value. The averages share their members with each other and the single models."""
    members = {name: [member.strip() for member in name.split("+")] for name in names}
    made = {member: _make(member, seed) for parts in members.values() for member in parts}
    for key, value in params.items():
        model, _, parameter = key.partition(".")
        if model not in made:
            raise LesbarError(f"The parameter {key!r} must be MODEL.NAME, with a model in use: {', '.join(made)}.")
        _set(made[model], model, parameter, value)
    return {
        name: made[parts[0]] if len(parts) == 1 else AverageRegressor([made[part] for part in parts])
        for name, parts in members.items()
    }


def _make(name: str, seed: int) -> Regressor:
    if name not in REGRESSORS:
        raise LesbarError(f"There is no model {name!r}. Choose from {', '.join(REGRESSORS)}, or average them: gp+rf.")
    regressor = getattr(lesbar.models, REGRESSORS[name][1])()
    return regressor.set_params(random_state=seed) if "random_state" in regressor.get_params() else regressor


def _set(regressor: Regressor, model: str, name: str, value: Any) -> None:
    parameters = inspect.signature(type(regressor)).parameters
    if name not in parameters:
        raise LesbarError(f"{model} has no parameter {name!r}. It has: {', '.join(parameters) or 'none'}.")
    annotation = parameters[name].annotation
    if not _fits(value, annotation):
        raise LesbarError(f"{model}.{name} takes {inspect.formatannotation(annotation)}, not {value!r}.")
    low, high = regressor.limits.get(name, (0, 2**31 - 1))
    if isinstance(value, Real) and not low <= float(value) <= high:
        raise LesbarError(f"{model}.{name} must be from {low:.12g} to {high:.12g}, not {value}.")
    regressor.set_params(**{name: value})


def _fits(value: Any, annotation: Any) -> bool:
    origin = get_origin(annotation)
    if origin in (Union, UnionType):
        return any(_fits(value, option) for option in get_args(annotation))
    if origin is Literal:
        return value in get_args(annotation)
    if origin is not None:
        return isinstance(value, list | tuple)
    if annotation in (int, float):
        return isinstance(value, Integral if annotation is int else Real) and not isinstance(value, bool)
    return isinstance(value, annotation)

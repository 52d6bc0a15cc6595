"""What the columns counted or averaged, from the same selectors and plug-ins that give their values."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from lesbar.annotation.arrays import Indices, Values
from lesbar.annotation.docs import to_docs
from lesbar.annotation.tokens import Tokens
from lesbar.errors import LesbarError, listed, log
from lesbar.features import catalog
from lesbar.features.aggregators import Aggregate, Compute, Formula
from lesbar.features.declare import Feature
from lesbar.features.plugins import Plugin, aggregated
from lesbar.german.spans import Stretch
from lesbar.tables.recipe import PLUGIN, Column

_FORMULAS_NAMED = 3


class Evidence(NamedTuple):
    """One column's occurrences in a token table."""

    column: str
    heads: Indices  # the token at which each is counted: of a dependency, the dependent
    places: list[list[Stretch]]  # the offsets of its own words
    values: Values  # 1 where it is only counted
    results: Values  # per text: what they add up to
    divisors: Values | None = None  # per text, for a rate


@dataclass(frozen=True)
class Explainer:
    """Workers get a copy, so it holds the names of the built-in columns."""

    names: tuple[str, ...]
    plugins: tuple[Plugin, ...]
    plugin_names: frozenset[str]

    @classmethod
    def of(cls, columns: Sequence[Column], plugins: Sequence[Plugin]) -> Self:
        """Says which columns are formulas, and which cannot be explained."""
        features = [catalog.builtin()[column.name] for column in columns if not column.provider]
        own = frozenset(column.name for column in columns if column.provider == PLUGIN)
        names = tuple(feature.name for feature in features if any(_aggregates(feature, "")))
        formulas = [feature for feature in features if feature.reads]
        for feature in formulas[:_FORMULAS_NAMED]:
            log.warning("%s is a formula. It reads %s, whose rows are given.", feature.name, listed(feature.reads))
        if more := len(formulas[_FORMULAS_NAMED:]):
            log.warning("%d more are formulas. `lesbar features --json` says what each reads.", more)
        if opaque := [column.name for column in columns if column.name not in {*names, *own}]:
            message = f"No list of words explains {listed(opaque, 5)}. `lesbar features` gives the definitions."
            if not names and not own:
                raise LesbarError(message)
            log.warning(message)
        return cls(names, tuple(plugins), own)

    def evidence(self, t: Tokens) -> Iterator[Evidence]:
        parts = (part for name in self.names for part in _aggregates(catalog.builtin()[name], name))
        for name, aggregate in dict.fromkeys(parts):
            spans = aggregate.selector(t)
            values = np.ones(len(spans)) if spans.value is None else spans.value
            divisors = aggregate.per(t).totals if aggregate.per else None
            yield Evidence(name, spans.head, spans.places(), values, aggregate(t), divisors)
        docs = to_docs(t) if self.plugins else []
        for plugin in self.plugins:
            yield from (found for found in _of_plugin(plugin, docs, t) if found.column in self.plugin_names)


def _aggregates(compute: Compute, name: str) -> Iterator[tuple[str, Aggregate]]:
    """Those that a column rests on, each with the name of its own column, or else of the formula that reads it."""
    if isinstance(compute, Feature):
        yield from _aggregates(compute.compute, compute.name)
    elif isinstance(compute, Formula):
        for part in compute.inputs:
            yield from _aggregates(part, name)
    elif isinstance(compute, Aggregate):
        yield name, compute


def _of_plugin(plugin: Plugin, docs: Sequence[Any], t: Tokens) -> Iterator[Evidence]:
    """A plug-in that returns a bare number has no occurrences."""
    results = [plugin.results(doc) for doc in docs]
    starts = t.texts.starts()
    for number, (name, how) in enumerate(zip(plugin.names, plugin.aggregates, strict=True)):
        column = [result[number] for result in results]
        found = [(text, span) for text, spans in enumerate(column) if isinstance(spans, list) for span in spans]
        yield Evidence(
            name,
            np.array([starts[text] + span.tokens[0] for text, span in found], int),
            [_places(t, starts[text] + np.array(span.tokens)) for text, span in found],
            np.array([1 if how == "count" else span.value for _, span in found], float),
            np.array([aggregated(result, how) for result in column]),
        )


def _places(t: Tokens, tokens: Indices) -> list[Stretch]:
    runs = np.split(tokens, np.flatnonzero(np.diff(tokens) > 1) + 1)
    return [(int(t.start[run[0]]), int(t.end[run[-1]])) for run in runs]

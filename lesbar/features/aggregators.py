"""From spans to one number per text. Without spans, counts and sums are 0 and the rest is undefined (NaN)."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens
from lesbar.german.spans import Rule, Selector

Compute = Callable[[Tokens], Values]


@dataclass(frozen=True)
class Aggregate:
    kind: str  # count, sum, rate, mean, sd, max or min
    selector: Selector
    per: Selector | None = None  # what a rate divides by

    def __call__(self, t: Tokens) -> Values:
        spans = self.selector(t)
        if self.per:
            return spans.totals / self.per(t).divisors
        if self.kind in ("count", "sum"):
            return spans.totals
        return getattr(spans.texts, self.kind)(spans.value)


def count(selector: Selector) -> Aggregate:
    return Aggregate("count", selector)


def total(selector: Selector) -> Aggregate:
    return Aggregate("sum", selector)


def rate(selector: Selector, per: Selector) -> Aggregate:
    """The number of spans, or the sum of their values if they have any, divided by the same of `per`."""
    return Aggregate("rate", selector, per)


def share(rule: Rule, of: Selector) -> Aggregate:
    return rate(of.where(rule), of)


def mean(selector: Selector) -> Aggregate:
    return Aggregate("mean", selector)


def sd(selector: Selector) -> Aggregate:
    """The population standard deviation, which is 0 for one span."""
    return Aggregate("sd", selector)


def maximum(selector: Selector) -> Aggregate:
    return Aggregate("max", selector)


def minimum(selector: Selector) -> Aggregate:
    return Aggregate("min", selector)


def counts_and_rates(
    name: str, description: str, selector: Selector, wanted: str, units: Mapping[str, tuple[str, Selector]]
) -> Iterator[tuple[str, str, Aggregate]]:
    """The name, definition and aggregate for each word of `wanted`: NAME for "count", NAME_per_UNIT for a unit."""
    for unit in wanted.split():
        if unit == "count":
            yield name, f"Number of {description}.", count(selector)
        else:
            each, per = units[unit]
            yield f"{name}_per_{unit}", f"{description[0].upper()}{description[1:]}, per {each}.", rate(selector, per)


class Formula:
    """A function of other columns, and of aggregates that have no column of their own."""

    kind = "formula"

    def __init__(self, function: Callable[..., Values], *inputs: Compute) -> None:
        self.function, self.inputs = function, inputs

    def __call__(self, t: Tokens) -> Values:
        for compute in self.inputs:  # many formulas read the same few
            if compute not in t.memo:
                t.memo[compute] = compute(t)
        return self.function(*(t.memo[compute] for compute in self.inputs))

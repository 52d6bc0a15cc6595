"""From spans to one number per text. Without spans, counts and sums are 0 and the rest is undefined (NaN)."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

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


count, total = partial(Aggregate, "count"), partial(Aggregate, "sum")
maximum, minimum = partial(Aggregate, "max"), partial(Aggregate, "min")
mean, sd = partial(Aggregate, "mean"), partial(Aggregate, "sd")  # the population's deviation, which is 0 for one span


def rate(selector: Selector, per: Selector) -> Aggregate:
    """The number of spans, or the sum of their values if they have any, divided by the same of `per`."""
    return Aggregate("rate", selector, per)


def share(rule: Rule, of: Selector) -> Aggregate:
    return rate(of.where(rule), of)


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

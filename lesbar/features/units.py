"""Things that can be counted, so that a family can declare "so many of these per one of those" in a line."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np

from lesbar.annotation.arrays import Mask, Values
from lesbar.annotation.tokens import Tokens, derived
from lesbar.features.declare import Compute, Family
from lesbar.german import clauses
from lesbar.german.units import sentence_count, word_count
from lesbar.german.word_classes import is_finite_verb


@dataclass(frozen=True)
class Unit:
    name: str  # in column names
    description: str  # in definitions
    count: Compute

    @classmethod
    def of(cls, name: str, description: str, find: Callable[[Tokens], Mask]) -> "Unit":
        """`find` selects one token for each occurrence."""
        return cls(name, description, derived(lambda t: t.texts.count(find(t))))


WORD = Unit("words", "words", word_count)
SENTENCE = Unit("sentence", "sentence", sentence_count)
T_UNIT = Unit.of("t_unit", "T-unit", clauses.t_units)
CLAUSE = Unit.of("clause", "clause", clauses.clauses)
FINITE_VERB = Unit.of("finite_verb", "finite verb", is_finite_verb)


def add_count(family: Family, unit: Unit, *, sets: Collection[str] | None = None) -> None:
    family.add(unit.name, f"Number of {unit.description}.", unit.count, log=True, sets=sets)


def add_ratios(family: Family, unit: Unit, *bases: Unit, sets: Collection[str] | None = None) -> None:
    """Declare `unit_per_base` for each base."""
    for base in bases:
        definition = f"{unit.description[0].upper()}{unit.description[1:]}, per {base.description}."
        family.add(f"{unit.name}_per_{base.name}", definition, _quotient(unit, base), log=True, sets=sets)


def _quotient(unit: Unit, base: Unit) -> Callable[[Tokens], Values]:
    return lambda t: unit.count(t) / _divisor(t, base.count)


@derived
def _divisor(t: Tokens, count: Compute) -> Values:
    return np.where(count(t) > 0, count(t), np.nan)

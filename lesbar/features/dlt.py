"""Integration cost after Gibson's Dependency Locality Theory, at the full verb and in CTAP's eight configurations."""

from functools import partial

from lesbar.annotation.arrays import Mask
from lesbar.features.aggregators import maximum, mean, rate
from lesbar.features.declare import Family
from lesbar.german.spans import Spans
from lesbar.german.trees import full_verb_costs, integration_cost, successive_finite_verbs
from lesbar.german.word_classes import finite_verbs

family = Family("dlt", "Integration cost at verbs.", needs=["syntax"])
CONFIGURATIONS = ("o", "v", "c", "m", "cv", "cm", "mv", "cmv")
CHANGES = {
    "o": "nouns and finite verbs are referents",
    "c": "later conjuncts are no referents",
    "m": "only arguments add distance",
    "v": "all verbs are referents, and the finite verb weighs 2",
}
HIGH_COST = 2


def _both_costly(pairs: Spans, changes: str) -> Mask:
    costly = integration_cost(pairs.t, changes=changes) > HIGH_COST
    return costly[pairs.first] & costly[pairs.last]


for changes in CONFIGURATIONS:
    costs = finite_verbs.valued(partial(integration_cost, changes=changes))
    costly_pairs = successive_finite_verbs.such_that(partial(_both_costly, changes=changes))
    setting = f"per finite verb ({'; '.join(CHANGES[letter] for letter in changes)})."
    family.add(f"total_{changes}", f"Summed integration cost, {setting}", mean(costs), log=True)
    family.add(
        f"max_{changes}",
        f"Sum of each sentence's highest integration cost, {setting}",
        rate(costs.highest_in_sentence(), finite_verbs),
        log=True,
    )
    family.add(
        f"adjacent_high_{changes}",
        f"Pairs of successive finite verbs in a sentence that both cost more than {HIGH_COST}, {setting}",
        rate(costly_pairs, finite_verbs),
    )

for name, extent, aggregate in (("mean", "Mean", mean), ("max", "Highest", maximum)):
    family.add(
        f"full_verb_{name}",
        f"{extent} integration cost of a predicate, paid at its full verb or separated particle, so after the bracket.",
        aggregate(full_verb_costs),
        log=True,
    )

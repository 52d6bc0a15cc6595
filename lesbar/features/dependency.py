"""Shares of the TIGER dependency labels, and the lengths of dependencies."""

from lesbar.annotation.arcs import precedes_head
from lesbar.features.aggregators import maximum, mean, rate, sd, share
from lesbar.features.declare import Family
from lesbar.german.trees import arc_lengths, dependents
from lesbar.german.units import sentences, tokens, tokens_with
from lesbar.tables.tagsets import MEANINGS

family = Family("dependency", "Dependency labels and lengths.", "Vladika et al. 2022", needs=["syntax"])

family.add(
    "length_per_sentence",
    "Summed distance in words from each word to its head, per sentence. Neighbours are 1 apart.",
    rate(arc_lengths, sentences),
    log=True,
)
family.add("length_mean", "Mean distance in words from a word to its head.", mean(arc_lengths), log=True)
family.add(
    "length_sd", "Standard deviation of the distance in words from a word to its head.", sd(arc_lengths), log=True
)
family.add("length_max", "Greatest distance in words from a word to its head.", maximum(arc_lengths), log=True)
family.add(
    "adjacent_share",
    "Share of dependent words that stand next to their head.",
    rate(dependents.such_that(lambda arcs: arcs.words_between() == 0), dependents),
)
family.add(
    "long_share",
    "Share of dependent words that stand 6 or more words from their head.",
    rate(dependents.such_that(lambda arcs: arcs.words_between() >= 5), dependents),
)
family.add(
    "head_final_share", "Share of dependent words that come before their head.", share(precedes_head, of=dependents)
)
for label, meaning in MEANINGS["tiger"].items():
    definition = f"Share of tokens with the dependency label {label} ({meaning})."
    family.add(label.lower(), definition, rate(tokens_with("dep", label), tokens))

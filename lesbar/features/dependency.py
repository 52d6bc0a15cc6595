"""Shares of the TIGER dependency labels, and the lengths of dependencies."""

from lesbar.annotation.arcs import precedes_head
from lesbar.features.aggregators import maximum, mean, rate, sd, share
from lesbar.features.declare import Family
from lesbar.german.trees import arc_lengths, dependents
from lesbar.german.units import sentences, tokens, tokens_with

family = Family("dependency", "Dependency labels and lengths.", "Vladika et al. 2022", needs=["syntax"])
LABELS = {
    "ROOT": "root",
    "ac": "second part of an adposition",
    "adc": "part of a multi-word adjective",
    "ag": "genitive attribute",
    "ams": "measure of an adjective",
    "app": "apposition",
    "avc": "part of a multi-word adverb",
    "cc": "what something is compared with",
    "cd": "coordinating conjunction",
    "cj": "later conjunct",
    "cm": "comparative conjunction",
    "cp": "complementiser",
    "cvc": "prepositional phrase of a light verb",
    "da": "dative",
    "dep": "unclassified",
    "dm": "discourse marker",
    "ep": "expletive es",
    "ju": "conjunction that opens a sentence",
    "mnr": "modifier after a noun",
    "mo": "modifier",
    "ng": "negation",
    "nk": "part of a noun kernel",
    "nmc": "part of a multi-word number",
    "oa": "accusative object",
    "oc": "clausal or verbal object",
    "og": "genitive object",
    "op": "prepositional object",
    "par": "parenthesis",
    "pd": "predicative",
    "pg": "von in place of a genitive",
    "ph": "placeholder",
    "pm": "zu of an infinitive",
    "pnc": "part of a name",
    "punct": "punctuation",
    "rc": "relative clause",
    "re": "clause that a placeholder stands for",
    "rs": "reported speech",
    "sb": "subject",
    "sbp": "agent of a passive",
    "svp": "separated verb particle",
    "uc": "part of a foreign or unanalysed unit",
    "vo": "vocative",
}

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
for label, meaning in LABELS.items():
    definition = f"Share of tokens with the dependency label {label} ({meaning})."
    family.add(label.lower(), definition, rate(tokens_with("dep", label), tokens))

"""Named entities."""

from lesbar.features.aggregators import count, mean, rate, total
from lesbar.features.declare import Family
from lesbar.german.names import entities
from lesbar.german.spans import Spans
from lesbar.german.units import tokens_with, words

family = Family("entity", "Named entities.", "Vladika et al. 2022", needs=["entities", "syntax"], version=2)
TYPES = {"PER": "persons", "LOC": "places", "ORG": "organisations", "MISC": "others"}

_lengths = entities.measured(Spans.words)

family.add(
    "count",
    "Number of named entities, without the everyday phrases that the recogniser takes for names.",
    count(entities),
)
family.add("words", "Total length of all named entities, in words.", total(_lengths))
family.add("word_share", "Share of words that are part of a named entity.", rate(_lengths, words))
family.add("length_mean", "Mean length of a named entity, in words.", mean(_lengths), log=True)
for kind, name in TYPES.items():
    of_kind = entities.where(tokens_with("entity", f"B-{kind}").at)
    family.add(f"{name}_per_word", f"Named entities of the type {kind} ({name}), per word.", rate(of_kind, words))

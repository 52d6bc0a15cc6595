"""Symbols, abbreviations and spellings that stop a reader."""

from lesbar.features.aggregators import count, rate
from lesbar.features.declare import Family
from lesbar.german import word_shape as shape
from lesbar.german.units import words

family = Family("symbol", "Symbols, abbreviations and gender-inclusive forms.", source="lesbar")

for name, description, found in (
    ("rare", "tokens with a symbol that is no ordinary punctuation, such as §, %, €, & or =", shape.rare_symbols),
    ("abbreviations", 'abbreviations with a point ("Abs."; "z. B." is two)', shape.abbreviations),
    ("acronyms", 'words with an acronym ("EU", "GmbH", "US-Präsident")', shape.acronyms),
):
    family.add(name, f"Number of {description}.", count(found), version=2)
    family.add(f"{name}_per_word", f"Per word: {description}.", rate(found, words), version=2)

family.add("section_signs", "Number of section signs (§).", count(shape.section_signs))
family.add(
    "gender_inclusive",
    "Number of gender-inclusive forms: Lehrer:innen, Lehrer*in, Lehrer/-in, Lehrer(in), LehrerIn, jede:r.",
    count(shape.gender_inclusive_forms),
)
family.add("divided_words", "Share of words that a hyphen or a mediopunkt divides.", rate(shape.divided_words, words))
family.add("colons", "Colons and semicolons per word, those within a word aside.", rate(shape.colons, words))
family.add("dashes", "Dashes per word, those within a word aside.", rate(shape.dashes, words))
family.add(
    "questions_and_exclamations",
    "Question and exclamation marks per word.",
    rate(shape.questions_and_exclamations, words),
)

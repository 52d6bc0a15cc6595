"""Length and vocabulary, which say the most about difficulty."""

CORE = (
    "token.words",
    "character.letters",
    "character.per_word_mean",
    "sentence.longest_word",
    "morphology.nominalisations",
    "frequency.zipf_all",
    "frequency.lemma_zipf_lexical",
    "frequency.lemma_zipf_noun",
    "frequency.by_parts_lexical",
    "frequency.rare_words",
    "frequency.rarity_load",
    "frequency.surprisal",
    "frequency.hardest_word",
)

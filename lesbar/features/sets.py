"""The sets that are lists of columns."""

# These say the most about difficulty.
LENGTH_AND_RARITY = (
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

# The set `best`. docs/neural.md has what other layers and more features gain.
BEST = (
    *LENGTH_AND_RARITY,
    "embedding:FacebookAI/xlm-roberta-base:pool=mean:layers=4-8+12",
    "embedding:sentence-transformers/distiluse-base-multilingual-cased-v1:pool=mean:layers=2-4",
)

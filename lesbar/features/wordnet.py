"""What a wordnet says about the nouns, full verbs, adjectives and adverbs, each looked up by lemma and word class."""

from lesbar.features.aggregators import count, mean, rate, total
from lesbar.features.declare import Family
from lesbar.german import senses

family = Family(
    "wordnet",
    "Senses and hypernymy in OdeNet, or the wordnet given. Known words are the nouns, full verbs, adjectives and "
    "adverbs whose lemma it lists in that word class.",
    needs=["syntax", "wordnet"],
    default=False,
)
MEANINGS = {
    "senses": "the number of its senses",
    "depth": "the longest chain of hypernyms above any of its senses",
    "hyponyms": "the number of direct hyponyms of all its senses",
    "hypernyms": "the number of direct hypernyms of all its senses",
    "synonyms": "the mean number of lemmas in its synsets",
    "definition_length": "the number of words in the definitions of all its senses",
}

family.add("known", "Number of words that have a synset.", count(senses.known_words))
family.add(
    "known_share",
    "Share of nouns, full verbs, adjectives and adverbs that have a synset.",
    rate(senses.known_words, senses.looked_up_words),
)
for measure in ("senses", "depth", "hyponyms", "definition_length"):
    definition = f"Sum, for each known word, of {MEANINGS[measure]}."
    family.add(measure, definition, total(senses.known_words_with(measure)))
for measure, meaning in MEANINGS.items():
    family.add(
        f"{measure}_mean",
        f"Mean, for a known word, of {meaning}.",
        mean(senses.known_words_with(measure)),
        log=measure != "depth",
        source="Weiss 2016",
    )
family.add(
    "path_length",
    "Mean number of steps from a known word's first sense to that of the next in its sentence, by way of their nearest "
    "common hypernym, or else of one root above all.",
    mean(senses.paths),
)

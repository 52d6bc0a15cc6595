"""Shares of the tags of the Stuttgart-Tübingen tag set (STTS), as the TIGER treebank uses it."""

from lesbar.features.aggregators import rate
from lesbar.features.declare import Family
from lesbar.german.units import tokens, tokens_with

family = Family("tag", "Shares of STTS tags.", "Vladika et al. 2022", needs=["syntax"])
TAGS = {
    "ADJA": "attributive adjective",
    "ADJD": "predicative or adverbial adjective",
    "ADV": "adverb",
    "APPO": "postposition",
    "APPR": "preposition",
    "APPRART": "preposition fused with an article",
    "APZR": "right part of a circumposition",
    "ART": "article",
    "CARD": "cardinal number",
    "FM": "foreign word",
    "ITJ": "interjection",
    "KOKOM": "comparative conjunction",
    "KON": "coordinating conjunction",
    "KOUI": "conjunction before a zu-infinitive",
    "KOUS": "conjunction before a finite clause",
    "NE": "proper noun",
    "NN": "common noun",
    "PDAT": "attributive demonstrative pronoun",
    "PDS": "substituting demonstrative pronoun",
    "PIAT": "attributive indefinite pronoun",
    "PIS": "substituting indefinite pronoun",
    "PPER": "personal pronoun",
    "PPOSAT": "possessive pronoun",
    "PRELAT": "attributive relative pronoun",
    "PRELS": "substituting relative pronoun",
    "PRF": "reflexive pronoun",
    "PROAV": "pronominal adverb",
    "PTKA": "particle before an adjective or adverb",
    "PTKANT": "answer particle",
    "PTKNEG": "negating particle",
    "PTKVZ": "separated verb particle",
    "PTKZU": "zu before an infinitive",
    "PWAT": "attributive interrogative pronoun",
    "PWAV": "interrogative or relative adverb",
    "PWS": "substituting interrogative pronoun",
    "TRUNC": "truncated first part of a compound",
    "VAFIN": "finite auxiliary",
    "VAINF": "infinitive of an auxiliary",
    "VAPP": "past participle of an auxiliary",
    "VMFIN": "finite modal verb",
    "VMINF": "infinitive of a modal verb",
    "VMPP": "past participle of a modal verb",
    "VVFIN": "finite full verb",
    "VVIMP": "imperative",
    "VVINF": "infinitive of a full verb",
    "VVIZU": "infinitive with zu inside it",
    "VVPP": "past participle of a full verb",
    "XY": "non-word",
    "$,": "comma",
    "$.": "full stop, colon, semicolon, question or exclamation mark",
    "$(": "bracket, dash, quotation mark or other punctuation",
}
# Tags that the model does not give once in a million tokens share the column of their nearest relative.
RARE = {"NE": ["NNE"], "PPOSAT": ["PPOSS"], "VVIMP": ["VAIMP"]}
NAMES = {"$,": "comma", "$.": "stop", "$(": "other_punctuation"}

for tag, meaning in TAGS.items():
    tags = [tag, *RARE.get(tag, [])]
    family.add(
        NAMES.get(tag, tag.lower()),
        f"Share of tokens with the STTS tag {' or '.join(tags)} ({meaning}).",
        rate(tokens_with("tag", *tags), tokens),
    )

"""Shares of the tags of the Stuttgart-Tübingen tag set (STTS), as the TIGER treebank uses it."""

from lesbar.features.aggregators import rate
from lesbar.features.declare import Family
from lesbar.german.units import tokens, tokens_with
from lesbar.tables.tagsets import MEANINGS

family = Family("tag", "Shares of STTS tags.", "Vladika et al. 2022", needs=["syntax"])
# Tags that the model does not give once in a million tokens share the column of their nearest relative.
RARE = {"NE": ["NNE"], "PPOSAT": ["PPOSS"], "VVIMP": ["VAIMP"]}
NAMES = {"$,": "comma", "$.": "stop", "$(": "other_punctuation"}

for tag, meaning in MEANINGS["stts"].items():
    tags = [tag, *RARE.get(tag, [])]
    family.add(
        NAMES.get(tag, tag.lower()),
        f"Share of tokens with the STTS tag {' or '.join(tags)} ({meaning}).",
        rate(tokens_with("tag", *tags), tokens),
    )

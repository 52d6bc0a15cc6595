"""Two features of your own: featurize corpus.csv --plugin my_features.py"""

import lesbar

OFFICIALESE = {"vorbehaltlich", "unbeschadet", "hinsichtlich", "unverzüglich", "sofern"}


@lesbar.feature("my.officialese", log=True)
def officialese(doc):
    """Number of words that only offices use."""
    return sum(token.lower_ in OFFICIALESE for token in doc)


@lesbar.feature("my.noun_length")
def noun_length(doc):
    """Mean number of characters of the nouns."""
    lengths = [len(token) for token in doc if token.pos_ == "NOUN"]
    return sum(lengths) / len(lengths) if lengths else None

"""Our corrections to spaCy's tags and lemmas. Each depends on the sentence alone."""

import numpy as np

from lesbar.annotation.tokens import Tokens


def correct(t: Tokens) -> Tokens:
    unknown = np.flatnonzero(t.lemma.isin("--"))
    return t.replace(lemma=t.lemma.replaced(unknown, t.form[unknown].tolist()))

"""Words that negate, and negations that work on one another."""

import numpy as np

from lesbar.annotation.arcs import after, before, labelled, position, precedes_head
from lesbar.annotation.arrays import Mask
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.clauses import clause_of, clauses_with, embedding_depth
from lesbar.german.spans import Extent, gathered, select, selector
from lesbar.german.units import lower
from lesbar.german.word_classes import tagged
from lesbar.lexicon.word_lists import read_list

NEGATIONS = read_list("function_words")["negations"]
_NEGATIVE_WORD = (
    r"^(?:un(?!ter|ten|se?r|i(?!nt|nf|de)|mittelbar|bedingt|verzüglich|gefähre?[mnrs]?$|längst|geachtet|gar)\w{3}"
    r"|ohne$|ausgeschlossen$|auszuschließen$|illegal|irrelevant|selten$)"
)

negations = select(lambda t: lower(t).isin(*NEGATIONS))
"""Finds: Das macht [nix]. | Wir fahren [nirgendwohin]. | Das stimmt [mitnichten]."""


@derived
def _negating_together(t: Tokens) -> Extent:
    negates = negations.at(t) & ~before(t, lower(t).isin("nur", "zuletzt"))
    negated = after(t, negates | after(t, negates) & lower(t).isin("ganz", "gerade", "völlig", "so"))
    negated |= labelled(t, "pd") & precedes_head(t) & clauses_with(t, negates & lower(t).isin("nicht"))[t.head]
    words = np.flatnonzero(negates | negated & lower(t).search(_NEGATIVE_WORD) & ~tagged(t, "NN", "NE"))
    statement = np.cumsum(tagged(t, "KON", "$.") | tagged(t, "$,") & before(t, negates))[words]
    apart = labelled(t, "cj", "rc") | clauses_with(t, lower(t).isin("weil", "da", "obwohl", "während", "als"))
    governing = np.where(apart | (embedding_depth(t) == 0), position(t), clause_of(t)[t.head])
    one, other = clause_of(t)[words[:-1]], clause_of(t)[words[1:]]
    joined = ((one == other) | (governing[one] == other) | (governing[other] == one)) & (np.diff(statement) == 0)
    return gathered(t, np.maximum.accumulate(words * np.r_[True, ~joined][: len(words)]), words)


@selector(extent=_negating_together)
def multiple_negations(t: Tokens) -> Mask:
    """Within a clause, or in a clause and its condition or object clause. The first word stands for all.
    Finds: Das ist [nicht uninteressant]. | Der Weg ist [nicht] ganz [ungefährlich]. | Sie zahlen [nichts], wenn Sie
    [keinen] Hund haben. | [Unschuldig] ist er [nicht]. | Es ist [nicht ausgeschlossen], dass Sie [nicht ohne] Hilfe
    auskommen. | Wer [nicht] fragt, erfährt [nichts].
    Ignores: Wir haben keine Zeit und kein Geld. | Wir kommen nicht, weil niemand da ist. | Niemand will nicht nur das.
    | Dort wächst kein Unkraut. | Wir haben kein Geld, keine Zeit. | Ich kenne niemanden, der nicht lacht. | Sie
    verstehen das Radio nicht, sie können keine Zeitung lesen."""
    return _negating_together(t).last > position(t)

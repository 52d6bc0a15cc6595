from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lesbar.annotation import arcs
from lesbar.annotation.tokens import is_word
from tests.trees import random_sentences, trees


def way_up(t, token):
    return [token] if t.head[token] == token else [token, *way_up(t, int(t.head[token]))]


@given(st.lists(random_sentences(), min_size=1, max_size=3))
def test_walks_agree_with_following_heads_one_by_one(sentences):
    t = trees(*sentences)
    ways = [way_up(t, token) for token in range(len(t))]
    chosen = t.dep.isin("sb", "oc", "nk", "cj")
    below = [[word for word, way in enumerate(ways) if token in way and is_word(t)[word]] for token in range(len(t))]

    assert arcs.depth(t).tolist() == [len(way) - 1 for way in ways]
    assert arcs.count_upwards(t, chosen).tolist() == [chosen[way].sum() for way in ways]
    assert arcs.nearest(t, chosen).tolist() == [next((up for up in way if chosen[up]), way[-1]) for way in ways]
    assert arcs.subtree_words(t).tolist() == list(map(len, below))
    assert list(zip(*arcs.subtree_edges(t), strict=True)) == [
        (min(token, *words, token), max(token, *words, token)) for token, words in enumerate(below)
    ]

    pairs = [(a, b) for a, b in combinations(range(len(t)), 2) if a not in ways[b] and b not in ways[a]]
    one, other = np.array(pairs, np.intp).reshape(-1, 2).T
    assert arcs.path_length(t, one, other).tolist() == [len(set(ways[a]) ^ set(ways[b])) for a, b in pairs]


def test_neighbours_stay_within_their_sentence():
    t = trees("a/NN/ROOT/0 b/NN/nk/1\nc/NN/ROOT/0 d/NN/nk/1")
    everything = np.ones(4, bool)
    assert arcs.after(t, everything).tolist() == [False, True, False, True]
    assert arcs.before(t, everything).tolist() == [True, False, True, False]

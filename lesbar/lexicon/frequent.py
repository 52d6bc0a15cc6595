"""What is known of the frequent forms is computed once, when their index is built."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, wraps
from itertools import compress
from typing import Concatenate, ParamSpec

import numpy as np
from numpy.typing import NDArray

from lesbar.lexicon import dictionary, frequency
from lesbar.lexicon.index import stored
from lesbar.resources.hashing import hash_strings, positions
from lesbar.resources.home import Arrays, code_digest
from lesbar.resources.vectors import WordVectors

P = ParamSpec("P")

_WORDS = 220_000  # of the frequency list
_OPENERS = 3000  # so many of them are also kept with a capital, as they open sentences
_NO_WORDS = [*".,;:!?()[]„“\"'»«-–/%§", *map(str, range(2100))]


def tabulated(
    function: Callable[Concatenate[Sequence[str], P], np.ndarray],
) -> Callable[Concatenate[Sequence[str], P], np.ndarray]:
    """For a function with one row per form: store its rows for the frequent forms, and call it for the others alone.

    A row must depend on nothing but its form, and the word vectors if these are a further argument.
    """

    @lru_cache(maxsize=2)
    def table(*vectors: WordVectors) -> np.ndarray:
        keys = (code_digest(function), *(each.stamp for each in vectors))
        return stored(function.__name__, lambda: {"rows": function(forms(), *vectors)}, *keys)["rows"]  # type: ignore[arg-type, call-arg]

    @wraps(function)
    def looked_up(given: Sequence[str], /, *args: P.args, **kwargs: P.kwargs) -> np.ndarray:
        places = ranks(given)
        found, is_rare = table(*args).take(places, axis=0), places < 0
        if is_rare.any():
            found[is_rare] = function(list(compress(given, is_rare.tolist())), *args, **kwargs)
        return found

    return looked_up


def ranks(given: Sequence[str]) -> NDArray[np.intp]:
    """The place of each in `forms`, or -1."""
    return _arrays()["ranks"][positions(_arrays()["keys"], hash_strings(given))]


def forms() -> list[str]:
    """The frequent forms as texts write them, the most frequent first."""
    return _arrays()["forms"].tobytes().decode().split()


@cache
def _arrays() -> Arrays:
    return stored("frequent", _build)


def _build() -> Arrays:
    """The frequency list has neither capitals nor ß. The dictionary tells which spellings exist."""
    words = [word for word in frequency.read_list()[0][:_WORDS] if word.isalpha()]
    spelt = [spelling for word in words for spelling in dict.fromkeys([word, "ß".join(word.rsplit("ss", 1))])]
    capitalised = [word.capitalize() for word in spelt]
    is_small = dictionary.can_be(spelt)
    is_name = ~is_small & np.array(["ß" not in word for word in spelt])
    has_capital = dictionary.can_be(capitalised) | is_name | (np.arange(len(spelt)) < _OPENERS)
    both = [form for pair in zip(spelt, capitalised, strict=True) for form in pair]
    kept = list(dict.fromkeys([*_NO_WORDS, *compress(both, np.column_stack([is_small, has_capital]).ravel())]))
    keys = hash_strings(kept)
    order = np.argsort(keys)
    text = np.frombuffer(" ".join(kept).encode(), np.uint8)
    return {"keys": keys[order], "ranks": np.append(order, -1), "forms": text}

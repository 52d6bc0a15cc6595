"""Encoders and language models run here and not in the workers: they use all cores, and one copy of the weights."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from lesbar.annotation.arrays import Values
from lesbar.annotation.normalise import plain_text
from lesbar.annotation.tokens import Tokens, is_word
from lesbar.encoders import Encoder, Surprisal
from lesbar.encoders.surprisal import SUMMARIES, passages
from lesbar.engine.cache import Cache
from lesbar.engine.plan import CODE
from lesbar.resources.home import digest


def embeddings(encoder: Encoder, texts: Sequence[str], cache: Cache, jobs: int) -> Values:
    """A row per text."""
    values = _cached(list(map(plain_text, texts)), lambda new: encoder.encode(new, jobs), encoder.fingerprint, cache)
    return values.reshape(-1, len(encoder.columns))


def token_surprisal(model: Surprisal, texts: Sequence[str], cache: Cache) -> Values:
    """One value for each token of these `passages`."""
    return _cached(texts, model.bits, model.fingerprint, cache).astype(float)


def text_surprisal(model: Surprisal, t: Tokens, cache: Cache) -> Values:
    """A row per text, about its words without the punctuation."""
    bits = token_surprisal(model, passages(t), cache)
    return np.column_stack([getattr(t.texts, summary)(bits, is_word(t)) for summary in SUMMARIES])


def _cached(
    texts: Sequence[str], compute: Callable[[list[str]], Iterable[np.ndarray]], fingerprint: str, cache: Cache
) -> Values:
    """The float32 values of all texts, one after the other."""
    key = digest(CODE, fingerprint)
    found = cache.get(key, texts)
    if new := [text for text in dict.fromkeys(texts) if text not in found]:
        fresh = dict(zip(new, map(np.ndarray.tobytes, compute(new)), strict=True))
        cache.put(key, fresh)
        found |= fresh
    return np.frombuffer(b"".join(map(found.__getitem__, texts)), np.float32)

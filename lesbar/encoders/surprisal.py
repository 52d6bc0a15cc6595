"""A frozen language model as a provider of surprisal: for each token, and as columns of a text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from lesbar.annotation.tokens import WORD, Tokens
from lesbar.encoders.checkpoint import Checkpoint, Floats, model_and_options, neural, slug
from lesbar.encoders.pieces import tokenizer_version
from lesbar.errors import LesbarError
from lesbar.resources.home import digest
from lesbar.tables.recipe import Column

if TYPE_CHECKING:
    from lesbar.encoders.language_model import LanguageModel

SUMMARIES = {"mean": "Mean", "max": "Highest", "sd": "Standard deviation of the"}
SMALLEST_WINDOW = 8
_USAGE = "Write surprisal:MODEL[:window=128], where MODEL is a hub name or a folder."
# A passage is a text's tokens in one string, each followed by one of these.
_SPACED, _JOINED = "\n", "\t"


def passages(t: Tokens) -> list[str]:
    """For each text, all that its surprisal depends on: the tokens as written, and where spaces stand."""
    words = t.written.transform(lambda word: " ".join(word.split())).tolist()
    ended = list(map(str.__add__, words, np.where(t.space, _SPACED, _JOINED).tolist()))
    return ["".join(ended[first:last]) for first, last in t.texts.bounds()]


@dataclass(frozen=True)
class Surprisal:
    model: str  # a hub name, or an absolute path
    window: int | None = None  # the most pieces that the model sees at once

    @classmethod
    def parse(cls, selector: str) -> Self:
        model, options = model_and_options(selector, {"window"}, _USAGE)
        window = options.get("window")
        if window is not None and not (window.isdecimal() and int(window) >= SMALLEST_WINDOW):
            raise LesbarError(f"In '{selector}', the window must be a number of pieces, {SMALLEST_WINDOW} or more.")
        return cls(model, None if window is None else int(window))

    @property
    def selector(self) -> str:
        return f"surprisal:{self.model}" + (f":window={self.window}" if self.window else "")

    @property
    def slug(self) -> str:
        return slug(self.model, self.selector)

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return tuple(
            Column(
                f"surprisal.{self.slug}_{summary}",
                "surprisal",
                f"{words} surprisal of a word in {self.model}, in bits.",
                self._checkpoint.version,
                provider=self.selector,
            )
            for summary, words in SUMMARIES.items()
        )

    @property
    def fingerprint(self) -> str:
        """Changes when the model's files, the options or the tokenizer's libraries do."""
        return digest(self.selector, self._checkpoint.stamp, tokenizer_version(self.model))

    def bits(self, passages: Sequence[str]) -> list[Floats]:
        """For each passage, the sum over each token's pieces. NaN for a token with an unknown piece, or with none."""
        texts = [passage[:-1].replace(_JOINED, "").replace(_SPACED, " ") for passage in passages]
        found = []
        for passage, (offsets, bits) in zip(passages, self._language_model.surprisal(texts), strict=True):
            words = re.findall(f"([^{_SPACED}{_JOINED}]*)([{_SPACED}{_JOINED}])", passage)
            owner = _owners(words, offsets)
            total = np.bincount(owner, bits, len(words))
            found.append(np.where(np.bincount(owner, minlength=len(words)), total, np.nan).astype(np.float32))
        return found

    @cached_property
    def _checkpoint(self) -> Checkpoint:
        return Checkpoint.find(self.model)

    @cached_property
    def _language_model(self) -> "LanguageModel":
        neural("torch")
        from lesbar.encoders.language_model import LanguageModel

        return LanguageModel(self._checkpoint, self.window)


def _owners(words: list[tuple[str, str]], offsets: np.ndarray) -> np.ndarray:
    """The token of each piece. A space goes with what follows it, and a piece such as "(aber" with its word."""
    spaces = np.array([ending == _SPACED for _, ending in words], int)
    ends = np.cumsum(np.array([len(word) for word, _ in words], int) + spaces) - spaces
    first = np.searchsorted(ends[:-1], offsets[:, 0], "right")
    last = np.maximum(np.searchsorted(ends[:-1], offsets[:, 1]), first)
    is_word = np.array([bool(re.search(WORD, word)) for word, _ in words], bool)
    return np.where(is_word[last] & ~is_word[first], last, first)

"""Texts as token ids, in pieces that fit the encoder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import distributions
from itertools import groupby
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from lesbar.annotation.normalise import plain_text
from lesbar.encoders.checkpoint import PINNED, Checkpoint, light
from lesbar.errors import LesbarError
from lesbar.resources.home import Arrays, digest, index

LONGEST_PIECE = 512  # for models that state no limit


@dataclass(frozen=True)
class Piece:
    text: int  # the position of its text
    ids: NDArray[np.int64]  # with the special tokens
    share: float  # of its text's tokens


class HasIds(Protocol):
    @property
    def ids(self) -> NDArray[np.int64]: ...


Batched = TypeVar("Batched", bound=HasIds)


def tokenizer_version(model: str) -> str:
    """The releases of the libraries that decide on the tokens."""
    return f"{_release('tokenizers')} {'' if model in PINNED else _release('transformers')}"


@cache
def _release(library: str) -> str:
    return next((found.version for found in distributions(name=library)), "")


def _tokenizer(checkpoint: Checkpoint) -> tuple[bytes, int]:
    """Its JSON, and the most tokens that it is meant for."""
    if checkpoint.name in PINNED:  # their files are known to be complete, so transformers has no say
        with checkpoint.reading():
            return (checkpoint.folder / "tokenizer.json").read_bytes(), LONGEST_PIECE

    def build() -> Arrays:
        loaded = checkpoint.from_library("AutoTokenizer")
        if not loaded.is_fast or len(loaded) <= len(loaded.all_special_ids):
            raise LesbarError(f"'{checkpoint.name}' has no usable tokenizer. Put a tokenizer.json in its folder.")
        return {
            "json": np.frombuffer(loaded.backend_tokenizer.to_str().encode(), np.uint8),
            "limit": np.array([min(loaded.model_max_length, 2**31)]),
        }

    # Importing transformers takes seconds, so what it sets up is kept.
    stored = index("tokenizer", digest(checkpoint.stamp, tokenizer_version(checkpoint.name)), build)
    return stored["json"].tobytes(), int(stored["limit"][0])


class Splitter:
    def __init__(self, checkpoint: Checkpoint, limit: int | None = None) -> None:
        tokenizers = light("tokenizers")
        stored, stated_limit = _tokenizer(checkpoint)
        with checkpoint.reading():
            self.tokenizer = tokenizers.Tokenizer.from_buffer(stored)
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        positions = checkpoint.config.get("max_position_embeddings") or checkpoint.config.get("n_positions")
        room = positions - first_position(checkpoint) if positions else LONGEST_PIECE
        self.limit = min(stated_limit, room, limit or room)

    @cached_property
    def frame(self) -> tuple[list[int], list[int]]:
        """The special tokens before and after a text."""
        probe = self.tokenizer.encode("a")
        own = np.flatnonzero(np.array(probe.special_tokens_mask) == 0)
        return probe.ids[: own[0]], probe.ids[own[-1] + 1 :]

    def split(self, texts: Sequence[str]) -> list[Piece]:
        """A text that is too long becomes pieces of equal length. One without tokens has no piece."""
        before, after = self.frame
        room = max(self.limit - len(before) - len(after), 1)
        texts, pieces = list(map(plain_text, texts)), []
        for row, encoding in enumerate(self.tokenizer.encode_batch_fast(texts, add_special_tokens=False)):
            ids = np.array(encoding.ids)
            if len(ids) and texts[row]:
                for part in np.array_split(ids, -(-len(ids) // room)):
                    pieces.append(
                        Piece(row, np.concatenate([before, part, after]).astype(np.int64), len(part) / len(ids))
                    )
        return pieces


def first_position(checkpoint: Checkpoint) -> int:
    """RoBERTa and its kin count positions from the padding token's id."""
    is_roberta = checkpoint.config.get("model_type") in {"roberta", "xlm-roberta", "camembert", "mpnet"}
    return checkpoint.config.get("pad_token_id", 1) + 1 if is_roberta else 0


def batches(pieces: Sequence[Batched], tokens: int) -> Iterator[list[Batched]]:
    """Pieces of like length together, at most `tokens` in a batch even if it is padded."""
    batch: list[Batched] = []
    for piece in sorted(pieces, key=lambda piece: len(piece.ids)):
        if batch and (len(batch) + 1) * len(piece.ids) > tokens:
            yield batch
            batch = []
        batch.append(piece)
    if batch:
        yield batch


def even_batches(pieces: Sequence[Batched], tokens: int) -> Iterator[list[Batched]]:
    """As `batches`, but the pieces of a batch have one length, so that it needs neither padding nor a mask."""
    for _, alike in groupby(sorted(pieces, key=lambda piece: len(piece.ids)), lambda piece: len(piece.ids)):
        yield from batches(list(alike), tokens)

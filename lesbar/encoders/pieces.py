"""Texts as token ids, in pieces that fit the encoder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version

import numpy as np
from numpy.typing import NDArray

from lesbar.encoders.checkpoint import Checkpoint, neural
from lesbar.errors import LesbarError
from lesbar.resources.home import Arrays, digest, index

LONGEST_PIECE = 512  # for models that state no limit


@dataclass(frozen=True)
class Piece:
    text: int  # the position of its text
    ids: NDArray[np.int64]  # with the special tokens
    share: float  # of its text's tokens


class Splitter:
    """The model's tokenizer, as transformers sets it up. That import takes seconds, so the result is kept."""

    def __init__(self, checkpoint: Checkpoint, limit: int | None = None) -> None:
        def build() -> Arrays:
            loaded = checkpoint.from_library("AutoTokenizer")
            if not loaded.is_fast or len(loaded) <= len(loaded.all_special_ids):
                raise LesbarError(f"'{checkpoint.name}' has no usable tokenizer. Put a tokenizer.json in its folder.")
            return {
                "json": np.frombuffer(loaded.backend_tokenizer.to_str().encode(), np.uint8),
                "limit": np.array([min(loaded.model_max_length, 2**31)]),
            }

        tokenizers = neural("tokenizers")
        stored = index("tokenizer", digest(checkpoint.stamp, version("tokenizers")), build)
        self._tokenizer = tokenizers.Tokenizer.from_buffer(stored["json"].tobytes())
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        positions = checkpoint.config.get("max_position_embeddings") or checkpoint.config.get("n_positions")
        room = positions - first_position(checkpoint) if positions else LONGEST_PIECE
        self.limit = min(int(stored["limit"][0]), room, limit or room)

    @cached_property
    def frame(self) -> tuple[list[int], list[int]]:
        """The special tokens before and after a text."""
        probe = self._tokenizer.encode("a")
        own = np.flatnonzero(np.array(probe.special_tokens_mask) == 0)
        return probe.ids[: own[0]], probe.ids[own[-1] + 1 :]

    def split(self, texts: Sequence[str]) -> list[Piece]:
        """A text that is too long becomes pieces of equal length. One without tokens has no piece."""
        before, after = self.frame
        room = max(self.limit - len(before) - len(after), 1)
        pieces = []
        for row, encoding in enumerate(self._tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)):
            ids = np.array(encoding.ids)
            if len(ids) and texts[row].strip():
                for part in np.array_split(ids, -(-len(ids) // room)):
                    pieces.append(
                        Piece(row, np.concatenate([before, part, after]).astype(np.int64), len(part) / len(ids))
                    )
        return pieces


def first_position(checkpoint: Checkpoint) -> int:
    """RoBERTa and its kin count positions from the padding token's id."""
    is_roberta = checkpoint.config.get("model_type") in {"roberta", "xlm-roberta", "camembert", "mpnet"}
    return checkpoint.config.get("pad_token_id", 1) + 1 if is_roberta else 0


def batches(pieces: Sequence[Piece], tokens: int) -> Iterator[list[Piece]]:
    """Pieces of like length together, at most `tokens` in a batch even if it is padded."""
    batch: list[Piece] = []
    for piece in sorted(pieces, key=lambda piece: len(piece.ids)):
        if batch and (len(batch) + 1) * len(piece.ids) > tokens:
            yield batch
            batch = []
        batch.append(piece)
    if batch:
        yield batch

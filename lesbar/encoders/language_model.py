"""The surprisal of each piece of a text, in a causal or a masked language model of transformers."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from lesbar.encoders.checkpoint import Checkpoint, neural
from lesbar.encoders.library import device, load_whole
from lesbar.encoders.pieces import Splitter, batches, even_batches
from lesbar.errors import LesbarError

Ids = NDArray[np.int64]
LONGEST_WINDOW = 1024  # unless one is asked for: a window's logits are all in memory
_WINDOWS_SORTED = 20_000  # so many are held at once, to be batched by their length
_ROWS_IN_CACHE = 8


@dataclass(frozen=True)
class Window:
    """One input of the model, and the pieces that it is to predict."""

    ids: Ids  # with the special tokens
    places: Ids  # the positions whose outputs predict them
    targets: Ids
    bits: np.ndarray  # the part of its text's result that it fills


class LanguageModel:
    def __init__(self, checkpoint: Checkpoint, window: int | None) -> None:
        self._checkpoint, self._is_masked = checkpoint, _is_masked(checkpoint)
        self._splitter = splitter = Splitter(checkpoint, window or LONGEST_WINDOW)
        splitter.tokenizer.encode_special_tokens = True  # "[MASK]" in a text is text
        if window and splitter.limit < window:
            raise LesbarError(f"'{checkpoint.name}' reads at most {splitter.limit} pieces. Choose a smaller window.")
        special = checkpoint.from_library("AutoTokenizer")
        self._before, self._after = splitter.frame
        if not self._is_masked:
            start = special.eos_token_id if special.bos_token_id is None else special.bos_token_id
            self._before, self._after = self._before or [start], []
        if None in ([special.mask_token_id] if self._is_masked else self._before):
            raise LesbarError(f"'{checkpoint.name}' has no token for a mask or a text's start. Choose another model.")
        self._mask, self._unknown = special.mask_token_id, special.unk_token_id
        self._room = splitter.limit - len(self._before) - len(self._after)
        loader = "AutoModelForMaskedLM" if self._is_masked else "AutoModelForCausalLM"
        self._model = load_whole(checkpoint, loader).to(device()).eval()
        self._model.config.use_cache = False
        self._running = threading.Lock()  # a call hooks into the model
        self._batch_tokens = 768 if device().type == "cpu" else 8192

    def surprisal(self, texts: Sequence[str]) -> list[tuple[Ids, np.ndarray]]:
        """For each text, its pieces' offsets and their surprisal in bits. That of an unknown piece is NaN."""
        encodings = self._splitter.tokenizer.encode_batch(list(texts), add_special_tokens=False)
        results = [np.empty(len(encoding)) for encoding in encodings]
        windows = self._masked_windows if self._is_masked else self._causal_windows
        waiting = (window for pair in zip(encodings, results, strict=True) for window in windows(*pair))
        # A causal model cannot see the padding at the end of a window.
        in_batches = even_batches if self._is_masked else batches
        while some := list(islice(waiting, _WINDOWS_SORTED)):
            for batch in in_batches(some, self._batch_tokens):
                self._fill(batch)
        for encoding, bits in zip(encodings, results, strict=True):
            bits[[piece == self._unknown for piece in encoding.ids]] = np.nan
        offsets = [np.array(encoding.offsets, np.int64).reshape(-1, 2) for encoding in encodings]
        return list(zip(offsets, results, strict=True))

    def _causal_windows(self, encoding: Any, bits: np.ndarray) -> Iterator[Window]:
        """The first window predicts all its pieces. Each further one moves on by half, and predicts the new ones."""
        ids, start, done = np.array(encoding.ids, np.int64), 0, 0
        while done < len(ids):
            end = min(start + self._room, len(ids))
            places = np.arange(done, end) - start + len(self._before) - 1
            yield Window(self._framed(ids[start : end - 1]), places, ids[done:end], bits[done:end])
            start, done = start + self._room // 2, end

    def _masked_windows(self, encoding: Any, bits: np.ndarray) -> Iterator[Window]:
        """Each piece in the middle of a window, masked with the later pieces of its word (Kauf and Ivanova 2023)."""
        ids, words = np.array(encoding.ids, np.int64), np.array(encoding.word_ids)
        for piece, word_end in enumerate(np.searchsorted(words, words, "right").tolist()):
            start = max(min(piece - self._room // 2, len(ids) - self._room), 0)
            seen = ids[start : start + self._room].copy()
            seen[piece - start : word_end - start] = self._mask
            place = np.array([piece - start + len(self._before)])
            yield Window(self._framed(seen), place, ids[piece : piece + 1], bits[piece : piece + 1])

    def _framed(self, ids: Ids) -> Ids:
        return np.concatenate([self._before, ids, self._after]).astype(np.int64)

    def _fill(self, batch: list[Window]) -> None:
        ids = np.zeros((len(batch), len(batch[-1].ids)), np.int64)
        for row, window in zip(ids, batch, strict=True):
            row[: len(window.ids)] = window.ids
        sizes = [len(window.places) for window in batch]
        wanted = np.repeat(np.arange(len(batch)), sizes), np.concatenate([window.places for window in batch])
        targets = torch.from_numpy(np.concatenate([window.targets for window in batch])).to(device())
        with torch.inference_mode(), self._checkpoint.reading():
            logits = self._logits(torch.from_numpy(ids).to(device()), wanted)
            totals = torch.cat([rows.logsumexp(1) for rows in logits.split(_ROWS_IN_CACHE)])
            bits = (totals - logits.gather(1, targets[:, None])[:, 0]).cpu().numpy() / np.log(2)
        for window, own in zip(batch, np.split(bits, np.cumsum(sizes)[:-1]), strict=True):
            window.bits[:] = own

    def _logits(self, ids: torch.Tensor, wanted: tuple[Ids, Ids]) -> torch.Tensor:
        """The last layer is as wide as the vocabulary, so it gets only the positions that are wanted."""
        head = self._model.get_output_embeddings()
        with self._running, head.register_forward_pre_hook(lambda _, states: states[0][wanted][None]):
            logits = self._model(input_ids=ids, attention_mask=torch.ones_like(ids)).logits
        # A few architectures multiply by the layer's weights, and never call it.
        return logits[0] if logits.shape[:2] == (1, len(wanted[0])) else logits[wanted]


def _is_masked(checkpoint: Checkpoint) -> bool:
    auto, config = neural("transformers.models.auto.modeling_auto"), checkpoint.config
    kind = config.get("model_type")
    is_masked = kind in auto.MODEL_FOR_MASKED_LM_MAPPING_NAMES and not config.get("is_decoder")
    if config.get("is_encoder_decoder") or not (is_masked or kind in auto.MODEL_FOR_CAUSAL_LM_MAPPING_NAMES):
        raise LesbarError(
            f"'{checkpoint.name}' ({kind}) is no causal or masked language model that transformers knows, and lesbar "
            "never runs code that comes with a model. Choose one like GPT-2 or BERT."
        )
    return is_masked

"""Surprisal beside minicons, in value and in time: python -m benchmarks.surprisal"""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from minicons import scorer

import lesbar
from benchmarks.processes import print_row, sentences

MODELS = {"openai-community/gpt2": 200, "google-bert/bert-base-multilingual-cased": 30}  # and how many sentences


def peer_of(model: str, is_masked: bool) -> Any:
    peer = (scorer.MaskedLMScorer if is_masked else scorer.IncrementalLMScorer)(model, "cpu")
    peer.tokenizer.batch_encode_plus = peer.tokenizer  # minicons calls it by a name that transformers 5 has dropped
    return peer


def pieces_by_minicons(peer: Any, texts: Sequence[str], batch: int = 16) -> list[list[tuple[str, float]]]:
    """Each text's pieces with their surprisal in bits."""
    is_masked = isinstance(peer, scorer.MaskedLMScorer)
    options = {"PLL_metric": "within_word_l2r"} if is_masked else {"bos_token": True}
    batches = (list(texts[start : start + batch]) for start in range(0, len(texts), batch))
    found = [each for some in batches for each in peer.token_score(some, surprisal=True, base_two=True, **options)]
    return found if is_masked else [pieces[1:] for pieces in found]


def main() -> None:
    print_row(
        "Model", "Sentences", "minicons, s", "lesbar, s", "Times as fast", "Largest difference in a sentence, bits"
    )
    for model, count in MODELS.items():
        texts = sorted([text for text in sentences() if text.replace(" ", "")[:-1].isalpha()][:count], key=len)
        peer, times = peer_of(model, "bert" in model), []
        lesbar.annotate(texts[:2], f"surprisal:{model}", cache=False)  # loads the weights
        for batch in (1, 4, 16):  # the peer gets its best
            started = time.perf_counter()
            expected = pieces_by_minicons(peer, texts, batch)
            times.append(time.perf_counter() - started)
        started = time.perf_counter()
        words = lesbar.annotate(texts, f"surprisal:{model}", cache=False)
        ours = time.perf_counter() - started
        sums = words.groupby("source_row")["word.surprisal"].sum()
        difference = np.abs(sums - [sum(bits for _, bits in pieces) for pieces in expected]).max()
        print_row(model, count, f"{min(times):.1f}", f"{ours:.1f}", f"{min(times) / ours:.1f}", f"{difference:.0e}")


if __name__ == "__main__":
    main()

"""`score -o x.html`: texts with their sentences shaded by score, and the reasons marked in place."""

import math
from collections import Counter
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from lesbar.editor.markup import Passage, parts, passages
from lesbar.editor.scored import ScoredText
from lesbar.models.files import BUNDLED
from lesbar.reports.page import write_page

HIGHEST_NAMED = 5


def write(texts: Sequence[ScoredText], path: str | PathLike[str], *, model: str, scale: tuple[float, float]) -> None:
    """`scale` gives the scores of the lightest and the darkest shade."""
    kinds = Counter(mark.kind for text in texts for mark in text.marks)
    low, high = scale

    def level(score: float) -> float:
        return round(min(max((score - low) / (high - low or 1), 0), 1), 3)

    write_page(
        Path(path),
        "text",
        scripts=["text"],
        texts=texts,
        sentence_count=sum(len(text.sentences) for text in texts),
        model=model,
        scale=scale,
        rates_difficulty=model in BUNDLED,  # a user's own ratings may run the other way
        level=level,
        kinds=dict(kinds.most_common()),
        passages=passages,
        parts=parts,
        highest=_highest,
    )


def _highest(shown: list[Passage]) -> list[int | None]:
    """The numbers of the sentences to look at first, if there are enough to choose from."""
    scores = {p.number: p.sentence.score for p in shown if p.sentence and math.isfinite(p.sentence.score)}
    return sorted(scores, key=scores.__getitem__, reverse=True)[: min(HIGHEST_NAMED, len(scores) // 3)]

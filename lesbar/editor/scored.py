"""What the marked-up page shows of a scored text. Offsets count Python characters of the original text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lesbar.editor.marks import Mark


@dataclass(frozen=True)
class ScoredSentence:
    start: int
    end: int
    score: float  # NaN if there is none
    low: float  # the 90% interval; NaN if the model gives none
    high: float


@dataclass(frozen=True)
class ScoredText:
    text: str
    label: str  # its heading, such as a file name or "Row 3"
    score: float
    low: float
    high: float
    note: str  # why the score is NaN, or what else the reader should know; may be ""
    sentences: Sequence[ScoredSentence]  # in order and disjoint
    marks: Sequence["Mark"]  # may overlap; `Mark.text` is not read

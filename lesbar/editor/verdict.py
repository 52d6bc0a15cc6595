"""A checked document, as `check --json` prints it and the page shows it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from lesbar.editor.advice import Finding, message
from lesbar.editor.exemptions import Exemptions
from lesbar.editor.outline import Document, Outline
from lesbar.editor.review import Review
from lesbar.editor.rules import Rules
from lesbar.models.levels import LEVELS

_SWISS = re.compile(r"\b(?:[Gg]emäss|[Aa]usser|[Gg]ross|Grüsse|[Mm]ass(?:geb|nahm)|CHF|innert)|[Ss]trasse|iessl")


class Rating(NamedTuple):
    """Of a text or a sentence. What is undefined is NaN or empty."""

    score: float = math.nan
    low: float = math.nan
    high: float = math.nan
    note: str = ""  # why there is no score
    level: str = ""
    between: str = ""
    label: str = ""  # from a model of labels
    foreign: bool = False


@dataclass(frozen=True)
class Judge:
    rules: Rules
    lang: str
    scale: tuple[float, float] | None = None  # shades the sentences, if the model names no levels

    def document(
        self, file: str | None, text: str, whole: Rating, sentences: Sequence[tuple[Review, Rating]], outline: Outline
    ) -> Document:
        exemptions = Exemptions(text)
        findings: list[Finding] = []
        shown = []
        for (extent, every, hardest, has_names), rating in sentences:
            if whole.foreign or rating.foreign:
                continue
            found = [finding for finding in every if not exemptions.cover(finding)]
            if len(found) < len(every) or any(map(exemptions.cover_word, hardest)):
                hardest, has_names = [], True  # like a name, that raises the score but is not to be reworded
            if extent[0] in outline.fragments and "fragment" in self.rules.kinds:
                found = [Finding("fragment", [extent]), *found]
            shade = self._shade(rating)
            if rating.level and shade and not found:
                # In a text that reaches its target, one level is within the error of a sentence's score.
                dense = not has_names and (shade > 0.5 or self._shade(whole) > 0)
                if (hardest or dense) and "hard_sentence" in self.rules.kinds:
                    variant = "message" if hardest else "dense"
                    found = [Finding("hard_sentence", [extent], variant=variant, about=hardest)]
                else:
                    shade = 0  # a shaded sentence always has a reason
            findings += found
            rated = {"score": _defined(rating.score), "level": rating.level or None, "label": rating.label or None}
            shown.append({"span": list(extent), **rated, "shade": shade})
        if "ß" not in text and _SWISS.search(text):
            findings = [f._replace(suggestion=f.suggestion and f.suggestion.replace("ß", "ss")) for f in findings]
        target = self.rules.target
        return {
            "file": file,
            "text": text,
            "score": _defined(whole.score),
            "score_low": _defined(whole.low),
            "score_high": _defined(whole.high),
            "level": whole.level or None,
            "label": whole.label or None,
            "between": whole.between.split("-") if whole.between else None,
            "note": whole.note or None,
            "target": self.rules.level,
            "passed": target and bool(whole.level) and LEVELS.index(whole.level) <= LEVELS.index(target),
            "findings": [self._told(finding, text) for finding in findings],
            "sentences": shown,
            "blocks": [{"span": [start, end], "role": role} for start, end, role in outline.blocks],
            "notices": [],
        }

    def _shade(self, rating: Rating) -> float:
        """From 0 for a sentence within the target to 1 for one that is three levels above it."""
        if rating.note:
            return 0
        if rating.level:
            share = (LEVELS.index(rating.level) - LEVELS.index(self.rules.level)) / 3
        else:
            low, high = self.scale or (0, 1)
            share = (rating.score - low) / (high - low or 1)
        return round(min(max(share, 0), 1), 2)

    def _told(self, finding: Finding, text: str) -> dict[str, Any]:
        return {
            "kind": finding.kind,
            "spans": [list(span) for span in finding.stretches],
            "message": message(finding, text, self.rules.level, self.lang),
            "suggestion": finding.suggestion,
            "applicable": finding.applicable,
        }


def _defined(value: float) -> float | None:
    return value if math.isfinite(value) else None

"""Occurrences in their sentences, for a terminal."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from lesbar.annotation.tokens import Tokens
from lesbar.features.explanation import Evidence
from lesbar.german.spans import Stretch

_CONTEXT = 200  # characters on either side, as a text without stops is one sentence
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")  # a text must not steer the terminal


def in_sentences(t: Tokens, evidence: Sequence[Evidence], colour: bool) -> Iterator[tuple[int, str]]:
    """For each text and column that has something to show: the text's place in the batch, and a passage."""
    marks = ("\x1b[1;4m", "\x1b[0m") if colour else ("[", "]")
    starts, ends = t.sentences.min(t.start).astype(int), t.sentences.max(t.end).astype(int)
    bounds = list(t.sentence_texts.bounds())
    by_text: list[defaultdict[int, list[int]]] = [defaultdict(list) for _ in evidence]
    for found, items in zip(evidence, by_text, strict=True):
        for item, text in enumerate(t.texts.index[found.heads].tolist()):
            items[text].append(item)

    for text, row in enumerate(t.source.tolist()):
        original, own = t.originals[row], slice(*bounds[text])
        for found, items in zip(evidence, by_text, strict=True):
            if not items[text] and not np.nan_to_num(found.results[text]):
                continue
            lines = [_heading(found, text, found.values[items[text]].sum())]
            placed = sorted((found.places[item], item) for item in items[text])
            firsts = np.searchsorted(ends[own], [runs[0][0] for runs, _ in placed], "right").tolist()
            for first, group in groupby(zip(firsts, placed, strict=True), key=lambda pair: pair[0]):
                together = [item for _, (_, item) in group]
                occurrences = [(found.places[item], found.values[item]) for item in together]
                stretches = [run for runs, _ in occurrences for run in runs]
                last = np.searchsorted(ends[own], max(end for _, end in stretches))
                sentence = _marked(original, starts[own][first], ends[own][last], stretches, marks)
                if found.column.startswith("dependency.") and len(occurrences[0][0]) == 2:
                    arcs = sorted(zip(found.heads[together], found.values[together], strict=True))
                    lines += [f"  {sentence}", *(_arc(t, *arc) for arc in arcs)]
                else:
                    lines += _listed(sentence, original, occurrences)
            yield row, "\n".join(lines) + "\n"


def _arc(t: Tokens, dependent: int, value: float) -> str:
    word, head = t.written[np.array([dependent, t.head[dependent]])].tolist()
    return f"  {value:8.4g}  {printable(word)} (depends on {printable(head)})"


def _listed(sentence: str, text: str, occurrences: list[tuple[list[Stretch], float]]) -> list[str]:
    """The marked sentence, and below it the occurrences where the marks alone do not tell them apart."""
    if len(occurrences) == 1:
        value = occurrences[0][1]
        return [f"  {sentence}" + (f"  = {value:.4g}" if value != 1 else "")]
    apart = all(len(runs) == 1 and runs[0][1] <= after[0][0] for (runs, _), (after, _) in pairwise(occurrences))
    if apart and len(occurrences[-1][0]) == 1 and all(value == 1 for _, value in occurrences):
        return [f"  {sentence}"]
    own_words = ((value, " ... ".join(printable(text[a:b]) for a, b in runs)) for runs, value in occurrences)
    return [f"  {sentence}", *(f"  {value:8.4g}  {words}" for value, words in own_words)]


def _heading(found: Evidence, text: int, total: float) -> str:
    quotient = "" if found.divisors is None else f"{total:g} / {found.divisors[text]:g} = "
    result = found.results[text]
    return f"{found.column} = {quotient}{'undefined' if np.isnan(result) else f'{result:g}'}"


def _marked(text: str, start: int, end: int, stretches: list[Stretch], marks: tuple[str, str]) -> str:
    merged: list[Stretch] = []
    for first, last in sorted(stretches):
        if merged and first < merged[-1][1]:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    line, position = "", max(start, merged[0][0] - _CONTEXT)
    for first, last in merged:
        line += f"{printable(text[position:first])}{marks[0]}{printable(text[first:last])}{marks[1]}"
        position = last
    return line + printable(text[position : min(end, position + _CONTEXT)])


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)

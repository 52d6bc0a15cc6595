"""The blocks of a checked text: its paragraphs, headings, items and cells."""

from bisect import bisect_right
from typing import Any, NamedTuple

import numpy as np

from lesbar.annotation.arcs import continues_sentence
from lesbar.annotation.tokens import Tokens
from lesbar.documents import DocumentError, Reading
from lesbar.editor.advice import labels
from lesbar.german.fragments import fragments
from lesbar.german.page import BLANK_LINE, LINE_BREAK, LIST_MARKER
from lesbar.german.roles import ITEM, PROSE, opens_line, roles

Document = dict[str, Any]


class Outline(NamedTuple):
    """What is known of a text's sentences only from their neighbours."""

    blocks: list[tuple[int, int, str]]  # start, end and role
    fragments: set[int]  # where each starts


def outlines(t: Tokens) -> list[Outline]:
    found = [Outline(blocks, set()) for blocks in _blocks(t)]
    for first in fragments(t).head.tolist():
        found[t.texts.index[first]].fragments.add(int(t.start[first]))
    return found


def _blocks(t: Tokens) -> list[list[tuple[int, int, str]]]:
    """For each text, the start, end and role of its blocks. A sentence that runs through a list has several."""
    found: list[list[tuple[int, int, str]]] = [[] for _ in range(t.texts.size)]
    role_of, starts_line = roles(t)[t.sentences.index], ~continues_sentence(t) & opens_line(t)[t.sentences.index]
    previous_end = np.where(np.diff(t.texts.index, prepend=-1) == 0, np.roll(t.end, 1), 0)
    edges = np.flatnonzero(starts_line | (t.start - previous_end > 1)).tolist()
    for first, end in zip(edges, [*edges[1:], len(t)], strict=False):
        own, text = found[t.texts.index[first]], t.originals[t.source[t.texts.index[first]]]
        gap, role = text[previous_end[first] : t.start[first]], role_of[first]
        is_new = starts_line[first] or bool(BLANK_LINE.search(gap))
        marker = LIST_MARKER.search(gap) if starts_line[first] or LINE_BREAK.search(gap) else None
        if marker and role == PROSE:
            is_new, role = True, ITEM
        if own and role == own[-1][2] == PROSE and not BLANK_LINE.search(gap) and BLANK_LINE.search(text):
            is_new = False  # where empty lines divide the paragraphs, a single line break does not
        start = previous_end[first] + marker.start() if marker and role == ITEM else t.start[first]
        start, _, role = (start, 0, role) if is_new else own.pop()
        own.append((int(start), int(t.end[end - 1]), role))
    return found


def with_reading(document: Document, reading: Reading | DocumentError, lang: str) -> Document:
    """The file knows its headings, items and cells better than their layout shows them, but it knows no frames."""
    if isinstance(reading, DocumentError):
        return document | {"note": labels(lang)[reading.cause]}
    blocks = []
    for block in document["blocks"]:
        start, end = block["span"]
        index = bisect_right(reading.blocks, start, key=lambda placed: placed.span[1])
        placed = reading.blocks[index] if index < len(reading.blocks) else None
        is_known = placed and placed.role != "prose" and end <= placed.span[1] and block["role"] != "frame"
        blocks.append(block | {"role": placed.role} if placed and is_known else block)
    return document | {"blocks": blocks, "notices": [notice.sentence(lang) for notice in reading.notices]}

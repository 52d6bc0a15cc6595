"""The edits that turn a document's text into another, in whole words."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from lesbar.documents.markers import MARKER

Span = tuple[int, int]

# A marker goes with the break before it, so that an item is added or deleted as one piece.
_BREAK = rf"\n\s*(?:{MARKER})?"
# Lines are compared first, which keeps long texts quick. A word takes its spaces along, or these would match.
_UNITS = (re.compile(r"\n+[^\n]*|[^\n]+"), re.compile(rf"{_BREAK}|\S+ *|\s"))
_SMALLEST = re.compile(rf"{_BREAK}|\w+|[^\S\n]+|.")


class Edit(NamedTuple):
    old: Span
    new: Span


def edits(old: str, new: str) -> list[Edit]:
    return list(_edits(old, new, Edit((0, len(old)), (0, len(new))), _UNITS))


def _edits(old: str, new: str, within: Edit, units: Sequence[re.Pattern[str]]) -> Iterator[Edit]:
    unit = units[0] if units else _SMALLEST
    before, after = unit.findall(old, *within.old), unit.findall(new, *within.new)
    if units:
        found = [each[1:] for each in SequenceMatcher(None, before, after).get_opcodes() if each[0] != "equal"]
    else:
        head = _common(before, after)
        tail = _common(before[head:][::-1], after[head:][::-1])
        found = [(head, len(before) - tail, head, len(after) - tail)] if before != after else []
    old_at = list(accumulate(map(len, before), initial=within.old[0]))
    new_at = list(accumulate(map(len, after), initial=within.new[0]))
    for old_start, old_end, new_start, new_end in found:
        edit = Edit((old_at[old_start], old_at[old_end]), (new_at[new_start], new_at[new_end]))
        yield from _edits(old, new, edit, units[1:]) if units else [edit]


def _common(first: list[str], second: list[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((number for number, (one, other) in pairs if one != other), min(len(first), len(second)))


def old_span(span: Span, found: Sequence[Edit]) -> Span:
    """Where a span of the new text stands in the old one. An end within an edit takes in all of that edit."""

    def moved(offset: int, is_start: bool) -> int:
        index = bisect_right(found, offset - (not is_start), key=lambda edit: edit.new[0])
        if not index:
            return offset
        old, new = found[index - 1]
        return old[1] + offset - new[1] if offset >= new[1] else old[0] if is_start else old[1]

    return moved(span[0], True), moved(span[1], False)

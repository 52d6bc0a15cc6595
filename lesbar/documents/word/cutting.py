"""From offsets in a Word file's text to its runs, which are cut where a comment or a change starts and ends."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from copy import deepcopy
from itertools import accumulate

from lesbar.documents.archive import Element, tag_of
from lesbar.documents.assembly import plain
from lesbar.documents.blocks import Placed
from lesbar.documents.word.reading import Piece

KEEP_SPACES = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}

_SIGN = re.compile(".[\u0300-\u036f]*", re.DOTALL)  # with its accents


class BlockText:
    """One block's characters, in the text that was read and in the file."""

    def __init__(self, placed: Placed, text: str) -> None:
        self.start, self.end = placed.span
        self.role, self.has_marker = placed.role, bool(placed.source.marker)
        self._pieces: list[Piece] = list(placed.source.place)
        self._starts = list(accumulate((len(piece.text) for piece in self._pieces), initial=0))
        # The two differ only in white space, in signs that set the type, and in the marker at the start.
        self._stored = [
            sign.span() for sign in _SIGN.finditer(placed.source.text) for each in plain(sign[0]) if not each.isspace()
        ]
        shown = [offset for offset in range(self.start, self.end) if not text[offset].isspace()]
        self._shown = shown[max(len(shown) - len(self._stored), 0) :]
        self.text_start = self._shown[0] if self._shown else self.end

    def elements(self, start: int, end: int) -> list[Element]:
        """Those that hold the text between the offsets, and no other if they can be cut."""
        first, last = self._stored_offset(start, is_start=True), self._stored_offset(end, is_start=False)
        if start >= end or first >= last:
            return []
        self._cut(first)
        self._cut(last)
        pieces = self._pieces[bisect_right(self._starts, first) - 1 : bisect_left(self._starts, last)]
        return [piece.element for piece in pieces if piece.element is not None]

    def neighbour(self, offset: int) -> tuple[Element, bool] | None:
        """The element beside which text is to be inserted, and whether it stands before the offset."""
        stored = self._stored_offset(offset, is_start=True)
        self._cut(stored)
        count = bisect_left(self._starts, stored)
        before = [piece for piece in self._pieces[max(count - 2, 0) : count] if piece.element is not None]
        after = [piece for piece in self._pieces[count : count + 2] if piece.element is not None]
        if before:
            return before[-1].element, True
        return (after[0].element, False) if after else None

    def _stored_offset(self, offset: int, is_start: bool) -> int:
        """An offset beside white space stays on its side of it."""
        count = bisect_left(self._shown, offset)
        touches_next = count < len(self._shown) and self._shown[count] == offset
        touches_previous = count > 0 and self._shown[count - 1] == offset - 1
        if not count or (touches_next and (is_start or not touches_previous)):
            return self._stored[count][0] if self._stored else 0
        return self._stored[count - 1][1]

    def _cut(self, stored: int) -> None:
        index = bisect_right(self._starts, stored) - 1
        if stored == self._starts[index] or index == len(self._pieces):
            return
        (text, element), at = self._pieces[index], stored - self._starts[index]
        if element is not None and tag_of(element) == "t":
            rest = element.makeelement(element.tag, KEEP_SPACES)
            element.text, rest.text = element.text[:at], element.text[at:]
            element.attrib.update(KEEP_SPACES)
            element.addnext(rest)
            self._pieces[index : index + 1] = Piece(text[:at], element), Piece(text[at:], rest)
            self._starts.insert(index + 1, stored)


def split_before(child: Element, ids: Iterator[int]) -> None:
    """Moves what precedes `child` in its run or insertion to a twin of that, unless nothing does."""
    earlier = [each for each in child.itersiblings(preceding=True) if tag_of(each) != "rPr"]
    if earlier:
        parent = child.getparent()
        parent.addprevious(twin := _twin(parent, ids))
        twin.extend(reversed(earlier))


def split_after(child: Element, ids: Iterator[int]) -> None:
    if (following := child.getnext()) is not None:
        split_before(following, ids)


def _twin(element: Element, ids: Iterator[int]) -> Element:
    twin = element.makeelement(element.tag, element.attrib)
    twin.extend(map(deepcopy, element.iterfind("{*}rPr")))
    for each in twin.iter():  # tracked changes must differ in their ids
        each.attrib.update({name: str(next(ids)) for name in each.attrib if name.endswith("}id")})
    return twin

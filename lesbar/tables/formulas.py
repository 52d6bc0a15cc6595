"""Keep a spreadsheet from running a text such as `=HYPERLINK(...)` when it opens our CSV or TSV file."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from lesbar.errors import log
from lesbar.tables.formats import format_of

SWITCH = "LESBAR_FORMULA_GUARD"

# A spreadsheet that expects another separator ignores our quotes, so that a cell may also start within a text.
_BREAK = r"[;\t\r\n]"
_NUMBER = rf"[+-][.,]?\d[\d.,]*(?:[eE][+-]?\d+)?(?:\Z|{_BREAK})"
_LIST_ITEM = rf"[+-] [^(|!;\t\r\n]*(?:\Z|{_BREAK})"  # it calls no function, and names no other file or program
# A formula that already has apostrophes gets one more, so that reading can always take one off.
_FORMULA = rf"""(?!{_NUMBER})['"]*[=+\-@]"""
_BEFORE_FORMULA = re.compile(rf"(?:\A|(?<={_BREAK})(?!{_LIST_ITEM}))(?={_FORMULA})", re.ASCII)
_GUARD = re.compile(rf"(?:\A'|(?<={_BREAK})'(?!{_LIST_ITEM}))(?={_FORMULA})", re.ASCII)

_FEATURE_NAME = re.compile(r"[a-z0-9_-]+\.\w[\w.]*")
_DECIMAL = re.compile(r"-?\d+[.,]\d+([eE][+-]?\d+)?")


class Guard:
    """Puts an apostrophe before whatever would be a formula, and counts the texts that got one."""

    def __init__(self) -> None:
        self._count = 0

    def __call__(self, text: str) -> str:
        guarded, count = _BEFORE_FORMULA.subn("'", text)
        self._count += count > 0
        return guarded

    def report(self, path: Path) -> None:
        if self._count:
            log.warning(
                f"{path}: put an apostrophe before {self._count:,} cell(s) that a spreadsheet would run as a formula. "
                f"lesbar takes it off when it reads the file. {SWITCH}=off leaves texts as they are."
            )


def _is_on() -> bool:
    return os.environ.get(SWITCH, "").lower() not in ("off", "0", "no", "false")


def guard_for(path: Path) -> Guard | None:
    return Guard() if format_of(path) in ("csv", "tsv") and _is_on() else None


def is_guarded(names: Sequence[str], first_rows: Sequence[Sequence[str]]) -> bool:
    """Whether this table is our output. In any other file, an apostrophe is part of the text."""
    columns = dict(zip(names, zip(*first_rows, strict=True), strict=False))
    # Our numbers have decimals, or are undefined.
    decimal = {name for name, cells in columns.items() if any(map(_DECIMAL.fullmatch, cells)) or not any(cells)}
    return _is_on() and (
        any(map(_FEATURE_NAME.fullmatch, decimal))
        or not {"score_note", "source_row"}.isdisjoint(names)
        or {"kind", "message", "suggestion"}.issubset(names)
        or ("fold" in names[:-1] and names[-1] in decimal and "score" not in names)
    )


def unguarded(cells: Sequence[str]) -> Sequence[str]:
    if "'" not in "".join(cells):
        return cells
    return [_GUARD.sub("", cell) if "'" in cell else cell for cell in cells]

"""Keep a spreadsheet from running a text such as `=HYPERLINK(...)` when it opens our CSV or TSV file."""

import logging
import os
import re
from collections.abc import Sequence
from pathlib import Path

from lesbar.tables.formats import format_of

SWITCH = "LESBAR_FORMULA_GUARD"

# A formula that already has apostrophes gets one more, so that reading can always take one off.
_FORMULA = re.compile(r"(?![+-][.,]?\d[\d.,]*([eE][+-]?\d+)?\Z)'*[=+\-@]", re.ASCII)
_OUR_COLUMN = re.compile(r"[\w-]+\.\w.*|score|score_note|source_row|fold|suggestion")


class Guard:
    """Puts an apostrophe before each text that would be a formula, and counts them."""

    def __init__(self) -> None:
        self._count = 0

    def __call__(self, text: str) -> str:
        if not _FORMULA.match(text):
            return text
        self._count += 1
        return "'" + text

    def report(self, path: Path) -> None:
        if self._count:
            logging.getLogger("lesbar").warning(
                f"{path}: put an apostrophe before {self._count:,} cell(s) that a spreadsheet would run as a formula. "
                f"lesbar takes it off when it reads the file. {SWITCH}=off leaves texts as they are."
            )


def _is_on() -> bool:
    return os.environ.get(SWITCH, "").lower() not in ("off", "0", "no", "false")


def guard_for(path: Path) -> Guard | None:
    return Guard() if format_of(path) in ("csv", "tsv") and _is_on() else None


def is_guarded(names: Sequence[str]) -> bool:
    """Whether a table with these columns is our output. In any other file, an apostrophe is part of the text."""
    return _is_on() and any(map(_OUR_COLUMN.fullmatch, names))


def unguarded(cells: Sequence[str]) -> Sequence[str]:
    if "'" not in "".join(cells):
        return cells
    return [cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell for cell in cells]

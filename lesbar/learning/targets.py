"""Read the column that a model should predict: ratings, ordered levels or unordered classes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lesbar.errors import LesbarError, listed
from lesbar.models.dataset import Labels
from lesbar.models.scaling import Floats
from lesbar.tables.columns import find_column, plain
from lesbar.tables.numerals import numbers

Order = str | Sequence[str] | None
Cells = tuple[pd.DataFrame, str]  # a column by its name, in a frame whose other columns may show its decimal mark
MOST_LABELS = 50
_CEFR = re.compile(r"(a[0-2]|[bc][12])(\.[1-3]|\+)?")  # these sort in their order as text
_EMPTY = {"", "na", "n/a", "nan", "null", "<na>", "#n/a", "#nv", "-", "–", "?"}


@dataclass(frozen=True)
class Target:
    name: str
    order: Order = None  # of its labels, from the lowest
    pattern: str | None = None  # cuts the label out of each cell

    def cells(self, frame: pd.DataFrame) -> Cells:
        frame, name = with_column(frame, self.name)
        if self.pattern is None:
            return frame, name
        try:
            regex = re.compile(self.pattern)
        except re.error as error:
            raise LesbarError(f"--label-pattern is no regular expression: {error}. Try '_([ABC][12])'.") from error
        matches = [regex.search(cell) for cell in _strings(frame[name])]
        if not any(matches):
            raise LesbarError(f"--label-pattern matches nothing in '{name}', which has {listed(frame[name], 3)}.")
        return pd.DataFrame({name: [match[min(regex.groups, 1)] if match else None for match in matches]}), name

    def read(self, cells: Cells, wanted: np.ndarray) -> tuple[Floats, Labels | None]:
        """The ratings, or the number of each row's label and the labels. NaN if a row is empty or not `wanted`."""
        frame, name = cells
        return _read(frame if wanted.all() else frame.assign(**{name: frame[name].where(wanted)}), name, self.order)


def with_column(frame: pd.DataFrame, name: str) -> Cells:
    """`folder`, unless there is such a column, is the folder of each row's `file`."""
    present = {plain(column) for column in frame}
    if plain(name) != "folder" or "folder" in present or "file" not in present:
        return frame, find_column(frame.columns, name)
    folders = frame[find_column(frame.columns, "file")].astype("string").str.extract(r"(?P<folder>[^/]+)/[^/]*$")
    if folders["folder"].isna().all():
        raise LesbarError("No `file` lies in a folder. Featurize the folder that holds a folder for each label.")
    return folders, "folder"


def _read(frame: pd.DataFrame, name: str, order: Order) -> tuple[Floats, Labels | None]:
    if order is None and frame[name].dtype.kind in "fiu":
        return numbers(frame, name), None
    cells = _strings(frame[name])
    keys = list(map(plain, cells))
    given = None if order is None else _split(order)
    filled = [key for key in keys if key not in _EMPTY or key in (given or ())]
    if given is None and 2 * sum(map(_is_numeric, filled)) >= len(filled):
        return numbers(frame, name), None  # so a stray word among ratings is an error

    cefr = 2 * sum(bool(_CEFR.fullmatch(key)) for key in filled) > len(filled)
    found = set(filled)
    if given is not None:
        spelling = {key: label for key, label in given.items() if key in found}
        advice = f"is not in --order ({listed(given.values())}). Add it there, or correct the cell"
    elif cefr:
        spelling = {key: key.upper() for key in sorted(found) if _CEFR.fullmatch(key)}
        advice = "is no CEFR level. Correct it, leave the cell empty, or list all labels with --order"
    else:  # each label in its most frequent spelling
        usual = {plain(cell): " ".join(cell.split()) for cell, _ in reversed(Counter(cells).most_common())}
        spelling, advice = {key: usual[key] for key in sorted(found)}, ""
    for row, key in enumerate(keys):
        if key in found and key not in spelling:
            raise LesbarError(f"Column '{name}', row {row + 1:,}: {cells[row][:60]!r} {advice}.")
    if len(spelling) > MOST_LABELS:
        raise LesbarError(
            f"Column '{name}' has {len(spelling):,} different labels, such as {listed(spelling.values(), 3)}, and the "
            f"limit is {MOST_LABELS}. Name another column, or cut the label out of each cell with --label-pattern."
        )
    number = {key: index for index, key in enumerate(spelling)}
    labels = Labels(tuple(spelling.values()), ordered=given is not None or cefr)
    return np.array([number.get(key, np.nan) for key in keys], dtype=np.float64), labels


def _split(order: str | Sequence[str]) -> dict[str, str]:
    labels = [str(label).strip() for label in (order.split(",") if isinstance(order, str) else order)]
    by_key = {plain(label): label for label in labels if label}
    if not 2 <= len(by_key) == len(labels):
        raise LesbarError("--order takes each label once, from the lowest to the highest, such as easy,medium,hard.")
    return by_key


def _strings(column: pd.Series) -> list[str]:
    """A number is spelt as in a CSV file, though a gap in its column has made it a float."""
    cells = column.astype(object).where(column.notna(), "")
    return [str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in cells]


def _is_numeric(key: str) -> bool:
    """Dates and percentages count too: they are garbled ratings."""
    return bool(re.fullmatch(r"[\W\d]*\d[\W\d]*(e[+-]?\d+)?", key))

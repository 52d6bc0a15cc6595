"""Read a column as numbers, however a program or a German or English spreadsheet has spelt them."""

from collections.abc import Hashable
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lesbar.errors import LesbarError
from lesbar.tables.arrays import holds_text
from lesbar.tables.cells import as_text

if TYPE_CHECKING:
    import pandas as pd

_MISSING = r"(?i)^(|na|n/a|nan|null|none|<na>|#n/a|#nv)$"
_SPELLINGS = {
    mark: rf"^[+-]?((\d+|[1-9]\d{{0,2}}([{group}' ]\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?$"
    for mark, group in (".,", ",.")
}
_TWO_WAYS = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"  # 1.234 or 1,234
_EVIDENCE_ROWS = 50
_GARBLED = "If Excel has garbled the decimal points of a CSV file, edit an .xlsx matrix instead"


def numbers(frame: "pd.DataFrame", column: Hashable) -> NDArray[np.float64]:
    """The column as floats. An empty cell is NaN; any other cell that is not clearly one finite number is an error."""
    series = frame[column]
    if series.ndim > 1:
        raise LesbarError(f"Several columns are called '{column}'. Rename all but one.")
    if series.dtype.kind in "fiub":
        values = series.to_numpy(np.float64, na_value=np.nan)
    else:
        values = _parse(_strings(series), frame, column)
    if np.isinf(values).any():
        raise _refusal(frame, column, np.isinf(values), "is not a finite number. Correct it or leave the cell empty")
    return values


def _strings(series: "pd.Series") -> pa.Array:
    if series.dtype != object and holds_text((cells := pa.array(series)).type):
        return cells.cast(pa.string()).fill_null("")
    return pa.array(map(as_text, series.astype(object).where(series.notna(), "")), pa.string())


def _parse(cells: pa.Array, frame: "pd.DataFrame", column: Hashable) -> NDArray[np.float64]:
    with suppress(pa.ArrowInvalid):  # quick for the usual column, in which one sign is clearly the decimal mark
        pointed, with_comma = (cells.filter(pc.match_substring(cells, mark)) for mark in ".,")
        marked = pointed if len(pointed) else with_comma
        if not (len(pointed) and len(with_comma)) and not (len(marked) and _matches(marked[:20], _TWO_WAYS).all()):
            return _cast(pc.replace_substring(cells, ",", ".") if len(with_comma) else cells)
    cells = _tidy(cells)
    mark = _decimal_mark(cells, frame, column)
    digits = pc.replace_substring_regex(cells, "[.' ]" if mark == "," else "[,' ]", "")
    return _cast(pc.replace_substring(digits, ",", "."))


def _decimal_mark(cells: pa.Array, frame: "pd.DataFrame", column: Hashable) -> str:
    empty = _matches(cells, "^$")
    point, comma = (empty | _matches(cells, _SPELLINGS[mark]) for mark in ".,")
    if not (point | comma).all():
        raise _refusal(frame, column, ~(point | comma), "is not a number. Correct it or leave the cell empty")
    if not point.all() and not comma.all():
        odd = ~point if point.sum() >= comma.sum() else ~comma
        raise _refusal(frame, column, odd, f"has another decimal mark than the other rows. Correct it. {_GARBLED}")
    shown = _marks_shown(cells)
    unclear = _matches(cells, "[.,]")
    if shown:
        # Thousands marks come with a fixed number of decimals, so 2.125 beside 1,5 may well be a slip.
        mark = shown.pop()
        unclear = _matches(cells, _TWO_WAYS) & ~_matches(cells, f"[{mark}]")
        if not unclear.any():
            return mark
    elif not unclear.any():
        return "."
    else:  # only values like 1.234 or 1.234.567, so the other columns decide
        others = _marks_in(frame)
        if comma.all() and (others == {","} or ("," in others and not point.all())):
            return ","
        if point.all() and (not _matches(cells, ",").any() or not comma.all()):
            return "."
    problem = "is ambiguous: its sign may mark decimals or thousands. Save the column without thousands marks"
    raise _refusal(frame, column, unclear, f"{problem} and with other than three decimals. {_GARBLED}")


def _marks_in(frame: "pd.DataFrame") -> set[str]:
    head = frame.head(_EVIDENCE_ROWS).to_numpy(object).ravel()
    return _marks_shown(
        _tidy(pa.array([cell for cell in head if isinstance(cell, str) and len(cell) < 40], pa.string()))
    )


def _marks_shown(cells: pa.Array) -> set[str]:
    """The signs that some cell uses in a way that only a decimal mark can be used."""
    clear = ~_matches(cells, _TWO_WAYS)
    return {
        mark for mark in ".," if (clear & _matches(cells, _SPELLINGS[mark]) & _matches(cells, rf"[{mark}]\d")).any()
    }


def _tidy(cells: pa.Array) -> pa.Array:
    cells = pc.utf8_trim_whitespace(cells)
    for pattern, replacement in (("[\u00a0\u202f\u2009]", " "), ("’", "'"), ("^[−–]", "-"), (_MISSING, "")):
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def _matches(cells: pa.Array, pattern: str) -> NDArray[np.bool_]:
    return np.asarray(pc.match_substring_regex(cells, pattern))


def _cast(cells: pa.Array) -> NDArray[np.float64]:
    return np.array(pc.if_else(pc.equal(cells, ""), "nan", cells).cast(pa.float64()))


def _refusal(frame: "pd.DataFrame", column: Hashable, bad: NDArray[np.bool_], problem: str) -> LesbarError:
    row = int(bad.argmax())
    return LesbarError(f"Column '{column}', row {row + 1:,}: {str(frame[column].iloc[row])[:60]!r} {problem}.")

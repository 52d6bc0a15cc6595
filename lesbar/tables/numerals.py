"""Read a column as numbers, however a program or a German or English spreadsheet has spelt them."""

from collections.abc import Hashable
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
    try:  # as programs write them
        values = _cast(cells)
    except pa.ArrowInvalid:
        pass
    else:
        fractions = cells.filter(pa.array(np.isfinite(values) & (values != np.round(values))))
        if len(fractions) and not _matches(fractions[:20], _TWO_WAYS).all():
            return values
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
        raise _refusal(frame, column, odd, f"does not fit the decimal mark of the other rows. {_GARBLED}")
    shown = _marks_shown(cells)
    if len(shown) == 1:
        return shown.pop()
    unclear = _matches(cells, "[.,]")
    if not unclear.any():
        return "."
    # Only values like 1.234 or 1.234.567, so the other columns decide.
    others = _marks_in(frame)
    if others == {","} and comma.all():
        return ","
    if point.all() and not _matches(cells, ",").any():
        return "."
    advice = "could have a decimal mark or thousands marks. Write the column without thousands marks, as in 1.2340"
    raise _refusal(frame, column, unclear, advice)


_GARBLED = "Correct it. If Excel has garbled a CSV file's decimal points, edit an .xlsx matrix instead"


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

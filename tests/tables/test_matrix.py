import json
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lesbar.errors import LesbarError
from lesbar.tables.matrix import read_matrix
from lesbar.tables.numerals import numbers
from lesbar.tables.parquet import FORMAT_VERSION
from lesbar.tables.recipe import Column, Recipe
from lesbar.tables.writing import open_writer
from tests.tables.corpora import open_corpus

STORED = Path(__file__).parent / "stored"
RECIPE = Recipe(
    (
        Column("token.words", "token", "Words.", log=True),
        Column("my.share", "my", "A share.", version="2", provider="plugin"),
    ),
    unit="sentence",
    text_column="inhalt",
    annotation="1",
    spacy_model="de_core_news_lg-3.8.0",
)
NAN = np.nan


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_matrix_of_every_format_version_opens(version):
    """The stored files are never written again: a new format version adds one."""
    matrix = read_matrix(STORED / f"matrix-{version}.parquet")
    assert matrix.recipe == RECIPE
    assert matrix.frame["id"].tolist() == ["007", "008"]
    np.testing.assert_array_equal(numbers(matrix.frame, "token.words"), [4, 0])
    np.testing.assert_array_equal(numbers(matrix.frame, "my.share"), [0.25, NAN])


def test_parts_make_one_matrix_only_if_they_were_made_alike(tmp_path):
    table = pa.table({"text": ["Titel"], "inhalt": ["Ja."], "token.words": [1.0], "my.share": [0.5]})
    for name, recipe in ("a1", RECIPE), ("a2", RECIPE), ("b", None):
        with open_writer(tmp_path / f"{name}.parquet", recipe) as writer:
            writer.write(table)
    matrix = read_matrix(tmp_path / "a*.parquet")
    assert (matrix.recipe, matrix.frame.index.tolist()) == (RECIPE, [0, 1])
    assert open_corpus(tmp_path / "a1.parquet").text_column == "inhalt"
    with pytest.raises(LesbarError, match="not parts of one matrix"):
        read_matrix(tmp_path)


@pytest.mark.parametrize(
    ("record", "message"),
    [(json.dumps({"format": FORMAT_VERSION + 1}), "Upgrade lesbar"), ('{"format": 1}', "damaged"), ("[", "damaged")],
)
def test_a_record_that_cannot_be_read(tmp_path, record, message):
    pq.write_table(pa.table({"a": [1.0]}, metadata={"lesbar": record}), tmp_path / "a.parquet")
    with pytest.raises(LesbarError, match=message):
        read_matrix(tmp_path / "a.parquet")


def test_a_truncated_or_changed_file_is_refused(tmp_path):
    content = (STORED / "matrix-1.parquet").read_bytes()
    for broken in b"", content[:-20], content.replace(np.float64(0.25).tobytes(), np.float64(0.75).tobytes()):
        (tmp_path / "a.parquet").write_bytes(broken)
        with pytest.raises(LesbarError, match="truncated, damaged or not a Parquet file"):
            read_matrix(tmp_path / "a.parquet")


def test_a_matrix_saved_by_german_excel(tmp_path):
    path = tmp_path / "a.csv"
    content = "id;text;MOS;letters;share\r\n1;Schöne Grüße;3,125;1.234;1,5E-05\r\n2;Ja, gut.;2;17;\r\n;;;;\r\n"
    path.write_bytes(content.encode("cp1252"))
    frame = read_matrix(path).frame
    values = [numbers(frame, name) for name in ("MOS", "letters", "share")]
    np.testing.assert_array_equal(values, [[3.125, 2], [1234, 17], [1.5e-5, NAN]])
    path.write_text(content + "Summe;;5,125;1.251;\n", "utf-8")
    with pytest.raises(LesbarError, match=r"last row \('Summe'\)"):
        read_matrix(path)


@pytest.mark.parametrize(
    ("cells", "beside", "expected"),
    [
        (["1.5", "", "-2e3", "7"], "", [1.5, NAN, -2000, 7]),
        (["1,5", " 2 ", "NA", None, "−0,125", "3,125"], "0.5", [1.5, 2, NAN, NAN, -0.125, 3.125]),
        (["1.234,50", "12,00"], "", [1234.5, 12]),
        (["1,234.5", "1,234,567"], "", [1234.5, 1234567]),
        (["1\u00a0234,5", "1’234"], "", [1234.5, 1234]),
        (["1.234", "2"], "", [1.234, 2]),
        (["1.234", "2"], "0.5", [1.234, 2]),
        (["1.234", "1.234.567"], "0,5", [1234, 1234567]),
        (["1,234", "2"], "0,5", [1.234, 2]),
        ([1.5, None, "2"], "", [1.5, NAN, 2]),
        (pd.array([1, None], "Int64"), "", [1, NAN]),
        (pd.Categorical(["1,5", None]), "", [1.5, NAN]),
        ([None, None], "", [NAN, NAN]),
    ],
)
def test_numbers(cells, beside, expected):
    np.testing.assert_array_equal(numbers(pd.DataFrame({"x": cells, "other": beside}), "x"), expected)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1", "schwer"], "row 2: 'schwer' is not a number"),
        (["0.25", "01. Mai"], "row 2: '01. Mai' is not a number"),
        (["1", "1,2,3"], "row 2: '1,2,3' is not a number"),
        (["1", "inf"], "row 2: 'inf' is not a finite number"),
        (["1,5", "2,5", "3.5"], "row 3: '3.5' has another decimal mark"),
        (["0.25", "0.5", "1.888.888.889"], "row 3: '1.888.888.889' has another decimal mark"),
        (["2", "1.888.888.889"], "row 2: '1.888.888.889' is ambiguous"),
        (["2", "1,234"], "row 2: '1,234' is ambiguous"),
        (["1,5", "2.125"], "row 2: '2.125' is ambiguous"),
        (pd.to_datetime(["2024-05-01"]), "row 1: '2024-05-01 00:00:00' is not a number"),
    ],
)
def test_what_is_no_clear_number_names_its_row(cells, message):
    with pytest.raises(LesbarError, match=f"Column 'x', {message}"):
        numbers(pd.DataFrame({"x": cells}), "x")


@given(st.lists(st.integers(-(10**11), 10**11), min_size=1), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_spreadsheet_format_with_two_decimals(cents, marks):
    cells = [f"{value / 100:,.2f}".translate(str.maketrans(",.", marks)) for value in cents]
    assert numbers(pd.DataFrame({"x": cells}), "x").tolist() == [value / 100 for value in cents]

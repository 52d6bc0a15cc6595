"""What we write, as other people's programs read it, and what they write."""

import csv
import io
import json
import shutil
import subprocess
import sys

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lesbar
from lesbar import LesbarError
from lesbar.files.decoding import zstd
from lesbar.tables import formulas
from lesbar.tables.matrix import read_matrix
from lesbar.tables.reading import Corpus
from lesbar.tables.writing import open_writer

TEXTS = ["Müller & Söhne <AG>", " Mit Rand ", None, "=1+1", "Zwei\nZeilen"]
NUMBERS = {f"n{column}": [1.5 * column, None, -2.0, None, 0.25] for column in range(30)}
ROWS = pd.DataFrame({"id": list("abcde"), "text": ["", "Anna Berg lacht. Es regnet.", " ", "Ja. Nein. Gut.", ""]})


def write(path, columns):
    with open_writer(path) as writer:
        writer.write(pa.table(columns))
    return path


@pytest.mark.parametrize("program", ["soffice", "Rscript"])
def test_a_workbook_opens_in_libreoffice_and_openxlsx(tmp_path, program):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    book = write(tmp_path / "book.xlsx", {"text": TEXTS, **NUMBERS})
    office = [
        f"-env:UserInstallation={tmp_path.as_uri()}",
        "--convert-to",
        "csv:Text - txt - csv (StarCalc):44,34,76",
        book,
    ]
    r = ["-e", 'write.csv(openxlsx::read.xlsx("book.xlsx"), "book.csv", row.names=FALSE, na="")']
    command = ["env", "LC_ALL=C.UTF-8", program, *(office if program == "soffice" else r)]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "book.csv"), pd.DataFrame({"text": TEXTS, **NUMBERS}))


@pytest.fixture(scope="module")
def conllu(tmp_path_factory):
    folder = tmp_path_factory.mktemp("conllu")
    ROWS.to_parquet(folder / "in.parquet")
    return lesbar.annotate_file(folder / "in.parquet", folder / "out.conllu")


def test_conllu_with_empty_rows_passes_the_validator_and_spacys_converter(conllu):
    from spacy.training.converters import conllu_to_docs

    command = [sys.executable, "-m", "udtools.cli", "--lang", "de", "--level", "1", conllu]
    assert "PASSED" in subprocess.run(command, capture_output=True, text=True).stderr
    (doc,) = conllu_to_docs(conllu.read_text(), no_print=True)
    assert [(name.text, name.label_) for name in doc.ents] == [("Anna Berg", "PER")]


def test_rows_survive_an_editor_that_drops_comments(conllu, tmp_path, caplog):
    def rows_without(*comments):
        lines = [line for line in conllu.read_text().splitlines(keepends=True) if not line.startswith(comments)]
        (tmp_path / "edited.conllu").write_text("".join(lines))
        return read_matrix(lesbar.featurize_file(tmp_path / "edited.conllu", features="token.words")).frame

    assert rows_without()[["id", "text"]].equals(ROWS)
    assert "each sentence is a row" not in caplog.text
    assert rows_without("# newdoc")[["id", "text"]].equals(ROWS)
    assert len(rows_without("#")) == 5
    assert "each sentence is a row: 5 rows" in caplog.text


@pytest.mark.parametrize("text", ["Hallo;=1+1;x", "a\n=1+1", 'a;"=1+1"', "a\t@SUM(1)", "a\n- cmd|x", "a;+1+1"])
def test_no_cell_is_a_formula_under_another_separator(tmp_path, text):
    path = write(tmp_path / "out.csv", {"id": ["1"], "text": [text], "token.words": [1.0]})
    for separator in ";\t":
        cells = [cell for row in csv.reader(io.StringIO(path.read_text()), delimiter=separator) for cell in row]
        assert not any(cell.lstrip('"').startswith(tuple("=+-@")) for cell in cells)
    assert read_matrix(path).frame.text.tolist() == [text]


@given(st.text("'\";\n=-+ 1a(", max_size=8))
def test_the_guard_can_always_be_taken_off(text):
    assert formulas.unguarded([formulas.Guard()(text)]) == [text]


@pytest.mark.parametrize("column", ["score", "fold", "user.name", "suggestion"])
def test_a_strangers_apostrophe_stays(tmp_path, column):
    (tmp_path / "in.csv").write_text(f"text,{column}\n'-Ja.,3\n")
    assert read_matrix(tmp_path / "in.csv").frame.text.tolist() == ["'-Ja."]


def test_json_lines_are_strict_json(tmp_path):
    path = write(tmp_path / "out.jsonl", {"a": [float("inf")], "b": [[float("nan")]], "c": ["Infinity"]})
    assert json.loads(path.read_text(), parse_constant=pytest.fail) == {"a": None, "b": [None], "c": "Infinity"}


def test_zstandard_with_the_longest_window(tmp_path):
    with zstd.open(tmp_path / "in.jsonl.zst", "w", options={zstd.CompressionParameter.window_log: 31}) as file:
        file.write(b'{"text": "Ja."}\n')
    assert read_matrix(tmp_path / "in.jsonl.zst").frame.text.tolist() == ["Ja."]


def test_wide_integers_and_views_are_copied(tmp_path):
    frame = pl.DataFrame({"id": pl.Series([2**100], dtype=pl.Int128), "raw": [b"x"], "text": ["Ja. Gut."]})
    assert lesbar.featurize(frame, "token.words", per_sentence=True)["id"].to_list() == [2**100] * 2
    views = {"raw": pa.array([b"x"], pa.binary_view()), "tags": pa.array([["a"]], pa.list_(pa.string_view()))}
    table = pa.table({**views, "text": ["Ja. Gut."]})
    assert lesbar.featurize(table, "token.words", per_sentence=True)["raw"].to_pylist() == [b"x"] * 2
    pq.write_table(table, tmp_path / "in.parquet")
    out = lesbar.featurize_file(tmp_path / "in.parquet", features="token.words", per_sentence=True)
    assert pq.read_table(out)["tags"].to_pylist() == [["a"]] * 2
    frame.write_parquet(tmp_path / "wide.parquet")
    with pytest.raises(LesbarError, match="Int128"):
        lesbar.featurize_file(tmp_path / "wide.parquet")


def piped(monkeypatch, data, **options):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data.encode() if isinstance(data, str) else data)))
    corpus = Corpus.open("-", **options)
    return [text for batch in corpus.batches() for text in corpus.texts(batch)]


@pytest.mark.parametrize("data", ["id,text\n1,Ja.\n2,Nein.\n", "Text;Note\nJa.;1,5\nNein.;2", "text\nJa.\nNein.\n"])
def test_a_piped_table_gives_its_rows(monkeypatch, data):
    assert piped(monkeypatch, data) == ["Ja.", "Nein."]
    assert piped(monkeypatch, data, input_format="txt") == [data.rstrip()]


@pytest.mark.parametrize(
    "data", ["Hallo Anna,\nes geht, danke.", "Text\nDas ist gut.", "Wort, Satz, Text\nDas ist gut."]
)
def test_a_piped_letter_is_one_text(monkeypatch, data):
    assert piped(monkeypatch, data) == [data]


def test_a_doubtful_pipe_names_the_cause(monkeypatch):
    broken = 't": "Ab."}\n{"text": "Ja."}\n'
    with pytest.raises(LesbarError, match="line 1: truncated"):
        piped(monkeypatch, broken)
    assert piped(monkeypatch, broken, skip=True) == ["", "Ja."]
    table = "id,inhalt\n1,Das ist ein Satz.\n"
    for data, kind in ((table, "csv"), (zstd.compress(table.encode()), "csv.zst")):
        with pytest.raises(LesbarError, match="--input-format"):
            piped(monkeypatch, data)
        assert piped(monkeypatch, data, input_format=kind) == ["Das ist ein Satz."]
    assert piped(monkeypatch, "<p>Ja.</p>", input_format="html") == ["Ja."]

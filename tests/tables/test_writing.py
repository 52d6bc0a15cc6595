import csv
import datetime as dt
import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from lesbar.errors import LesbarError
from lesbar.files.atomic import replacing
from lesbar.tables.arrays import floats
from lesbar.tables.matrix import read_matrix
from lesbar.tables.numerals import numbers
from lesbar.tables.writing import check_output, default_output, open_writer, with_columns
from tests.tables.corpora import open_corpus

FORMATS = ["parquet", "csv", "tsv", "csv.gz", "jsonl", "jsonl.zst", "xlsx"]
TEXTS = ["=1+1", "{=A1}", "NA", " Rand ", 'Er sagte "Tschüss",\r\nund\tging; 100%', "a\x0bb _x000D_", "<r>x</r>", ""]

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")


def write(path, *tables):
    with open_writer(path) as writer:
        for table in tables:
            writer.write(table)
    return path


@pytest.mark.parametrize("extension", FORMATS)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=10)
@given(values=arrays(float, (len(TEXTS), 3), elements=st.floats(-1e300, 1e300) | st.sampled_from([np.nan, 0.1 + 0.2])))
def test_texts_and_values_come_back_exactly(tmp_path, extension, values):
    ids = [f"00{index}" for index in range(len(TEXTS))]
    table = with_columns(pa.table({"id": ids, "text": TEXTS}), ["a.x", "a.y", "a.z"], values)
    path = write(tmp_path / f"out.{extension}", table[:0], table[:3], table[3:])
    frame = read_matrix(path).frame
    assert frame.columns.tolist() == table.column_names
    assert frame["id"].tolist() == ids
    assert frame["text"].fillna("").tolist() == TEXTS
    np.testing.assert_array_equal(np.transpose([numbers(frame, name) for name in ("a.x", "a.y", "a.z")]), values)


@pytest.mark.parametrize("extension", FORMATS)
def test_a_single_column_keeps_its_empty_text(tmp_path, extension):
    corpus = open_corpus(write(tmp_path / f"out.{extension}", pa.table({"text": ["Ja, gut.", None, "Nein."]})))
    assert corpus.texts(next(corpus.batches())) == ["Ja, gut.", "", "Nein."]


def test_csv_is_spelt_for_pandas(tmp_path):
    table = with_columns(pa.table({"text": ["Grüße, Amt", None]}), ["a", "b"], np.array([[np.nan, 0.5], [3, np.nan]]))
    path = write(tmp_path / "out.csv", table)
    assert path.read_bytes() == 'text,a,b\n"Grüße, Amt",,0.5\n,3.0,\n'.encode()
    pd.testing.assert_frame_equal(pd.read_csv(path), table.to_pandas())


def test_standard_output_is_plain_csv(capsysbinary):
    write("-", pa.table({"text": ["Schön."], "given": [np.inf], "a": [None], "b": [1.5]}))
    assert capsysbinary.readouterr().out == "text,given,a,b\nSchön.,inf,,1.5\n".encode()


def test_json_lines_come_back_with_their_nested_values(tmp_path):
    record = {"text": "Ja.", "meta": {"tags": ["a", 1]}, "100%": True, "key": 2**60, "none": None}
    (tmp_path / "in.jsonl").write_text(json.dumps(record))
    batch = next(open_corpus(tmp_path / "in.jsonl").batches())
    path = write(tmp_path / "out.jsonl", with_columns(batch, ["a", "b"], np.array([[np.nan, 2]])))
    assert json.loads(path.read_text()) == record | {"a": None, "b": 2}


def test_a_workbook_has_typed_cells_and_no_formula(tmp_path):
    row = {"text": "=HYPERLINK(A1)", "n": 3, "ok": True, "am": dt.date(2024, 5, 1), "key": 10**17 + 1}
    path = write(tmp_path / "out.xlsx", pa.Table.from_pylist([row]))
    assert next(open_corpus(path).batches()).to_pylist() == [row | {"key": "100000000000000001"}]
    with zipfile.ZipFile(path) as archive:
        assert b"<f" not in archive.read("xl/worksheets/sheet1.xml")


def test_what_a_workbook_cannot_hold_is_refused(tmp_path):
    with pytest.raises(LesbarError, match="Row 2, column 'text': 32,768 characters"):
        write(tmp_path / "out.xlsx", pa.table({"text": ["a" * 32_767, "😀" * 16_384]}))
    with pytest.raises(LesbarError, match="at most 1,048,575 rows"):
        write(tmp_path / "out.xlsx", pa.table({"text": pa.nulls(1_048_576)}))
    with pytest.raises(LesbarError, match="at most 1,048,575 rows"):
        check_output(tmp_path / "out.xlsx", rows=1_048_576)
    assert not list(tmp_path.iterdir())


def test_small_batches_make_long_row_groups(tmp_path):
    path = write(tmp_path / "out.parquet", *[pa.table({"a": np.zeros(1000)})] * 200)
    stored = pq.read_metadata(path)
    sizes = [stored.row_group(number).num_rows for number in range(stored.num_row_groups)]
    assert sum(size for size in sizes if size >= 16_000) > 100_000
    assert len(sizes) < 25


def test_with_columns_shares_memory():
    values = np.zeros((2, 2), order="F")
    table = with_columns(pa.table({"text": ["a", "b"]}), ["x", "y"], values)
    assert np.shares_memory(table["y"].chunk(0).to_numpy(), values)


def test_default_output(tmp_path):
    (tmp_path / "news.2024.csv.gz").touch()
    assert default_output(tmp_path / "news.2024.csv.gz") == tmp_path / "news.2024.features.parquet"
    assert default_output(tmp_path, "scores") == tmp_path.with_name(f"{tmp_path.name}.scores.parquet")
    assert default_output(tmp_path / "*.gz") == default_output(tmp_path)
    assert default_output("-") == "-"


@posix
@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("in.csv", "also an input"),
        ("soft.csv", "also an input"),
        ("hard.csv", "also an input"),
        ("out.xls", "Cannot tell the format"),
        ("out.parquet.gz", "Cannot tell the format"),
        ("gone/out.csv", "does not exist"),
        (".", "is a folder"),
    ],
)
def test_check_output(tmp_path, out, message):
    (tmp_path / "in.csv").touch()
    (tmp_path / "soft.csv").symlink_to("in.csv")
    (tmp_path / "hard.csv").hardlink_to(tmp_path / "in.csv")
    with pytest.raises(LesbarError, match=message):
        check_output(tmp_path / out, [tmp_path / "in.csv"])


@pytest.mark.parametrize("extension", FORMATS)
def test_an_interruption_leaves_the_earlier_output(tmp_path, extension):
    path = tmp_path / f"out.{extension}"
    path.write_text("earlier")
    with pytest.raises(KeyboardInterrupt), open_writer(path) as writer:
        writer.write(pa.table({"text": ["Ja."]}))
        raise KeyboardInterrupt
    assert path.read_text() == "earlier"
    assert list(tmp_path.iterdir()) == [path]


@posix
def test_a_full_disk_gives_one_message_and_leaves_the_earlier_output(tmp_path):
    script = """
import resource, sys, numpy
from lesbar.errors import LesbarError
from lesbar.tables import arrays
from lesbar.tables import writing
table = writing.pa.Table.from_arrays([arrays.number_array(numpy.random.rand(20_000))], ["a"])
resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
for out in sys.argv[1:]:
    try:
        with writing.open_writer(out) as writer:
            writer.write(table)
    except LesbarError as error:
        print(error)
"""
    paths = [tmp_path / f"out.{extension}" for extension in FORMATS]
    for path in paths:
        path.write_text("earlier")
    run = subprocess.run([sys.executable, "-B", "-c", script, *paths], capture_output=True, text=True)
    assert (run.stderr, run.stdout.count("Free some disk space")) == ("", len(FORMATS))
    assert {path: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys(paths, "earlier")


@posix
def test_the_draft_of_a_killed_run_is_hidden_and_then_removed(tmp_path):
    script = "import os\nfrom lesbar.files.atomic import replacing\nwith replacing('a.csv'): os.kill(os.getpid(), 9)"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path)
    assert [path.name[0] for path in tmp_path.iterdir()] == ["."]
    with replacing(tmp_path / "b.csv") as running:
        with replacing(tmp_path / "c.csv"):
            pass
        assert running.exists()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b.csv", "c.csv"]


@posix
def test_permissions_and_links_stay(tmp_path):
    usual, private, link = (tmp_path / name for name in ("usual", "private.csv", "link.csv"))
    usual.touch()
    private.touch(0o600)
    link.symlink_to(private)
    table = pa.table({"text": ["Ja."]})
    assert write(tmp_path / "new.csv", table).stat().st_mode == usual.stat().st_mode
    assert write(link, table).is_symlink()
    assert (private.stat().st_mode & 0o777, private.read_text("utf-8")) == (0o600, "text\nJa.\n")


@posix
def test_a_pipe_or_device_is_written_to_and_stays(tmp_path, capfd):
    table = pa.table({"text": ["Ja."]})
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        assert write(tmp_path / "pipe", table).is_fifo()
        assert pipe.read() == "text\nJa.\n"
    write(Path("/dev/stdout"), table)
    assert capfd.readouterr().out == "text\nJa.\n"


@pytest.mark.skipif(os.name == "nt", reason="needs file modes")
def test_the_default_output_of_a_read_only_folder_is_in_the_working_folder(tmp_path):
    (tmp_path / "corpus.csv").touch()
    tmp_path.chmod(0o555)
    assert str(default_output(tmp_path / "corpus.csv")) == "corpus.features.parquet"
    tmp_path.chmod(0o700)


FORMULAS = ['=HYPERLINK("http://example.org")', "+A1", "- Punkt", "@SUM(A1)", "-1+1", "'=A1", "''@"]
HARMLESS = ["-1.5", "+49", "-1.234,5", "-2e-5", "'s ist so", "a=b"]


def first_cells(path):
    with path.open(newline="", encoding="utf-8") as file:
        return [row[0] for row in csv.reader(file, delimiter="\t" if path.suffix == ".tsv" else ",")]


@pytest.mark.parametrize("extension", ["csv", "tsv"])
def test_formulas_get_an_apostrophe_that_reading_takes_off(tmp_path, caplog, monkeypatch, extension):
    table = pa.table({"=text": FORMULAS + HARMLESS, "token.words": [-1.0] * 13})
    path = write(tmp_path / f"out.{extension}", table)
    assert first_cells(path) == ["'=text", *("'" + text for text in FORMULAS), *HARMLESS]
    assert "before 8 cell(s)" in caplog.text
    assert read_matrix(path).frame["=text"].tolist() == FORMULAS + HARMLESS
    monkeypatch.setenv("LESBAR_FORMULA_GUARD", "off")
    assert first_cells(write(path, table)) == ["=text", *FORMULAS, *HARMLESS]


def test_other_peoples_apostrophes_and_standard_output_stay(tmp_path, monkeypatch):
    (tmp_path / "in.csv").write_text("id,text\n=1,'=A1\n")
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    write("-", *open_corpus(tmp_path / "in.csv").batches())
    assert sys.stdout.getvalue() == "id,text\n=1,'=A1\n"
    monkeypatch.setattr(sys, "stdout", None)
    with pytest.raises(LesbarError, match="Standard output is closed"):
        write("-")


def test_undefined_is_null_in_parquet(tmp_path):
    table = with_columns(pa.table({"text": list("abcdefghijk")}), ["x"], np.array([[1.0], [np.nan]] * 5 + [[3.0]]))
    assert pq.read_table(write(tmp_path / "out.parquet", table))["x"].to_pylist() == [1, None] * 5 + [3]
    np.testing.assert_array_equal(floats(table[7:]["x"]), [np.nan, 1, np.nan, 3])


@pytest.mark.parametrize("extension", FORMATS)
def test_floats_between_texts_keep_their_columns(tmp_path, extension):
    row = {"a": 1.5, "b": None, "text": "<r>Müller & Sohn</r>", "c": None, "d": 2.5, "note": "null"}
    table = pa.Table.from_pylist([row, row | {"b": 0.25, "c": 0.5}])
    frame = read_matrix(write(tmp_path / f"out.{extension}", table)).frame
    assert frame.columns.tolist() == list(row)
    assert frame[["text", "note"]].to_numpy().tolist() == [[row["text"], "null"]] * 2
    np.testing.assert_array_equal([numbers(frame, name) for name in "abcd"], table.select(list("abcd")).to_pandas().T)

import datetime as dt
import io
import subprocess
import sys
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from lesbar.errors import LesbarError
from lesbar.files import opening
from lesbar.tables import source
from lesbar.tables.columns import find_column, frame_text_column
from lesbar.tables.folders import shards
from tests.tables.corpora import open_corpus

SENTENCES = ["Das Amt ist heute zu.", "Morgen ist es wieder offen."]


def whole(corpus):
    return pa.concat_tables(corpus.batches())


def workbook(path, corner=(0, 0), **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd.mm.yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(corner[0] + index, corner[1], row)
    return path


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"id": [1, 2], "TEXT": ["a", "b"], "note": SENTENCES}, "TEXT"),
        ({"Satz": SENTENCES, "Kommentar": SENTENCES}, "Satz"),
        ({"title": ["Amt", "Bad Ems"], "body": SENTENCES}, "body"),
        ({"sentence": ["1", "2"], "text": SENTENCES}, "text"),
        ({"sentence": [1, 2], "body": SENTENCES}, "body"),
        ({"text": ["brief_1", "brief_2"], "sentence": SENTENCES}, "sentence"),
        ({"id": ["a", "b"], "text": [None, ""]}, "text"),
        ({0: ["Haus", "Hof"]}, 0),
    ],
)
def test_the_text_column_is_found(columns, expected):
    assert frame_text_column(pd.DataFrame(columns)) == expected


def test_an_unclear_text_column_lists_the_candidates():
    frame = pd.DataFrame({"id": [1, 2], "schwer": SENTENCES, "leicht": SENTENCES})
    with pytest.raises(LesbarError, match=r"--text-column: 'schwer', 'leicht'\.$"):
        frame_text_column(frame)
    assert frame_text_column(frame, "Leicht") == "leicht"


def test_find_column():
    assert find_column(["mos", "MOS"], "MOS") == "MOS"
    assert find_column(["id", "Gro\u0308ße"], "größe") == "Gro\u0308ße"
    with pytest.raises(LesbarError, match=r"no column 'MOS'\. Did you mean 'MOS_R'"):
        find_column(["id", "MOS_R"], "MOS")
    with pytest.raises(LesbarError, match="Several columns are called 'Mos'"):
        find_column(["mos", "MOS"], "Mos")


@pytest.mark.parametrize("corner", [(0, 0), (40, 3)])
def test_a_workbook_keeps_its_cells(tmp_path, corner):
    rows = [
        ["Aushänge"],
        [],
        ["id", "code", "Text", "MOS", "am"],
        [1, "007", SENTENCES[0], 2, dt.date(2024, 5, 1)],
        [],
        [2, 8, None, 2.5, dt.datetime(2024, 5, 2, 12)],
    ]
    corpus = open_corpus(workbook(tmp_path / "a.xlsx", corner, Leer=[], Hinweis=[["Bitte lesen"]], Daten=rows))
    table = whole(corpus)
    assert table.to_pydict() == {
        "id": [1, 2],
        "code": ["007", "8"],
        "Text": [SENTENCES[0], None],
        "MOS": [2.0, 2.5],
        "am": [dt.datetime(2024, 5, 1), dt.datetime(2024, 5, 2, 12)],
    }
    assert table["id"].type == pa.int64()
    assert corpus.texts(table) == [SENTENCES[0], ""]


def test_several_sheets_of_texts_need_a_choice(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Mai=[["text"], ["Eins."]], Juni=[["text"], ["Zwei."], [], ["Drei."]])
    with pytest.raises(LesbarError, match="--sheet: 'Mai', 'Juni'"):
        open_corpus(path)
    with pytest.raises(LesbarError, match="no sheet 'Juli'"):
        open_corpus(path, sheet="Juli")
    assert whole(open_corpus(path, sheet="juni"))["text"].to_pylist() == ["Zwei.", None, "Drei."]


def test_json_lines_keep_their_types_and_late_keys(tmp_path):
    path = tmp_path / "a.jsonl"
    first = '{"id": "007", "text": "Gr\\u00fc\\u00df \\ud83d\\ude00", "n": 1, "key": 9007199254740993}\n\n'
    path.write_text(first * 1000 + '{"n": 1.5, "late": true, "id": 8}')
    corpus = open_corpus(path)
    rows = whole(corpus).to_pylist()
    assert corpus.rows == 1001
    assert rows[0] == {"id": "007", "text": "Grüß 😀", "n": 1, "key": 9007199254740993, "late": None}
    assert rows[-1] == {"id": "8", "text": None, "n": 1.5, "key": None, "late": True}


def test_parquet_keeps_its_types(tmp_path):
    table = pa.table(
        {
            "price": [Decimal("1.50"), None],
            "tags": [["a"], []],
            "text": pa.array([SENTENCES[0], None]).dictionary_encode(),
            "small": pa.array([1, 2], pa.int8()),
        }
    )
    pq.write_table(table, tmp_path / "a.parquet")
    corpus = open_corpus(tmp_path / "a.parquet")
    assert whole(corpus).equals(table)
    assert corpus.texts(table) == [SENTENCES[0], ""]
    with pytest.raises(LesbarError, match="'small' holds int8, not text"):
        open_corpus(tmp_path / "a.parquet", text_column="small")


def test_a_text_that_parquet_stores_once_counts_each_time(tmp_path, monkeypatch):
    path = tmp_path / "a.parquet"
    pq.write_table(pa.table({"text": ["Wort " * 20_000] * 300}), path)
    assert max(batch.nbytes for batch in open_corpus(path).batches()) <= source.BATCH_BYTES
    monkeypatch.setattr(opening, "FREE_BYTES", 5_000_000)
    with pytest.raises(LesbarError, match="row 64: the file unpacks to more than 5 MB"):
        open_corpus(path)


def test_the_limit_on_a_workbook(tmp_path, monkeypatch):
    path = workbook(tmp_path / "a.xlsx", Daten=[["text"], *([f"{index}" + "a" * 30_000] for index in range(100))])
    monkeypatch.setattr(opening, "FREE_BYTES", 1_000_000)
    with pytest.raises(LesbarError, match="unpacks to more than 1 MB"):
        open_corpus(path)


def test_text_files_are_one_row_each(tmp_path):
    folder = tmp_path / "Briefe [alt]"
    (folder / "mai").mkdir(parents=True)
    (folder / "b.txt").write_bytes("Schöne Grüße,\r\n\r\nIhr Amt".encode("cp1252"))
    (folder / "a.TXT").write_bytes(b"")
    (folder / "mai" / "a.txt").write_text("Hallo.", "utf-16")
    (folder / "._b.txt").write_bytes(b"\0\5")
    corpus = open_corpus(folder)
    assert shards(folder) is None
    assert whole(corpus).to_pydict() == {
        "file": ["a.TXT", "b.txt", "mai/a.txt"],
        "text": ["", "Schöne Grüße,\r\n\r\nIhr Amt", "Hallo."],
    }
    assert len(corpus.source.files) == corpus.rows == 3
    assert whole(open_corpus(folder / "mai" / "a.txt")).to_pylist() == [{"file": "a.txt", "text": "Hallo."}]


def test_standard_input_is_one_text(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("Grüße,\nIhr Amt".encode())))
    assert whole(open_corpus("-")).to_pylist() == [{"text": "Grüße,\nIhr Amt"}]


def test_shards(tmp_path):
    for name in ("b.csv.gz", "a.parquet", "a.features.parquet", "~$c.xlsx", ".hidden.csv", "README.txt", "_SUCCESS"):
        (tmp_path / name).touch()
    assert shards(tmp_path) == [tmp_path / "a.parquet", tmp_path / "b.csv.gz"]
    assert shards(tmp_path / "*.features.*") == [tmp_path / "a.features.parquet"]
    assert shards(tmp_path / "a.parquet") is None
    (tmp_path / "brief.txt").touch()
    with pytest.raises(LesbarError, match="both tables"):
        shards(tmp_path)


def test_a_table_without_rows_gives_one_empty_batch(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n")
    assert [batch.to_pydict() for batch in open_corpus(tmp_path / "a.csv").batches()] == [{"id": [], "text": []}]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("gone.csv", None, "There is no file"),
        ("a.doc", "", "Cannot tell the format.*Save it as .docx"),
        ("a.xlsx", "id,text\n", "not an XLSX file"),
        ("a.parquet", "id,text\n1,Ein Satz.\n", "not a Parquet file"),
        ("a.jsonl", '{"text": "Ja."}\n{"text": "Ne', "line 2: truncated or not JSON"),
        ("a.jsonl", '[{"text": "Ja."}]', "line 1: not an object"),
        ("a.jsonl", '{"text": ["Ja."]}', "holds lists or objects"),
    ],
)
def test_faults_are_named(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_text(content)
    with pytest.raises(LesbarError, match=message):
        open_corpus(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "sheet"),
    [
        ("textcomplexityde/ratings.csv", None),
        ("textcomplexityde/TextComplexityDE19.xlsx", "Final_Ratings_Table"),
        ("germeval2022/training_set.csv", None),
    ],
)
def test_the_published_ratings(data, name, sheet):
    corpus = open_corpus(data / name, sheet=sheet)
    texts = corpus.texts(whole(corpus))
    assert len(texts) == 1000
    assert texts[:50] == pd.read_csv(data / "textcomplexityde/benchmark.csv")["text"][:50].tolist()


def test_csv_and_parquet_need_no_pandas(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1,Ein Satz.\n")
    script = """
import sys, numpy
from lesbar.tables.reading import Corpus
from lesbar.tables.writing import open_writer, with_columns
for source, out in ("a.csv", "b.parquet"), ("b.parquet", "c.csv"):
    corpus = Corpus.open(source)
    with open_writer(out) as writer:
        for batch in corpus.batches():
            writer.write(with_columns(batch, [out], numpy.ones((len(corpus.texts(batch)), 1))))
assert not {"pandas", "xlsxwriter", "python_calamine"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert (tmp_path / "c.csv").read_text("utf-8") == "id,text,b.parquet,c.csv\n1,Ein Satz.,1.0,1.0\n"

import gzip
import io
import json
import os
import sys
import tempfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lesbar.errors import LesbarError
from lesbar.files import opening
from lesbar.tables.folders import shards
from tests.tables.corpora import open_corpus

GOOD = {"jsonl": '{"id": "%d", "text": "Schön, ja."}\n', "csv": '%d,"Schön, ja."\n'}
LINES = (GOOD["jsonl"] % 1 + GOOD["jsonl"] % 2).encode()
ROWS = [{"id": "1", "text": "Schön, ja."}, {"id": "2", "text": "Schön, ja."}]


def whole(corpus):
    return pa.concat_tables(corpus.batches())


@pytest.mark.parametrize(("name", "codec"), [("a.jsonl.zst", "zstd"), ("a.json.gz", "gzip"), ("a.JSON.ZST", "zstd")])
def test_compressed_lines_are_read_whole_or_refused(tmp_path, name, codec):
    packed = pa.compress(LINES, codec, asbytes=True)
    (tmp_path / name).write_bytes(packed * 2)  # as `cat` joins shards
    assert whole(open_corpus(tmp_path / name)).to_pylist() == ROWS * 2
    (tmp_path / name).write_bytes(packed + b"no archive")
    with pytest.raises(LesbarError, match=f"truncated, damaged or not a {codec} file"):
        open_corpus(tmp_path / name, skip=True)


@pytest.mark.parametrize("rest", ["", "Halber Sa"])
@pytest.mark.parametrize(("suffix", "codec"), [("gz", "gzip"), ("zst", "zstd")])
@pytest.mark.parametrize(("kind", "head", "line"), [("jsonl", "", '{"text": "%s"}\n'), ("csv", "text\n", "%s\n")])
def test_the_rows_before_the_cut_of_a_compressed_file_are_kept(tmp_path, caplog, kind, head, line, suffix, codec, rest):
    texts, path = [f"Das ist Satz {number}." for number in range(3300)], tmp_path / f"a.{kind}.{suffix}"
    packed = pa.compress((head + "".join(line % text for text in texts) + rest).encode(), codec, asbytes=True)
    path.write_bytes(packed + packed[:12])
    with pytest.raises(LesbarError, match=r"line 3,30[12]: .*truncated.*--on-error skip"):
        open_corpus(path)
    corpus = open_corpus(path, skip=True)
    table = whole(corpus)
    assert corpus.texts(table) == [*texts, ""]
    assert "truncated" in corpus.problems(table)[-1]
    assert caplog.text.count("all that is lost") == 1


def test_json_lines_from_a_pipe_leave_no_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LINES * 700)))
    assert whole(open_corpus("-")).to_pylist() == ROWS * 700
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LINES[:-5])))
    with pytest.raises(LesbarError, match="Standard input, line 2"):
        open_corpus("-")


@pytest.mark.parametrize("head", ["", "# newdoc\n# text = Gut.\n"])
def test_conllu_from_a_pipe(monkeypatch, head):
    lines = head + "1\tGut" + "\t_" * 7 + "\tSpaceAfter=No\n2\t." + "\t_" * 8 + "\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    assert whole(open_corpus("-"))["text"].to_pylist() == ["Gut."]


def test_half_an_emoji_is_an_ordinary_row(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": "Ja \ud83d, \\ud83d 😀", "tags": ["\ude00"]}))
    assert whole(open_corpus(tmp_path / "a.jsonl")).to_pylist() == [{"text": "Ja �, \\ud83d 😀", "tags": '["�"]'}]


@pytest.mark.parametrize(
    ("kind", "bad", "reason"),
    [
        ("jsonl", b'{"id": "2", "text": "Sch\n', "truncated or not JSON"),
        ("jsonl", b'{"id": "2", "text": "Sch\xf6n"}\n', "bytes that are not UTF-8"),
        ("jsonl", b'{"text": ["Ja."]}\n', "is a list or an object"),
        ("jsonl", b"[2]\n", "not an object"),
        ("jsonl", b'{"text": "' + b"a" * 1200 + b'"}\n', "longer than 500"),
        ("csv", b"2,Sch\xffn\n", "bytes that are not UTF-8"),
        ("csv", b"2\n", "1 cell"),
        ("csv", b"2,Ja, gut.\n", "3 cell"),
        ("csv", b'2,"Sch\n', "quote"),
        ("csv", b"2," + b"a" * 1200 + b"\n", "longer than 500"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_line_stops_the_run_or_keeps_its_place(tmp_path, monkeypatch, kind, bad, reason):
    monkeypatch.setattr(opening, "MAX_ROW_CHARACTERS", 500)
    path, start, line = tmp_path / f"a.{kind}", "id,text\n" * (kind == "csv"), 2 + (kind == "csv")
    path.write_bytes((start + GOOD[kind] % 1).encode() + bad + (GOOD[kind] % 3 + GOOD[kind] % 4).encode() + bad)
    with pytest.raises(LesbarError, match=f"line {line}: .*{reason}.*--on-error skip"):
        open_corpus(path)
    corpus = open_corpus(path, skip=True)
    table = whole(corpus)
    assert corpus.rows == 5
    assert corpus.texts(table) == ["Schön, ja.", "", "Schön, ja.", "Schön, ja.", ""]
    places = [problem.partition(":")[0] for problem in corpus.problems(table)]
    assert places == ["", f"line {line}", "", "", f"line {line + 3}"]
    assert table["id"].take([0, 2, 3]).to_pylist() == ["1", "3", "4"]


def test_a_stray_byte_among_ascii_is_no_other_encoding(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(b'{"text": "Sch\\u00f6n"}\n{"text": "Ja \xff\xfe"}\n')
    with pytest.raises(LesbarError, match="line 2: has bytes"):
        open_corpus(tmp_path / "a.jsonl")


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.parquet"])
def test_only_the_chosen_columns_are_read(tmp_path, name):
    row = {"ID": "7", "score": "9", "text": "Ja.", "text.old": "Nein."}
    (tmp_path / "a.csv").write_text(",".join(row) + "\n" + ",".join(row.values()))
    (tmp_path / "a.jsonl").write_text(json.dumps(row))
    pq.write_table(pa.Table.from_pylist([row]), tmp_path / "a.parquet")
    corpus = open_corpus(tmp_path / name)
    table = whole(corpus.select(["text", "id", "text"]))
    assert (table.column_names, table.to_pylist()) == (["text", "ID"], [{"text": "Ja.", "ID": "7"}])
    with pytest.raises(LesbarError, match="no column 'url'"):
        corpus.select(["url"])


def test_a_folder_names_what_it_leaves_out(tmp_path, caplog):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(LINES))
    for name in ("b.jsonl.zst", "c.jsonl.xz", "info.json", "paper.pdf", ".hidden"):
        (tmp_path / name).touch()
    assert [path.name for path in shards(tmp_path)] == ["a.jsonl.gz", "b.jsonl.zst"]
    assert "3 file(s)" in caplog.text
    assert "'c.jsonl.xz', 'info.json', 'paper.pdf'" in caplog.text


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_dangling_link_fails_and_a_loop_repeats_nothing(tmp_path):
    (tmp_path / "a.txt").write_text("Ja.")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert open_corpus(tmp_path).rows == 1
    (tmp_path / "b.txt").symlink_to("gone.txt")
    with pytest.raises(LesbarError, match=r"b\.txt: it is a link that leads nowhere"):
        open_corpus(tmp_path)
    (tmp_path / "c.csv").symlink_to("gone.csv")
    (shard,) = shards(tmp_path / "*.csv")
    with pytest.raises(LesbarError, match=r"c\.csv: it is a link that leads nowhere"):
        open_corpus(shard)

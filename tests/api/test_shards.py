import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack

import pandas as pd
import polars as pl
import pytest

import lesbar
from lesbar import LesbarError
from lesbar.tables.matrix import read_matrix
from tests.engine.test_faults import wait_until
from tests.helpers import LESBAR, distinct_texts, write_corpus


def write_shards(folder, count, rows):
    folder.mkdir()
    texts = distinct_texts(count * rows)
    for number in range(count):
        write_corpus(folder / f"{number}.csv", texts[number * rows : (number + 1) * rows])
    return texts


def written(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.glob("[!.]*")}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_rerun_skips_the_finished_parts(tmp_path, jobs):
    texts = write_shards(tmp_path / "in", 5, 3)
    out = lesbar.featurize_file(tmp_path / "in", features="token", jobs=jobs)
    assert pd.read_parquet(out).text.tolist() == texts
    before = written(out)

    (out / "1.parquet").unlink()
    (out / "2.parquet").write_text("truncated")
    write_corpus(tmp_path / "in/3.csv", ["Neu."])
    lesbar.featurize_file(tmp_path / "in/*.csv", features="token", jobs=jobs)
    assert sorted(name for name, time in written(out).items() if time != before[name]) == [
        f"{n}.parquet" for n in "123"
    ]
    assert pd.read_parquet(out).text.tolist() == [*texts[:9], "Neu.", *texts[12:]]

    lesbar.featurize_file(tmp_path / "in", features="syllable", jobs=jobs)
    assert "token.words" not in pd.read_parquet(out / "0.parquet")


def test_a_folder_with_a_stale_or_missing_part_is_not_read_as_the_corpus(tmp_path):
    write_shards(tmp_path / "in", 2, 2)
    out = lesbar.featurize_file(tmp_path / "in", features="token")
    (tmp_path / "in/1.csv").rename(tmp_path / "in/renamed.csv")
    lesbar.featurize_file(tmp_path / "in", features="token")
    with pytest.raises(LesbarError, match=r"not in its last run: '1\.parquet'"):
        lesbar.score_file(out)
    (out / "1.parquet").unlink()
    assert len(read_matrix(out).frame) == 4
    (out / "0.parquet").unlink()
    with pytest.raises(LesbarError, match=r"missing or out of date: '0\.parquet'"):
        read_matrix(out)
    assert len(read_matrix(out / "*.parquet").frame) == 2


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_shard_lets_the_others_finish(tmp_path, jobs):
    write_shards(tmp_path / "in", 3, 1)
    (tmp_path / "in/00.jsonl").write_text('{"text": "Gut."}\n{"text": "Abgeb')
    (tmp_path / "in/01.csv").symlink_to(tmp_path / "nowhere")
    with pytest.raises(LesbarError, match=r"(?s)2 of 5 files failed.*00\.jsonl, line 2.*01\.csv"):
        lesbar.featurize_file(tmp_path / "in", tmp_path / "out", "token.words", jobs=jobs)
    assert sorted(written(tmp_path / "out")) == ["0.parquet", "1.parquet", "2.parquet"]
    with pytest.raises(LesbarError, match="incomplete"):
        read_matrix(tmp_path / "out")


def test_parts_can_be_scored(tmp_path):
    texts = write_shards(tmp_path / "in", 2, 3)
    scores = pd.read_parquet(lesbar.score_file(lesbar.featurize_file(tmp_path / "in")))
    assert scores.score.tolist() == pytest.approx(lesbar.score(texts).score.tolist())


@pytest.mark.parametrize(("out", "message"), [("in", "mix"), ("in/out", "mix"), ("all.csv", "folder of Parquet parts")])
def test_parts_get_a_folder_of_their_own(tmp_path, out, message):
    write_shards(tmp_path / "in", 2, 1)
    with pytest.raises(LesbarError, match=message):
        lesbar.featurize_file(tmp_path / "in", tmp_path / out)


def write_lines(path, *records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def test_shards_with_other_keys_types_and_no_rows_are_one_table(tmp_path):
    write_lines(tmp_path / "in/0.json")
    write_lines(tmp_path / "in/1.json", {"id": 1, "text": "Ja.", "rank": 1, "year": None, "tags": "x"})
    write_lines(
        tmp_path / "in/_2.json", {"id": "b", "Text": "Ja, gut.", "rank": 2.5, "year": 7, "tags": [1], "url": "u"}
    )
    write_lines(tmp_path / "in/_temporary/0/1.json", {"id": 1, "text": "Ja."})
    (tmp_path / "in/dataset_info.json").write_text('{\n  "rows": 2\n}')
    out = lesbar.featurize_file(tmp_path / "in", features="token.words")
    expected = {"id": ["1", "b"], "text": ["Ja.", "Ja, gut."], "rank": [1, 2.5], "year": [None, 7]}
    expected |= {"tags": ['"x"', "[1]"], "url": [None, "u"], "token.words": [1, 2]}
    assert list(pl.read_parquet(out).to_dict(as_series=False).items()) == list(expected.items())
    assert pd.read_parquet(out).shape == read_matrix(out).frame.shape == (2, 7)
    before = written(out)
    assert written(lesbar.featurize_file(tmp_path / "in", features="token.words")) == before
    assert pd.read_parquet(lesbar.score_file(out)).score.notna().tolist() == [True, True]


def test_all_shards_are_measured_on_one_column(tmp_path):
    long, short = "Das ist ein langer Satz.", "Kurz"
    write_lines(tmp_path / "in/0.jsonl", {"title": short, "content": long})
    write_lines(tmp_path / "in/1.jsonl", {"title": long + " Ja.", "content": long})
    out = lesbar.featurize_file(tmp_path / "in", features="token.words")
    assert pd.read_parquet(out)["token.words"].tolist() == [5, 5]
    write_lines(tmp_path / "in/2.jsonl", {"title": long, "content": short})
    with pytest.raises(LesbarError, match=r"in 'content', but .*2\.jsonl seems to have them in 'title'.*--text-column"):
        lesbar.featurize_file(tmp_path / "in", features="token.words")
    lesbar.featurize_file(tmp_path / "in", features="token.words", text_column="content")
    assert pd.read_parquet(out)["token.words"].tolist() == [5, 5, 1]


def test_the_tasks_of_an_array_fill_one_folder(tmp_path):
    texts = write_shards(tmp_path / "in", 5, 2)
    write_lines(tmp_path / "in/5.jsonl", {"text": "Ja.", "further": 1})
    plugin = tmp_path / "plugin.py"  # without a version, so that no two tasks have the same fingerprint
    plugin.write_text("import lesbar\n\n@lesbar.feature('shard.size')\ndef size(doc):\n    return len(doc)\n")

    def task(shard, features="token.words"):
        return lesbar.featurize_file(tmp_path / "in", tmp_path / "out", features, shard=shard, plugins=[plugin])

    assert sorted(written(task("1/3"))) == ["1.parquet", "4.parquet"]
    with pytest.raises(LesbarError, match="incomplete"):
        read_matrix(task("2/3"))
    assert read_matrix(task("0/3")).frame.text.tolist() == [*texts, "Ja."]
    assert pl.read_parquet(tmp_path / "out")["further"].to_list() == [None] * 10 + [1]
    with pytest.raises(LesbarError, match="out of date"):
        read_matrix(task("0/3", "token.types"))
    with pytest.raises(LesbarError, match="from 0 to N - 1"):
        task("3/3")


def test_tasks_share_a_folder_of_documents(tmp_path):
    for name in ("a/1.txt", "a/2.txt", "b/3.txt"):
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text("Das Amt ist zu.")
    for shard in ("0/2", "1/2"):
        out = lesbar.score_file(tmp_path / "in", shard=shard)
    assert read_matrix(out).frame.file.tolist() == ["a/1.txt", "b/3.txt", "a/2.txt"]


def test_shards_without_a_suffix_take_the_format_that_is_given(tmp_path):
    write_lines(tmp_path / "in/part-00000", {"text": "Ja, gut."})
    out = lesbar.featurize_file(tmp_path / "in", features="token.words", input_format="jsonl")
    assert pd.read_parquet(out)["token.words"].tolist() == [2]


def test_a_cluster_that_loses_a_worker_gives_the_rows_of_a_local_run(tmp_path, empty_cache):
    distributed = pytest.importorskip("distributed")
    texts = write_shards(tmp_path / "in", 8, 250)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address, out = f"tcp://127.0.0.1:{port}", tmp_path / "out"

    with ExitStack() as exits:

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
            command += ["--dashboard-address", "127.0.0.1:0"]
            process = exits.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
            exits.callback(process.kill)
            return process

        dask("scheduler", "--port", str(port))
        victim, _ = (dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2))
        with distributed.Client(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)

        command = [*LESBAR, "featurize", tmp_path / "in", "-o", out, "--scheduler", address]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as job:
            wait_until(lambda: out.exists() and written(out))
            victim.kill()
            assert len(written(out)) < 8
            assert re.search("Wrote 8 of 8", job.communicate(timeout=300)[1])
        single = lesbar.score_file(tmp_path / "in/0.csv", tmp_path / "scores.parquet", scheduler=address)

    local = lesbar.featurize(texts, cache=False)
    assert pd.read_parquet(out)[local.columns].equals(local)
    assert pd.read_parquet(single).score.equals(lesbar.score(texts[:250]).score)

"""Against SeaweedFS, a real S3 server, which these tests start on this machine."""

import json
import shutil
import socket
import subprocess
from contextlib import ExitStack

import pandas as pd
import psutil
import pytest

import lesbar
from lesbar import LesbarError
from lesbar.cli import main
from lesbar.tables.matrix import read_matrix
from tests.engine.test_faults import wait_until
from tests.helpers import ROOT, distinct_texts, run

fsspec = pytest.importorskip("fsspec")
pytest.importorskip("s3fs")
KEY, SECRET = "test-key-4711", "test-secret-0815"


def free_ports(count):
    with ExitStack() as exits:
        return [exits.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    if not shutil.which("weed"):
        pytest.skip("needs SeaweedFS")
    folder = tmp_path_factory.mktemp("s3")
    identity = {"name": "test", "credentials": [{"accessKey": KEY, "secretKey": SECRET}], "actions": ["Admin"]}
    (folder / "users.json").write_text(json.dumps({"identities": [identity]}))
    services = [f"{service}.port{grpc}" for service in ("s3", "master", "volume", "filer") for grpc in ("", ".grpc")]
    ports = dict(zip(services, free_ports(len(services)), strict=True))
    command = [
        "weed",
        "server",
        "-s3",
        "-ip=127.0.0.1",
        "-ip.bind=127.0.0.1",
        f"-dir={folder}",
        "-s3.config=users.json",
    ]
    command += ["-s3.port.iceberg=0", "-master.telemetry=false", "-master.raftHashicorp", "-volume.max=20"]
    command += ["-master.volumeSizeLimitMB=32", *(f"-{name}={port}" for name, port in ports.items())]
    with (
        subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        try:
            patch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{ports['s3.port']}")
            patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
            patch.setenv("AWS_ACCESS_KEY_ID", KEY)
            patch.setenv("AWS_SECRET_ACCESS_KEY", SECRET)
            listening = psutil.Process(server.pid).net_connections
            wait_until(lambda: ports["s3.port"] in (each.laddr.port for each in listening()))
            files = fsspec.filesystem("s3", use_listings_cache=False)
            files.mkdir("corpora")
            yield files
        finally:
            server.kill()


def put_shards(s3, folder, texts):
    for number, text in enumerate(texts):
        s3.pipe(f"corpora/{folder}/{number}.jsonl", json.dumps({"text": text, f"key{number}": 1}).encode())


@pytest.mark.parametrize("suffix", ["csv.gz", "xlsx", "parquet"])
def test_a_file_goes_from_a_url_to_a_url(s3, tmp_path, monkeypatch, suffix):
    s3.pipe("corpora/one.csv", "id;text\n1;Schön, danke.".encode("cp1252"))
    out = lesbar.featurize_file("s3://corpora/one.csv", f"s3://corpora/one.out.{suffix}", "token.words")
    assert read_matrix(out).frame["token.words"].astype(float).tolist() == [2]
    monkeypatch.chdir(tmp_path)
    assert str(lesbar.featurize_file("s3://corpora/one.csv", features="token.words")) == "one.features.parquet"
    with pytest.raises(LesbarError, match="also an input"):
        lesbar.featurize_file("s3://corpora/one.csv", "s3://corpora/one.csv")


def test_finished_parts_are_skipped_and_make_one_table(s3, caplog):
    caplog.set_level("INFO", "lesbar")
    texts, out = distinct_texts(4), "s3://corpora/features"
    put_shards(s3, "shards", texts)
    lesbar.featurize_file("s3://corpora/shards/*.jsonl", out, "token", shard="0/2")
    with pytest.raises(LesbarError, match="incomplete"):
        read_matrix(out)
    put_shards(s3, "shards", ["Neu."])
    lesbar.featurize_file("s3://corpora/shards/", out, "token", jobs=1)
    assert "Wrote 3 of 4 parts" in caplog.text
    assert read_matrix(out).frame.text.tolist() == ["Neu.", *texts[1:]]
    assert pd.read_parquet("corpora/features", filesystem=s3).filter(like="key").sum().tolist() == [1] * 4


def test_a_cluster_reads_and_writes_urls(s3):
    distributed = pytest.importorskip("distributed")
    put_shards(s3, "cluster", ["Ja.", "Ja, gut."])
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        address = cluster.scheduler_address
        out = lesbar.featurize_file("s3://corpora/cluster", "s3://corpora/clustered", "token.words", scheduler=address)
    assert read_matrix(out).frame["token.words"].tolist() == [1, 2]


def test_documents_models_and_reports(s3):
    for name in ("a.txt", "old/b.md"):
        s3.pipe(f"corpora/letters/{name}", b"Das Amt ist zu.")
    scores = read_matrix(lesbar.score_file("s3://corpora/letters", "s3://corpora/letters.parquet")).frame
    assert scores.file.tolist() == ["a.txt", "old/b.md"]
    matrix = lesbar.featurize_file(ROOT / "examples/corpus.csv", "s3://corpora/rated.parquet", "token,syllable")
    for command in ("train", "evaluate", "report"):
        out = f"s3://corpora/{command}.{'lesbar' if command == 'train' else 'html'}"
        assert (
            main([command, matrix, "--target", "rating", "-o", out, *["--model", "ridge"] * (command != "report")]) == 0
        )
        assert s3.size(out) > 1000
    assert lesbar.score(["Das Amt ist zu."], "s3://corpora/train.lesbar").score.notna().all()


def test_errors_name_their_cause_and_no_secret(s3, monkeypatch):
    put_shards(s3, "secret", ["Ja."])
    with pytest.raises(LesbarError, match=r"no file s3://corpora/nothing\.csv"):
        lesbar.featurize_file("s3://corpora/nothing.csv")
    with pytest.raises(LesbarError, match="no bucket 'other'"):
        lesbar.featurize_file("s3://corpora/secret", "s3://other/out")
    with pytest.raises(LesbarError, match="password") as refusal:
        lesbar.featurize_file(f"s3://{KEY}:{SECRET}@corpora/secret")
    assert SECRET not in str(refusal.value)
    out = lesbar.featurize_file("s3://corpora/secret", "s3://corpora/stored", "token.words")
    assert not any(SECRET.encode() in data or KEY.encode() in data for data in s3.cat(out, recursive=True).values())

    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong-secret")
    result = run("featurize", "s3://corpora/secret/0.jsonl", "-o", "-")
    assert result.stderr.startswith("lesbar: Cannot reach s3://corpora/secret/0.jsonl")
    assert "wrong-secret" not in result.stderr

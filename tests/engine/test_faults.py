"""Whatever happens to a run: no hang, no orphan, no half-written output, and the next run resumes."""

import os
import signal
import subprocess
import sys
import time

import pandas as pd
import psutil
import pytest

import lesbar
from lesbar.engine import workers
from lesbar.engine.cache import Cache
from lesbar.engine.plan import Plan
from lesbar.engine.process import cores
from tests.helpers import LESBAR, distinct_texts, run, write_corpus

TEXTS = distinct_texts(9000)
pytestmark = [pytest.mark.usefixtures("empty_cache"), pytest.mark.skipif(os.name == "nt", reason="needs signals")]


def cached_rows():
    return len(Cache.from_environment().get(Plan.of("default").column_groups()[0].key, TEXTS))


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        ("ctrl-c", 130, "interrupted"),
        ("terminate", 130, "interrupted"),
        ("kill", -9, ""),
        ("dead worker", 1, "A worker process died"),
    ],
)
def test_an_interrupted_run(tmp_path, fault, status, message):
    corpus, out = write_corpus(tmp_path / "corpus.csv", TEXTS), tmp_path / "out.parquet"
    out.write_text("the earlier output")
    command = [*LESBAR, "featurize", corpus, "-o", out, "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        wait_until(cached_rows)
        children = psutil.Process(process.pid).children(recursive=True)
        match fault:
            case "ctrl-c":
                os.killpg(process.pid, signal.SIGINT)
            case "dead worker":
                children[0].kill()
            case _:
                getattr(process, fault)()
        try:
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == status
    assert message in errors
    assert "Traceback" not in errors
    wait_until(lambda: all(map(is_gone, children)), 10)
    assert out.read_text() == "the earlier output"
    assert 0 < cached_rows() < len(TEXTS)

    assert run("featurize", write_corpus(corpus, TEXTS[:5]), "-o", out).returncode == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cache", "corpus.csv", "out.parquet"]


def test_a_worker_that_dies_in_the_middle_of_an_answer():
    class Fatal:
        def __reduce__(self):
            os._exit(1)

    with workers.processes(1) as pool:
        with pytest.raises(lesbar.LesbarError, match="worker process died"):
            pool.submit(lambda: [bytes(10**6), Fatal()]).result(60)
        assert pool.submit(len, "next").result(60) == 4


def test_two_runs_at_once_with_workers_equal_one_process(tmp_path):
    corpus, out = write_corpus(tmp_path / "corpus.csv", TEXTS[:1500] * 2), tmp_path / "out.parquet"
    runs = [subprocess.Popen([*LESBAR, "featurize", corpus, "-o", out, "--jobs", "2"]) for _ in range(2)]
    assert [process.wait(300) for process in runs] == [0, 0]
    expected = lesbar.featurize(TEXTS[:1500] * 2, jobs=1, cache=False)
    assert pd.read_parquet(out)[expected.columns].equals(expected)


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_workers_start_from_a_script_without_a_main_guard_that_has_loaded_torch(tmp_path, start_method):
    script = tmp_path / "script.py"
    script.write_text(f"""
import importlib.util, multiprocessing, lesbar
multiprocessing.set_start_method({start_method!r})
if importlib.util.find_spec("torch"):
    import torch
    torch.ones(200, 200) @ torch.ones(200, 200)
texts = [f"Wir lesen den Antrag {{n}}." + " Ja." * (n % 3) for n in range(4500)]
print(lesbar.featurize(texts, "token.words", jobs=2)["token.words"].tolist() == [5 + n % 3 for n in range(4500)])
""")
    assert subprocess.check_output([sys.executable, script], text=True, timeout=300) == "True\n"


def test_forking_while_another_thread_featurizes():
    script = """
import os, threading, time, lesbar
lesbar.featurize("Gut.", "token")
def busy():
    while True:
        lesbar.featurize([f"Fall {n}." for n in range(300)], "token", cache=False)
threading.Thread(target=busy, daemon=True).start()
for _ in range(5):
    time.sleep(0.02)
    if not (child := os.fork()):
        os._exit(int(lesbar.featurize("Na gut.", "token").iloc[0, 0]))
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
os._exit(0)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120).split() == ["2"] * 5


@pytest.mark.parametrize("closed", [1, 2])
def test_a_closed_standard_stream(tmp_path, closed):
    corpus, out = write_corpus(tmp_path / "corpus.csv", TEXTS[:2500]), tmp_path / "out.csv"
    command = [*LESBAR, "featurize", corpus, "-o", out, "--features", "token.words", "--jobs", "2"]
    assert subprocess.run(command, preexec_fn=lambda: os.close(closed), timeout=120).returncode == 0
    assert len(pd.read_csv(out)) == 2500


@pytest.mark.parametrize(
    ("files", "most"),
    [({"cpu.max": "50000 100000"}, 1), ({"cpu.max": "max 100000"}, None), ({"cpu/cpu.cfs_quota_us": "9"}, 1)],
)
def test_a_container_s_quota_limits_the_workers(tmp_path, files, most):
    (tmp_path / "cpu").mkdir()
    for name, content in {"cpu/cpu.cfs_period_us": "10", **files}.items():
        (tmp_path / name).write_text(content + "\n")
    assert cores(tmp_path) == (most or cores(tmp_path / "absent"))


def test_a_full_disk(tmp_path):
    import resource

    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    corpus, out = write_corpus(tmp_path / "corpus.csv", TEXTS[:200]), tmp_path / "out.csv"
    lesbar.featurize(TEXTS[:1])
    out.write_text("the earlier output")
    result = run("featurize", corpus, "-o", out, preexec_fn=fill_disk)
    assert (result.returncode, out.read_text()) == (1, "the earlier output")
    assert "disk space" in result.stderr
    assert run("featurize", corpus, "-o", out).returncode == 0


def test_a_home_that_cannot_be_written(tmp_path):
    from tests.helpers import RESOURCES

    (tmp_path / "file").touch()  # unlike a mode, this stops root too
    environment = {
        **os.environ,
        "LESBAR_HOME": str(tmp_path / "file/home"),
        "LESBAR_CACHE": str(tmp_path / "file/cache"),
    }
    options = ("--features", "clause.passive", "--spacy-model", RESOURCES.pipeline_folder)
    assert run("featurize", "-", *options, input="Es wird gelacht.", env=environment).stdout.endswith(",1.0\n")

import json
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from lesbar.cli import main
from lesbar.tables.matrix import read_matrix
from tests.helpers import EXAMPLES


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copy(EXAMPLES / "corpus.csv", "corpus.csv")


def test_the_matrix_has_the_input_then_the_listed_features(corpus, capsys):
    assert main(["features", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert main(["featurize", corpus, "--unit", "sentence"]) == 0
    matrix = read_matrix("corpus.features.parquet")
    assert matrix.frame.columns.tolist() == ["id", "text", "rating", *(entry["name"] for entry in listed)]
    pd.testing.assert_frame_equal(matrix.frame.iloc[:, :3], pd.read_csv(corpus, dtype=str))
    assert (matrix.recipe.unit, matrix.recipe.spacy_model) == ("sentence", "de_core_news_lg-3.8.0")


def test_per_sentence_to_standard_output(tmp_path, capfd):
    (tmp_path / "in.csv").write_text("id;Satz\n007;Es regnet. Wir bleiben hier.\n008;\n")
    assert main(["featurize", str(tmp_path / "in.csv"), "-o", "-", "--per-sentence", "--features", "token.words"]) == 0
    assert capfd.readouterr().out.splitlines() == [
        "id,Satz,source_row,char_start,char_end,token.words",
        "007,Es regnet.,0,0,10,2.0",
        "007,Wir bleiben hier.,0,11,28,3.0",
        "008,,1,0,0,0.0",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("featurize absent.csv", "absent.csv"),
        ("featurize corpus.csv --text-column body", "'body'"),
        ("featurize corpus.csv --features claus", "'clause'"),
        ("featurize corpus.csv --features wordnet --wordnet absent.xml", "absent.xml"),
        ("featurize corpus.csv --plugin absent.py", "absent.py"),
        ("featurize corpus.csv -o corpus.csv", "also an input"),
        ("featurize corpus.csv -o out.doc", ".parquet"),
        ("score corpus.csv -o corpus.csv", "also an input"),
        ("score corpus.csv --model corpus.csv", "not a lesbar model"),
        ("resources fetch germanet", "odenet"),
    ],
)
def test_a_mistake_gets_one_message_and_writes_nothing(corpus, tmp_path, capsys, arguments, message):
    assert main(arguments.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [(EXAMPLES / "corpus.csv").read_bytes()]


def test_cache_and_resources(corpus, empty_cache, capsys):
    assert main(["featurize", corpus, "--features", "token"]) == 0
    (empty_cache / "not ours").touch()
    assert [main(line.split()) for line in ("cache clear", "cache info", "resources fetch", "resources list")] == [
        0
    ] * 4
    printed = capsys.readouterr().out
    assert "size: 0.0 MB" in printed
    assert "de_core_news_lg: not fetched" not in printed
    assert [path.name for path in empty_cache.iterdir()] == ["not ours"]


def test_help_imports_nothing_heavy():
    trace = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "lesbar", "--help"], capture_output=True, text=True
    )
    assert "featurize" in trace.stdout
    assert "numpy" not in trace.stderr

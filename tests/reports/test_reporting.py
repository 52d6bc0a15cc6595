"""`lesbar.report` and `lesbar report`."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from lesbar.api.report import report
from lesbar.errors import LesbarError
from tests.reports.samples import page_data

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def matrix():
    random = np.random.default_rng(0)
    words = random.integers(3, 30, 30)
    return pd.DataFrame(
        {
            "id": range(30),
            "text": ["Wort " * count for count in words],
            "MOS": (1 + words / 8 + random.random(30)).round(2),
            "token.words": words,
            "character.letters": 5 * words + random.integers(0, 30, 30),
            "readability.lix": random.normal(40, 10, 30),
            "sentence.count": 1,
        }
        | {f"embedding.tiny_{n}": random.normal(size=30) for n in range(8)}
    )


def by_name(data, values):
    return dict(zip((feature["name"] for feature in data["features"]), values, strict=True))


def test_the_command_reads_a_german_csv_and_shows_features_only(matrix, tmp_path):
    matrix.loc[3, "MOS"] = np.nan
    matrix.to_csv(tmp_path / "m.csv", sep=";", decimal=",", index=False)
    script = "import sys, lesbar.cli; lesbar.cli.main(); print({'matplotlib', 'sklearn', 'spacy'} & set(sys.modules))"
    arguments = ["report", "m.csv", "--target", "mos", "-o", "r.html"]
    run = subprocess.run([sys.executable, "-c", script, *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (0, "set()\n"), run.stderr
    data = page_data(tmp_path / "r.html")
    found = by_name(data, data["target"]["correlation"]["pearson"])
    assert set(found) == {"token.words", "character.letters", "readability.lix", "embedding_tiny (PC 1)"}
    assert found["token.words"] == pytest.approx(matrix["token.words"].corr(matrix["MOS"]), abs=1e-6)


@pytest.mark.parametrize("dropped", ["text", "token.words"])
def test_length_is_held_constant_although_it_is_not_chosen(matrix, tmp_path, dropped):
    report(matrix.drop(columns=dropped), tmp_path / "r.html", target="MOS", features="character")
    precision = np.linalg.inv(matrix[["character.letters", "MOS", "token.words"]].corr())
    expected = -precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1])
    assert page_data(tmp_path / "r.html")["target"]["partial"]["pearson"] == pytest.approx([expected], abs=1e-6)


def test_without_any_length_the_page_says_so(matrix, tmp_path):
    report(matrix.drop(columns=["text", "token.words"]), tmp_path / "r.html", target="MOS")
    assert "Length cannot be held constant" in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["r.html", "r.svg", "r.pdf"])
def test_the_same_matrix_gives_the_same_file(matrix, tmp_path, name):
    report(matrix, tmp_path / name)
    first = (tmp_path / name).read_bytes()
    report(matrix, tmp_path / name)
    assert (tmp_path / name).read_bytes() == first


@pytest.mark.parametrize(
    ("out", "target", "message"),
    [
        ("r.docx", None, r"Use \.html"),
        ("missing/r.html", None, "does not exist"),
        ("r.html", "MOSS", "Did you mean 'MOS'"),
        ("r.html", "sentence.count", "Nothing can correlate"),
    ],
)
def test_a_refusal_keeps_the_old_report(matrix, tmp_path, out, target, message):
    (tmp_path / "r.html").write_text("old")
    with pytest.raises(LesbarError, match=message):
        report(matrix, tmp_path / out, target=target)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("r.html", "old")]

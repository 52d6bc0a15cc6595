"""`explain` and the outputs that are no matrices, on the inputs that `featurize` takes."""

import shutil

import pytest

import lesbar
from lesbar import LesbarError
from lesbar.cli import main
from lesbar.tables.matrix import read_matrix
from tests.helpers import write_corpus

PLUGIN = """
import lesbar

@lesbar.feature(["own.nouns", "own.length"], version=1)
def nouns(doc):
    assert "kaputt" not in doc.text
    return [token for token in doc if token.tag_ == "NN"], len(doc)
"""


@pytest.fixture
def plugins(tmp_path):
    (tmp_path / "own.py").write_text(PLUGIN)
    return [tmp_path / "own.py"]


@pytest.mark.parametrize("per_sentence", [False, True])
def test_explain_names_or_skips_the_row_on_which_a_plug_in_fails(plugins, caplog, per_sentence):
    texts = ["Das Haus steht.", "Es regnet. Das Rad ist kaputt.", "Der Baum fällt."]
    with pytest.raises(LesbarError, match=r"Row 2: the plug-in 'own\.nouns'"):
        lesbar.explain(texts, "own.nouns", plugins=plugins, per_sentence=per_sentence)
    found = lesbar.explain(texts, "own.nouns", plugins=plugins, per_sentence=per_sentence, on_error="skip")
    assert found[["source_row", "words"]].to_numpy().tolist() == [[0, "Haus"], [2, "Baum"]]
    assert "Skipped 1 row" in caplog.text


def test_a_plug_in_s_column_explains_if_it_returns_spans(plugins):
    explains = {entry["name"]: entry["explains"] for entry in lesbar.list_features("own", plugins=plugins)}
    assert explains == {"own.nouns": True, "own.length": False}


def test_explain_names_the_files_of_a_folder(tmp_path, capsys):
    for folder in ("tables", "letters"):
        (tmp_path / folder).mkdir()
    shutil.copy(write_corpus(tmp_path / "tables/a.csv", ["Gut.", "Es wird getanzt."]), tmp_path / "tables/b.csv")
    (tmp_path / "letters/a.txt").write_text("Gut.")
    (tmp_path / "letters/b.md").write_text("Es wird *getanzt*.")
    for folder in ("tables", "letters"):
        assert main(["explain", str(tmp_path / folder), "--features", "clause.passive"]) == 0
    places = [line.rpartition(":")[0] for line in capsys.readouterr().out.splitlines() if "clause.passive" in line]
    assert places == [str(tmp_path / name) for name in ("tables/a.csv, row 2", "tables/b.csv, row 2", "letters/b.md")]


@pytest.mark.parametrize("guard", ["on", "off"])
def test_texts_like_formulas_come_back_from_every_output(tmp_path, monkeypatch, guard):
    monkeypatch.setenv("LESBAR_FORMULA_GUARD", guard)
    texts = ["=SUMME(A1) ist falsch.", "'=So steht es da.", "'s ist kalt.", "- Ein Punkt", "@anna kommt.", "-5"]
    corpus = write_corpus(tmp_path / "corpus.csv", texts)
    for out in ("out.csv", "out.parquet"):
        lesbar.score_file(corpus, tmp_path / f"score.{out}")
        lesbar.annotate_file(corpus, tmp_path / f"annotate.{out}")
        lesbar.explain_file(corpus, tmp_path / f"explain.{out}", features="token.count,sentence.count")
    for command, column in [("score", "text"), ("annotate", "form"), ("explain", "words")]:
        guarded, plain = (read_matrix(tmp_path / f"{command}.out.{kind}").frame[column] for kind in ("csv", "parquet"))
        assert guarded.tolist() == plain.tolist()

"""Messy rows, chosen columns, and frames of other kinds."""

import base64
import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import lesbar
from lesbar import LesbarError
from lesbar.cli import main
from lesbar.runs import rows
from lesbar.tables.matrix import read_matrix


@pytest.mark.parametrize("per_sentence", [False, True])
@pytest.mark.parametrize(("command", "note"), [("featurize", "error_note"), ("score", "score_note")])
def test_skipped_rows_keep_their_place(tmp_path, capsys, command, note, per_sentence):
    lines = [json.dumps({"id": n, "text": text}).encode() for n, text in enumerate(["Es regnet.", "a " * 2_500_001])]
    corpus, out = tmp_path / "in.jsonl", tmp_path / "out.parquet"
    corpus.write_bytes(b"\n".join([*lines, b'{"id": 2, "text": "Abgeb', b'{"id": 3, "text": "Wir gehen heim."}']))
    arguments = [command, str(corpus), "-o", str(out), "--features", "token.words", *["--per-sentence"] * per_sentence]
    assert main(arguments) == 1
    assert "--on-error skip" in capsys.readouterr().err
    assert main([*arguments, "--on-error", "skip", "--keep", "id"]) == 0
    assert "Skipped 2 rows" in capsys.readouterr().err
    table = pq.read_table(out)
    assert "text" not in table.column_names
    assert table["token.words"].to_pylist() == [2, None, None, 3]
    assert [reason[:8] for reason in table[note].to_pylist()] == ["", "the text", "line 3: ", ""]


def test_a_long_cell_beside_a_long_text_is_repeated_in_pieces(tmp_path, monkeypatch):
    sizes, table = [], rows.Output.table
    monkeypatch.setattr(rows.Output, "table", lambda output: sizes.append(output.inputs.nbytes) or table(output))
    frame = pd.DataFrame({"text": ["Gut.", "Es regnet. " * 400, "Ja."], "html": ["a", "x" * 100_000, "b"]})
    frame.to_parquet(tmp_path / "in.parquet")
    out = lesbar.featurize_file(tmp_path / "in.parquet", features="token.words", per_sentence=True)
    assert max(sizes) < 20e6 < sum(sizes)
    assert pq.read_table(out, columns=["source_row"])[0].to_pylist() == [0, *[1] * 400, 2]


def test_a_blob_or_a_passage_without_spaces_is_an_ordinary_row():
    prose = "Das Bild zeigt unser Haus. Wir wohnen dort seit einem Jahr."
    image = "data:image/png;base64," + base64.b64encode(np.random.default_rng(0).bytes(150_000)).decode()
    scored = lesbar.score([prose, f"{prose}\n\n{image}", "今天天气很好" * 5000])
    assert scored.score_note.tolist() == ["", "", "not German"]
    assert scored.score[1] == pytest.approx(scored.score[0], abs=0.1)


def test_half_an_emoji():
    sentences = lesbar.featurize(["Gut \ud83d so. Ja."], "token.words", per_sentence=True)
    assert sentences.text.tolist() == ["Gut \ufffd so.", "Ja."]


def test_featurizing_a_matrix_again_keeps_its_features(tmp_path):
    (tmp_path / "in.csv").write_text("text\nEs regnet. Na gut.\n")
    first = lesbar.featurize_file(tmp_path / "in.csv", tmp_path / "a.parquet", "token.words", unit="sentence")
    second = read_matrix(lesbar.featurize_file(first, tmp_path / "b.parquet", "sentence.count"))
    assert (second.recipe.names, second.recipe.unit) == (["token.words", "sentence.count"], "sentence")
    assert second.frame["sentence.count"].tolist() == [1]
    with pytest.raises(LesbarError, match="the unit was sentence"):
        lesbar.featurize_file(first, tmp_path / "b.parquet", "sentence.count", unit="text")


def test_keep_chooses_and_orders_a_frame_s_columns():
    frame = pd.DataFrame({0: [object()], "text": ["Es regnet. Gut."], "url": ["x"]})
    assert lesbar.featurize(frame, "token.words", keep=["url", 0]).columns.tolist() == ["url", 0, "token.words"]
    assert lesbar.featurize(frame, "token.words", keep="").columns.tolist() == ["token.words"]
    assert lesbar.featurize(frame, "token.words", keep="text", per_sentence=True).text.tolist() == [
        "Es regnet.",
        "Gut.",
    ]
    with pytest.raises(LesbarError, match="no column 'link'"):
        lesbar.featurize(frame, keep="link")


@pytest.mark.parametrize("kind", ["pyarrow", "polars", "datasets"])
def test_a_frame_comes_back_in_its_own_kind(kind):
    library = pytest.importorskip(kind)
    columns = {"tags": [["a"], [], ["b"]], "url": list("xyz"), "text": ["Es regnet. Wir gehen heim.", None, "Gut."]}
    make = {"pyarrow": lambda: pa.table(columns), "polars": lambda: library.DataFrame(columns)}
    given = make.get(kind, lambda: library.Dataset.from_dict(columns))()

    def cells(frame, name):
        assert type(frame) is type(given)
        return frame[name].to_pylist() if kind == "pyarrow" else list(frame[name])

    matrix = lesbar.featurize(given)
    assert cells(matrix, "character.per_word_mean") == [4, None, 3]
    assert cells(lesbar.featurize(given, "token.words", per_sentence=True), "url") == list("xxyz")
    assert cells(lesbar.annotate(given), "form")[:2] == ["Es", "regnet"]
    np.testing.assert_allclose(
        np.array(cells(lesbar.score(matrix), "score"), float), lesbar.score(columns["text"]).score
    )
    assert lesbar.featurize(given["text"], "token.words").iloc[:, 0].tolist() == [5, 0, 1]

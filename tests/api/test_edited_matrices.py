"""A matrix as an input: an edited text, a corrected annotation and a skipped row are never passed over."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import lesbar
from lesbar import LesbarError
from lesbar.tables.matrix import read_matrix

TEXTS = ["Das Amt prüft den Antrag.", "Wir lesen die Akte.", "Der Pass wird geprüft."]
EDITED = [TEXTS[0], "Wir lasen die Ekte.", TEXTS[2]]


@pytest.fixture
def corpus(tmp_path):
    pd.DataFrame({"text": TEXTS}).to_csv(tmp_path / "corpus.csv", index=False)
    return tmp_path / "corpus.csv"


def scores(source, **options):
    return read_matrix(lesbar.score_file(source, source.with_name("scores.parquet"), **options)).frame


def edit_with_arrow(path):
    pq.write_table(pq.read_table(path).set_column(0, "text", pa.array(EDITED)), path)


def edit_with_pandas(path):
    pd.read_parquet(path).assign(text=EDITED).to_parquet(path)


@pytest.mark.parametrize("edit", [edit_with_arrow, edit_with_pandas])
def test_an_edited_text_is_scored_anew_and_its_features_are_not_copied(corpus, edit):
    edit(matrix := lesbar.featurize_file(corpus))
    np.testing.assert_allclose(scores(matrix)["score"], lesbar.score(EDITED)["score"], atol=1e-5)
    edit(matrix := lesbar.featurize_file(corpus, features="morphology"))
    with pytest.raises(LesbarError, match="first in row 2"):
        lesbar.featurize_file(matrix, corpus.with_name("more.parquet"), "token")
    lesbar.featurize_file(matrix, corpus.with_name("more.parquet"), "token", keep="text")


def test_the_digests_reveal_an_edit_that_changes_no_feature(corpus):
    edit_with_arrow(matrix := lesbar.featurize_file(corpus, features="token.words"))
    with pytest.raises(LesbarError, match="first in row 2"):
        lesbar.featurize_file(matrix, corpus.with_name("more.parquet"), "clause")


@pytest.mark.parametrize("suffix", ["parquet", "csv", "xlsx"])
def test_an_intact_matrix_gets_more_columns(corpus, suffix):
    matrix = lesbar.featurize_file(corpus, corpus.with_name(f"first.{suffix}"), "token,frequency")
    assert "clause.passive" in read_matrix(lesbar.featurize_file(matrix, features="clause")).frame


def test_rows_may_be_sorted_and_left_out(corpus):
    matrix = lesbar.featurize_file(corpus, features="token")
    for rows in ([2, 0, 1], [1, 2]):
        pq.write_table(pq.read_table(matrix).take(rows), matrix)
        assert len(read_matrix(lesbar.featurize_file(matrix, features="clause")).frame) == len(rows)
    with pytest.raises(LesbarError, match="first in row 2"):
        lesbar.featurize(lesbar.featurize(pd.DataFrame({"text": TEXTS}), "frequency").assign(text=EDITED), "token")


@pytest.mark.parametrize("features", ["default", "token"])
def test_a_skipped_row_keeps_its_reason(tmp_path, features):
    (tmp_path / "a.jsonl").write_text('{"text": "Das Amt ist zu."}\n{"text": "Das\n{"text": ""}\n', "utf-8")
    matrix = lesbar.featurize_file(tmp_path / "a.jsonl", features=features, on_error="skip")
    frame = read_matrix(matrix).frame
    expected = ["", frame["error_note"][1], "no words"]
    assert (
        expected[1] and scores(matrix)["score_note"].tolist() == expected == lesbar.score(frame)["score_note"].tolist()
    )


def test_a_corrected_annotation_is_used_or_refused(corpus):
    conllu = lesbar.annotate_file(corpus, corpus.with_suffix(".conllu"))
    conllu.write_text(
        conllu.read_text("utf-8").replace("VVPP", "ADJD").replace("\tAmt\tAmt\t", "\tAmt\tXyzzy\t"), "utf-8"
    )
    matrix = lesbar.featurize_file(conllu)
    corrected = scores(conllu)["score"]
    assert not np.allclose(corrected, lesbar.score(TEXTS)["score"], atol=1e-3)
    np.testing.assert_allclose(scores(matrix)["score"], corrected, atol=1e-5)
    matrix = lesbar.featurize_file(conllu, features="token")
    for again in (scores, lambda path: lesbar.featurize_file(path, features="clause")):
        with pytest.raises(LesbarError, match="Give the CoNLL-U file"):
            again(matrix)

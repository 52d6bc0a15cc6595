import numpy as np
import pandas as pd
import pytest

import lesbar
from lesbar import LesbarError
from lesbar.engine import stored_annotation
from tests.helpers import EXAMPLES, example_texts, run

SCORES = ["score", "score_low", "score_high"]


def test_scores_follow_difficulty_and_stay_on_the_scale():
    frame = pd.read_csv(EXAMPLES / "corpus.csv")
    scored = lesbar.score(frame)
    assert scored.score.corr(frame.rating) > 0.85
    assert (np.diff(scored[["score_low", "score", "score_high"]], axis=1, prepend=1, append=7) >= 0).all()


def test_a_text_scores_the_mean_of_its_sentences_weighted_by_words():
    easy, hard = "Das Amt ist heute zu.", example_texts()[30]
    parts = lesbar.score([easy, hard])[SCORES].to_numpy()
    whole = lesbar.score([f"{easy} {hard}", f"{hard} This one is not in German at all. {easy}"])[SCORES].to_numpy()
    np.testing.assert_allclose(whole, [np.average(parts, axis=0, weights=[5, 12])] * 2, atol=1e-4)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("", "no words"),
        (None, "no words"),
        ("?! ...", "no words"),
        ("The office is closed today. Please come back tomorrow morning.", "not German"),
        ("Le bureau est fermé aujourd'hui.", "not German"),
        ("xkcdq wrtzp qqqj hhgfd", "not German"),
        ("Wir nutzen Cookies auf dieser Seite. " * 30, "not running prose"),
        ("12 345 6789", "no words"),
    ],
)
def test_no_score_without_german(text, note):
    scored = lesbar.score([text, "Gut so. Wir gehen."])
    assert scored[SCORES].isna().to_numpy().tolist() == [[True] * 3, [False] * 3]
    assert scored.score_note.tolist() == [note, ""]


@pytest.mark.parametrize("suffix", ["parquet", "csv"])
def test_a_matrix_of_sentences_is_not_parsed_again(tmp_path, monkeypatch, suffix):
    expected = lesbar.score(example_texts()).score
    matrix = lesbar.featurize_file(EXAMPLES / "corpus.csv", tmp_path / f"matrix.{suffix}")
    frame = lesbar.featurize(example_texts())
    monkeypatch.setenv("LESBAR_CACHE_MB", "0")
    monkeypatch.setattr(stored_annotation, "add_layers", None)
    np.testing.assert_allclose(pd.read_parquet(lesbar.score_file(matrix)).score, expected, atol=1e-4)
    np.testing.assert_allclose(lesbar.score(frame).score, expected, atol=1e-4)


def test_a_matrix_needs_no_text_column(tmp_path):
    texts = [*example_texts()[:3], ""]
    matrix = lesbar.featurize(texts)
    matrix.to_parquet(tmp_path / "matrix.parquet")
    scored = pd.read_parquet(lesbar.score_file(tmp_path / "matrix.parquet"))
    np.testing.assert_allclose(scored.score, lesbar.score(texts).score)


def test_a_matrix_of_longer_texts_goes_back_to_the_text(tmp_path):
    matrix = lesbar.featurize_file(EXAMPLES / "letter.txt", tmp_path / "matrix.parquet")
    expected = lesbar.score((EXAMPLES / "letter.txt").read_text("utf-8")).score
    np.testing.assert_allclose(pd.read_parquet(lesbar.score_file(matrix)).score, expected)


def test_only_the_rows_of_several_sentences_are_parsed_again(monkeypatch):
    texts = [*example_texts(), "Das Amt ist zu. Der Antrag muss morgen geprüft werden."]
    expected, matrix, parsed = lesbar.score(texts).score, lesbar.featurize(pd.DataFrame({"text": texts})), []
    add_layers = stored_annotation.add_layers
    monkeypatch.setenv("LESBAR_CACHE_MB", "0")
    monkeypatch.setattr(
        stored_annotation, "add_layers", lambda t, layers: parsed.append(t.texts.size) or add_layers(t, layers)
    )
    np.testing.assert_allclose(lesbar.score(matrix).score, expected)
    assert parsed == [1]


def test_a_model_with_a_plug_in_scores_raw_text_once_it_is_given(tmp_path):
    plugin = EXAMPLES / "my_features.py"
    matrix = lesbar.featurize_file(EXAMPLES / "corpus.csv", tmp_path / "m.parquet", "token", plugins=[plugin])
    assert run("train", matrix, "--target", "rating", "--model", "ridge", "-o", tmp_path / "model").returncode == 0
    command = ("score", EXAMPLES / "corpus.csv", "--model", tmp_path / "model", "-o", tmp_path / "scores.csv")
    assert "--plugin" in run(*command).stderr
    assert run(*command, "--plugin", plugin).returncode == 0
    from_matrix = pd.read_parquet(lesbar.score_file(matrix, model=tmp_path / "model"))
    np.testing.assert_allclose(pd.read_csv(tmp_path / "scores.csv").score, from_matrix.score)

    changed = tmp_path / "changed.py"
    changed.write_text(plugin.read_text("utf-8").replace('"NOUN"', '"VERB"'), "utf-8")
    with pytest.raises(LesbarError, match=r"my\.noun_length.*lesbar train"):
        lesbar.score(["Gut."], tmp_path / "model", plugins=[changed])


@pytest.mark.parametrize("suffix", ["parquet", "csv"])
def test_an_edited_text_gets_its_own_score(tmp_path, caplog, suffix):
    texts = example_texts()[::10]
    matrix = lesbar.featurize(pd.DataFrame({"text": texts}))
    matrix.loc[3, "text"] = texts[3] = "Das Amt ist zu."
    matrix.loc[0, "text"] = texts[0] = "Das Amt ist zu heute."  # only the order of the words
    getattr(matrix, f"to_{suffix}")(tmp_path / f"matrix.{suffix}", index=False)
    expected = lesbar.score(texts).score
    np.testing.assert_allclose(pd.read_parquet(lesbar.score_file(tmp_path / f"matrix.{suffix}")).score, expected)
    np.testing.assert_allclose(lesbar.score(matrix).score, expected)
    assert "In 2 of the rows" in caplog.text


def test_own_models_refuse_from_a_matrix_what_they_refuse_as_text():
    features = "character,readability"
    rated = lesbar.featurize(pd.read_csv(EXAMPLES / "corpus.csv"), features, unit="sentence")
    texts = pd.DataFrame({"text": ["The office is closed today and tomorrow.", "Das Amt ist zu."]})
    matrix, model = lesbar.featurize(texts, features, unit="sentence"), lesbar.train(rated, "rating", model="ridge")
    assert lesbar.score(matrix, model).score_note.tolist() == ["not German", ""]

    model = lesbar.train(rated.assign(mine=range(40)), "rating", model="ridge", features="character,mine")
    scored = lesbar.score(matrix.assign(mine=1, text=["Das ist neu.", "Das Amt ist zu."]), model)
    assert scored.score.isna().tolist() == [True, False]
    assert scored.score_note[0] == "text differs from features"


@pytest.mark.parametrize("per_sentence", [False, True])
def test_features_in_the_same_pass(per_sentence):
    texts = pd.DataFrame({"text": ["Es wird gelacht. Wir gehen heim.", "", "Gut."], "score": 1, "id": list("xyz")})
    with pytest.raises(LesbarError, match=r"'score'.*--keep"):
        lesbar.score(texts)
    options = {"per_sentence": per_sentence, "keep": "ID"}
    both = lesbar.score(texts, features="clause.passive,token.words", **options)
    matrix, scores = lesbar.featurize(texts, "clause.passive,token.words", **options), lesbar.score(texts, **options)
    pd.testing.assert_frame_equal(both, pd.concat([matrix, scores.loc[:, "score":]], axis=1))
    assert both.attrs == matrix.attrs


def test_labels_come_with_probabilities():
    rated = pd.read_csv(EXAMPLES / "corpus.csv")
    rated["kind"] = np.where(rated.rating > 2.5, "hard", "easy")
    model = lesbar.train(lesbar.featurize(rated, "token,character", unit="sentence"), "kind", model="ridge")
    scored = lesbar.score(["Wir gehen. Es regnet.", rated.text[39], ""], model)
    assert scored.score_label.tolist() == ["easy", "hard", ""]
    np.testing.assert_allclose(scored.score_p_easy + scored.score_p_hard, [1, 1, np.nan])


def test_standard_input_and_the_page(tmp_path):
    assert (
        run("score", "-", input="Das Amt ist zu.\n").stdout.splitlines()[0].endswith("note,score_level,score_between")
    )
    page = lesbar.score_file(EXAMPLES / "letter.txt", tmp_path / "letter.html").read_text("utf-8")
    assert "Einkommensteuererklärung" in page
    assert "passive" in page.lower()

import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
import spacy
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline

import lesbar
from lesbar import LesbarError
from tests.helpers import EXAMPLES, example_texts


def test_a_frame_keeps_its_index_and_columns():
    frame = pd.DataFrame({"id": ["007", "008"], "Satz": ["Wir gehen.", None]}, index=[5, 5])
    matrix = lesbar.featurize(frame, "token.words")
    pd.testing.assert_frame_equal(matrix, frame.assign(**{"token.words": [2.0, 0.0]}))
    assert json.loads(matrix.attrs["lesbar"])["text_column"] == "Satz"


@pytest.mark.parametrize("given", ["Wir gehen.", ("Wir gehen.",), iter(["Wir gehen."]), np.array([["Wir gehen."]])])
def test_other_containers(given):
    assert lesbar.featurize(given, "token.words").to_numpy().tolist() == [[2]]


@pytest.mark.parametrize("per_sentence", [False, True])
def test_no_texts_give_the_columns(per_sentence):
    matrix = lesbar.featurize([], per_sentence=per_sentence)
    assert matrix.empty
    assert matrix.columns[4 * per_sentence :].tolist() == [entry["name"] for entry in lesbar.list_features()]


def test_per_sentence_rows_point_into_their_source():
    frame = pd.DataFrame({"text": [" Es reg\u00adnet. Wir bleiben hier.", "", "Gut."], "id": list("xyz")}, [7, 8, 9])
    rows = lesbar.featurize(frame, "token.words", per_sentence=True)
    assert rows.index.tolist() == [7, 7, 8, 9]
    assert rows.to_numpy().tolist() == [
        ["Es reg\u00adnet.", "x", 0, 1, 12, 2],
        ["Wir bleiben hier.", "x", 0, 13, 30, 3],
        ["", "y", 1, 0, 0, 0],
        ["Gut.", "z", 2, 0, 4, 1],
    ]


def test_selectors():
    def names(features):
        return [entry["name"] for entry in lesbar.list_features(features)]

    assert names("Token.Words, readability.wstf?,token.words") == [
        "token.words",
        *(f"readability.wstf{number}" for number in "1234"),
    ]
    assert names(["dlt"]) == names("dlt.*")
    assert "wordnet" in {name.partition(".")[0] for name in set(names("sebis")) - set(names("default"))}


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["Gut."], {"features": "readabilty"}, "Did you mean 'readability'"),
        (["Gut."], {"features": "lix"}, "readability.lix"),
        (["Gut."], {"features": ""}, "No features"),
        (["Gut."], {"unit": "word"}, "'text' or 'sentence'"),
        (["Gut."], {"jobs": 0}, "jobs"),
        (["Gut."], {"spacy_model": "de_no_such_model"}, "de_no_such_model"),
        (["Gut."], {"features": "wordnet", "wordnet": "absent.xml"}, "absent.xml"),
        (["Gut.", ["Gut."]], {}, "Row 2 is a list"),
        (EXAMPLES / "corpus.csv", {}, "featurize_file"),
        (pd.DataFrame({"text": ["Gut."], "token.words": [1]}), {}, "token.words"),
        (["Gut.", "a " * 2_500_001], {}, "Row 2: the text has 5,000,002 characters"),
    ],
    ids=range(11),
)
def test_mistakes_get_a_message(texts, options, message):
    with pytest.raises(LesbarError, match=message):
        lesbar.featurize(texts, **options)


@pytest.mark.parametrize(("function", "option"), [("featurize", "per_sentences"), ("annotate", "per_sentence")])
def test_an_option_that_a_function_lacks_is_refused(function, option):
    with pytest.raises(TypeError, match=f"no option '{option}'"):
        getattr(lesbar, function)("Ein Satz.", **{option: True})


def test_the_transformer_clones_pickles_and_fits_in_a_pipeline():
    frame = pd.read_csv(EXAMPLES / "corpus.csv").set_index("id")
    featurizer = pickle.loads(pickle.dumps(clone(lesbar.Featurizer("readability", unit="sentence")).fit(frame)))
    matrix = featurizer.transform(frame)
    pd.testing.assert_frame_equal(matrix, lesbar.featurize(frame.text, "readability", unit="sentence"))
    assert featurizer.get_feature_names_out().tolist() == matrix.columns.tolist()
    model = make_pipeline(featurizer, SimpleImputer(), Ridge()).fit(frame.text.tolist(), frame.rating)
    assert model.score(frame.text, frame.rating) > 0.7


def test_the_spacy_component_gives_the_same_values(tmp_path):
    nlp = spacy.blank("de")
    nlp.add_pipe("lesbar", config={"features": "token.words,clause.passive"})
    nlp.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert nlp("Der Antrag wird geprüft.").user_data["lesbar"] == {"token.words": 4, "clause.passive": 1}
    assert [doc.user_data["lesbar"]["token.words"] for doc in nlp.pipe(["Ja.", "", "Na gut."])] == [1, 0, 2]


def test_threads_give_the_same_values():
    texts = example_texts()[:12]
    with ThreadPoolExecutor(4) as threads:
        rows = list(threads.map(lesbar.featurize, texts))
    np.testing.assert_array_equal(pd.concat(rows), lesbar.featurize(texts, cache=False))


def test_featurizing_and_scoring_import_nothing_slow(tmp_path):
    lesbar.featurize(["Der Landtag tagt. Er baut die Indexe."], cache=False)
    script = f"""
import sys, lesbar
lesbar.featurize_file({str(EXAMPLES / "corpus.csv")!r}, "a.parquet", cache=False)
lesbar.score_file({str(EXAMPLES / "corpus.csv")!r}, "b.parquet", cache=False)
print(*{{"spacy", "thinc", "torch", "sklearn", "scipy", "pandas", "nltk", "wordfreq"}} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split() == []

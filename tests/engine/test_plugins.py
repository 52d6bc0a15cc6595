import os

import numpy as np
import pandas as pd
import pytest

import lesbar
from lesbar import LesbarError
from tests.helpers import EXAMPLES, ROOT, distinct_texts, run, write_corpus

pytestmark = pytest.mark.usefixtures("empty_cache")
HEADER = 'import lesbar\n{}\n@lesbar.feature("test.value"{})\ndef value(doc):\n    {}\n'


def plugin(folder, body, top="", options=""):
    path = folder / "plugin.py"
    path.write_text(HEADER.format(top, options, body), "utf-8")
    return path


def values(path, texts=("Ja gut.",), **options):
    return lesbar.featurize(texts, "token.words", plugins=[path], **options)["test.value"].tolist()


def test_a_decorated_function_runs_when_named_and_only_then():
    factor = 1

    @lesbar.feature("test.nouns")
    def nouns(doc):
        return factor * sum(token.pos_ == "NOUN" for token in doc)

    assert "test.nouns" not in lesbar.featurize(["Gut."])
    assert lesbar.featurize(["Der Hund sieht die Katze.", ""], "test.nouns")["test.nouns"].tolist() == [2, 0]
    factor = 10
    assert lesbar.featurize(["Der Hund sieht die Katze."], "test.nouns")["test.nouns"].tolist() == [20]


def test_values_are_reused_only_under_a_stated_version(tmp_path):
    calls = tmp_path / "calls"
    body = f"with open({str(calls)!r}, 'a') as log: log.write('x')\n    return len(doc)"
    for options, made in [("", 3), (", version=1", 2), (", version=1", 0), (", version='1b'", 2)]:
        calls.write_text("")
        path = plugin(tmp_path, body, options=options)
        assert values(path) + values(path, ["Ja gut.", "Nein."]) == [3, 3, 2]
        assert len(calls.read_text()) == made
    assert values(plugin(tmp_path, "return 7", options=", version=1")) == [7]


def test_a_word_list_in_a_file_is_never_stale_in_values_or_parts(tmp_path):
    path = tmp_path / "plugin.py"
    path.write_text(f"""
import functools, pathlib, lesbar
@functools.cache
def words():
    return pathlib.Path({str(tmp_path / "words")!r}).read_text().split()
lesbar.feature("test.first")(lambda doc: len(words()))
lesbar.feature("test.second")(lambda doc: -len(words()))
""")
    (tmp_path / "in").mkdir()
    write_corpus(tmp_path / "in/a.csv", ["Ja."])
    for count in (1, 2):
        (tmp_path / "words").write_text("Wort " * count)
        parts = lesbar.featurize_file(tmp_path / "in", features="token.words", plugins=[path])
        assert pd.read_parquet(parts).iloc[0, -2:].tolist() == [count, -count]


@pytest.mark.parametrize(
    ("old", "new", "stops"),
    [
        ('"sofern"', '"sofern", "der"', True),
        ("\n\n\n@lesbar", '\nOFFICIALESE.add("der")\n\n@lesbar', True),
        ("only offices use", "are typical of offices", False),
        ("import lesbar", "import lesbar  # a comment\nUNUSED = 1", False),
    ],
)
def test_a_model_notices_an_edit_that_matters(tmp_path, caplog, old, new, stops):
    example, edited = EXAMPLES / "my_features.py", tmp_path / "edited.py"
    matrix = lesbar.featurize(pd.read_csv(EXAMPLES / "corpus.csv"), "token.words", plugins=[example])
    model = lesbar.train(matrix, "rating", model="ridge")
    assert old in example.read_text("utf-8")
    edited.write_text(example.read_text("utf-8").replace(old, new, 1), "utf-8")
    if stops:
        with pytest.raises(LesbarError, match=r"changed are my\.officialese"):
            lesbar.score("Das Amt ist zu.", model, plugins=[edited])
    else:
        assert lesbar.score("Das Amt ist zu.", model, plugins=[edited]).score.notna().all()
        assert "states no version" in caplog.text  # a list in another file may have changed all the same


def test_several_columns_of_numbers_and_spans():
    columns = ["test.tokens", "test.capitals", "test.longest", "test.sentences"]

    @lesbar.feature(columns, aggregate={"test.longest": "max"})
    def several(doc):
        return len(doc), [t for t in doc if t.is_title], [(t, len(t)) for t in doc], doc.sents

    texts = ["Der Hund bellt. Gut.", ""]
    np.testing.assert_array_equal(lesbar.featurize(texts, columns), [[6, 3, 5, 2], [0, 0, np.nan, 0]])
    assert lesbar.featurize(texts, "test.longest,token.words").iloc[0].tolist() == [5, 4]

    lesbar.feature({"test.one": "First.", "test.two": "Second."})(lambda doc: {"test.two": 2, "test.one": None})
    np.testing.assert_array_equal(lesbar.featurize("Ja.", "test.one,test.two"), [[np.nan, 2]])
    assert lesbar.list_features("test.two")[0]["definition"] == "Second."


def test_the_example_in_the_manual(tmp_path):
    manual = (ROOT / "docs/interface.md").read_text("utf-8")
    (tmp_path / "style.py").write_text(manual.rpartition("```python")[2].partition("```")[0], "utf-8")
    texts = ["Der neue Antrag wird geprüft. Er wird vom Amt geprüft."]
    assert lesbar.featurize(texts, "my.no_agent,my.prefield", plugins=tmp_path / "style.py").iloc[0].tolist() == [1, 3]
    explained = lesbar.explain(texts, "my.no_agent", plugins=tmp_path / "style.py")
    assert explained.words.tolist() == ["wird geprüft", "Der neue Antrag", "Er"]


def test_a_failure_can_be_skipped_and_is_not_cached(tmp_path):
    path = plugin(tmp_path, "return 1 / (len(doc) - 2)", options=", version=1")
    np.testing.assert_array_equal(values(path, ["Ja gut.", "Nein."], on_error="skip"), [1, np.nan])
    with pytest.raises(LesbarError, match="ZeroDivisionError"):
        values(path, ["Nein."])


@pytest.mark.parametrize(("top", "body"), [("import aid", "return aid.get()"), ("", "import aid; return aid.get()")])
def test_a_module_that_it_imports_is_never_stale(tmp_path, top, body):
    path, environment = plugin(tmp_path, body, top), {**os.environ, "PYTHONPATH": str(tmp_path)}
    for number in (1, 22):
        (tmp_path / "aid.py").write_text(f"NUMBER = {number}\ndef get():\n    return NUMBER\n")
        result = run("featurize", "-", "--features", "token.words", "--plugin", path, input="Ja.", env=environment)
        assert float(result.stdout.rpartition(",")[2]) == number


def test_an_entry_point_is_found_by_name(tmp_path):
    plugin(tmp_path, "return 42")
    (tmp_path / "plugin-1.dist-info").mkdir()
    (tmp_path / "plugin-1.dist-info/METADATA").write_text("Name: plugin\nVersion: 1\n")
    (tmp_path / "plugin-1.dist-info/entry_points.txt").write_text("[lesbar.features]\nplugin = plugin\n")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    assert run("featurize", "-", "--features", "test", input="Ja.", env=environment).stdout.endswith(",42.0\n")
    assert "test.value" not in run("features", env=environment).stdout


def test_undefined_values(tmp_path):
    path = plugin(tmp_path, "return None if len(doc) == 1 else 1 / len(doc)")
    np.testing.assert_array_equal(values(path, ["", "Ja", "Ja."]), [np.nan, np.nan, 0.5])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / (len(doc) - 2)", "Row 3: the plug-in 'test.value' raised ZeroDivisionError"),
        ("return 'many'", "Row 1: the plug-in 'test.value' returned a str"),
        ("return [1, 2]", "returned a list with '1', which is no Token"),
        ("return doc[:1]", "returned a Span, not a number"),
        ("return (", "plugin.py failed to load: SyntaxError"),
    ],
)
def test_a_failing_plug_in_names_itself_and_the_row(tmp_path, body, message):
    with pytest.raises(LesbarError, match=message):
        values(plugin(tmp_path, body), ["Ja gut.", "Ja gut.", "Nein."])


def test_a_failure_in_a_worker_names_the_row(tmp_path):
    path = plugin(tmp_path, "return 1 / ('1100' not in doc.text)")
    with pytest.raises(LesbarError, match=r"Row 1101: the plug-in 'test\.value'"):
        values(path, distinct_texts(1300), jobs=2)


@pytest.mark.parametrize("name", ["token.words", "nodot", "My.Name", "embedding.x"])
def test_names_are_checked(name):
    with pytest.raises(LesbarError, match="name"):
        lesbar.feature(name)


def test_the_example_is_listed_with_its_definition():
    last = lesbar.list_features("token.words", plugins=[EXAMPLES / "my_features.py"])[-1]
    assert (last["name"], last["definition"]) == ("my.noun_length", "Mean number of characters of the nouns.")

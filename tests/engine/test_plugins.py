import os

import numpy as np
import pytest

import lesbar
from lesbar import LesbarError
from tests.helpers import EXAMPLES, distinct_texts, run

pytestmark = pytest.mark.usefixtures("empty_cache")
HEADER = 'import lesbar\n{}\n@lesbar.feature("test.value")\ndef value(doc):\n    {}\n'


def plugin(folder, body, top=""):
    path = folder / "plugin.py"
    path.write_text(HEADER.format(top, body), "utf-8")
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


def test_values_are_cached_until_the_code_changes(tmp_path):
    calls = tmp_path / "calls"
    body = f"with open({str(calls)!r}, 'a') as log: log.write('x')\n    return len(doc) + LIMIT"
    path = plugin(tmp_path, body, "LIMIT = 0")
    assert values(path) + values(path, ["Ja gut.", "Nein."]) == [3, 3, 2]
    assert calls.read_text() == "xx"
    assert values(plugin(tmp_path, body, "LIMIT = 1")) == [4]


def test_a_file_that_it_reads_is_never_stale(tmp_path):
    path = plugin(tmp_path, f"return int(Path({str(tmp_path / 'number')!r}).read_text())", "from pathlib import Path")
    path.write_text(path.read_text().replace("test.value", "test.read"))
    for number in (1, 2):
        (tmp_path / "number").write_text(str(number))
        assert lesbar.featurize(["Ja."], "token.words", plugins=[path])["test.read"].tolist() == [number]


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
